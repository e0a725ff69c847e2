//! A person who has a place at a table.

use std::time::Instant;

use crate::app::BellRequest;
use crate::console::Waker;
use crate::host::code::{Code, CodeHash};
use crate::host::connection::Connection;
use crate::rules::SeatSet;
use crate::session::Presence;
use crate::text;

/// The most codes that a seat has at once. Past it, the oldest but the first ends.
const MAX_CODES: usize = 16;

pub(in crate::host) enum MemberStatus {
    Here(Connection),
    Dropped(Instant),
    /// They left a game on purpose. Their seat is kept all the same.
    Quit(Instant),
}

pub(in crate::host) struct Member {
    /// One name, or several for a host who shares the keyboard.
    pub names: Vec<String>,
    /// The seat's first code, and then one for each person who has been let into it by name.
    /// Whoever has the seat holds the last.
    codes: Vec<Code>,
    /// Whether the last code was made for the connection that is here, which alone may be shown it.
    shows_code: bool,
    /// While the seat is lent to someone let in by name, since when its first holder has been away.
    lent_since: Option<Instant>,
    /// Their seats in the game.
    pub seats: SeatSet,
    pub status: MemberStatus,
    /// The last thing that they were rung for.
    pub call: Option<BellRequest>,
}

impl Member {
    /// Someone who sits down for the first time.
    pub fn new(names: Vec<String>, code: Code, connection: Connection) -> Self {
        Self {
            names,
            codes: vec![code],
            shows_code: true,
            lent_since: None,
            seats: SeatSet::NONE,
            status: MemberStatus::Here(connection),
            call: None,
        }
    }

    /// One from a table's file, who has been away since the server started.
    pub fn restored(names: Vec<String>, codes: Vec<Code>, seats: SeatSet, now: Instant) -> Self {
        Self {
            names,
            shows_code: false,
            lent_since: (codes.len() > 1).then_some(now),
            codes,
            seats,
            status: MemberStatus::Dropped(now),
            call: None,
        }
    }

    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// The personal code, if the connection that is here may be shown it.
    pub fn shown_code(&self) -> Option<&str> {
        self.codes.last().filter(|_| self.shows_code).map(|code| code.text.as_str())
    }

    /// Where a code is among this seat's.
    pub fn code_number(&self, hash: &CodeHash) -> Option<usize> {
        self.codes.iter().position(|code| code.hash.matches(hash))
    }

    /// Whether the seat was last given to someone by name, and not to its first code.
    pub fn is_lent(&self) -> bool {
        self.lent_since.is_some()
    }

    /// Since when the holder of the first code has been away.
    pub fn holder_away_since(&self) -> Option<Instant> {
        self.lent_since.or(self.away_since())
    }

    /// Readies the seat for someone who is let in by name.
    pub fn lend(&mut self, code: Code, now: Instant) {
        self.lent_since = Some(self.holder_away_since().unwrap_or(now));
        if self.codes.len() >= MAX_CODES {
            self.codes.remove(1);
        }
        self.codes.push(code);
        self.shows_code = true;
    }

    /// Ends every code that is later than the one with this number.
    pub fn return_to(&mut self, code_number: usize) {
        self.codes.truncate(code_number + 1);
        self.lent_since.take_if(|_| code_number == 0);
        self.shows_code = false;
    }

    pub fn name(&self) -> String {
        text::list(&self.names, "and")
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|own| text::is_same(own, name))
    }

    pub fn connection(&self) -> Option<&Connection> {
        if let MemberStatus::Here(connection) = &self.status { Some(connection) } else { None }
    }

    pub fn waker(&self) -> Option<&Waker> {
        self.connection().map(|connection| &connection.waker)
    }

    /// Whether someone is here, on a connection that has not been found silent.
    pub fn answers(&self) -> bool {
        self.connection().is_some_and(|connection| !connection.is_silent())
    }

    pub fn is_here(&self) -> bool {
        self.waker().is_some()
    }

    pub fn away_since(&self) -> Option<Instant> {
        match self.status {
            MemberStatus::Here(_) => None,
            MemberStatus::Dropped(since) | MemberStatus::Quit(since) => Some(since),
        }
    }

    pub fn has_dropped(&self) -> bool {
        matches!(self.status, MemberStatus::Dropped(_))
    }

    pub fn presence(&self) -> Presence {
        self.away_since().map_or(Presence::Here, Presence::Away)
    }

    pub fn wake(&self) {
        self.waker().into_iter().for_each(Waker::wake);
    }
}

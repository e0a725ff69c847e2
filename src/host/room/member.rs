//! A person who has a place at a table.

use std::time::Instant;

use crate::host::code::{Code, CodeHash};
use crate::host::connection::Connection;
use crate::record::Tenure;
use crate::rules::SeatSet;
use crate::session::{BellRequest, Presence, Waker};
use crate::text;

/// The most codes that a seat has at once. Beyond that, the oldest is revoked, apart from the original one.
const MAX_CODES: usize = 16;

pub(in crate::host) enum MemberStatus {
    Here(Connection),
    /// Their connection was lost at this time.
    Dropped(Instant),
    /// They left a game on purpose. Their seat is kept all the same.
    Quit(Instant),
}

pub(in crate::host) struct Member {
    /// One name, or several for a host who shares the keyboard. In a game they follow from the record.
    pub names: Vec<String>,
    /// The original holder's personal code, and then one for each person who has been let into the seat by
    /// name. Whoever has the seat now holds the last.
    codes: Vec<Code>,
    /// Whether the last code was issued to the current connection. No other connection may be shown it.
    shows_code: bool,
    /// When the original holder went away. `Some` only while the seat is lent to someone let in by name.
    lent_since: Option<Instant>,
    /// Which of the game's players they are or were, as indices into its [tenures](crate::record::Header::tenures).
    pub tenures: Vec<usize>,
    /// The seats that those give them now.
    seats: SeatSet,
    /// Whether they have yet to be given a seat at this table.
    pub is_newcomer: bool,
    pub status: MemberStatus,
    /// The latest reason for ringing this member's bell.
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
            tenures: Vec::new(),
            seats: SeatSet::NONE,
            is_newcomer: true,
            status: MemberStatus::Here(connection),
            call: None,
        }
    }

    /// A member restored from a table's file, who counts as away since `now`.
    pub fn restored(
        names: Vec<String>,
        codes: Vec<Code>,
        tenures: Vec<usize>,
        now: Instant,
    ) -> Self {
        Self {
            names,
            shows_code: false,
            lent_since: (codes.len() > 1).then_some(now),
            codes,
            tenures,
            seats: SeatSet::NONE,
            is_newcomer: false,
            status: MemberStatus::Dropped(now),
            call: None,
        }
    }

    pub fn seats(&self) -> SeatSet {
        self.seats
    }

    /// Takes this member's seats and names from the game's record. A tenure that the record does not have
    /// never began. Someone who has been replaced keeps the name that they had.
    pub fn follow_record(&mut self, tenures: &[Tenure]) {
        self.tenures.retain(|index| *index < tenures.len());
        let own = || self.tenures.iter().map(|index| &tenures[*index]);
        let current: Vec<&Tenure> = own().filter(|tenure| tenure.is_current).collect();
        self.seats = current.iter().map(|tenure| tenure.seat).collect();
        if !current.is_empty() {
            self.names = current.iter().map(|tenure| tenure.name.clone()).collect();
        } else if let Some(last) = own().next_back() {
            self.names = vec![last.name.clone()];
        }
        self.is_newcomer &= self.tenures.is_empty();
    }

    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// The personal code, if the connection that is here may be shown it.
    pub fn shown_code(&self) -> Option<&str> {
        self.codes.last().filter(|_| self.shows_code).map(|code| code.text.as_str())
    }

    /// The index of a code among this seat's codes. The original code is 0.
    pub fn code_number(&self, hash: &CodeHash) -> Option<usize> {
        self.codes.iter().position(|code| code.hash.matches(hash))
    }

    /// Whether the seat is lent to someone who was let in by name, instead of being with its original
    /// holder.
    pub fn is_lent(&self) -> bool {
        self.lent_since.is_some()
    }

    /// When the seat's original holder went away, or `None` if they are present.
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

    /// Revokes every code that was issued after the one at index `code_number`.
    pub fn return_to(&mut self, code_number: usize) {
        self.codes.truncate(code_number + 1);
        if code_number == 0 {
            self.lent_since = None;
        }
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

    /// Whether the member is connected, and the connection has not failed to answer a ping.
    pub fn answers(&self) -> bool {
        self.connection().is_some_and(|connection| !connection.is_silent())
    }

    pub fn is_here(&self) -> bool {
        self.waker().is_some()
    }

    /// Whether the member is here, and has no seat in the game.
    pub fn is_watching(&self) -> bool {
        self.is_here() && self.seats.is_empty()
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
        if let Some(waker) = self.waker() {
            waker.wake();
        }
    }
}

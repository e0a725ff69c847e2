//! A person who has a place at a table.

use std::time::Instant;

use crate::console::Waker;
use crate::net::code::CodeHash;
use crate::session::{Call, Presence};
use crate::table::Seats;
use crate::text;

pub(in crate::net) enum Whereabouts {
    /// On this connection.
    Here(Waker),
    Dropped(Instant),
    /// They left a game on purpose. Their seat is kept all the same.
    Quit(Instant),
}

pub(in crate::net) struct Member {
    /// One name, or several for a host who shares the keyboard.
    pub names: Vec<String>,
    /// Their personal code.
    pub code: String,
    pub hash: CodeHash,
    /// Their seats in the game.
    pub seats: Seats,
    pub whereabouts: Whereabouts,
    /// The last thing that they were rung for.
    pub call: Option<Call>,
}

impl Member {
    pub fn new(names: Vec<String>, code: String, whereabouts: Whereabouts) -> Self {
        Self { names, hash: CodeHash::of(&code), code, seats: Seats::NONE, whereabouts, call: None }
    }

    pub fn name(&self) -> String {
        text::list(&self.names, "and")
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|own| text::is_same(own, name))
    }

    pub fn waker(&self) -> Option<&Waker> {
        if let Whereabouts::Here(waker) = &self.whereabouts { Some(waker) } else { None }
    }

    pub fn is_here(&self) -> bool {
        self.waker().is_some()
    }

    pub fn away_since(&self) -> Option<Instant> {
        match self.whereabouts {
            Whereabouts::Here(_) => None,
            Whereabouts::Dropped(since) | Whereabouts::Quit(since) => Some(since),
        }
    }

    pub fn has_dropped(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Dropped(_))
    }

    pub fn presence(&self) -> Presence {
        self.away_since().map_or(Presence::Here, Presence::Away)
    }

    pub fn wake(&self) {
        self.waker().into_iter().for_each(Waker::wake);
    }
}

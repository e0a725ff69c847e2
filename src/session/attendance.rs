//! Who is there to play their seat, and how long a hosted table waits for those who are not.

use std::time::{Duration, Instant};

use crate::rules::{Game, MAX_SEATS, Seat, SeatSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    #[default]
    Here,
    /// Away since this time.
    Away(Instant),
    /// Away so long that an AI plays for them.
    PlayedByAi,
}

/// How long a hosted table waits before an AI plays for a person: `away` for someone who has left or lost
/// their connection, and `turn` for each move, if moves are timed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AbsenceLimits {
    pub away: Duration,
    pub turn: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Attendance {
    presence: [Presence; MAX_SEATS],
    /// `None` for a local game, which waits for ever.
    pub absence_limits: Option<AbsenceLimits>,
    /// Whether anyone is at a hosted table, with a seat or without.
    pub is_watched: bool,
    /// The number of the turn in which a person ran out of time. An AI finishes that turn.
    overdue: Option<u64>,
}

impl Attendance {
    pub fn of(&self, seat: Seat) -> Presence {
        self.presence[seat]
    }

    pub fn set(&mut self, seats: SeatSet, presence: Presence) {
        for seat in seats.iter() {
            self.presence[seat] = presence;
        }
    }

    pub fn arrive(&mut self, seat: Seat) {
        self.presence[seat] = Presence::Here;
    }

    /// Whether the player of the seat to act is present, and has not run out of time in this turn.
    pub fn attends(&self, game: &Game) -> bool {
        self.overdue != Some(game.turns()) && self.of(game.seat()) == Presence::Here
    }

    /// Hands the seat to act to an AI: for this turn if its player is present, or else until they return.
    pub fn stand_in(&mut self, game: &Game) {
        match self.of(game.seat()) {
            Presence::Here => self.overdue = Some(game.turns()),
            _ => self.set(SeatSet::NONE.with(game.seat()), Presence::PlayedByAi),
        }
    }
}

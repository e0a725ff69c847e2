//! Who is there to play their seat, and how long a hosted table waits for those who are not.

use std::time::{Duration, Instant};

use crate::rules::{Game, MAX_SEATS, Seat, SeatSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    #[default]
    Here,
    Away(Instant),
    /// Away so long that an AI plays for them.
    PlayedByAi,
    /// Sent from the table, and to forfeit on their turn.
    Removed,
}

/// How long a hosted table waits for a person who has dropped, and for any move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AbsenceLimits {
    pub away: Duration,
    pub turn: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Attendance {
    presence: [Presence; MAX_SEATS],
    /// A game at one keyboard has none, and waits for ever.
    pub absence_limits: Option<AbsenceLimits>,
    /// The count of turns at which a person ran out of time; an AI finishes that turn.
    overdue: Option<u64>,
}

impl Attendance {
    pub fn of(&self, seat: Seat) -> Presence {
        self.presence[seat]
    }

    pub fn set(&mut self, seats: SeatSet, presence: Presence) {
        seats.iter().for_each(|seat| self.presence[seat] = presence);
    }

    /// Whether the seat to act is in its own player's hands.
    pub fn attends(&self, game: &Game) -> bool {
        self.overdue != Some(game.turns()) && self.of(game.seat()) == Presence::Here
    }

    /// Hands the seat to act to an AI: for this turn if its player is here, or else until they are.
    pub fn stand_in(&mut self, game: &Game) {
        match self.of(game.seat()) {
            Presence::Here => self.overdue = Some(game.turns()),
            _ => self.set(SeatSet::NONE.with(game.seat()), Presence::PlayedByAi),
        }
    }
}

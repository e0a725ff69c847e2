//! How fast a game goes.

use std::time::{Duration, Instant};

use crate::rules::Dice;

/// How fast AIs play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Speed {
    Instant,
    Fast,
    Normal,
    Slow,
}

impl Speed {
    /// An AI waits one beat before each move, and one more to show the dice that it keeps.
    pub fn beat(self) -> Duration {
        Duration::from_millis([0, 110, 260, 600][self as usize])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub speed: Speed,
    /// When the seat to act began to wait.
    pub since: Instant,
    /// The dice that an AI has chosen, shown for a moment before it moves.
    pub intent: Option<Dice>,
    pub(super) hurried: bool,
}

impl Pace {
    pub(super) fn new(speed: Speed) -> Self {
        Self { speed, since: Instant::now(), intent: None, hurried: false }
    }

    pub(super) fn restart(&mut self) {
        (self.since, self.intent) = (Instant::now(), None);
    }
}

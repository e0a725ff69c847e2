//! Who is looking at a game, and what they may do there.

use std::sync::Arc;

use super::{Denial, Live, Seats};
use crate::rules::Refusal;

/// The other people at a hosted table, as one of them meets them.
pub(crate) trait Company: Send + Sync {
    /// A few words to keep in sight.
    fn banner(&self) -> String;
    /// What to know about this table: how to join it, and how to come back.
    fn notices(&self) -> Vec<String>;
    /// Whether this person runs the table.
    fn leads(&self) -> bool;
    fn say(&self, text: &str);
    /// Sends a guest from the table.
    fn remove(&self, name: &str) -> Result<(), Denial>;
    /// Whether this game is no longer the place for this person, as after a call for a rematch.
    fn moved_on(&self) -> bool;
}

#[derive(Clone)]
pub(crate) struct Viewer {
    /// The seats that they play.
    pub seats: Seats,
    pub hints: bool,
    pub company: Option<Arc<dyn Company>>,
}

impl Viewer {
    /// Everyone round this keyboard.
    pub fn local() -> Self {
        Self { seats: Seats::ALL, hints: true, company: None }
    }

    pub fn plays(&self, live: &Live, seat: usize) -> bool {
        self.seats.has(seat) && live.header().is_person(seat)
    }

    /// Whether the game is waiting for them.
    pub fn is_up(&self, live: &Live) -> bool {
        live.awaits_person() && self.plays(live, live.game().seat())
    }

    /// Whether the last step was someone else's, and has left the game waiting for them.
    pub fn turn_has_come(&self, live: &Live) -> bool {
        let mover = |last: usize| live.record().history.view_at(last).game().seat();
        self.is_up(live)
            && live.steps().checked_sub(1).is_some_and(|last| !self.plays(live, mover(last)))
    }

    pub fn may_move(&self, live: &Live) -> Result<(), Denial> {
        match () {
            () if self.is_up(live) => Ok(()),
            () if live.is_over() => Err(Refusal::GameOver.into()),
            () => Err(Denial::NotYourTurn(live.header().name(live.game().seat()).into())),
        }
    }

    /// Whether they may call for another game.
    pub fn leads(&self) -> bool {
        self.company.as_ref().is_none_or(|company| company.leads())
    }

    pub fn moved_on(&self) -> bool {
        self.company.as_ref().is_some_and(|company| company.moved_on())
    }
}

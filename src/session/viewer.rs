//! Who is looking at a game, and what they may do there.

use std::sync::Arc;

use super::{Call, Company, Denial, Live, Notice, Scene, Wish};
use crate::rules::Refusal;
use crate::table::Seats;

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

    /// The latest reason to ring them: a call from their company, or that their turn has come.
    pub fn call(&self, live: &Live, scene: &Scene) -> Option<Call> {
        let has_come = || match live.steps().checked_sub(1) {
            Some(last) => !self.plays(live, live.record().history.view_at(last).game().seat()),
            None => self.company.is_some(),
        };
        let turn = (self.is_up(live) && has_come())
            .then(|| Call { at: live.pace().since, notice: Notice::YourTurn });
        turn.into_iter().chain(scene.call.clone()).max_by_key(|call| call.at)
    }

    pub fn may_move(&self, live: &Live) -> Result<(), Denial> {
        match () {
            () if self.is_up(live) => Ok(()),
            () if live.is_over() => Err(Refusal::GameOver.into()),
            () => Err(Denial::NotYourTurn(live.header().name(live.game().seat()).into())),
        }
    }

    /// `None` once their company has moved on. People at one keyboard run their own table.
    pub fn scene(&self) -> Option<Scene> {
        let alone = || Some(Scene { leads: true, ..Scene::default() });
        self.company.as_ref().map_or_else(alone, |company| company.scene())
    }

    pub fn leads(&self) -> bool {
        self.scene().is_some_and(|scene| scene.leads)
    }

    pub fn wish(&self, wish: Wish, words: &str) -> Result<(), Denial> {
        self.company.as_ref().ok_or(Denial::NotHosted)?.grant(wish, words)
    }
}

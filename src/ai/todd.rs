//! `todd`: the move most likely to win.

use super::characters::winning_stay;
use crate::solver::{Advisor, Engine, Patience};
use crate::table::{Decision, Player, View};

pub(super) struct Todd {
    advisor: Option<Advisor>,
    patience: Patience,
    prays: bool,
}

impl Todd {
    pub fn new(patience: Patience, prays: bool) -> Self {
        Self { advisor: None, patience, prays }
    }
}

impl Player for Todd {
    fn decide(&mut self, view: &View) -> Decision {
        let game = view.game();
        self.advisor.take_if(|advisor| !advisor.serves(game));
        let advisor = self
            .advisor
            .get_or_insert_with(|| Advisor::new(Engine::shared(game.rules()), self.patience));
        winning_stay(game).map_or_else(|| advisor.best(view, self.prays), Decision::from)
    }
}

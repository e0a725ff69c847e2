//! `todd`: the move most likely to win.

use crate::solver::Advisor;
use crate::table::{Decision, Player, View};

pub(super) struct Todd {
    pub advisor: Advisor,
    pub prays: bool,
}

impl Player for Todd {
    fn decide(&mut self, view: &View) -> Decision {
        view.game()
            .winning_stay()
            .map_or_else(|| self.advisor.best(view, self.prays), Decision::from)
    }
}

//! `todd`: the move most likely to win.

use crate::solver::Advisor;
use crate::table::{Decision, Player, View};

pub(super) struct Todd {
    pub advisor: Advisor,
    pub prays: bool,
}

impl Player for Todd {
    fn decide(&mut self, view: &View) -> Decision {
        match view.game().winning_stay() {
            Some(stay) => stay.into(),
            None => self.advisor.best(view, self.prays),
        }
    }
}

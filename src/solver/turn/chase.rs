//! The chance of reaching a score in one turn.

use super::{Start, Turn};
use crate::solver::model::{CUT_SHORT_IF_SHOWN, Model};

/// A chase may need a long turn, so it solves at least this many more sets than choosing a move does.
const EXTRA_DEPTH: usize = 6;

impl Model {
    /// The best chance of banking `need` units or more in one turn, as in a last round.
    pub(in crate::solver) fn chase(&self, need: usize, is_in: bool) -> f32 {
        let Some(known) = self.chases.get(need) else { return 0.0 };
        *known[usize::from(is_in)].get_or_init(|| {
            let mut turn = <Turn>::new(self);
            let depth = self.depth_for(CUT_SHORT_IF_SHOWN).max(self.depth + EXTRA_DEPTH);
            turn.chase(self, Start::fresh(depth), need, is_in);
            turn.solve(self);
            turn.value(self)[0]
        })
    }
}

//! The chance of reaching a score in one turn.

use super::{Start, Turn};
use crate::solver::model::Model;

impl Model {
    /// The best chance of banking `need` units or more in one turn, as in a last round.
    pub(in crate::solver) fn chase(&self, need: usize, is_in: bool) -> f32 {
        let Some(known) = self.chases.get(need) else { return 0.0 };
        *known[usize::from(is_in)].get_or_init(|| {
            let mut turn = <Turn>::new(self);
            turn.chase(self, Start::fresh(self.depth_for(1e-5).max(self.depth + 6)), need, is_in);
            turn.solve(self);
            turn.value(self)[0]
        })
    }
}

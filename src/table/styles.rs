//! How each seat has been seen to play.

use crate::rules::{Game, Move};

/// Sets of seats, one bit each.
///
/// A strong player often keeps one of two dice that score, to throw more. One who never does is
/// most likely playing by rule of thumb, and scores about a fifth less a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Styles {
    chose_fewer: u32,
    /// Rolled on with all that score, where fewer could have been kept.
    kept_all: u32,
}

impl Styles {
    /// Takes note of a move that is about to be made.
    #[inline]
    pub fn seeing(mut self, game: &Game, mv: Move) -> Self {
        let seat = 1 << game.seat();
        if let Move::Roll(keep) = mv
            && matches!(keep.len(), 1 | 2 | 4)
            && game.held().len() <= 1
        {
            if keep != game.all_that_score() {
                self.chose_fewer |= seat;
            } else if keep.len() > 1 && !game.rules().settings().keep_all {
                self.kept_all |= seat;
            }
        }
        self
    }

    pub fn casual(self) -> u32 {
        self.kept_all & !self.chose_fewer
    }
}

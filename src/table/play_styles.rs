//! How each seat has been seen to play.

use crate::rules::{Game, Move, Seat, SeatSet};

/// A strong player often keeps one of two dice that score, to throw more. One who never does is
/// most likely playing by rule of thumb, and scores about a fifth less a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PlayStyles {
    chose_fewer: SeatSet,
    /// Rolled on with all that score, where fewer could have been kept.
    kept_all: SeatSet,
}

impl PlayStyles {
    /// Takes note of a move that is about to be made.
    #[inline]
    pub fn after_move(mut self, game: &Game, mv: Move) -> Self {
        if let Move::Roll(keep) = mv
            && matches!(keep.len(), 1 | 2 | 4)
            && game.held().len() <= 1
        {
            if keep != game.all_that_score() {
                self.chose_fewer = self.chose_fewer.with(game.seat());
            } else if keep.len() > 1 && !game.rules().settings().keep_all {
                self.kept_all = self.kept_all.with(game.seat());
            }
        }
        self
    }

    pub fn without(self, seat: Seat) -> Self {
        Self { chose_fewer: self.chose_fewer.without(seat), kept_all: self.kept_all.without(seat) }
    }

    pub fn casual(self) -> SeatSet {
        self.kept_all.minus(self.chose_fewer)
    }
}

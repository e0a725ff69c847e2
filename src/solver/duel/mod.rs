//! The two-player game, solved.
//!
//! The solution stores only the chance of winning at the start of a turn, for each pair of [`Side`]s.
//! Any position within a turn is solved from those chances on demand.

mod anderson;
mod board;
mod cache;
pub(crate) mod file;
mod leaves;
mod limits;
mod sweep;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub(crate) use board::{Board, Side};
pub(crate) use cache::{cache_file, cache_in};
use leaves::Lane;
pub(super) use leaves::{LANES, Leaves};
pub(crate) use limits::SolveError;
pub(super) use limits::{UNIT, allows};
pub(super) use sweep::Sweep;
pub(crate) use sweep::{Guess, race};

use super::turn::{Start, Turn};
use crate::rules::{Game, Move, Scorepad, Seat};

/// The stored value of a chance of 1.
pub(super) const CERTAIN: f32 = u16::MAX as f32;

/// A solved two-player game: the chance of winning from the start of every possible turn.
pub(crate) struct Duel {
    pub(super) board: Board,
    /// Little-endian `u16`s, up to [`CERTAIN`], in the order of [`Board::index`].
    values: Cow<'static, [u8]>,
}

impl Duel {
    pub(super) fn new(board: Board, values: &[f32]) -> Self {
        let bytes =
            values.iter().flat_map(|value| ((value * CERTAIN).round() as u16).to_le_bytes());
        Self { board, values: bytes.collect() }
    }

    fn leaves(&self) -> Leaves<'_, [u8; 2]> {
        Leaves { board: &self.board, values: self.values.as_chunks().0 }
    }

    /// The chance that `seat`, about to begin a turn, beats the one other player.
    pub fn chance(&self, pad: &Scorepad, seat: Seat) -> f32 {
        self.leaves().chance(self.board.spot(pad, seat))
    }

    /// Like [`Self::chance`] for the seat to act, but counting its option to carry a pot on.
    pub(super) fn beginning(&self, game: &Game) -> f32 {
        let model = &self.board.model;
        let spot = self.board.spot(game.scorepad(), game.seat());
        let carried = game.after(Move::Carry).ok().and_then(|game| {
            self.leaves().carrying(spot, model.units(game.pot()), model.kind_of(game.set()))
        });
        self.leaves().chance(spot).max(carried.unwrap_or(0.0))
    }

    /// Whether values for this game are exact, and not those of the nearest solved position.
    pub fn covers(&self, game: &Game) -> bool {
        self.board.covers(game.scorepad())
    }

    /// Plans and fills the turn of the seat to act.
    pub(super) fn prepare(&self, turn: &mut Turn, game: &Game, start: Start) {
        let spot = self.board.spot(game.scorepad(), game.seat());
        self.leaves().prepare(turn, [Lane { spot, win: 1.0 }], start, &|_, _| 0.0);
    }
}

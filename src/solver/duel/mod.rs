//! The two-player game, solved.
//!
//! Only the chance of winning at the start of a turn is stored: two scores and two in-marks.
//! Any moment within a turn is solved from those on demand.

mod board;
mod cache;
pub(crate) mod file;
#[cfg(any(test, feature = "workshop"))]
pub(crate) mod plain;
mod sweep;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub(crate) use board::{Board, Spot};
pub(crate) use cache::cache_in;

use super::turn::{Start, Turn};
use crate::rules::{Game, Scorepad};

/// Every starting chance of a two-player game.
pub(crate) struct Duel {
    pub(super) board: Board,
    /// Little-endian 65,535ths, in the order of [`Board::index`].
    values: Cow<'static, [u8]>,
}

impl Duel {
    /// Solves from nothing on the current thread pool, reporting progress from 0 to 1.
    pub fn solve(board: Board, progress: &dyn Fn(f32)) -> Self {
        let values = sweep::solve(&board, progress);
        let bytes =
            values.iter().flat_map(|value| ((value * 65_535.0).round() as u16).to_le_bytes());
        Self { board, values: bytes.collect() }
    }

    fn stored(&self, spot: Spot) -> f32 {
        let at = 2 * self.board.index(spot);
        f32::from(u16::from_le_bytes([self.values[at], self.values[at + 1]])) / 65_535.0
    }

    /// The chance that `seat`, about to begin a turn, beats the one other player.
    pub fn chance(&self, pad: &Scorepad, seat: usize) -> f32 {
        self.board.chance(self.board.spot(pad, seat), &|spot| self.stored(spot))
    }

    /// Whether values for this game are exact, and not those of the nearest solved position.
    pub fn covers(&self, game: &Game) -> bool {
        self.board.covers(game.scorepad())
    }

    /// Plans and fills the turn of the seat to act.
    pub(super) fn prepare(&self, turn: &mut Turn, game: &Game, start: Start) {
        let spot = self.board.spot(game.scorepad(), game.seat());
        self.board.prepare(turn, spot, start, &|spot| self.stored(spot));
    }
}

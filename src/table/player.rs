//! Whoever sits in a seat.

use super::View;
use crate::rules::Move;

/// A move, and whether its throw is prayed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub mv: Move,
    /// Whether to invoke the Gods. Only a move that throws can, and only when they are on.
    pub pray: bool,
}

impl Decision {
    /// A move, with or without a prayer.
    pub fn new(mv: Move, pray: bool) -> Self {
        Self { mv, pray }
    }
}

impl From<Move> for Decision {
    fn from(mv: Move) -> Self {
        Self::new(mv, false)
    }
}

/// Something that can take a seat. See [the module](super) for an example.
pub trait Player: Send {
    /// Chooses for the seat to act. A decision that the table refuses is a forfeit.
    fn decide(&mut self, view: &View) -> Decision;

    /// Why the player has just forfeited, if something went wrong with it.
    fn complaint(&mut self) -> Option<String> {
        None
    }
}

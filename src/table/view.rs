//! All that can be seen at a table.

use super::play_styles::PlayStyles;
use super::prayers::Prayers;
use super::{Decision, TableError};
use crate::rules::{Game, Move, SeatSet};

/// What a player may know: the game, and what everyone has seen happen in it. It holds nothing of
/// the dice to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) game: Game,
    pub(super) prayers: Prayers,
    pub(super) styles: PlayStyles,
    /// The seats that throw real dice.
    by_hand: SeatSet,
    pub(super) throws: u64,
    pub(super) handovers: u64,
}

/// A game with plain dice, of whose players nothing is known yet.
impl From<Game> for View {
    fn from(game: Game) -> Self {
        Self::new(game, false, SeatSet::NONE)
    }
}

impl View {
    pub(crate) fn new(game: Game, takes_prayers: bool, by_hand: SeatSet) -> Self {
        let prayers = Prayers { are_taken: takes_prayers, ..Prayers::default() };
        Self { game, prayers, styles: PlayStyles::default(), by_hand, throws: 0, handovers: 0 }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many throws have been made, not counting real dice. A source that picks its throw by
    /// this number gives the same dice again after an undo or a resume.
    pub fn throws(&self) -> u64 {
        self.throws
    }

    /// How many times play has moved from one seat to another.
    pub fn handovers(&self) -> u64 {
        self.handovers
    }

    pub(crate) fn prayers(&self) -> Prayers {
        self.prayers
    }

    /// The seats that seem to play by rule of thumb.
    pub(crate) fn casual(&self) -> SeatSet {
        self.styles.casual()
    }

    /// Whether the seat to act throws real dice.
    pub(crate) fn by_hand(&self) -> bool {
        self.by_hand.has(self.game.seat())
    }

    /// The same table, at which nobody throws real dice.
    pub(crate) fn without_real_dice(self) -> Self {
        Self { by_hand: SeatSet::NONE, ..self }
    }

    /// Whether a decision would be taken, and if so how many dice it would throw.
    #[inline]
    pub(crate) fn check(&self, decision: Decision) -> Result<usize, TableError> {
        if matches!(decision.mv, Move::Write(_)) && !self.by_hand() {
            return Err(TableError::NotByHand);
        }
        let dice = self.game.check(decision.mv)?;
        self.prayers.check(decision, dice)?;
        Ok(dice)
    }
}

//! A prayer is the one request that a player can make of the source of dice.
//!
//! The table only passes it on, and keeps count of the answers, which everyone sees. What a prayer
//! does is up to the source that takes it.

use super::{Decision, TableError, Verdict};

/// What everyone at a table knows of its prayers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prayers {
    pub are_taken: bool,
    pub answered: u64,
    /// The latest verdict, and how many handovers the game had had before it.
    pub last: Option<(Verdict, u64)>,
}

impl Prayers {
    /// Checks any prayer in a decision that would throw so many dice.
    pub(super) fn check(&self, decision: Decision, dice: usize) -> Result<(), TableError> {
        if decision.pray && !self.are_taken {
            Err(TableError::NoPrayers)
        } else if decision.pray && dice == 0 {
            Err(TableError::NoThrow)
        } else {
            Ok(())
        }
    }

    pub(super) fn note(&mut self, verdict: Option<Verdict>, handovers: u64) {
        if let Some(verdict) = verdict {
            self.answered += 1;
            self.last = Some((verdict, handovers));
        }
    }
}

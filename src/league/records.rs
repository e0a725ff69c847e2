//! The family's records.

use super::{Counts, PlayerId};
use crate::text::DateTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RecordKind {
    Turn,
    Steal,
    Comeback,
    Reset,
    Run,
}

impl RecordKind {
    pub const ALL: [Self; 5] = [Self::Turn, Self::Steal, Self::Comeback, Self::Reset, Self::Run];

    /// What one player's game comes to, with the run of wins that they have after it. 0 is no record.
    pub(super) fn value(self, counts: &Counts, wins_in_a_row: u64) -> u64 {
        match self {
            Self::Turn => counts.best_turn,
            Self::Steal => counts.best_steal,
            Self::Comeback => counts.comeback,
            Self::Reset => counts.worst_reset,
            Self::Run if wins_in_a_row >= 2 => wins_in_a_row,
            Self::Run => 0,
        }
    }
}

/// The best of one kind. Of equals, the first holds it.
#[derive(Clone, Debug)]
pub(crate) struct Best {
    pub kind: RecordKind,
    /// Points, or for a run, games.
    pub value: u64,
    pub who: PlayerId,
    pub time: Option<DateTime>,
    /// The number that the game was given to [`Stats::of`](super::Stats::of) with.
    pub game: usize,
}

//! What an exact finish does to a turn.

use std::ops::Range;

use super::kernel::{FORBIDDEN, LaneRow, larger};
use crate::solver::model::SetKind;

/// A target that must be hit exactly.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Finish<const L: usize> {
    /// `room` is the pot that hits the target, or `None` if the pot is past it already. `won` is
    /// the value of staying on that pot.
    pub room: [Option<usize>; L],
    pub won: [f32; L],
    /// What it is worth to overshoot with some of the dice, and with all of them.
    pub overshot: [[f32; L]; 2],
}

impl<const L: usize> Finish<L> {
    pub(super) fn overshot(self, kind: &SetKind) -> [f32; L] {
        self.overshot[usize::from(kind.held == 0)]
    }

    /// Marks the pots past the target as forbidden. If `may` is true, the pot that hits the target
    /// can be banked.
    pub(super) fn fit(&self, row: &mut LaneRow<L>, pots: Range<usize>, may: bool) {
        for (lane, room) in self.room.into_iter().enumerate() {
            let first = pots.start.max(room.unwrap_or(0));
            for (pot, values) in row[..pots.end].iter_mut().enumerate().skip(first) {
                if Some(pot) != room {
                    values[lane] = FORBIDDEN;
                } else if may {
                    values[lane] = larger(values[lane], self.won[lane]);
                }
            }
        }
    }
}

/// The value of a steal's scoring throws when the thief can gain at most `room`. Each throw is
/// worth `stolen` at its largest gain that fits, or `failed` if no gain fits.
pub(in crate::solver) fn steal_within(
    kind: &SetKind,
    room: Option<usize>,
    stolen: impl Fn(usize) -> f32,
    failed: f32,
) -> f32 {
    let best = |gains: &[usize]| gains.iter().rev().find(|gain| Some(**gain) <= room).copied();
    kind.gains.iter().map(|(gains, chance)| chance * best(gains).map_or(failed, &stolen)).sum()
}

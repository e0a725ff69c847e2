//! What prayers in hand are worth once a turn is over.
//!
//! The solution and the estimate are of games without the Gods. With no spell the Gods' dice are fair,
//! so between turns all that they add is everyone's prayers. Each seat's odds of winning are multiplied
//! by a factor for those.

use super::Chances;
use super::shares::shares;
use crate::gods::Odds;
use crate::table::{PRAYERS_EACH, Verdict, View};

/// The factor for each number of prayers left. `docs/solver.md` says how they were measured.
const FACTORS: ByPrayers = [1.0, 1.11, 1.23, 1.34];

/// A chance of winning, for each number of prayers that the player to act has left.
pub(super) type ByPrayers = [f32; PRAYERS_EACH + 1];
/// The same, for each of [`Verdict::ALL`] on a throw.
pub(super) type ByVerdict = [ByPrayers; 3];

/// The chance of winning before the Gods have decided on a throw.
#[inline]
pub(super) fn expected(values: &ByVerdict, odds: Odds) -> ByPrayers {
    let mut sum = ByPrayers::default();
    for (verdict, values) in Verdict::ALL.into_iter().zip(values) {
        add_weighted(&mut sum, odds.chance(verdict) as f32, values);
    }
    sum
}

#[inline]
pub(super) fn add_weighted(sum: &mut ByPrayers, chance: f32, values: &ByPrayers) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += chance * value;
    }
}

/// Turns the chance of the seat to act without the Gods into its chance with them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PrayerWorth {
    own: ByPrayers,
    /// The other seats' factors, averaged by their chances.
    rivals: f32,
}

impl PrayerWorth {
    /// `chances` are everyone's without the Gods.
    pub fn new(view: &View, chances: &Chances) -> Self {
        let pad = view.game().scorepad();
        let factors = shares(view.game(), chances, 1.0)
            .map(|(rival, share)| share * FACTORS[view.prayers_left(rival)]);
        let worth = Self { own: FACTORS, rivals: factors.reduce(|a, b| a + b).unwrap_or(1.0) };
        if pad.leader().is_some() { worth.after_last_turn() } else { worth }
    }

    /// For a player who will not throw again, and so has no use for a prayer.
    pub fn after_last_turn(self) -> Self {
        Self { own: [1.0; PRAYERS_EACH + 1], ..self }
    }

    #[inline]
    pub fn with(self, chance: f32) -> ByPrayers {
        self.own.map(|own| own * chance / (own * chance + self.rivals * (1.0 - chance)))
    }
}

/// Turns everyone's chances without the Gods into their chances with the prayers that they have left.
pub(super) fn count_prayers(view: &View, chances: &mut Chances) {
    for seat in view.game().scorepad().seats() {
        chances[seat] *= FACTORS[view.prayers_left(seat)];
    }
    let sum: f32 = chances.iter().sum();
    for chance in chances {
        *chance /= sum;
    }
}

//! One turn under the Gods, for every spell and every number of prayers left.
//!
//! It takes its plan and its leaves from a [`Turn`], and solves only the pots that play can reach.

use super::Turn;
use super::kernel::{FORBIDDEN, larger};
use super::plan::Level;
use crate::gods::{Odds, chances_by_verdict};
use crate::solver::model::{HOT, Model, SetKind};
use crate::solver::prayers::{ByPrayers, ByVerdict, PrayerWorth, add_weighted, expected};
use crate::table::{PRAYERS_EACH, Verdict};

const NOT_ALLOWED: ByVerdict = [[FORBIDDEN; PRAYERS_EACH + 1]; 3];

/// The values that have been worked out for the turn in hand.
pub(in crate::solver) struct SpellTurn {
    /// For each kind of set, [`throw_chances`] where no keep can pass the target.
    chances: Vec<Vec<[f32; 3]>>,
    /// For each level, kind and pot, its place in `values` counted from 1, or 0 if it is not known yet.
    places: Vec<u32>,
    values: Vec<ByVerdict>,
}

/// All that is fixed while a turn is solved.
#[derive(Clone, Copy)]
pub(in crate::solver) struct SpellLeaves<'a> {
    pub model: &'a Model,
    pub turn: &'a Turn,
    pub prayers: PrayerWorth,
    /// The pot that reaches the target, so that the player who stays on it will not throw again.
    pub goal: usize,
}

impl SpellLeaves<'_> {
    /// The value of staying on a pot, given what that is worth without the Gods.
    pub fn staying(self, pot: usize, chance: f32) -> ByPrayers {
        if chance < FORBIDDEN / 4.0 {
            NOT_ALLOWED[0]
        } else if pot >= self.goal {
            self.prayers.after_last_turn().with(chance)
        } else {
            self.prayers.with(chance)
        }
    }
}

/// The chance under each verdict of each of a kind's `choices`, and last of a farkle. `room` is the most
/// that a keep may add.
fn throw_chances(kind: &SetKind, room: Option<usize>) -> Vec<[f32; 3]> {
    let mut outcomes = Vec::new();
    for (keeps, chance) in &kind.choices {
        let gains = keeps.iter().map(|(_, gain)| *gain);
        outcomes.push((gains.filter(|gain| Some(*gain) <= room).max(), *chance));
    }
    outcomes.push((None, kind.farkle));
    chances_by_verdict(&outcomes)
}

impl SpellTurn {
    pub fn new(model: &Model) -> Self {
        let chances =
            model.kinds.iter().map(|kind| throw_chances(kind, Some(usize::MAX))).collect();
        Self { chances, places: Vec::new(), values: Vec::new() }
    }

    /// Begins on a turn that has been planned, and has its leaves. This takes the place of [`Turn::solve`].
    pub fn begin(&mut self, model: &Model, turn: &mut Turn) {
        turn.forbid_stays(model);
        if let Some(&Level { low, high }) = turn.plan.levels.get(turn.plan.start.depth) {
            turn.guess(model, low, high);
        }
        self.values.clear();
        self.places.clear();
        self.places.resize(turn.plan.levels.len() * model.kinds.len() * turn.plan.span, 0);
    }

    /// The value of rolling on from a kind and a pot of the first set. `None` if the plan assumed a stay there.
    pub fn rolling(&mut self, leaves: SpellLeaves, kind: usize, pot: usize) -> Option<ByVerdict> {
        self.rolling_at(leaves, 0, kind, pot)
    }

    fn rolling_at(
        &mut self,
        leaves: SpellLeaves,
        level: usize,
        kind: usize,
        pot: usize,
    ) -> Option<ByVerdict> {
        let SpellLeaves { model, turn, .. } = leaves;
        let plan = &turn.plan;
        if pot >= plan.rolling_end(model, &model.kinds[kind], level) {
            return None;
        }
        if kind != HOT {
            return Some(self.throwing(leaves, level, kind, pot));
        }
        let pot = pot.min(plan.enough) + model.bonus(plan.hot_at(level));
        if level + 1 == plan.start.depth {
            Some([leaves.prayers.with(turn.next[pot][0]); 3])
        } else {
            Some(self.throwing(leaves, level + 1, model.fresh(), pot))
        }
    }

    /// The value of throwing a kind's free dice, once the Gods have decided on the throw.
    fn throwing(
        &mut self,
        leaves: SpellLeaves,
        level: usize,
        index: usize,
        pot: usize,
    ) -> ByVerdict {
        let SpellLeaves { model, turn, prayers, .. } = leaves;
        let kind = &model.kinds[index];
        let room = turn.finish.map(|finish| finish.room[0].and_then(|room| room.checked_sub(pot)));
        let near_finish = room.map(|room| throw_chances(kind, room));
        let mut sum = ByVerdict::default();
        let mut add = |chances: [f32; 3], values: &ByVerdict| {
            for verdict in 0..Verdict::ALL.len() {
                add_weighted(&mut sum[verdict], chances[verdict], &values[verdict]);
            }
        };
        let chances =
            |known: &Self, at: usize| near_finish.as_ref().unwrap_or(&known.chances[index])[at];
        for (at, (keeps, _)) in kind.choices.iter().enumerate() {
            let mut best = NOT_ALLOWED;
            for &(next, gain) in keeps {
                let kept = self.kept(leaves, level, next, pot + gain);
                for (best, kept) in best.as_flattened_mut().iter_mut().zip(kept.as_flattened()) {
                    *best = larger(*best, *kept);
                }
            }
            if let Some(finish) = turn.finish.filter(|_| best[0][0] == FORBIDDEN) {
                best = [prayers.with(finish.overshot(kind)[0]); 3];
            }
            add(chances(self, at), &best);
        }
        let farkled = prayers.with(turn.farkle[index * model.stride + pot][0]);
        add(chances(self, kind.choices.len()), &[farkled; 3]);
        sum
    }

    /// The value of a keep that leaves this kind and pot, by the verdict on the throw that it was kept from.
    #[inline]
    fn kept(&mut self, leaves: SpellLeaves, level: usize, kind: usize, pot: usize) -> ByVerdict {
        let span = leaves.turn.plan.span;
        let at = (level * leaves.model.kinds.len() + kind) * span + pot;
        if self.places[at] == 0 {
            let values = self.choosing(leaves, level, kind, pot);
            self.values.push(values);
            self.places[at] = self.values.len() as u32;
        }
        self.values[self.places[at] as usize - 1]
    }

    /// The best of staying, rolling and praying.
    fn choosing(
        &mut self,
        leaves: SpellLeaves,
        level: usize,
        index: usize,
        pot: usize,
    ) -> ByVerdict {
        let SpellLeaves { model, turn, .. } = leaves;
        let kind = &model.kinds[index];
        let may_stay = turn.plan.may_stay(model, kind, level);
        if let Some(finish) = turn.finish {
            if Some(pot) > finish.room[0] {
                return NOT_ALLOWED;
            } else if Some(pot) == finish.room[0] && (may_stay || !kind.is_hot) {
                return [leaves.staying(pot, finish.won[0]); 3];
            }
        }
        let stay = if may_stay { turn.stay[index * turn.stay_stride + pot][0] } else { FORBIDDEN };
        let mut best = [leaves.staying(pot, stay); 3];
        let Some(thrown) = self.rolling_at(leaves, level, index, pot) else { return best };
        let prayed = expected(&thrown, Odds::PRAYER);
        for (verdict, best) in Verdict::ALL.into_iter().zip(&mut best) {
            let unasked = expected(&thrown, Odds::unasked(verdict.spell()));
            for left in 0..=PRAYERS_EACH {
                best[left] = larger(best[left], unasked[left]);
                if left > 0 {
                    best[left] = larger(best[left], prayed[left - 1]);
                }
            }
        }
        best
    }
}

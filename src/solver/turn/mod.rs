//! One turn, solved exactly for every kind of set and every pot.
//!
//! A row holds one kind's value at each pot, counted in units from the pot with which the current
//! set began. Each set of the turn is a level, and they are solved from the last to the first,
//! since hot dice lead from one to the next.

mod chase;
mod finish;
mod kernel;
mod plan;
mod spells;

use std::ops::Range;

pub(super) use finish::{Finish, steal_within};
use kernel::{FORBIDDEN, Rows, ThrowKernel, larger};
pub(super) use kernel::{LaneRow, OVERRUN, each_lane, steal};
pub(super) use plan::Start;
use plan::{Level, TurnPlan};
pub(super) use spells::{SpellLeaves, SpellTurn};

use super::model::{CAP, HOT, Model};
use crate::rules::Points;

/// Larger than any pot.
const NEVER: usize = usize::MAX / 2;

/// The working space for `L` turns that reach the same pots but have different leaves, which are the values
/// of staying and of farkling. Call [`Turn::plan`], fill in the leaves, then call [`Turn::solve`].
pub(super) struct Turn<const L: usize = 1> {
    plan: TurnPlan<L>,
    /// The player stays on this many units, whatever the plan says. Below [`CAP`], that makes a solve rough.
    pub horizon: usize,
    /// Under an exact finish, the caller sets this along with the leaves.
    pub finish: Option<Finish<L>>,
    stay: Rows<L>,
    /// The distance between successive kinds' rows in `stay`, or 0 if all kinds share one row.
    stay_stride: usize,
    farkle: Rows<L>,
    rows: Rows<L>,
    /// The fresh set's row at the next level, which is where hot dice lead.
    next: Rows<L>,
}

impl<const L: usize> Turn<L> {
    pub fn new(model: &Model) -> Self {
        let rows = |count: usize| Rows::new(count * model.stride);
        let kinds = model.kinds.len();
        Self {
            plan: TurnPlan::new(model),
            horizon: CAP,
            finish: None,
            stay: rows(if model.rules.settings().piggyback { kinds } else { 1 }),
            stay_stride: 0,
            farkle: rows(kinds),
            rows: rows(kinds),
            next: rows(1),
        }
    }

    /// Begins a turn. At a pot of `enough` units or more, the player is assumed to stay whenever
    /// that is allowed.
    pub fn plan(&mut self, model: &Model, start: Start, enough: usize, is_in: [bool; L]) {
        self.plan.make(model, start, enough.min(start.carried + self.horizon), is_in);
        self.finish = None;
        self.stay_stride = 0;
    }

    /// How many pots matter.
    pub fn span(&self) -> usize {
        self.plan.span
    }

    /// For the caller to fill with the value of staying at each pot, `L` floats to a pot. All kinds share it.
    pub fn stay_leaves(&mut self) -> &mut [f32] {
        self.stay[..self.plan.span].as_flattened_mut()
    }

    /// Under `piggyback`, gives each kind its own copy of the stay leaves, and lets `change` adjust
    /// each copy. Call this after filling [`Self::stay_leaves`].
    pub fn stay_leaves_by_kind(
        &mut self,
        model: &Model,
        mut change: impl FnMut(usize, &mut LaneRow<L>),
    ) {
        if !model.rules.settings().piggyback {
            return;
        }
        self.stay_stride = model.stride;
        for kind in (0..model.kinds.len()).rev() {
            self.stay.copy_within(..self.plan.span, kind * model.stride);
            change(kind, &mut self.stay[kind * model.stride..][..self.plan.span]);
        }
    }

    /// For the caller to fill with the value of farkling from `kind` at each pot, `L` floats to a pot.
    pub fn farkle_leaves(&mut self, model: &Model, kind: usize) -> &mut [f32] {
        self.farkle[kind * model.stride..][..self.plan.ends[kind]].as_flattened_mut()
    }

    /// Marks the pots that cannot be banked.
    fn forbid_stays(&mut self, model: &Model) {
        let stay_rows = if self.stay_stride > 0 { model.kinds.len() } else { 1 };
        for kind in 0..stay_rows {
            let stay = &mut self.stay[kind * self.stay_stride..][..self.plan.span];
            for (lane, floor) in self.plan.floors.into_iter().enumerate() {
                for stay in stay.iter_mut().take(floor) {
                    stay[lane] = FORBIDDEN;
                }
            }
            if let Some(finish) = &self.finish {
                finish.fit(stay, 0..self.plan.span, true);
            }
        }
    }

    pub fn solve(&mut self, model: &Model) {
        self.forbid_stays(model);
        // Two levels differ only in where hot dice lead, and from a high enough pot they agree even on
        // that. From pot `known` up, the values that the later level left in the rows are reused.
        // `next` has changed only below `rewritten`.
        let mut known = NEVER;
        let mut rewritten = NEVER;
        for level in (0..self.plan.levels.len()).rev() {
            let Level { low, high } = self.plan.levels[level];
            if level == self.plan.start.depth {
                self.guess(model, low, high);
                continue;
            }
            if !self.plan.is_like_next(model, level) {
                known = NEVER;
            }
            known = self.hot_dice(model, level, known, rewritten);
            self.throws(model, level, known);
            if level > 0 {
                let fresh = &self.rows[model.fresh() * model.stride..];
                let new = low..known.clamp(low, high + 1);
                self.next[new.clone()].copy_from_slice(&fresh[new]);
            }
            rewritten = known;
            known = low;
        }
    }

    /// Fills the row for hot dice. On entry, the rows are valid for sets that begin on a pot of
    /// `known` or more. Returns the pot from which they are still valid at this level.
    fn hot_dice(&mut self, model: &Model, level: usize, known: usize, rewritten: usize) -> usize {
        let hot = &model.kinds[HOT];
        let Level { low, high } = self.plan.levels[level];
        let pots = low + hot.near..high + hot.far + 1;
        let may_stay = self.plan.may_stay(model, hot, level);
        let end = self.plan.rolling_end(model, hot, level).max(pots.start);
        let bonus = model.bonus(self.plan.hot_at(level));
        let next_bonus = model.bonus(self.plan.hot_at(level + 1));
        let next = &self.next[bonus..];
        let top = self.plan.enough;
        let same_from = if may_stay && bonus == next_bonus {
            rewritten.saturating_sub(bonus).max(known + hot.near)
        } else {
            NEVER
        };
        let row = &mut self.rows[..];
        let stay = &self.stay[..];
        let value = |pot: usize| {
            if may_stay {
                each_lane(|lane| larger(next[pot][lane], stay[pot][lane]))
            } else {
                next[pot.min(top)]
            }
        };
        let is_new = |pot: &usize| *pot < known + hot.near || row[*pot] != value(*pot);
        let changed =
            (pots.start..end.min(same_from)).rev().find(is_new).map_or(pots.start, |pot| pot + 1);
        for (pot, lanes) in (pots.start..).zip(&mut row[pots.start..changed]) {
            *lanes = value(pot);
        }
        let known = known.max(changed - hot.near);
        let staying = end..pots.end.min(known + hot.far).max(end);
        row[staying.clone()].copy_from_slice(&stay[staying]);
        if let Some(finish) = &self.finish {
            finish.fit(row, pots, may_stay);
        }
        known
    }

    /// Fills the other rows, for sets that begin on less than `known`.
    fn throws(&mut self, model: &Model, level: usize, known: usize) {
        let Level { low, high } = self.plan.levels[level];
        for (index, kind) in model.kinds.iter().enumerate().skip(1) {
            let from = low + kind.near;
            let end = self.plan.rolling_end(model, kind, level);
            let stay = self
                .plan
                .may_stay(model, kind, level)
                .then(|| &self.stay[index * self.stay_stride..]);
            let (rows, row) = self.rows.split_at_mut(index * model.stride);
            let throw = ThrowKernel {
                kind,
                rows: &rows[from..],
                farkle: &self.farkle[index * model.stride + from..],
                stay: stay.map(|stay| &stay[from..]),
                overshot: self.finish.map(|finish| finish.overshot(kind)),
            };
            throw.fill(&mut row[from..], end.min(known + kind.far).saturating_sub(from));
            // This also mends what the fill has overwritten beyond its end.
            let first = end.max(from);
            let staying =
                first..(high + 1).min(known + OVERRUN).saturating_add(kind.far).max(first);
            if let Some(stay) = stay {
                row[staying.clone()].copy_from_slice(&stay[staying.clone()]);
            }
            // The fresh set is not the result of a keep, so its pot may be past the target. Every
            // keep from it is then forbidden.
            if let Some(finish) = &self.finish
                && kind.held > 0
            {
                finish.fit(row, from..staying.end, true);
            }
        }
    }

    /// Values the set after the last solved one as a single throw of an average gain, and a stay.
    fn guess(&mut self, model: &Model, low: usize, high: usize) {
        let fresh = &model.kinds[model.fresh()];
        let gain: f32 = fresh.steals.iter().map(|(gain, chance)| *gain as f32 * chance).sum();
        let stays = self.stay[low + gain as usize..].as_flattened();
        let farkles = self.farkle[model.fresh() * model.stride + low..].as_flattened();
        let row = self.next[low..=high].as_flattened_mut();
        for ((next, &stay), &lost) in row.iter_mut().zip(stays).zip(farkles) {
            *next =
                if stay == FORBIDDEN { lost } else { lost + (1.0 - fresh.farkle) * (stay - lost) };
        }
    }

    /// The value of throwing all the dice, at the start of the set.
    pub fn value(&self, model: &Model) -> [f32; L] {
        self.rows[model.fresh() * model.stride]
    }

    /// Fills `row` with the value, at each of `pots`, of throwing the free dice of kind `index` in
    /// the first set.
    pub fn throwing(&self, model: &Model, index: usize, pots: Range<usize>, row: &mut LaneRow<L>) {
        let kind = &model.kinds[index];
        let farkle = &self.farkle[index * model.stride + pots.start..];
        let overshot = self.finish.map(|finish| finish.overshot(kind));
        ThrowKernel { kind, rows: &self.rows[pots.start..], farkle, stay: None, overshot }
            .fill(row, pots.len());
    }

    /// Plans and fills a turn that is worth 1 if it banks `need` units in all, and otherwise 0.
    pub fn chase(&mut self, model: &Model, start: Start, need: usize, is_in: bool) {
        let need = need.saturating_sub(model.units(start.pot));
        self.plan(model, start, need, [is_in; L]);
        for (pot, values) in self.stay_leaves().chunks_mut(L).enumerate() {
            values.fill(f32::from(pot >= need.min(CAP)));
        }
        for kind in 0..model.kinds.len() {
            self.farkle_leaves(model, kind).fill(0.0);
        }
    }
}

/// The moves of the current set, once it is solved.
impl Turn {
    /// The place in a row for a set of this kind and worth. Rounded units can miss by a little.
    pub fn place(model: &Model, kind: usize, worth: Points) -> usize {
        model.units(worth).clamp(model.kinds[kind].near, model.kinds[kind].far)
    }

    /// The value of staying, which must be allowed.
    pub fn staying(&self, kind: usize, pot: usize) -> f32 {
        let room = self.finish.and_then(|finish| finish.room[0]).unwrap_or(NEVER);
        let pot = pot.max(self.plan.floors[0]).min(room).min(self.plan.span - 1);
        self.stay[kind * self.stay_stride + pot][0].max(f32::MIN / 2.0)
    }

    /// The value of rolling on from kind `index` and `pot`. `None` if the plan assumed a stay at that pot.
    pub fn rolling(&self, model: &Model, index: usize, pot: usize) -> Option<f32> {
        if pot >= self.plan.rolling_end(model, &model.kinds[index], 0) {
            return None;
        }
        if index == HOT {
            return Some(
                self.next[pot.min(self.plan.enough) + model.bonus(self.plan.start.hot)][0],
            );
        }
        let mut values = [[0.0]; OVERRUN];
        self.throwing(model, index, pot..pot + 1, &mut values);
        Some(values[0][0])
    }
}

//! One turn, solved exactly for every kind of set and every pot.
//!
//! A row holds one kind's value at each pot, counted in units from the pot with which the current
//! set began. Each set of the turn is a level, and they are solved from the last to the first,
//! since hot dice lead from one to the next.

use std::ops::Range;

use super::kernel::{FORBIDDEN, Row, Rows, Throw, larger};
use super::model::{CAP, HOT, Kind, Model};
use crate::rules::Points;

/// Past any pot.
const NEVER: usize = usize::MAX / 2;

/// The beginning of the set from which to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Start {
    pub pot: Points,
    /// How often hot dice have been picked up already.
    pub hot: u32,
    /// How many sets to solve, this one included.
    pub depth: usize,
    /// Whether to value rolling on in this set even where staying is known to be best.
    pub every_move: bool,
    /// How much more the set may begin with, having been carried on from a stay.
    pub carried: usize,
}

impl Start {
    pub fn fresh(depth: usize) -> Self {
        Self { pot: 0, hot: 0, depth, every_move: false, carried: 0 }
    }
}

/// A target that must be hit exactly.
#[derive(Clone, Copy)]
pub(super) struct Finish<const L: usize> {
    /// The pot that hits it, unless it is passed already, and what staying there is worth.
    pub room: [Option<usize>; L],
    pub won: [f32; L],
    /// What it is worth to overshoot with some of the dice, and with all of them.
    pub overshot: [[f32; L]; 2],
}

impl<const L: usize> Finish<L> {
    /// Forbids a row's pots past the target, and lets the one that hits it be banked if it `may` be.
    fn fit(&self, row: &mut Row<L>, pots: Range<usize>, may: bool) {
        for (lane, room) in self.room.into_iter().enumerate() {
            for (pot, values) in
                row[..pots.end].iter_mut().enumerate().skip(pots.start.max(room.unwrap_or(0)))
            {
                match Some(pot) == room {
                    true if may => values[lane] = larger(values[lane], self.won[lane]),
                    true => {}
                    false => values[lane] = FORBIDDEN,
                }
            }
        }
    }
}

/// The pots with which one set of the turn can begin.
#[derive(Clone, Copy)]
struct Level {
    low: usize,
    high: usize,
}

/// The working space for `L` turns that share a plan, and differ in their leaves.
/// Use [`Turn::plan`], fill in the leaves, then [`Turn::solve`].
pub(super) struct Turn<const L: usize = 1> {
    start: Start,
    /// To be set with the leaves, where it applies.
    pub finish: Option<Finish<L>>,
    levels: Vec<Level>,
    /// The least pot that may be banked, and the pot from which staying is always best.
    floors: [usize; L],
    enough: usize,
    /// How many pots need a value for staying, and for each kind, for farkling.
    span: usize,
    ends: Vec<usize>,
    stay: Rows<L>,
    /// From one kind's row of stays to the next: 0 where they share one.
    stay_stride: usize,
    farkle: Rows<L>,
    rows: Rows<L>,
    /// The fresh set's row, one level on.
    next: Rows<L>,
}

impl<const L: usize> Turn<L> {
    pub fn new(model: &Model) -> Self {
        let rows = |count: usize| Rows::new(count * model.stride);
        Self {
            start: Start::fresh(0),
            finish: None,
            levels: Vec::new(),
            floors: [0; L],
            enough: 0,
            span: 0,
            stay_stride: 0,
            ends: vec![0; model.kinds.len()],
            stay: rows(stay_rows(model)),
            farkle: rows(model.kinds.len()),
            rows: rows(model.kinds.len()),
            next: rows(1),
        }
    }

    /// Works out which pots the turn can reach, if it stays whenever it may from `enough` on.
    /// Hot dice that must be rolled are taken to be worth the same at any pot from there.
    pub fn plan(&mut self, model: &Model, start: Start, enough: usize, is_in: [bool; L]) {
        let hot = &model.kinds[HOT];
        let farthest = model.kinds.iter().map(|kind| kind.far).max().unwrap_or(0);
        let least = is_in.map(|is_in| model.rules.settings().least_stay(is_in));
        (self.start, self.finish, self.stay_stride) = (start, None, 0);
        self.floors = least.map(|least| model.units_to(least.saturating_sub(start.pot)).min(CAP));
        let asked = if start.every_move { farthest + 1 } else { 0 };
        self.enough = self.floors.into_iter().fold(enough.min(CAP).max(asked), usize::max);
        self.levels.clear();
        self.levels.push(Level { low: 0, high: start.carried });
        for level in 0..start.depth {
            let (Level { low, high }, bonus) =
                (self.levels[level], model.bonus(self.hot_at(level)));
            // A bonus is never smaller than the last, so this keeps every pot within a row.
            let top = match model.rules.settings().hot_dice_must_roll {
                true => self.enough,
                false if low + hot.near >= self.enough => break,
                false => self.enough - 1,
            };
            let [low, high] = [low + hot.near, high + hot.far].map(|pot| pot.min(top) + bonus);
            self.levels.push(Level { low, high });
        }
        self.span = self.levels.iter().map(|level| level.high).max().unwrap_or(0) + farthest + 1;
        for (index, kind) in model.kinds.iter().enumerate() {
            let solved = if index == model.fresh() {
                self.levels.len()
            } else {
                self.levels.len().min(start.depth)
            };
            self.ends[index] = (0..solved)
                .map(|level| self.rolling_end(model, kind, level))
                .fold(start.carried + 1, usize::max);
        }
    }
    fn hot_at(&self, level: usize) -> u32 {
        self.start.hot.saturating_add(level as u32)
    }

    fn may_stay(&self, model: &Model, kind: &Kind, level: usize) -> bool {
        let rules = model.rules.settings();
        kind.held >= rules.least_held(self.hot_at(level)).max(1)
            && !(kind.is_hot && rules.hot_dice_must_roll)
    }

    /// The first pot past those at which a kind might be rolled on.
    fn rolling_end(&self, model: &Model, kind: &Kind, level: usize) -> usize {
        let end = self.levels[level].high + kind.far + 1;
        if self.may_stay(model, kind, level) { end.min(self.enough) } else { end }
    }

    /// How many pots matter.
    pub fn span(&self) -> usize {
        self.span
    }

    /// To be filled with the value of staying at each pot, `L` to a pot, whatever the kind.
    pub fn stay_leaves(&mut self) -> &mut [f32] {
        self.stay[..self.span].as_flattened_mut()
    }

    /// After that, where the next player may carry on, lets `change` mend each kind's copy of it.
    pub fn stay_leaves_by_kind(
        &mut self,
        model: &Model,
        mut change: impl FnMut(usize, &mut Row<L>),
    ) {
        for kind in (0..stay_rows(model)).rev().filter(|_| model.rules.settings().piggyback) {
            self.stay.copy_within(..self.span, kind * model.stride);
            change(kind, &mut self.stay[kind * model.stride..][..self.span]);
        }
        self.stay_stride = if model.rules.settings().piggyback { model.stride } else { 0 };
    }

    /// To be filled likewise with the value of farkling from a kind.
    pub fn farkle_leaves(&mut self, model: &Model, kind: usize) -> &mut [f32] {
        self.farkle[kind * model.stride..][..self.ends[kind]].as_flattened_mut()
    }

    pub fn solve(&mut self, model: &Model) {
        for kind in 0..if self.stay_stride > 0 { model.kinds.len() } else { 1 } {
            let stay = &mut self.stay[kind * self.stay_stride..][..self.span];
            for (lane, floor) in self.floors.into_iter().enumerate() {
                stay.iter_mut().take(floor).for_each(|stay| stay[lane] = FORBIDDEN);
            }
            self.finish.inspect(|finish| finish.fit(stay, 0..self.span, true));
        }
        // Two sets of a turn differ only in where hot dice lead. From a high enough pot that is the
        // same too, and what the later one left in the rows need not be worked out again.
        let mut known = NEVER;
        for level in (0..self.levels.len()).rev() {
            let Level { low, high } = self.levels[level];
            if level == self.start.depth {
                self.guess(model, low, high);
                continue;
            }
            let least_held = |level| model.rules.settings().least_held(self.hot_at(level));
            if least_held(level) != least_held(level + 1)
                || self.levels.get(level + 1).is_none_or(|next| next.high < high)
            {
                known = NEVER;
            }
            known = self.hot_dice(model, level, known);
            self.throws(model, level, known);
            if level > 0 {
                let fresh = &self.rows[model.fresh() * model.stride..];
                self.next[low..=high].copy_from_slice(&fresh[low..=high]);
            }
            known = low;
        }
    }

    /// Fills the row of hot dice. Sets that begin on `known` or more were known before; returns
    /// the pot from which they still are.
    fn hot_dice(&mut self, model: &Model, level: usize, known: usize) -> usize {
        let (hot, Level { low, high }) = (&model.kinds[HOT], self.levels[level]);
        let (pots, may_stay) =
            (low + hot.near..high + hot.far + 1, self.may_stay(model, hot, level));
        let end = self.rolling_end(model, hot, level).max(pots.start);
        let (next, top) = (&self.next[model.bonus(self.hot_at(level))..], self.enough);
        let (row, stay) = (&mut self.rows[..], &self.stay[..]);
        let value = |pot: usize| match may_stay {
            true => std::array::from_fn(|lane| larger(next[pot][lane], stay[pot][lane])),
            false => next[pot.min(top)],
        };
        let is_new = |pot: &usize| *pot < known + hot.near || row[*pot] != value(*pot);
        let changed = (pots.start..end).rev().find(is_new).map_or(pots.start, |pot| pot + 1);
        (pots.start..changed).for_each(|pot| row[pot] = value(pot));
        let known = known.max(changed - hot.near);
        let staying = end..pots.end.min(known + hot.far).max(end);
        row[staying.clone()].copy_from_slice(&stay[staying]);
        self.finish.inspect(|finish| finish.fit(row, pots, may_stay));
        known
    }

    /// Fills the other rows, for sets that begin on less than `known`.
    fn throws(&mut self, model: &Model, level: usize, known: usize) {
        let Level { low, high } = self.levels[level];
        for (index, kind) in model.kinds.iter().enumerate().skip(1) {
            let (from, end) = (low + kind.near, self.rolling_end(model, kind, level));
            let stay =
                self.may_stay(model, kind, level).then(|| &self.stay[index * self.stay_stride..]);
            let (rows, row) = self.rows.split_at_mut(index * model.stride);
            let throw = Throw {
                kind,
                rows: &rows[from..],
                farkle: &self.farkle[index * model.stride + from..],
                stay: stay.map(|stay| &stay[from..]),
                overshot: self.finish.map(|finish| finish.overshot[usize::from(kind.held == 0)]),
            };
            throw.fill(&mut row[from..], end.min(known + kind.far).saturating_sub(from));
            let staying = end.max(from)..high + kind.far + 1;
            stay.inspect(|stay| row[staying.clone()].copy_from_slice(&stay[staying.clone()]));
            // The fresh set is no keep, so it may be past the target, with nothing left to keep.
            self.finish
                .filter(|_| kind.held > 0)
                .inspect(|finish| finish.fit(row, from..staying.end, true));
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

    /// Fills a row with the value of throwing a kind's free dice in the first set, from each of some pots.
    pub fn throwing(&self, model: &Model, index: usize, pots: Range<usize>, row: &mut Row<L>) {
        let (kind, farkle) =
            (&model.kinds[index], &self.farkle[index * model.stride + pots.start..]);
        let overshot = self.finish.map(|finish| finish.overshot[usize::from(kind.held == 0)]);
        Throw { kind, rows: &self.rows[pots.start..], farkle, stay: None, overshot }
            .fill(row, pots.len());
    }

    /// Plans and fills a turn that is worth 1 if it banks `need` units in all, and otherwise 0.
    pub fn chase(&mut self, model: &Model, start: Start, need: usize, is_in: bool) {
        let need = need.saturating_sub(model.units(start.pot));
        self.plan(model, start, need, [is_in; L]);
        for (pot, values) in self.stay_leaves().chunks_mut(L).enumerate() {
            values.fill(f32::from(pot >= need.min(CAP)));
        }
        (0..model.kinds.len()).for_each(|kind| self.farkle_leaves(model, kind).fill(0.0));
    }
}

fn stay_rows(model: &Model) -> usize {
    if model.rules.settings().piggyback { model.kinds.len() } else { 1 }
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
        self.stay[kind * self.stay_stride + pot.max(self.floors[0]).min(room).min(self.span - 1)][0]
            .max(f32::MIN / 2.0)
    }

    /// The value of rolling on from a kind and a pot, the chance of a farkle and the value of one;
    /// `None` where the plan took staying to be best.
    pub fn rolling(&self, model: &Model, index: usize, pot: usize) -> Option<[f32; 3]> {
        let kind = &model.kinds[index];
        if pot >= self.rolling_end(model, kind, 0) {
            return None;
        }
        if index == HOT {
            let (fresh, pot) = (model.fresh(), pot.min(self.enough) + model.bonus(self.start.hot));
            let farkle = self.farkle[fresh * model.stride + pot];
            return Some([self.next[pot][0], model.kinds[fresh].farkle, farkle[0]]);
        }
        let mut values = [[0.0]; 16];
        self.throwing(model, index, pot..pot + 1, &mut values);
        Some([values[0][0], kind.farkle, self.farkle[index * model.stride + pot][0]])
    }
}

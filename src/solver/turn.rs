//! One turn, solved exactly for every kind of set and every pot.
//!
//! A row holds one kind's value at each pot, counted in units from the pot with which the current
//! set began. Each set of the turn is a level, and they are solved from the last to the first,
//! since hot dice lead from one to the next.

use super::kernel::{FORBIDDEN, Rows, Throw, larger};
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
}

impl Start {
    pub fn fresh(depth: usize) -> Self {
        Self { pot: 0, hot: 0, depth, every_move: false }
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
    levels: Vec<Level>,
    /// The least pot that may be banked, and the pot from which staying is always best.
    floors: [usize; L],
    enough: usize,
    /// How many pots need a value for staying, and for each kind, for farkling.
    span: usize,
    ends: Vec<usize>,
    stay: Rows<L>,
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
            levels: Vec::new(),
            floors: [0; L],
            enough: 0,
            span: 0,
            ends: vec![0; model.kinds.len()],
            stay: rows(1),
            farkle: rows(model.kinds.len()),
            rows: rows(model.kinds.len()),
            next: rows(1),
        }
    }

    /// Works out which pots the turn can reach, if it stays whenever it may from `enough` on.
    pub fn plan(&mut self, model: &Model, start: Start, enough: usize, is_in: [bool; L]) {
        let hot = &model.kinds[HOT];
        let farthest = model.kinds.iter().map(|kind| kind.far).max().unwrap_or(0);
        let least = is_in.map(|is_in| model.rules.settings().least_stay(is_in));
        self.start = start;
        self.floors = least.map(|least| model.units_to(least.saturating_sub(start.pot)).min(CAP));
        let asked = if start.every_move { farthest + 1 } else { 0 };
        self.enough = self.floors.into_iter().fold(enough.min(CAP).max(asked), usize::max);
        self.levels.clear();
        self.levels.push(Level { low: 0, high: 0 });
        for level in 0..start.depth {
            let (Level { low, high }, bonus) =
                (self.levels[level], model.bonus(self.hot_at(level)));
            // A bonus is never smaller than the last, so this keeps every pot within a row.
            if low + hot.near >= self.enough {
                break;
            }
            let high = (high + hot.far).min(self.enough - 1);
            self.levels.push(Level { low: low + hot.near + bonus, high: high + bonus });
        }
        self.span = self.levels.iter().map(|level| level.high).max().unwrap_or(0) + farthest + 1;
        for (index, kind) in model.kinds.iter().enumerate() {
            let solved = if index == model.fresh() {
                self.levels.len()
            } else {
                self.levels.len().min(start.depth)
            };
            self.ends[index] =
                (0..solved).map(|level| self.rolling_end(model, kind, level)).max().unwrap_or(0);
        }
    }

    fn hot_at(&self, level: usize) -> u32 {
        self.start.hot.saturating_add(level as u32)
    }

    fn may_stay(&self, model: &Model, kind: &Kind, level: usize) -> bool {
        kind.held >= model.rules.settings().least_held(self.hot_at(level)).max(1)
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

    /// To be filled with the value of staying at each pot, `L` to a pot.
    pub fn stay_leaves(&mut self) -> &mut [f32] {
        self.stay[..self.span].as_flattened_mut()
    }

    /// To be filled likewise with the value of farkling from a kind.
    pub fn farkle_leaves(&mut self, model: &Model, kind: usize) -> &mut [f32] {
        self.farkle[kind * model.stride..][..self.ends[kind]].as_flattened_mut()
    }

    pub fn solve(&mut self, model: &Model) {
        for (lane, floor) in self.floors.into_iter().enumerate() {
            self.stay[..floor.min(self.span)].iter_mut().for_each(|stay| stay[lane] = FORBIDDEN);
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
            if least_held(level) != least_held(level + 1) {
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
        let rolling = low + hot.near..self.rolling_end(model, hot, level).max(low + hot.near);
        let next = &self.next[model.bonus(self.hot_at(level))..];
        let (row, stay) = (&mut self.rows[..], &self.stay[..]);
        let value =
            |pot: usize| std::array::from_fn(|lane| larger(next[pot][lane], stay[pot][lane]));
        let is_new = |pot: &usize| *pot < known + hot.near || row[*pot] != value(*pot);
        let changed = rolling.clone().rev().find(is_new).map_or(rolling.start, |pot| pot + 1);
        (rolling.start..changed).for_each(|pot| row[pot] = value(pot));
        let known = known.max(changed - hot.near);
        let staying = rolling.end..(high + 1).min(known).saturating_add(hot.far).max(rolling.end);
        self.rows[staying.clone()].copy_from_slice(&self.stay[staying]);
        known
    }

    /// Fills the other rows, for sets that begin on less than `known`.
    fn throws(&mut self, model: &Model, level: usize, known: usize) {
        let Level { low, high } = self.levels[level];
        for (index, kind) in model.kinds.iter().enumerate().skip(1) {
            let (from, end) = (low + kind.near, self.rolling_end(model, kind, level));
            let stay = self.may_stay(model, kind, level).then(|| &self.stay[from..]);
            let (rows, row) = self.rows.split_at_mut(index * model.stride);
            let throw = Throw {
                kind,
                rows: &rows[from..],
                farkle: &self.farkle[index * model.stride + from..],
                stay,
            };
            throw.fill(&mut row[from..], end.min(known + kind.far).saturating_sub(from));
            if stay.is_some() {
                let staying = end.max(from)..high + kind.far + 1;
                row[staying.clone()].copy_from_slice(&self.stay[staying]);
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

/// The moves of the current set, once it is solved.
impl Turn {
    /// The place in a row for a set of this kind and worth. Rounded units can miss by a little.
    pub fn place(model: &Model, kind: usize, worth: Points) -> usize {
        model.units(worth).clamp(model.kinds[kind].near, model.kinds[kind].far)
    }

    /// The value of staying, which must be allowed.
    pub fn staying(&self, pot: usize) -> f32 {
        self.stay[pot.max(self.floors[0]).min(self.span - 1)][0].max(f32::MIN / 2.0)
    }

    /// The value of rolling on from a kind and a pot, the chance of a farkle and the value of one;
    /// `None` where the plan took staying to be best.
    pub fn rolling(&self, model: &Model, index: usize, pot: usize) -> Option<[f32; 3]> {
        let kind = &model.kinds[index];
        if pot >= self.rolling_end(model, kind, 0) {
            return None;
        }
        if index == HOT {
            let (fresh, pot) = (model.fresh(), pot + model.bonus(self.start.hot));
            let farkle = self.farkle[fresh * model.stride + pot];
            return Some([self.next[pot][0], model.kinds[fresh].farkle, farkle[0]]);
        }
        let (farkle, mut values) = (&self.farkle[index * model.stride + pot..], [[0.0]; 16]);
        Throw { kind, rows: &self.rows[pot..], farkle, stay: None }.fill(&mut values, 1);
        Some([values[0][0], kind.farkle, farkle[0][0]])
    }
}

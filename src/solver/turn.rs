//! The kernel: one turn, solved exactly for every kind of set and every pot.
//!
//! A row holds one kind's value at each pot, counted in units from the pot with which the current
//! set began. A throw's value is a sum over outcomes of the best of a few other rows, each shifted
//! by its gain, so whole blocks of pots are worked at once in vector registers. Only sums, products
//! and maxima are used, in a fixed order, so every processor gets the same bits.

use std::ops::Range;

use multiversion::multiversion;

use super::model::{CAP, HOT, Kind, Model};
use crate::rules::Points;

/// The value of a stay that is not allowed.
const FORBIDDEN: f32 = f32::MIN;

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

/// The working space for a turn. Use [`Turn::plan`], fill in the leaves, then [`Turn::solve`].
pub(super) struct Turn {
    start: Start,
    levels: Vec<Level>,
    /// The least pot that may be banked, and the pot from which staying is always best.
    floor: usize,
    enough: usize,
    /// How many pots need a value for staying, and for each kind, for farkling.
    span: usize,
    ends: Vec<usize>,
    stay: Vec<f32>,
    farkle: Vec<f32>,
    rows: Vec<f32>,
    /// The fresh set's row, one level on.
    next: Vec<f32>,
}

impl Turn {
    pub fn new(model: &Model) -> Self {
        let rows = |count: usize| vec![0.0; count * model.stride];
        Self {
            start: Start::fresh(0),
            levels: Vec::new(),
            floor: 0,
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
    pub fn plan(&mut self, model: &Model, start: Start, enough: usize, is_in: bool) {
        let hot = &model.kinds[HOT];
        let farthest = model.kinds.iter().map(|kind| kind.far).max().unwrap_or(0);
        let least = model.rules.settings().least_stay(is_in);
        self.start = start;
        self.floor = model.units_to(least.saturating_sub(start.pot)).min(CAP);
        self.enough =
            enough.min(CAP).max(self.floor).max(if start.every_move { farthest + 1 } else { 0 });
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

    /// To be filled with the value of staying at each pot.
    pub fn stay_leaves(&mut self) -> &mut [f32] {
        &mut self.stay[..self.span]
    }

    /// To be filled with the value of farkling from a kind at each pot.
    pub fn farkle_leaves(&mut self, model: &Model, kind: usize) -> &mut [f32] {
        &mut self.farkle[kind * model.stride..][..self.ends[kind]]
    }

    /// Plans and fills a turn that is worth 1 if it banks `need` units in all, and otherwise 0.
    pub fn chase(&mut self, model: &Model, start: Start, need: usize, is_in: bool) {
        let need = need.saturating_sub(model.units(start.pot));
        self.plan(model, start, need, is_in);
        for (pot, value) in self.stay_leaves().iter_mut().enumerate() {
            *value = f32::from(pot >= need.min(CAP));
        }
        (0..model.kinds.len()).for_each(|kind| self.farkle_leaves(model, kind).fill(0.0));
    }

    pub fn solve(&mut self, model: &Model) {
        let (stride, fresh) = (model.stride, model.fresh());
        self.stay[..self.floor.min(self.span)].fill(FORBIDDEN);
        for level in (0..self.levels.len()).rev() {
            let Level { low, high } = self.levels[level];
            if level == self.start.depth {
                self.guess(model, low, high);
                continue;
            }
            for (index, kind) in model.kinds.iter().enumerate() {
                let (from, to) = (low + kind.near, high + kind.far + 1);
                let rolling = from..self.rolling_end(model, kind, level).max(from);
                let may_stay = self.may_stay(model, kind, level);
                let bonus = if index == HOT { model.bonus(self.hot_at(level)) } else { 0 };
                let (below, row) = self.rows.split_at_mut(index * stride);
                if index != HOT {
                    let stay = may_stay.then_some(&self.stay[..]);
                    roll(kind, below, &self.farkle[index * stride..], stay, row, rolling.clone());
                } else if !rolling.is_empty() {
                    let choices = self.next[from + bonus..].iter().zip(&self.stay[from..]);
                    for (value, (&next, &stay)) in row[rolling.clone()].iter_mut().zip(choices) {
                        *value = larger(next, stay);
                    }
                }
                if may_stay {
                    row[rolling.end..to].copy_from_slice(&self.stay[rolling.end..to]);
                }
            }
            if level > 0 {
                self.next[low..=high].copy_from_slice(&self.rows[fresh * stride..][low..=high]);
            }
        }
    }

    /// Values the set after the last solved one as a single throw of an average gain, and a stay.
    fn guess(&mut self, model: &Model, low: usize, high: usize) {
        let (fresh, farkle) =
            (&model.kinds[model.fresh()], &self.farkle[model.fresh() * model.stride..]);
        let gain: f32 = fresh.steals.iter().map(|(gain, chance)| *gain as f32 * chance).sum();
        let stays = &self.stay[low + gain as usize..];
        for ((next, &stay), &lost) in
            self.next[low..=high].iter_mut().zip(stays).zip(&farkle[low..])
        {
            *next =
                if stay == FORBIDDEN { lost } else { lost + (1.0 - fresh.farkle) * (stay - lost) };
        }
    }

    /// The value of throwing the set's first six dice.
    pub fn value(&self, model: &Model) -> f32 {
        self.rows[model.fresh() * model.stride]
    }

    /// The place in a row for a set of this kind and worth. Rounded units can miss by a little.
    pub fn place(model: &Model, kind: usize, worth: Points) -> usize {
        model.units(worth).clamp(model.kinds[kind].near, model.kinds[kind].far)
    }

    /// The value of staying, which must be allowed.
    pub fn staying(&self, pot: usize) -> f32 {
        self.stay[pot.max(self.floor).min(self.span - 1)].max(f32::MIN / 2.0)
    }

    /// In the current set, the value of rolling on from a kind and a pot, the chance of a farkle
    /// and the value of one; `None` where the plan took staying to be best.
    pub fn rolling(&self, model: &Model, index: usize, pot: usize) -> Option<[f32; 3]> {
        let kind = &model.kinds[index];
        if pot >= self.rolling_end(model, kind, 0) {
            return None;
        }
        if index == HOT {
            let (fresh, pot) = (model.fresh(), pot + model.bonus(self.start.hot));
            return Some([
                self.next[pot],
                model.kinds[fresh].farkle,
                self.farkle[fresh * model.stride + pot],
            ]);
        }
        let farkle = &self.farkle[index * model.stride..];
        Some([block::<1>(kind, &self.rows, farkle, pot)[0], kind.farkle, farkle[pot]])
    }
}

/// The value of throwing a kind's free dice at `N` pots from `pot` on.
#[inline(always)]
fn block<const N: usize>(kind: &Kind, rows: &[f32], farkle: &[f32], pot: usize) -> [f32; N] {
    let (rows, farkle) = (&rows[pot..], &farkle[pot..pot + N]);
    let mut sum = [0.0; N];
    for i in 0..N {
        sum[i] = kind.farkle * farkle[i];
    }
    let mut best = [FORBIDDEN; N];
    for outcome in &kind.outcomes {
        if !outcome.extends {
            best = [FORBIDDEN; N];
        }
        for &keep in &outcome.keeps {
            let values = &rows[keep..keep + N];
            for i in 0..N {
                best[i] = larger(best[i], values[i]);
            }
        }
        for i in 0..N {
            sum[i] += outcome.chance * best[i];
        }
    }
    sum
}

/// Unlike `f32::max` this does not look for NaN, so it is one instruction.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Fills `row` at these pots, and up to a block beyond, with the better of throwing and any stay.
#[multiversion(targets("x86_64+avx2"))]
fn roll(
    kind: &Kind,
    rows: &[f32],
    farkle: &[f32],
    stay: Option<&[f32]>,
    row: &mut [f32],
    pots: Range<usize>,
) {
    let mut from = pots.start;
    macro_rules! step {
        ($pots:literal) => {{
            let mut values = block::<$pots>(kind, rows, farkle, from);
            if let Some(stay) = stay {
                let stay = &stay[from..from + $pots];
                for i in 0..$pots {
                    values[i] = larger(values[i], stay[i]);
                }
            }
            row[from..from + $pots].copy_from_slice(&values);
            from += $pots;
        }};
    }
    while from < pots.end {
        match pots.end - from {
            ..=8 => step!(8),
            9..=16 => step!(16),
            17..=24 => step!(24),
            25..=32 | 49..=64 => step!(32),
            _ => step!(48),
        }
    }
}

/// For each pot, the sum over a steal's successes of their chance times `stolen` at the new pot.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn steal(kind: &Kind, stolen: &[f32], out: &mut [f32]) {
    out.fill(0.0);
    for &(gain, chance) in &kind.steals {
        for (sum, value) in out.iter_mut().zip(&stolen[gain..]) {
            *sum += chance * value;
        }
    }
}

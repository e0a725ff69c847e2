//! Which pots a turn can reach, set by set, so that no others are solved.

use crate::rules::Points;
use crate::solver::model::{CAP, HOT, Model, SetKind};

/// The beginning of the set from which to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver) struct Start {
    pub pot: Points,
    /// How often hot dice have been picked up already.
    pub hot: u32,
    /// How many sets to solve, this one included.
    pub depth: usize,
    /// Whether to value rolling on in this set even where staying is known to be best.
    pub every_move: bool,
    /// The largest carried pot, in units, that the set may begin with on top of `pot`.
    pub carried: usize,
}

impl Start {
    pub fn fresh(depth: usize) -> Self {
        Self { pot: 0, hot: 0, depth, every_move: false, carried: 0 }
    }
}

/// The pots with which one set of the turn can begin.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub low: usize,
    pub high: usize,
}

pub(super) struct TurnPlan<const L: usize> {
    pub start: Start,
    pub levels: Vec<Level>,
    /// `floors` is the least pot that each lane may bank. From `enough` up, staying is always best.
    pub floors: [usize; L],
    pub enough: usize,
    /// `span` is how many pots need a value for staying, and `ends` how many each kind needs for farkling.
    pub span: usize,
    pub ends: Vec<usize>,
}

impl<const L: usize> TurnPlan<L> {
    pub fn new(model: &Model) -> Self {
        let start = Start::fresh(0);
        let ends = vec![0; model.kinds.len()];
        Self { start, levels: Vec::new(), floors: [0; L], enough: 0, span: 0, ends }
    }

    /// Works out which pots the turn can reach, if the player stays whenever allowed at `enough` units or
    /// more. Hot dice that must be rolled are assumed to have one value at every pot from `enough` up.
    pub fn make(&mut self, model: &Model, start: Start, enough: usize, is_in: [bool; L]) {
        let hot = &model.kinds[HOT];
        let farthest = model.kinds.iter().map(|kind| kind.far).max().unwrap_or(0);
        let least = is_in.map(|is_in| model.rules.settings().least_stay(is_in));
        self.start = start;
        self.floors = least.map(|least| model.units_to(least.saturating_sub(start.pot)).min(CAP));
        let asked = if start.every_move { farthest + 1 } else { 0 };
        self.enough = self.floors.into_iter().fold(enough.min(CAP).max(asked), usize::max);
        self.levels.clear();
        self.levels.push(Level { low: 0, high: start.carried });
        for level in 0..start.depth {
            let Level { low, high } = self.levels[level];
            let bonus = model.bonus(self.hot_at(level));
            let must_roll = model.rules.settings().hot_dice_must_roll;
            if !must_roll && low + hot.near >= self.enough {
                break;
            }
            // A bonus is never smaller than the last, so this keeps every pot within a row.
            let top = if must_roll { self.enough } else { self.enough - 1 };
            let low = (low + hot.near).min(top) + bonus;
            let high = (high + hot.far).min(top) + bonus;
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

    pub fn hot_at(&self, level: usize) -> u32 {
        self.start.hot.saturating_add(level as u32)
    }

    pub fn may_stay(&self, model: &Model, kind: &SetKind, level: usize) -> bool {
        let rules = model.rules.settings();
        kind.held >= rules.least_held(self.hot_at(level)).max(1)
            && !(kind.is_hot && rules.hot_dice_must_roll)
    }

    /// The exclusive upper bound of the pots at which the player might roll on from this kind.
    pub fn rolling_end(&self, model: &Model, kind: &SetKind, level: usize) -> usize {
        let end = self.levels[level].high + kind.far + 1;
        if self.may_stay(model, kind, level) { end.min(self.enough) } else { end }
    }

    /// Whether this level can reuse the values that the next level leaves in the rows. Both must
    /// need the same number of dice to stay, and this level must reach no higher pots.
    pub fn is_like_next(&self, model: &Model, level: usize) -> bool {
        let least_held = |level| model.rules.settings().least_held(self.hot_at(level));
        let covers = |next: &Level| next.high >= self.levels[level].high;
        least_held(level) == least_held(level + 1) && self.levels.get(level + 1).is_some_and(covers)
    }
}

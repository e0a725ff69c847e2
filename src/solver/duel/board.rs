//! The positions of a two-player game, and each one's place in the solution.

use std::ops::Range;
use std::sync::Arc;

use super::limits::{SolveError, UNIT, allows};
use crate::rules::{Rules, Score, Scorepad, Seat, Shortfall, as_score};
use crate::solver::model::{CAP, HOT, Model};

/// The size limits of a solution. A value takes two bytes, and a spot takes sixty during a sweep.
const MAX_LEN: usize = 50_000_000;
const MAX_SPOTS: usize = 6_000_000;
/// A chance that is too small to change a solution.
pub(super) const NEGLIGIBLE: f32 = 1e-8;
/// With a last round, the highest chance of a turn that reaches [`CAP`] at which the rules can be solved.
const MOST_PAST_CAP: f32 = 1e-5;

/// How one player stands, with the score in units above the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    pub score: usize,
    pub is_in: bool,
    pub farkles: usize,
}

/// The start of a turn: the side to act, then the other.
pub(crate) type Spot = [Side; 2];

/// The same scorepad with the other player to act.
pub(super) fn swapped([mine, theirs]: Spot) -> Spot {
    [theirs, mine]
}

impl Side {
    pub(super) fn banking(self, pot: usize) -> Self {
        Self { score: self.score.saturating_add(pot), is_in: true, farkles: 0 }
    }
}

/// The layout of the solution for a rule set that can be solved. It begins with a square that has a
/// row for each side to act, and a column for each side that waits. Sides are sorted by farkles in
/// a row, then in before not in, then by score. After the square come the spots' values for
/// carrying on, by pot and kind of set.
#[derive(Clone)]
pub(crate) struct Board {
    pub(in crate::solver) model: Arc<Model>,
    /// `size` counts the possible scores below the target, and `zero` those below 0.
    pub(in crate::solver) size: usize,
    pub(in crate::solver) zero: usize,
    /// How many of the lowest scores have a separate entry for a player who is not in.
    pub(super) outs: usize,
    /// How many counts of farkles in a row are told apart: 3 if a third farkle costs points, and otherwise 1.
    pub(super) streaks: usize,
}

impl Board {
    /// The board for some rules, or why they can only be estimated.
    pub fn new(rules: &Rules) -> Result<Self, SolveError> {
        allows(rules)?;
        Self::of(Arc::new(Model::new(rules, UNIT)))
    }

    pub(in crate::solver) fn of(model: Arc<Model>) -> Result<Self, SolveError> {
        let s = model.rules.settings();
        let endless = s.hot_dice_must_roll && model.depth_for(NEGLIGIBLE) > CAP;
        if endless || (s.last_round && model.chase(CAP, true) > MOST_PAST_CAP) {
            return Err(SolveError::HugeTurns);
        }
        let zero = model.units(s.lowest_score.unsigned_abs());
        let size = zero + model.units_to(s.target);
        let gains = s.penalty > 0 && s.shortfall == Shortfall::Gain;
        let outs = if !s.being_in_matters() {
            0
        } else if !gains && s.head_start.iter().all(|start| *start == 0) {
            // Nothing but a stay can raise a score.
            zero + 1
        } else {
            size
        };
        let board =
            Self { size, zero, outs, streaks: if s.three_farkles > 0 { 3 } else { 1 }, model };
        if board.len() > MAX_LEN || board.spots() > MAX_SPOTS {
            Err(SolveError::HugeSolution)
        } else {
            Ok(board)
        }
    }

    /// How many sets of a turn to solve, so that at most `share` of the turns are cut short. Where every set is
    /// played alike, solving them all is quicker than solving a few, since each pot is then solved only once.
    pub(in crate::solver) fn depth_for(&self, share: f32) -> usize {
        let depth = self.model.depth_for(share);
        if self.are_sets_alike() && depth > 2 { CAP } else { depth }
    }

    /// Whether a pot is worth the same however often hot dice have been picked up on the way to it.
    pub(super) fn are_sets_alike(&self) -> bool {
        let model = &self.model;
        model.bonus(0) == model.bonus(u32::MAX) && !model.rules.settings().hot_dice_must_roll
    }

    /// The number of distinct sides, which is the width of the square.
    #[inline]
    pub(in crate::solver) fn width(&self) -> usize {
        self.streaks * (self.size + self.outs)
    }

    pub(super) fn spots(&self) -> usize {
        self.width() * self.width()
    }

    /// How many values the solution holds.
    pub fn len(&self) -> usize {
        let carries =
            if self.model.rules.settings().piggyback { self.streaks * self.size } else { 0 };
        self.spots() + carries * self.carries_below(self.size)
    }

    /// Whether the solution has a separate entry for this side.
    #[inline]
    pub(super) fn has(&self, side: Side) -> bool {
        let scores = if side.is_in { self.size } else { self.outs };
        side.farkles < self.streaks && side.score < scores
    }

    #[inline]
    pub(super) fn index(&self, spot: Spot) -> usize {
        let place = |side: Side| {
            let out = if !side.is_in && self.has(side) { self.size } else { 0 };
            side.farkles * (self.size + self.outs) + out + side.score
        };
        place(spot[0]) * self.width() + place(spot[1])
    }

    pub(in crate::solver) fn spot_at(&self, index: usize) -> Spot {
        [index / self.width(), index % self.width()].map(|place| {
            let farkles = place / (self.size + self.outs);
            let place = place % (self.size + self.outs);
            Side { score: place % self.size, is_in: place < self.size, farkles }
        })
    }

    /// The indexes of a spot's values for carrying on. Empty unless a stay can lead to the spot
    /// with a pot to carry. That pot is at most the score of the player who stayed.
    pub(in crate::solver) fn carries(&self, spot @ [mine, theirs]: Spot) -> Range<usize> {
        let after_a_stay =
            (mine.is_in || self.outs == 0) && theirs == theirs.banking(0) && self.is_open(spot);
        if !(after_a_stay && self.model.rules.settings().piggyback) {
            return 0..0;
        }
        let row =
            self.spots() + (mine.farkles * self.size + mine.score) * self.carries_below(self.size);
        row + self.carries_below(theirs.score)..row + self.carries_below(theirs.score + 1)
    }

    /// The offset within a spot's [`Self::carries`] for a pot and the kind of set that the stay left.
    pub(super) fn carry(&self, pot: usize, kind: usize) -> usize {
        let fresh = self.model.fresh();
        let kind = if kind == HOT { fresh } else { kind };
        pot.saturating_mul(fresh).saturating_add(kind - 1)
    }

    fn carries_below(&self, score: usize) -> usize {
        score * (score + 1) / 2 * self.model.fresh()
    }

    /// Whether nobody has reached the target, so that the solution has the spot.
    #[inline]
    pub(super) fn is_open(&self, [mine, theirs]: Spot) -> bool {
        mine.score.max(theirs.score) < self.size
    }

    /// The nearest spot to a scorepad with two players left.
    pub(super) fn spot(&self, pad: &Scorepad, seat: Seat) -> Spot {
        let rules = self.model.rules.settings();
        [seat, pad.after(seat)].map(|seat| {
            let above = pad.score(seat).abs_diff(rules.lowest_score);
            let units = self.model.units(above);
            let score = if pad.score(seat) < rules.target_score() {
                units.min(self.size - 1)
            } else {
                units.max(self.size)
            };
            Side { score, is_in: pad.is_in(seat), farkles: pad.farkles(seat) }
        })
    }

    /// A spot's scorepad, with seat 0 to act.
    pub(in crate::solver) fn pad(&self, spot: Spot) -> Scorepad {
        let score = |side: Side| (side.score as Score - self.zero as Score) * as_score(UNIT);
        Scorepad::of(spot.into_iter().map(|side| (score(side), side.is_in, side.farkles as u8)))
    }

    /// Whether the solution holds this scorepad exactly, with no rounding to a nearby spot.
    pub(super) fn covers(&self, pad: &Scorepad) -> bool {
        pad.seats().filter(|seat| pad.is_playing(*seat)).all(|seat| {
            let score = pad.score(seat);
            let all_alike = [0, self.size].contains(&self.outs);
            score % as_score(UNIT) == 0 && (pad.is_in(seat) || score <= 0 || all_alike)
        })
    }
}

//! The positions of a two-player game, and each one's place in the table.

use std::sync::Arc;

use super::limits::{Doubt, UNIT, allows};
use crate::rules::{Points, Rules, Scorepad, Shortfall};
use crate::solver::model::{CAP, Model};

/// How one player stands, with the score in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    pub score: usize,
    pub is_in: bool,
}

/// The start of a turn: the side to act, then the other.
pub(crate) type Spot = [Side; 2];

/// The same scorepad with the other player to act.
pub(super) fn turned([mine, theirs]: Spot) -> Spot {
    [theirs, mine]
}

impl Side {
    pub(super) fn banking(self, pot: usize) -> Self {
        Self { score: self.score.saturating_add(pot), is_in: true }
    }
}

/// A rule set that can be solved, laid out as a square: a row for each side to act, and a column
/// for each side that waits. Sides that are in come first, by their scores.
#[derive(Clone)]
pub(crate) struct Board {
    pub(in crate::solver) model: Arc<Model>,
    /// How many scores lie below the target.
    pub(in crate::solver) size: usize,
    /// On how many of the lowest of those being out makes a side of its own.
    pub(super) outs: usize,
}

impl Board {
    /// The board for some rules, or why they can only be estimated.
    pub fn new(rules: &Rules) -> Result<Self, Doubt> {
        allows(rules)?;
        Self::of(Arc::new(Model::new(rules, UNIT)))
    }

    pub(in crate::solver) fn of(model: Arc<Model>) -> Result<Self, Doubt> {
        let s = model.rules.settings();
        if s.last_round && model.chase(CAP, true) > 1e-5 {
            return Err(Doubt::HugeTurns);
        }
        let (size, gains) =
            (model.units_to(s.target), s.penalty > 0 && s.shortfall == Shortfall::Gain);
        let outs = match () {
            () if !s.steal && s.least_stay(false) == s.least_stay(true) => 0,
            // Nothing but a stay can raise a score.
            () if !gains && s.head_start.iter().all(|start| *start == 0) => 1,
            () => size,
        };
        Ok(Self { model, size, outs })
    }

    /// How many sides differ.
    pub(in crate::solver) fn width(&self) -> usize {
        self.size + self.outs
    }

    /// How many values the table holds.
    pub fn len(&self) -> usize {
        self.width() * self.width()
    }

    /// Whether a side has a place of its own.
    pub(super) fn has(&self, side: Side) -> bool {
        side.score < if side.is_in { self.size } else { self.outs }
    }

    #[inline]
    fn place(&self, side: Side) -> usize {
        side.score + if !side.is_in && self.has(side) { self.size } else { 0 }
    }

    fn side(&self, place: usize) -> Side {
        Side { score: place % self.size, is_in: place < self.size }
    }

    #[inline]
    pub(super) fn index(&self, [mine, theirs]: Spot) -> usize {
        self.place(mine) * self.width() + self.place(theirs)
    }

    pub(in crate::solver) fn spot_at(&self, index: usize) -> Spot {
        [index / self.width(), index % self.width()].map(|place| self.side(place))
    }

    /// Whether nobody has reached the target, so that the table has the spot.
    pub(super) fn is_open(&self, spot: Spot) -> bool {
        spot.iter().all(|side| side.score < self.size)
    }

    /// The nearest spot to a scorepad with two players left.
    pub(super) fn spot(&self, pad: &Scorepad, seat: usize) -> Spot {
        [seat, pad.after(seat)].map(|seat| {
            let (points, is_in) = (pad.scores()[seat], pad.is_in(seat));
            let score = match self.model.units(points) {
                units if points < self.model.rules.settings().target => units.min(self.size - 1),
                units => units.max(self.size),
            };
            Side { score, is_in }
        })
    }

    /// A spot's scorepad, with seat 0 to act.
    pub(in crate::solver) fn pad(&self, spot: Spot) -> Scorepad {
        Scorepad::of(&spot.map(|side| ((side.score as Points).saturating_mul(UNIT), side.is_in)))
    }

    /// Whether a scorepad has a spot of its own.
    pub(super) fn covers(&self, pad: &Scorepad) -> bool {
        (0..pad.scores().len()).filter(|seat| pad.is_playing(*seat)).all(|seat| {
            let (score, all_alike) = (pad.scores()[seat], [0, self.size].contains(&self.outs));
            score.is_multiple_of(UNIT) && (pad.is_in(seat) || score == 0 || all_alike)
        })
    }
}

//! The positions of a two-player game, and how a turn leads from one to others.

use std::sync::Arc;

use crate::rules::{Ending, Next, Points, Rules, Scorepad, Shortfall};
use crate::solver::model::{CAP, Model};
use crate::solver::turn::{self, Start, Turn};

/// The highest target that is solved. Time grows faster than its cube.
const MAX_TARGET: Points = 20_000;
const UNIT: Points = 50;

/// The start of a turn: scores in units and in-marks, those of the player to act first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub scores: [usize; 2],
    pub marks: [bool; 2],
}

impl Spot {
    /// The same scorepad with the other player to act.
    pub fn turned(self) -> Self {
        Self { scores: [self.scores[1], self.scores[0]], marks: [self.marks[1], self.marks[0]] }
    }

    fn banking(self, pot: usize) -> Self {
        Self {
            scores: [self.scores[0].saturating_add(pot), self.scores[1]],
            marks: [true, self.marks[1]],
        }
    }
}

/// Where being out makes a position of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Out {
    /// Nowhere: there is no opening and no steal.
    Nowhere,
    /// Only on 0, since nothing but a stay can raise a score.
    OnZero,
    Anywhere,
}

/// A rule set that can be solved, laid out as a table.
#[derive(Clone)]
pub(crate) struct Board {
    pub(in crate::solver) model: Arc<Model>,
    /// How many scores lie below the target.
    pub(super) size: usize,
    out: Out,
}

impl Board {
    /// The board for some rules, or why they can only be estimated.
    pub fn new(rules: &Rules) -> Result<Self, &'static str> {
        Self::allows(rules)?;
        Self::of(Arc::new(Model::new(rules, UNIT)))
    }

    /// The part of [`Self::new`]'s verdict that costs nothing.
    pub fn allows(rules: &Rules) -> Result<(), &'static str> {
        let s = rules.settings();
        let alike = [s.four_of_a_kind, s.five_of_a_kind, s.six_of_a_kind, s.six_across_throws];
        let points = [
            s.one,
            s.five,
            s.run,
            s.three_pairs,
            s.two_triples,
            s.four_and_pair,
            s.bonus,
            s.penalty,
        ];
        let mut points =
            points.into_iter().chain(s.triples).chain(alike.map(|rule| s.alike(rule, 1, 6)));
        if !points.all(|points| points % UNIT == 0) {
            Err("only rules whose points are all multiples of 50 can be solved")
        } else if s.target > MAX_TARGET || s.least_stay(false) > MAX_TARGET {
            Err("only targets and openings up to 20,000 can be solved")
        } else {
            Ok(())
        }
    }

    pub(in crate::solver) fn of(model: Arc<Model>) -> Result<Self, &'static str> {
        let s = model.rules.settings();
        if s.last_round && model.chase(CAP, true) > 1e-5 {
            return Err(
                "with a last round, only rules under which a turn stays below 40,000 can be solved",
            );
        }
        let gains = s.penalty > 0 && s.shortfall == Shortfall::Gain;
        let out = match () {
            () if !s.steal && s.least_stay(false) == s.least_stay(true) => Out::Nowhere,
            () if !gains && s.head_start.iter().all(|start| *start == 0) => Out::OnZero,
            () => Out::Anywhere,
        };
        Ok(Self { size: model.units_to(s.target), out, model })
    }

    /// How many values the table holds.
    pub fn len(&self) -> usize {
        4 * self.size * self.size
    }

    /// What, beside the rules without their head start, decides the table.
    pub(super) fn layout(&self) -> u8 {
        self.out as u8
    }

    fn is_out(&self, score: usize, mark: bool) -> bool {
        !mark && (self.out == Out::Anywhere || (self.out == Out::OnZero && score == 0))
    }

    /// Whether a spot has a value of its own.
    pub(super) fn is_stored(&self, spot: Spot) -> bool {
        (0..2).all(|side| spot.marks[side] || self.is_out(spot.scores[side], false))
    }

    #[inline]
    pub(super) fn index(&self, Spot { scores, marks }: Spot) -> usize {
        let (first, second) = (
            usize::from(self.is_out(scores[0], marks[0])),
            usize::from(self.is_out(scores[1], marks[1])),
        );
        ((2 * first + second) * self.size + scores[0]) * self.size + scores[1]
    }

    pub(super) fn spot(&self, pad: &Scorepad, seat: usize) -> Spot {
        let seats = [seat, pad.after(seat)];
        let units = |score: Points| {
            let units = self.model.units(score);
            if score < self.model.rules.settings().target {
                units.min(self.size - 1)
            } else {
                units.max(self.size)
            }
        };
        Spot {
            scores: seats.map(|seat| units(pad.scores()[seat])),
            marks: seats.map(|seat| pad.is_in(seat)),
        }
    }

    pub(super) fn covers(&self, pad: &Scorepad) -> bool {
        (0..pad.scores().len()).filter(|seat| pad.is_playing(*seat)).all(|seat| {
            let score = pad.scores()[seat];
            score.is_multiple_of(UNIT) && (pad.is_in(seat) || score == 0 || self.out != Out::OnZero)
        })
    }

    /// The spot, still seen by its owner, after a side has thrown so many `dice` for a pot and
    /// farkled, and whether the pot is then on offer.
    pub(super) fn farkled(&self, spot: Spot, side: usize, dice: usize) -> (Spot, bool) {
        let entries = [0, 1]
            .map(|side| ((spot.scores[side] as Points).saturating_mul(UNIT), spot.marks[side]));
        Scorepad::new(&entries).map_or((spot, false), |mut pad| {
            let farkle = Ending::Farkle { owner: 0, pot: 1, dice };
            let next = pad.settle(self.model.rules.settings(), side, farkle, &mut |_| ());
            (self.spot(&pad, 0), matches!(next, Next::Offer(_)))
        })
    }

    fn is_open(&self, spot: Spot) -> bool {
        spot.scores[0] < self.size && spot.scores[1] < self.size
    }

    /// The chance that the player to act wins, where `stored` gives it for spots below the target.
    #[inline]
    pub(super) fn chance(&self, spot: Spot, stored: &impl Fn(Spot) -> f32) -> f32 {
        let [mine, theirs] = spot.scores;
        match self.model.rules.settings().last_round {
            _ if self.is_open(spot) => stored(spot),
            false => f32::from(mine >= self.size),
            true if theirs >= self.size => {
                self.model.chase((theirs + 1).saturating_sub(mine), spot.marks[0])
            }
            true => 1.0 - self.model.chase((mine - theirs).saturating_add(1), spot.marks[1]),
        }
    }

    /// Plans a turn from a spot, and fills in what staying and farkling are worth.
    pub(super) fn prepare(
        &self,
        turn: &mut Turn,
        spot: Spot,
        start: Start,
        stored: &impl Fn(Spot) -> f32,
    ) {
        let model = &*self.model;
        if !self.is_open(spot) {
            return turn.chase(
                model,
                start,
                (spot.scores[1] + 1).saturating_sub(spot.scores[0]),
                spot.marks[0],
            );
        }
        let base = model.units(start.pot).min(usize::MAX / 4);
        let after = |spot: Spot| 1.0 - self.chance(spot.turned(), stored);
        let staying = |pot: usize| after(spot.banking(base + pot));
        let mut enough = (self.size - spot.scores[0]).saturating_sub(base);
        if model.rules.settings().last_round {
            // Rolling on loses at least the safest throw's farkles, so a stay that beats that is best.
            let safest = model.kinds[1..].iter().map(|kind| kind.farkle).fold(1.0, f32::min);
            let bound = 1.0 - safest * (1.0 - after(spot)) - 1e-6;
            enough = (enough..CAP).step_by(4).find(|pot| staying(*pot) >= bound).unwrap_or(CAP);
        }
        turn.plan(model, start, enough, spot.marks[0]);
        self.fill(turn.stay_leaves(), spot, base, staying);

        let fresh = model.fresh();
        let mut stolen = Vec::new();
        for (dice, kinds) in [(1, 1..fresh), (6, fresh..fresh + 1)] {
            let (spot, offered) = self.farkled(spot, 0, dice);
            let passed = after(spot);
            if !offered {
                kinds.for_each(|kind| turn.farkle_leaves(model, kind).fill(passed));
                continue;
            }
            let thief = spot.turned();
            stolen.resize(turn.span(), 0.0);
            self.fill(&mut stolen, thief, base, |pot| {
                1.0 - self.chance(thief.banking(base + pot), stored)
            });
            let failed = self.chance(self.farkled(spot, 1, dice).0, stored);
            for index in kinds {
                let (kind, leaves) = (&model.kinds[index], turn.farkle_leaves(model, index));
                turn::steal(kind, &stolen, leaves);
                for value in leaves.iter_mut() {
                    let tried = *value + kind.farkle * failed;
                    *value = if tried < passed { tried } else { passed };
                }
                if index == fresh && start.pot == 0 {
                    leaves[0] = passed;
                }
            }
        }
    }

    /// Fills a row with the value of the player to act banking each pot. A win is worked out once.
    #[inline]
    fn fill(&self, row: &mut [f32], spot: Spot, base: usize, value: impl Fn(usize) -> f32) {
        let last_round = self.model.rules.settings().last_round;
        let winning =
            if last_round { usize::MAX } else { (self.size - spot.scores[0]).saturating_sub(base) };
        let (open, won) = row.split_at_mut(winning.min(row.len()));
        for (pot, slot) in open.iter_mut().enumerate() {
            *slot = value(pot);
        }
        won.fill(value(open.len()));
    }
}

//! Every seat's chance between turns, by the solution or by the estimate.

use std::collections::BTreeMap;

use super::Chances;
use super::crowd::{self, Estimator};
use super::duel::Duel;
use super::model::Model;
use super::turn::{Start, Turn};
use crate::rules::{AfterTurn, Dice, Game, MAX_SEATS, Move, Points, Scorepad, Seat, SeatSet};

/// An offer that is reached with a lower probability than this counts as passed.
const UNLIKELY: f32 = 2e-3;

/// The source of the chances of winning for a scorepad.
#[derive(Clone, Copy)]
pub(super) enum Judge<'a> {
    Solved(&'a Duel),
    /// The estimate, with the seats that it assumes to play by rule of thumb.
    Estimated(&'a Estimator, SeatSet),
}

impl<'a> Judge<'a> {
    pub fn model(self) -> &'a Model {
        match self {
            Self::Solved(duel) => &duel.board.model,
            Self::Estimated(estimator, _) => &estimator.model,
        }
    }

    /// Plans the turn of the seat to act, and fills in its leaves.
    pub fn prepare(self, turn: &mut Turn, game: &Game, start: Start) {
        match self {
            Self::Solved(duel) => duel.prepare(turn, game, start),
            Self::Estimated(estimator, casual) => {
                crowd::prepare(estimator, turn, game, start, casual);
            }
        }
    }

    pub fn between_turns(self, pad: &Scorepad, next: AfterTurn) -> Chances {
        let mut chances = [0.0; MAX_SEATS];
        match (self, next) {
            (_, AfterTurn::Won(winner)) => chances[winner] = 1.0,
            (Self::Estimated(estimator, casual), _) => return estimator.chances(pad, next, casual),
            (Self::Solved(duel), _) => {
                return shared(pad, next.seat(), duel.chance(pad, next.seat()));
            }
        }
        chances
    }

    /// Each seat's chance, ignoring any turn in progress but counting an open offer or carry.
    /// `reach` is the probability of getting to this position. Offers that are very unlikely to be
    /// reached count as passed.
    pub fn outlook(self, game: &Game, reach: f32) -> Chances {
        let seat = game.seat();
        match (self, game.carry().and_then(|_| game.after(Move::Carry).ok())) {
            (Self::Solved(duel), Some(_)) => {
                return shared(game.scorepad(), seat, duel.beginning(game));
            }
            (Self::Estimated(estimator, casual), Some(carried)) => {
                let kind = estimator.model.kind_of(carried.set());
                return estimator.carrying(game.scorepad(), seat, kind, carried.pot(), casual);
            }
            (_, None) => {}
        }
        let passed = self.between_turns(
            game.scorepad(),
            game.winner().map_or(AfterTurn::Turn(seat), AfterTurn::Won),
        );
        if game.offer().is_none() || reach < UNLIKELY {
            return passed;
        }
        let stolen = self.stealing(game, reach);
        let casual_steals = if let Self::Estimated(_, casual) = self {
            crowd::casual_steals(game.scorepad(), seat, casual)
        } else {
            None
        };
        if casual_steals.unwrap_or(stolen[seat] > passed[seat]) { stolen } else { passed }
    }

    /// Each seat's chance if the pot on offer is thrown for with fair dice.
    pub fn stealing(self, game: &Game, reach: f32) -> Chances {
        let mut sum = [0.0; MAX_SEATS];
        for outcome in self.steal_outcomes(game, reach) {
            for (sum, value) in sum.iter_mut().zip(outcome.chances) {
                *sum += outcome.chance * value;
            }
        }
        sum
    }

    /// Plays a steal through the rules, once for each gain that its throw can make.
    pub fn steal_outcomes(self, game: &Game, reach: f32) -> impl Iterator<Item = StealOutcome> {
        let free = game.free();
        let mut by_gain: BTreeMap<Option<Points>, (Dice, u32)> = BTreeMap::new();
        for (throw, ways) in Dice::throws(free) {
            by_gain.entry(game.best_gain(throw)).or_insert((throw, 0)).1 += ways;
        }
        by_gain.into_iter().map(move |(gain, (throw, ways))| {
            let mut after = game.clone();
            let chance = ways as f32 / 6f32.powi(free as i32);
            let played = after
                .play_with(Move::Steal, &mut drop)
                .and_then(|()| after.throw_with(throw, &mut drop));
            assert!(played.is_ok(), "the pot is on offer");
            StealOutcome { gain, chance, chances: self.outlook(&after, reach * chance) }
        })
    }
}

pub(super) struct StealOutcome {
    /// What the throw adds to the pot. `None` is a steal that fails.
    pub gain: Option<Points>,
    /// How likely fair dice are to throw that.
    pub chance: f32,
    /// Each seat's chance of winning afterwards.
    pub chances: Chances,
}

/// Both players' chances, given the `chance` of `seat`.
fn shared(pad: &Scorepad, seat: Seat, chance: f32) -> Chances {
    let mut chances = [0.0; MAX_SEATS];
    chances[seat] = chance;
    chances[pad.after(seat)] = 1.0 - chance;
    chances
}

//! What staying and farkling are worth at a table of any size, by the estimate.

use std::ops::Range;

use itertools::Itertools;

use super::Estimator;
use crate::rules::{AfterTurn, Event, Game, Points, Scorepad, Seat, SeatSet, TurnEnd};
use crate::solver::Chances;
use crate::solver::turn::{Finish, Start, Turn, steal};

/// How far past the current pot to look, in units. The next set is solved afresh when play reaches it.
const HORIZON: usize = 100;
/// How many steals in a row to follow. Even with one die, eight fail only 4% of the time.
const THIEVES: usize = 8;
/// The same for a steal with all the dice, which seldom fails.
const THIEVES_OF_ALL_DICE: usize = 2;
/// The pots, in units, at which the estimate is evaluated. It is smooth, so pots between are interpolated.
const KNOTS: [usize; 12] = [0, 6, 13, 22, 34, 50, 72, 100, 140, 200, 320, 640];
/// More knots, this many units short of the goal, where the estimate is steep.
const SHORT_OF_GOAL: [usize; 4] = [16, 6, 1, 0];

/// Plans the turn of the seat to act, and fills in its leaves.
pub(in crate::solver) fn prepare(
    estimator: &Estimator,
    turn: &mut Turn,
    game: &Game,
    start: Start,
    casual: SeatSet,
) {
    let model = &*estimator.model;
    let pad = game.scorepad();
    let me = game.seat();
    let rules = model.rules.settings();
    let needed = model.units_to(game.points_needed().saturating_sub(start.pot));
    let enough = match pad.leader() {
        Some(_) => needed.saturating_add(HORIZON),
        None if rules.has_last_round() => HORIZON,
        None => needed.min(HORIZON),
    };
    turn.plan(model, start, enough, [pad.is_in(me)]);
    let leaves = EstimatedLeaves { estimator, me, pot: start.pot, casual };
    leaves.banking(pad, me, TurnEnd::Stay, None, &mut [(me, turn.stay_leaves())]);
    turn.stay_leaves_by_kind(model, |kind, row| {
        leaves.banking(pad, me, TurnEnd::Stay, Some(kind), &mut [(me, row.as_flattened_mut())]);
    });
    let kinds = [1..model.fresh(), model.fresh()..model.fresh() + 1];
    let overshot = kinds.map(|kinds| [leaves.farkling(turn, pad, kinds)]);
    turn.finish = pad.room(rules, me).map(|room| {
        let room = room.checked_sub(start.pot).map(|room| model.units(room));
        Finish { room: [room], won: [1.0], overshot }
    });
}

struct EstimatedLeaves<'a> {
    estimator: &'a Estimator,
    me: Seat,
    pot: Points,
    casual: SeatSet,
}

impl EstimatedLeaves<'_> {
    /// Fills each seat's row with that seat's chance after `banker` banks each pot. `by` makes that
    /// a stay or a steal. `kind` is the kind of set left for the next player to carry on, if any.
    fn banking(
        &self,
        pad: &Scorepad,
        banker: Seat,
        by: fn(Points) -> TurnEnd,
        kind: Option<usize>,
        rows: &mut [(Seat, &mut [f32])],
    ) {
        let model = &self.estimator.model;
        let len = rows[0].1.len();
        let rules = model.rules.settings();
        let goal = pad.goal(rules);
        let cliff = model.units_to(pad.short_of(banker, goal).saturating_sub(self.pot));
        let near_cliff = SHORT_OF_GOAL.map(|short| cliff.saturating_sub(short));
        let knots = KNOTS
            .into_iter()
            .chain(near_cliff)
            .filter(|pot| *pot < len)
            .chain([len - 1])
            .sorted_unstable()
            .dedup();
        let mut from = 0;
        for to in knots {
            let mut pad = pad.clone();
            let pot = self.pot.saturating_add(to as Points * model.unit);
            let next = pad.settle(rules, banker, by(pot), &mut drop);
            let chances = match (next, kind) {
                (AfterTurn::Carry(seat), Some(kind)) => {
                    self.estimator.carrying(&pad, seat, kind, pot, self.casual)
                }
                _ => self.estimator.chances(&pad, next, self.casual),
            };
            for (seat, row) in rows.iter_mut() {
                let start = row[from];
                let step = (chances[*seat] - row[from]) / (to - from).max(1) as f32;
                for (i, value) in (0u16..).zip(&mut row[from..to]) {
                    *value = start + step * f32::from(i);
                }
                row[to] = chances[*seat];
            }
            from = to;
        }
    }

    /// Fills the farkle leaves of `kinds`, which is either every kind with dice held or only the
    /// fresh set. Returns the value of a farkle whose pot nobody steals.
    fn farkling(&self, turn: &mut Turn, pad: &Scorepad, kinds: Range<usize>) -> f32 {
        let model = &*self.estimator.model;
        let me = self.me;
        let rules = model.rules.settings();
        let all_dice = kinds.start == model.fresh();
        // One item for the farkle, then one for each failed steal after it: the scorepad, the next
        // seat, and the chances if nobody tries for the pot from there.
        let mut stops: Vec<(Scorepad, Seat, Chances)> = Vec::new();
        let mut pad = pad.clone();
        let mut next = AfterTurn::Offer(me);
        let mut was_reset = false;
        let farkle =
            TurnEnd::Farkle { owner: me, pot: 1, dice: if all_dice { rules.dice } else { 1 } };
        let thieves = if all_dice { THIEVES_OF_ALL_DICE } else { THIEVES };
        while let AfterTurn::Offer(seat) = next
            && stops.len() <= thieves
        {
            next = pad.settle(rules, seat, farkle, &mut |event| {
                was_reset |= matches!(event, Event::Reset { .. });
            });
            stops.push((pad.clone(), next.seat(), self.estimator.chances(&pad, next, self.casual)));
        }
        let reset = was_reset.then(|| stops[stops.len() - 1].2);

        // Working back from the last thief, each pot's value is kept in two parts. The leaves hold
        // the chance that `me` wins without a reset, and `resets` holds the chance of a reset.
        let span = turn.span();
        let offers = if stops.len() > 1 { kinds.len() * span } else { 0 };
        let mut resets = vec![f32::from(reset.is_some()); offers];
        let last = if reset.is_some() { 0.0 } else { stops[stops.len() - 1].2[me] };
        for kind in kinds.clone() {
            turn.farkle_leaves(model, kind).fill(last);
        }
        let reset = reset.unwrap_or_default();
        let mut robbed = vec![0.0; span];
        let mut robber = vec![0.0; span];
        let mut mine = vec![0.0; span];
        let mut theirs = vec![0.0; span];
        for pair in stops.windows(2).rev() {
            let (pad, thief, passed) = &pair[0];
            let (_, _, after) = &pair[1];
            self.banking(
                pad,
                *thief,
                TurnEnd::Steal,
                None,
                &mut [(me, &mut robbed), (*thief, &mut robber)],
            );
            // A steal that would pass an exact finish is taken to change nothing.
            if let Some(room) = pad.room(rules, *thief) {
                let past =
                    room.checked_sub(self.pot).map_or(0, |room| model.units(room) + 1).min(span);
                robbed[past..].fill(passed[me]);
                robber[past..].fill(passed[*thief]);
            }
            // After failing, the thief only watches, as `me` does. So later steals are assumed to
            // scale both seats' chances by the same factor.
            let ratio = after[*thief] / after[me].max(1e-30);
            let passed_me = passed[me];
            let reset_thief = reset[*thief];
            let passed_thief = match casual_steals(pad, *thief, self.casual) {
                Some(true) => f32::MIN,
                Some(false) => f32::MAX,
                None => passed[*thief],
            };
            for (index, resets) in kinds.clone().zip(resets.chunks_mut(span)) {
                let kind = &model.kinds[index];
                let leaves = turn.farkle_leaves(model, index);
                steal::<1>(kind, &robbed, &mut mine[..leaves.len()]);
                steal::<1>(kind, &robber, &mut theirs[..leaves.len()]);
                for (((leaf, reset), mine), theirs) in
                    leaves.iter_mut().zip(resets).zip(&mine).zip(&theirs)
                {
                    let tries = theirs + kind.farkle * (ratio * *leaf + reset_thief * *reset)
                        > passed_thief;
                    *leaf = if tries { mine + kind.farkle * *leaf } else { passed_me };
                    *reset = if tries { kind.farkle * *reset } else { 0.0 };
                }
            }
        }
        for (kind, resets) in kinds.zip(resets.chunks(span)) {
            for (leaf, chance) in turn.farkle_leaves(model, kind).iter_mut().zip(resets) {
                *leaf += chance * reset[me];
            }
        }
        if all_dice && self.pot == 0 {
            turn.farkle_leaves(model, model.fresh())[0] = stops[0].2[me];
        }
        stops[0].2[me]
    }
}

/// Whether a casual thief tries a steal: exactly when behind, whatever the odds. `None` if the
/// thief is not casual, and so compares the chances.
pub(in crate::solver) fn casual_steals(
    pad: &Scorepad,
    thief: Seat,
    casual: SeatSet,
) -> Option<bool> {
    casual.has(thief).then(|| pad.lead(thief) < 0)
}

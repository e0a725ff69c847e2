//! Estimating each seat's chance of winning from a scorepad.
//!
//! Each seat gets a strength: what a plain race to the target would give it, plus a fitted
//! correction for steals, resets and the rest. The chances are the softmax of the strengths. Scores
//! are measured in average turns, so that one fit serves any rules.

use std::sync::Arc;

use super::network::{HIDDEN, INPUTS, Inputs, Network};
use crate::rules::{AfterTurn, MAX_SEATS, Points, Score, Scorepad, Seat, SeatSet, TurnEnd};
use crate::solver::model::Model;
use crate::solver::{Chances, points};

/// The longest race that was fitted, in turns. A longer one is played as if it were this long.
const HORIZON: f32 = 42.0;

/// How many turns a casual player needs to score what a strong player scores in one.
const CASUAL_TURNS: f32 = 1.25;

/// The most units for which the chance of banking them in one turn is solved.
const CHASED: usize = 48;

/// The chance of paying for a third farkle, by the farkles in a row so far.
const THIRD_FARKLE_CHANCE: [f32; 3] = [0.0, 0.06, 0.25];

/// In a last round, a need of more units than `FINE_NEEDS` is rounded up to a multiple of `COARSE_STEP`, so
/// that few distinct chases have to be solved.
const FINE_NEEDS: usize = 64;
const COARSE_STEP: usize = 8;

/// The confidence falls by `DOUBT_A_TURN` for each turn that a game with resets lasts beyond `SURE_TURNS`,
/// up to `DOUBTED_TURNS` of them.
const DOUBT_A_TURN: f32 = 0.005;
const SURE_TURNS: f32 = 5.0;
const DOUBTED_TURNS: f32 = 12.0;

pub(crate) struct Estimator {
    pub(in crate::solver) model: Arc<Model>,
    network: Network,
    /// The points of an average turn.
    pace: f32,
    /// A factor on every strength at three or more seats. Below 1, it makes the chances more even.
    confidence: f32,
    /// The chance of banking so many units in one turn, up to [`CHASED`].
    chases: Vec<f32>,
    /// The expected points of a turn that carries on, by the kind of set and the pot. Empty without
    /// `piggyback`.
    carried: Vec<Vec<[f32; 1]>>,
}

/// How a seat stands: the network's inputs, and its strength in a plain race.
pub(in crate::solver) struct SeatFeatures {
    pub seat: Seat,
    pub inputs: [f32; INPUTS],
    pub race: f32,
}

impl Estimator {
    /// The estimator used in play. Over a long game with resets, the fit's small errors add up in the leader's
    /// favour. The confidence takes that out, and is set by the `calibration` benchmark.
    pub fn shipped(model: Arc<Model>) -> Self {
        let fitted = Self::new(model, Network::shipped());
        let rules = fitted.model.rules.settings();
        let turns = if rules.has_resets() { rules.target as f32 / fitted.pace } else { 0.0 };
        let doubt = DOUBT_A_TURN * (turns - SURE_TURNS).clamp(0.0, DOUBTED_TURNS);
        Self { confidence: 1.0 - doubt, ..fitted }
    }

    pub(in crate::solver) fn new(model: Arc<Model>, network: Network) -> Self {
        let carried =
            if model.rules.settings().piggyback { points::carried(&model) } else { Vec::new() };
        let chases = (0..=CHASED).map(|need| model.chase(need, true)).collect();
        Self { pace: points::pace(&model), confidence: 1.0, chases, model, network, carried }
    }

    /// Each seat's chance when `next` follows. The `casual` seats play by rule of thumb.
    pub fn chances(&self, pad: &Scorepad, next: AfterTurn, casual: SeatSet) -> Chances {
        let mut chances = [0.0; MAX_SEATS];
        match (next, pad.leader()) {
            (AfterTurn::Won(seat), _) => chances[seat] = 1.0,
            (_, Some(leader)) => self.last_round(pad, next.seat(), leader, &mut chances),
            (_, None) => {
                let mut strengths = [f32::MIN; MAX_SEATS];
                let mut hidden = [0.0; HIDDEN];
                let confidence =
                    if pad.others(next.seat()).nth(1).is_some() { self.confidence } else { 1.0 };
                self.seat_features(pad, next.seat(), casual, |standing| {
                    strengths[standing.seat] = confidence
                        * (standing.race + self.network.apply(&standing.inputs, &mut hidden));
                });
                let seats = pad.scores().len();
                softmax(&strengths[..seats], &mut chances[..seats]);
            }
        }
        chances
    }

    /// Like [`Self::chances`], when `seat` may carry a pot on. The option is valued as a head start
    /// of the points that it is expected to add to an average turn.
    pub fn carrying(
        &self,
        pad: &Scorepad,
        seat: Seat,
        kind: usize,
        pot: Points,
        casual: SeatSet,
    ) -> Chances {
        let rules = self.model.rules.settings();
        let row = &self.carried[kind];
        let more = (row[self.model.units(pot).min(row.len() - 1)][0] - self.pace) as Points;
        let short = pad.short_of(seat, rules.target_score()) - 1;
        let mut pad = pad.clone();
        if more > 0 {
            pad.settle(rules, seat, TurnEnd::Steal(more.min(short)), &mut drop);
        }
        self.chances(&pad, AfterTurn::Turn(seat), casual)
    }

    /// The points that a seat still needs, plus the expected penalty from its current streak of farkles.
    fn to_go(&self, pad: &Scorepad, seat: Seat) -> f32 {
        let rules = self.model.rules.settings();
        let expected_penalty = rules.three_farkles as f32 * THIRD_FARKLE_CHANCE[pad.farkles(seat)];
        pad.short_of(seat, rules.target_score()) as f32 + expected_penalty
    }

    /// A seat's chance of reaching the target in its next turn. Past [`CHASED`] it falls with the cube of the need.
    fn finishes_now(&self, pad: &Scorepad, seat: Seat) -> f32 {
        let rules = self.model.rules.settings();
        let need = pad.short_of(seat, rules.target_score()).max(rules.least_stay(pad.is_in(seat)));
        let need = self.model.units_to(need).max(1);
        let fraction = need.min(CHASED) as f32 / need as f32;
        self.chases[need.min(CHASED)].min(0.999) * fraction * fraction * fraction
    }

    /// Calls `each` with the features of every seat still playing. `first` is the seat about to play.
    ///
    /// The numbers here only scale each input to about -1 to 1, or shape the race term. The weights were fitted
    /// with them, so a change to any calls for a new fit.
    pub(in crate::solver) fn seat_features(
        &self,
        pad: &Scorepad,
        first: Seat,
        casual: SeatSet,
        mut each: impl FnMut(SeatFeatures),
    ) {
        let rules = self.model.rules.settings();
        let mut seats = [Seat::FIRST; MAX_SEATS];
        let mut left = [0.0; MAX_SEATS];
        let mut count = 0;
        for seat in std::iter::once(first).chain(pad.others(first)) {
            seats[count] = seat;
            left[count] = self.to_go(pad, seat) / self.pace;
            count += 1;
        }
        let seats = &seats[..count];
        let left = &mut left[..count];
        let n = count as f32;
        let whole = rules.target as f32 / self.pace;
        let beyond = (left.iter().copied().fold(f32::MAX, f32::min) - HORIZON).max(0.0);
        for (left, seat) in left.iter_mut().zip(seats) {
            *left = (*left - beyond) * if casual.has(*seat) { CASUAL_TURNS } else { 1.0 };
        }
        let casuals = seats.iter().filter(|seat| casual.has(**seat)).count() as f32;
        let mut best = f32::MAX;
        let mut second = f32::MAX;
        for &left in left.iter() {
            second = second.min(best.max(left));
            best = best.min(left);
        }
        let spread = (best + 3.0).sqrt();
        // The gap is capped, so past the cap only the race term lowers a seat's strength.
        let gap = |left: f32| ((left - best) / spread / 4.0).min(3.0);
        let field: f32 = left.iter().map(|left| 1.0 / (1.0 + 4.0 * gap(*left) * gap(*left))).sum();
        let marks = seats.iter().filter(|seat| pad.is_in(**seat)).count() as f32;
        let flag = |on: bool| if on { 1.0 } else { 0.0 };
        let steal = flag(rules.steal);
        let reset = flag(rules.has_resets());
        let opening = ((rules.least_stay(false) - rules.min_stay) as f32 / self.pace).min(2.0);
        // The chance of finishing within one more turn, and roughly that of finishing within three.
        let mut finishing = [[0.0; 2]; MAX_SEATS];
        let mut exposed = [0.0; MAX_SEATS];
        let solvent = rules.lowest_score.saturating_add_unsigned(rules.penalty).max(0);
        for (order, (&seat, left)) in seats.iter().zip(left.iter()).enumerate() {
            let far = left * left;
            finishing[order] = [self.finishes_now(pad, seat), 0.9 / (1.0 + far * far / 81.0)];
            exposed[order] =
                pad.short_of(seat, solvent).min(rules.penalty) as f32 / rules.penalty.max(1) as f32;
        }
        let nobody = |turns: usize| {
            finishing[..count].iter().map(|chances| 1.0 - chances[turns]).product::<f32>()
        };
        let nobody = [nobody(0), nobody(1)];
        let mut reached = 1.0;
        for (order, (&seat, &mine)) in seats.iter().zip(left.iter()).enumerate() {
            let before = (order + count - 1) % count;
            let after = (order + 1) % count;
            let rival = if mine == best { second } else { best };
            let out = flag(!pad.is_in(seat));
            let wait = order as f32 / n;
            let soon = finishing[order];
            let inputs = Inputs {
                one: 1.0,
                distance: mine.min(HORIZON).sqrt() / 2.0 - 1.5,
                rival_distance: rival.min(HORIZON).sqrt() / 2.0 - 1.5,
                nearness: 3.0 / (1.0 + mine),
                rival_nearness: 3.0 / (1.0 + rival),
                nearness_before: 3.0 / (1.0 + left[before]),
                nearness_after: 3.0 / (1.0 + left[after]),
                gap: gap(mine),
                rival_gap: gap(rival),
                gap_before: gap(left[before]),
                gap_after: gap(left[after]),
                field: field.sqrt() - 1.5,
                wait: 2.0 * wait - 1.0,
                is_up: flag(order == 0),
                fewness: 4.0 / n - 1.0,
                two_seats: flag(count == 2),
                three_seats: flag(count == 3),
                opening: out * opening,
                out_of_steals: out * steal,
                before_is_out: steal * flag(!pad.is_in(seats[before])),
                after_is_out: steal * flag(!pad.is_in(seats[after])),
                any_out: steal * flag(marks < n),
                exposed: exposed[order],
                exposed_before: exposed[before],
                exposed_after: exposed[after],
                no_steals: 1.0 - steal,
                no_resets: 1.0 - reset,
                last_round: flag(rules.has_last_round()),
                beaten_to_it: 2.0 * (1.0 - reached),
                finishes_now: 3.0 * reached * soon[0],
                finishes_soon: 2.0 * soon[1],
                another_now: 2.0 * (1.0 - nobody[0] / (1.0 - soon[0])),
                another_soon: 2.0 * (1.0 - nobody[1] / (1.0 - soon[1])),
                is_casual: flag(casual.has(seat)),
                before_is_casual: flag(casual.has(seats[before])),
                others_casual: (casuals - flag(casual.has(seat))) / (n - 1.0),
                reset_length: reset * (whole.min(HORIZON).sqrt() - 4.5),
            };
            reached *= 1.0 - soon[0];
            each(SeatFeatures {
                seat,
                inputs: inputs.in_order(),
                race: -0.9 * (mine - best + wait) / spread,
            });
        }
    }

    /// In a last round, each player still to go either passes the leader or does not. A player who passes
    /// is assumed to lead by half an average turn, which later players must then make up too.
    fn last_round(&self, pad: &Scorepad, first: Seat, leader: Seat, chances: &mut Chances) {
        let lead = pad.scores()[leader];
        let margin = (self.pace / 2.0) as Score;
        let mut untouched = 1.0;
        let mut passed = [0.0; MAX_SEATS];
        for seat in
            std::iter::once(first).chain(pad.others(first)).filter(|seat| pad.is_owed_a_turn(*seat))
        {
            let beats = |score: Score| {
                let need = self.model.units_to(pad.short_of(seat, score.saturating_add(1)));
                let need = if need > FINE_NEEDS {
                    need.saturating_add(COARSE_STEP - 1) / COARSE_STEP * COARSE_STEP
                } else {
                    need
                };
                self.model.chase(need, pad.is_in(seat))
            };
            let first_to = beats(lead);
            let later = beats(lead.saturating_add(margin));
            let mine = untouched * first_to + (1.0 - untouched) * later;
            for chance in passed.iter_mut() {
                *chance *= 1.0 - later;
            }
            passed[seat] = mine;
            untouched *= 1.0 - first_to;
        }
        *chances = passed;
        chances[leader] += untouched;
    }
}

/// Softmax: each chance is proportional to e^strength. `f32::MIN` marks a seat that is not playing.
pub(in crate::solver) fn softmax(strengths: &[f32], chances: &mut [f32]) {
    let best = strengths.iter().copied().fold(f32::MIN, f32::max);
    for (chance, &strength) in chances.iter_mut().zip(strengths) {
        // (1 - x/256)^-256 stands in for e^x. It gives the same bits on every platform, and never 0.
        let root = 1.0 / (1.0 - (strength - best).max(-60.0) / 256.0);
        *chance =
            if strength == f32::MIN { 0.0 } else { (0..8).fold(root, |power, _| power * power) };
    }
    let total: f32 = chances.iter().sum();
    for chance in chances.iter_mut() {
        *chance /= total;
    }
}

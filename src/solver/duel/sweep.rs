//! Computing the solution by repeated passes. [`proof`](crate::solver::proof) checks the result independently.
//!
//! Most turns raise a score, so a pass works down from the highest total of the two scores, and mostly
//! reads values that it has just computed. The exception is the spot that a farkle leads to, whose value is
//! still stale. That spot is the same scorepad with the other player to act, or is one penalty away from it
//! and changes by about as much. So a spot and its [`swapped`] twin are solved together as a pair, by
//! Newton's method. The first guess is that they change as much as the spots just above them did.
//!
//! Where farkles in a row are counted, a farkle never leads to the twin, so each spot is solved just once. Only
//! the third farkle leads to a stale spot, which is guessed to change as a spot with the same gap just did.
//!
//! The value after a reset is stale too, and the whole solution depends on that one number.
//! [`Anderson`] acceleration finds it in a few passes. Early passes leave out a turn's later sets.
//!
//! Under rules where most turns end in farkling out, the guessed changes overshoot and the passes
//! oscillate. So once a pass improves too little on the one before, later passes make no such guesses.

use parking_lot::Mutex;
use rayon::prelude::*;

use super::anderson::Anderson;
use super::board::{Board, Side, Spot, swapped};
use super::leaves::{LANES, Leaves};
use crate::solver::model::CAP;
use crate::solver::turn::Turn;

/// Changes smaller than this may be rounding.
const NOISE: f32 = 2e-7;
/// Changes larger than this are surely not.
const SIGNAL: f32 = 10.0 * NOISE;
/// The steepest slope that is believed. At -1, the lines of a pair would never cross.
const STEEPEST: f32 = -0.995;
/// A pass improves too little if its largest change is over this fraction of the last one's.
const STALLED: f32 = 0.7;
/// Each pass multiplies by this factor the share of turns that the depth limit cuts short.
const DEEPER: f32 = 0.04;
/// The passes after which turns are solved no deeper.
const DEEPENING_PASSES: u32 = 6;
/// So many passes of a slow solution follow pots only up to `ROUGH_HORIZON` units.
const ROUGH_PASSES: u32 = 4;
const ROUGH_HORIZON: usize = 96;
/// The error at which a pair counts as settled, as a fraction of the last pass's largest change.
const SLACK: f32 = 0.002;
/// The most slack for a pair whose slopes are not known yet.
const FIRST_SLACK: f32 = 2e-5;
/// The most tries at a pair in one pass.
const TRIES: usize = 12;

/// A first guess at a spot's value.
pub(crate) type Guess = fn(&Board, Spot) -> f32;

/// The default [`Guess`]: the game as a plain race to the target, with no penalties, steals or resets.
pub(crate) fn race(board: &Board, spot: Spot) -> f32 {
    // The numbers only shape a first guess, which the passes then correct.
    let to_go = |side: Side| (board.size - side.score) as f32 + 10.0;
    let mine = to_go(spot[0]);
    let theirs = to_go(spot[1]);
    let lead = (theirs - mine + 5.0) / (mine + theirs).sqrt() / 3.0;
    0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
}

pub(in crate::solver) struct Sweep<'a> {
    board: &'a Board,
    pub values: Vec<f32>,
    /// The spots' values when this pass began.
    before: Vec<f32>,
    /// The derivative of each spot's value with respect to the value of its [`swapped`] twin.
    slopes: Vec<f32>,
    passes: u32,
    /// Whether to guess how stale values will change. False once the passes stop converging quickly.
    extrapolates: bool,
    /// The largest change in the last pass.
    pub change: f32,
    anderson: Anderson,
    /// One working space for each thread.
    turns: Vec<Mutex<Turn<LANES>>>,
}

/// A spot and its [`swapped`] twin. A farkle leads from each to the other.
struct Pair {
    spots: [Spot; 2],
    slopes: [f32; 2],
    /// The current estimate of how much each spot's value changes in this pass.
    moves: [f32; 2],
    /// From the last try: the change assumed for the second spot, the first spot's resulting
    /// change, and the second spot's change resulting from that.
    last: Option<[f32; 3]>,
    carries: [Vec<f32>; 2],
}

/// The sum of both scores, and the sum of both counts of farkles. Most turns lead to a higher rank.
type Rank = (usize, usize);

fn rank([mine, theirs]: Spot) -> Rank {
    (mine.score + theirs.score, mine.farkles + theirs.farkles)
}

impl Pair {
    /// Takes one Newton step, given the changes that the latest try found for both spots. Returns
    /// the step's size.
    fn newton_step(&mut self, first: f32, second: f32) -> f32 {
        let now = [self.moves[1], first, second];
        if let Some(last) = self.last {
            for side in 0..2 {
                let run = now[side] - last[side];
                let rise = now[side + 1] - last[side + 1];
                if run.abs() > SIGNAL {
                    self.slopes[side] = (rise / run).clamp(STEEPEST, -f32::EPSILON);
                }
            }
        }
        self.last = Some(now);
        // Each value is nearly a straight line in the other, so go to where the lines cross.
        let step = (second - now[0]) / (1.0 - self.slopes[0] * self.slopes[1]);
        self.moves = [first + self.slopes[0] * step, now[0] + step];
        step.abs()
    }
}

impl<'a> Sweep<'a> {
    pub fn new(board: &'a Board, guess: Guess) -> Self {
        let before: Vec<f32> =
            (0..board.spots()).map(|at| guess(board, board.spot_at(at))).collect();
        let mut values = before.clone();
        values.resize(board.len(), 0.0);
        let turn = |_| Mutex::new(Turn::new(&board.model));
        Self {
            board,
            values,
            slopes: vec![0.0; before.len()],
            before,
            passes: 0,
            extrapolates: true,
            change: 1.0,
            anderson: Anderson::default(),
            turns: (0..rayon::current_num_threads()).map(turn).collect(),
        }
    }

    /// Solves every spot once. `progress` gets the fraction of the pass that is done.
    pub fn pass(&mut self, progress: impl Fn(f32)) {
        self.before.copy_from_slice(&self.values[..self.board.spots()]);
        let cut_short = (0..self.passes.min(DEEPENING_PASSES)).map(|_| DEEPER).product();
        let depth = self.board.depth_for(cut_short);
        // Farkles in a row make a solution slow to settle. A growing bonus makes large pots matter from the start.
        let is_rough =
            self.passes < ROUGH_PASSES && self.board.streaks > 1 && self.board.are_sets_alike();
        let slack = (self.change * SLACK).max(NOISE);
        let totals = 2 * self.board.size - 1;
        let streaks = 2 * self.board.streaks - 1;
        for at in (0..totals * streaks).rev() {
            let total = at / streaks;
            let farkles = at % streaks;
            progress((totals - total) as f32 / totals as f32);
            let mut pairs = self.pairs((total, farkles));
            // Every thread reads the same unchanged solution, so the result does not depend on the
            // number of threads.
            pairs.par_chunks_mut(LANES).with_max_len(1).for_each(|pairs| {
                let own = &self.turns[rayon::current_thread_index().unwrap_or(0)];
                let mut turn = own.lock();
                turn.horizon = if is_rough { ROUGH_HORIZON } else { CAP };
                self.settle(&mut turn, pairs, depth, slack);
            });
            for pair in &pairs {
                for side in 0..2 {
                    let at = self.board.index(pair.spots[side]);
                    self.values[at] = (self.before[at] + pair.moves[side]).clamp(0.0, 1.0);
                    self.slopes[at] = pair.slopes[side];
                    self.values[self.board.carries(pair.spots[side])]
                        .copy_from_slice(&pair.carries[side]);
                }
            }
        }
        let changes =
            self.values.iter().zip(&self.before).map(|(now, before)| (now - before).abs());
        let change = changes.fold(0.0, f32::max);
        if self.extrapolates && change > STALLED * self.change && change > SIGNAL {
            self.extrapolates = false;
            self.anderson = Anderson::default();
        } else if self.passes >= 2 {
            self.anderson.improve(&self.before, &mut self.values[..self.board.spots()]);
        }
        self.change = change;
        self.passes += 1;
    }

    /// The pairs of a rank. A batch of lanes costs as much as its slowest pair, so similar pairs
    /// are put together: first those that can have steals, and then by score.
    fn pairs(&self, (total, farkles): Rank) -> Vec<Pair> {
        let board = self.board;
        let lower = (total + 1).saturating_sub(board.size)..=total / 2;
        let marked = |score, [low, high]: [bool; 2]| {
            (0..=farkles).map(move |count| {
                [
                    Side { score, is_in: low, farkles: count },
                    Side { score: total - score, is_in: high, farkles: farkles - count },
                ]
            })
        };
        let outs = |score| {
            [[true, false], [false, true], [false, false]]
                .into_iter()
                .flat_map(move |marks| marked(score, marks))
        };
        let spots = lower
            .clone()
            .flat_map(|score| marked(score, [true; 2]))
            .chain(lower.rev().flat_map(outs));
        let is_wanted = |[low, high]: &Spot| low <= high && board.has(*low) && board.has(*high);
        let pair = |spot: Spot| {
            let spots = [spot, swapped(spot)];
            let slopes = spots.map(|spot| self.slopes[board.index(spot)]);
            Pair {
                spots,
                slopes,
                moves: [0.0, if self.extrapolates { self.change_above(spots[1]) } else { 0.0 }],
                last: None,
                carries: Default::default(),
            }
        };
        spots.filter(is_wanted).map(pair).collect()
    }

    /// The mean change, in this pass, of the two spots that are one unit of score above `spot`.
    fn change_above(&self, spot: Spot) -> f32 {
        let change = |side: usize| {
            let mut above = spot;
            above[side].score += 1;
            let at = self.board.is_open(above).then(|| self.board.index(above))?;
            Some(self.values[at] - self.before[at])
        };
        let one = change(0);
        let other = change(1);
        (one.or(other).unwrap_or(0.0) + other.or(one).unwrap_or(0.0)) / 2.0
    }

    /// The change, in this pass, of the nearest spot above `stale` that has the same gap between the
    /// scores and a total over `total`. Near the target, the gap gives way.
    fn change_at_same_gap(&self, stale: Spot, total: usize) -> f32 {
        let top = self.board.size - 1;
        let mine = stale[0].score;
        let theirs = stale[1].score;
        let rise = (total + 1 - mine - theirs).div_ceil(2);
        let mine = (mine + rise).max((total + 1).saturating_sub(top)).min(top);
        let theirs = (theirs + rise).max((total + 1).saturating_sub(mine)).min(top);
        let at = self
            .board
            .index([Side { score: mine, ..stale[0] }, Side { score: theirs, ..stale[1] }]);
        self.values[at] - self.before[at]
    }

    /// Solves up to [`LANES`] pairs, until none steps further than `slack`.
    fn settle(&self, turn: &mut Turn<LANES>, pairs: &mut [Pair], depth: usize, slack: f32) {
        let leaves = Leaves { board: self.board, values: &self.values };
        let leads_to_twin = self.board.streaks == 1;
        // The change in the value of each pair's spot `side`, given that its twin has changed by `moves`.
        let mut answers = |pairs: &mut [Pair], side: usize, moves: [f32; LANES]| {
            let spots: Vec<Spot> = pairs.iter().map(|pair| pair.spots[side]).collect();
            let correction = |lane: usize, read: Spot| match spots.get(lane) {
                Some(&spot) if read == swapped(spot) => moves[lane],
                Some(&spot) if !self.extrapolates || rank(read) > rank(spot) => 0.0,
                Some(_) if leads_to_twin => moves[lane],
                Some(&spot) => self.change_at_same_gap(read, rank(spot).0),
                None => 0.0,
            };
            let gaps = leaves.gaps(turn, &spots, depth, &correction);
            for (pair, carries) in pairs.iter_mut().zip(leaves.carries(turn, &spots)) {
                pair.carries[side] = carries;
            }
            gaps
        };
        let tries = if leads_to_twin { TRIES } else { 1 };
        for _ in 0..tries {
            let guesses =
                std::array::from_fn(|lane| pairs.get(lane).map_or(0.0, |pair| pair.moves[1]));
            let firsts = answers(pairs, 0, guesses);
            let seconds = answers(pairs, 1, firsts);
            let mut settled = true;
            for (pair, (first, second)) in pairs.iter_mut().zip(firsts.into_iter().zip(seconds)) {
                let step = pair.newton_step(first, second);
                // Without slopes yet, another try is worth its cost for every later pass.
                let allowed = if pair.slopes[0] == 0.0 { slack.min(FIRST_SLACK) } else { slack };
                settled &= step <= allowed;
            }
            if settled {
                break;
            }
        }
    }
}

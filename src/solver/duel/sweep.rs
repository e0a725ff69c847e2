//! Finding the table. Nothing here is trusted: [`proof`](crate::solver::proof) checks the result.
//!
//! Most turns raise a score, so a pass works down from the highest total of the two scores, and
//! mostly reads values that it has just found. What a farkle leads to is still stale. That is the
//! same spot turned, or one a penalty away, which moves much as that does. So the two spots of a
//! pair are solved together, by Newton's method, from a guess that they will change as the spots
//! just above them did. That leaves the reset, one number that the whole table leans on, and
//! [`Anderson`] finds such a root from a few passes. Early passes leave out a turn's later sets.
//!
//! Where farkling out is the usual end of a turn, guessing at changes overshoots, and passes swing.
//! So once a pass fails to gain on the last, the rest make no guesses.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::anderson::Anderson;
use super::board::{Board, Side, Spot, turned};
use super::leaves::{LANES, Leaves};
use crate::solver::turn::Turn;

/// Changes smaller than this may be rounding.
const NOISE: f32 = 2e-7;
/// The share of turns that a pass cuts short, against the pass before.
const DEEPER: f32 = 0.04;
/// How far a pair may be from settled when it is left, against the last pass's change.
const SLACK: f32 = 0.002;
/// The most tries at a pair in one pass.
const TRIES: usize = 12;

/// A first guess at a spot's value.
pub(crate) type Guess = fn(&Board, Spot) -> f32;

/// A race in which nothing goes wrong.
pub(crate) fn race(board: &Board, spot: Spot) -> f32 {
    let [mine, theirs] = spot.map(|side| (board.size - side.score) as f32 + 10.0);
    let lead = (theirs - mine + 5.0) / (mine + theirs).sqrt() / 3.0;
    0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
}

pub(in crate::solver) struct Sweep<'a> {
    board: &'a Board,
    pub values: Vec<f32>,
    /// The spots' values when this pass began.
    before: Vec<f32>,
    /// How each value moves with that of the same spot turned.
    slopes: Vec<f32>,
    passes: u32,
    /// Whether to guess at changes still to come.
    bold: bool,
    /// The largest change in the last pass.
    pub change: f32,
    anderson: Anderson,
    /// One working space for each thread.
    turns: Vec<Mutex<Turn<LANES>>>,
}

/// A spot and the same one turned, each of which a farkle makes into the other.
struct Pair {
    spots: [Spot; 2],
    slopes: [f32; 2],
    /// How far each value is taken to move.
    moves: [f32; 2],
    /// The last try: the second's move, the first's answer to that, and the second's to that.
    last: Option<[f32; 3]>,
    carries: [Vec<f32>; 2],
}

/// The totals of both scores and of both counts of farkles. Most turns lead to a higher one.
type Rank = (usize, usize);

fn rank([mine, theirs]: Spot) -> Rank {
    (mine.score + theirs.score, mine.farkles + theirs.farkles)
}

impl Pair {
    /// Takes in both sides' answers to the moves so far. Returns how far it then steps.
    fn learn(&mut self, first: f32, second: f32) -> f32 {
        let now = [self.moves[1], first, second];
        for side in 0..2 {
            let moved = self.last.map(|last| [side, side + 1].map(|at| now[at] - last[at]));
            if let Some([run, rise]) = moved.filter(|[run, _]| run.abs() > 10.0 * NOISE) {
                self.slopes[side] = (rise / run).clamp(-0.995, -f32::EPSILON);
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
            bold: true,
            change: 1.0,
            anderson: Anderson::default(),
            turns: (0..rayon::current_num_threads()).map(turn).collect(),
        }
    }

    /// Solves every spot once, reporting how much of that is done.
    pub fn pass(&mut self, progress: impl Fn(f32)) {
        self.before.copy_from_slice(&self.values[..self.board.spots()]);
        let depth = self.board.model.depth_for((0..self.passes.min(6)).map(|_| DEEPER).product());
        let slack = (self.change * SLACK).max(NOISE);
        let [totals, streaks] = [self.board.size, self.board.streaks].map(|count| 2 * count - 1);
        for (total, farkles) in (0..totals * streaks).rev().map(|at| (at / streaks, at % streaks)) {
            progress((totals - total) as f32 / totals as f32);
            let mut pairs = self.pairs((total, farkles));
            // All read the same table, so the result does not depend on the number of threads.
            pairs.par_chunks_mut(LANES).with_max_len(1).for_each(|pairs| {
                let own = &self.turns[rayon::current_thread_index().unwrap_or(0)];
                let mut turn = own.lock().unwrap_or_else(PoisonError::into_inner);
                self.settle(&mut turn, pairs, depth, slack);
            });
            for (pair, side) in pairs.iter().flat_map(|pair| [(pair, 0), (pair, 1)]) {
                let at = self.board.index(pair.spots[side]);
                self.values[at] = (self.before[at] + pair.moves[side]).clamp(0.0, 1.0);
                self.slopes[at] = pair.slopes[side];
                self.values[self.board.carries(pair.spots[side])]
                    .copy_from_slice(&pair.carries[side]);
            }
        }
        let changes =
            self.values.iter().zip(&self.before).map(|(now, before)| (now - before).abs());
        let change = changes.fold(0.0, f32::max);
        if self.bold && change > 0.7 * self.change && change > 10.0 * NOISE {
            (self.bold, self.anderson) = (false, Anderson::default());
        } else if self.passes >= 2 {
            self.anderson.improve(&self.before, &mut self.values[..self.board.spots()]);
        }
        (self.change, self.passes) = (change, self.passes + 1);
    }

    /// The pairs of a rank. Those solved side by side all cost as much as the dearest, so
    /// neighbours are alike: first those that can have steals, and then by score.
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
            let spots = [spot, turned(spot)];
            let slopes = spots.map(|spot| self.slopes[board.index(spot)]);
            Pair {
                spots,
                slopes,
                moves: [0.0, if self.bold { self.change_above(spots[1]) } else { 0.0 }],
                last: None,
                carries: Default::default(),
            }
        };
        spots.filter(is_wanted).map(pair).collect()
    }

    /// What this pass has changed in the spots just above one, on average.
    fn change_above(&self, spot: Spot) -> f32 {
        let [one, other] = [0, 1].map(|side| {
            let mut above = spot;
            above[side].score += 1;
            let at = self.board.is_open(above).then(|| self.board.index(above))?;
            Some(self.values[at] - self.before[at])
        });
        (one.or(other).unwrap_or(0.0) + other.or(one).unwrap_or(0.0)) / 2.0
    }

    /// Solves up to [`LANES`] pairs, until none steps further than `slack`.
    fn settle(&self, turn: &mut Turn<LANES>, pairs: &mut [Pair], depth: usize, slack: f32) {
        let leaves = Leaves { board: self.board, values: &self.values };
        // How far one side of each pair moves, when the other has moved by so much.
        let mut answers = |pairs: &mut [Pair], side: usize, moves: [f32; LANES]| {
            let spots: Vec<Spot> = pairs.iter().map(|pair| pair.spots[side]).collect();
            let nudge = |lane: usize, read: Spot| match spots.get(lane) {
                Some(&spot) if read == turned(spot) || (self.bold && rank(read) <= rank(spot)) => {
                    moves[lane]
                }
                _ => 0.0,
            };
            let gaps = leaves.gaps(turn, &spots, depth, &nudge);
            for (pair, carries) in pairs.iter_mut().zip(leaves.carries(turn, &spots)) {
                pair.carries[side] = carries;
            }
            gaps
        };
        for _ in 0..TRIES {
            let guesses =
                std::array::from_fn(|lane| pairs.get(lane).map_or(0.0, |pair| pair.moves[1]));
            let firsts = answers(pairs, 0, guesses);
            let seconds = answers(pairs, 1, firsts);
            let mut settled = true;
            for (pair, (first, second)) in pairs.iter_mut().zip(firsts.into_iter().zip(seconds)) {
                let step = pair.learn(first, second);
                // Without slopes yet, another try is worth its cost for every later pass.
                settled &= step <= if pair.slopes[0] == 0.0 { slack.min(2e-5) } else { slack };
            }
            if settled {
                break;
            }
        }
    }
}

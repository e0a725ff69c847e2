//! Finding the table.
//!
//! Most turns raise a score, so a pass works down from the highest total of the two scores and
//! mostly reads values that it has just found. Three reads are stale: the other player's turn after
//! a farkle, the same after a penalty, and the reset. The first two are corrected by what this pass
//! has changed in the spots next door, which carries most of the error away in a single pass.
//!
//! Most of a turn's cost is in its third and later sets, which add little to its value. That
//! tail is measured only now and then, and carried as a constant by the passes between.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Board, Spot};
use crate::solver::turn::{Start, Turn};

/// The error that may be left.
const TOLERANCE: f32 = 1e-5;
/// Changes this small may be rounding, and never shrink. At the slowest rate they add up to 0.00008.
const ROUNDING: f32 = 4e-6;
/// The sets of a turn that every pass solves.
const SHALLOW: usize = 2;
/// How far values may move before their tails are measured again. A tail moves far less.
const STALE_TAILS: f32 = 4e-4;
/// Rules that all but never end converge too slowly to wait for.
const MAX_PASSES: usize = 400;

#[derive(Clone, Copy)]
struct Pass {
    depth: usize,
    measure_tails: bool,
    /// How far a pair may be from settled when it is left.
    slack: f32,
}

#[derive(Clone, Copy, Default)]
struct Solved {
    value: f32,
    /// How the value moves with that of the same spot turned.
    slope: f32,
    /// What the sets past a pass's depth add.
    tail: f32,
}

struct Sweep<'a> {
    board: &'a Board,
    values: Vec<f32>,
    /// What the latest pass to reach each value added to it.
    changes: Vec<f32>,
    last: Vec<Solved>,
    /// One working space for each thread.
    turns: Vec<Mutex<Turn>>,
}

pub(super) fn solve(board: &Board, progress: &dyn Fn(f32)) -> Vec<f32> {
    let turns =
        (0..rayon::current_num_threads()).map(|_| Mutex::new(Turn::new(&board.model))).collect();
    let [values, changes] = [(); 2].map(|()| vec![0.0; board.len()]);
    let mut sweep =
        Sweep { board, values, changes, last: vec![Solved::default(); board.len()], turns };
    let totals = 2 * board.size - 1;
    for spot in
        (0..totals).flat_map(|total| pairs(board, total)).flat_map(|spot| [spot, spot.turned()])
    {
        sweep.values[board.index(spot)] = first_guess(board, spot);
    }
    let rules = board.model.rules.settings();
    let scores_fall = rules.penalty > 0 || (rules.steal && rules.reset);
    if !scores_fall {
        // Nothing is stale but the pair itself, so one careful pass is all.
        let pass = Pass { depth: board.model.depth, measure_tails: false, slack: TOLERANCE / 2.0 };
        sweep.pass(pass, progress);
        return sweep.values;
    }
    // The largest change in the last pass, and the sum of those since the tails were measured.
    let (mut error, mut moved, mut shown): (f32, f32, f32) = (1.0, 1.0, 0.0);
    // The last pass's changes, unless a measure or a leap has disturbed them.
    let mut before: Option<Vec<f32>> = None;
    for _ in 0..MAX_PASSES {
        let measure_tails = moved > STALE_TAILS && error < moved / 20.0;
        let done = |error: f32| (error.ln() / TOLERANCE.ln()).clamp(0.0, 1.0);
        let (from, to) = (shown, done(error / 3.0).max(shown));
        let pass = Pass { depth: SHALLOW, measure_tails, slack: error.max(TOLERANCE) };
        let largest = sweep.pass(pass, &|part| progress(from + (to - from) * part));
        match before.take().filter(|_| !measure_tails && largest > 0.7 * error) {
            Some(before) => sweep.leap(&before),
            None => before = (!measure_tails).then(|| sweep.changes.clone()),
        }
        // Changes that go on shrinking at this rate add up to what is still wrong.
        let rate = (largest / error).clamp(0.3, 0.95);
        (error, moved, shown) =
            (largest, if measure_tails { largest } else { moved + largest }, to);
        if (error * rate / (1.0 - rate) < TOLERANCE || error < ROUNDING) && moved <= STALE_TAILS {
            break;
        }
    }
    sweep.values
}

fn first_guess(board: &Board, spot: Spot) -> f32 {
    let [mine, theirs] = spot.scores.map(|score| (board.size - score) as f32 + 10.0);
    let lead = (theirs - mine + 5.0) / (mine + theirs).sqrt() / 3.0;
    0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
}

/// One spot of each pair, a spot and the same one turned, whose scores make `total`.
fn pairs(board: &Board, total: usize) -> impl Iterator<Item = Spot> {
    let lower = (total + 1).saturating_sub(board.size)..=total / 2;
    let marks = [[true, true], [true, false], [false, true], [false, false]];
    let spots =
        lower.flat_map(move |low| marks.map(|marks| Spot { scores: [low, total - low], marks }));
    spots.filter(|spot| {
        board.is_stored(*spot) && (spot.scores[0] != spot.scores[1] || spot.marks != [false, true])
    })
}

impl Sweep<'_> {
    /// In a long game each pass's changes are nearly a fixed multiple of the last's. This adds
    /// all those still to come at once.
    fn leap(&mut self, before: &[f32]) {
        let dot = |a: &[f32]| a.iter().zip(before).map(|(a, b)| f64::from(a * b)).sum::<f64>();
        let ratio = (dot(&self.changes) / dot(before).max(1e-30)).clamp(-2.0, 0.9) as f32;
        for (value, change) in self.values.iter_mut().zip(&self.changes) {
            *value = (*value + change * ratio / (1.0 - ratio)).clamp(0.0, 1.0);
        }
    }

    /// Solves every spot once, and returns the largest change.
    fn pass(&mut self, pass: Pass, progress: &dyn Fn(f32)) -> f32 {
        let totals = 2 * self.board.size - 1;
        (0..totals).rev().fold(0.0, |largest: f32, total| {
            progress((totals - total) as f32 / totals as f32);
            largest.max(self.diagonal(total, pass))
        })
    }

    /// Solves every spot whose scores make `total`, and returns the largest change.
    /// All read the same table, so the result does not depend on the number of threads.
    fn diagonal(&mut self, total: usize, pass: Pass) -> f32 {
        let spots: Vec<Spot> = pairs(self.board, total).collect();
        let solved: Vec<_> =
            spots.par_iter().with_max_len(8).map(|spot| self.pair(*spot, pass)).collect();
        let mut largest: f32 = 0.0;
        for (spot, values) in spots.into_iter().zip(solved) {
            let sides = if spot == spot.turned() { 1 } else { 2 };
            for (spot, solved) in [spot, spot.turned()].into_iter().zip(values).take(sides) {
                let at = self.board.index(spot);
                self.changes[at] = solved.value - self.values[at];
                (self.values[at], self.last[at]) = (solved.value, solved);
                largest = largest.max(self.changes[at].abs());
            }
        }
        largest
    }

    /// The change that this pass can be expected to make to a spot, going by those just above it.
    fn drift(&self, spot: Spot) -> f32 {
        let change = |up: [usize; 2]| {
            let scores = [spot.scores[0] + up[0], spot.scores[1] + up[1]];
            let above = Spot { scores, ..spot };
            scores
                .iter()
                .all(|score| *score < self.board.size)
                .then(|| self.changes[self.board.index(above)])
        };
        match (change([1, 0]), change([0, 1])) {
            (Some(one), Some(other)) => (one + other) / 2.0,
            (one, other) => one.or(other).unwrap_or(0.0),
        }
    }

    /// Solves a spot and the same one turned, each of which a farkle makes into the other.
    fn pair(&self, spot: Spot, pass: Pass) -> [Solved; 2] {
        let (board, model) = (self.board, &*self.board.model);
        let space = &self.turns[rayon::current_thread_index().unwrap_or(0) % self.turns.len()];
        let mut turn = space.lock().unwrap_or_else(PoisonError::into_inner);
        let mut solve = |spot: Spot, farkled: f32, tail: &mut f32, measure: bool| {
            let (turned, penalised) = (spot.turned(), board.farkled(spot, 0, 6).0.turned());
            let drift = farkled - self.values[board.index(turned)];
            let stored = |read: Spot| {
                let value = self.values[board.index(read)];
                if read == turned || read == penalised {
                    (value + drift).clamp(0.0, 1.0)
                } else {
                    value
                }
            };
            let mut value = |depth: usize| {
                board.prepare(&mut turn, spot, Start::fresh(depth), &stored);
                turn.solve(model);
                turn.value(model)
            };
            let shallow = value(pass.depth);
            if measure {
                *tail = value(model.depth) - shallow;
            }
            shallow + *tail
        };
        let sides = [spot, spot.turned()].map(|spot| board.index(spot));
        let mut guess = self.values[sides[1]] + self.drift(spot.turned());
        let (mut slopes, mut tails) =
            (sides.map(|at| self.last[at].slope), sides.map(|at| self.last[at].tail));
        let mut last: Option<[f32; 3]> = None;
        let mut found = [0.0; 2];
        for _ in 0..30 {
            let measure = pass.measure_tails && last.is_none();
            let first = solve(spot, guess, &mut tails[0], measure);
            let second = solve(spot.turned(), first, &mut tails[1], measure);
            if let Some([old_guess, old_first, old_second]) = last {
                let runs = [
                    (first - old_first, guess - old_guess),
                    (second - old_second, first - old_first),
                ];
                for (slope, (rise, run)) in
                    slopes.iter_mut().zip(runs).filter(|(_, (_, run))| run.abs() > 1e-5)
                {
                    *slope = (rise / run).clamp(-0.995, 0.0);
                }
            }
            last = Some([guess, first, second]);
            // Each value is nearly a straight line in the other, so go to where the lines cross.
            let step = (second - guess) / (1.0 - slopes[0] * slopes[1]);
            guess += step;
            found = [first + slopes[0] * step, guess].map(|value| value.clamp(0.0, 1.0));
            // Without slopes yet, a second round is worth its cost for every later pass.
            if step.abs() <= if slopes[0] == 0.0 { pass.slack.min(2e-5) } else { pass.slack } {
                break;
            }
        }
        [0, 1].map(|side| Solved { value: found[side], slope: slopes[side], tail: tails[side] })
    }
}

//! Solving the game for two, and checking that the error is small enough to call it exact.
//!
//! The residual is the largest difference between a solution's value and the value of one turn played from the
//! solution. The solution is wrong by at most that residual for each turn still to be played. So the check solves
//! a turn from every spot, at full depth and with no shortcuts, and plays whole games through the state
//! machine to see how long they last. It uses nothing from the sweep but the solution.

use rayon::prelude::*;

use super::duel::{Board, Duel, Guess, LANES, Leaves, Side, SolveError, Sweep};
use super::judge::Judge;
use super::moves::Moves;
use super::turn::Turn;
use crate::rules::Game;
use crate::table::{Seed, Table};

/// The most by which an exact chance may be wrong.
const EXACT: f32 = 1e-4;
/// `STORING` is the most error from storing a value in 16 bits. `ROUNDING` is the error that
/// floating-point arithmetic may hide in each turn.
const STORING: f32 = 0.5 / super::duel::CERTAIN;
const ROUNDING: f32 = 5e-8;
/// The limit on a game's mean length, in turns. In longer games, rounding alone uses up [`EXACT`].
const LONGEST: u32 = 800;
/// How many games are played from each sampled spot, to measure their length.
const GAMES: u64 = 24;
/// A sweep whose changes have not halved in this many passes is given up.
const PASSES: u32 = 12;
/// A check costs as much as a pass, so the first waits for a change this small, at which most solutions succeed.
const FIRST_CHECK: f32 = 4e-5;

/// What the check found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof {
    pub residual: f32,
    pub turns: f32,
}

impl Proof {
    /// The most by which a value of the solution may be wrong.
    pub fn error(self) -> f32 {
        (self.residual + ROUNDING) * self.turns + STORING
    }
}

/// Solves a board on the current thread pool, reporting progress from 0 to 1.
pub(crate) fn solve(
    board: &Board,
    guess: Guess,
    progress: &dyn Fn(f32),
) -> Result<(Duel, Proof), SolveError> {
    let mut sweep = Sweep::new(board, guess);
    let mut earlier = f32::MAX;
    let mut goal = FIRST_CHECK;
    let mut pass = 0;
    loop {
        sweep.pass(|part| progress(done(pass as f32 + part)));
        pass += 1;
        let mut stuck = false;
        if pass % PASSES == 0 {
            stuck = sweep.change >= earlier / 2.0;
            earlier = sweep.change;
        }
        if sweep.change > goal && !stuck {
            continue;
        }
        let duel = Duel::new(board.clone(), &sweep.values);
        let proof = Proof { turns: turns(&duel)?, residual: residual(board, &sweep.values) };
        match proof.error() {
            ..=EXACT => return Ok((duel, proof)),
            error if stuck => return Err(SolveError::Unsettled(error)),
            error => goal = sweep.change * EXACT / error,
        }
    }
}

/// The progress to show after some passes. Most solutions take five passes and a check, but some take
/// more, so this approaches 1 without reaching it.
fn done(passes: f32) -> f32 {
    if passes < 5.0 { passes / 6.0 } else { 1.0 - 1.0 / (1.0 + passes) }
}

/// The largest difference between a solution and one turn played from it.
pub(super) fn residual(board: &Board, values: &[f32]) -> f32 {
    let leaves = Leaves { board, values };
    let depth = board.depth_for(ROUNDING);
    let largest = |turn: &mut Turn<LANES>, row: usize| {
        let spots = (0..board.width()).map(|column| board.spot_at(row * board.width() + column));
        let spots: Vec<_> = spots.collect();
        let gaps = spots.chunks(LANES).flat_map(|spots| {
            let mut gaps = leaves.gaps(turn, spots, depth, &|_, _| 0.0).to_vec();
            for (spot, carries) in spots.iter().zip(leaves.carries(turn, spots)) {
                gaps.extend(
                    carries.iter().zip(&values[board.carries(*spot)]).map(|(new, old)| new - old),
                );
            }
            gaps
        });
        gaps.map(f32::abs).max_by(f32::total_cmp).unwrap_or(0.0)
    };
    let rows = (0..board.width()).into_par_iter();
    rows.map_init(|| Turn::new(&board.model), largest).max_by(f32::total_cmp).unwrap_or(0.0)
}

/// How many turns remain when both players follow the solution. This is the highest mean, plus two
/// standard errors, over nine starting spots: each score low, middling or high.
fn turns(duel: &Duel) -> Result<f32, SolveError> {
    let board = &duel.board;
    let sides = [0, board.size / 2, board.size - 1].map(|score| Side {
        score,
        is_in: score > board.zero,
        farkles: 0,
    });
    let mean = |start: usize| {
        let pad = board.pad([sides[start / 3], sides[start % 3]]);
        let game =
            Game::from_scorepad(board.model.rules.clone(), pad).map_err(|_| SolveError::Broken)?;
        let mut moves = Moves::default();
        let mut sum = 0;
        let mut squares = 0;
        for seed in 0..GAMES {
            let mut table = Table::new(game.clone(), Seed::from(start as u64).child(seed));
            while table.game().winner().is_none() {
                if sum + table.game().turns() > GAMES * u64::from(LONGEST) {
                    return Err(SolveError::LongGames(LONGEST));
                }
                table
                    .play(moves.best(Judge::Solved(duel), table.game(), None))
                    .map_err(|_| SolveError::Broken)?;
            }
            sum += table.game().turns();
            squares += table.game().turns().pow(2);
        }
        let mean = sum as f32 / GAMES as f32;
        let square = squares as f32 / GAMES as f32;
        Ok(mean + 2.0 * ((square - mean * mean).max(0.0) / GAMES as f32).sqrt())
    };
    (0..9).into_par_iter().map(mean).try_reduce(|| 0.0, |most, mean| Ok(most.max(mean)))
}

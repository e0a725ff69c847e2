//! Entry points to the solver, for the benchmarks and for fitting the estimate.

use crate::ai::Kind;
use crate::rules::{Game, Rules, Seat};
use crate::solver::duel::{Board, race};

/// The bytes of `assets/estimate.bin`.
pub fn fit(rounds: u64, report: impl Fn(u64, f32)) -> Vec<u8> {
    crate::solver::crowd::fit::fit(rounds, || Kind::Steady.player(), report)
}

/// Solves a two-player game. Returns the first player's chance and the bound on its error, or `None` if the
/// rules cannot be solved. With `even`, the solve starts from 50% everywhere, not from the usual guess.
pub fn solve(rules: &Rules, even: bool) -> Option<[f32; 2]> {
    let guess = if even { |_: &Board, _| 0.5 } else { race };
    let (duel, proof) = crate::solver::solve(&Board::new(rules).ok()?, guess, &|_| ()).ok()?;
    Some([duel.chance(Game::new(rules.clone(), 2).ok()?.scorepad(), Seat::FIRST), proof.error()])
}

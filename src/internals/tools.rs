//! The solver, for the benchmarks and the fit.

use crate::ai::Kind;
use crate::rules::{Game, Rules, Seat};
use crate::solver::duel::{Board, race};

/// The bytes of `assets/estimate.bin`.
pub fn fit(rounds: u64, report: impl Fn(u64, f32)) -> Vec<u8> {
    crate::solver::crowd::fit::fit(rounds, || Kind::Steady.player(), report)
}

/// The first player's chance and the most by which it may be wrong, solved from the usual first
/// guess or from even chances everywhere.
pub fn solve(rules: &Rules, even: bool) -> Option<[f32; 2]> {
    let guess = if even { |_: &Board, _| 0.5 } else { race };
    let (duel, proof) = crate::solver::solve(&Board::new(rules).ok()?, guess, &|_| ()).ok()?;
    Some([duel.chance(Game::new(rules.clone(), 2).ok()?.scorepad(), Seat::FIRST), proof.error()])
}

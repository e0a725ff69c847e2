//! The solver, for the benchmarks and the fit.

use crate::ai::Kind;
use crate::rules::Rules;
use crate::solver::duel::{Board, Duel, plain};
use crate::solver::{Advisor, Engine, Patience};
use crate::table::{Decision, View};

/// The bytes of `assets/estimate.bin`.
pub fn fit(rounds: u64, report: impl Fn(u64, f32)) -> Vec<u8> {
    crate::solver::crowd::fit::fit(rounds, || Kind::Steady.player(), report)
}

/// Solves a game with the tuned solver or the plain one, and gives the size of its table.
pub fn solve(rules: &Rules, tuned: bool) -> Result<usize, &'static str> {
    let board = Board::new(rules)?;
    let size = board.len();
    if tuned {
        std::hint::black_box(Duel::solve(board, &|_| ()));
    } else {
        std::hint::black_box(plain::solve(&board));
    }
    Ok(size)
}

/// What a hint says under these rules: the best decision, and the stated chance of winning.
pub fn hints(rules: &Rules) -> impl FnMut(&View) -> Option<(Decision, f32)> + use<> {
    let mut advisor = Advisor::new(Engine::shared(rules), Patience::Wait);
    move |view| advisor.advise(view).moves.first().map(|best| (best.decision, best.win))
}

//! Entry points to the solver and to what the Gods do, for the benchmarks and for fitting the estimate.

use std::sync::Arc;

use crate::ai::Kind;
use crate::coach::Review;
use crate::league::Favour;
use crate::record::Record;
use crate::rules::{Game, Rules, Seat};
use crate::solver::duel::{Board, race};
use crate::solver::{Advisor, Engine};
use crate::table::{Seed, Table};

/// The bytes of `assets/estimate.bin`.
pub fn fit(rounds: u64, report: impl Fn(u64, f32)) -> Vec<u8> {
    crate::solver::training::fit::fit(rounds, || Kind::Steady.player(), report)
}

/// Solves a two-player game. Returns the first player's chance and the bound on its error, or `None` if the
/// rules cannot be solved. With `even`, the solve starts from 50% everywhere, not from the usual guess.
pub fn solve(rules: &Rules, even: bool) -> Option<[f32; 2]> {
    let guess = if even { |_: &Board, _| 0.5 } else { race };
    let (duel, proof) = crate::solver::solve(&Board::new(rules).ok()?, guess, &|_| ()).ok()?;
    Some([duel.chance(Game::new(rules.clone(), 2).ok()?.scorepad(), Seat::FIRST), proof.error()])
}

/// How the estimate compares with the solution, for a player of this kind against `todd`.
pub struct EstimateCheck {
    /// The games in which the player earned a grade, and those in which the estimate gave the same one.
    pub graded: usize,
    pub same_grade: usize,
    /// How far off the estimate was at the start of each turn.
    pub chance_errors: Vec<f32>,
    /// The moves that the estimate called mistakes, and those of them that were in truth the best.
    pub mistakes: usize,
    pub false_mistakes: usize,
}

/// Reviews seeded two-player games twice: with the solution, and with the estimate.
/// The player in the first seat is of each of `kinds` in turn.
pub fn check_estimate(rules: &Rules, kinds: &[Kind], games: u64) -> Option<EstimateCheck> {
    let mut exact = Advisor::new();
    let estimating = Arc::new(Engine::estimating(rules));
    let mut estimate = Advisor::impatient().using(estimating);
    let mut check = EstimateCheck {
        graded: 0,
        same_grade: 0,
        chance_errors: Vec::new(),
        mistakes: 0,
        false_mistakes: 0,
    };
    for (seed, kind) in (1 << 40..(1 << 40) + games).zip(kinds.iter().cycle()) {
        let mut table = Table::new(Game::new(rules.clone(), 2).ok()?, Seed::from(seed));
        let mut record = Record::begin(table.view(), &["A", "B"]).ok()?;
        let mut players = [kind.player(), Kind::Todd.player()];
        while let Some(played) = table.step(&mut players) {
            record.push(played.step).ok()?;
        }
        let [truth, guess] =
            [&mut exact, &mut estimate].map(|advisor| Review::without_praise(&record, advisor));
        let grades = [&truth, &guess].map(|review| review.performances[0].grade());
        check.graded += usize::from(grades[0].is_some());
        check.same_grade += usize::from(grades[0].is_some() && grades[0] == grades[1]);
        let snapshots = truth.snapshots.iter().zip(&guess.snapshots);
        check
            .chance_errors
            .extend(snapshots.map(|(truth, guess)| (truth.chances[0] - guess.chances[0]).abs()));
        for mistake in guess.mistakes.iter().filter(|mistake| mistake.seat == Seat::FIRST) {
            let advice = exact.advise(&record.history.view_at(mistake.step));
            check.mistakes += 1;
            check.false_mistakes +=
                usize::from(advice.loss(mistake.graded.played.decision.mv) == 0.0);
        }
    }
    Some(check)
}

/// What the Gods did in one game.
#[derive(Default)]
pub struct GodsInGame {
    pub spells: usize,
    /// The farkles that they gave or spared.
    pub overturned: usize,
    pub first_seat_had_both: bool,
}

/// Plays a seeded game of two under the Gods.
pub fn gods_in_game(kinds: [Kind; 2], seed: u64) -> Option<GodsInGame> {
    let seed = Seed::from(seed);
    let mut table = Table::with_gods(Game::new(Rules::default(), 2).ok()?, seed);
    let mut record = Record::begin(table.view(), &["A", "B"]).ok()?.with_seed(seed);
    let mut players = kinds.map(Kind::player);
    while let Some(played) = table.step(&mut players) {
        record.push(played.step).ok()?;
    }
    let mut game = GodsInGame::default();
    for moment in record.history.moments(0) {
        let Some(act) = moment.intervention(&record.header) else { continue };
        game.spells += usize::from(act.new_spell().is_some());
        game.overturned += usize::from(act.overturned().is_some());
    }
    let first = Favour::of(&record)?[Seat::FIRST];
    game.first_seat_had_both = first.blessed > 0 && first.cursed > 0;
    Some(game)
}

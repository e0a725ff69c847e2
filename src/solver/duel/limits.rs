//! Which rules can be solved exactly.

use crate::rules::{Points, Rules, Settings};

/// The step in which a solution counts scores and pots.
pub(in crate::solver) const UNIT: Points = 50;
/// The highest target that is solved. Time grows with its cube.
const MAX_TARGET: Points = 20_000;

/// Why some rules can only be estimated.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("only rules whose points are all multiples of {UNIT} can be solved")]
    OddPoints,
    #[error(
        "only targets, openings and debts up to {} can be solved",
        crate::text::commas(MAX_TARGET)
    )]
    FarTarget,
    #[error("rules with equal turns, or a last round that repeats, can only be estimated")]
    OpenEnding,
    #[error("the solution for these rules would take too much memory")]
    HugeSolution,
    #[error("a turn under these rules can run too far to be solved")]
    HugeTurns,
    /// The games last over this many turns, so small errors in each turn add up to large ones.
    #[error(
        "games under these rules last over {0} turns, too long for their chances to be checked"
    )]
    LongGames(u32),
    #[error("the chances did not settle, and may still be wrong by {:.4}", .0.min(1.0))]
    Unsettled(f32),
    #[error("the solver failed")]
    Broken,
}

/// The cheap checks of whether rules can be solved. `Board::of` makes the rest, which need a model.
///
/// Every house rule is named here, so that a new one does not compile until the solver knows it.
pub(in crate::solver) fn allows(rules: &Rules) -> Result<(), SolveError> {
    let s = rules.settings();
    let Settings {
        // The model learns these by playing throws through the rules.
        dice: _,
        one: _,
        five: _,
        triples: _,
        four_of_a_kind: _,
        five_of_a_kind: _,
        six_of_a_kind: _,
        six_across_throws: _,
        run: _,
        run_across_throws: _,
        low_run: _,
        high_run: _,
        three_pairs: _,
        two_triples: _,
        four_and_pair: _,
        full_house: _,
        no_score: _,
        keep_all: _,
        // The kernel plays by these.
        opening,
        min_stay,
        dice_to_stay: _,
        dice_count: _,
        hot_dice_must_roll: _,
        exact_finish: _,
        bonus: _,
        bonus_growth: _,
        // The board applies these between turns through `Scorepad::settle`, and has a spot for each result.
        target,
        last_round: _,
        head_start: _,
        penalty,
        shortfall: _,
        shortfall_share: _,
        three_farkles,
        lowest_score,
        piggyback: _,
        steal: _,
        reset: _,
        reset_leaves_in: _,
        // A spot knows neither who began the round, nor a second change of leader.
        equal_turns,
        last_round_repeats,
    } = *s;
    let depth = lowest_score.unsigned_abs();
    if equal_turns || last_round_repeats {
        Err(SolveError::OpenEnding)
    } else if !s.gains().chain([penalty, three_farkles, depth]).all(|points| points % UNIT == 0) {
        Err(SolveError::OddPoints)
    } else if target.max(opening).max(min_stay).max(depth) > MAX_TARGET {
        Err(SolveError::FarTarget)
    } else {
        Ok(())
    }
}

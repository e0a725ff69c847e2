//! Which rules have a table at all.

use crate::rules::{Points, Rules, Settings};

/// The step in which a table counts scores and pots.
pub(in crate::solver) const UNIT: Points = 50;
/// The highest target that is solved. Time grows with its cube.
pub(crate) const MAX_TARGET: Points = 20_000;

/// Why some rules can only be estimated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SolveError {
    /// Some points are no multiple of [`UNIT`].
    OddPoints,
    /// The target, the opening or the lowest score is past [`MAX_TARGET`].
    FarTarget,
    /// The table would take too much memory.
    HugeTable,
    /// A turn that need not stop, or may not, can outgrow what is counted.
    HugeTurns,
    /// Games last longer than this many turns, over which small errors add up to large ones.
    LongGames(u32),
    /// The table may still be wrong by this much.
    Unsettled(f32),
    /// The solver itself failed.
    Broken,
}

/// The part of a board's verdict that costs nothing.
///
/// Every setting is named here, so that a new one does not compile until the solver knows it.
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
        // The board asks the rules what these do between turns, and has a place for the result.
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
    } = *s;
    let depth = lowest_score.unsigned_abs();
    if !s.gains().chain([penalty, three_farkles, depth]).all(|points| points % UNIT == 0) {
        Err(SolveError::OddPoints)
    } else if target.max(opening).max(min_stay).max(depth) > MAX_TARGET {
        Err(SolveError::FarTarget)
    } else {
        Ok(())
    }
}

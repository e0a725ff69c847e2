//! Which rules have a table at all.

use crate::rules::{Points, Rules, Settings};

/// The step in which a table counts scores and pots.
pub(in crate::solver) const UNIT: Points = 50;
/// The highest target that is solved. Time grows with its cube.
pub(crate) const MAX_TARGET: Points = 20_000;

/// Why some rules can only be estimated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// Some points are no multiple of [`UNIT`].
    OddPoints,
    /// The target or the opening is past [`MAX_TARGET`].
    FarTarget,
    /// With a last round, a turn can outgrow the largest pot that is counted.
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
pub(in crate::solver) fn allows(rules: &Rules) -> Result<(), Doubt> {
    let s = rules.settings();
    let Settings {
        // The model learns these by playing throws through the rules.
        one,
        five,
        triples,
        four_of_a_kind,
        five_of_a_kind,
        six_of_a_kind,
        six_across_throws,
        run,
        run_across_throws: _,
        three_pairs,
        two_triples,
        four_and_pair,
        keep_all: _,
        // The kernel plays by these.
        opening,
        min_stay,
        dice_to_stay: _,
        dice_count: _,
        bonus,
        bonus_growth: _,
        // The board asks the rules what these do between turns, and has a place for the result.
        target,
        last_round: _,
        head_start: _,
        penalty,
        shortfall: _,
        shortfall_share: _,
        steal: _,
        reset: _,
        reset_leaves_in: _,
    } = *s;
    let alike = [four_of_a_kind, five_of_a_kind, six_of_a_kind, six_across_throws];
    let points = [one, five, run, three_pairs, two_triples, four_and_pair, bonus, penalty];
    let mut points = points.into_iter().chain(triples).chain(alike.map(|rule| s.alike(rule, 1, 6)));
    if !points.all(|points| points % UNIT == 0) {
        Err(Doubt::OddPoints)
    } else if target.max(opening).max(min_stay) > MAX_TARGET {
        Err(Doubt::FarTarget)
    } else {
        Ok(())
    }
}

//! The error for house rules that do not make a playable game.

use super::settings::MAX_TIMES;
use super::{MAX_POINTS, Points, commas};

/// Why some [`Settings`](super::Settings) do not make a playable game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BadRules(#[from] RulesFault);

/// The `&str` in a variant is the name of the house rule at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum RulesFault {
    #[error("`{0}` is at most {most}", most = commas(MAX_POINTS))]
    TooLarge(&'static str),
    #[error("`{0}` is at most {most} times the triple", most = commas(MAX_TIMES))]
    TooManyTimes(&'static str),
    #[error("`{0}` adds at most {most}", most = commas(MAX_POINTS))]
    AddsTooMuch(&'static str),
    #[error("`{0}` must be at least 1")]
    Zero(&'static str),
    #[error("the game is played with 5 dice or 6")]
    DiceCount,
    #[error("`lowest_score` is 0 or less")]
    PositiveLowestScore,
    #[error("a head start must be below the target, and there is at most one for each seat")]
    HeadStart,
    #[error("nothing scores under these rules")]
    NothingScores,
    #[error("no stay is possible: a set has only {0} dice")]
    StayNeedsMoreDice(usize),
    #[error("no stay is possible: it takes hot dice, and those must be rolled")]
    StayNeedsHotDice,
    #[error("no stay is possible: {0} dice can never be held")]
    NeverHeld(usize),
    #[error("no stay is possible: it takes {}, and no pot passes {}", commas(*least), commas(*most))]
    PotNeverEnough { least: Points, most: Points },
    #[error("an exact finish takes a multiple of {} points", commas(*.0))]
    FinishOutOfStep(Points),
}

impl BadRules {
    /// The house rules at fault, likeliest first, so that an error can point to a line of the rules file.
    pub(crate) fn keys(&self) -> &[&'static str] {
        use RulesFault::{
            AddsTooMuch, DiceCount, FinishOutOfStep, HeadStart, NeverHeld, NothingScores,
            PositiveLowestScore, PotNeverEnough, StayNeedsHotDice, StayNeedsMoreDice, TooLarge,
            TooManyTimes, Zero,
        };
        match &self.0 {
            TooLarge(key) | TooManyTimes(key) | AddsTooMuch(key) | Zero(key) => {
                std::slice::from_ref(key)
            }
            DiceCount => &["dice"],
            PositiveLowestScore => &["lowest_score"],
            HeadStart => &["head_start", "target"],
            NothingScores => &["one", "five", "triples"],
            StayNeedsMoreDice(_) => &["dice_to_stay", "dice"],
            StayNeedsHotDice => &["hot_dice_must_roll", "dice_to_stay"],
            NeverHeld(_) => &["dice_to_stay"],
            PotNeverEnough { .. } => &["opening", "min_stay"],
            FinishOutOfStep(_) => &["target", "head_start", "exact_finish"],
        }
    }
}

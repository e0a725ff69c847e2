//! Points and scores.

use thousands::Separable;

/// A pot, or what some dice are worth. Sums of points saturate; they never wrap.
pub type Points = u64;

/// A score that may be below zero, as [`Settings::lowest_score`](super::Settings::lowest_score) allows.
pub type Score = i128;

/// 10000 as "10,000".
pub(crate) fn commas(number: impl Into<i128>) -> String {
    number.into().separate_with_commas()
}

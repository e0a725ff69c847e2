//! Points and scores.

use thousands::Separable;

/// A pot, or what some dice are worth. Sums of points saturate; they never wrap.
pub type Points = u64;

/// A seat's banked total. It can be below zero, if [`Settings::lowest_score`](super::Settings::lowest_score) is.
pub type Score = i64;

/// Converts points to a score, saturating at [`Score::MAX`].
pub(crate) fn as_score(points: Points) -> Score {
    Score::try_from(points).unwrap_or(Score::MAX)
}

/// 10000 as "10,000".
pub(crate) fn commas(number: impl Into<i128>) -> String {
    number.into().separate_with_commas()
}

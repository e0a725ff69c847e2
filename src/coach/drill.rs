//! One position of `farkle practice`, at a table where a move is graded and not played.

use std::sync::OnceLock;

use super::{GradedMove, Habit, Origin};

pub(crate) struct Drill {
    pub habit: Habit,
    /// The habit that the last answer mended, if it did.
    pub just_mended: Option<Habit>,
    pub origin: Origin,
    pub was_missed: bool,
    /// How many positions were answered before this one. `right` counts the correct answers.
    pub answers: usize,
    pub right: usize,
    /// Set once the pupil answers: their move, and the most tempting alternative to the best move.
    pub answer: OnceLock<(GradedMove, Option<GradedMove>)>,
}

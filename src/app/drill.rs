//! One position of `farkle practice`, at a table where a move is graded and not played.

use std::sync::OnceLock;

use crate::coach::{GradedMove, Origin};

pub(crate) struct Drill {
    pub origin: Origin,
    pub was_missed: bool,
    /// The answers before this one, and how many of those were right.
    pub answers: usize,
    pub right: usize,
    /// The move made, and the one that would have been most tempting in place of the best.
    pub answer: OnceLock<(GradedMove, Option<GradedMove>)>,
}

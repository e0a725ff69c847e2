//! What can be asked of a review or a replay.

use crate::coach::Habit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnalysisAction {
    Forwards,
    Backwards,
    NextTurn,
    PreviousTurn,
    PageForwards,
    PageBackwards,
    Start,
    End,
    NextMistake,
    /// From the review: the replay at the mark on show, or else at the first mistake to come.
    StepThrough,
    Hint,
    /// These two change nothing. The line mode answers them, and the full screen always shows them.
    Scores,
    Chances,
    PlayOn,
    Review,
    /// These five belong to the review.
    EarlierMark,
    LaterMark,
    Details,
    NextPlayer,
    Practise,
    Rules,
    /// Goes back to the view that was opened first, or from that one leaves.
    Back,
}

/// What an analysis can lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FollowUp {
    /// A new game, after so many steps of this one.
    PlayOn(usize),
    /// Practice for one of `Header::participants`.
    Practise(usize, Habit),
}

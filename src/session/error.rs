//! Why a live game refuses a move, or stops.

use crate::table::TableError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PlayError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the program throws the dice in this game")]
    ProgramThrows,
    #[error("type the faces that fell")]
    FacesNeeded,
}

/// Why a game has stopped without a winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    AiPanicked,
    AiRefused(PlayError),
    TurnCap,
    /// A hosted game has reached this limit on its number of steps.
    TooLong(usize),
    /// The game was ended early on purpose, as at the end of a lesson's chapter.
    Finished,
    /// The session has been closed.
    Closed,
}

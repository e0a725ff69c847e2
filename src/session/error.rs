//! Why a live game does not take a move.

use crate::table::TableError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PlayError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the program throws the dice in this game")]
    ProgramThrows,
    #[error("type the faces that fell")]
    FacesNeeded,
    #[error("only games with real dice can take a move back")]
    UndoNeedsRealDice,
    #[error("there is nothing to take back")]
    NothingToUndo,
}

//! Why a table does not take a decision.

use crate::rules::Refusal;

/// Why a table did not take a decision. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The rules forbid the move.
    #[error(transparent)]
    Rules(#[from] Refusal),
    /// A prayer, at a table whose source of dice takes none.
    #[error("this table takes no prayers")]
    NoPrayers,
    /// A prayer with a move that throws nothing.
    #[error("only a throw can be prayed for")]
    NoThrow,
    /// A step whose prayer has an answer that it could not have had.
    #[error("each of a seat's first three prayers is blessed or cursed, and any more are ignored")]
    WrongAnswer,
    /// An entry on the scorepad by a seat that does not throw real dice.
    #[error("only a game with real dice is written down by hand")]
    NotByHand,
    /// A change of seats, made as a player's decision or added to a record without its names.
    #[error("a change of seats is not a player's move")]
    NotAMove,
    /// An entry that would not be read back as it was added to a record: one of over
    /// [`MAX_POINTS`](crate::rules::MAX_POINTS), an amendment with both of its flags, or an early end that a
    /// record would refuse or give to another seat.
    #[error("a record has no way to write that entry")]
    Unrecordable,
}

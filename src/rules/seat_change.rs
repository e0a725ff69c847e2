//! People who come and go in the course of a game.

use super::{Score, Seat};

/// A change of who plays, as the rules see it: by seat, with no names. It is made by nobody in particular
/// and, unless it is a removal, between turns.
///
/// The rules ignore `is_ai`. It tells a [`Table`](crate::table::Table) with real dice whose dice it throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence describes its fields")]
pub enum SeatChange {
    /// A new seat, which plays `after` another, or else is the last round the table. It takes the next
    /// index. It starts on `score`, and is in if that is above 0.
    Join { after: Option<Seat>, score: Score, is_ai: bool },
    /// The seat gets no turns or offers. It keeps its score, which penalties and resets still reach.
    SitOut(Seat),
    /// The seat takes turns again.
    SitIn(Seat),
    /// Another player takes over `seat` and its score. If it was sitting out, it now sits in.
    Replace { seat: Seat, is_ai: bool },
    /// The seat forfeits at once, even in the middle of a turn. Any pot of its own that is on offer dies.
    Remove(Seat),
}

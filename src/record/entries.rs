//! Reading what people write on the scorepad by hand, at the table or in a record.

use crate::rules::{Entry, MAX_POINTS, Points, Score, Seat};
use crate::text::{NumberError, commas, parse_positive};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EntryError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("give the turn's points, or farkle")]
    Empty,
    #[error("the most that can be written is {}", commas(MAX_POINTS))]
    TooLarge,
}

/// Reads a turn: its points, or `farkle`, `f` or 0.
pub(crate) fn parse_turn(text: &str) -> Result<Entry, EntryError> {
    match text.trim().to_lowercase().as_str() {
        "farkle" | "f" | "0" => Ok(Entry::Farkle),
        "" => Err(EntryError::Empty),
        _ => within_limit(parse_positive(text)?).map(Entry::Banked),
    }
}

/// The entry that corrects a seat's score. With `not_in`, it also marks the seat as not in.
pub(crate) fn score_entry(seat: Seat, score: Score, not_in: bool) -> Result<Entry, EntryError> {
    let entry = if not_in { Entry::NotIn } else { Entry::Score };
    within_limit(score.unsigned_abs()).map(|_| entry(seat, score))
}

fn within_limit(points: Points) -> Result<Points, EntryError> {
    (points <= MAX_POINTS).then_some(points).ok_or(EntryError::TooLarge)
}

//! Reading what people write on the scorepad by hand, at the table or in a record.

use crate::rules::{Entry, MAX_POINTS, Points, Score, Seat, as_score};
use crate::text::{NumberError, commas, parse_number, parse_positive, parse_score};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EntryError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("give the turn's points, or farkle")]
    Empty,
    #[error("give the points that were stolen, as in steal 450")]
    NoStolenPoints,
    #[error("the most that can be written is {}", commas(MAX_POINTS))]
    TooLarge,
}

/// Reads a turn: its points, or `farkle`, `f` or 0. It may also be `farkle out`, `steal` and its points,
/// or `reset`.
pub(crate) fn parse_turn(text: &str) -> Result<Entry, EntryError> {
    match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["farkle" | "f"] => Ok(Entry::Farkle),
        ["farkle" | "farkled", "out"] | ["out"] => Ok(Entry::FarkledOut),
        ["reset"] => Ok(Entry::Reset),
        ["steal"] | ["steal", "0"] => Err(EntryError::NoStolenPoints),
        ["steal", ref points @ ..] => {
            within_limit(parse_positive(&points.join(" "))?).map(Entry::Stole)
        }
        [] => Err(EntryError::Empty),
        _ => Ok(match within_limit(parse_positive(text)?)? {
            0 => Entry::Farkle,
            points => Entry::Banked(points),
        }),
    }
}

/// Reads the new content of a cell, which a penalty makes negative.
pub(crate) fn parse_cell(text: &str) -> Result<Score, EntryError> {
    if parse_turn(text) == Ok(Entry::Farkle) {
        return Ok(0);
    }
    // `+50` might mean 50 more, so it is read as a plain number, which refuses the sign.
    let points = if text.trim().starts_with('+') {
        as_score(parse_number(text)?)
    } else {
        parse_score(text)?
    };
    within_limit(points.unsigned_abs()).map(|_| points)
}

/// The entry that corrects a seat's score. With `not_in`, it also marks the seat as not in.
pub(crate) fn score_entry(seat: Seat, score: Score, not_in: bool) -> Result<Entry, EntryError> {
    let entry = if not_in { Entry::NotIn } else { Entry::Score };
    within_limit(score.unsigned_abs()).map(|_| entry(seat, score))
}

fn within_limit(points: Points) -> Result<Points, EntryError> {
    (points <= MAX_POINTS).then_some(points).ok_or(EntryError::TooLarge)
}

//! Reading what people write on the scorepad by hand, at the table or in a record.

use super::notation::first_word;
use crate::rules::{Entry, MAX_POINTS, Points, Score, Seat};
use crate::text::{MINUS_SIGNS, NumberError, commas, parse_number, parse_score, quote};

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
    #[error("{} is more than one number: to add them, put + between them", quote(.0))]
    SeveralNumbers(String),
    #[error("a number is missing from the sum")]
    UnfinishedSum,
    #[error("a turn scores 0 or more. For the penalty write out, and correct puts a total right")]
    Negative,
    #[error("that looks like a change by so much: give the right points, with no sign")]
    SignedChange,
    #[error("give the round and the right points, as in change Bo 3 450")]
    NoNewValue,
}

/// Reads the numbers in `500`, `+500` or `500 + 100+50`.
pub(crate) fn parse_terms(text: &str) -> Result<Vec<Points>, EntryError> {
    let text = text.trim();
    let term = |term: &str| {
        let term = term.trim();
        if term.is_empty() {
            Err(EntryError::UnfinishedSum)
        } else if term.starts_with(MINUS_SIGNS) {
            Err(EntryError::Negative)
        } else if term.contains(' ')
            && term.split_whitespace().all(|word| parse_number(word).is_ok())
        {
            Err(EntryError::SeveralNumbers(term.into()))
        } else {
            within_limit(parse_number(term)?)
        }
    };
    text.strip_prefix('+').unwrap_or(text).split('+').map(term).collect()
}

fn parse_sum(text: &str) -> Result<Points, EntryError> {
    within_limit(parse_terms(text)?.into_iter().sum())
}

/// Reads a turn: its points, which may be a sum, or `farkle`, `f` or 0, or `farkle out`.
pub(crate) fn parse_turn(text: &str) -> Result<Entry, EntryError> {
    match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        [] => Err(EntryError::Empty),
        ["farkle" | "f"] => Ok(Entry::Farkle),
        ["farkle" | "farkled" | "f", "out"] | ["out" | "o"] => Ok(Entry::FarkledOut),
        _ => Ok(match parse_sum(text)? {
            0 => Entry::Farkle,
            points => Entry::Banked(points),
        }),
    }
}

/// Reads the points of a steal.
pub(crate) fn parse_steal(text: &str) -> Result<Entry, EntryError> {
    if text.trim().is_empty() {
        return Err(EntryError::NoStolenPoints);
    }
    match parse_sum(text)? {
        0 => Err(EntryError::NoStolenPoints),
        points => Ok(Entry::Stole(points)),
    }
}

/// Reads a score, which some rules allow to be below zero.
pub(crate) fn parse_score_by_hand(text: &str) -> Result<Score, EntryError> {
    let score = parse_score(text)?;
    within_limit(score.unsigned_abs())?;
    Ok(score)
}

/// Reads what follows the word `write`: a turn, `steal` and its points, or `reset`.
pub(crate) fn parse_entry(text: &str) -> Result<Entry, EntryError> {
    let (word, rest) = first_word(text);
    match word.to_lowercase().as_str() {
        "steal" => parse_steal(rest),
        "reset" if rest.is_empty() => Ok(Entry::Reset),
        _ => parse_turn(text),
    }
}

/// The entry that corrects a seat's score. With `not_in`, it also marks the seat as not in.
pub(crate) fn score_entry(seat: Seat, score: Score, not_in: bool) -> Result<Entry, EntryError> {
    within_limit(score.unsigned_abs())?;
    Ok(if not_in { Entry::NotIn(seat, score) } else { Entry::Score(seat, score) })
}

fn within_limit(points: Points) -> Result<Points, EntryError> {
    if points <= MAX_POINTS { Ok(points) } else { Err(EntryError::TooLarge) }
}

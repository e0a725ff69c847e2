//! Reading what people write on the scorepad by hand, at the table or in a record.

use crate::rules::{Entry, MAX_POINTS, Points, Score, Seat};
use crate::text::{commas, parse_positive};

/// Reads a turn: its points, or `farkle`, `f` or 0.
pub(crate) fn parse_turn(text: &str) -> Result<Entry, String> {
    match text.trim().to_lowercase().as_str() {
        "farkle" | "f" | "0" => Ok(Entry::Farkle),
        "" => Err("give the turn's points, or farkle".into()),
        _ => within_limit(parse_positive(text)?).map(Entry::Banked),
    }
}

/// The entry that sets a seat's score, and with `not_in` takes away its in-mark.
pub(crate) fn score_entry(seat: Seat, score: Score, not_in: bool) -> Result<Entry, String> {
    let entry = if not_in { Entry::NotIn } else { Entry::Score };
    within_limit(score.unsigned_abs()).map(|_| entry(seat, score))
}

fn within_limit(points: Points) -> Result<Points, String> {
    (points <= MAX_POINTS)
        .then_some(points)
        .ok_or_else(|| format!("the most that can be written is {}", commas(MAX_POINTS)))
}

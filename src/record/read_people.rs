//! Reading the lines of a record that say who plays.

use super::error::LineFault;
use super::notation::first_word;
use super::{Occupant, Participant, PeopleChange};
use crate::rules::Seat;
use crate::text::{self, parse_positive, parse_score};

/// A seat, which a record counts from 1.
pub(super) fn seat_number(text: &str) -> Result<Seat, LineFault> {
    Seat::from_number(parse_positive(text)?).ok_or(LineFault::SeatNumber)
}

/// What follows the word `bot`: a kind and a name.
pub(super) fn bot(text: &str) -> Result<Occupant, LineFault> {
    let (kind, name) = first_word(text);
    let name = text::stored_name(name).map_err(LineFault::BotName)?;
    Ok(Occupant { name, bot: Some(text::stored_name(kind)?.to_ascii_lowercase()) })
}

fn participant(text: &str) -> Result<Participant, LineFault> {
    let (role, rest) = first_word(text);
    match role.to_ascii_lowercase().as_str() {
        "bot" => Ok(bot(rest)?.into()),
        role @ ("player" | "guest") => Ok(Participant {
            occupant: Occupant::person(text::stored_name(rest)?),
            is_guest: role == "guest",
        }),
        _ => Err(LineFault::WhoComes),
    }
}

/// `word` is one of [`PEOPLE_WORDS`](super::notation::PEOPLE_WORDS).
pub(super) fn change(word: &str, rest: &str) -> Result<PeopleChange, LineFault> {
    let (first, after_first) = first_word(rest);
    Ok(match (word, first.to_ascii_lowercase().as_str()) {
        ("join", _) => join(rest)?,
        ("rename", _) => PeopleChange::Rename(seat_number(first)?, text::stored_name(after_first)?),
        ("replace", _) => PeopleChange::Replace(seat_number(first)?, participant(after_first)?),
        ("remove", _) => PeopleChange::Remove(seat_number(rest)?),
        ("wins", _) => PeopleChange::EarlierWins {
            wins: usize::try_from(parse_positive(first)?).unwrap_or(usize::MAX),
            name: text::stored_name(after_first)?,
        },
        (_, "out") => PeopleChange::SitOut(seat_number(after_first)?),
        (_, "in") => PeopleChange::SitIn(seat_number(after_first)?),
        _ => return Err(LineFault::OutOrIn),
    })
}

fn join(mut text: &str) -> Result<PeopleChange, LineFault> {
    let mut after = None;
    let mut score = None;
    loop {
        let (word, rest) = first_word(text);
        let (value, rest) = first_word(rest);
        match word.to_ascii_lowercase().as_str() {
            "after" if after.is_none() => after = Some(seat_number(value)?),
            "with" if score.is_none() => score = Some(parse_score(value)?),
            _ => {
                return Ok(PeopleChange::Join {
                    who: participant(text)?,
                    score: score.unwrap_or(0),
                    after,
                });
            }
        }
        text = rest;
    }
}

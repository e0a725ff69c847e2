//! The entries on a scorepad that can be changed, and changes to them.

use super::EntryError;
use super::entries::{parse_score_by_hand, parse_steal, parse_turn};
use crate::rules::{Entry, Score, Seat};
use crate::text::parse_positive;

/// Names one entry. It stays the same whatever is written later, and whoever joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub seat: Seat,
    /// 0 for a starting score, even a latecomer's.
    pub round: u64,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Start,
    Turn,
    /// With its number among the seat's steals in that round, counted from 1.
    Steal(u64),
}

impl Place {
    pub fn start(seat: Seat) -> Self {
        Self { seat, round: 0, part: Part::Start }
    }

    /// "Bo's round 3", "Bo's steal in round 3" or "Bo's starting score".
    pub fn describe(self, name: &str) -> String {
        match self.part {
            Part::Start => format!("{name}'s starting score"),
            Part::Turn => format!("{name}'s round {}", self.round),
            Part::Steal(_) => format!("{name}'s steal in round {}", self.round),
        }
    }
}

/// What an entry should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub place: Place,
    pub value: NewValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NewValue {
    Start(Score),
    /// A turn or a steal.
    Entry(Entry),
}

impl Change {
    /// Reads what an entry that has been chosen should be.
    pub fn of(place: Place, text: &str) -> Result<Self, EntryError> {
        // On a scorepad `+50` is a turn of 50, but here it might mean 50 more.
        if text.trim_start().starts_with('+') {
            return Err(EntryError::SignedChange);
        }
        let value = match place.part {
            Part::Start => NewValue::Start(parse_score_by_hand(text)?),
            Part::Turn => NewValue::Entry(parse_turn(text)?),
            Part::Steal(_) => NewValue::Entry(parse_steal(text)?),
        };
        Ok(Self { place, value })
    }

    /// Reads what follows the seat in `change Bo 3 450`, `change Bo 3 steal 450` or `change Bo 0 1500`.
    /// A seat's second steal in one round is `steal 450 number 2`.
    pub fn parse(seat: Seat, words: &[&str]) -> Result<Self, EntryError> {
        let is = |word: &str, wanted: &str| word.eq_ignore_ascii_case(wanted);
        let is_steal = |word: &str| is(word, "steal") || is(word, "s");
        let [round, rest @ ..] = words else { return Err(EntryError::NoNewValue) };
        let round = if is(round, "start") { 0 } else { parse_positive(round)? };
        let (part, value) = match rest {
            [] => return Err(EntryError::NoNewValue),
            value if round == 0 => (Part::Start, value),
            [steal, value @ .., word, number] if is_steal(steal) && is(word, "number") => {
                (Part::Steal(parse_positive(number)?), value)
            }
            [steal, value @ ..] if is_steal(steal) => (Part::Steal(1), value),
            value => (Part::Turn, value),
        };
        Self::of(Place { seat, round, part }, &value.join(" "))
    }
}

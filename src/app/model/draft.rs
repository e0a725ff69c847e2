//! The entry that is being typed on the full screen, and the earlier entry that is chosen.

use crate::app::{ActionError, Input, TextField, TurnId};
use crate::record::{Place, Record, SheetRow};
use crate::rules::Seat;
use crate::text::MAX_CHAT;

/// How many rounds a key looks through for the next entry.
const REACH: u64 = 50;
/// How many entries a page key moves by.
const PAGE: usize = 10;

pub(crate) struct Draft {
    pub field: TextField,
    /// Whether Enter has refused the text. It stays to be mended, but typing afresh replaces it, so that
    /// the next number never runs on from it.
    pub is_refused: bool,
    /// The earlier entry that the text is for. `None` for the turn in play.
    pub selected: Option<Place>,
    /// The turn that was in play when the text was begun, or the first to come to the viewer after that.
    pub(in crate::app) begun_at: Option<TurnId>,
    /// The word of a command that has just acted on its first letter.
    acted_word: Option<&'static str>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            field: TextField::new("", MAX_CHAT),
            is_refused: false,
            selected: None,
            begun_at: None,
            acted_word: None,
        }
    }
}

impl Draft {
    pub fn text(&self) -> &str {
        self.field.text()
    }

    /// Whether the next character begins a new text.
    pub fn is_fresh(&self) -> bool {
        self.text().is_empty() || self.is_refused
    }

    /// Empties it, after a command whose key is the first letter of `word`.
    pub(in crate::app) fn clear_after(&mut self, word: &'static str) {
        *self = Self { acted_word: Some(word), ..Self::default() };
    }

    /// Whether the text only finishes such a word, as the `o` of `no` does.
    pub(in crate::app) fn only_finishes_a_word(&self) -> bool {
        self.acted_word.is_some_and(|word| word[1..].eq_ignore_ascii_case(self.text()))
    }

    /// Whether the key before the text took an entry back. It may have been meant as the text's first letter.
    pub(in crate::app) fn follows_undo(&self) -> bool {
        self.acted_word == Some("undo")
    }

    pub(in crate::app) fn refuse(&mut self) {
        self.is_refused = true;
        self.begun_at = None;
        self.acted_word = None;
    }

    pub(in crate::app) fn select(&mut self, place: Option<Place>) -> Result<(), ActionError> {
        if !self.is_fresh() {
            return Err(ActionError::StillTyping);
        }
        *self = Self { selected: place, ..Self::default() };
        Ok(())
    }

    /// Applies a key that is neither a command nor Enter.
    pub(in crate::app) fn key(&mut self, input: Input, record: &Record) -> Result<(), ActionError> {
        let is_vertical = matches!(
            input,
            Input::Up
                | Input::Down
                | Input::PageUp
                | Input::PageDown
                | Input::WheelUp
                | Input::WheelDown
        );
        let is_level = matches!(input, Input::Left | Input::Right | Input::Home | Input::End);
        match input {
            Input::Esc => *self = Self::default(),
            _ if is_vertical || (is_level && self.text().is_empty()) => {
                self.select(moved(record, self.selected, input))?;
            }
            Input::Char(' ') if self.is_fresh() => {}
            Input::Char(typed) | Input::Pasted(typed) | Input::Press(typed) => {
                // A click on a command's label begins a new entry.
                if self.is_refused || matches!(input, Input::Press(_)) {
                    self.field.clear();
                }
                self.is_refused = false;
                self.field.edit(Input::Char(typed));
            }
            _ => self.is_refused &= !self.field.edit(input),
        }
        if self.text().is_empty() {
            self.begun_at = None;
        }
        Ok(())
    }
}

/// The entry that a key leads to from another. `None` is the turn in play, which comes after them all.
fn moved(record: &Record, from: Option<Place>, input: Input) -> Option<Place> {
    let is_page = matches!(input, Input::PageUp | Input::PageDown);
    let step = |from| match input {
        Input::Up | Input::PageUp | Input::WheelUp => previous(record, from, true).or(from),
        Input::Left => previous(record, from, false).or(from),
        Input::Down | Input::PageDown | Input::WheelDown => next(record, from?, true),
        Input::Right => next(record, from?, false),
        Input::Home => Some(Place::start(Seat::FIRST)),
        _ => None,
    };
    (0..if is_page { PAGE } else { 1 }).fold(from, |from, _| step(from))
}

/// The entries that can be changed near a round, in reading order.
fn places_near(record: &Record, round: u64) -> Vec<Place> {
    let rows = record.sheet(record.steps().len(), round.saturating_sub(REACH)..=round + REACH);
    let order: Vec<Seat> = record.game().scorepad().in_order().collect();
    let in_reading_order = |row: &SheetRow| {
        let mut places: Vec<Place> = row.entries().iter().filter_map(|entry| entry.place).collect();
        places.sort_by_key(|place| {
            order.iter().position(|seat| *seat == place.seat).unwrap_or(order.len())
        });
        places
    };
    rows.iter().flat_map(in_reading_order).collect()
}

/// The entry before another, or with `in_column` the one above it.
fn previous(record: &Record, from: Option<Place>, in_column: bool) -> Option<Place> {
    let game = record.game();
    let round = from.and_then(|place| record.round_of(place)).unwrap_or(game.round());
    let mut earlier = places_near(record, round);
    if let Some(from) = from {
        earlier.truncate(earlier.iter().position(|place| *place == from)?);
    } else if !in_column {
        // From the turn in play, the entry to the left is the one that was written last.
        let latest = record.history.latest_place();
        return latest.or(earlier.last().copied());
    }
    let seat = from.map_or(game.seat(), |place| place.seat);
    earlier.into_iter().rfind(|place| !in_column || place.seat == seat)
}

/// The entry after another, or with `in_column` the one below it.
fn next(record: &Record, from: Place, in_column: bool) -> Option<Place> {
    let near = places_near(record, record.round_of(from)?);
    let mut later = near.into_iter().skip_while(|place| *place != from).skip(1);
    later.find(|place| !in_column || place.seat == from.seat)
}

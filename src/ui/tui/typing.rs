//! Telling game keys from words, at a table that has no chat.
//!
//! Many letters are game keys. A letter that is not one means that words are being typed, so all keys are
//! ignored until the typing pauses. No move is held back to see what follows it, but keys that arrived
//! with it are looked at.

use std::time::{Duration, Instant};

use crate::app::Input;

/// The longest gap within a word, and the pause that ends a rest.
const WORD_GAP: Duration = Duration::from_millis(500);
const PAUSE: Duration = Duration::from_millis(1200);

/// What a character is to the screen on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LetterKind {
    Key,
    /// A key that opens a text field, which takes whatever follows.
    Opens,
    Stray,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Keystroke {
    /// A key, and whether it was pressed by itself and so cannot have been on its way already.
    Key {
        deliberate: bool,
    },
    Words,
}

#[derive(Default)]
pub(super) struct Typing {
    /// When the last character was typed.
    last: Option<Instant>,
    resting: bool,
}

impl Typing {
    pub fn classify(
        &mut self,
        input: Input,
        now: Instant,
        ahead: impl Iterator<Item = Input>,
        kind_of: impl Fn(char) -> LetterKind,
    ) -> Keystroke {
        let resting = self.rests_until(now).is_some();
        let Input::Char(typed) = input else {
            // The Enter that ends a sentence is part of it.
            self.resting = resting && input != Input::Enter;
            return if resting && input == Input::Enter {
                Keystroke::Words
            } else {
                Keystroke::Key { deliberate: true }
            };
        };
        let deliberate = self.last.replace(now).is_none_or(|last| now >= last + WORD_GAP);

        // A flood of keys is not looked through again for each.
        let following = ahead
            .take(80)
            .map_while(|input| if let Input::Char(c) = input { Some(c) } else { None });
        let first_odd =
            [typed].into_iter().chain(following).map(kind_of).find(|kind| *kind != LetterKind::Key);
        self.resting = resting || first_odd == Some(LetterKind::Stray);
        if self.resting { Keystroke::Words } else { Keystroke::Key { deliberate } }
    }

    /// While keys rest, when they will stop.
    pub fn rests_until(&self, now: Instant) -> Option<Instant> {
        self.last.map(|last| last + PAUSE).filter(|end| self.resting && now < *end)
    }

    /// Starts afresh, when a field or another screen takes the keys.
    pub fn hand_over(&mut self) {
        *self = Self::default();
    }
}

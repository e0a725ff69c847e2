//! The letters of a table's commands, as the config may have changed them.

use super::cells::width;
use super::table::commands::{self, CommandId, Letter};
use crate::text::{clean, quote, suggestion};

/// Pairs of what another keyboard layout types, and what the same physical keys type on a US keyboard. The
/// digit rows are French, Belgian and Czech, and the letters Russian and Greek.
const LAYOUTS: [(&str, &str); 5] = [
    ("&é\"'(-", "123456"),
    ("§", "6"),
    ("+ěščřž", "123456"),
    ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// Why a line of the config's `[keys]` will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum KeyError {
    #[error("there is no action called {}{}", quote(.0), suggestion(.0, lettered().map(CommandId::word)))]
    NoSuchAction(String),
    #[error("{} is not a key: give one character other than 1 to 6, ? or a space", quote(.0))]
    NotAKey(String),
    #[error("`{letter}` cannot be the key for both {word} and {other}")]
    Clash { letter: char, word: &'static str, other: &'static str },
    #[error("at a scorepad, `{letter}` cannot be the key for both {word} and {other}")]
    ScorepadClash { letter: char, word: &'static str, other: &'static str },
}

/// The letter that the config has given each command, by the command's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Keys([Option<char>; commands::COUNT]);

impl Default for Keys {
    fn default() -> Self {
        Self([None; commands::COUNT])
    }
}

/// The commands that have a letter, and so can be given another.
fn lettered() -> impl Iterator<Item = CommandId> {
    CommandId::all().filter(|id| id.definition().letter != Letter::None)
}

impl Keys {
    /// The letter that a command insists on: the config's, or else one that is its own.
    fn claim(&self, id: CommandId) -> Option<char> {
        match (self.0[id.index()], id.definition().letter) {
            (Some(letter), Letter::IfFree(usual)) if letter == usual => None,
            (Some(letter), _) | (None, Letter::Own(letter)) => Some(letter),
            (None, Letter::IfFree(_) | Letter::None) => None,
        }
    }

    /// `None` if the command has no letter, or the config has given its usual one to another.
    pub fn letter_of(&self, id: CommandId) -> Option<char> {
        match (self.claim(id), id.definition().letter) {
            (None, Letter::IfFree(usual)) => (!self.is_claimed(usual)).then_some(usual),
            (claim, _) => claim,
        }
    }

    /// The letter of the command that has this word.
    pub fn letter(&self, word: &str) -> Option<char> {
        self.letter_of(CommandId::named(word)?)
    }

    fn is_claimed(&self, letter: char) -> bool {
        lettered().any(|id| self.claim(id) == Some(letter))
    }

    /// Whether a letter is a key at every table, even where its command is not offered.
    pub fn is_always_a_key(&self, typed: char) -> bool {
        self.command(typed).is_some_and(|id| matches!(id.definition().letter, Letter::Own(_)))
    }

    /// The key that a typed character stands for, in lower case. An unbound character from one of the
    /// `LAYOUTS` becomes the character at the same position on a US keyboard.
    pub fn plain(&self, typed: char) -> char {
        let typed = lower(typed);
        if self.0.contains(&Some(typed)) {
            return typed;
        }
        let mut places = LAYOUTS.iter().flat_map(|(theirs, ours)| theirs.chars().zip(ours.chars()));
        places.find(|(theirs, _)| *theirs == typed).map_or(typed, |(_, ours)| ours)
    }

    /// The command whose letter a typed character is.
    pub fn command(&self, typed: char) -> Option<CommandId> {
        let letter = self.plain(typed);
        lettered().find(|id| self.letter_of(*id) == Some(letter))
    }

    /// Whether a typed character is the letter of the command that has this word.
    pub fn means(&self, typed: char, word: &str) -> bool {
        self.command(typed).is_some_and(|id| id.word() == word)
    }

    pub fn bind(&mut self, word: &str, key: &str) -> Result<CommandId, KeyError> {
        let id = lettered().find(|id| id.word() == word);
        let id = id.ok_or_else(|| KeyError::NoSuchAction(word.into()))?;
        match key.parse::<char>() {
            Ok(letter)
                if width(key) > 0 && clean(key) == key && !matches!(letter, '1'..='6' | '?') =>
            {
                self.0[id.index()] = Some(lower(letter));
                Ok(id)
            }
            _ => Err(KeyError::NotAKey(key.into())),
        }
    }

    /// The error if another command insists on this one's letter. Call it after all keys are bound.
    pub fn clash(&self, id: CommandId) -> Option<KeyError> {
        let letter = self.0[id.index()]?;
        let other = lettered().find(|other| *other != id && self.claim(*other) == Some(letter))?;
        Some(KeyError::Clash { letter, word: id.word(), other: other.word() })
    }

    /// The error if a command's key acts at once on a scorepad, and is one of the scorepad's own.
    pub fn scorepad_clash(&self, id: CommandId) -> Option<KeyError> {
        let letter =
            self.letter_of(id).filter(|_| matches!(id.word(), "undo" | "quit" | "again"))?;
        let other = match letter {
            '0'..='9' | '+' => "a turn's points",
            'f' => "farkle",
            's' => "steal",
            'o' => "out",
            'r' => "reset",
            'p' => "people",
            _ => return None,
        };
        Some(KeyError::ScorepadClash { letter, word: id.word(), other })
    }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn other_keyboards_reach_the_same_keys_unless_a_letter_is_bound() {
        let mut keys = Keys::default();
        assert!(['к', 'К', 'ρ', 'R'].iter().all(|typed| keys.means(*typed, "roll")));
        assert_eq!("&é\"'(-".chars().map(|typed| keys.plain(typed)).collect::<String>(), "123456");
        assert!(keys.bind("stay", "К").is_ok() && keys.means('к', "stay"));
        assert!(["", " ", "ab", "\x1b", "3"].iter().all(|key| keys.bind("roll", key).is_err()));
    }

    #[test]
    fn no_two_commands_have_one_letter_or_one_word() {
        let keys = Keys::default();
        assert!(lettered().map(|id| keys.letter_of(id).unwrap()).all_unique());
        assert!(CommandId::all().flat_map(|id| id.definition().words).all_unique());
    }
}

//! The letters of a table's commands, as the config may have changed them.

use super::cells::width;
use super::scorepad_letters;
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
    #[error("there is no action called {}{}", quote(word), suggestion(word, known.iter().copied()))]
    NoSuchAction { word: String, known: Vec<&'static str> },
    #[error("{} is not a key: give one character other than 1 to 6, ? or a space", quote(.0))]
    NotAKey(String),
    #[error("`{letter}` cannot be the key for both {word} and {other}")]
    Clash { letter: char, word: &'static str, other: &'static str },
    #[error("at a scorepad, `{letter}` cannot be the key for both {word} and {other}")]
    ScorepadClash { letter: char, word: &'static str, other: &'static str },
}

/// A command's letter, unless the config gives it another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Letter {
    None,
    /// A config that gives it to another command as well is refused.
    Own(char),
    /// It gives way to a config's choice. Every new letter must, so that stored configs still open.
    IfFree(char),
}

/// The commands that have a letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Keys(Vec<Binding>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Binding {
    word: &'static str,
    usual: Letter,
    /// The config's letter.
    chosen: Option<char>,
}

impl Binding {
    /// The letter that it insists on: the config's, or else one that is its own.
    fn claim(&self) -> Option<char> {
        match (self.chosen, self.usual) {
            (Some(letter), Letter::IfFree(usual)) if letter == usual => None,
            (Some(letter), _) | (None, Letter::Own(letter)) => Some(letter),
            (None, Letter::IfFree(_) | Letter::None) => None,
        }
    }
}

impl Keys {
    /// From each command's word and usual letter.
    pub(super) fn new(commands: impl Iterator<Item = (&'static str, Letter)>) -> Self {
        let lettered = commands.filter(|(_, usual)| *usual != Letter::None);
        Self(lettered.map(|(word, usual)| Binding { word, usual, chosen: None }).collect())
    }

    fn binding(&self, word: &str) -> Option<&Binding> {
        self.0.iter().find(|binding| binding.word == word)
    }

    fn letter_of(&self, binding: &Binding) -> Option<char> {
        match (binding.claim(), binding.usual) {
            (None, Letter::IfFree(usual)) => {
                self.0.iter().all(|other| other.claim() != Some(usual)).then_some(usual)
            }
            (claim, _) => claim,
        }
    }

    /// The letter of the command that has this word. `None` if it has none, or the config has given its usual
    /// one to another.
    pub fn letter(&self, word: &str) -> Option<char> {
        self.letter_of(self.binding(word)?)
    }

    /// Whether a letter is a key at every table, even where its command is not offered.
    pub fn is_always_a_key(&self, typed: char) -> bool {
        let binding = self.command(typed).and_then(|word| self.binding(word));
        binding.is_some_and(|binding| matches!(binding.usual, Letter::Own(_)))
    }

    /// The key that a typed character stands for, in lower case: itself if the config has bound it, and
    /// otherwise as [`on_us_keyboard`].
    pub fn plain(&self, typed: char) -> char {
        let typed = lower(typed);
        let is_bound = self.0.iter().any(|binding| binding.chosen == Some(typed));
        if is_bound { typed } else { on_us_keyboard(typed) }
    }

    /// The word of the command whose letter a typed character is.
    pub fn command(&self, typed: char) -> Option<&'static str> {
        let letter = self.plain(typed);
        let binding = self.0.iter().find(|binding| self.letter_of(binding) == Some(letter))?;
        Some(binding.word)
    }

    /// Whether a typed character is the letter of the command that has this word.
    pub fn means(&self, typed: char, word: &str) -> bool {
        debug_assert!(self.binding(word).is_some(), "no command with a letter is called {word}");
        self.letter(word) == Some(self.plain(typed))
    }

    pub fn bind(&mut self, word: &str, key: &str) -> Result<(), KeyError> {
        let Some(binding) = self.0.iter_mut().find(|binding| binding.word == word) else {
            let known = self.0.iter().map(|binding| binding.word).collect();
            return Err(KeyError::NoSuchAction { word: word.into(), known });
        };
        match key.parse::<char>() {
            Ok(letter)
                if width(key) > 0 && clean(key) == key && !matches!(letter, '1'..='6' | '?') =>
            {
                binding.chosen = Some(lower(letter));
                Ok(())
            }
            _ => Err(KeyError::NotAKey(key.into())),
        }
    }

    /// The error if another command insists on this one's letter. Call it after all keys are bound.
    pub fn clash(&self, word: &str) -> Option<KeyError> {
        let Binding { word, chosen, .. } = *self.binding(word)?;
        let letter = chosen?;
        let other =
            self.0.iter().find(|other| other.word != word && other.claim() == Some(letter))?;
        Some(KeyError::Clash { letter, word, other: other.word })
    }

    /// The error if a command's key acts at once on a scorepad, and is one of the scorepad's own.
    pub fn scorepad_clash(&self, word: &str) -> Option<KeyError> {
        let word = ["undo", "quit", "again"].into_iter().find(|at_once| *at_once == word)?;
        let letter = self.letter(word)?;
        let other = scorepad_letters::meaning(letter)?;
        Some(KeyError::ScorepadClash { letter, word, other })
    }
}

/// A character in lower case. One from the `LAYOUTS` becomes that of the same key on a US keyboard.
pub(super) fn on_us_keyboard(typed: char) -> char {
    let typed = lower(typed);
    let mut places = LAYOUTS.iter().flat_map(|(theirs, ours)| theirs.chars().zip(ours.chars()));
    places.find(|(theirs, _)| *theirs == typed).map_or(typed, |(_, ours)| ours)
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_keyboards_reach_the_same_keys_unless_a_letter_is_bound() {
        let mut keys = Keys::default();
        assert!(['к', 'К', 'ρ', 'R'].iter().all(|typed| keys.means(*typed, "roll")));
        assert_eq!("&é\"'(-".chars().map(|typed| keys.plain(typed)).collect::<String>(), "123456");
        assert!(keys.bind("stay", "К").is_ok() && keys.means('к', "stay"));
        assert!(["", " ", "ab", "\x1b", "3"].iter().all(|key| keys.bind("roll", key).is_err()));
    }
}

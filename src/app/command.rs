//! One thing that a screen lets a person do.
//!
//! A screen lists its commands once. Its footer, its help, what can be clicked and its words in the
//! line mode are all made from that list.

use std::borrow::Cow;

use super::Action;
use crate::app::{Input, Keys};
use crate::text::{quote, suggestion};

#[derive(Clone, Debug)]
pub(crate) struct Command {
    pub action: Action,
    /// A word or two, for a footer or a menu.
    pub label: Cow<'static, str>,
    /// What it does, for the help or beside the label.
    pub about: Cow<'static, str>,
    /// The first is the one that is shown. A letter is an `Input::Char`, in lower case.
    pub keys: Vec<Input>,
    /// What is typed in the line mode. The first is the one that is said. With none, the line mode
    /// does not have this command.
    pub words: Vec<&'static str>,
    pub argument: Argument,
    pub is_in_footer: bool,
}

/// The text that goes with a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    None,
    /// It may follow the word in the line mode.
    Optional,
    /// It is asked for with this question, unless it followed the word.
    Asked(&'static str),
    /// A line of chat, which the full screen keeps from one screen to the next.
    Chat,
}

impl Argument {
    pub fn question(self) -> Option<&'static str> {
        match self {
            Self::Asked(question) => Some(question),
            Self::Chat => Some(crate::app::words::SAY),
            Self::None | Self::Optional => None,
        }
    }
}

impl Command {
    pub fn new(action: impl Into<Action>, label: impl Into<Cow<'static, str>>) -> Self {
        Self {
            action: action.into(),
            label: label.into(),
            about: "".into(),
            keys: Vec::new(),
            words: Vec::new(),
            argument: Argument::None,
            is_in_footer: true,
        }
    }

    /// Esc, which closes a page.
    pub fn back() -> Self {
        Self::new(Action::Back, "back").key(Input::Esc)
    }

    pub fn about(self, about: impl Into<Cow<'static, str>>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn key(mut self, key: Input) -> Self {
        self.keys.push(key);
        self
    }

    pub fn letter(self, letter: char) -> Self {
        self.key(Input::Char(letter))
    }

    /// Gives it the letter that the table's command `word` has.
    pub fn letter_as(mut self, word: &str, keys: &Keys) -> Self {
        self.keys.extend(keys.letter(word).map(Input::Char));
        self
    }

    pub fn words(mut self, words: &[&'static str]) -> Self {
        self.words.extend(words);
        self
    }

    pub fn asks(self, question: &'static str) -> Self {
        Self { argument: Argument::Asked(question), ..self }
    }

    pub fn takes_text(self) -> Self {
        Self { argument: Argument::Optional, ..self }
    }

    pub fn in_footer(self, is_in_footer: bool) -> Self {
        Self { is_in_footer, ..self }
    }

    /// Its first letter key, if it has one.
    pub fn first_letter(&self) -> Option<char> {
        self.keys.iter().find_map(|key| key.letter())
    }

    /// Whether a key or a click on a key's label means this command, on any keyboard layout.
    pub fn has_key(&self, input: Input, keys: &Keys) -> bool {
        self.keys.contains(&input.letter().map_or(input, |letter| Input::Char(keys.plain(letter))))
    }

    /// Whether a word in lower case means this command in the line mode. Its letter does too.
    pub fn has_word(&self, word: &str, keys: &Keys) -> bool {
        let is_its_letter =
            word.parse().is_ok_and(|letter| self.has_key(Input::Char(letter), keys));
        self.words.contains(&word) || (!self.words.is_empty() && is_its_letter)
    }

    /// "roll (r): keep the chosen dice and throw the rest.", if the line mode has this command.
    pub fn in_words(&self) -> Option<String> {
        let word = self.words.first()?;
        let letter = self.first_letter().map(|letter| format!(" ({letter})")).unwrap_or_default();
        Some(match if self.about.is_empty() { &self.label } else { &self.about } {
            about if about == word => format!("{word}{letter}."),
            about => format!("{word}{letter}: {about}."),
        })
    }
}

/// Why a typed line is no command. A `String` is the line's first word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WordError {
    #[error("{} is no command{help}", quote(word))]
    Unknown { word: String, help: String },
    #[error("{0} takes nothing after it")]
    TakesNothing(String),
    #[error("{0} takes nothing after it; if someone else is leaving, type sit out and their name")]
    OnlyForOneself(String),
    #[error("a scorepad rolls no dice: type the turn's points. A reset takes the whole word")]
    RollOrReset,
    #[error("type the points alone: they go to whoever's turn it is")]
    PointsAlone,
    /// With what was typed after the key.
    #[error("u took back the last entry at once, and {} is no command", quote(.0))]
    AfterUndo(String),
}

/// A line's first word, in lower case, and the rest. The word ends at a digit too, so `k15` is `k 15`.
pub(crate) fn split_word(line: &str) -> (String, &str) {
    let end = line.char_indices().skip(1).find(|(_, c)| c.is_whitespace() || c.is_ascii_digit());
    let (word, rest) = line.split_at(end.map_or(line.len(), |(at, _)| at));
    (word.to_lowercase(), rest.trim())
}

/// The command that a word in lower case means. A letter that the config has bound wins over a word of
/// one letter, and a question mark after the word makes no difference.
pub(crate) fn find_word<'a>(
    commands: impl Iterator<Item = &'a Command> + Clone,
    word: &str,
    keys: &Keys,
) -> Result<&'a Command, WordError> {
    let find = |word: &str| {
        let mut meant = commands.clone().filter(|command| command.has_word(word, keys));
        meant.clone().find(|command| !command.words.contains(&word)).or(meant.next())
    };
    find(word).or_else(|| find(word.strip_suffix('?')?)).ok_or_else(|| {
        let known = commands.clone().flat_map(|command| command.words.iter().copied());
        let near = suggestion(word, known.filter(|known| known.len() > 1));
        let help = if near.is_empty() { "; help lists them".into() } else { near };
        WordError::Unknown { word: word.into(), help }
    })
}

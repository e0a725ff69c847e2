//! Which game a record is of, by what it says.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::notation::{MOVE_WORDS, PEOPLE_WORDS, first_word};
use crate::table::{NoRandomness, Seed};
use crate::text::{self, quote};

/// The hex digits of an id.
const DIGITS: usize = 16;

/// A record's `id`. One with no such line has an id that is worked out from its header, which other
/// games may share: [`Moves`] tells those apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct GameId(u64);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is no id: one is {DIGITS} hex digits", quote(.0))]
pub(crate) struct BadGameId(String);

impl GameId {
    pub fn random() -> Result<Self, NoRandomness> {
        Ok(Self(Seed::or_random(None)?.number()))
    }

    /// Renames and series are stored by these, so the same lines must give the same id in every release.
    pub(super) fn of_header(lines: &str) -> Self {
        Self(Seed::of_words(lines).number())
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0DIGITS$x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = BadGameId;

    fn from_str(text: &str) -> Result<Self, BadGameId> {
        let is_hex = text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let number = u64::from_str_radix(text, 16).ok().filter(|_| is_hex);
        number.map(Self).ok_or_else(|| BadGameId(text.into()))
    }
}

impl TryFrom<String> for GameId {
    type Error = BadGameId;

    fn try_from(text: String) -> Result<Self, BadGameId> {
        text.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> Self {
        id.to_string()
    }
}

/// The moves of a record's file as they were written, with any `undo` and `change`, but without their
/// layout. A copy that was made earlier has the first of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moves(String);

impl Moves {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let text = text::decode(bytes).unwrap_or_default();
        let mut moves = String::new();
        for line in text::lines(&text) {
            let (word, _) = first_word(line);
            let is = |known: &&str| known.eq_ignore_ascii_case(word);
            let is_move = MOVE_WORDS.iter().chain(&PEOPLE_WORDS).any(is);
            if is_move && !["hint", "tutor"].iter().any(is) {
                let marks = line.chars().filter(|c| !c.is_whitespace() && *c != ',');
                moves.extend(marks.map(|c| c.to_ascii_lowercase()));
                moves.push('\n');
            }
        }
        Self(moves)
    }

    pub fn begin_with(&self, first: &Self) -> bool {
        self.0.starts_with(&first.0)
    }

    pub fn version(&self) -> Version {
        Version { lines: self.0.lines().count(), digest: Seed::of_words(&self.0).number() }
    }
}

/// One copy's [`Moves`] in brief. Of two copies of a game, the one with the greater version counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Version {
    pub lines: usize,
    pub digest: u64,
}

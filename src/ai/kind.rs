//! The list of built-in players.

use std::fmt;
use std::str::FromStr;

use super::characters::{Greedy, Steady, Timid};
use super::sharp::Sharp;
use super::student::Student;
use super::todd::Todd;
use crate::solver::{Advisor, WaitForSolver};
use crate::table::Player;
use crate::text::{list, quote, suggestion};

/// A built-in AI. Every kind stays when staying wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Plays for the chance of winning: perfectly at a table of two.
    Todd,
    /// Plays for the most expected points a turn.
    Sharp,
    /// The yardstick: keeps all that score, stays on 300, and steals when behind.
    Steady,
    /// Wants 1,000 a turn, every pot on offer and every favour of the Gods.
    Greedy,
    /// Stays as soon as it may.
    Timid,
    /// [`Kind::Todd`], but it never prays.
    Skeptic,
    /// Plays by the rules of thumb that `farkle card` prints.
    Student,
}

/// A word that names no [`Kind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no AI called {}: the kinds are {}{}", quote(.0), list(&words(), "and"), suggestion(.0, words()))]
pub struct UnknownKind(String);

fn words() -> Vec<&'static str> {
    Kind::ALL.iter().map(|kind| kind.word()).collect()
}

impl Kind {
    /// Every kind.
    pub const ALL: &'static [Self] = &[
        Self::Todd,
        Self::Sharp,
        Self::Steady,
        Self::Greedy,
        Self::Timid,
        Self::Skeptic,
        Self::Student,
    ];

    /// Every kind, weakest first, by its results against `steady` and `todd`. A test measures them.
    pub(crate) const BY_STRENGTH: &[Self] = &[
        Self::Greedy,
        Self::Timid,
        Self::Steady,
        Self::Sharp,
        Self::Student,
        Self::Skeptic,
        Self::Todd,
    ];

    /// The kinds' names, weakest first, as a list in a sentence: "greedy, timid, ... or todd".
    pub(crate) fn choices() -> String {
        list(&Self::BY_STRENGTH.iter().map(|kind| kind.word()).collect::<Vec<_>>(), "or")
    }

    /// The next stronger opponent, or `None` after the strongest. `skeptic` is skipped, since
    /// without the Gods it plays exactly as `todd` does.
    pub(crate) fn next(self) -> Option<Self> {
        Self::BY_STRENGTH
            .iter()
            .copied()
            .skip_while(|kind| *kind != self)
            .skip(1)
            .find(|kind| *kind != Self::Skeptic)
    }

    /// The kind's name on the command line and in records.
    pub fn word(self) -> &'static str {
        self.card().0
    }

    /// The kind's style of play, in a few words.
    pub(crate) fn about(self) -> &'static str {
        self.card().1
    }

    fn card(self) -> (&'static str, &'static str) {
        match self {
            Self::Todd => ("todd", "the strongest; perfect at two"),
            Self::Student => ("student", "plays by the card"),
            Self::Sharp => ("sharp", "the most points a turn"),
            Self::Steady => ("steady", "stays on 300, steals when behind"),
            Self::Greedy => ("greedy", "wants it all, and prays for it"),
            Self::Timid => ("timid", "stays as soon as it may"),
            Self::Skeptic => ("skeptic", "todd, but it never prays"),
        }
    }

    /// A player of this kind, for any seat and any rules.
    ///
    /// At a table of two under other rules than Todd's, or to another target up to 20,000,
    /// [`Kind::Todd`] first solves the game, which takes from a moment to several minutes.
    /// [`Kind::Student`] does that at any table, and then takes a second to fit its card.
    pub fn player(self) -> Box<dyn Player> {
        self.player_with(WaitForSolver::Yes)
    }

    pub(crate) fn player_with(self, wait_for_solver: WaitForSolver) -> Box<dyn Player> {
        match self {
            Self::Todd | Self::Skeptic => Box::new(Todd {
                advisor: Advisor::with(wait_for_solver),
                prays: self == Self::Todd,
            }),
            Self::Student => Box::new(Student::new(wait_for_solver)),
            Self::Sharp => Box::new(Sharp::default()),
            Self::Steady => Box::new(Steady),
            Self::Greedy => Box::new(Greedy),
            Self::Timid => Box::new(Timid),
        }
    }
}

impl FromStr for Kind {
    type Err = UnknownKind;

    fn from_str(word: &str) -> Result<Self, UnknownKind> {
        Self::ALL
            .iter()
            .copied()
            .find(|kind| kind.word().eq_ignore_ascii_case(word.trim()))
            .ok_or_else(|| UnknownKind(word.into()))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

//! What a table is told besides its moves. `words` says it.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use super::PlayError;
use crate::files::FileError;
use crate::rules::{Points, Rules};
use crate::setup::GameSetup;

/// How many notes are remembered.
const KEPT: usize = 500;

/// A `String` in one of these is a player's name, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// The target of a game that resets can make all but endless.
    LongGame(Points),
    /// A daily game begins, with the line of the first try if this is not it.
    Daily(Option<String>),
    /// Whoever was to throw first is not at the table, so the second of these does.
    FirstIsAbsent {
        name: String,
        instead: String,
    },
    Unsaved(FileError),
    SavedAgain(PathBuf),
    /// The record was lost, and is now here.
    Rewritten(PathBuf),
    HalfWritten,
    /// An AI waits for the solver, so that a seeded game repeats.
    WaitsForSolver(String),
    MustForfeit {
        name: String,
        complaint: String,
    },
    Chat {
        name: String,
        words: String,
    },
    Nudge {
        name: String,
        whom: String,
    },
    /// It is never said, but only shown in a title.
    YourTurn,
    SitsDown(String),
    Watches(String),
    Leaves(String),
    /// With how long the seat waits for them, during a game.
    Away(String, Option<Duration>),
    /// The line with which they can join again.
    Awaited {
        name: String,
        command: String,
    },
    AsksForSeat(String),
    /// A seat that was asked for is not given, since its connection answers again.
    StillHere(String),
    AsksToJoin(String),
    TurnedAway(String),
    Back(String),
    Leads(String),
    PlayedByAi(String),
    TimeUp(String),
    Removed(String),
    /// Whoever was let into a seat by name is removed.
    TakenBack(String),
    AsksRematch(String),
    Rematch(String),
    TableRestored,
    TableUnsaved(FileError),
    TableSavedAgain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that was not sent: a line of chat has at most {} characters", crate::text::MAX_CHAT)]
pub(crate) struct ChatTooLong;

impl Notice {
    /// A line of chat, if anything of what was typed can be shown.
    pub fn chat(name: String, typed: &str) -> Result<Option<Self>, ChatTooLong> {
        let words = crate::text::clean(typed);
        if words.chars().count() > crate::text::MAX_CHAT {
            return Err(ChatTooLong);
        }
        Ok((!words.is_empty()).then_some(Self::Chat { name, words }))
    }

    /// Whether it is one person's word to the others, and so no part of a game's log.
    pub fn is_chat(&self) -> bool {
        matches!(self, Self::Chat { .. } | Self::Nudge { .. } | Self::AsksRematch(_))
    }

    pub fn absent_first(setup: &GameSetup) -> Option<Self> {
        let name = setup.absent_first()?.into();
        Some(Self::FirstIsAbsent { name, instead: setup.seats().into_iter().next()?.name })
    }

    /// Resets wipe out long games again and again, so their length soars with the target.
    pub fn long_game(rules: &Rules) -> Option<Self> {
        let s = rules.settings();
        (s.target > 20_000 && s.steal && s.reset).then_some(Self::LongGame(s.target))
    }
}

/// Why a game has stopped without a winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    AiPanicked,
    AiRefused(PlayError),
    TurnCap,
    /// A hosted game has had the most moves that one may.
    TooLong(usize),
    /// Whoever runs the game has ended it early, as a lesson does.
    Finished,
    /// Everyone has left it.
    Closed,
}

/// A notice in its place in the log.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// Counts up from 0 through the session.
    pub number: u64,
    /// How many steps came before it.
    pub after: usize,
    pub notice: Notice,
}

/// The latest notes, oldest first.
#[derive(Default)]
pub(super) struct Notes(VecDeque<Note>);

impl Notes {
    pub fn push(&mut self, after: usize, notice: Notice) {
        let number = self.0.back().map_or(0, |note| note.number + 1);
        self.0.push_back(Note { number, after, notice });
        if self.0.len() > KEPT {
            self.0.pop_front();
        }
    }

    /// Keeps the notes in the log when all but its first `steps` are taken back.
    pub fn rewind(&mut self, steps: usize) {
        self.0.iter_mut().for_each(|note| note.after = note.after.min(steps));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Note> + Clone {
        self.0.iter()
    }
}

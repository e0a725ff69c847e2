//! Messages to the people at a table, other than moves. The `words` module turns them into sentences.

use std::path::PathBuf;
use std::time::Duration;

use super::setup::GameSetup;
use crate::files::FileError;
use crate::record::Loss;
use crate::rules::{Points, Rules};

/// With resets, a game to more than this may last for thousands of turns.
const LONG_TARGET: Points = 20_000;

/// A message for the people at a table. A `String` in a variant is a player's name, unless the variant's
/// comment says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// A warning that resets can make a game with this target almost endless.
    LongGame(Points),
    /// A daily game begins, with how its day compares with today.
    Daily(std::cmp::Ordering),
    /// A further try at a daily game begins, with the line to share of the first.
    DailyAgain(String),
    /// `name` was chosen to throw first but is not at the table, so `instead` throws first.
    FirstIsAbsent {
        name: String,
        instead: String,
    },
    /// Something about the setup that is not as expected. This holds the sentence that says so.
    Warning(String),
    Unsaved(FileError),
    SavedAgain(PathBuf),
    /// The record's file was lost, and has been written again at this path.
    Rewritten(PathBuf, Loss),
    /// The resumed record ended in a partly written decision, which was dropped. This holds its text.
    HalfWritten(String),
    /// An AI waits for the solver, so that a seeded game repeats.
    WaitsForSolver(String),
    MustForfeit {
        name: String,
        complaint: String,
    },
    /// An entry has been changed or taken back. This holds the sentences that say so.
    Rewrite(String),
    Renamed {
        old: String,
        new: String,
    },
    Chat {
        name: String,
        words: String,
    },
    Nudge {
        name: String,
        whom: String,
    },
    /// Only shown in the window's title, and never in the log.
    YourTurn,
    SitsDown(String),
    Watches(String),
    Leaves(String),
    /// A person has left or lost their connection. During a game, the duration is how long the table waits
    /// before an AI plays for them.
    Away(String, Option<Duration>),
    /// `name` has lost their connection, and can join again with the ssh `command`.
    Awaited {
        name: String,
        command: String,
    },
    AsksForSeat(String),
    /// A request for this person's seat is refused, because their connection has started to answer again.
    StillHere(String),
    AsksToJoin(String),
    TurnedAway(String),
    Back(String),
    Leads(String),
    PlayedByAi(String),
    TimeUp(String),
    Removed(String),
    /// The guest who was let into this person's seat by name has been removed from it.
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
    /// Makes a line of chat. `Ok(None)` if nothing printable was typed.
    pub fn chat(name: String, typed: &str) -> Result<Option<Self>, ChatTooLong> {
        let words = crate::text::clean(typed);
        if words.chars().count() > crate::text::MAX_CHAT {
            return Err(ChatTooLong);
        }
        Ok((!words.is_empty()).then_some(Self::Chat { name, words }))
    }

    /// Whether this is a message from one person to the others. Those go in the chat, not in the game's
    /// log.
    pub fn is_chat(&self) -> bool {
        matches!(self, Self::Chat { .. } | Self::Nudge { .. } | Self::AsksRematch(_))
    }

    pub fn absent_first(setup: &GameSetup) -> Option<Self> {
        let name = setup.absent_first()?.into();
        Some(Self::FirstIsAbsent { name, instead: setup.occupants().into_iter().next()?.name })
    }

    /// A warning if these rules make for a very long game. Resets wipe out scores again and again, so a
    /// game's length soars with the target.
    pub fn long_game(rules: &Rules) -> Option<Self> {
        let s = rules.settings();
        (s.target > LONG_TARGET && s.has_resets()).then_some(Self::LongGame(s.target))
    }
}

/// A reason to ring a person's terminal bell, and when it arose.
#[derive(Clone, Debug)]
pub(crate) struct BellRequest {
    pub at: std::time::Instant,
    pub notice: Notice,
}

/// What a terminal does to get its person's attention.
pub(crate) struct Alert {
    /// When and why the person's attention was last wanted. The bell rings once, and the reason is the
    /// window's title until they type something.
    pub call: Option<(std::time::Instant, String)>,
    /// The window's title at other times.
    pub title: String,
}

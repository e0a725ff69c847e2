//! What every screen of one person's visit shares.

use super::{Keys, TableReply};
use crate::session::Waker;
use crate::store::Prefs;

pub(crate) struct Context {
    pub prefs: Prefs,
    pub keys: Keys,
    pub mode: Mode,
    /// Whether the person has come in over SSH.
    pub is_guest: bool,
    /// Has the screens refreshed and drawn again, from any thread.
    pub waker: Waker,
    /// What came of the last action, until a front end has been told.
    pub reply: Option<Reply>,
    /// Lines to print once the last screen has closed. The next game replaces `farewell`, but nothing
    /// replaces a warning.
    pub parting_warnings: Vec<String>,
    pub farewell: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    FullScreen,
    /// The line mode, with a person who types as they read.
    Lines,
    /// The line mode, with input that cannot answer a question that it does not expect.
    Script,
}

pub(crate) enum Reply {
    Done,
    /// It is done, and this sentence should be said.
    Note(String),
    Refused(anyhow::Error),
    Table(TableReply),
}

impl Context {
    pub fn new(prefs: Prefs, keys: Keys, mode: Mode, is_guest: bool, waker: Waker) -> Self {
        Self {
            prefs,
            keys,
            mode,
            is_guest,
            waker,
            reply: None,
            parting_warnings: Vec::new(),
            farewell: Vec::new(),
        }
    }
    pub fn is_full_screen(&self) -> bool {
        self.mode == Mode::FullScreen
    }

    pub fn is_attended(&self) -> bool {
        self.mode != Mode::Script
    }

    pub fn note(&mut self, sentence: impl Into<String>) {
        self.reply = Some(Reply::Note(sentence.into()));
    }
}

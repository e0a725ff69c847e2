//! What every front end offers.

use std::sync::Arc;

#[cfg(feature = "net")]
use super::{Denial, Notice};
use super::{Plan, Session, Viewer};
use crate::record::Record;

/// How the setup ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Begin {
    Start,
    Resume,
    Learn,
    Quit,
}

/// Why a person left the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// They asked to, or have gone.
    Quit,
    /// They want another game.
    Again,
    /// Their [`super::Company`] has moved on.
    MovedOn,
}

/// What a person can ask of a [`Page`].
#[cfg(feature = "net")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    /// The page's own question is answered.
    Answer,
    Open,
    Join,
    Start,
    Add,
    Remove,
    Hints,
    Chat,
    Back,
    Quit,
}

/// Something that a [`Page`] lets a person do.
#[cfg(feature = "net")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Button {
    pub wish: Wish,
    pub key: char,
    /// Its command in the line mode.
    pub word: &'static str,
    pub label: &'static str,
    /// The question whose answer it needs, if any.
    pub asks: Option<&'static str>,
}

/// A screen of text and buttons, such as a lobby. With a `question` it takes only the answer.
#[cfg(feature = "net")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Page {
    pub title: String,
    pub lines: Vec<String>,
    /// The latest lines of talk.
    pub talk: Vec<Notice>,
    pub buttons: Vec<Button>,
    pub question: Option<&'static str>,
    /// Why the last reply was refused.
    pub refusal: Option<Denial>,
}

#[cfg(feature = "net")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// With any answer that it asked for.
    Chose(Wish, String),
    /// The page may be out of date.
    Changed,
    Gone,
}

pub(crate) trait Front {
    /// Lets a person change a plan. `unfinished` describes a game that could be resumed.
    fn setup(&mut self, plan: &mut Plan, unfinished: Option<&str>) -> Begin;

    /// Shows a live game, and takes the viewer's moves, until they leave.
    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit;

    /// Steps through a record.
    fn replay(&mut self, record: &Record);

    /// Shows a page until something happens. Half-typed text outlasts a [`Reply::Changed`].
    #[cfg(feature = "net")]
    fn page(&mut self, page: &Page) -> Reply;

    #[cfg(feature = "net")]
    fn waker(&self) -> crate::console::Waker;
}

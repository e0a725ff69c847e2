//! What every front end offers.

use std::sync::Arc;

use super::{Begin, Home, Session, Speed, Viewer};
#[cfg(feature = "net")]
use super::{Denial, Notice};
use crate::ai::Kind;
use crate::ai::review::Review;
use crate::record::Record;

/// Why a person left the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// They asked to, or have gone.
    Quit,
    /// They want another game.
    Again,
    /// They want another, against this AI.
    Next(Kind),
    Home,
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
impl Page {
    pub fn button(&self, wish: Wish) -> Option<&Button> {
        self.buttons.iter().find(|button| button.wish == wish)
    }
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
    /// The first screen, where a person can change the plan.
    fn home(&mut self, home: &mut Home) -> Begin;

    /// The speed at which the person wants games to go.
    fn speed(&mut self) -> Speed;

    /// Shows a live game, and takes the viewer's moves, until they leave.
    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit;

    /// Steps through a record.
    fn replay(&mut self, record: &Record);

    fn review(&mut self, record: &Record, review: &Review);

    /// Lets a person pick one of some things, each a name and a few words, or go back.
    fn pick(&mut self, title: &str, things: &[(String, String)]) -> Option<usize>;

    /// Shows some lines. Headings begin with neither a space nor a dash.
    fn read(&mut self, title: &str, lines: &[String]);

    /// Shows a page until something happens. Half-typed text outlasts a [`Reply::Changed`].
    #[cfg(feature = "net")]
    fn page(&mut self, page: &Page) -> Reply;

    #[cfg(feature = "net")]
    fn waker(&mut self) -> crate::console::Waker;
}

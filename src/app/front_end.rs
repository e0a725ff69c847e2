//! What every front end offers.

use std::sync::Arc;

use super::{Exit, Home, HomeChoice, HostCommand, RoomState, Viewer};
use crate::coach::{Analysis, AnalysisView};
use crate::session::Session;
use crate::store::Speed;

/// Something that a [`HostPage`] lets a person do.
#[derive(Clone)]
pub(crate) struct Button {
    pub command: HostCommand,
    /// A button with no `key` is only for the line mode, and one with no `word` only for the full screen.
    pub key: Option<char>,
    pub word: Option<&'static str>,
    pub label: &'static str,
    /// The prompt for the command's argument, if it needs one.
    pub asks: Option<&'static str>,
}

impl Button {
    /// Whether words may follow its command in the line mode.
    pub fn takes_words(&self) -> bool {
        self.asks.is_some() || matches!(self.command, HostCommand::Hints | HostCommand::Nudge)
    }
}

/// A screen of text and buttons, such as a lobby. With a `question` it takes only the answer.
#[derive(Clone, Default)]
pub(crate) struct HostPage {
    pub title: String,
    pub lines: Vec<String>,
    pub room_state: RoomState,
    /// Whether the person has a place here, which they would lose by leaving.
    pub is_seated: bool,
    /// The game that [`HostCommand::Review`] and [`HostCommand::Record`] show. The front end handles those
    /// two commands itself.
    pub last_game: Option<Arc<Analysis>>,
    pub buttons: Vec<Button>,
    pub question: Option<&'static str>,
    /// Why the last reply was refused, in words.
    pub refusal: Option<String>,
    /// How long until the page is out of date, if time alone will change it.
    pub timeout: Option<std::time::Duration>,
}

impl HostPage {
    pub fn button(&self, command: HostCommand) -> Option<&Button> {
        self.buttons.iter().find(|button| button.command == command)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PageReply {
    /// The chosen command, and the text that was typed for it, which may be empty.
    Chose(HostCommand, String),
    /// The page may be out of date.
    Changed,
    Gone,
}

pub(crate) trait BlockingFrontEnd {
    /// The first screen, where a person can change the setup of the next game.
    fn home(&mut self, home: &mut Home) -> HomeChoice;

    /// The speed at which the person wants games to go.
    fn speed(&mut self) -> Speed;

    /// Shows a live game, and takes the viewer's moves, until they leave.
    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit;

    /// Reviews and replays a game. If the person wants to play on from some point, returns the number of
    /// steps up to that point.
    fn analysis(&mut self, analysis: &Arc<Analysis>, opening: AnalysisView) -> Option<usize>;

    /// Lets a person pick from a list of names with short descriptions. `None` if they go back.
    fn pick(&mut self, title: &str, things: &[(String, String)]) -> Option<usize>;

    fn read(&mut self, title: &str, document: crate::text::Document);

    /// Says what is being waited for, and returns at once.
    fn busy(&mut self, words: &str);

    /// Shows a page until something happens. Half-typed text is kept across a [`PageReply::Changed`].
    fn page(&mut self, page: &HostPage) -> PageReply;

    /// Prepares the front end for hosted play, and returns the waker with which the server wakes it.
    fn join(&mut self) -> crate::console::Waker;
}

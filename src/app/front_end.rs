//! What every front end offers.

use std::sync::Arc;

use super::{Home, HomeChoice, HostCommand, RoomState, Viewer};
use crate::ai::Kind;
use crate::coach::{Analysis, AnalysisView};
use crate::session::Session;
use crate::store::Speed;

/// Why a person left the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// They asked to.
    Quit,
    /// Their terminal has gone, or their input has ended.
    Gone,
    /// They want another game.
    Again,
    /// They want another, against this AI.
    Next(Kind),
    /// They want another, which goes on from so many steps of this one.
    From(usize),
    Home,
    /// Their [`super::HostedTable`] has moved on.
    MovedOn,
}

/// Something that a [`Page`] lets a person do.
#[derive(Clone)]
pub(crate) struct Button {
    pub command: HostCommand,
    /// One without a key is only for the line mode, and one without a word only for the screen.
    pub key: Option<char>,
    pub word: Option<&'static str>,
    pub label: &'static str,
    /// The question whose answer it needs, if any.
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
pub(crate) struct Page {
    pub title: String,
    pub lines: Vec<String>,
    pub room_state: RoomState,
    /// Whether the person has a place here, which they would lose by leaving.
    pub is_seated: bool,
    /// The game that [`HostCommand::Review`] and [`HostCommand::Record`] are of. The front end shows those itself.
    pub last_game: Option<Arc<Analysis>>,
    pub buttons: Vec<Button>,
    pub question: Option<&'static str>,
    /// Why the last reply was refused, in words.
    pub refusal: Option<String>,
    /// How long it will stay true, if it will change by itself.
    pub timeout: Option<std::time::Duration>,
}

impl Page {
    pub fn button(&self, command: HostCommand) -> Option<&Button> {
        self.buttons.iter().find(|button| button.command == command)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// With any answer that it asked for.
    Chose(HostCommand, String),
    /// The page may be out of date.
    Changed,
    Gone,
}

pub(crate) trait FrontEnd {
    /// The first screen, where a person can change the plan.
    fn home(&mut self, home: &mut Home) -> HomeChoice;

    /// The speed at which the person wants games to go.
    fn speed(&mut self) -> Speed;

    /// Shows a live game, and takes the viewer's moves, until they leave.
    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit;

    /// Reviews and replays a game. Gives the steps after which the person wants to play on, if they do.
    fn analysis(&mut self, analysis: &Arc<Analysis>, opening: AnalysisView) -> Option<usize>;

    /// Lets a person pick one of some things, each a name and a few words, or go back.
    fn pick(&mut self, title: &str, things: &[(String, String)]) -> Option<usize>;

    /// Shows some lines. Headings begin with neither a space nor a dash.
    fn read(&mut self, title: &str, lines: &[String]);

    /// Says what is being waited for, and returns at once.
    fn busy(&mut self, words: &str);

    /// The columns in which [`Self::read`] can lay out a table or a chart. A listener has none.
    fn columns(&mut self) -> usize;

    /// Shows a page until something happens. Half-typed text outlasts a [`Reply::Changed`].
    fn page(&mut self, page: &Page) -> Reply;

    /// Readies it for a server, and gives that the way to wake it.
    fn join(&mut self) -> crate::console::Waker;
}

//! What a screen is: state, a description of itself, and what its actions do.

use anyhow::Result;

use super::{Action, Command, Context, Page, Replay, ScorepadModel, TableModel};
use crate::session::BellRequest;

pub(crate) trait Screen {
    fn content(&self, context: &Context) -> Content<'_>;

    /// Carries out one of the actions that its content offers. An error is shown, and the screen stays.
    fn update(&mut self, _action: Action, _text: &str, _context: &mut Context) -> Result<Next> {
        Ok(Next::Stay)
    }

    /// Catches up with other threads before each frame, even while other screens cover this one.
    /// Anything but `Next::Stay` closes those. An error closes this one too.
    fn refresh(&mut self, _context: &mut Context) -> Result<Next> {
        Ok(Next::Stay)
    }

    /// Called when the last screen that covered this one has closed.
    fn uncover(&mut self, _context: &Context) {}

    /// What Esc and the like do.
    fn back(&mut self) -> Next {
        Next::Close
    }

    /// Called once, however the screen is left.
    fn close(&mut self, _context: &mut Context) {}

    /// What the screen needs even while others cover it.
    fn room_status(&self) -> Option<RoomStatus> {
        None
    }
}

/// What a screen shows.
pub(crate) enum Content<'a> {
    Page(Box<Page>),
    /// A live game and a replay have renderers of their own.
    Scorepad(&'a ScorepadModel),
    Table(&'a TableModel),
    Replay(&'a Replay, Vec<Command>),
    /// What is being waited for. Esc goes back, and in the line mode nothing is read meanwhile.
    Busy(&'a str),
    /// Text that is left on the terminal's own screen, to be copied.
    Printout(&'a str),
}

impl From<Page> for Content<'_> {
    fn from(page: Page) -> Self {
        Self::Page(page.into())
    }
}

/// The other players, as they bear on whichever screen is on top.
#[derive(Clone, Default)]
pub(crate) struct RoomStatus {
    /// The latest reason to ring the bell.
    pub call: Option<BellRequest>,
    /// Whether a game is waiting for this person to move.
    pub is_up: bool,
    /// Whether typed words go to a chat.
    pub has_chat: bool,
}

/// What becomes of the stack of screens.
pub(crate) enum Next {
    Stay,
    Open(Box<dyn Screen>),
    /// Closes this screen and opens another.
    Replace(Box<dyn Screen>),
    /// Closes every screen and opens others, the last of them on top.
    Restart(Vec<Box<dyn Screen>>),
    Close,
    /// Closes this screen, and has the one below carry out an action.
    Return(super::Request),
    /// Has the stack carry out one of its own actions.
    Pass(super::Request),
    /// Closes the screens that cover this one.
    Uncover,
    Quit,
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn restart(screen: impl Screen + 'static) -> Self {
        Self::Restart(vec![Box::new(screen)])
    }

    pub fn back_with(action: impl Into<Action>) -> Self {
        Self::Return(action.into().into())
    }
}

//! The table: a loop that draws a live game and turns keys into moves.

mod choosing;
mod controls;
mod felt;
mod layout;
mod log;
mod overlay;
mod paint;
mod scene;
mod scorepad;
#[cfg(test)]
mod tests;
mod tray;

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

pub(super) use felt::Felt;
pub(super) use layout::{Layout, Moment};

use super::pager::Pager;
use super::screen::{Event, Screen};

use crate::session::{Controller, Denial, Exit, Session, Viewer};

use choosing::Choosing;

/// The time between frames while something moves.
const FRAME: Duration = Duration::from_millis(45);

/// What covers the whole table.
enum Cover {
    Page(Box<Pager>),
    /// The log, up to this step or to its end.
    Log(Option<usize>),
    Scores,
}

/// What the next keys answer, in the log's place.
enum Dialog {
    /// The controller's question, with the faces of real dice as far as they are typed.
    Question(crate::session::Asking, String),
    Chat(crate::console::Field),
    Remove(crate::console::Field),
}

struct Table<'a> {
    session: &'a Arc<Session>,
    viewer: &'a Viewer,
    controller: Controller<'a>,
    choosing: Choosing,
    hint: Vec<String>,
    refusal: Option<Denial>,
    dialog: Option<Dialog>,
    cover: Option<Cover>,
    /// When the last step was first seen, if it is to be animated.
    seen: Option<Instant>,
    reviewing: Option<Receiver<Pager>>,
}

pub(super) fn run(screen: &mut Screen, session: &Arc<Session>, viewer: &Viewer) -> Exit {
    let _watch = session.watch(screen.waker());
    let mut table = Table::new(session, viewer);
    loop {
        if viewer.moved_on() {
            return Exit::MovedOn;
        }
        let mut patience = None;
        screen.draw(|canvas| patience = table.paint(canvas));
        match screen.next(patience) {
            Event::Input(input) => {
                if let Some(exit) = table.input(screen, input) {
                    return exit;
                }
            }
            Event::Changed => {}
            Event::Gone => return Exit::Quit,
        }
    }
}

impl<'a> Table<'a> {
    fn new(session: &'a Arc<Session>, viewer: &'a Viewer) -> Self {
        let controller = Controller::new(session, viewer, true);
        Self {
            session,
            viewer,
            choosing: Choosing::new(controller.view().game()),
            controller,
            hint: Vec::new(),
            refusal: None,
            dialog: None,
            cover: None,
            seen: None,
            reviewing: None,
        }
    }

    /// Lets go of whatever belonged to an earlier moment of the game.
    fn catch_up(&mut self, live: &crate::session::Live) {
        if self.controller.catch_up(live) {
            self.choosing = Choosing::new(live.game());
            (self.hint, self.refusal) = Default::default();
            self.dialog.take_if(|dialog| !matches!(dialog, Dialog::Chat(_) | Dialog::Remove(_)));
            self.seen = (!live.pace().speed.scale(100).is_zero()).then(Instant::now);
        }
    }
}

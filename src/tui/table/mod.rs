//! The table: a loop that draws a live game and hands keys to its controller.

mod card;
mod chatting;
mod choices;
mod choosing;
mod controls;
mod cover;
mod dialog;
mod ending;
mod felt;
mod footer;
mod layout;
mod log;
mod lying_dice;
mod menu;
mod paint;
mod paper;
mod replay;
mod scorepad;
mod stage;
mod surround;
#[cfg(test)]
mod tests;
mod tray;
mod tween;

use std::sync::Arc;
use std::time::Instant;

use super::Appearance;
use super::list::List;
use super::screen::{Screen, ScreenEvent};
use super::typing::Typing;
use crate::app::{Controller, Exit, RoomState, Viewer};
use crate::console::TableAction;
use crate::rules::Seat;
use crate::session::{LiveGame, Session};
use crate::store::Setting;
use choosing::Choosing;
use cover::Cover;
use dialog::Dialog;
use ending::GameEnd;
use felt::{Felt, FeltScene};
use layout::TableLayout;
pub(super) use replay::Replay;
use stage::{Phase, Stage};

struct TableScreen<'a> {
    session: &'a Arc<Session>,
    viewer: &'a Viewer,
    controller: Controller,
    room_state: RoomState,
    /// The time of the key or the frame in hand.
    now: Instant,
    position: PositionState,
    /// What takes the keys in the table's place, if anything does.
    dialog: Option<Dialog>,
    cover: Option<Cover>,
    menu: Option<List>,
    replay: Option<Box<Replay>>,
    typing: Typing,
    /// The seat whose turn a key here last ended, and when.
    handed_over: Option<(Seat, Instant)>,
}

/// All that belongs to one position of the game, and goes when it moves.
#[derive(Default)]
struct PositionState {
    steps: usize,
    /// When the step that led to it was first seen, until a key cuts its moment short.
    seen: Option<Instant>,
    choosing: Choosing,
    /// At a hosted table, the key that waits to see whether a word follows, and since when.
    held: Option<(char, Instant)>,
    /// The dice as they were chosen before the last digits, which may yet prove to begin a word.
    before_digits: Option<Choosing>,
    hint: Vec<String>,
    refusal: Option<anyhow::Error>,
    ending: Option<GameEnd>,
}

pub(super) fn run(screen: &mut Screen, session: &Arc<Session>, viewer: &Viewer) -> Exit {
    let _watch = session.watch(screen.waker());
    let mut table = TableScreen::new(session, viewer, &screen.look);
    // This keyboard's speed holds at a table that it hosts. A guest's menu starts from the table's.
    match screen.console.is_remote() {
        true => screen.look.prefs.speed = session.lock().pace().speed,
        false => table.controller.adopt(&screen.look.prefs, Setting::Speed),
    }
    table.dialog = screen.draft.take().map(|field| Dialog::Words(TableAction::Chat, field));
    let exit = loop {
        let Some(room_state) = viewer.room_state() else { break Exit::MovedOn };
        table.room_state = room_state;
        let mut timeout = None;
        screen.draw(|canvas| timeout = table.paint(canvas, Instant::now()));
        table.alert(screen);
        let exit = match table.next(screen, timeout) {
            ScreenEvent::Input(input) => table.input(screen, input, Instant::now()),
            ScreenEvent::Typed(typed) => table.typed(screen, typed, Instant::now()),
            ScreenEvent::Changed => None,
            ScreenEvent::Gone => Some(Exit::Gone),
        };
        if let Some(exit) = exit {
            break exit;
        }
    };
    if let Some(Dialog::Words(TableAction::Chat, field)) = table.dialog {
        screen.draft = Some(field);
    }
    screen.console.alert(None);
    exit
}

impl<'a> TableScreen<'a> {
    fn new(session: &'a Arc<Session>, viewer: &'a Viewer, look: &Appearance) -> Self {
        let mut controller = Controller::new(session, viewer, true);
        controller.adopt(&look.prefs, Setting::Tutor);
        let live = session.lock();
        controller.catch_up(&live);
        Self {
            session,
            viewer,
            controller,
            room_state: RoomState::default(),
            now: Instant::now(),
            position: PositionState {
                steps: live.steps(),
                choosing: Choosing::new(live.game()),
                ..PositionState::default()
            },
            dialog: None,
            cover: None,
            menu: None,
            typing: Typing::default(),
            handed_over: None,
            replay: None,
        }
    }

    fn catch_up(&mut self, live: &LiveGame) {
        if self.controller.catch_up(live) {
            // An undo is no moment.
            let seen = (live.steps() > self.position.steps).then_some(self.now);
            self.position = PositionState {
                steps: live.steps(),
                seen,
                choosing: Choosing::new(live.game()),
                ..PositionState::default()
            };
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Question(..)));
        }
    }

    fn alert(&self, screen: &mut Screen) {
        let live = self.session.lock();
        let (call, is_up) = (self.viewer.call(&live, &self.room_state), self.viewer.is_up(&live));
        // The bell would give away a throw that is still in the air.
        let is_early = is_up && self.is_in_view() && self.stage(&live).steps < live.steps();
        drop(live);
        if !is_early {
            screen.alert(call, is_up);
        }
    }

    fn is_in_view(&self) -> bool {
        self.cover.is_none() && self.menu.is_none() && self.replay.is_none()
    }

    fn stage<'b>(&self, live: &'b LiveGame) -> Stage<'b> {
        let stage = Stage::new(live.record(), live.steps());
        match self.position.seen {
            Some(seen) => stage.after(self.now - seen, live.pace().speed),
            None => stage,
        }
    }
}

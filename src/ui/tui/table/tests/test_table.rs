//! A table on a terminal that is only in memory.

use std::cell::Cell;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::*;
use crate::ai::BotOptions;
use crate::app::{
    Action, Context, Exit, FrontEnd, GameOwner, Keys, Mode, Next, Stack, game_screen,
};
use crate::session::Session;
use crate::solver::WaitForSolver;
use crate::store::{Prefs, Speed};
use crate::ui::console::{Console, Reading};
use crate::ui::tui::Tui;

#[derive(Clone)]
struct TestTerminal(Arc<Mutex<vt100::Parser>>);

impl Write for TestTerminal {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Brings the same game back however it is left, so that a test can go on pressing keys.
struct SitsAgain;

impl GameOwner for SitsAgain {
    fn after(
        self: Box<Self>,
        _: Exit,
        session: &Arc<Session>,
        viewer: &Viewer,
        context: &mut Context,
    ) -> anyhow::Result<Next> {
        Ok(Next::Restart(vec![game_screen(session, viewer, Self, context)]))
    }
}

/// A table of people.
pub(super) struct TestTable {
    pub session: Arc<Session>,
    stack: Stack,
    tui: Tui,
    inbox: Sender<Message>,
    glass: TestTerminal,
    now: Rc<Cell<Instant>>,
}

impl TestTable {
    pub fn at(live: LiveGame, size: (u16, u16), variables: &[(&str, &str)]) -> Self {
        Self::seen_by(Viewer::local(), live, size, variables)
    }

    pub fn seen_by(
        viewer: Viewer,
        live: LiveGame,
        size: (u16, u16),
        variables: &[(&str, &str)],
    ) -> Self {
        let bot_options =
            BotOptions { wait_for_solver: WaitForSolver::No, timeout: Duration::ZERO };
        let session = Session::start(live.at_speed(Speed::Normal), Default::default(), bot_options);
        let parser = vt100::Parser::new(size.1.try_into().unwrap(), size.0.try_into().unwrap(), 0);
        let glass = TestTerminal(Arc::new(Mutex::new(parser)));
        let (console, inbox) = Console::new(Box::new(glass.clone()), Reading::keys());
        let prefs = Prefs::for_environment(|name| {
            variables.iter().find(|variable| variable.0 == name).map(|variable| variable.1.into())
        });
        let keys = Keys::default();
        let mode = Mode::FullScreen;
        let waker = console.waker();
        let mut stack = Stack::new(Context::new(prefs, keys, mode, false, waker));
        let table = game_screen(&session, &viewer, SitsAgain, &mut stack.context);
        stack.apply(Next::Open(table));
        let mut tui = Tui::new(console, size);
        let now = Rc::new(Cell::new(Instant::now()));
        let clock = now.clone();
        tui.clock = Box::new(move || clock.get());
        Self { session, stack, tui, inbox, glass, now }
    }

    pub fn sized(record: &str, size: (u16, u16)) -> Self {
        Self::at(LiveGame::new(Record::parse(record.as_bytes()).unwrap()), size, &[])
    }

    pub fn new(moves: &str) -> Self {
        Self::sized(&format!("{TWO}{moves}"), (80, 23))
    }

    /// Sends keys in one packet.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.send(Message::Bytes(keys.into()))
    }

    pub fn send(&mut self, message: Message) -> &mut Self {
        if let Message::Resize(columns, rows) = message {
            let mut terminal = self.glass.0.lock();
            terminal.set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        }
        self.inbox.send(message).unwrap();
        self.tui.window.collect();
        // This is `Stack::run`, but for its sleep when no key is waiting.
        while let Some(view) = self.stack.view() {
            self.tui.update(&view);
            self.tui.draw(&view);
            if self.tui.window.ahead().next().is_none() {
                break;
            }
            // A window that is too small keeps its table.
            if let Some(request) = self
                .tui
                .next_request(&view)
                .filter(|request| !matches!(request.action, Action::UseLineMode | Action::Quit))
            {
                self.stack.update(request);
            }
        }
        self
    }

    /// Sends keys one by one, as fingers do.
    pub fn types(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.keys(&key.to_string()).wait(120);
        }
        self
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now.update(|now| now + Duration::from_millis(milliseconds));
        self
    }

    /// The screen, and whether it will change by itself.
    pub fn frame(&mut self) -> (String, bool) {
        let view = self.stack.view().unwrap();
        self.tui.update(&view);
        self.tui.draw(&view);
        let moving = self.tui.timeout.is_some();
        let terminal = self.glass.0.lock();
        (
            terminal
                .screen()
                .rows(0, 999)
                .map(|row| row.trim_end().to_owned())
                .collect::<Vec<_>>()
                .join("\n"),
            moving,
        )
    }

    #[track_caller]
    pub fn shows(&mut self, words: &[&str]) -> &mut Self {
        let screen = self.frame().0;
        for words in words.iter() {
            assert!(screen.contains(words), "no {words:?} in:\n{screen}");
        }
        self
    }

    #[track_caller]
    pub fn hides(&mut self, words: &str) -> &mut Self {
        let screen = self.frame().0;
        assert!(!screen.contains(words), "{words:?} in:\n{screen}");
        self
    }

    /// Does so through the table's menu.
    pub fn turn_tutor_on(&mut self) -> &mut Self {
        self.send(Message::Inputs(vec![Input::Esc]));
        self.keys(&"\x1b[B".repeat(6)).keys("\r\x1b[H\r")
    }

    pub fn steps(&self) -> usize {
        self.session.lock().steps()
    }
}

impl Drop for TestTable {
    fn drop(&mut self) {
        self.session.close();
    }
}

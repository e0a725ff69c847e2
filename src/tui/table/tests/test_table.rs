//! A table on a terminal that is only in memory.

use std::io::Write;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::*;
use crate::ai::BotOptions;
use crate::console::{Console, Reading};
use crate::solver::WaitForSolver;
use crate::store::Speed;

#[derive(Clone)]
struct TestTerminal(Arc<Mutex<vt100::Parser>>);

impl Write for TestTerminal {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A table of people.
pub(super) struct TestTable {
    pub table: TableScreen<'static>,
    pub screen: Screen,
    pub inbox: Sender<Message>,
    glass: TestTerminal,
    now: Instant,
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
        let bots = vec![None; live.header().seats.len()];
        let bot_options =
            BotOptions { wait_for_solver: WaitForSolver::No, timeout: Duration::ZERO };
        let session =
            Box::leak(Box::new(Session::start(live.at_speed(Speed::Normal), bots, bot_options)));
        let parser = vt100::Parser::new(size.1.try_into().unwrap(), size.0.try_into().unwrap(), 0);
        let glass = TestTerminal(Arc::new(Mutex::new(parser)));
        let (console, inbox) = Console::new(Box::new(glass.clone()), Reading::keys());
        let look = Appearance::for_environment(|name| {
            variables.iter().find(|variable| variable.0 == name).map(|variable| variable.1.into())
        });
        let table = TableScreen::new(session, Box::leak(Box::new(viewer)), &look);
        Self { table, screen: Screen::new(console, size, look), inbox, glass, now: Instant::now() }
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
            let mut terminal = self.glass.0.lock().unwrap();
            terminal.set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        }
        self.inbox.send(message).unwrap();
        self.screen.drop_keys(|_| true);
        while self.screen.ahead().next().is_some() {
            if let ScreenEvent::Input(input) = self.screen.next(None) {
                self.table.input(&mut self.screen, input, self.now);
            }
        }
        self
    }

    /// Sends keys one by one, as fingers do.
    pub fn types(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|key| _ = self.keys(&key.to_string()).wait(120));
        self
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self
    }

    /// The screen, and whether it will change by itself.
    pub fn frame(&mut self) -> (String, bool) {
        let mut moving = false;
        self.screen.draw(|canvas| moving = self.table.paint(canvas, self.now).is_some());
        let terminal = self.glass.0.lock().unwrap();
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
        words
            .iter()
            .for_each(|words| assert!(screen.contains(words), "no {words:?} in:\n{screen}"));
        self
    }

    #[track_caller]
    pub fn hides(&mut self, words: &str) -> &mut Self {
        let screen = self.frame().0;
        assert!(!screen.contains(words), "{words:?} in:\n{screen}");
        self
    }

    pub fn steps(&self) -> usize {
        self.table.session.lock().steps()
    }
}

impl Drop for TestTable {
    fn drop(&mut self) {
        self.table.session.close();
    }
}

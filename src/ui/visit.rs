//! One person's visit: a stack of screens, run by the front end that suits their terminal.

use anyhow::Result;

use super::console::Console;
use super::plain::Plain;
use super::tui::Tui;
use crate::app::{Context, Keys, Mode, Next, Stack};
use crate::store::Prefs;

pub(crate) struct Visit {
    pub console: Console,
    pub display: Display,
    pub prefs: Prefs,
    pub keys: Keys,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Display {
    /// The full screen, in a window of this size.
    Window((u16, u16)),
    Lines {
        is_attended: bool,
    },
}

impl Visit {
    /// Opens the screen that `first` gives, and runs until the last one closes. The full screen turns
    /// into the line mode if the person asks. Returns the lines to print once the console is given back.
    pub fn run(
        self,
        first: impl FnOnce(&mut Context) -> Result<Next>,
    ) -> (Vec<String>, Result<()>) {
        let Self { mut console, display, prefs, keys } = self;
        let mode = match display {
            Display::Window(_) => Mode::FullScreen,
            Display::Lines { is_attended: true } => Mode::Lines,
            Display::Lines { is_attended: false } => Mode::Script,
        };
        let is_guest = console.is_remote();
        let waker = console.waker();
        let mut stack = Stack::new(Context::new(prefs, keys, mode, is_guest, waker));
        match first(&mut stack.context) {
            Ok(next) => stack.apply(next),
            Err(error) => return (Vec::new(), Err(error)),
        }
        if let Display::Window(size) = display {
            let mut tui = Tui::new(console, size);
            stack.run(&mut tui);
            console = tui.into_console();
        }
        stack.run(&mut Plain::new(console));
        stack.finish()
    }
}

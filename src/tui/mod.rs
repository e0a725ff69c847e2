//! The full-screen front end. It draws through any [`Console`], so guests over SSH get the same.

mod canvas;
mod chart;
mod dice;
mod field;
mod frame;
mod home;
mod letters;
mod list;
#[cfg(feature = "net")]
mod page;
mod pager;
mod screen;
mod setup;
mod table;
mod theme;
mod typing;

use std::sync::Arc;

#[cfg(feature = "net")]
pub(crate) use screen::LARGEST;
pub(crate) use theme::Look;

use crate::ai::review::Review;
use crate::console::Console;
use crate::record::Record;
use crate::session::{Begin, Exit, Front, Home, Session, Speed, Viewer};
use list::Item;
use pager::Pager;
use screen::{Closed, Screen};

pub(crate) struct Tui {
    screen: Screen,
    #[cfg(feature = "net")]
    shown: page::Shown,
}

impl Tui {
    pub fn new(console: Console, size: (u16, u16), look: Look) -> Self {
        Self {
            screen: Screen::new(console, size, look),
            #[cfg(feature = "net")]
            shown: page::Shown::default(),
        }
    }

    /// Whether the last call ended because the person would go on in the line mode.
    pub fn wants_lines(&self) -> bool {
        self.screen.closed == Some(Closed::ForLines)
    }

    pub fn into_parts(self) -> (Console, Look) {
        (self.screen.console, self.screen.look)
    }
}

impl Front for Tui {
    fn home(&mut self, home: &mut Home) -> Begin {
        home::run(&mut self.screen, home)
    }

    fn speed(&mut self) -> Speed {
        self.screen.look.prefs.speed
    }

    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit {
        table::run(&mut self.screen, session, viewer)
    }

    fn replay(&mut self, record: &Record) {
        table::replay::run(&mut self.screen, record);
    }

    fn review(&mut self, record: &Record, review: &Review) {
        Pager::review(record, review).run(&mut self.screen);
    }

    fn pick(&mut self, title: &str, things: &[(String, String)]) -> Option<usize> {
        let items: Vec<Item> = things.iter().map(|(name, about)| Item::new(name, about)).collect();
        list::pick(&mut self.screen, title, &items)
    }

    fn read(&mut self, title: &str, lines: &[String]) {
        Pager::new(title, lines.to_vec()).run(&mut self.screen);
    }

    #[cfg(feature = "net")]
    fn page(&mut self, page: &crate::session::Page) -> crate::session::Reply {
        self.shown.run(&mut self.screen, page)
    }

    #[cfg(feature = "net")]
    fn waker(&mut self) -> crate::console::Waker {
        self.screen.waker()
    }
}

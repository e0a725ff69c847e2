//! The full-screen front end. It draws through any [`Console`], so guests over SSH get the same.

mod canvas;
mod chart;
mod dice;
mod field;
#[cfg(feature = "net")]
mod page;
mod pager;
mod replay;
mod screen;
mod setup;
mod table;
mod theme;

#[cfg(feature = "net")]
pub(crate) use screen::LARGEST;
pub(crate) use theme::Theme;

use std::sync::Arc;

use crate::console::{Console, Keys};
use crate::record::Record;
use crate::session::{Begin, Exit, Front, Plan, Session, Viewer};
use screen::Screen;

/// How the game looks and which letters it takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub theme: Theme,
    pub ascii: bool,
    pub keys: Keys,
}

impl Look {
    /// What a terminal's environment variables ask for. `unicode` holds where they name no locale.
    pub fn for_environment(variable: impl Fn(&str) -> Option<String>, unicode: bool) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let unicode = locale
            .map_or(unicode, |locale| locale.to_lowercase().replace('-', "").contains("utf8"));
        Self {
            theme: if set("NO_COLOR").is_some() { Theme::Mono } else { Theme::Auto },
            ascii: !unicode,
            keys: Keys::default(),
        }
    }
}

pub(crate) struct Tui {
    screen: Screen,
    #[cfg(feature = "net")]
    typing: page::Typing,
}

impl Tui {
    pub fn new(console: Console, size: (u16, u16), look: Look) -> Self {
        Self {
            screen: Screen::new(console, size, look),
            #[cfg(feature = "net")]
            typing: page::Typing::default(),
        }
    }

    /// Shows a review until it is closed.
    pub fn review(&mut self, record: &Record, review: &crate::ai::review::Review) {
        pager::Pager::review(record, review).run(&mut self.screen);
    }
}

impl Front for Tui {
    fn setup(&mut self, plan: &mut Plan, unfinished: Option<&str>) -> Begin {
        setup::run(&mut self.screen, plan, unfinished)
    }

    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit {
        table::run(&mut self.screen, session, viewer)
    }

    fn replay(&mut self, record: &Record) {
        replay::run(&mut self.screen, record);
    }

    #[cfg(feature = "net")]
    fn page(&mut self, page: &crate::session::Page) -> crate::session::Reply {
        page::run(&mut self.screen, &mut self.typing, page)
    }

    #[cfg(feature = "net")]
    fn waker(&self) -> crate::console::Waker {
        self.screen.waker()
    }
}

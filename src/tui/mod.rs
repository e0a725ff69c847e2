//! The full-screen front end. It draws through any [`Console`], so guests over SSH get the same.

mod area;
mod backend;
mod canvas;
mod chart;
mod chat;
mod dice;
mod document;
mod field;
mod hold;
mod home;
mod letters;
mod list;
mod options;
mod page;
mod pager;
mod screen;
mod scroll;
mod setup;
mod table;
mod theme;
mod typing;

use std::sync::Arc;

pub(crate) use screen::LARGEST;
pub(crate) use theme::Appearance;

use crate::app::{BlockingFrontEnd, Exit, Home, HomeChoice, Viewer};
use crate::coach::{Analysis, AnalysisView};
use crate::console::Console;
use crate::session::Session;
use crate::store::Speed;
use list::Item;
use pager::Pager;
use screen::{Closed, Screen};

pub(crate) struct Tui {
    screen: Screen,
    shown: page::PageScreen,
}

impl Tui {
    pub fn new(console: Console, size: (u16, u16), look: Appearance) -> Self {
        Self { screen: Screen::new(console, size, look), shown: page::PageScreen::default() }
    }

    /// Whether the last call ended because the person would go on in the line mode.
    pub fn wants_lines(&self) -> bool {
        self.screen.closed == Some(Closed::ForLines)
    }

    pub fn into_parts(self) -> (Console, Appearance) {
        (self.screen.console, self.screen.look)
    }
}

impl BlockingFrontEnd for Tui {
    fn home(&mut self, home: &mut Home) -> HomeChoice {
        home::run(&mut self.screen, home)
    }

    fn speed(&mut self) -> Speed {
        self.screen.look.prefs.speed
    }

    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit {
        self.shown.give_way(&mut self.screen);
        table::run(&mut self.screen, session, viewer)
    }

    fn analysis(&mut self, analysis: &Arc<Analysis>, opening: AnalysisView) -> Option<usize> {
        let mut shown = table::Replay::new(analysis.clone(), opening, self.screen.waker());
        self.screen.run(&mut shown, table::Replay::draw, |shown, screen, input| {
            shown.key(input, &screen.look.keys).break_value()
        })?
    }

    fn busy(&mut self, words: &str) {
        self.screen.draw(|canvas| {
            canvas.paragraph(area::middle(canvas.area(), 38, 3), words, theme::Ink::Bold);
        });
    }

    fn pick(&mut self, title: &str, things: &[(String, String)]) -> Option<usize> {
        let items: Vec<Item> = things.iter().map(|(name, about)| Item::new(name, about)).collect();
        list::pick(&mut self.screen, title, &items)
    }

    fn read(&mut self, title: &str, document: crate::text::Document) {
        Pager::new(title, document).run(&mut self.screen);
    }

    fn page(&mut self, page: &crate::app::HostPage) -> crate::app::PageReply {
        self.shown.run(&mut self.screen, page)
    }

    fn join(&mut self) -> crate::console::Waker {
        let prefs = &mut self.screen.look.prefs;
        prefs.bell = prefs.chosen.bell.unwrap_or(true);
        self.screen.waker()
    }
}

//! The full screen, with the line mode to fall back on in a window that is too small for it.

use std::sync::Arc;

use crate::app::{BlockingFrontEnd, Exit, Home, HomeChoice, Viewer};
use crate::coach::{Analysis, AnalysisView};
use crate::plain::Plain;
use crate::session::Session;
use crate::store::Speed;
use crate::tui::Tui;

/// Exactly one of the two fields is `Some`. The switch to the line mode is permanent.
pub(crate) struct Fallback {
    tui: Option<Tui>,
    plain: Option<Plain>,
}

impl Fallback {
    pub fn new(tui: Tui) -> Self {
        Self { tui: Some(tui), plain: None }
    }

    fn front(&mut self) -> &mut dyn BlockingFrontEnd {
        match (&mut self.tui, &mut self.plain) {
            (Some(tui), _) => tui,
            (None, Some(plain)) => plain,
            (None, None) => unreachable!("the line mode takes the screen's place at once"),
        }
    }

    /// Calls the current front end. If the person switched to the line mode during the call, repeats it
    /// there.
    fn call<T>(&mut self, mut call: impl FnMut(&mut dyn BlockingFrontEnd) -> T) -> T {
        let result = call(self.front());
        let Some((mut console, look)) =
            self.tui.take_if(|tui| tui.wants_lines()).map(Tui::into_parts)
        else {
            return result;
        };
        console.leave_screen();
        call(self.plain.insert(Plain::new(console, look.keys, look.prefs, true)))
    }
}

impl BlockingFrontEnd for Fallback {
    fn home(&mut self, home: &mut Home) -> HomeChoice {
        self.call(|front| front.home(home))
    }

    fn speed(&mut self) -> Speed {
        self.front().speed()
    }

    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit {
        self.call(|front| front.play(session, viewer))
    }

    fn analysis(&mut self, analysis: &Arc<Analysis>, opening: AnalysisView) -> Option<usize> {
        self.call(|front| front.analysis(analysis, opening))
    }

    fn busy(&mut self, words: &str) {
        self.front().busy(words);
    }

    fn pick(&mut self, title: &str, things: &[(String, String)]) -> Option<usize> {
        self.call(|front| front.pick(title, things))
    }

    fn read(&mut self, title: &str, document: crate::text::Document) {
        self.call(|front| front.read(title, document.clone()));
    }

    fn page(&mut self, page: &crate::app::HostPage) -> crate::app::PageReply {
        self.call(|front| front.page(page))
    }

    fn join(&mut self) -> crate::console::Waker {
        self.front().join()
    }
}

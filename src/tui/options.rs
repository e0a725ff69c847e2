//! The settings, as a list of their own, away from any table.

use super::Appearance;
use super::canvas::Canvas;
use super::list::{Item, List};
use super::screen::{Closed, Screen};
use crate::console::Input;
use crate::store::Setting;
use crate::text::capital;

pub(super) struct Options {
    settings: &'static [Setting],
    offers_lines: bool,
    list: List,
    warning: String,
}

impl Options {
    pub fn new(settings: &'static [Setting], offers_lines: bool) -> Self {
        Self { settings, offers_lines, list: List::default(), warning: String::new() }
    }

    fn items(&self, look: &Appearance) -> Vec<Item> {
        let settings = self.settings.iter().map(|setting| Item::setting(&look.prefs, *setting));
        settings.chain(self.offers_lines.then(Item::line_mode)).collect()
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.list.draw_page(canvas, "Options", &self.items(canvas.look), &self.warning);
    }

    /// Returns whether the list stays open.
    pub fn key(&mut self, screen: &mut Screen, input: Input) -> bool {
        match (self.list.key(input, &self.items(&screen.look)), self.settings.get(self.list.focus))
        {
            (Some(step), Some(setting)) => {
                let failure = screen.look.prefs.change(*setting, step).err();
                let warning = failure.map(|error| error.to_string());
                self.warning = capital(&warning.unwrap_or_default());
            }
            (Some(_), None) => screen.closed = Some(Closed::ForLines),
            (None, _) => {}
        }
        !matches!(input, Input::Esc | Input::Char('q'))
    }
}

//! From flags, the config and the environment to a front end.

use super::Config;
use super::args::{self};
use crate::console::{self, Console};
use crate::plain::Plain;
use crate::session::{Front, Speed};
use crate::text::io_reason;
use crate::tui::{Look, Theme, Tui};

impl args::Look {
    pub(super) fn is_plain(&self) -> bool {
        self.plain || !console::is_capable()
    }

    pub(super) fn speed(&self, config: &Config) -> Speed {
        self.speed.unwrap_or(if self.is_plain() {
            Speed::Instant
        } else {
            config.speed.unwrap_or(Speed::Normal)
        })
    }

    /// Takes over the terminal.
    pub(super) fn tui(&self, config: &Config) -> Result<Tui, String> {
        let mut look = Look::for_environment(|name| std::env::var(name).ok(), cfg!(windows));
        look.ascii |= self.ascii || config.ascii;
        look.theme =
            self.theme.or(config.theme.filter(|_| look.theme != Theme::Mono)).unwrap_or(look.theme);
        look.keys = config.keys;
        let (console, size) = Console::terminal().map_err(|error| {
            format!("cannot use this terminal ({}); try --plain", io_reason(&error))
        })?;
        Ok(Tui::new(console, size, look))
    }

    pub(super) fn front(&self, config: &Config) -> Result<Box<dyn Front>, String> {
        if self.is_plain() {
            return Ok(Box::new(Plain::new(Console::lines(), config.keys, console::is_attended())));
        }
        Ok(Box::new(self.tui(config)?))
    }
}

//! Builds a front end from flags, the config, the menu's saved settings and the environment.

use anyhow::Result;

use super::{User, args};
use crate::app::BlockingFrontEnd;
use crate::console::{self, Console};
use crate::fallback::Fallback;
use crate::files::io_reason;
use crate::plain::Plain;
use crate::store::{Config, PrefChoices, Prefs, Speed, Theme};
use crate::tui::{Appearance, Tui};

/// The saved preferences. The config overrides the menu's settings, which override `defaults`. The caller
/// applies flags on top.
fn stored_prefs(user: &User, config: &Config, defaults: Prefs) -> Prefs {
    // A script's game does not depend on what a person last did at the keyboard.
    let file =
        user.folders.as_ref().filter(|_| console::is_attended()).map(|folders| folders.settings());
    // A damaged file does not keep anyone from playing. It is reported when a setting is next changed.
    let changed =
        file.as_deref().and_then(|file| PrefChoices::remembered(file).ok()).unwrap_or_default();
    let mut prefs = Prefs { file, config: config.prefs, ..defaults };
    prefs.apply(changed);
    prefs.apply(config.prefs);
    prefs
}

impl args::DisplayArgs {
    pub(super) fn is_plain(&self) -> bool {
        self.plain || !console::is_capable()
    }

    /// Opens the front end, which takes over the terminal unless it is the line mode. `tutor` is `--tutor`.
    pub(super) fn front(
        &self,
        user: &User,
        config: &Config,
        tutor: bool,
    ) -> Result<Box<dyn BlockingFrontEnd>> {
        let found = Appearance::for_environment(|name| std::env::var(name).ok());
        let defaults = Prefs { ascii: found.prefs.ascii, ..Prefs::default() };
        let mut prefs = stored_prefs(user, config, defaults);
        prefs.tutor |= tutor;
        prefs.speed =
            self.speed.unwrap_or(if self.is_plain() { Speed::Instant } else { prefs.speed });
        if self.is_plain() {
            return Ok(Box::new(Plain::new(
                Console::lines(),
                config.keys,
                prefs,
                console::is_attended(),
            )));
        }
        prefs.theme = self.theme.unwrap_or(if found.prefs.theme == Theme::Mono {
            Theme::Mono
        } else {
            prefs.theme
        });
        prefs.ascii |= self.ascii;
        let display = Appearance { keys: config.keys, prefs, ..found };
        let (console, size) = Console::terminal().map_err(|error| {
            anyhow::anyhow!("cannot use this terminal ({}); try --plain", io_reason(&error))
        })?;
        Ok(Box::new(Fallback::new(Tui::new(console, size, display))))
    }
}

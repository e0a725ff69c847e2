//! Opens the terminal, with settings from flags, the config, the menu's saved changes and the environment.

use anyhow::Result;

use super::{args, output};
use crate::app::{Config, Context, Next};
use crate::files::io_reason;
use crate::store::{Folders, PrefChoices, Prefs, Speed, Theme};
use crate::ui::console::{self, Console};
use crate::ui::visit::{Display, Visit};

impl args::DisplayArgs {
    pub(super) fn is_plain(&self) -> bool {
        self.plain || !console::is_capable()
    }

    /// Flags override the config, which overrides the menu's changes, which override the environment.
    /// A theme of `auto` in either leaves the choice to `NO_COLOR`.
    fn prefs(&self, folders: Option<&Folders>, config: &Config) -> Prefs {
        let defaults = Prefs::for_environment(|name| std::env::var(name).ok());
        let usual_theme = defaults.theme;
        // A script's game does not depend on what a person last did at the keyboard.
        let file = folders.filter(|_| console::is_attended()).map(Folders::settings);
        // A damaged file does not keep anyone from playing. It is reported when a setting is next changed.
        let changed = file.as_deref().and_then(|file| PrefChoices::remembered(file).ok());
        let mut prefs = Prefs { file, config: config.prefs, ..defaults };
        prefs.apply(changed.unwrap_or_default());
        prefs.apply(config.prefs);
        if prefs.theme == Theme::Auto {
            prefs.theme = usual_theme;
        }
        prefs.apply(PrefChoices {
            speed: self.speed.or(self.is_plain().then_some(Speed::Instant)),
            theme: self.theme,
            ascii: self.ascii.then_some(true),
            ..PrefChoices::default()
        });
        prefs
    }

    /// Runs the screen that `first` opens, and all that follow it. Takes over the terminal meanwhile,
    /// unless this is the line mode.
    pub(super) fn visit(
        &self,
        folders: Option<&Folders>,
        config: &Config,
        first: impl FnOnce(&mut Context) -> Result<Next>,
    ) -> Result<()> {
        let (console, display) = if self.is_plain() {
            (Console::lines(), Display::Lines { is_attended: console::is_attended() })
        } else {
            let (console, size) = Console::terminal().map_err(|error| {
                anyhow::anyhow!("cannot use this terminal ({}); try --plain", io_reason(&error))
            })?;
            (console, Display::Window(size))
        };
        let (farewell, ran) = Visit {
            console,
            display,
            prefs: self.prefs(folders, config),
            keys: config.keys.clone(),
        }
        .run(first);
        let printed = output::lines(farewell);
        ran?;
        // The full screen may have ended because the terminal is gone, so failing to print is no error then.
        if matches!(display, Display::Window(_)) { Ok(()) } else { printed }
    }
}

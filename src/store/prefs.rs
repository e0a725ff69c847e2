//! What a person can change while they play, and the file that remembers it.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, Serialize};

use crate::files;
use crate::files::{FileError, Spelling, TomlFile, TypedValue};
use crate::text::{list, parse_switch, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Speed {
    Instant,
    Fast,
    Normal,
    Slow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    /// Middle tones that read on dark and light backgrounds alike
    #[default]
    Auto,
    /// Brighter, for a dark background
    Dark,
    /// Deeper, for a light background
    Light,
    /// No colour
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Speed,
    Theme,
    Ascii,
    Voices,
    Bell,
    Tutor,
}

impl Setting {
    pub const ALL: [Self; 6] =
        [Self::Speed, Self::Theme, Self::Ascii, Self::Voices, Self::Bell, Self::Tutor];

    /// The setting's key in a config file.
    pub fn key(self) -> &'static str {
        ["speed", "theme", "ascii", "voices", "bell", "tutor"][self as usize]
    }
}

/// The settings that a file names: the config, or `settings.toml`, which holds the menu's changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PrefChoices {
    #[serde(deserialize_with = "one_of")]
    pub speed: Option<Speed>,
    #[serde(deserialize_with = "one_of")]
    theme: Option<Theme>,
    #[serde(deserialize_with = "switch")]
    ascii: Option<bool>,
    #[serde(deserialize_with = "switch")]
    voices: Option<bool>,
    #[serde(deserialize_with = "switch")]
    bell: Option<bool>,
    #[serde(deserialize_with = "switch")]
    tutor: Option<bool>,
}

impl PrefChoices {
    /// Reads the settings that were changed in the menu. An unreadable file counts as empty.
    pub fn remembered(path: &Path) -> Self {
        TomlFile::open(path, Spelling::Strict, |file| file.deserialize()).unwrap_or_default()
    }

    /// Returns `prefs`, overridden by each setting that is given here.
    pub fn apply_to(self, prefs: Prefs) -> Prefs {
        Prefs {
            speed: self.speed.unwrap_or(prefs.speed),
            theme: self.theme.unwrap_or(prefs.theme),
            ascii: self.ascii.unwrap_or(prefs.ascii),
            voices: self.voices.unwrap_or(prefs.voices),
            bell: self.bell.or(prefs.bell),
            tutor: self.tutor.unwrap_or(prefs.tutor),
            ..prefs
        }
    }

    /// Copies one setting's value from `prefs`.
    fn copy(&mut self, setting: Setting, prefs: &Prefs) {
        match setting {
            Setting::Speed => self.speed = Some(prefs.speed),
            Setting::Theme => self.theme = Some(prefs.theme),
            Setting::Ascii => self.ascii = Some(prefs.ascii),
            Setting::Voices => self.voices = Some(prefs.voices),
            Setting::Bell => self.bell = prefs.bell,
            Setting::Tutor => self.tutor = Some(prefs.tutor),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Prefs {
    pub speed: Speed,
    pub theme: Theme,
    pub ascii: bool,
    pub voices: bool,
    /// `None` until the person chooses. The bell is then on only at hosted tables.
    pub bell: Option<bool>,
    pub tutor: bool,
    /// The file in which changes are saved, in the config's format. `None` for a guest or a script.
    pub file: Option<PathBuf>,
    /// What the config sets. At the next start it overrides the changes saved in `file`.
    pub config: PrefChoices,
}

impl Default for Prefs {
    fn default() -> Self {
        Self {
            speed: Speed::Normal,
            theme: Theme::Auto,
            ascii: false,
            voices: true,
            bell: None,
            tutor: false,
            file: None,
            config: PrefChoices::default(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("that is changed, but cannot be remembered: {0}")]
pub(crate) struct NotRemembered(FileError);

impl Prefs {
    pub fn rings(&self) -> bool {
        self.bell == Some(true)
    }

    pub fn is_set_by_config(&self, setting: Setting) -> bool {
        let PrefChoices { speed, theme, ascii, voices, bell, tutor } = self.config;
        match setting {
            Setting::Speed => speed.is_some(),
            Setting::Theme => theme.is_some(),
            Setting::Ascii => ascii.is_some(),
            Setting::Voices => voices.is_some(),
            Setting::Bell => bell.is_some(),
            Setting::Tutor => tutor.is_some(),
        }
    }

    /// A setting's value, as a config spells it.
    pub fn value(&self, setting: Setting) -> String {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        match setting {
            Setting::Speed => word(&self.speed),
            Setting::Theme => word(&self.theme),
            Setting::Ascii => switch(self.ascii),
            Setting::Voices => switch(self.voices),
            Setting::Bell => switch(self.rings()),
            Setting::Tutor => switch(self.tutor),
        }
    }

    /// Moves a setting to its next value, or to its previous one if `step` is -1. The change takes effect
    /// even if it cannot be saved.
    pub fn change(&mut self, setting: Setting, step: isize) -> Result<(), NotRemembered> {
        match setting {
            Setting::Speed => self.speed = cycle(Speed::value_variants(), &self.speed, step),
            Setting::Theme => self.theme = cycle(Theme::value_variants(), &self.theme, step),
            Setting::Ascii => self.ascii ^= true,
            Setting::Voices => self.voices ^= true,
            Setting::Bell => self.bell = Some(!self.rings()),
            Setting::Tutor => self.tutor ^= true,
        }
        // Only this setting is written, since the other values may have come from flags.
        let Some(file) = &self.file else { return Ok(()) };
        let mut choices = PrefChoices::remembered(file);
        choices.copy(setting, self);
        let text = toml::to_string(&choices).map_err(|error| FileError::new(file, error));
        text.and_then(|text| files::replace(file, text.as_bytes())).map_err(NotRemembered)
    }
}

fn switch<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
    TypedValue::parse(deserializer, parse_switch)
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not {}", quote(typed), list(words, "or"))]
struct NotOneOf {
    typed: String,
    words: Vec<String>,
}

/// Reads the same words as the flag of that name does, in any letter case.
pub(super) fn one_of<'de, D: Deserializer<'de>, T: ValueEnum>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    TypedValue::parse(deserializer, |typed| {
        let words: Vec<String> = T::value_variants().iter().map(word).collect();
        T::from_str(typed.trim(), true).map_err(|_| NotOneOf { typed: typed.into(), words })
    })
}

fn word(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The value `step` places after `now` in `all`, wrapping round at either end.
pub(crate) fn cycle<T: Clone + PartialEq>(all: &[T], now: &T, step: isize) -> T {
    let at = all.iter().position(|value| value == now).unwrap_or(0);
    all[(at + all.len()).wrapping_add_signed(step) % all.len()].clone()
}

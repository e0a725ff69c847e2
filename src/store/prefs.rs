//! What a person can change while they play, and the file that remembers it.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::files;
use crate::files::FileError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Speed {
    Instant,
    Fast,
    Normal,
    Slow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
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

    /// Its key in a config.
    pub fn key(self) -> &'static str {
        ["speed", "theme", "ascii", "voices", "bell", "tutor"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Prefs {
    pub speed: Speed,
    pub theme: Theme,
    pub ascii: bool,
    pub voices: bool,
    /// Until it has been chosen, it is on only in company.
    pub bell: Option<bool>,
    pub tutor: bool,
    /// Where changes are remembered, as lines of a config. A guest's are not.
    pub file: Option<PathBuf>,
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
        }
    }
}

impl Prefs {
    pub fn rings(&self) -> bool {
        self.bell == Some(true)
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

    /// Moves a setting to its next value, or with -1 its last. An error is that it is not remembered.
    pub fn change(&mut self, setting: Setting, step: isize) -> Result<(), FileError> {
        match setting {
            Setting::Speed => self.speed = cycle(Speed::value_variants(), &self.speed, step),
            Setting::Theme => self.theme = cycle(Theme::value_variants(), &self.theme, step),
            Setting::Ascii => self.ascii ^= true,
            Setting::Voices => self.voices ^= true,
            Setting::Bell => self.bell = Some(!self.rings()),
            Setting::Tutor => self.tutor ^= true,
        }
        // Only this line is written, since the other values may have come from flags.
        let Some(file) = &self.file else { return Ok(()) };
        let (old, key) = (std::fs::read_to_string(file).unwrap_or_default(), setting.key());
        let others: String =
            old.split_inclusive('\n').filter(|line| !line.starts_with(key)).collect();
        files::replace(file, format!("{key} = \"{}\"\n{others}", self.value(setting)).as_bytes())
    }
}

fn word(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The value so many steps on from `now`, round the ends.
pub(crate) fn cycle<T: Clone + PartialEq>(all: &[T], now: &T, step: isize) -> T {
    let at = all.iter().position(|value| value == now).unwrap_or(0);
    all[(at + all.len()).wrapping_add_signed(step) % all.len()].clone()
}

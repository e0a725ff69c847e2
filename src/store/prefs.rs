//! What a person can change while they play, and the file that remembers it.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, Serialize};

use crate::files::{self, FileError, Spelling, TomlFile, TypedValue};
use crate::text::{SwitchError, list, parse_switch, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Speed {
    Instant,
    Fast,
    Normal,
    Slow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    /// Middle tones that read on dark and light backgrounds alike
    Auto,
    /// Brighter, for a dark background
    Dark,
    /// Deeper, for a light background
    Light,
    /// No colour
    Mono,
}

/// What a setting needs if it is to be offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Needs {
    Nothing,
    FullScreen,
    /// The full screen, and to be the person who runs the table.
    ToLead,
    /// Hints to be allowed.
    Hints,
}

/// Makes [`Setting`], [`Prefs`] and [`PrefChoices`] from one list.
macro_rules! settings {
    ($($setting:ident: $key:ident: $kind:ty = $default:expr, needs $needs:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Setting {
            $($setting),*
        }

        impl Setting {
            pub const ALL: &[Self] = &[$(Self::$setting),*];

            pub fn needs(self) -> Needs {
                match self { $(Self::$setting => Needs::$needs),* }
            }

            /// Its values, as a config spells them.
            pub fn choices(self) -> Vec<String> {
                match self { $(Self::$setting => <$kind>::choices()),* }
            }
        }

        /// The settings that a file names: the config, or `settings.toml`, which holds the menu's changes.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(crate) struct PrefChoices {
            $(#[serde(deserialize_with = "typed")] pub $key: Option<$kind>),*
        }

        impl PrefChoices {
            pub fn has(&self, setting: Setting) -> bool {
                match setting { $(Setting::$setting => self.$key.is_some()),* }
            }

            fn set(&mut self, setting: Setting, text: &str) -> Result<(), BadValue> {
                match setting { $(Setting::$setting => self.$key = Some(<$kind>::read(text)?)),* }
                Ok(())
            }
        }

        #[derive(Clone, Debug)]
        pub(crate) struct Prefs {
            $(pub $key: $kind,)*
            /// The settings that are no longer at a default.
            pub chosen: PrefChoices,
            /// What the config sets. At the next start it overrides the changes saved in `file`.
            pub config: PrefChoices,
            /// The file in which changes are saved, in the config's format. `None` for a guest or a script.
            pub file: Option<PathBuf>,
        }

        impl Default for Prefs {
            fn default() -> Self {
                let none = PrefChoices::default();
                Self { $($key: $default,)* chosen: none, config: none, file: None }
            }
        }

        impl Prefs {
            /// A setting's value, as a config spells it.
            pub fn value(&self, setting: Setting) -> String {
                match setting { $(Setting::$setting => self.$key.word()),* }
            }

            /// Takes each setting that is given.
            pub fn apply(&mut self, choices: PrefChoices) {
                $(if let Some(value) = choices.$key {
                    self.$key = value;
                    self.chosen.$key = Some(value);
                })*
            }
        }
    };
}

settings! {
    Speed: speed: Speed = Speed::Normal, needs ToLead;
    Theme: theme: Theme = Theme::Auto, needs FullScreen;
    Ascii: ascii: bool = false, needs FullScreen;
    Voices: voices: bool = true, needs Nothing;
    Bell: bell: bool = false, needs Nothing;
    Tutor: tutor: bool = false, needs Hints;
}

impl PrefChoices {
    /// Reads the settings that were changed in the menu. There are none if the file is missing.
    pub fn remembered(path: &Path) -> Result<Self, FileError> {
        if !path.exists() {
            return Ok(Self::default());
        }
        TomlFile::open(path, Spelling::Strict, |file| file.deserialize())
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error(transparent)]
    Value(#[from] BadValue),
    #[error("that is changed, but cannot be remembered: {0}")]
    NotRemembered(#[from] FileError),
}

impl Prefs {
    /// Changes a setting. The change takes effect even if it cannot be saved.
    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), SettingError> {
        let mut change = PrefChoices::default();
        change.set(setting, text)?;
        self.apply(change);
        // Only this setting is written, since the other values may have come from flags.
        let Some(file) = &self.file else { return Ok(()) };
        let mut choices = PrefChoices::remembered(file)?;
        choices.set(setting, text)?;
        let text = toml::to_string(&choices).map_err(|error| FileError::new(file, error))?;
        Ok(files::replace(file, text.as_bytes())?)
    }

    /// The defaults that a terminal's environment variables ask for.
    pub fn for_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let theme = if set("NO_COLOR").is_some() { Theme::Mono } else { Theme::Auto };
        Self { theme, ascii: locale.is_some_and(|locale| !is_utf8(&locale)), ..Self::default() }
    }
}

/// Whether a locale, spelled `language[.encoding][@modifier]`, is taken to be UTF-8. Many that name no
/// encoding are, such as `en_IN`.
fn is_utf8(locale: &str) -> bool {
    match locale.split_once('.') {
        Some((_, encoding)) => encoding.to_lowercase().replace('-', "").starts_with("utf8"),
        None => !matches!(locale, "C" | "POSIX"),
    }
}

/// A kind of value that a setting can have.
pub(crate) trait SettingKind: Sized {
    fn choices() -> Vec<String>;
    fn word(&self) -> String;
    fn read(typed: &str) -> Result<Self, BadValue>;
}

impl SettingKind for bool {
    fn choices() -> Vec<String> {
        [false, true].iter().map(Self::word).collect()
    }

    fn word(&self) -> String {
        if *self { "on" } else { "off" }.into()
    }

    fn read(typed: &str) -> Result<Self, BadValue> {
        Ok(parse_switch(typed)?)
    }
}

/// A value with the same words as the flag of that name, in any letter case.
pub(crate) trait Worded: ValueEnum {}

impl Worded for Speed {}
impl Worded for Theme {}

impl<T: Worded> SettingKind for T {
    fn choices() -> Vec<String> {
        T::value_variants().iter().map(Self::word).collect()
    }

    fn word(&self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn read(typed: &str) -> Result<Self, BadValue> {
        T::from_str(typed.trim(), true)
            .map_err(|_| BadValue::NotOneOf { typed: typed.into(), words: T::choices() })
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadValue {
    #[error(transparent)]
    Switch(#[from] SwitchError),
    #[error("{} is not {}", quote(typed), list(words, "or"))]
    NotOneOf { typed: String, words: Vec<String> },
}

pub(crate) fn typed<'de, D: Deserializer<'de>, T: SettingKind>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    TypedValue::parse(deserializer, T::read)
}

/// The value `step` places after `now` in `all`, wrapping round at either end.
pub(crate) fn cycle<T: Clone + PartialEq>(all: &[T], now: &T, step: isize) -> T {
    let at = all.iter().position(|value| value == now).unwrap_or(0);
    all[(at + all.len()).wrapping_add_signed(step) % all.len()].clone()
}

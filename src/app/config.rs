//! The user's config.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_aux::serde_introspection::serde_introspect;
use toml::Spanned;

use super::Keys;
use crate::ai::{Bot, Kind};
use crate::files::{FileError, Spelling, TomlFile, TypedValue};
use crate::record::DiceMode;
use crate::rules::{MAX_POINTS, MAX_SEATS, Points, Rules};
use crate::session::setup::First;
use crate::store::saved_rules::{self, LoadError};
use crate::store::{PrefChoices, Worded, typed};
use crate::text::{self, NumberError, quote, suggestion};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Config {
    pub names: Option<Vec<String>>,
    pub ais: Option<Vec<Bot>>,
    /// The AIs' places in the order of play, counted from 0.
    pub bot_places: Vec<usize>,
    /// The name or path of the rules, and the rules loaded from it.
    pub rules: Option<(String, Rules)>,
    pub target: Option<Points>,
    pub first: Option<First>,
    pub dice: Option<DiceMode>,
    pub prefs: PrefChoices,
    pub keys: Keys,
    /// Why these keys cannot be used at a scorepad. They serve at any other table.
    pub scorepad_clash: Option<FileError>,
    /// The name of rules that could not be opened, and why. [`Config::open`] refuses such a file.
    pub(super) unopened_rules: Option<(String, FileError)>,
}

/// The keys of a config file, except those that are read as [`PrefChoices`].
#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfigFile {
    #[serde(deserialize_with = "names")]
    names: Option<Vec<String>>,
    #[serde(deserialize_with = "ais")]
    ais: Option<Vec<Bot>>,
    #[serde(deserialize_with = "ai_seats")]
    ai_seats: Option<Vec<usize>>,
    #[serde(deserialize_with = "first")]
    first: Option<First>,
    rules: Option<Spanned<TypedValue>>,
    #[serde(deserialize_with = "target")]
    target: Option<Points>,
    #[serde(deserialize_with = "typed")]
    dice: Option<DiceMode>,
    #[serde(deserialize_with = "keys")]
    keys: KeyLines,
}

type KeyLines = BTreeMap<Spanned<String>, TypedValue>;

impl Worded for DiceMode {}

#[derive(Debug, thiserror::Error)]
#[error("there is no setting called {}{}", quote(name), suggestion(name, known.iter().copied()))]
struct UnknownSetting {
    name: String,
    known: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TargetError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("a target is from 1 to {}", text::commas(MAX_POINTS))]
    OutOfRange,
}

impl Config {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let config = Self::open_even_without_rules(path)?;
        match config.unopened_rules {
            Some((_, error)) => Err(error),
            None => Ok(config),
        }
    }

    pub(super) fn open_even_without_rules(path: &Path) -> Result<Self, FileError> {
        TomlFile::open(path, Spelling::Strict, |file| {
            Self::read(file, path.parent().unwrap_or(Path::new("")))
        })
    }

    /// `folder` is where the path of a rules file begins.
    fn read(file: &TomlFile, folder: &Path) -> Result<Self, FileError> {
        refuse_unknown_keys(file)?;
        let lines: ConfigFile = file.deserialize()?;
        let prefs: PrefChoices = file.deserialize()?;
        let load_rules = |line: Spanned<TypedValue>| {
            let name = line.get_ref().text();
            saved_rules::load_from(folder, &name)
                .map_err(|error| (name, file.error_at(&line, error)))
        };
        let rules = lines.rules.map(load_rules).transpose();
        let keys = bind_keys(file, &lines.keys)?;
        let clash_at = |word: &Spanned<String>| {
            let clash = keys.scorepad_clash(word.get_ref())?;
            Some(file.error_at(word, clash))
        };
        Ok(Self {
            names: lines.names,
            ais: lines.ais,
            bot_places: lines.ai_seats.unwrap_or_default(),
            rules: rules.clone().unwrap_or_default(),
            unopened_rules: rules.err(),
            target: lines.target,
            first: lines.first,
            dice: lines.dice,
            prefs,
            scorepad_clash: lines.keys.keys().find_map(clash_at),
            keys,
        })
    }

    /// Refuses keys that cannot be used in a game with these dice.
    pub fn check_keys(&self, dice: DiceMode) -> Result<(), FileError> {
        match &self.scorepad_clash {
            Some(clash) if dice == DiceMode::Scorepad => Err(clash.clone()),
            _ => Ok(()),
        }
    }

    /// The rules and their name. `name` and `target` come from flags, and override this config. If `name`
    /// is given, the config's target is ignored too.
    pub fn rules(
        &self,
        name: Option<&str>,
        target: Option<Points>,
    ) -> Result<(String, Rules), LoadError> {
        let usual = || self.rules.clone().unwrap_or_else(|| ("original".into(), Rules::default()));
        let (target, (name, rules)) = match name {
            Some(name) => (target, saved_rules::load(name)?),
            None => (target.or(self.target), usual()),
        };
        match target {
            Some(target) => Ok((name, rules.with_target(target)?)),
            None => Ok((name, rules)),
        }
    }
}

fn refuse_unknown_keys(file: &TomlFile) -> Result<(), FileError> {
    let known = [serde_introspect::<ConfigFile>(), serde_introspect::<PrefChoices>()].concat();
    match file.keys().find(|key| !known.contains(&key.get_ref().as_ref())) {
        Some(key) => {
            Err(file.error_at(key, UnknownSetting { name: key.get_ref().to_string(), known }))
        }
        None => Ok(()),
    }
}

fn bind_keys(file: &TomlFile, lines: &KeyLines) -> Result<Keys, FileError> {
    let mut keys = Keys::default();
    for (word, key) in lines {
        keys.bind(word.get_ref(), &key.text()).map_err(|error| file.error_at(word, error))?;
    }
    // Clashes are looked for last, so that two actions can swap keys.
    for word in lines.keys() {
        if let Some(clash) = keys.clash(word.get_ref()) {
            return Err(file.error_at(word, clash));
        }
    }
    Ok(keys)
}

pub(crate) fn parse_target(text: &str) -> Result<Points, TargetError> {
    check_target(text::parse_number(text)?)
}

fn check_target(target: Points) -> Result<Points, TargetError> {
    Some(target).filter(|target| (1..=MAX_POINTS).contains(target)).ok_or(TargetError::OutOfRange)
}

fn target<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Points>, D::Error> {
    TypedValue::parse(deserializer, |text| check_target(text::parse_positive(text)?))
}

fn first<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<First>, D::Error> {
    TypedValue::parse(deserializer, |text| {
        if text.is_empty() { Ok(First::Usual) } else { First::parse(text) }
    })
}

fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    for_each_seat(deserializer, text::stored_name)
}

/// A config names only built-in AIs, so that it never runs a program.
fn ais<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Bot>>, D::Error> {
    for_each_seat(deserializer, |kind| kind.parse::<Kind>().map(Bot::BuiltIn))
}

/// Seats are counted from 1 in a file.
fn ai_seats<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<usize>>, D::Error> {
    for_each_seat(deserializer, |seat| match text::parse_positive(seat) {
        Ok(seat) if (1..=MAX_SEATS as u64).contains(&seat) => Ok(seat as usize - 1),
        _ => Err(format!("a seat is from 1 to {MAX_SEATS}")),
    })
}

fn for_each_seat<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<Vec<T>>, D::Error> {
    let items = TypedValue::deserialize(deserializer)?.items();
    if items.len() > MAX_SEATS {
        return Err(D::Error::custom(format_args!("a table has at most {MAX_SEATS} seats")));
    }
    items
        .iter()
        .map(|item| parse(item).map_err(D::Error::custom))
        .collect::<Result<_, _>>()
        .map(Some)
}

fn keys<'de, D: Deserializer<'de>>(deserializer: D) -> Result<KeyLines, D::Error> {
    struct Table;

    impl<'de> Visitor<'de> for Table {
        type Value = KeyLines;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a [keys] table, with lines such as roll = \"r\"")
        }

        fn visit_map<A: MapAccess<'de>>(self, lines: A) -> Result<KeyLines, A::Error> {
            KeyLines::deserialize(MapAccessDeserializer::new(lines))
        }
    }

    deserializer.deserialize_map(Table)
}

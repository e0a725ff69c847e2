//! The user's config, and the choices remembered from the last setup, which share a format.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_aux::serde_introspection::serde_introspect;
use toml::Spanned;

use super::prefs::{PrefChoices, Worded, typed};
use super::saved_rules::LoadError;
use super::{Folders, saved_rules};
use crate::ai::{Bot, Kind};
use crate::console::Keys;
use crate::files::{self, FileError, Spelling, TomlFile, TypedValue};
use crate::record::DiceMode;
use crate::rules::{MAX_POINTS, MAX_SEATS, Points, Rules};
use crate::setup::{First, GameSetup};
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

/// What `last.toml` holds. It is read back as a config.
#[derive(Serialize)]
struct LastSetup<'a> {
    names: &'a [String],
    ais: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ai_seats: Vec<usize>,
    first: &'a str,
    rules: &'a str,
    target: Points,
    dice: DiceMode,
}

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
        TomlFile::open(path, Spelling::Strict, |file| {
            Self::read(file, path.parent().unwrap_or(Path::new("")))
        })
    }

    /// `folder` is where the path of a rules file begins.
    fn read(file: &TomlFile, folder: &Path) -> Result<Self, FileError> {
        refuse_unknown_keys(file)?;
        let (lines, prefs): (ConfigFile, PrefChoices) = (file.deserialize()?, file.deserialize()?);
        let load_rules = |name: Spanned<TypedValue>| {
            saved_rules::load_from(folder, &name.get_ref().text())
                .map_err(|error| file.error_at(&name, error))
        };
        Ok(Self {
            names: lines.names,
            ais: lines.ais,
            bot_places: lines.ai_seats.unwrap_or_default(),
            rules: lines.rules.map(load_rules).transpose()?,
            target: lines.target,
            first: lines.first,
            dice: lines.dice,
            prefs,
            keys: bind_keys(file, &lines.keys)?,
        })
    }

    /// The last setup's choices. They are only a convenience, so any error gives an empty config.
    pub fn remembered(folders: Option<&Folders>) -> Self {
        folders.and_then(|folders| Self::open(&folders.last_setup()).ok()).unwrap_or_default()
    }

    pub fn remember(folders: &Folders, setup: &GameSetup) {
        let has_ai_before_a_person =
            setup.bot_places.iter().any(|place| *place < setup.people.len());
        let last = LastSetup {
            ai_seats: setup
                .bot_places
                .iter()
                .filter(|_| has_ai_before_a_person)
                .map(|place| place + 1)
                .collect(),
            names: &setup.people,
            ais: setup.bots.iter().map(|bot| bot.word()).collect(),
            first: match &setup.first {
                First::Usual => "",
                First::Random => "random",
                First::Named(name) => name,
            },
            rules: &setup.rules_name,
            target: setup.rules.settings().target,
            dice: setup.dice,
        };
        if let Ok(text) = toml::to_string(&last) {
            files::write_best_effort(&folders.last_setup(), text.as_bytes());
        }
    }

    /// Renames someone in the last setup's choices.
    pub fn rename_remembered(folders: &Folders, old: &str, new: &str) {
        if Self::remembered(Some(folders))
            .names
            .is_some_and(|names| names.iter().any(|name| text::is_same(name, old)))
        {
            let mut setup = Self::default().usual_setup(Some(folders));
            setup.rename_person(old, new);
            Self::remember(folders, &setup);
        }
    }

    /// The setup that home opens with. This config comes first, then the last setup's choices, then the
    /// defaults.
    pub fn usual_setup(&self, folders: Option<&Folders>) -> GameSetup {
        let (last, usual) = (Self::remembered(folders), GameSetup::default());
        let target = self
            .target
            .or(last.target.filter(|_| self.rules.is_none() || self.rules == last.rules));
        let chosen = Self { rules: self.rules.clone().or(last.rules), target, ..Self::default() };
        let (rules_name, rules) =
            chosen.rules(None, None).unwrap_or((usual.rules_name, usual.rules));
        let people = self.names.clone().or(last.names).unwrap_or(usual.people);
        let mut bots = self.ais.clone().or(last.ais).unwrap_or_default();
        // A newcomer's first opponent is one that can be beaten.
        bots.resize(
            bots.len().max(2usize.saturating_sub(people.len())),
            Bot::BuiltIn(Kind::Steady),
        );
        let seats_anyone =
            self.names.is_some() || self.ais.is_some() || !self.bot_places.is_empty();
        GameSetup {
            people,
            bots,
            bot_places: if seats_anyone { self.bot_places.clone() } else { last.bot_places },
            rules,
            rules_name,
            first: self.first.clone().or(last.first).unwrap_or_default(),
            dice: self.dice.or(last.dice).unwrap_or_default(),
            ..GameSetup::default()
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
    let (mut keys, mut bound) = (Keys::default(), Vec::new());
    for (word, key) in lines.iter().sorted_by_key(|(word, _)| word.span().start) {
        let action =
            keys.bind(word.get_ref(), &key.text()).map_err(|error| file.error_at(word, error))?;
        bound.push((action, word));
    }
    // Clashes are looked for last, so that two actions can swap keys.
    let clash =
        bound.into_iter().find_map(|(action, word)| Some(file.error_at(word, keys.clash(action)?)));
    clash.map_or(Ok(keys), Err)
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

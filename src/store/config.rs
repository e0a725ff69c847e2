//! The user's config, and the choices remembered from the last setup, which share a format.

use std::path::Path;

use clap::ValueEnum;

use super::{Prefs, Speed, Theme, saved_rules};
use crate::ai::{Bot, Kind};
use crate::console::Keys;
use crate::files::{Entry, Spelling, TomlFile};
use crate::rules::{MAX_POINTS, MAX_SEATS, Points, Rules};
use crate::setup::{First, GameSetup};
use crate::store::Folders;
use crate::text::{list, parse_switch, quote, suggestion};
use crate::{files, text};

const SETTINGS: [&str; 13] = [
    "names", "ais", "first", "rules", "target", "dice", "speed", "theme", "ascii", "tutor",
    "voices", "bell", "keys",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Config {
    pub names: Option<Vec<String>>,
    pub ais: Option<Vec<Bot>>,
    /// A name or a path, and what it holds.
    pub rules: Option<(String, Rules)>,
    pub target: Option<Points>,
    pub first: Option<First>,
    pub manual: Option<bool>,
    pub speed: Option<Speed>,
    pub theme: Option<Theme>,
    pub ascii: Option<bool>,
    pub tutor: Option<bool>,
    pub voices: Option<bool>,
    pub bell: Option<bool>,
    pub keys: Keys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum DiceMode {
    /// The program throws
    Auto,
    /// People throw real dice, and type the faces
    Manual,
}

pub(crate) fn parse_target(text: &str) -> Result<Points, String> {
    Some(text::parse_number(text)?)
        .filter(|target| (1..=MAX_POINTS).contains(target))
        .ok_or_else(|| format!("a target is from 1 to {}", text::commas(MAX_POINTS)))
}

fn one_of<T: ValueEnum>(word: &str) -> Result<T, String> {
    T::from_str(word.trim(), true).map_err(|_| {
        let words = T::value_variants()
            .iter()
            .filter_map(T::to_possible_value)
            .map(|value| value.get_name().to_owned());
        format!("{} is not {}", quote(word), list(&words.collect::<Vec<_>>(), "or"))
    })
}

impl Config {
    pub fn open(path: &Path) -> Result<Self, String> {
        let (file, mut config) = (TomlFile::open(path, Spelling::Strict)?, Self::default());
        let mut bound = Vec::new();
        for entry in &file.entries {
            let read = match entry.key.strip_prefix("keys.") {
                Some(action) => config
                    .keys
                    .bind(action, &entry.text())
                    .map(|action| bound.push((action, entry.line))),
                None => config.set(entry, path.parent().unwrap_or(Path::new(""))),
            };
            read.map_err(|reason| file.fault(entry.line, &reason))?;
        }
        let clash = bound
            .into_iter()
            .find_map(|(action, line)| Some(file.fault(line, &config.keys.clash(action)?)));
        clash.map_or(Ok(config), Err)
    }

    fn set(&mut self, entry: &Entry, folder: &Path) -> Result<(), String> {
        let (text, items) = (entry.text(), entry.items.iter());
        match entry.key.as_str() {
            "names" | "ais" if items.len() > MAX_SEATS => {
                return Err(format!("a table has at most {MAX_SEATS} seats"));
            }
            "names" => {
                self.names =
                    Some(items.map(|name| text::stored_name(name)).collect::<Result<_, _>>()?)
            }
            "ais" => {
                let kinds = items.map(|kind| {
                    kind.parse::<Kind>().map(Bot::BuiltIn).map_err(|unknown| unknown.to_string())
                });
                self.ais = Some(kinds.collect::<Result<_, _>>()?);
            }
            "rules" => self.rules = Some(saved_rules::load_from(folder, &text)?),
            "first" if text.is_empty() => self.first = Some(First::Usual),
            "first" => self.first = Some(First::parse(&text)?),
            "target" => {
                self.target = Some(parse_target(&text::parse_positive(&text)?.to_string())?)
            }
            "dice" => self.manual = Some(one_of::<DiceMode>(&text)? == DiceMode::Manual),
            "speed" => self.speed = Some(one_of(&text)?),
            "theme" => self.theme = Some(one_of(&text)?),
            "ascii" => self.ascii = Some(parse_switch(&text)?),
            "tutor" => self.tutor = Some(parse_switch(&text)?),
            "voices" => self.voices = Some(parse_switch(&text)?),
            "bell" => self.bell = Some(parse_switch(&text)?),
            "keys" => return Err("keys go in a [keys] table, as in roll = \"r\"".into()),
            key => {
                return Err(format!(
                    "there is no setting called {}{}",
                    quote(key),
                    suggestion(key, SETTINGS)
                ));
            }
        }
        Ok(())
    }

    /// Some settings, with those that this config names changed.
    pub fn over(&self, prefs: Prefs) -> Prefs {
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

    /// The last setup's choices. They are only a convenience, so any fault means none.
    pub fn remembered(folders: Option<&Folders>) -> Self {
        folders
            .and_then(|folders| Self::open(&folders.data.join("last.toml")).ok())
            .unwrap_or_default()
    }

    pub fn remember(folders: &Folders, plan: &GameSetup) {
        // JSON's strings and lists are TOML's too.
        let lines = [
            ("names", serde_json::json!(plan.people)),
            ("ais", plan.bots.iter().map(Bot::word).collect()),
            (
                "first",
                match &plan.first {
                    First::Usual => "",
                    First::Random => "random",
                    First::Named(name) => name,
                }
                .into(),
            ),
            ("rules", plan.rules_name.as_str().into()),
            ("target", plan.rules.settings().target.into()),
            ("dice", if plan.manual { "manual" } else { "auto" }.into()),
        ];
        files::write_best_effort(
            &folders.data.join("last.toml"),
            lines.map(|(key, value)| format!("{key} = {value}\n")).concat().as_bytes(),
        );
    }

    /// The rules that flags name, or else this config's, and their name.
    pub fn rules(
        &self,
        name: Option<&str>,
        target: Option<Points>,
    ) -> Result<(String, Rules), String> {
        let (target, (name, rules)) = match name {
            Some(name) => (target, saved_rules::load(name)?),
            None => (
                target.or(self.target),
                self.rules.clone().unwrap_or_else(|| ("original".into(), Rules::default())),
            ),
        };
        Ok((
            name,
            target
                .map_or(Ok(rules.clone()), |target| rules.with_target(target))
                .map_err(|bad| bad.to_string())?,
        ))
    }
}

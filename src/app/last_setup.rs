//! The choices that are remembered from the last game, and from the last scorepad.
//!
//! Each is a file in the config's format. They are only a convenience, so one that cannot be read or
//! written is passed over.

use std::path::PathBuf;

use serde::Serialize;

use super::Config;
use crate::ai::{Bot, Kind};
use crate::files;
use crate::record::DiceMode;
use crate::rules::{Points, Rules};
use crate::session::setup::{First, GameSetup, seated};
use crate::store::Folders;

/// One of the two games that home offers. Each remembers its own people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usual {
    Game,
    Scorepad,
}

#[derive(Serialize)]
struct LastSetup<'a> {
    names: Vec<String>,
    ais: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ai_seats: Vec<usize>,
    first: &'a str,
    rules: &'a str,
    target: Points,
    dice: DiceMode,
}

impl Usual {
    fn file(self, folders: &Folders) -> PathBuf {
        folders.data.join(match self {
            Self::Game => "last.toml",
            Self::Scorepad => "last-scorepad.toml",
        })
    }

    fn read(self, folders: &Folders) -> Option<Config> {
        Config::open_even_without_rules(&self.file(folders)).ok()
    }

    /// The choices of last time. Until score has been kept, a scorepad has the last game's people and rules.
    pub fn remembered(self, folders: Option<&Folders>) -> Config {
        let Some(folders) = folders else { return Config::default() };
        match (self, self.read(folders)) {
            (_, Some(last)) => last,
            (Self::Game, None) => Config::default(),
            (Self::Scorepad, None) => {
                let last = Self::Game.remembered(Some(folders));
                if last.dice == Some(DiceMode::Scorepad) {
                    last
                } else {
                    Config { ais: None, ..last }
                }
            }
        }
    }

    /// The name of the remembered rules, if they would be played and cannot be opened.
    pub fn missing_rules(self, config: &Config, folders: Option<&Folders>) -> Option<String> {
        if config.rules.is_some() {
            return None;
        }
        let (name, _) = self.remembered(folders).unopened_rules?;
        Some(name)
    }

    /// The setup that home offers. The config comes first, then the choices of last time, then the defaults.
    pub fn setup(self, config: &Config, folders: Option<&Folders>) -> GameSetup {
        let last = self.remembered(folders);
        let default = GameSetup::default();
        let keeps_target =
            last.unopened_rules.is_none() && (config.rules.is_none() || config.rules == last.rules);
        let target = config.target.or(last.target.filter(|_| keeps_target));
        let chosen =
            Config { rules: config.rules.clone().or(last.rules), target, ..Config::default() };
        let (rules_name, rules) =
            chosen.rules(None, None).unwrap_or((default.rules_name, default.rules));
        let first = config.first.clone().or(last.first).unwrap_or_default();
        let setup = GameSetup { rules, rules_name, first, ..GameSetup::default() };

        if self == Self::Scorepad {
            // A config that names only whoever sits at the keyboard does not say who keeps score with them.
            let family = config.names.clone().filter(|names| names.len() >= 2);
            let mut people = family.or(last.names).or(config.names.clone()).unwrap_or_default();
            people.retain(|name| *name != GameSetup::unnamed(0));
            let bots = last.ais.unwrap_or_default();
            return GameSetup {
                seats: seated(people, bots, &last.bot_places),
                dice: DiceMode::Scorepad,
                ..setup
            };
        }
        let people =
            config.names.clone().or(last.names).unwrap_or_else(|| vec![GameSetup::unnamed(0)]);
        let mut bots = config.ais.clone().or(last.ais).unwrap_or_default();
        // A newcomer's first opponent is one that can be beaten.
        while people.len() + bots.len() < 2 {
            bots.push(Bot::BuiltIn(Kind::Steady));
        }
        let seats_anyone =
            config.names.is_some() || config.ais.is_some() || !config.bot_places.is_empty();
        let bot_places = if seats_anyone { &config.bot_places } else { &last.bot_places };
        GameSetup {
            seats: seated(people, bots, bot_places),
            dice: config.dice.or(last.dice).unwrap_or_default(),
            ..setup
        }
    }

    pub fn remember(self, folders: &Folders, setup: &GameSetup) {
        let last = LastSetup {
            names: setup.people(),
            // A config names no program, so a bot that is one is not remembered.
            ais: setup
                .bots()
                .iter()
                .filter(|bot| matches!(bot, Bot::BuiltIn(_)))
                .map(Bot::word)
                .collect(),
            ai_seats: setup.bot_places().iter().map(|place| place + 1).collect(),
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
            files::write_best_effort(&self.file(folders), text.as_bytes());
        }
    }

    /// Changes some of the remembered choices, and leaves the rest as they are.
    fn edit(self, folders: &Folders, change: impl FnOnce(&mut toml::Table)) {
        let file = self.file(folders);
        if self == Self::Scorepad && !file.exists() {
            return;
        }
        let text = self.read(folders).and_then(|_| std::fs::read_to_string(&file).ok());
        let mut table = text.and_then(|text| text.parse().ok()).unwrap_or_default();
        change(&mut table);
        files::write_best_effort(&file, table.to_string().as_bytes());
    }

    /// Rules that have just been chosen or saved are the next game's, and the next scorepad's too.
    pub fn remember_rules(folders: &Folders, name: &str, rules: &Rules) {
        for usual in [Self::Game, Self::Scorepad] {
            usual.edit(folders, |table| {
                table.insert("rules".into(), name.into());
                table.insert("target".into(), rules.settings().target_score().into());
            });
        }
    }

    /// Changes the people of last time, in both games. `change` returns whether it has changed any.
    pub fn change_people(folders: &Folders, mut change: impl FnMut(&mut GameSetup) -> bool) {
        for usual in [Self::Game, Self::Scorepad] {
            if usual.read(folders).is_some_and(|last| last.names.is_some()) {
                let mut setup = usual.setup(&Config::default(), Some(folders));
                if change(&mut setup) {
                    usual.remember(folders, &setup);
                }
            }
        }
    }
}

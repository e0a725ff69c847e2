//! The rules, target and Gods that a table's host has chosen on a standing server, in place of the server's
//! defaults.
//!
//! No choice here can start the solver: under other rules than the server's, AIs and hints use only what is
//! solved already.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::table_handle::TableHandle;
use crate::app::{Action, Command, Content, Context, Field, HostAction, Next, Page, Row, Screen};
use crate::house::{self, PRESETS};
use crate::rules::{BadRules, Points};
use crate::setup::GameSetup;
use crate::text::{NumberError, SwitchError, commas, list, parse_number, parse_switch};

/// The word for the server's own rules.
const USUAL: &str = "usual";
const TARGETS: RangeInclusive<Points> = 500..=20_000;
const STEP: Points = 500;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct GameOptions {
    preset: Option<String>,
    target: Option<Points>,
    gods: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OptionsError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Switch(#[from] SwitchError),
    #[error(transparent)]
    Rules(#[from] BadRules),
    #[error("the rules are {}", list(&PRESETS.iter().map(|preset| preset.0).chain([USUAL]).collect::<Vec<_>>(), "or"))]
    NoSuchPreset,
    #[error("a target is from {} to {}, in steps of {STEP}", commas(*TARGETS.start()), commas(*TARGETS.end()))]
    Target,
}

impl GameOptions {
    /// These options with the rules, the target or the Gods set from `words`. `command` says which of the
    /// three.
    pub fn with(mut self, command: HostAction, words: &str) -> Result<Self, OptionsError> {
        match command {
            HostAction::Rules => {
                self.preset = Some(words.to_lowercase()).filter(|name| name != USUAL)
            }
            HostAction::Target => self.target = Some(parse_number(words)?),
            _ => self.gods = Some(parse_switch(words)?),
        }
        Ok(self)
    }

    /// The server's `usual` setup with these options applied. A guest can name only a preset, never a file.
    pub fn apply(&self, usual: &GameSetup) -> Result<GameSetup, OptionsError> {
        let mut setup = GameSetup { gods: self.gods.unwrap_or(usual.gods), ..usual.clone() };
        if let Some(name) = &self.preset {
            setup.rules = house::preset(name).ok_or(OptionsError::NoSuchPreset)?;
            setup.rules_name = house::name(&setup.rules).into();
        }
        match self.target {
            Some(target) if TARGETS.contains(&target) && target % STEP == 0 => {
                setup.rules = setup.rules.with_target(target)?
            }
            Some(_) => return Err(OptionsError::Target),
            None => {}
        }
        Ok(setup)
    }
}

/// The menu in which a table's host changes them.
pub(super) struct GameOptionsMenu(pub TableHandle);

impl Screen for GameOptionsMenu {
    fn content(&self, _: &Context) -> Content<'_> {
        let usual = &self.0.registry.service.policy.setup;
        let chosen = self.0.look(|room, _| (room.choice.preset.clone(), room.setup.clone()));
        let (preset, setup) = chosen.unwrap_or((None, usual.clone()));
        let row = |command, label, about: String, field| {
            Row::with_field(Command::new(command, label).about(about), field)
        };

        let names: Vec<&str> =
            [USUAL].into_iter().chain(PRESETS.iter().map(|preset| preset.0)).collect();
        let about = PRESETS
            .iter()
            .find(|known| Some(known.0) == preset.as_deref())
            .map(|known| known.1.into());
        let about =
            about.unwrap_or_else(|| format!("this server's: {}", house::summary(&usual.rules)));
        let targets: [Points; 8] = [1000, 2000, 3000, 4000, 5000, 10_000, 15_000, 20_000];
        let target = Field::choice(commas(setup.rules.settings().target), &targets.map(commas));
        let rows = vec![
            row(
                HostAction::Rules,
                "Rules",
                about,
                Field::choice(preset.unwrap_or(USUAL.into()), &names),
            ),
            row(HostAction::Target, "Target", String::new(), target),
            row(
                HostAction::Gods,
                "The Gods",
                "they answer prayers, or spurn them".into(),
                Field::switch(setup.gods),
            ),
        ];
        Page::menu("The game", rows).into()
    }

    fn update(&mut self, action: Action, text: &str, _: &mut Context) -> anyhow::Result<Next> {
        if let Action::Host(command) = action {
            self.0.run(command, text)?;
        }
        Ok(Next::Stay)
    }
}

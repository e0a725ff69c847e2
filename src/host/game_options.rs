//! The rules, target and Gods that a table's host has chosen on a standing server, in place of the server's
//! defaults.
//!
//! No choice here can start the solver: under other rules than the server's, AIs and hints use only what is
//! solved already.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::app::HostAction;
use crate::house::{self, PRESETS};
use crate::rules::{BadRules, Points};
use crate::session::setup::GameSetup;
use crate::text::{NumberError, SwitchError, commas, list, parse_number, parse_switch};

/// The word for the server's own rules.
pub(super) const USUAL: &str = "usual";
const TARGETS: RangeInclusive<Points> = 500..=20_000;
const STEP: Points = 500;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct GameOptions {
    pub preset: Option<String>,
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
                self.preset = Some(words.to_lowercase()).filter(|name| name != USUAL);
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
                setup.rules = setup.rules.with_target(target)?;
            }
            Some(_) => return Err(OptionsError::Target),
            None => {}
        }
        Ok(setup)
    }
}

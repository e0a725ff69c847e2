//! The rules, target and Gods that a table's host has chosen on a standing server, in place of the server's
//! defaults.
//!
//! No choice here can start the solver: under other rules than the server's, AIs and hints use only what is
//! solved already.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::app::{BlockingFrontEnd, HostCommand};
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
    pub fn with(mut self, command: HostCommand, words: &str) -> Result<Self, OptionsError> {
        match command {
            HostCommand::Rules => {
                self.preset = Some(words.to_lowercase()).filter(|name| name != USUAL)
            }
            HostCommand::Target => self.target = Some(parse_number(words)?),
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

/// Offers menus for one change to the setup, and returns the change as a command with its argument. `None`
/// if the person goes back.
pub(super) fn ask(
    front: &mut dyn BlockingFrontEnd,
    setup: &GameSetup,
    usual: &GameSetup,
) -> Option<(HostCommand, String)> {
    let gods = |on| if on { "on" } else { "off" };
    let parts = [
        ("Rules", house::name(&setup.rules).to_owned()),
        ("Target", commas(setup.rules.settings().target)),
        ("The Gods", format!("{} (they answer prayers, or spurn them)", gods(setup.gods))),
    ];
    let parts = parts.map(|(part, now)| (part.to_owned(), now));
    let (command, title, mut things): (_, _, Vec<(String, String)>) = match front
        .pick("The game", &parts)?
    {
        0 => {
            let presets = PRESETS.iter().map(|preset| (preset.0.into(), preset.1.into()));
            let own = (USUAL.into(), format!("this server's: {}", house::summary(&usual.rules)));
            (HostCommand::Rules, "Rules", presets.chain([own]).collect())
        }
        1 => {
            let targets: [Points; 8] = [1000, 2000, 3000, 4000, 5000, 10_000, 15_000, 20_000];
            (
                HostCommand::Target,
                "Target",
                targets.map(|target| (commas(target), String::new())).into(),
            )
        }
        _ => return Some((HostCommand::Gods, gods(!setup.gods).into())),
    };
    let picked = front.pick(title, &things)?;
    Some((command, things.swap_remove(picked).0))
}

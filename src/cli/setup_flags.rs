//! Builds a new game's `GameSetup` from flags, the config and remembered choices.

use anyhow::{Context, Result};

use super::User;
use super::args::{self, PlayArgs};
use crate::ai::{Bot, Kind};
use crate::app::{Config, Usual};
use crate::record::DiceMode;
use crate::rules::Rules;
use crate::session::setup::{Entrant, GameSetup, seated};
use crate::text::parse_scores;

impl args::RuleSetArgs {
    pub(super) fn is_given(&self) -> bool {
        self.rules.is_some() || self.target.is_some()
    }

    /// The rules that these flags name, or else the config's, and their name.
    pub(super) fn load(&self, config: &Config) -> Result<(String, Rules)> {
        Ok(config.rules(self.rules.as_deref(), self.target)?)
    }
}

impl args::GameArgs {
    /// The game that these flags ask for. Seats that they leave open are filled as usual.
    pub(super) fn setup(&self, user: &User, config: &Config) -> Result<GameSetup> {
        let (rules_name, rules) = self.rules.load(config)?;
        let usual_people = || {
            let first = || Usual::Game.remembered(user.folders.as_ref()).names?.into_iter().next();
            config
                .names
                .clone()
                .unwrap_or_else(|| vec![first().unwrap_or_else(|| GameSetup::unnamed(0))])
        };
        let people = if self.player.is_empty() && self.ai.len() < 2 {
            usual_people()
        } else {
            self.player.clone()
        };
        let bots = match &config.ais {
            _ if !self.ai.is_empty() => self.ai.clone(),
            Some(ais) if self.player.len() < 2 && people.len() + ais.len() >= 2 => ais.clone(),
            _ => vec![Bot::BuiltIn(Kind::Todd); 2usize.saturating_sub(people.len())],
        };
        let first = self.first.clone().or(config.first.clone()).unwrap_or_default();
        let names_no_seat = self.player.is_empty() && self.ai.is_empty();
        let bot_places = if names_no_seat { &config.bot_places[..] } else { &[] };
        Ok(GameSetup {
            seats: seated(people, bots, bot_places),
            first,
            rules,
            rules_name,
            gods: self.gods,
            dice: if self.scorepad { DiceMode::Scorepad } else { DiceMode::Auto },
            ..GameSetup::default()
        })
    }
}

impl PlayArgs {
    fn dice(&self) -> Option<DiceMode> {
        self.dice.or(self.game.scorepad.then_some(DiceMode::Scorepad))
    }

    /// Whether a scorepad is asked for, and the flags do not say who plays at it.
    pub(super) fn is_usual_scorepad(&self) -> bool {
        self.dice() == Some(DiceMode::Scorepad)
            && self.game.ai.is_empty()
            && self.game.player.len() < 2
    }

    /// Whether any flag says what the game is to be, beyond its dice.
    pub(super) fn has_choices(&self) -> bool {
        let game = &self.game;
        !game.player.is_empty()
            || game.first.is_some()
            || game.rules.is_given()
            || self.scores.is_some()
            || self.marked_in.is_some()
    }

    /// The scorepad of last time, with whatever the flags change. Its people may be too few.
    pub(super) fn scorepad_setup(
        &self,
        user: &User,
        config: &Config,
        usual: GameSetup,
    ) -> Result<GameSetup> {
        let mut setup = self.game.setup(user, config)?;
        if !self.game.player.is_empty() {
            setup.seats.retain(Entrant::is_person);
            return self.with_start(GameSetup { dice: DiceMode::Scorepad, ..setup });
        }
        if !names_a_table(config) {
            setup.seats = usual.seats;
        }
        if self.game.rules.rules.is_none() {
            let target = self.game.rules.target.unwrap_or(usual.rules.settings().target);
            setup.rules = usual.rules.with_target(target)?;
            setup.rules_name = usual.rules_name;
        }
        self.with_start(GameSetup { dice: DiceMode::Scorepad, ..setup })
    }

    /// Any game flag skips home. So does `--plain` for a script, which has no use for a menu.
    pub(super) fn skips_home(&self, display: &args::DisplayArgs) -> bool {
        let game = &self.game;
        let seats = !game.player.is_empty()
            || !game.ai.is_empty()
            || game.first.is_some()
            || self.scores.is_some()
            || self.marked_in.is_some();
        let rules = game.rules.is_given() || self.dice().is_some() || self.seed.is_some();
        seats
            || rules
            || game.record.is_some()
            || game.tutor
            || display.speed.is_some()
            || (display.plain && !crate::ui::console::is_attended())
    }

    pub(super) fn setup(&self, user: &User, config: &Config) -> Result<GameSetup> {
        let mut setup = self.game.setup(user, config)?;
        setup.dice = self.dice().or(config.dice.filter(|_| !setup.gods)).unwrap_or_default();
        let setup = self.with_start(setup)?;
        self.check(&setup)?;
        Ok(setup)
    }

    /// Adds the scores that the game goes on from.
    fn with_start(&self, mut setup: GameSetup) -> Result<GameSetup> {
        let seats = Some(setup.seats.len()).filter(|seats| *seats >= 2);
        let scores = self.scores.as_deref().map(|scores| parse_scores(&scores.join(" "), seats));
        setup.scores = scores.transpose().context("--scores")?;
        setup.marked_in.clone_from(&self.marked_in);
        Ok(setup)
    }

    pub(super) fn check(&self, setup: &GameSetup) -> Result<()> {
        if let Some(first) = &self.game.first {
            setup.check_first(first).context("--first")?;
        }
        Ok(setup.check()?)
    }
}

/// Whether the config names enough people for a scorepad.
pub(super) fn names_a_table(config: &Config) -> bool {
    config.names.as_ref().is_some_and(|names| names.len() >= 2)
}

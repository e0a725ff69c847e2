//! Any player that is not a person, as given on the command line.

use std::str::FromStr;
use std::time::Duration;

use super::exec::Exec;
use super::{Kind, UnknownKind};
use crate::rules::Game;
use crate::solver::WaitForSolver;
use crate::table::Player;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Bot {
    BuiltIn(Kind),
    /// A shell command that speaks the bot protocol.
    Exec(String),
}

/// How long bots may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BotOptions {
    pub wait_for_solver: WaitForSolver,
    /// How long an external bot may take over each answer.
    pub timeout: Duration,
}

impl Bot {
    /// The bot's kind, as a record writes it. A record never holds an external bot's command.
    pub fn word(&self) -> &'static str {
        match self {
            Self::BuiltIn(kind) => kind.word(),
            Self::Exec(_) => "exec",
        }
    }

    /// The game whose solution this bot would use to play `game`. `None` if the bot uses no solution.
    pub fn game_to_solve(&self, game: &Game) -> Option<Game> {
        match self {
            Self::BuiltIn(Kind::Todd | Kind::Skeptic) => Some(game.clone()),
            Self::BuiltIn(Kind::Student) => Game::new(game.rules().clone(), 2).ok(),
            _ => None,
        }
    }

    pub fn player(&self, bot_options: BotOptions) -> Box<dyn Player> {
        match self {
            Self::BuiltIn(kind) => kind.player_with(bot_options.wait_for_solver),
            Self::Exec(command) => Box::new(Exec::new(command.clone(), bot_options.timeout)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadBot {
    #[error(transparent)]
    Kind(#[from] UnknownKind),
    #[error("{0}. To seat a program, give the command that runs it, as in 'exec:python3 bot.py'")]
    LikeProgram(UnknownKind),
    #[error("`exec:` needs a command after it")]
    NoCommand,
}

impl FromStr for Bot {
    type Err = BadBot;

    fn from_str(text: &str) -> Result<Self, BadBot> {
        match text.split_once(':').filter(|(word, _)| word.eq_ignore_ascii_case("exec")) {
            Some((_, command)) if command.trim().is_empty() => Err(BadBot::NoCommand),
            Some((_, command)) => Ok(Self::Exec(command.to_owned())),
            None if text.contains(['.', '/', '\\', ' ']) => {
                text.parse().map(Self::BuiltIn).map_err(BadBot::LikeProgram)
            }
            None => Ok(Self::BuiltIn(text.parse()?)),
        }
    }
}

impl std::fmt::Display for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::BuiltIn(kind) => kind.fmt(f),
            Self::Exec(command) => f.pad(&format!("exec:{}", crate::text::clean(command))),
        }
    }
}

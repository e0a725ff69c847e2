//! The built-in players, and the [`Advisor`] that the best of them plays by.
//!
//! ```
//! use farkle::ai::Kind;
//! use farkle::rules::{Game, Rules};
//! use farkle::table::{Seed, Table};
//!
//! let mut players = [Kind::Todd.player(), "greedy".parse::<Kind>()?.player()];
//! let mut table = Table::with_gods(Game::new(Rules::default(), 2)?, Seed::from(1));
//! assert!(table.run(&mut players, 10_000).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod arena;
mod bot;
mod characters;
mod exec;
mod kind;
#[cfg(test)]
#[cfg(feature = "program")]
mod properties;
pub(crate) mod protocol;
mod sharp;
mod student;
#[cfg(test)]
mod tests;
mod todd;

pub use crate::solver::{Advice, Advisor, Ranked};
pub(crate) use bot::{Bot, BotOptions};
pub use kind::{Kind, UnknownKind};
pub(crate) use student::{CardResult, NEVER, StudyCard};

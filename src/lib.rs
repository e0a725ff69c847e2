//! Todd's Farkle: a family's dice game of steals, resets and hot dice.
//!
//! ```
//! use farkle::ai::Kind;
//! use farkle::rules::{Game, Rules};
//! use farkle::table::{Seed, Table};
//!
//! let mut table = Table::new(Game::new(Rules::default(), 3)?, Seed::from(42));
//! let mut players = [Kind::Timid, Kind::Steady, Kind::Greedy].map(Kind::player);
//! if let Some(winner) = table.run(&mut players, 10_000) {
//!     println!("seat {winner} wins: {:?}", table.game().scorepad().scores());
//! }
//! # Ok::<(), farkle::rules::Refusal>(())
//! ```
//!
//! | module | what it offers |
//! |---|---|
//! | [`rules`] | the state machine, and house rules as data |
//! | [`house`] | the rule sets that come with the program |
//! | [`gods`] | the Farkle Gods, a layer over the dice |
//! | [`table`] | the turn loop, and the [`Player`](table::Player) and [`DiceSource`](table::DiceSource) that plug into it |
//! | [`record`] | reading and writing saved games |
//! | [`ai`] | the built-in players, and ranked moves with their chances of winning |
//!
//! With `default-features = false` this is all that is built, with no terminal, argument or network crate.

// What is there only for the program, or for a host's guests, is unused without them.
#![cfg_attr(not(feature = "net"), allow(dead_code, unused_imports))]

pub mod ai;
#[cfg(feature = "program")]
mod app;
#[cfg(feature = "program")]
mod cli;
#[cfg(feature = "program")]
mod coach;
mod files;
pub mod gods;
#[cfg(feature = "net")]
mod host;
pub mod house;
#[cfg(any(feature = "internals", all(test, feature = "net")))]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "program")]
mod league;
pub mod record;
pub mod rules;
#[cfg(feature = "program")]
mod session;
mod solver;
#[cfg(feature = "program")]
mod store;
pub mod table;
mod text;
#[cfg(feature = "program")]
mod ui;

#[cfg(feature = "program")]
pub use cli::main;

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
//! | [`gods`] | the Farkle Gods, a layer over the dice |
//! | [`table`] | the turn loop, and the [`Player`](table::Player) and [`DiceSource`](table::DiceSource) that plug into it |
//! | [`record`] | reading and writing saved games |
//! | [`ai`] | the built-in players, and ranked moves with their chances of winning |

// Without a host, what the front ends offer to guests is never used.
#![cfg_attr(not(feature = "net"), allow(dead_code, unused_imports))]

pub mod ai;
mod app;
mod cli;
mod coach;
mod files;
pub mod gods;
#[cfg(feature = "net")]
mod host;
mod house;
#[cfg(any(feature = "internals", all(test, feature = "net")))]
#[doc(hidden)]
pub mod internals;
mod league;
pub mod record;
pub mod rules;
mod session;
mod solver;
mod store;
pub mod table;
mod text;
mod ui;

pub use cli::main;

//! The rules of the game as a state machine, with no I/O, clock or random numbers.
//!
//! A [`Game`] says what it [needs](Game::need): a [`Move`] from a seat, a throw of some dice, or nothing.
//! Given that input, it answers with [`Event`]s, or with a [`Refusal`] that changes nothing.
//!
//! ```
//! use farkle::rules::{Dice, Game, Move, Need, Refusal, Rules, Seat};
//!
//! let mut game = Game::new(Rules::default(), 2)?;
//! game.play(Move::Roll(Dice::NONE))?;
//! assert_eq!(game.need(), Need::Dice(6));
//! game.throw("1 1 1 2 3 4".parse()?)?;
//!
//! // Two of the 1s score, but a first stay takes 500.
//! let refused = game.play(Move::Stay("1 1".parse()?));
//! assert!(matches!(refused, Err(Refusal::NotIn { .. })));
//!
//! game.play(Move::Stay(game.all_that_score()))?;
//! assert_eq!(game.scorepad().scores(), [1000, 0]);
//! assert_eq!(game.need(), Need::Choice(Seat::new(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! House rules are plain data: change some [`Settings`], and validate them into [`Rules`].
//!
//! ```
//! use farkle::rules::{Rules, Settings};
//!
//! let mut settings = Settings::default();
//! settings.three_pairs = 750;
//! let rules = Rules::new(settings)?;
//! assert_eq!(rules.score("2 2 3 3 4 4".parse()?), Some(750));
//! assert_eq!(Rules::default().score("2 2 3 3 4 4".parse()?), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod after_turn;
#[cfg(test)]
pub(crate) mod arbitrary;
mod bad_rules;
mod by_hand;
mod dice;
mod entry;
mod event;
mod faces;
mod game;
mod legal;
mod points;
mod pose;
mod refusal;
mod scorepad;
mod scoring;
mod seat;
mod seat_change;
mod seating;
mod set;
mod settings;
mod turn_end;
mod validated;

pub(crate) use after_turn::AfterTurn;
pub use bad_rules::BadRules;
pub use dice::Dice;
pub use entry::{Amendment, Entry};
pub use event::Event;
pub use game::{Game, Move, Need};
pub use points::{Points, Score};
pub(crate) use points::{as_score, commas};
pub(crate) use pose::Pose;
pub use refusal::Refusal;
pub use scorepad::Scorepad;
pub use scoring::Combination;
pub(crate) use seat::SeatSet;
pub use seat::{MAX_SEATS, Seat};
pub use seat_change::SeatChange;
pub(crate) use set::Set;
pub use settings::{Alike, DiceCount, FullHouse, MAX_POINTS, Settings, Shortfall};
pub(crate) use turn_end::TurnEnd;
pub use validated::Rules;

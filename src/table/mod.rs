//! The turn loop: a player decides, a source of dice throws, and the rules answer.
//!
//! Every game runs on a [`Table`]: in the arena, at a keyboard, over SSH, in the lesson and in a
//! replay. Two things plug into it: a [`Player`] for each seat, and a [`DiceSource`].
//!
//! ```
//! use farkle::ai::Kind;
//! use farkle::rules::{Game, Move, Rules};
//! use farkle::table::{Decision, Player, Seed, Table, View};
//!
//! /// Stays as soon as it may, and never steals.
//! struct Cautious;
//!
//! impl Player for Cautious {
//!     fn decide(&mut self, view: &View) -> Decision {
//!         let keep = view.game().all_that_score();
//!         let preferred = [Move::Pass, Move::Stay(keep)];
//!         let allowed = preferred.into_iter().find(|mv| view.game().check(*mv).is_ok());
//!         allowed.unwrap_or(Move::Roll(keep)).into()
//!     }
//! }
//!
//! let mut table = Table::new(Game::new(Rules::default(), 2)?, Seed::from(7));
//! let mut players = [Box::new(Cautious), Kind::Steady.player()];
//! let winner = table.run(&mut players, 10_000).expect("a game this short ends");
//! assert!(table.game().scorepad().scores()[winner] >= 10_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cup;
mod duplicate;
mod error;
mod play_styles;
mod player;
mod prayers;
mod seed;
mod source;
mod step;
mod turn_loop;
mod verdict;
mod view;

pub use cup::Cup;
pub(crate) use cup::Stream;
pub(crate) use duplicate::DuplicateCup;
pub use error::TableError;
pub use player::Player;
pub(crate) use player::ask;
pub(crate) use prayers::PRAYERS_EACH;
pub(crate) use seed::NoRandomness;
pub use seed::{BadSeed, Seed};
pub use source::{DiceSource, ThrowRequest};
pub use step::{Decision, Played, Step, Throw};
pub use turn_loop::Table;
pub(crate) use turn_loop::{ReplayTable, TURN_CAP};
pub use verdict::{Spell, Verdict};
pub use view::View;

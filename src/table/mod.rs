//! A turn loop: players decide, the cup throws, and the rules answer.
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
//!         let wishes = [Move::Pass, Move::Stay(keep)];
//!         let allowed = wishes.into_iter().find(|mv| view.game().check(*mv).is_ok());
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
mod play_styles;
mod player;
mod seats;
mod seed;
mod turn_loop;
mod view;

pub(crate) use cup::Cup;
pub use player::{Decision, Player};
pub(crate) use seats::SeatSet;
pub use seed::{BadSeed, Seed};
pub use turn_loop::{Played, Table};
pub(crate) use turn_loop::{TURN_CAP, ask};
pub use view::{Step, TableError, View};

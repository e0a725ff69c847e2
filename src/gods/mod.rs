//! The Farkle Gods, who choose between throws and do nothing else.
//!
//! Before every throw they bless it, curse it or leave it alone. For a blessing or a curse two
//! throws are made: the one that could add more to the pot stands, or else the other. Either is a
//! [`Spell`], which tends to last through the turn. Each seat may pray three times in a game, and
//! three prayers in four are blessed. An [`Omen`] has the odds of the next throw.
//!
//! [`Gods`] is a layer over another [`DiceSource`], and [`Table::with_gods`] is the short way to use it.
//!
//! ```
//! use farkle::gods::Verdict;
//! use farkle::rules::{Dice, Game, Move, Rules, Seat};
//! use farkle::table::{Decision, Seed, Table};
//!
//! let mut table = Table::with_gods(Game::new(Rules::default(), 2)?, Seed::from(1));
//! let omen = table.view().omen().expect("the Gods are at this table");
//! assert_eq!(omen.chance(Verdict::Blessed), 0.75);
//!
//! let step = table.play(Decision::new(Move::Roll(Dice::NONE), true))?;
//! assert!(step.spell().is_some());
//! assert_eq!(table.view().prayers_left(Seat::FIRST), 2);
//! # Ok::<(), farkle::table::TableError>(())
//! ```

mod intervention;
mod layer;
mod odds;
mod old;
mod omen;
#[cfg(test)]
mod tests;

pub(crate) use intervention::{Intervention, SetAside};
pub use layer::Gods;
pub(crate) use layer::{seeded_dice, seeded_table};
pub(crate) use odds::{Odds, chances_by_verdict};
pub(crate) use old::OldGods;
pub use omen::Omen;

#[cfg(doc)]
use crate::table::{DiceSource, Table};
pub use crate::table::{Spell, Verdict};

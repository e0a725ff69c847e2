//! Chances of winning.
//!
//! One kernel ([`turn`]) solves a turn exactly, given its "leaves": the values of staying and of
//! farkling at each pot. The leaves come from a solution for two players ([`duel`]), from a
//! fitted estimate for any number of players ([`crowd`]), or are simply points ([`points`]). A
//! solution is used only after it passes the check in [`proof`]. Under the Gods the same leaves are
//! used, with what [`prayers`] adds to them.

mod advisor;
#[cfg(test)]
mod ahead;
mod crowd;
pub(crate) mod duel;
mod engine;
mod judge;
mod model;
mod moves;
mod points;
mod points_per_turn;
mod prayers;
mod proof;
mod shares;
#[cfg(test)]
mod tests;
#[cfg(feature = "internals")]
pub(crate) mod training;
mod turn;

pub use advisor::{Advice, Advisor};
pub(crate) use duel::{cache_file, cache_in};
pub(crate) use engine::{Engine, WaitForSolver};
pub use moves::Ranked;
pub(crate) use points_per_turn::PointsPerTurn;
pub(crate) use proof::solve;
pub(crate) use shares::shares;

/// Each seat's chance of winning. Seats that are not playing have 0.
pub(crate) type Chances = [f32; crate::rules::MAX_SEATS];

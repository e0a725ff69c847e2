//! Games that cannot be solved exactly. Each turn is solved against an estimate of who wins after it.

mod estimate;
#[cfg(feature = "internals")]
pub(crate) mod fit;
mod leaves;
mod network;
#[cfg(feature = "internals")]
mod self_play;
#[cfg(test)]
mod tests;

pub(super) use estimate::Estimator;
pub(super) use leaves::{casual_steals, prepare};

//! Games that cannot be solved exactly. Each turn is solved against an estimate of who wins after it.

pub(super) mod estimate;
mod leaves;
pub(super) mod network;
#[cfg(test)]
mod tests;

pub(super) use estimate::Estimator;
pub(super) use leaves::{casual_steals, prepare};

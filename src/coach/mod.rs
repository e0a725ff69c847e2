//! One analysis, shown several ways: a decision is held against the best one, and named as a habit.

mod form;
mod practice;
mod review;
mod slip;
#[cfg(test)]
mod tests;

pub(crate) use form::{Form, Grade};
pub(crate) use practice::{Origin, Practice};
pub(crate) use review::{Cause, Mistake, Review};
pub(crate) use slip::{Habit, Slip};

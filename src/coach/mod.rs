//! Hints, reviews, grades and practice. Each compares a decision with the best one, and names the habit shown.

mod analysis;
mod drill;
mod factor;
mod fitted_card;
mod fresh_positions;
mod graded_move;
mod performance;
mod practice;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, AnalysisError, AnalysisView};
pub(crate) use drill::Drill;
pub(crate) use factor::Factor;
pub(crate) use fitted_card::FittedCard;
pub(crate) use graded_move::{Dilemma, GradedMove, Habit};
pub(crate) use performance::{FEWEST_GRADED, Grade, Performance};
pub(crate) use practice::{Origin, OwnMistake, Practice, Problem};
pub(crate) use review::{Cause, Mistake, Review, SeatReview, Snapshot};

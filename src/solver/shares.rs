//! Dividing something among the rivals of the seat to act.

use crate::rules::{Game, Seat};

/// Divides `sum` among the rivals of the seat to act, in proportion to their chances, or evenly if all are 0.
pub(crate) fn shares(game: &Game, chances: &[f32], sum: f32) -> impl Iterator<Item = (Seat, f32)> {
    const LEAST_WEIGHT: f32 = 1e-9;
    let weights =
        game.scorepad().others(game.seat()).map(|other| (other, chances[other] + LEAST_WEIGHT));
    let all: f32 = weights.clone().map(|(_, weight)| weight).sum();
    weights.map(move |(other, weight)| (other, sum * weight / all))
}

//! Fits the estimate, from nothing, to the games of [`self_play`].
//!
//! Every number here is seeded, and games are gathered in order, so a run repeats exactly.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::self_play::{self, Example};
use crate::house;
use crate::rules::{MAX_SEATS, Rules, Settings};
use crate::solver::Engine;
use crate::solver::crowd::estimate::{Estimator, softmax};
use crate::solver::crowd::network::{HIDDEN, INPUTS, Network};
use crate::table::Player;

const GAMES_A_ROUND: u64 = 256;
const BATCH: usize = 128;
/// The learning rate is `LEAST_RATE`, plus a part that falls from `FALLING_RATE` to 0 over the rounds.
const FALLING_RATE: f32 = 4e-3;
const LEAST_RATE: f32 = 2e-5;
/// The width of the range from which the first weights are drawn.
const FIRST_SPREAD: f32 = 0.7;

/// The rule sets to train on, once for each share of the games: mostly Todd's, with enough other rules
/// and targets for the fit to generalise. Short games have few turns, so they get many shares.
fn rule_sets() -> Vec<Rules> {
    let targets = [
        (1000, 2),
        (1500, 4),
        (2000, 4),
        (2500, 4),
        (3000, 4),
        (4000, 3),
        (6000, 2),
        (10_000, 6),
        (14_000, 1),
        (20_000, 1),
    ];
    let to_target = |(target, shares)| vec![Rules::default().with_target(target).ok(); shares];
    let no_reset =
        Rules::new(Settings { reset: false, target: 15_000, ..Settings::default() }).ok();
    let presets = ["classic", "bare", "facebook", "kingdom-come"].map(house::preset);
    targets.into_iter().flat_map(to_target).chain([no_reset]).chain(presets).flatten().collect()
}

/// Trains for `rounds` rounds, and returns the bytes of `assets/estimate.bin`. `report` gets each round's loss.
pub(crate) fn fit(
    rounds: u64,
    casual: fn() -> Box<dyn Player>,
    report: impl Fn(u64, f32),
) -> Vec<u8> {
    let mut rng = ChaCha8Rng::from_seed([0; 32]);
    let mut network = Network(Box::new([[0.0; HIDDEN]; INPUTS + 1]));
    for weight in network.0[..INPUTS].as_flattened_mut() {
        *weight = (rng.next_u32() as f32 / u32::MAX as f32 - 0.5) * FIRST_SPREAD;
    }
    let models: Vec<_> =
        rule_sets().iter().map(|rules| Engine::new(rules).model().clone()).collect();
    let mut adam = Adam { mean: [[0.0; HIDDEN]; INPUTS + 1], square: [[0.0; HIDDEN]; INPUTS + 1] };
    for round in 0..rounds {
        let estimators: Vec<_> =
            models.iter().map(|model| Estimator::new(model.clone(), network.clone())).collect();
        let play = |number: u64| {
            self_play::play(
                &estimators[number as usize % estimators.len()],
                casual().as_mut(),
                number,
            )
        };
        let games = (round * GAMES_A_ROUND..(round + 1) * GAMES_A_ROUND).into_par_iter();
        let mut examples: Vec<Example> = games.flat_map_iter(play).collect();
        examples.shuffle(&mut rng);
        let left = 1.0 - round as f32 / rounds as f32;
        let rate = FALLING_RATE * left * left + LEAST_RATE;
        let loss: f32 =
            examples.chunks(BATCH).map(|batch| adam.step(&mut network, batch, rate)).sum();
        report(round, loss / examples.len() as f32);
    }
    network.file()
}

struct Adam {
    mean: [[f32; HIDDEN]; INPUTS + 1],
    square: [[f32; HIDDEN]; INPUTS + 1],
}

impl Adam {
    /// One step down the cross-entropy of a batch. Returns the batch's squared error.
    fn step(&mut self, network: &mut Network, batch: &[Example], rate: f32) -> f32 {
        let mut gradient = [[0.0; HIDDEN]; INPUTS + 1];
        let mut loss = 0.0;
        let mut hidden = [[0.0; HIDDEN]; MAX_SEATS];
        let mut strengths = [0.0; MAX_SEATS];
        let mut chances = [0.0; MAX_SEATS];
        for (seat_features, target) in batch {
            for (i, standing) in seat_features.iter().enumerate() {
                strengths[i] = standing.race + network.apply(&standing.inputs, &mut hidden[i]);
            }
            softmax(&strengths[..seat_features.len()], &mut chances[..seat_features.len()]);
            for (i, standing) in seat_features.iter().enumerate() {
                let error = chances[i] - target[standing.seat];
                let hidden = &hidden[i];
                loss += error * error;
                let back: [f32; HIDDEN] = std::array::from_fn(|unit| {
                    let flat = 1.0 - hidden[unit] * hidden[unit];
                    gradient[INPUTS][unit] += error * hidden[unit];
                    error * network.0[INPUTS][unit] * flat * flat.max(0.0).sqrt()
                });
                for (row, input) in gradient.iter_mut().zip(standing.inputs) {
                    for (sum, back) in row.iter_mut().zip(back) {
                        *sum += back * input;
                    }
                }
            }
        }
        let moments = self.mean.as_flattened_mut().iter_mut().zip(self.square.as_flattened_mut());
        for ((weight, slope), (mean, square)) in
            network.0.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(moments)
        {
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope;
            *weight -= rate * *mean / (square.sqrt() + 1e-4);
        }
        loss
    }
}

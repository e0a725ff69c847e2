//! Fits the estimate, from nothing, by TD(λ) on games of `todd` against itself and against
//! a player who goes by rule of thumb.
//!
//! Every number here is seeded, and games are gathered in order, so a run repeats exactly.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::estimate::{Estimator, SeatFeatures, softmax};
use super::network::{HIDDEN, INPUTS, Network};
use crate::house;
use crate::rules::{Game, MAX_SEATS, Next, Rules, Settings};
use crate::solver::{Advisor, Chances, Engine};
use crate::table::{Player, Seed, Table};

const GAMES_A_ROUND: u64 = 256;
/// How much of a position's target comes from further ahead than the next turn.
const LAMBDA: f32 = 0.7;
const BATCH: usize = 512;
const SEATS: [usize; 16] = [2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 6, 6, 6, 6, 8, 12];

/// The features of each seat in a position, and the chances that the estimate should give for them.
type Example = (Vec<SeatFeatures>, Chances);

/// The rule sets to train on: mostly Todd's, with enough other rules and targets for the fit to generalise.
fn rule_sets() -> Vec<Rules> {
    let original = Rules::default();
    let no_reset =
        Rules::new(Settings { reset: false, target: 15_000, ..Settings::default() }).ok();
    let targets = [3000, 6000, 14_000, 20_000].map(|target| original.with_target(target).ok());
    let others =
        targets.into_iter().chain([no_reset, house::preset("classic"), house::preset("bare")]);
    others.flatten().chain(std::iter::repeat_n(original, 14)).collect()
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
        *weight = (rng.next_u32() as f32 / u32::MAX as f32 - 0.5) * 0.7;
    }
    let models: Vec<_> =
        rule_sets().iter().map(|rules| Engine::new(rules).model().clone()).collect();
    let mut adam = Adam { mean: [[0.0; HIDDEN]; INPUTS + 1], square: [[0.0; HIDDEN]; INPUTS + 1] };
    for round in 0..rounds {
        let engines: Vec<_> =
            models.iter().map(|model| Arc::new(Engine::with(model, network.clone()))).collect();
        let games = (round * GAMES_A_ROUND..(round + 1) * GAMES_A_ROUND).into_par_iter();
        let mut examples: Vec<Example> =
            games.flat_map_iter(|number| play(&engines, casual().as_mut(), number)).collect();
        for i in 1..examples.len() {
            examples.swap(i, rng.next_u32() as usize % (i + 1));
        }
        let left = 1.0 - round as f32 / rounds as f32;
        let rate = 4e-3 * left * left + 2e-5;
        let loss: f32 =
            examples.chunks(BATCH).map(|batch| adam.step(&mut network, batch, rate)).sum();
        report(round, loss / examples.len() as f32);
    }
    network.file()
}

fn play(engines: &[Arc<Engine>], casual: &mut dyn Player, number: u64) -> Vec<Example> {
    let engine = &engines[number as usize % engines.len()];
    let seats = if number.is_multiple_of(401) { 24 } else { SEATS[number as usize % SEATS.len()] };
    let Ok(game) = Game::new(engine.rules().clone(), seats) else { return Vec::new() };
    let (mut table, mut advisor) =
        (Table::new(game, Seed::from(number)), Advisor::impatient().using(engine.clone()));
    // Of five games, two have `todd` in every seat, two in one seat, and one in seats at random.
    let luck = Seed::from(number).child(0).number();
    let todds = [u64::MAX, u64::MAX, 1 << (luck % seats as u64), 1 << (luck % seats as u64), luck]
        [number as usize % 5];
    let estimator: &Estimator = engine.estimator();
    let mut examples: Vec<Example> = Vec::new();
    let mut outcome = [0.0; MAX_SEATS];
    while table.game().winner().is_none() && table.game().turns() < 600 {
        let (view, game) = (table.view(), table.game());
        if game.thrown().is_none() && game.offer().is_none() && game.scorepad().leader().is_none() {
            let mut seat_features = Vec::new();
            estimator.seat_features(game.scorepad(), game.seat(), view.casual(), |standing| {
                seat_features.push(standing)
            });
            outcome = estimator.chances(game.scorepad(), Next::Turn(game.seat()), view.casual());
            examples.push((seat_features, outcome));
        }
        let decision = if todds >> game.seat().index() & 1 == 1 {
            advisor.best(view, false)
        } else {
            casual.decide(view)
        };
        if table.play(decision).is_err() {
            return Vec::new();
        }
    }
    if let Some(winner) = table.game().winner() {
        outcome = std::array::from_fn(|seat| f32::from(seat == winner.index()));
    }
    for (_, chances) in examples.iter_mut().rev() {
        let estimated = std::mem::replace(chances, outcome);
        outcome =
            std::array::from_fn(|seat| LAMBDA * outcome[seat] + (1.0 - LAMBDA) * estimated[seat]);
    }
    examples
}

struct Adam {
    mean: [[f32; HIDDEN]; INPUTS + 1],
    square: [[f32; HIDDEN]; INPUTS + 1],
}

impl Adam {
    /// One step down the cross-entropy of a batch. Returns the batch's squared error.
    fn step(&mut self, network: &mut Network, batch: &[Example], rate: f32) -> f32 {
        let (mut gradient, mut loss) = ([[0.0; HIDDEN]; INPUTS + 1], 0.0);
        let (mut hidden, mut strengths, mut chances) =
            ([[0.0; HIDDEN]; MAX_SEATS], [0.0; MAX_SEATS], [0.0; MAX_SEATS]);
        for (seat_features, target) in batch {
            for (i, standing) in seat_features.iter().enumerate() {
                strengths[i] = standing.race + network.apply(&standing.inputs, &mut hidden[i]);
            }
            softmax(&strengths[..seat_features.len()], &mut chances[..seat_features.len()]);
            for (i, standing) in seat_features.iter().enumerate() {
                let (error, hidden) = (chances[i] - target[standing.seat], &hidden[i]);
                loss += error * error;
                let back: [f32; HIDDEN] = std::array::from_fn(|unit| {
                    let flat = 1.0 - hidden[unit] * hidden[unit];
                    gradient[INPUTS][unit] += error * hidden[unit];
                    error * network.0[INPUTS][unit] * flat * flat.max(0.0).sqrt()
                });
                for (row, input) in gradient.iter_mut().zip(standing.inputs) {
                    row.iter_mut().zip(back).for_each(|(sum, back)| *sum += back * input);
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

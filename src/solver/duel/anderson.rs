//! Anderson acceleration: a better next guess at a fixed point, from the last few iterations.
//!
//! Each iteration has a result, and a change from its guess to that result. Near the fixed point, changes
//! are linear in results. So the next guess is the mix of earlier iterations whose change is smallest.

use std::collections::VecDeque;

/// How many differences between iterations are kept. Keeping more does not save a pass.
const MEMORY: usize = 3;

#[derive(Clone)]
struct Iterate {
    change: Vec<f32>,
    result: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Anderson {
    last: Option<Iterate>,
    /// Differences between successive iterations, with their changes made orthogonal to one another.
    steps: VecDeque<Iterate>,
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(*a) * f64::from(*b)).sum()
}

impl Iterate {
    fn subtract(&mut self, times: f32, other: &Self) {
        for (own, other) in [(&mut self.change, &other.change), (&mut self.result, &other.result)] {
            for (own, other) in own.iter_mut().zip(other) {
                *own -= times * other;
            }
        }
    }

    /// Subtracts the projection of this iterate's change onto each of `steps`.
    fn reduced(mut self, steps: &VecDeque<Self>) -> Self {
        for step in steps {
            let times =
                dot(&self.change, &step.change) / dot(&step.change, &step.change).max(1e-30);
            self.subtract(times as f32, step);
        }
        self
    }
}

impl Anderson {
    /// Takes the `result` of one iteration from `guess`, and overwrites it with a better next guess.
    pub fn improve(&mut self, guess: &[f32], result: &mut [f32]) {
        let change = result.iter().zip(guess).map(|(result, guess)| result - guess).collect();
        let latest = Iterate { change, result: result.to_vec() };
        if let Some(mut step) = self.last.replace(latest.clone()) {
            step.subtract(1.0, &latest);
            self.steps.truncate(MEMORY - 1);
            self.steps.push_front(step.reduced(&self.steps));
        }
        for (result, better) in result.iter_mut().zip(latest.reduced(&self.steps).result) {
            *result = better.clamp(0.0, 1.0);
        }
    }
}

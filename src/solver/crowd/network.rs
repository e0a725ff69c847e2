//! The fitted part of the estimate: one small hidden layer, applied to each seat alike.

use fearless_simd::{Level, dispatch};

pub(super) const INPUTS: usize = 32;
pub(super) const HIDDEN: usize = 32;

/// Little-endian floats, row by row. `cargo run --release --features workshop --example fit` writes it.
static SHIPPED: &[u8] = include_bytes!("../../../assets/estimate.bin");

/// A row of weights from each input to the hidden units, then one from those to the output.
#[derive(Clone)]
pub(crate) struct Network(pub(super) Box<[[f32; HIDDEN]; INPUTS + 1]>);

impl Network {
    pub fn shipped() -> Self {
        let mut network = Self(Box::new([[0.0; HIDDEN]; INPUTS + 1]));
        for (weight, bytes) in network.0.as_flattened_mut().iter_mut().zip(SHIPPED.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    /// The output, with the hidden units left in `hidden`.
    pub(super) fn apply(&self, inputs: &[f32; INPUTS], hidden: &mut [f32; HIDDEN]) -> f32 {
        dispatch!(Level::new(), _ => apply(&self.0, inputs, hidden))
    }
}

#[inline(always)]
fn apply(
    weights: &[[f32; HIDDEN]; INPUTS + 1],
    inputs: &[f32; INPUTS],
    hidden: &mut [f32; HIDDEN],
) -> f32 {
    let mut sums = [0.0; HIDDEN];
    for (row, input) in weights.iter().zip(inputs) {
        for i in 0..HIDDEN {
            sums[i] += row[i] * input;
        }
    }
    // Smooth and bounded like tanh, but of operations that every processor rounds alike.
    for (unit, sum) in hidden.iter_mut().zip(sums) {
        *unit = sum / (1.0 + sum * sum).sqrt();
    }
    let mut lanes = [0.0; 8];
    for i in 0..HIDDEN {
        lanes[i % 8] += hidden[i] * weights[INPUTS][i];
    }
    lanes.iter().sum()
}

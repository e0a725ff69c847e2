//! The fitted part of the estimate: one small hidden layer, applied to each seat alike.

use fearless_simd::{Level, dispatch};

macro_rules! inputs {
    ($($(#[$about:meta])* $name:ident,)*) => {
        /// How a seat stands, each measure scaled to about -1 to 1.
        pub(super) struct Inputs {
            $($(#[$about])* pub $name: f32,)*
        }

        impl Inputs {
            pub fn in_order(self) -> [f32; INPUTS] {
                [$(self.$name),*]
            }
        }

        pub(in crate::solver) const INPUTS: usize = [$(stringify!($name)),*].len();
        /// The first line of a weights file. It lists the inputs, so that weights for other inputs
        /// are rejected.
        const HEADING: &str = concat!("farkle estimate 1:", $(" ", stringify!($name),)* "\n");
    };
}

inputs! {
    /// A constant.
    one,
    /// The turns still needed by this seat and by its best rival, as square roots and then as inverses.
    distance,
    rival_distance,
    nearness,
    rival_nearness,
    /// The same inverse for the seat before and the seat after.
    nearness_before,
    nearness_after,
    /// The distance behind the leader of this seat, its best rival, the seat before and the seat after.
    gap,
    rival_gap,
    gap_before,
    gap_after,
    /// How many are in contention.
    field,
    /// How long until this seat's turn.
    wait,
    is_up,
    /// The size of the table.
    fewness,
    two_seats,
    three_seats,
    /// The costs of not being in yet.
    opening,
    out_of_steals,
    before_is_out,
    after_is_out,
    any_out,
    /// The share of the penalty that this seat could not pay, and the same for its neighbours.
    exposed,
    exposed_before,
    exposed_after,
    /// The rules.
    no_steals,
    no_resets,
    last_round,
    /// The chances that someone finishes before this seat's turn, that this seat finishes in one
    /// turn, and that it finishes in three.
    beaten_to_it,
    finishes_now,
    finishes_soon,
    /// The chances that another seat finishes in one turn, and in three.
    another_now,
    another_soon,
    /// Who plays by rule of thumb.
    is_casual,
    before_is_casual,
    others_casual,
    /// How long the game after a reset is.
    reset_length,
}

pub(in crate::solver) const HIDDEN: usize = 64;

/// The heading, then little-endian floats, row by row.
/// `cargo run --release --features internals --example fit` writes it.
static SHIPPED: &[u8] = include_bytes!("../../../assets/estimate.bin");

/// A row of weights from each input to the hidden units, then one from those to the output.
#[derive(Clone)]
pub(in crate::solver) struct Network(pub(in crate::solver) Box<[[f32; HIDDEN]; INPUTS + 1]>);

impl Network {
    /// The built-in weights. If they were fitted to other inputs, every weight is 0, and so is the correction.
    pub fn shipped() -> Self {
        let weights = SHIPPED.strip_prefix(HEADING.as_bytes()).unwrap_or_default();
        let mut network = Self(Box::new([[0.0; HIDDEN]; INPUTS + 1]));
        for (weight, bytes) in network.0.as_flattened_mut().iter_mut().zip(weights.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    #[cfg(any(test, feature = "internals"))]
    pub(in crate::solver) fn file(&self) -> Vec<u8> {
        HEADING
            .bytes()
            .chain(self.0.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()))
            .collect()
    }

    /// Returns the network's output, and writes the hidden layer's activations to `hidden`.
    pub(in crate::solver) fn apply(
        &self,
        inputs: &[f32; INPUTS],
        hidden: &mut [f32; HIDDEN],
    ) -> f32 {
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
    // Smooth and bounded like tanh, but built from operations that every processor rounds alike.
    for (unit, sum) in hidden.iter_mut().zip(sums) {
        *unit = sum / (1.0 + sum * sum).sqrt();
    }
    let mut lanes = [0.0; 8];
    for i in 0..HIDDEN {
        lanes[i % 8] += hidden[i] * weights[INPUTS][i];
    }
    lanes.iter().sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shipped_weights_are_for_these_inputs() {
        assert!(super::Network::shipped().file() == super::SHIPPED);
    }
}

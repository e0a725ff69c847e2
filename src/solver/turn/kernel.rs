//! The arithmetic of a throw, over whole blocks of pots in vector registers.
//!
//! Only sums, products and maxima are used, in a fixed order, so every processor gets the same bits.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::solver::model::SetKind;

/// The value of a move that is not allowed.
pub(super) const FORBIDDEN: f32 = f32::MIN;

/// The most values in a block.
const WIDEST: usize = 160;

/// Room for the floats that a fill may write beyond those that it was asked for: one widest vector.
pub(in crate::solver) const OVERRUN: usize = 16;

/// A cache line, in bytes and in floats.
const LINE_BYTES: usize = 64;
const LINE_FLOATS: usize = LINE_BYTES / size_of::<f32>();

/// A value at each pot, for each of `L` turns that are solved side by side.
pub(in crate::solver) type LaneRow<const L: usize> = [[f32; L]];

/// Rows stored end to end, aligned to a cache line. A load that spans two cache lines costs double.
pub(super) struct Rows<const L: usize> {
    floats: Vec<f32>,
    skipped: usize,
}

impl<const L: usize> Rows<L> {
    pub fn new(pots: usize) -> Self {
        let floats = vec![0.0; pots * L + LINE_FLOATS];
        Self { skipped: floats.as_ptr().align_offset(LINE_BYTES).min(LINE_FLOATS), floats }
    }
}

impl<const L: usize> Deref for Rows<L> {
    type Target = LaneRow<L>;

    fn deref(&self) -> &LaneRow<L> {
        self.floats[self.skipped..].as_chunks().0
    }
}

impl<const L: usize> DerefMut for Rows<L> {
    fn deref_mut(&mut self) -> &mut LaneRow<L> {
        self.floats[self.skipped..].as_chunks_mut().0
    }
}

/// Unlike `f32::max` this does not look for NaN, so it is one instruction.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Unlike `array::from_fn` this is always inlined, even in a build with no link-time optimisation.
#[inline(always)]
pub(in crate::solver) fn each_lane<const L: usize>(value: impl Fn(usize) -> f32) -> [f32; L] {
    let mut values = [0.0; L];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

/// A throw of a kind's free dice, valued over a range of pots. Each slice begins at the first of those pots.
#[derive(Clone, Copy)]
pub(super) struct ThrowKernel<'a, const L: usize> {
    pub kind: &'a SetKind,
    /// The rows that its keeps lead to.
    pub rows: &'a LaneRow<L>,
    pub farkle: &'a LaneRow<L>,
    /// The value of staying instead of throwing. `None` if staying is not an option.
    pub stay: Option<&'a LaneRow<L>>,
    /// Under an exact finish, the value of a throw whose every keep would pass the target.
    pub overshot: Option<[f32; L]>,
}

impl<const L: usize> ThrowKernel<'_, L> {
    /// Writes the values for `pots` pots to `out`. It may overwrite up to 15 floats beyond them.
    pub fn fill(self, out: &mut LaneRow<L>, pots: usize) {
        dispatch!(Level::new(), simd => self.blocks(simd, out.as_flattened_mut(), pots * L));
    }

    #[inline(always)]
    fn blocks<S: Simd>(self, simd: S, out: &mut [f32], len: usize) {
        let mut at = 0;
        while at < len {
            // The widest block is the one whose sums and maxima just fit the registers.
            at += match (len - at).div_ceil(S::f32s::LEN) {
                1 => self.block::<S, 1>(simd, out, at),
                2 => self.block::<S, 2>(simd, out, at),
                3 => self.block::<S, 3>(simd, out, at),
                10.. if S::f32s::LEN == 16 => self.block::<S, 10>(simd, out, at),
                4 | 5 | 7 | 8 => self.block::<S, 4>(simd, out, at),
                _ => self.block::<S, 6>(simd, out, at),
            };
        }
    }

    /// Fills `N` vectors of `out`, and returns how many floats that is. Each value is a sum over
    /// the classes of throw, weighted by chance, of the best keep's value: that keep's row, shifted
    /// by its gain.
    #[inline(always)]
    fn block<S: Simd, const N: usize>(self, simd: S, out: &mut [f32], at: usize) -> usize {
        let rows = &self.rows.as_flattened()[at..];
        let none = [S::f32s::splat(simd, FORBIDDEN); N];
        let mut sum = load::<S, N>(simd, &self.farkle.as_flattened()[at..]);
        let mut best = none;
        for sum in &mut sum {
            *sum *= self.kind.farkle;
        }
        let overshot = self.overshot.map(
            #[inline(always)]
            |lanes| load::<S, N>(simd, &[lanes; WIDEST].as_flattened()[at % L..]),
        );
        for outcome in &self.kind.outcomes {
            let keeps = match outcome.keeps.split_first() {
                Some((first, rest)) if !outcome.extends => {
                    best = load::<S, N>(simd, &rows[first * L..]);
                    rest
                }
                _ => &outcome.keeps,
            };
            for &keep in keeps {
                let values = load::<S, N>(simd, &rows[keep * L..]);
                for n in 0..N {
                    best[n] = best[n].max(values[n]);
                }
            }
            let mut values = best;
            if let Some(overshot) = overshot {
                for n in 0..N {
                    values[n] = best[n].simd_gt(none[n]).select(best[n], overshot[n]);
                }
            }
            for n in 0..N {
                sum[n] += values[n] * outcome.chance;
            }
        }
        let stay = match self.stay {
            Some(stay) => load::<S, N>(simd, &stay.as_flattened()[at..]),
            None => none,
        };
        for n in 0..N {
            sum[n].max(stay[n]).store_slice(&mut out[at + n * S::f32s::LEN..][..S::f32s::LEN]);
        }
        N * S::f32s::LEN
    }
}

#[inline(always)]
fn load<S: Simd, const N: usize>(simd: S, values: &[f32]) -> [S::f32s; N] {
    let values = &values[..N * S::f32s::LEN];
    let mut vectors = [S::f32s::splat(simd, 0.0); N];
    for n in 0..N {
        vectors[n] = S::f32s::from_slice(simd, &values[n * S::f32s::LEN..][..S::f32s::LEN]);
    }
    vectors
}

/// For each pot, the sum over a steal's successes of their chance times `stolen` at the new pot.
pub(in crate::solver) fn steal<const L: usize>(kind: &SetKind, stolen: &[f32], out: &mut [f32]) {
    out.fill(0.0);
    dispatch!(Level::new(), _ => for &(gain, chance) in &kind.steals {
        for (sum, value) in out.iter_mut().zip(&stolen[gain * L..]) {
            *sum += chance * value;
        }
    });
}

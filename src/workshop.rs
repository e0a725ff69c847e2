//! Internals for this repository's own benchmarks, fuzzers and asset builders.
//!
//! This is no part of the library's interface, and changes without notice.

/// The bytes of `assets/estimate.bin`.
pub fn fit(rounds: u64, report: impl Fn(u64, f32)) -> Vec<u8> {
    crate::solver::crowd::fit::fit(rounds, report)
}

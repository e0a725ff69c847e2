//! Internals for this repository's own benchmarks, fuzzers and asset builders.
//!
//! This is no part of the library's interface, and changes without notice.

pub mod fuzz;
#[cfg(feature = "internals")]
mod tools;

pub use crate::session::waiting::Waiting;
#[cfg(feature = "internals")]
pub use tools::*;

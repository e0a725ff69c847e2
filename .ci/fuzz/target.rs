//! The target that `FUZZ` names.

#![no_main]

use std::sync::LazyLock;

use farkle::internals::fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.0 == name).expect("FUZZ must name a target").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

//! The two front ends, and the terminal under them.

pub(crate) mod console;
pub(crate) mod plain;
pub(crate) mod tui;
pub(crate) mod visit;

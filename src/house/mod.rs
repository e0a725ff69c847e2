//! House rules as people meet them: presets, files, and plain words.

mod explain;
mod file;

pub(crate) use explain::{explain, explain_gods, summary};
#[cfg(any(test, feature = "workshop"))]
pub(crate) use file::read;
pub(crate) use file::{PRESETS, load, name, preset, to_toml};

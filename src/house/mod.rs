//! House rules as people meet them: presets, files, and plain words.

mod explain;
mod file;

pub(crate) use explain::{explain, explain_gods, summary};
pub(crate) use file::{PRESETS, load, name, preset, to_toml};

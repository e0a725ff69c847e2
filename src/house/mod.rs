//! House rules for people: their names, presets and rules files.

pub(crate) mod fields;
pub(crate) mod file;
mod presets;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use file::to_toml;
pub(crate) use presets::{PRESETS, name, preset};

//! House rules for people: their names, presets, rules files, and explanations in plain words.

mod explain;
pub(crate) mod fields;
pub(crate) mod file;
mod presets;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use explain::{explain, explain_play, explain_scoring, summary, summary_as};
pub(crate) use file::to_toml;
pub(crate) use presets::{PRESETS, name, preset};

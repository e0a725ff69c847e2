//! House rules as people meet them: presets, files, names of their own, and plain words.

mod draft;
mod explain;
pub(crate) mod fields;
mod file;
mod presets;
mod shelf;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use draft::{RulesDraft, Unsaved};
pub(crate) use explain::{explain, explain_gods, summary, summary_as};
pub(crate) use presets::{PRESETS, name, preset};
#[cfg(any(test, feature = "internals"))]
pub(crate) use shelf::parse;
pub(crate) use shelf::{MAX_RULES_NAME, is_saved, load, load_from, names, to_toml};

//! House rules by name: the presets that come with the program.
//!
//! ```
//! use farkle::house;
//! use farkle::rules::Rules;
//!
//! assert_eq!(house::preset("original"), Some(Rules::default()));
//! let rules = house::preset("five-dice").expect("it is a preset");
//! assert_eq!(rules.settings().dice, 5);
//! assert!(house::preset_names().all(|name| house::preset(name).is_some()));
//! ```
//!
//! To change a preset, copy its [`Settings`](crate::rules::Settings).

pub(crate) mod fields;
pub(crate) mod file;
mod presets;
mod read;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use file::to_toml;
pub(crate) use presets::{PRESETS, name};
pub use presets::{preset, preset_names};

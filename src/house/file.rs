//! Rules files. They are read leniently, as people type them, and written as strict TOML.

use std::error::Error;
use std::path::Path;

use super::fields::{FIELDS, RuleValue};
use super::{presets, read};
use crate::files::{FileError, Spelling, TomlFile};
use crate::rules::Rules;

/// Reads a rules file. `find_base` looks up the rules that the file names as its `base`.
pub(crate) fn open<E: Error + Send + Sync + 'static>(
    path: &Path,
    find_base: impl FnOnce(&str) -> Result<Rules, E> + Send,
) -> Result<Rules, FileError> {
    TomlFile::open(path, Spelling::Loose, |file| read::rules(file, find_base))
}

/// Reads a file's bytes. Its base, if it has one, must be a preset.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Rules, FileError> {
    read::parse(name, bytes, presets::base)
}

/// A commented rules file with every house rule, for editing. Its base is the matching preset, or else `original`.
pub(crate) fn to_toml(rules: &Rules) -> String {
    let base = match presets::name(rules) {
        "house" => "original",
        preset => preset,
    };
    let mut text = format!(
        "# Rules for farkle. Play them with: farkle --rules FILE.toml\n\
         # A line that you delete takes its value from the base, which may be any rules by name.\n\
         base = \"{base}\"\n"
    );
    for field in FIELDS {
        let value = match (field.get)(rules.settings()) {
            RuleValue::Number(number) => number.to_string(),
            RuleValue::Switch(switch) => switch.to_string(),
            RuleValue::Word(word) => format!("\"{word}\""),
            RuleValue::List(list) => format!("{list:?}"),
        };
        text += &format!("\n# {}\n{} = {value}\n", field.about, field.key);
    }
    text
}

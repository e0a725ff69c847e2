//! Rules files. They are read leniently, as people type them, and written as strict TOML.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use itertools::Itertools;
use toml::Spanned;

use super::fields::{self, FIELDS, SettingValue, ValueError};
use crate::files::{FileError, Spelling, TomlFile, TypedValue};
use crate::rules::{Rules, Settings};
use crate::text::quote;

#[derive(Debug, thiserror::Error)]
enum RulesFileError {
    #[error("`{0}` is given twice")]
    GivenTwice(&'static str),
    #[error("{0}: {1}")]
    Value(&'static str, ValueError),
    #[error("there is no preset called {}", quote(.0))]
    NoSuchPreset(String),
}

/// Reads a rules file. `find_base` looks up the rules that the file names as its `base`.
pub(crate) fn open<E: Error + Send + Sync + 'static>(
    path: &Path,
    find_base: impl FnOnce(&str) -> Result<Rules, E>,
) -> Result<Rules, FileError> {
    read(TomlFile::open(path, Spelling::Loose)?, find_base)
}

/// Reads a file's bytes. Its base, if it has one, must be a preset.
pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Rules, FileError> {
    let find_base =
        |base: &str| super::preset(base).ok_or_else(|| RulesFileError::NoSuchPreset(base.into()));
    read(TomlFile::new(name.as_ref(), bytes, Spelling::Loose)?, find_base)
}

fn read<E: Error + Send + Sync + 'static>(
    mut file: TomlFile,
    find_base: impl FnOnce(&str) -> Result<Rules, E>,
) -> Result<Rules, FileError> {
    let mut lines: BTreeMap<Spanned<String>, Spanned<TypedValue>> = file.read()?;
    let mut settings = Settings::default();
    if let Some((key, base)) = lines.remove_entry("base") {
        let base = find_base(&base.get_ref().text()).map_err(|error| file.error_at(&key, error))?;
        settings = base.settings().clone();
    }
    // In file order, each rule that the file sets, with its key as the file spells it.
    let mut given: Vec<(&str, Spanned<String>)> = Vec::new();
    for (key, value) in lines.into_iter().sorted_by_key(|(key, _)| key.span().start) {
        let field = fields::find(key.get_ref()).map_err(|error| file.error_at(&key, error))?;
        if given.iter().any(|(rule, _)| *rule == field.key) {
            return Err(file.error_at(&key, RulesFileError::GivenTwice(field.key)));
        }
        // TOML drops a number's plus, but `four_of_a_kind = +100` is not `four_of_a_kind = 100`.
        let sign = if file.text_of(&value).starts_with('+') { "+" } else { "" };
        (field.set)(&mut settings, &format!("{sign}{}", value.get_ref().text()))
            .map_err(|error| file.error_at(&key, RulesFileError::Value(field.key, error)))?;
        given.push((field.key, key));
    }
    Rules::new(settings).map_err(|bad| {
        let blamed = bad.keys().iter().find_map(|key| given.iter().find(|(rule, _)| rule == key));
        let start = Spanned::new(0..0, String::new());
        file.error_at(blamed.or(given.last()).map_or(&start, |(_, key)| key), bad)
    })
}

/// A commented rules file with every setting, for editing. Its base is the matching preset, or else `original`.
pub(crate) fn to_toml(rules: &Rules) -> String {
    let base = Some(super::name(rules)).filter(|name| *name != "house").unwrap_or("original");
    let mut text = format!(
        "# Rules for farkle. Play them with: farkle --rules FILE.toml\n\
         # A line that you delete takes its value from the base, which may be any rules by name.\n\
         base = \"{base}\"\n"
    );
    for field in FIELDS {
        let value = match (field.get)(rules.settings()) {
            SettingValue::Number(number) => number.to_string(),
            SettingValue::Switch(switch) => switch.to_string(),
            SettingValue::Word(word) => format!("\"{word}\""),
            SettingValue::List(list) => format!("{list:?}"),
        };
        text += &format!("\n# {}\n{} = {value}\n", field.about, field.key);
    }
    text
}

//! Rules files. They are read leniently, as people type them, and written as strict TOML.

use std::error::Error;
use std::path::Path;

use toml::Spanned;

use super::fields::{self, FIELDS, RuleValue, ValueError};
use crate::files::{FileError, Spelling, TomlFile};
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
    find_base: impl FnOnce(&str) -> Result<Rules, E> + Send,
) -> Result<Rules, FileError> {
    TomlFile::open(path, Spelling::Loose, |file| read(file, find_base))
}

/// Reads a file's bytes. Its base, if it has one, must be a preset.
pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Rules, FileError> {
    let find_base =
        |base: &str| super::preset(base).ok_or_else(|| RulesFileError::NoSuchPreset(base.into()));
    TomlFile::parse(name.as_ref(), bytes, Spelling::Loose, |file| read(file, find_base))
}

fn read<E: Error + Send + Sync + 'static>(
    file: &TomlFile,
    find_base: impl FnOnce(&str) -> Result<Rules, E>,
) -> Result<Rules, FileError> {
    let (base, keys): (Vec<_>, Vec<_>) = file.keys().partition(|key| key.get_ref() == "base");
    let mut settings = Settings::default();
    if let Some(key) = base.first() {
        let base =
            find_base(&file.value(key)?.text()).map_err(|error| file.error_at(key, error))?;
        settings = base.settings().clone();
    }
    // Each rule that the file sets, with its key there.
    let mut given = Vec::new();
    for key in keys {
        let field = fields::find(key.get_ref()).map_err(|error| file.error_at(key, error))?;
        if given.iter().any(|(rule, _)| *rule == field.key) {
            return Err(file.error_at(key, RulesFileError::GivenTwice(field.key)));
        }
        (field.set)(&mut settings, &file.value(key)?.text())
            .map_err(|error| file.error_at(key, RulesFileError::Value(field.key, error)))?;
        given.push((field.key, key));
    }
    Rules::new(settings).map_err(|bad| {
        let blamed = bad.keys().iter().find_map(|key| given.iter().find(|(rule, _)| rule == key));
        let span = blamed.or(given.last()).map_or(0..0, |(_, key)| key.span());
        file.error_at(&Spanned::new(span, ()), bad)
    })
}

/// A commented rules file with every house rule, for editing. Its base is the matching preset, or else `original`.
pub(crate) fn to_toml(rules: &Rules) -> String {
    let base = Some(super::name(rules)).filter(|name| *name != "house").unwrap_or("original");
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

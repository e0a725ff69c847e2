//! The rules that a file of TOML stands for, whether it is a preset or someone's own.

use std::error::Error;

use toml::Spanned;

use super::fields::{self, ValueError};
use crate::files::{FileError, Spelling, TomlFile};
use crate::rules::{Rules, Settings};

#[derive(Debug, thiserror::Error)]
enum RulesFileError {
    #[error("`{0}` is given twice")]
    GivenTwice(&'static str),
    #[error("{0}: {1}")]
    Value(&'static str, ValueError),
}

/// As [`rules`], from a file's bytes. `name` is used only in errors.
pub(super) fn parse<E: Error + Send + Sync + 'static>(
    name: &str,
    bytes: &[u8],
    find_base: impl FnOnce(&str) -> Result<Rules, E> + Send,
) -> Result<Rules, FileError> {
    TomlFile::parse(name.as_ref(), bytes, Spelling::Loose, |file| rules(file, find_base))
}

/// `find_base` looks up the rules that the file names as its `base`.
pub(super) fn rules<E: Error + Send + Sync + 'static>(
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

//! Rules files, read as people type them and written as strict TOML.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use toml::Spanned;

use super::fields::{self, FIELDS, SettingValue};
use crate::files::{FileError, Spelling, TomlFile, TypedValue};
use crate::rules::{Rules, Settings};

/// Finds the rules that a file names as its `base`.
type Bases<'a> = &'a dyn Fn(&str) -> Result<Rules, String>;

pub(crate) fn open(path: &Path, bases: Bases) -> Result<Rules, String> {
    Ok(read(TomlFile::open(path, Spelling::Loose)?, bases)?)
}

pub(crate) fn parse(name: &str, bytes: &[u8], bases: Bases) -> Result<Rules, String> {
    Ok(read(TomlFile::new(name.as_ref(), bytes, Spelling::Loose)?, bases)?)
}

fn read(mut file: TomlFile, bases: Bases) -> Result<Rules, FileError> {
    let mut lines: BTreeMap<Spanned<String>, Spanned<TypedValue>> = file.read()?;
    let mut settings = Settings::default();
    if let Some((key, base)) = lines.remove_entry("base") {
        let base = bases(&base.get_ref().text()).map_err(|error| file.error_at(&key, error))?;
        settings = base.settings().clone();
    }
    // Each rule that the file sets, and its key there, in the order of the file.
    let mut given: Vec<(&str, Spanned<String>)> = Vec::new();
    for (key, value) in lines.into_iter().sorted_by_key(|(key, _)| key.span().start) {
        let field = fields::find(key.get_ref()).map_err(|error| file.error_at(&key, error))?;
        if given.iter().any(|(rule, _)| *rule == field.key) {
            return Err(file.error_at(&key, format!("`{}` is given twice", field.key)));
        }
        // TOML drops a number's plus, but `four_of_a_kind = +100` is not `four_of_a_kind = 100`.
        let sign = if file.text_of(&value).starts_with('+') { "+" } else { "" };
        (field.set)(&mut settings, &format!("{sign}{}", value.get_ref().text()))
            .map_err(|reason| file.error_at(&key, format!("{}: {reason}", field.key)))?;
        given.push((field.key, key));
    }
    Rules::new(settings).map_err(|bad| {
        let blamed = bad.keys.iter().find_map(|key| given.iter().find(|(rule, _)| rule == key));
        let start = Spanned::new(0..0, String::new());
        file.error_at(blamed.or(given.last()).map_or(&start, |(_, key)| key), bad)
    })
}

/// A commented file of every setting, to edit. Its base is the preset that the rules are, if any.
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

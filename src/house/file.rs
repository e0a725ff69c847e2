//! Rules files, read as people type them and written as strict TOML.

use std::path::Path;

use super::fields::{self, FIELDS, SettingValue};
use crate::files::{Spelling, TomlFile};
use crate::rules::{Rules, Settings};

/// Finds the rules that a file names as its `base`.
type Bases<'a> = &'a dyn Fn(&str) -> Result<Rules, String>;

pub(crate) fn open(path: &Path, bases: Bases) -> Result<Rules, String> {
    read(&TomlFile::open(path, Spelling::Loose)?, bases)
}

pub(crate) fn parse(name: &str, bytes: &[u8], bases: Bases) -> Result<Rules, String> {
    read(&TomlFile::parse(name, bytes, Spelling::Loose)?, bases)
}

fn read(file: &TomlFile, bases: Bases) -> Result<Rules, String> {
    let mut settings = Settings::default();
    if let Some(base) = file.entries.iter().find(|entry| entry.key == "base") {
        settings = bases(&base.text())
            .map_err(|reason| file.fault(base.line, &reason))?
            .settings()
            .clone();
    }
    let mut lines: Vec<(&str, usize)> = Vec::new();
    for entry in file.entries.iter().filter(|entry| entry.key != "base") {
        let fault = |reason: String| file.fault(entry.line, &reason);
        let field = fields::find(&entry.key).map_err(fault)?;
        if lines.iter().any(|(key, _)| *key == field.key) {
            return Err(fault(format!("`{}` is given twice", field.key)));
        }
        (field.set)(&mut settings, &entry.text())
            .map_err(|reason| fault(format!("{}: {reason}", field.key)))?;
        lines.push((field.key, entry.line));
    }
    Rules::new(settings).map_err(|bad| {
        let blamed = bad.keys.iter().find_map(|key| lines.iter().find(|line| line.0 == *key));
        file.fault(blamed.or(lines.last()).map_or(1, |line| line.1), &bad.to_string())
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

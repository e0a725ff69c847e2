//! Rules by name: the presets, those that the user has saved, and files.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use unicode_normalization::char::is_combining_mark;

use crate::files::{self, FileError};
use crate::house::{self, PRESETS, file, preset, to_toml};
use crate::rules::{BadRules, Rules};
use crate::store::Folders;
use crate::text::{self, list, quote, suggestion};

/// The most characters in a name for saved rules.
pub(crate) const MAX_RULES_NAME: usize = 20;
/// The longest chain of rules files in which each is based on the next.
const MAX_BASES: usize = 4;

/// Why a name will not do for saved rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RulesNameError {
    #[error("give these rules a name")]
    Empty,
    #[error("{} is taken: give your rules a name of their own", quote(.0))]
    Reserved(String),
    #[error("a name for rules is up to {MAX_RULES_NAME} letters, digits and spaces")]
    Malformed,
}

/// Why a name or a path gives no rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Target(#[from] BadRules),
    #[error("these files are based on one another, or on too many others")]
    TooManyBases,
    #[error(
        "there are no rules called {}: give {}, or a file{}",
        quote(name),
        list(known, "or"),
        suggestion(name, known.iter().map(String::as_str))
    )]
    Unknown { name: String, known: Vec<String> },
}

/// Checks a name for saved rules, and normalises it to lower case with dashes for spaces.
pub(crate) fn saved_name(typed: &str) -> Result<String, RulesNameError> {
    let name = typed.split_whitespace().join("-").to_lowercase();
    // Many scripts spell with marks and joiners, and the lower case of İ has a mark too.
    let is_letter = |c: char| {
        c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}')
    };
    let is_plain = !name.starts_with('-')
        && text::is_visible(&name)
        && name.chars().all(|c| is_letter(c) || "-_'".contains(c));
    match name.chars().count() {
        0 => Err(RulesNameError::Empty),
        _ if preset(&name).is_some() || name == "house" => Err(RulesNameError::Reserved(name)),
        1..=MAX_RULES_NAME if is_plain => Ok(name),
        _ => Err(RulesNameError::Malformed),
    }
}

/// The file for a name that [`saved_name`] gave.
fn path_of(name: &str) -> Result<PathBuf, FileError> {
    let no_home = || Folders::missing("rules");
    Ok(Folders::find().ok_or_else(no_home)?.rules().join(format!("{name}.toml")))
}

/// The normalised name and the path of the rules saved under `typed`, if there are any.
fn find_saved(typed: &str) -> Option<(String, PathBuf)> {
    let name = saved_name(typed).ok()?;
    path_of(&name).ok().filter(|path| path.is_file()).map(|path| (name, path))
}

pub(crate) fn is_saved(name: &str) -> bool {
    find_saved(name).is_some()
}

/// Saves rules under a name that [`saved_name`] gave, in place of any that had it.
pub(crate) fn save(name: &str, rules: &Rules) -> Result<(), FileError> {
    files::replace(&path_of(name)?, to_toml(rules).as_bytes())
}

/// The name and a short description of every preset, and then of all the saved rules.
pub(crate) fn names() -> Vec<(String, &'static str)> {
    let files = Folders::find().and_then(|folders| std::fs::read_dir(folders.rules()).ok());
    let stems = files.into_iter().flatten().filter_map(|file| {
        let stem = file.ok()?.file_name().to_str()?.strip_suffix(".toml")?.to_owned();
        saved_name(&stem).ok().filter(|name| *name == stem)
    });
    let mut saved: Vec<_> = stems.map(|name| (name, "your own")).collect();
    saved.sort();
    PRESETS.iter().map(|preset| (preset.0.to_owned(), preset.1)).chain(saved).collect()
}

/// Loads rules by name or path. Also returns a name or an absolute path that finds them from any folder.
pub(crate) fn load(name: &str) -> Result<(String, Rules), LoadError> {
    load_from(Path::new(""), name)
}

/// As [`load`], for a name read from a file. A relative path starts from that file's `folder`.
pub(crate) fn load_from(folder: &Path, name: &str) -> Result<(String, Rules), LoadError> {
    find(folder, name.trim(), MAX_BASES)
}

fn find(folder: &Path, name: &str, bases: usize) -> Result<(String, Rules), LoadError> {
    if let Some(rules) = preset(name) {
        return Ok((house::name(&rules).into(), rules));
    }
    let open = |path: &Path| {
        file::open(path, |base| match bases {
            0 => Err(LoadError::TooManyBases),
            _ => Ok(find(files::folder_of(path), base.trim(), bases - 1)?.1),
        })
    };
    let as_typed = folder.join(name);
    let with_ending = folder.join(format!("{name}.toml"));
    let path = if as_typed.exists() && !as_typed.is_dir() {
        as_typed
    } else if let Some((name, path)) = find_saved(name) {
        return Ok((name, open(&path)?));
    } else if with_ending.is_file() {
        with_ending
    } else if name.contains(['.', '/', '\\']) {
        as_typed
    } else {
        let known = names().into_iter().map(|(name, _)| name).collect();
        return Err(LoadError::Unknown { name: name.into(), known });
    };
    let rules = open(&path)?;
    Ok((std::path::absolute(&path).unwrap_or(path).to_string_lossy().into(), rules))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_can_be_named_in_any_script() {
        for name in ["İzmir", "बच्चे"] {
            let saved = saved_name(name).unwrap();
            assert_eq!(saved_name(&saved), Ok(saved));
        }
        assert!(saved_name("\u{301}").is_err() && saved_name("../up").is_err());
    }
}

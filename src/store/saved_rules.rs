//! Rules by name: the presets, those that the user has saved, and files.

use std::path::{Path, PathBuf};

use crate::house::{PRESETS, file, preset, to_toml};
use crate::rules::Rules;
use crate::store::Folders;
use crate::text::{did_you_mean, list, nearest, quote};
use crate::{files, house};

/// The longest name, and the most files that may each be based on the next.
pub(crate) const MAX_RULES_NAME: usize = 20;
const MAX_BASES: usize = 4;

/// The one spelling of a name for saved rules, or why it cannot be one.
pub(crate) fn saved_name(typed: &str) -> Result<String, String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();
    match name.chars().count() {
        0 => Err("give these rules a name".into()),
        _ if preset(&name).is_some() || name == "house" => {
            Err(format!("{} is taken: give your rules a name of their own", quote(&name)))
        }
        1..=MAX_RULES_NAME
            if !name.starts_with('-')
                && name.chars().all(|c| c.is_alphanumeric() || "-_'".contains(c)) =>
        {
            Ok(name)
        }
        _ => Err(format!("a name for rules is up to {MAX_RULES_NAME} letters, digits and spaces")),
    }
}

fn place(name: &str) -> Result<PathBuf, String> {
    let folders = Folders::find().ok_or("there is no home folder to keep rules in")?;
    Ok(folders.rules().join(saved_name(name)? + ".toml"))
}

pub(crate) fn is_saved(name: &str) -> bool {
    place(name).is_ok_and(|path| path.is_file())
}

/// Keeps rules under a name, in place of any that had it.
pub(crate) fn save(name: &str, rules: &Rules) -> Result<(), String> {
    Ok(files::replace(&place(name)?, to_toml(rules).as_bytes())?)
}

/// Every name that stands for rules, the presets first, each with a few words.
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

/// The rules that a name or a path stands for, and how to ask for them again from any folder.
pub(crate) fn load(name: &str) -> Result<(String, Rules), String> {
    load_from(Path::new(""), name)
}

/// As [`load`], for a name in a file, whose paths begin at that file's `folder`.
pub(crate) fn load_from(folder: &Path, name: &str) -> Result<(String, Rules), String> {
    find(folder, name.trim(), MAX_BASES)
}

fn find(folder: &Path, name: &str, bases: usize) -> Result<(String, Rules), String> {
    if let Some(rules) = preset(name) {
        return Ok((house::name(&rules).into(), rules));
    }
    let open = |path: &Path| {
        file::open(path, &|base| match bases {
            0 => Err("these files are based on one another, or on too many others".into()),
            _ => Ok(find(files::folder_of(path), base.trim(), bases - 1)?.1),
        })
    };
    let [as_typed, with_ending] =
        [name.to_owned(), format!("{name}.toml")].map(|name| folder.join(name));
    let path = match () {
        () if as_typed.exists() && !as_typed.is_dir() => as_typed,
        () if is_saved(name) => return Ok((saved_name(name)?, open(&place(name)?)?)),
        () if with_ending.is_file() => with_ending,
        () if name.contains(['.', '/', '\\']) => as_typed,
        () => return Err(unknown(name)),
    };
    let rules = open(&path)?;
    Ok((std::path::absolute(&path).unwrap_or(path).to_string_lossy().into(), rules))
}

fn unknown(name: &str) -> String {
    let names: Vec<String> = names().into_iter().map(|(name, _)| name).collect();
    let near = did_you_mean(nearest(name, names.iter().map(String::as_str)));
    format!(
        "there are no rules called {}: give {}, or a file{near}",
        quote(name),
        list(&names, "or")
    )
}

/// The rules in a file's bytes, whose base is a preset if it has one.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Rules, String> {
    file::parse(name, bytes, &|base| preset(base).ok_or_else(|| unknown(base)))
}

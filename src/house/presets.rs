//! The rule sets that come with the program. Each is a rules file.

use std::sync::OnceLock;

use super::read;
use crate::files::normal_key;
use crate::rules::{Rules, Settings};
use crate::text::quote;

/// Each preset's name, short description and file contents.
pub(crate) const PRESETS: [(&str, &str, &str); 7] = [
    (
        "original",
        "Todd's, with steals and resets",
        include_str!("../../assets/rules/original.toml"),
    ),
    ("classic", "the boxed game", include_str!("../../assets/rules/classic.toml")),
    ("bare", "1s, 5s and triples only", include_str!("../../assets/rules/bare.toml")),
    ("zilch", "no-scores count; three farkles cost", include_str!("../../assets/rules/zilch.toml")),
    (
        "facebook",
        "300 to stay; three farkles cost",
        include_str!("../../assets/rules/facebook.toml"),
    ),
    (
        "kingdom-come",
        "low and high runs, to 4,000",
        include_str!("../../assets/rules/kingdom-come.toml"),
    ),
    ("five-dice", "five dice, to exactly 5,000", include_str!("../../assets/rules/five-dice.toml")),
];

/// The name of every [`preset`]. The first is Todd's rules.
pub fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|(name, ..)| *name)
}

/// The preset with this name, in any case, and with `-`, `_` or a space between its words.
pub fn preset(name: &str) -> Option<Rules> {
    // Cached, because every frame drawn of a table looks up the name of its rules.
    static READ: [OnceLock<Option<Rules>>; PRESETS.len()] =
        [const { OnceLock::new() }; PRESETS.len()];
    let at = PRESETS.iter().position(|preset| normal_key(preset.0) == normal_key(name))?;
    let read = || match PRESETS[at] {
        ("original", ..) => Some(Rules::default()),
        (name, _, text) => read::parse(name, text.as_bytes(), base).ok(),
    };
    READ[at].get_or_init(read).clone()
}

#[derive(Debug, thiserror::Error)]
#[error("there is no preset called {}", quote(.0))]
pub(super) struct NoSuchPreset(String);

/// The preset that a rules file names as its `base`.
pub(super) fn base(name: &str) -> Result<Rules, NoSuchPreset> {
    preset(name).ok_or_else(|| NoSuchPreset(name.into()))
}

/// The name of the preset that matches these rules apart from the target, or else "house".
pub(crate) fn name(rules: &Rules) -> &'static str {
    let target = rules.settings().target;
    let matches = |name: &&str| {
        preset(name).is_some_and(|preset| {
            Settings { target, ..preset.settings().clone() } == *rules.settings()
        })
    };
    preset_names().find(matches).unwrap_or("house")
}

//! Rules files, and the presets, which are rules files too.

use std::path::Path;
use std::sync::OnceLock;

use crate::rules::fields::{self, FIELDS, Written, normal_key};
use crate::rules::{Rules, Settings};
use crate::store::TomlFile;
use crate::text::{quote, suggestion};

/// Each preset's name, its character in a few words, and its file.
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
    ("kingdom-come", "short runs, to 4,000", include_str!("../../assets/rules/kingdom-come.toml")),
    ("five-dice", "five dice, to exactly 5,000", include_str!("../../assets/rules/five-dice.toml")),
];

pub(crate) fn preset(name: &str) -> Option<Rules> {
    // Every frame of a table asks what its rules are called.
    static READ: [OnceLock<Option<Rules>>; PRESETS.len()] =
        [const { OnceLock::new() }; PRESETS.len()];
    let at = PRESETS.iter().position(|preset| normal_key(preset.0) == normal_key(name))?;
    let read = || match PRESETS[at] {
        ("original", ..) => Some(Rules::default()),
        (name, _, text) => TomlFile::parse(name, text.as_bytes()).and_then(|file| read(&file)).ok(),
    };
    READ[at].get_or_init(read).clone()
}

/// The rules that a preset's name or a file's path stands for.
pub(crate) fn load(name: &str) -> Result<Rules, String> {
    let path = Path::new(name);
    match preset(name) {
        Some(rules) => Ok(rules),
        None if path.exists() || name.contains(['.', '/', '\\']) => read(&TomlFile::open(path)?),
        None => Err(format!("{}; or give a TOML file", no_preset(name))),
    }
}

fn no_preset(name: &str) -> String {
    let near = suggestion(name, PRESETS.map(|preset| preset.0))
        .replace("; did you mean", " (did you mean");
    let close = if near.is_empty() { "" } else { ")" };
    format!(
        "there are no rules called {}{near}{close}: the presets are original, classic and bare",
        quote(name)
    )
}

/// The preset that these rules are, whatever their target, or else "house".
pub(crate) fn name(rules: &Rules) -> &'static str {
    let target = rules.settings().target;
    let matches = |name: &&str| {
        preset(name).is_some_and(|preset| {
            Settings { target, ..preset.settings().clone() } == *rules.settings()
        })
    };
    PRESETS.iter().map(|preset| preset.0).find(matches).unwrap_or("house")
}

pub(crate) fn read(file: &TomlFile) -> Result<Rules, String> {
    let mut settings = Settings::default();
    if let Some(base) = file.entries.iter().find(|entry| entry.key == "base") {
        let rules =
            preset(&base.text()).ok_or_else(|| file.fault(base.line, &no_preset(&base.text())))?;
        settings = rules.settings().clone();
    }
    for entry in file.entries.iter().filter(|entry| entry.key != "base") {
        let field = fields::find(&entry.key).map_err(|reason| file.fault(entry.line, &reason))?;
        (field.set)(&mut settings, &entry.text())
            .map_err(|reason| file.fault(entry.line, &format!("{}: {reason}", field.key)))?;
    }
    Rules::new(settings).map_err(|bad| {
        let blamed =
            bad.keys.iter().find_map(|key| file.entries.iter().find(|entry| entry.key == *key));
        file.fault(blamed.or(file.entries.last()).map_or(1, |entry| entry.line), &bad.to_string())
    })
}

/// A commented file of every setting, to edit.
pub(crate) fn to_toml(rules: &Rules) -> String {
    let base = Some(name(rules)).filter(|name| *name != "house").unwrap_or("original");
    let mut text = format!(
        "# Rules for farkle. Play them with: farkle --rules FILE.toml\n\
         # A line that you delete takes its value from the base: original, classic or bare.\n\
         base = \"{base}\"\n"
    );
    for field in FIELDS {
        let value = match (field.get)(rules.settings()) {
            Written::Number(number) => number.to_string(),
            Written::Switch(switch) => switch.to_string(),
            Written::Word(word) => format!("\"{word}\""),
            Written::List(list) => format!("{list:?}"),
        };
        text += &format!("\n# {}\n{} = {value}\n", field.about, field.key);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Rules, String> {
        read(&TomlFile::parse("f.toml", text.as_bytes())?)
    }

    #[test]
    fn presets_are_their_files_and_print_back() {
        for (word, _, text) in PRESETS {
            let rules = preset(word).unwrap();
            assert_eq!(parse(text).unwrap(), rules);
            assert_eq!(parse(&to_toml(&rules)).unwrap(), rules);
            assert_eq!(name(&rules.with_target(750).unwrap()), word);
        }
    }

    #[test]
    fn a_file_as_people_type_it_reads_as_the_clean_one() {
        let clean =
            parse("base = 'classic'\ntarget = 12000\nsix_of_a_kind = 'x4'\nsteal = true").unwrap();
        let typed = "\u{feff}Base = 'CLASSIC'\r\nTARGET = \"12,000\"\r\nSix-Of-A-Kind = 'X4'\r\nsteal = 'Yes'";
        assert_eq!(parse(typed).unwrap(), clean);
        let utf16 = crate::text::Encoding::Utf16Le.encode(typed);
        assert_eq!(read(&TomlFile::parse("f", &utf16).unwrap()).unwrap(), clean);
    }

    #[test]
    fn faults_name_the_line_and_the_cause() {
        let nothing = "one = 0\nfive = 0\ntriples = [0,0,0,0,0,0]\nrun = 0";
        let deep =
            format!("a = {}1{}", format!("{{{}z = ", "k.".repeat(78)).repeat(79), "}".repeat(79));
        let faults = [
            ("\npenalti = 5", "line 2: there is no rule called `penalti`; did you mean `penalty`?"),
            ("one = -100", "line 1: one: `-100` is negative"),
            ("target = 1.5", "`1.5` is not a whole number"),
            ("target = 10,000", "put the value in quotes"),
            ("target = 1\nTarget = 2", "line 2: `target` is given twice"),
            ("base = 'clasic'", "did you mean `classic`?"),
            ("dice_to_stay = 7", "no stay is possible"),
            (nothing, "nothing scores"),
            (&format!("{nothing}\nfour_of_a_kind = 400"), "no stay is possible: it takes 500"),
            (&deep, "line 1: this is nested too deeply"),
            ("\x1b[2J = 1", "`?[2J = 1`"),
        ];
        for (text, expected) in faults {
            let error = parse(text).unwrap_err();
            assert!(error.starts_with("f.toml: line ") && error.contains(expected), "{error}");
        }
    }
}

//! Imports point one way, and the `net` feature stays where it belongs.

use std::path::{Path, PathBuf};

/// Each module of the crate may import only from those before it.
const LIBRARY: [&str; 9] =
    ["rules", "text", "files", "table", "gods", "house", "record", "solver", "ai"];
const PROGRAM: [&str; 9] =
    ["coach", "league", "store", "session", "app", "ui", "host", "cli", "internals"];

/// One file of the crate, without its tests.
struct Source {
    path: PathBuf,
    module: String,
    /// Its lines but for comments, trimmed and joined.
    code: String,
    text: String,
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_test = |path: &Path| {
        ["tests", "properties", "promises"].iter().any(|name| path.file_stem().unwrap() == *name)
    };
    let files = walkdir::WalkDir::new(&root)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !is_test(entry.path()));
    let read = |path: PathBuf| {
        let top = Path::new(path.strip_prefix(&root).unwrap().iter().next()?);
        let module = top.file_stem()?.to_str()?.to_owned();
        let text = std::fs::read_to_string(&path).ok()?.split("mod tests {").next()?.to_owned();
        let code = text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
        (!["lib", "main"].contains(&module.as_str())).then_some(Source { path, module, code, text })
    };
    files.filter_map(|entry| read(entry.unwrap().into_path())).collect()
}

/// The modules that some code names, as `crate::a` or in `crate::{a, b}`.
fn imports(code: &str) -> Vec<String> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split_once('}').unwrap().0.split(',').collect(),
        None => vec![rest],
    });
    let first = |path: &str| path.trim().chars().take_while(|c| c.is_alphanumeric()).collect();
    paths.map(first).filter(|name: &String| !name.is_empty()).collect()
}

#[test]
fn each_module_imports_only_from_those_before_it() {
    let sources = sources();
    let order = [LIBRARY, PROGRAM].concat();
    for Source { path, module, code, .. } in &sources {
        let place = order
            .iter()
            .position(|name| name == module)
            .unwrap_or_else(|| panic!("{module} is not listed"));
        for import in imports(code) {
            assert!(order[..=place].contains(&&*import), "{} imports {import}", path.display());
        }
    }
    for name in &order {
        assert!(sources.iter().any(|source| source.module == *name), "there is no module {name}");
    }
}

#[test]
fn the_rules_use_no_terminal_and_the_turn_loop_does_not_name_the_gods() {
    for Source { path, module, text, .. } in sources() {
        let banned: &[&str] = match module.as_str() {
            "rules" => &["ratatui", "crossterm"],
            "table" => &["gods", "omen", "mood"],
            _ => &[],
        };
        let text = text.to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphabetic());
        assert_eq!(words.find(|word| banned.contains(word)), None, "{}", path.display());
    }
}

#[test]
fn only_the_host_and_the_command_line_test_the_net_feature() {
    let mut testing: Vec<String> = sources()
        .into_iter()
        .filter(|source| source.code.contains("feature = \"net\""))
        .map(|source| source.module)
        .collect();
    testing.retain(|module| module != "host");
    testing.dedup();
    assert_eq!(testing, ["cli"]);
}

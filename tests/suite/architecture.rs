//! The code keeps to the map in `docs/architecture.md`.

use std::path::{Path, PathBuf};

/// The folders in the map's first table, from the top.
fn order() -> Vec<&'static str> {
    let page = include_str!("../../docs/architecture.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("|---")).skip(1);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    let is_test = ["tests", "properties"].iter().any(|name| path.file_stem().unwrap() == *name);
    match path.read_dir() {
        _ if is_test => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => path
            .extension()
            .filter(|ending| *ending == "rs")
            .map(|_| path.clone())
            .into_iter()
            .collect(),
    }
}

/// The folders that a file names, as `crate::a` or in `crate::{a, b}`, outside its comments and tests.
fn imports(file: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    let code = text.split("mod tests {").next().unwrap().lines();
    let code: String = code.map(str::trim).filter(|line| !line.starts_with("//")).collect();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split_once('}').unwrap().0.split(',').collect(),
        None => vec![rest],
    });
    let first = |path: &str| path.trim().chars().take_while(|c| c.is_alphanumeric()).collect();
    paths.map(first).filter(|name: &String| !name.is_empty()).collect()
}

#[test]
fn each_folder_is_on_the_map_and_imports_only_from_those_above_it() {
    let (order, root) = (order(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut folders = Vec::new();
    for file in sources(root.clone()) {
        let top = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        if ["lib.rs", "main.rs"].contains(&top) {
            continue;
        }
        let place = order.iter().position(|name| *name == top.trim_end_matches(".rs"));
        let place = place.unwrap_or_else(|| panic!("{top} is not on the map"));
        for import in imports(&file) {
            assert!(order[..=place].contains(&&*import), "{} imports {import}", file.display());
        }
        folders.push(place);
    }
    assert!(
        (0..order.len()).all(|place| folders.contains(&place)),
        "the map has a folder too many"
    );
}

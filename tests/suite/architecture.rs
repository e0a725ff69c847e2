//! Imports point one way, and the `net` feature stays where it belongs.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::{Path, PathBuf};

use farkle::rules::{Game, Move, Rules};
use farkle::table::{Decision, DiceSource, Seed, Step, Table, Throw, ThrowRequest};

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
        (!["lib", "main"].contains(&module.as_str())).then_some(Source { path, module, code })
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
    for Source { path, module, code } in &sources {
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
fn the_rules_use_no_terminal() {
    for Source { path, code, .. } in sources().iter().filter(|source| source.module == "rules") {
        for terminal in ["ratatui", "crossterm"] {
            assert!(!code.contains(terminal), "{} uses {terminal}", path.display());
        }
    }
}

/// Gives the throws and the verdicts of an earlier game, and knows nothing of the Gods.
struct Script(VecDeque<Throw>);

impl DiceSource for Script {
    fn throw(&mut self, _: ThrowRequest) -> Throw {
        self.0.pop_front().expect("the table asks for no more throws than the Gods made")
    }

    fn takes_prayers(&self) -> bool {
        true
    }
}

/// Steals and stays whenever it may, and prays at every throw.
fn play_devoutly(table: &mut Table) -> Vec<Step> {
    const MOST_STEPS: usize = 500;
    let mut steps = Vec::new();
    while table.game().winner().is_none() && steps.len() < MOST_STEPS {
        let keep = table.game().all_that_score();
        let decisions = [
            Decision::new(Move::Steal, true),
            Decision::new(Move::Stay(keep), false),
            Decision::new(Move::Roll(keep), true),
        ];
        steps.push(decisions.into_iter().find_map(|decision| table.play(decision).ok()).unwrap());
    }
    steps
}

/// The order of the modules keeps `table` from importing `gods`. This shows that all they do to a game
/// passes through `DiceSource`.
#[test]
fn the_turn_loop_treats_the_gods_as_any_other_source_of_dice() {
    let start = Game::new(Rules::default(), 3).unwrap();
    for seed in (0..20).map(Seed::from) {
        let mut under_gods = Table::with_gods(start.clone(), seed);
        let steps = play_devoutly(&mut under_gods);
        assert!(steps.iter().any(|step| step.verdict.is_some()));

        let throws = steps
            .iter()
            .filter(|step| !step.throw.is_empty())
            .map(|step| Throw { dice: step.throw, verdict: step.spell().map(Into::into) });
        let mut scripted = Table::with_source(start.clone(), Script(throws.collect()));
        assert_eq!(play_devoutly(&mut scripted), steps);
        assert_eq!(scripted.game(), under_gods.game());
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

#[test]
fn the_front_ends_never_touch_a_session_or_its_lock() {
    let sources = sources();
    let is_front_end = |source: &&Source| {
        source.module == "ui" && source.path.iter().any(|part| part == "tui" || part == "plain")
    };
    let front_ends: Vec<&Source> = sources.iter().filter(is_front_end).collect();
    assert!(!front_ends.is_empty());
    for Source { path, code, .. } in front_ends {
        let mut words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        let banned = ["Session", "LiveGame", "TableScreen"];
        assert_eq!(words.find(|word| banned.contains(word)), None, "{}", path.display());
    }
}

/// Every path that a `use` tree names: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut path: Vec<String> = Vec::new();
    let mut depths = Vec::new();
    for piece in format!("{tree},").split_inclusive(['{', '}', ',']) {
        let (names, mark) = piece.split_at(piece.len() - 1);
        let names = names.split("::").filter_map(|name| name.split_whitespace().next());
        path.extend(names.map(String::from));
        if mark == "{" {
            depths.push(path.len());
            continue;
        }
        if path.len() > depths.last().copied().unwrap_or(0) {
            paths.push(path.clone());
        }
        if mark == "}" {
            depths.pop();
        }
        path.truncate(depths.last().copied().unwrap_or(0));
    }
    paths
}

impl Source {
    /// Its module's path from the root of the crate.
    fn module_path(&self) -> Vec<String> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let inside = self.path.strip_prefix(root).unwrap().with_extension("");
        let parts = inside.iter().map(|part| part.to_str().unwrap().to_owned());
        parts.filter(|part| part != "mod").collect()
    }

    /// The paths in its `use` lines, from the root of the crate. Another crate's is taken for a child's.
    fn uses(&self) -> Vec<Vec<String>> {
        let trees =
            self.code.split(';').filter_map(|statement| Some(statement.rsplit_once("use ")?.1));
        let is_tree =
            |tree: &&str| tree.chars().all(|c| c.is_alphanumeric() || "_:{}, *".contains(c));
        let from_root = |path: Vec<String>| {
            let mut whole = self.module_path();
            for name in path {
                match name.as_str() {
                    "crate" => whole.clear(),
                    "super" => whole.truncate(whole.len() - 1),
                    _ => whole.push(name),
                }
            }
            whole
        };
        trees.filter(is_tree).flat_map(flatten).map(from_root).collect()
    }
}

/// What a folder's own `mod.rs` defines is free to all of its files, and so is no part of a circle.
#[test]
fn the_files_and_folders_inside_a_folder_import_in_no_circle() {
    let sources = sources();
    // What each folder passes on from a child: `app::Keys` is `app::keys`.
    let mut children: HashMap<Vec<String>, Vec<String>> = HashMap::new();
    for source in &sources {
        let folder = source.module_path();
        for path in source.uses() {
            if path.starts_with(&folder) && path.len() >= folder.len() + 2 {
                let alias = [&folder[..], &path[path.len() - 1..]].concat();
                children.insert(alias, path[..=folder.len()].to_vec());
            }
        }
    }
    for source in &sources {
        children.insert(source.module_path(), source.module_path());
    }

    let mut edges: BTreeSet<(String, String)> = BTreeSet::new();
    for source in &sources {
        let own = source.module_path();
        for path in source.uses() {
            let shared = own.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(name)) = (own.get(..=shared), path.get(..=shared))
                && let Some(to) = children.get(name).filter(|to| *to != from)
            {
                edges.insert((from.join("::"), to.join("::")));
            }
        }
    }
    assert!(edges.contains(&("app::stack".into(), "app::screen".into())));

    // An import of something that imports nothing is in no circle.
    loop {
        let importers: BTreeSet<String> = edges.iter().map(|(from, _)| from.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, to)| importers.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "these imports are in a circle, or lead to one: {edges:#?}");
}

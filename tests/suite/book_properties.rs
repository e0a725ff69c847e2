//! Two machines' leagues after random games, renames, merges, undos, copies, deletions, backups and imports,
//! against a plain count.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::league::GAMES;
use crate::support::Home;

const NAMES: [&str; 6] = ["Ann", "Bo", "Cy", "Dee", "Eve", "Flo"];

/// The first of its players wins. Its number is its place in time, and what its winner banks on the way.
#[derive(Clone)]
struct Game {
    players: Vec<&'static str>,
    has_id: bool,
}

impl Game {
    fn text(&self, number: usize, is_finished: bool) -> String {
        let id = if self.has_id { format!("id {number:016x}\n") } else { String::new() };
        let players: String = self.players.iter().map(|name| format!("player {name}\n")).collect();
        let farkles = "write farkle\n".repeat(self.players.len() - 1);
        let end = if is_finished { format!("{farkles}write 9500\n") } else { String::new() };
        let points = 500 + 50 * number;
        format!(
            "farkle 1\n{id}date 2020-01-01 10:{number:02}:00\ndice scorepad\n{players}write {points}\n{end}"
        )
    }
}

#[derive(Clone)]
struct Rename {
    number: usize,
    from: &'static str,
    to: &'static str,
    games: BTreeSet<usize>,
}

struct Machine {
    home: Home,
    saved: BTreeSet<usize>,
    deleted: BTreeSet<usize>,
    renames: Vec<Rename>,
    undone: BTreeSet<usize>,
}

impl Machine {
    fn new() -> Self {
        let none = BTreeSet::new;
        Self {
            home: Home::new(),
            saved: none(),
            deleted: none(),
            renames: Vec::new(),
            undone: none(),
        }
    }

    fn names(&self, games: &[Game], number: usize) -> Vec<&'static str> {
        let mut names = games[number].players.clone();
        for rename in self.renames.iter().filter(|rename| rename.games.contains(&number)) {
            if !names.contains(&rename.to)
                && let Some(name) = names.iter_mut().find(|name| **name == rename.from)
            {
                *name = rename.to;
            }
        }
        names
    }

    /// The name of any file of a game in a folder.
    fn file_of(&self, folder: &str, number: usize) -> String {
        let is_its = |path: &_| {
            std::fs::read_to_string(path).unwrap().contains(&format!(" 10:{number:02}:00"))
        };
        let path = self.home.files(folder).into_iter().find(is_its).unwrap();
        path.file_name().unwrap().to_str().unwrap().into()
    }

    fn rename(&mut self, games: &[Game], number: usize, from: &'static str, to: &'static str) {
        let has = |game: &usize, name| self.names(games, *game).contains(&name);
        let ran = self.home.run(&format!("people rename {from} {to}"));
        if !self.saved.iter().any(|game| has(game, from)) {
            ran.refuses("nobody called");
        } else if from == to {
            ran.refuses("has that name already");
        } else if self.saved.iter().any(|game| has(game, from) && has(game, to)) {
            ran.refuses("both played in the game of 2020-01-01");
        } else {
            ran.says(&["is now"]);
            let games =
                self.saved.union(&self.deleted).copied().filter(|game| has(game, from)).collect();
            self.renames.push(Rename { number, from, to, games });
        }
    }

    fn import(&mut self, other: &Self) {
        let file = other.home.path("backup.zip");
        other.home.run("backup backup.zip").says(&["Saved"]);
        self.home.run(&format!("import '{}'", file.display())).says(&[]);
        self.home.run(&format!("import '{}'", file.display())).says(&["Nothing was added."]);
        let known: BTreeSet<usize> = self.saved.union(&self.deleted).copied().collect();
        self.saved.extend(other.saved.difference(&known));
        self.deleted.extend(other.deleted.difference(&known));
        for rename in &other.renames {
            let is_known = self.renames.iter().any(|own| own.number == rename.number);
            if !is_known && !self.undone.contains(&rename.number) {
                self.renames.push(rename.clone());
            }
        }
    }

    fn check(&self, games: &[Game], story: &str) {
        let mut league: BTreeMap<String, [u64; 3]> = BTreeMap::new();
        let mut rows = Vec::new();
        for &number in &self.saved {
            for (seat, name) in self.names(games, number).into_iter().enumerate() {
                let [played, won, in_a_row] = league.entry(name.into()).or_default();
                *played += 1;
                *won += u64::from(seat == 0);
                *in_a_row = if seat == 0 { *in_a_row + 1 } else { 0 };
                rows.push(format!(
                    "{name},{},{}",
                    if seat == 0 { 10_000 + 50 * number } else { 0 },
                    u8::from(seat == 0)
                ));
            }
        }
        let json = self.home.run("stats --json").json();
        let row = |person: &serde_json::Value| {
            let figures =
                ["games", "wins", "wins_in_a_row"].map(|key| person[key].as_u64().unwrap());
            (person["name"].as_str().unwrap().to_owned(), figures)
        };
        assert_eq!(
            json["people"].as_array().unwrap().iter().map(row).collect::<BTreeMap<_, _>>(),
            league,
            "{story}"
        );
        let csv = self.home.run("games --csv").out;
        let cells = |line: &str| line.split(',').skip(2).take(3).collect::<Vec<_>>().join(",");
        assert_eq!(csv.lines().skip(1).map(cells).collect::<Vec<_>>(), rows, "{story}");
    }
}

fn run(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |count: usize| rng.next_u32() as usize % count.max(1);
    let mut machines = [Machine::new(), Machine::new()];
    let mut games: Vec<Game> = Vec::new();
    let mut story = format!("seed {seed}");
    for step in 0..40 {
        if below(4) == 0 {
            machines.reverse();
            story += ", other machine";
        }
        let [here, there] = &mut machines;
        let saved = here.saved.iter().copied().nth(below(here.saved.len()));
        let deleted = here.deleted.iter().copied().nth(below(here.deleted.len()));
        let act = below(12);
        story += &format!(", {act}");
        match (act, saved, deleted) {
            (0..=2, ..) => here.rename(&games, step, NAMES[below(6)], NAMES[below(6)]),
            (3, ..) => {
                let ran = here.home.run("people undo");
                let undone = here.renames.pop();
                assert_eq!(ran.code == Some(0), undone.is_some());
                here.undone.extend(undone.map(|rename| rename.number));
            }
            (4, Some(number), _) => {
                here.home.write(
                    &format!("{GAMES}/copy {step}.farkle~"),
                    games[number].text(number, below(2) == 0),
                );
            }
            (5, Some(number), _) => {
                let file = here.home.path(GAMES).join(here.file_of(GAMES, number));
                std::fs::rename(file, here.home.path(&format!("{GAMES}/moved-{step}"))).unwrap();
            }
            (6, Some(number), _) => {
                here.home
                    .run(&format!("games --delete '{}'", here.file_of(GAMES, number)))
                    .says(&[]);
                here.saved.remove(&number);
                here.deleted.insert(number);
            }
            (7, _, Some(number)) => {
                let file = here.file_of("data/farkle/deleted", number);
                here.home.run(&format!("games --restore '{file}'")).says(&[]);
                here.deleted.remove(&number);
                here.saved.insert(number);
            }
            (8, ..) => here.import(there),
            _ => {
                let mut names = NAMES.to_vec();
                let players = (0..2 + below(2)).map(|_| names.remove(below(names.len()))).collect();
                let game = Game { players, has_id: below(2) == 0 };
                // Names of files clash between the machines, and are in no order.
                let file = format!("{GAMES}/{}.farkle", 9 - here.saved.len() % 10);
                let file =
                    if here.home.path(&file).exists() { format!("{GAMES}/{step}x") } else { file };
                here.home.write(&file, game.text(games.len(), true));
                here.saved.insert(games.len());
                games.push(game);
            }
        }
        here.check(&games, &story);
    }
}

#[test]
fn the_league_and_the_spreadsheet_are_a_plain_count_of_the_games() {
    for seed in 0..16 {
        run(seed);
    }
}

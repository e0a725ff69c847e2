//! The league, and tidying its people and its games.

use serde_json::{Value, json};

use crate::support::Home;

pub const GAMES: &str = "data/farkle/games";

/// A game that the first of the players wins.
pub fn save(home: &Home, file: &str, date: &str, players: &[&str]) {
    let players: String = players.iter().map(|name| format!("player {name}\n")).collect();
    home.write(
        &format!("{GAMES}/{file}"),
        format!("farkle 1\ndate {date}\ndice scorepad\n{players}write 10000\n"),
    );
}

fn three_games() -> Home {
    let home = Home::new();
    save(&home, "1", "2020-01-01 18:00:00", &["Bo", "Ann"]);
    save(&home, "2", "2020-01-02 18:00:00", &["Ann", "Bob", "Cy", "Dee"]);
    save(&home, "3", "2020-01-03 18:00:00", &["Ann", "Cy"]);
    home
}

/// Each person's name, games and wins, in the league's order.
pub fn league(home: &Home, flags: &str) -> Value {
    let people = home.run(&format!("stats --json {flags}")).json()["people"].take();
    people
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["name"], row["games"], row["wins"]]))
        .collect()
}

#[test]
fn the_league_has_each_persons_wins_beside_an_even_share() {
    let home = three_games();
    let ann = &home.run("stats --json").json()["people"][0];
    assert_eq!(
        [&ann["name"], &ann["expected"], &ann["wins_in_a_row"]],
        [&json!("Ann"), &json!(1.25), &json!(2)]
    );
    assert!(
        home.run("stats")
            .says(&["Average turn", "In a row", "Biggest turn: 10,000, Bo, 1 Jan 2020"])
            .out
            .starts_with("The league")
    );
    home.run("stats --plain").says(&["Ann: won 2 of 3, the last 2 in a row, average turn 10,000"]);
    assert_eq!(league(&home, "--month"), json!([]));
    home.type_in("--scorepad --player Cy --player Eve", "10000\n");
    assert_eq!(league(&home, "--month"), json!([["Cy", 1, 1], ["Eve", 1, 0]]));
    assert_eq!(league(&home, "--year"), league(&home, "--month"));
}

#[test]
fn people_with_as_many_wins_share_a_rank_and_ais_have_one_career_to_a_kind() {
    let home = three_games();
    home.run("stats").says(&[" 1  Ann ", " 2  Bo ", " 3  Bob ", " 3  Cy ", " 3  Dee "]);
    home.run("--ai todd --ai todd --ai steady --target 1000 --seed 1").says(&["wins"]);
    let stats = home.run("stats").out;
    assert!(
        stats.contains("Todd (AI): won ")
            && !stats.contains("Todd 2")
            && !stats.contains("(AI) against")
    );
}

#[test]
fn each_record_has_who_set_it_and_a_games_end_says_so() {
    let home = Home::new();
    let play = |lines| home.type_in("--scorepad --player Ann --player Bo", lines);
    assert!(!play("5000\n0\n5000\n").says(&[]).out.contains("record:"));
    let second = "500\n4000\n0\nsteal 700\n2000\n0\nreset\n6000\n0\n4000\n";
    play(second).says(&[
        "Ann wins",
        "New record: biggest turn, 6,000, Ann.",
        "New record: longest run, 2 wins, Ann.",
    ]);
    let records = home.run("stats --json").json()["records"].take();
    let held = |best: &Value| json!([best["record"], best["value"], best["name"]]);
    assert_eq!(
        records.as_array().unwrap().iter().map(held).collect::<Value>(),
        json!([
            ["turn", 6000, "Ann"],
            ["steal", 700, "Bo"],
            ["comeback", 6200, "Ann"],
            ["reset", 6700, "Bo"],
            ["run", 2, "Ann"]
        ])
    );
    assert!(!play("0\n5000\n0\n5000\n").says(&[]).out.contains("record:"));
}

#[test]
fn a_rename_merges_two_people_without_touching_a_record_and_can_be_undone() {
    let home = three_games();
    let before = league(&home, "");
    let record = home.read(&format!("{GAMES}/1"));
    home.run("people").says(&["Bo: 1 saved game, 1 won", "Bob: 1 saved game, 0 won"]);
    home.run("people rename bo Bob").says(&["Bo is now Bob in 1 saved game", "farkle people undo"]);
    assert_eq!(league(&home, "")[1], json!(["Bob", 2, 1]));
    home.run("games").says(&["won by Bob"]);
    assert_eq!(home.read(&format!("{GAMES}/1")), record);
    home.run("people undo").says(&["Bob is Bo again"]);
    assert_eq!(league(&home, ""), before);

    home.run("people undo").refuses("no rename to undo");
    home.run("people rename Zed Ann").refuses("nobody called `Zed`");
    home.write("data/farkle/renames.json", "{");
    home.run("people rename Bo Bob").refuses("damaged");
    assert_eq!(home.read("data/farkle/renames.json"), "{");
}

#[test]
fn a_rename_reaches_home_and_an_unfinished_game_but_not_a_later_namesake() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['Ann', 'Bo']\nais = []");
    home.type_in("--scorepad --player Ann --player Bo", "500\n");
    home.run("people rename Bo Bob").says(&[]);
    home.type_in("", "quit\n").says(&["Ann against Bob"]);
    home.type_in("--resume", "join Bo\n10000\n").says(&["Bob wins"]);
    save(&home, "later", "2020-01-01", &["Bo", "Ann"]);
    home.run("people").says(&["Bob: 1 saved game, 1 won", "Bo: 2 saved games, 1 won"]);
}

#[test]
fn a_guest_is_renamed_apart_from_a_namesake_at_this_machine() {
    let home = Home::new();
    save(&home, "1", "2020-01-01", &["Ann", "Bo"]);
    home.write(
        &format!("{GAMES}/2"),
        "farkle 1\nplayer Zed\nplayer Bo\nplayer Cy\nguests 2 3\nroll 122346\n",
    );
    let remembered = "names = ['Ann', 'Bo']\nais = []";
    home.write("data/farkle/last.toml", remembered);
    home.run("people rename Cy Ann").says(&[]);
    home.run("people undo").says(&[]);
    assert_eq!(home.read("data/farkle/last.toml"), remembered);
    home.type_in("", "people\n3\nBob\nback\nquit\n").says(&["Bo (guest) is now Bob (guest)"]);
    home.run("people").says(&["Bo: 1 saved game", "Bob (guest): 1 saved game"]);
}

#[cfg(unix)]
#[test]
fn the_line_modes_league_has_whole_names_and_says_when_it_is_empty() {
    let home = Home::new();
    save(&home, "1", "2020-01-01", &["Christopher Montgomery", "Bo"]);
    home.write("data/farkle/last.toml", "names = ['Bo']");
    let mut lines = crate::support::pty::Pty::farkle(&home, "--plain");
    lines.send("stats\n");
    lines.hears("Christopher Montgomery");
    lines.send("4\n");
    lines.hears("Nobody has played this month");
}

#[test]
fn an_unfinished_game_that_is_put_back_is_offered_at_home_again() {
    let home = Home::new();
    home.type_in("--scorepad --player Ann --player Bo", "500\n");
    let game = home.files(GAMES).remove(0);
    let name = game.file_name().unwrap().display();
    home.run(&format!("games --delete {name}")).says(&[]);
    home.run(&format!("games --restore {name}")).says(&[]);
    home.type_in("", "quit\n").says(&["Ann 500, Bo 0"]);
}

#[test]
fn a_deleted_game_leaves_the_statistics_until_it_is_put_back() {
    let home = three_games();
    let before = league(&home, "");
    home.run(&format!("games --delete {GAMES}/3")).says(&["farkle games --restore 3"]);
    assert_eq!(league(&home, "")[1], json!(["Ann", 2, 1]));
    home.run("games").says(&["Deleted, until farkle games --restore 3"]);
    home.run("games --restore 3").says(&[]);
    assert_eq!(league(&home, ""), before);

    home.write("elsewhere/3", "precious");
    home.run("games --delete elsewhere/3").refuses("not among the saved games");
    home.run("games --restore 3").refuses("not among the deleted games");
    assert_eq!(league(&home, ""), before);
}

#[cfg(unix)]
#[test]
fn home_shows_the_league_and_can_rename_and_delete() {
    let home = three_games();
    home.write("data/farkle/last.toml", "names = ['Ann']");
    let mut screen = crate::support::pty::Pty::farkle(&home, "");
    for (keys, words) in [
        ("", "New game"),
        ("s", "Average turn"),
        ("\r", "Against Cy: won 2, lost 0"),
        ("q\x1b[F", "2 wins, Ann, 3 Jan 2020"),
        ("\r", "Cy"),
        ("q", "Longest run"),
        ("m", "Nobody has played this month"),
        ("qe\x1b[B\r", "The new name?"),
        ("Bob\r", "Bo is now Bob"),
        ("qg", "won by Bob"),
        ("\x1b[B\r\x1b[A\r", "Delete 2020-01-02  Ann, Bob, Cy, Dee?"),
        ("y", "deleted; won by Ann"),
    ] {
        screen.send(keys);
        screen.shows(words);
    }
    assert_eq!(home.files(GAMES).len(), 2);
    screen.send("\x1b[Hu");
    screen.shows("▸ 2020-01-02");
    assert_eq!(home.files(GAMES).len(), 3);
}

#[cfg(unix)]
#[test]
fn a_persons_page_shows_what_a_habit_cost_game_by_game() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['Ann']");
    for (file, keep) in [("1", "115"), ("2", "1")] {
        let moves = format!("roll 113456\nkeep {keep}\nroll {}\n", &"22346"[..6 - keep.len()]);
        home.write(
            &format!("{GAMES}/{file}"),
            format!("farkle 1\nplayer Ann\nbot todd Todd\nscores 6000 7000\nin yes yes\n{moves}"),
        );
    }
    let mut screen = crate::support::pty::Pty::farkle(&home, "");
    for (keys, words) in
        [("", "New game"), ("s", "Average turn"), ("\r\x1b[F", "keep fewer dice, and roll more 0%")]
    {
        screen.send(keys);
        screen.shows(words);
    }
}

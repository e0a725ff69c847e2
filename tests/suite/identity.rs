//! Which game a file is, and who each name in it is: wherever that shows, it agrees.

use serde_json::{Value, json};

use crate::formats::fixture;
use crate::league::{GAMES, league, save};
use crate::support::Home;

fn only_game(home: &Home) -> String {
    let [file] = &home.files(GAMES)[..] else { panic!("there is not just one game") };
    file.to_str().unwrap().into()
}

/// The files of the games, as `farkle games` lists them.
fn listed(home: &Home) -> Vec<String> {
    let out = home.run("games").out;
    out.lines()
        .filter(|line| line.starts_with("    farkle"))
        .map(|line| line.rsplit(' ').next().unwrap().into())
        .collect()
}

#[test]
fn the_longer_copy_counts_and_the_other_is_named_and_not_offered() {
    let home = Home::new();
    home.type_in("--scorepad --player Ann --player Bo", "500\n");
    let game = only_game(&home);
    let short = home.read(&game);
    assert!(short.contains("\nid "));
    home.write(&format!("{GAMES}/z (conflicted copy).farkle"), format!("{short}write 10000\n"));
    assert_eq!(league(&home, ""), json!([["Bo", 1, 1], ["Ann", 1, 0]]));
    home.run("games").says(&["won by Bo", &format!("does not count: {game}")]);
    home.run("--resume").refuses("no unfinished game");
    assert!(!home.type_in("", "quit\n").says(&[]).out.contains("Go on"));
}

#[test]
fn older_records_are_one_game_only_if_one_goes_on_from_the_other() {
    let home = Home::new();
    let header = "farkle 1\ndate 2020-01-01\ndice scorepad\nplayer Ann\nplayer Bo\nwrite 500\n";
    home.write(&format!("{GAMES}/start"), header);
    home.write(&format!("{GAMES}/bo"), format!("{header}write 10000\n"));
    home.write(
        &format!("{GAMES}/retyped"),
        format!("{header}# the end\nWRITE  10,000").replace('\n', "\r\n"),
    );
    home.write(&format!("{GAMES}/ann"), format!("{header}write 0\nwrite 9500\n"));
    home.write(
        &format!("{GAMES}/other-day"),
        format!("{header}write 10000\n").replace("01-01", "01-02"),
    );
    home.write(
        &format!("{GAMES}/seeded"),
        format!("{header}write 10000\n").replace("dice", "seed 1\ndice"),
    );
    assert_eq!(league(&home, ""), json!([["Bo", 4, 3], ["Ann", 4, 1]]));
    assert_eq!(home.run("stats --json").json()["games"], 4);
    let csv = home.run("games --csv").out;
    let keys: std::collections::HashSet<_> =
        csv.lines().skip(1).map(|line| line.split(',').nth(1)).collect();
    assert_eq!(keys.len(), 4);
}

#[test]
fn games_go_by_when_they_ended() {
    let home = Home::new();
    save(&home, "xmas", "2019-12-25", &["Bo", "Ann"]);
    save(&home, "easter", "2020-04-12", &["Ann", "Bo"]);
    home.write(
        &format!("{GAMES}/zz"),
        "farkle 1\ndice scorepad\nplayer Bo\nplayer Ann\nwrite 10000\n",
    );
    let in_a_row = || {
        home.run("stats --json").json()["people"]
            .as_array()
            .unwrap()
            .iter()
            .map(|person| person["wins_in_a_row"].clone())
            .collect::<Value>()
    };
    assert_eq!(in_a_row(), json!([0, 1]));
    home.type_in("--scorepad --player Ann --player Bo", "500\n");
    home.type_in("--scorepad --player Ann --player Bo", "500\n10000\n");
    home.type_in("--resume", "0\n9500\n").says(&["Ann wins"]);
    assert_eq!(league(&home, ""), json!([["Bo", 5, 3], ["Ann", 5, 2]]));
    assert_eq!(in_a_row(), json!([0, 1]));
}

#[test]
fn swapped_names_hold_in_a_resumed_game_and_can_still_be_undone() {
    let home = Home::new();
    home.type_in("--scorepad --player Ann --player Bo", "500\n");
    for names in ["Ann Tmp", "Bo Ann", "Tmp Bo"] {
        home.run(&format!("people rename {names}")).says(&[]);
    }
    home.type_in("--resume", "0\n9500\n").says(&["Bo wins"]);
    home.run("games").says(&["won by Bo"]);
    assert_eq!(league(&home, ""), json!([["Bo", 1, 1], ["Ann", 1, 0]]));
    for _ in 0..3 {
        home.run("people undo").says(&[]);
    }
    assert_eq!(league(&home, ""), json!([["Ann", 1, 1], ["Bo", 1, 0]]));
}

#[test]
fn swapped_names_hold_when_someone_joins_or_is_renamed_at_the_table() {
    let home = Home::new();
    home.type_in("--scorepad --player Ann --player Bo", "500\n");
    for names in ["Ann Tmp", "Bo Ann", "Tmp Bo"] {
        home.run(&format!("people rename {names}")).says(&[]);
    }
    home.type_in("--resume", "join Cy\n").says(&[]);
    assert_eq!(home.position(&only_game(&home))["names"], json!(["Bo", "Ann", "Cy"]));
    home.run("people rename Cy Cyril").says(&[]);
    home.type_in("--resume", "rename Cyril to Cy\n").says(&[]);
    assert_eq!(home.position(&only_game(&home))["names"], json!(["Bo", "Ann", "Cy"]));
}

#[test]
fn a_rename_reaches_a_rematch_and_a_deleted_game() {
    let home = Home::new();
    save(&home, "1", "2020-01-01", &["Bo", "Ann"]);
    save(&home, "2", "2020-01-02", &["Bo", "Ann"]);
    home.run("games --delete 1").says(&[]);
    home.run("people rename Bo Bob").says(&[]);
    home.run("games --restore 1").says(&[]);
    home.type_in(&format!("--resume {GAMES}/2"), "again\n10000\n").says(&["Series: Bob 1, Ann 1"]);
    assert_eq!(league(&home, ""), json!([["Bob", 3, 2], ["Ann", 3, 1]]));
}

#[test]
fn a_merge_that_is_undone_gives_home_its_people_back() {
    let home = Home::new();
    save(&home, "1", "2020-01-01", &["Bo", "Ann"]);
    save(&home, "2", "2020-01-02", &["Cy", "Ann"]);
    home.write("data/farkle/last.toml", "names = ['Ann', 'Bo', 'Cy']\nais = []");
    home.run("people rename Bo Ann").refuses("both played in the game of 2020-01-01 (1)");
    home.run("people rename Bo Cy").says(&[]);
    home.type_in("", "quit\n").says(&["Ann against Cy"]);
    home.run("people undo").says(&[]);
    home.type_in("", "quit\n").says(&["Ann, Bo and Cy"]);
}

#[test]
fn a_guest_can_be_merged_with_someone_who_plays_here() {
    let home = Home::new();
    save(&home, "1", "2020-01-01", &["Dee", "Ann"]);
    home.write(&format!("{GAMES}/2"), "farkle 1\nplayer Ann\nplayer Dee\nguests 2\nforfeit\n");
    home.run("people rename 'Dee (guest)' Dee").says(&["Dee (guest) is now Dee", "count with"]);
    assert_eq!(league(&home, ""), json!([["Dee", 2, 2], ["Ann", 2, 0]]));
}

#[test]
fn someone_left_out_is_in_no_table_until_they_are_brought_back() {
    let home = Home::new();
    save(&home, "1", "2020-01-01", &["Bo", "Ann"]);
    home.run("people leave-out bo").says(&["Bo is left out"]);
    home.run("people rename Bo Bob").says(&[]);
    assert_eq!(league(&home, ""), json!([["Ann", 1, 0]]));
    assert!(!home.run("stats").says(&[]).out.contains("Bob"));
    home.run("people undo").says(&[]);
    home.run("people").says(&["Bo: 1 saved game, 1 won, left out"]);
    home.run("people bring-back Bo").says(&[]);
    assert_eq!(league(&home, ""), json!([["Bo", 1, 1], ["Ann", 1, 0]]));
}

#[test]
fn renames_made_at_once_are_all_kept() {
    let home = Home::new();
    let names: Vec<String> = (0..8).map(|number| format!("Old{number}")).collect();
    save(&home, "1", "2020-01-01", &names.iter().map(String::as_str).collect::<Vec<_>>());
    std::thread::scope(|scope| {
        for name in &names {
            let command = format!("people rename {name} {}", name.replace("Old", "New"));
            let home = &home;
            scope.spawn(move || {
                home.run(&command).says(&[]);
            });
        }
    });
    assert!(!home.run("people").says(&["New7"]).out.contains("Old"));
}

#[test]
fn renames_in_format_1_hold_under_any_file_name_and_never_give_a_game_two_winners() {
    let home = Home::new();
    save(&home, "a", "2020-01-01", &["Bo", "Ann"]);
    save(&home, "b", "2020-01-02", &["Bo", "Cy"]);
    let merge = json!({"format": 1, "renames": [{"from": "Bo", "to": "Cy", "role": "local", "games": ["a", "b"]}]});
    home.write("data/farkle/renames.json", format!("\u{feff}{merge}"));
    let merged = json!([["Bo", 1, 1], ["Cy", 2, 1], ["Ann", 1, 0]]);
    assert_eq!(league(&home, ""), merged);
    std::fs::rename(home.path(&format!("{GAMES}/a")), home.path(&format!("{GAMES}/xmas"))).unwrap();
    assert_eq!(league(&home, ""), merged);
    home.run("people undo").says(&["Cy is Bo again in 2 saved games"]);
}

#[test]
fn renames_in_format_2_still_hold_for_records_with_and_without_an_id() {
    let home = Home::new();
    home.write(&format!("{GAMES}/1"), fixture("format-4/evening.farkle"));
    home.write(&format!("{GAMES}/2"), fixture("format-6/rematch.farkle"));
    home.write("data/farkle/renames.json", fixture("format-6/renames.json"));
    home.run("people").says(&["Annie: 2 saved games", "Gran: 1 saved game, 0 won, left out"]);
}

#[test]
fn a_series_follows_its_games_when_one_is_deleted_or_changed() {
    let home = Home::new();
    let games = "10000\nagain\nrename Ann to Annie\n10000\nagain\n500\n";
    home.type_in("--scorepad --player Ann --player Bo", games).says(&[]);
    let mut files = listed(&home);
    files.sort();
    let [first, second, _] = &files[..] else { panic!("there are not three games") };
    home.type_in("--resume", "").says(&["The series: Annie 1, Bo 1"]);
    home.type_in(&format!("--resume {first}"), "undo\ny\n500\n10000\n").says(&["Bo wins"]);
    home.type_in("--resume", "").says(&["The series: Annie 0, Bo 2"]);
    home.run(&format!("games --delete {second}")).says(&[]);
    home.type_in("--resume", "").says(&["The series: Annie 0, Bo 1"]);
}

#[test]
fn a_rematch_after_the_longest_series_can_be_read() {
    let home = Home::new();
    let series = "series Ann\n".repeat(10_000);
    home.write(
        "game",
        format!("farkle 1\ndice scorepad\nplayer Ann\nplayer Bo\n{series}write 10000\n"),
    );
    home.type_in("--resume game", "again\n500\n").says(&[]);
    assert_eq!(home.position(&only_game(&home))["scores"], json!([0, 500]));
}

#[test]
fn a_game_begun_on_paper_counts_and_one_with_no_move_does_not() {
    let home = Home::new();
    home.type_in("--player Anb --player Bo", "quit\n").says(&["Saved"]);
    home.run("games").says(&["no saved games"]);
    home.type_in("--scorepad --player Ann --player Bo --scores 9500 8000", "500\n");
    assert_eq!(league(&home, ""), json!([["Ann", 1, 1], ["Bo", 1, 0]]));
}

#[test]
fn a_game_saved_elsewhere_says_how_to_bring_it_in() {
    let home = Home::new();
    let ran = home.type_in("--scorepad --player Ann --player Bo --record xmas", "10000\n");
    ran.says(&["To count it in the league: farkle import xmas"]);
    home.run("import xmas").says(&["Added 1 game."]);
    assert_eq!(league(&home, ""), json!([["Ann", 1, 1], ["Bo", 1, 0]]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_is_deleted_from_a_folder_on_another_file_system() {
    let home = Home::new();
    let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
    home.write("data/farkle/latest", "");
    std::os::unix::fs::symlink(elsewhere.path(), home.path(GAMES)).unwrap();
    save(&home, "1", "2020-01-01", &["Bo", "Ann"]);
    home.run("games --delete 1").says(&[]);
    assert!(home.files(GAMES).is_empty());
    home.run("games --restore 1").says(&[]);
    assert_eq!(league(&home, "")[0], json!(["Bo", 1, 1]));
}

#[test]
fn games_are_in_the_order_in_which_they_ended_whatever_their_zones() {
    let home = Home::new();
    for (zone, winner) in [("JST-9", "Ann"), ("PST8", "Bo"), ("UTC0", "Bo")] {
        let flags = format!("--scorepad --player Ann --player Bo --first {winner}");
        crate::support::finish(home.command(&flags).env("TZ", zone), "10000\n").says(&["wins"]);
    }
    let bo = &home.run("stats --json").json()["people"][0];
    assert!(bo["name"] == "Bo" && bo["wins_in_a_row"] == 2, "{bo}");
}

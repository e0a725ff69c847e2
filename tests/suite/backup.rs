//! Backups, imports, the spreadsheet, and games from paper.

use std::io::{Cursor, Read, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::formats::FIXTURES;
use crate::league::{GAMES, league, save};
use crate::support::Home;

const GAME: &str = "farkle 1\ndice scorepad\nplayer Ann\nplayer Bo\nwrite 10000\n";

fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("farkle-backup", &b"farkle backup 1\n"[..])].iter().chain(files) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Every file under the home, but for the cache, with its bytes.
fn everything(home: &Home) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let files = walkdir::WalkDir::new(home.path("")).sort_by_file_name().into_iter().flatten();
    let files = files
        .filter(|file| file.file_type().is_file() && !file.path().starts_with(home.path("cache")));
    files.map(|file| (file.path().to_owned(), std::fs::read(file.path()).unwrap())).collect()
}

#[test]
fn a_backup_in_format_1_brings_everything_to_a_new_machine_once() {
    let home = Home::new();
    let import = format!("import '{FIXTURES}/format-6/backup.zip'");
    home.run(&import).says(&[
        "Added 2 games, 1 deleted game, 1 rename, the rules `gran`, the config and the settings.",
    ]);
    home.run("people").says(&["Annie: 2 saved games", "left out"]);
    home.run("games").says(&["Deleted, until"]);
    home.run("rules gran").says(&["house rules"]);
    let before = everything(&home);
    home.run(&import).says(&["Nothing was added.", "Left 3 games that are here already."]);
    assert_eq!(everything(&home), before);
}

#[test]
fn an_import_overwrites_nothing_and_a_deleted_game_stays_deleted() {
    let here = Home::new();
    let start = "farkle 1\ndate 2020-01-03\ndice scorepad\nplayer Ann\nplayer Bo\nwrite 500\n";
    here.write(&format!("{GAMES}/a.farkle"), start);
    here.write(&format!("{GAMES}/gone"), GAME);
    here.run("games --delete gone").says(&[]);
    here.write("config/farkle/config.toml", "target = 5000");
    here.write("config/farkle/rules/gran.toml", "opening = 300");
    let longer = format!("{start}write 10000\n");
    let files: [(&str, &[u8]); 4] = [
        ("games/a.farkle", longer.as_bytes()),
        ("games/back.farkle", GAME.as_bytes()),
        ("config.toml", b"target = 2000"),
        ("rules/gran.toml", b"opening = 0"),
    ];
    here.write("backup", archive(&files));
    let before = everything(&here);
    here.run("import backup").says(&[
        "Added 1 longer copy of a game.",
        "Left 1 game that was deleted here.",
        "Left the rules `gran`, since this machine has its own.",
        "Left the config, since",
    ]);
    let after = everything(&here);
    assert!(
        before
            .iter()
            .filter(|(path, _)| !path.ends_with("recent"))
            .all(|file| after.contains(file))
    );
    assert_eq!(league(&here, ""), json!([["Bo", 1, 1], ["Ann", 1, 0]]));
}

#[test]
fn an_import_writes_only_in_its_own_folders_and_brings_in_no_command() {
    let home = Home::new();
    let outside = home.path("outside").display().to_string();
    let names = [
        "../outside",
        "games/../../outside",
        "games/..",
        &outside,
        "rules/../x.toml",
        "games\\..\\x",
        "host/code",
    ];
    let mut files: Vec<(&str, &[u8])> = names.iter().map(|name| (*name, GAME.as_bytes())).collect();
    files.push(("games/a\u{1b}[2J:b", GAME.as_bytes()));
    files.push(("games/bad", b"not a record"));
    files.push(("config.toml", b"ais = ['exec:touch owned']"));
    home.write("backup", archive(&files));
    let ran = home.run("import backup");
    ran.says(&[
        "Added 1 game.",
        "no part of a backup",
        "Left bad: line 1",
        "Left the config, which cannot be used here.",
    ]);
    let written: Vec<_> = everything(&home).into_iter().map(|(path, _)| path).collect();
    assert_eq!(written, [home.path("backup"), home.path(&format!("{GAMES}/a__2J_b.farkle"))]);
}

#[test]
fn a_damaged_or_huge_archive_is_refused_and_changes_nothing() {
    let home = Home::new();
    let good = archive(&[("games/a", GAME.as_bytes()), ("games/b", GAME.repeat(3).as_bytes())]);
    let mut flipped = good.clone();
    flipped[good.windows(7).position(|name| name == b"games/b").unwrap() + 12] ^= 1;
    let huge = archive(&[("games/a", &vec![b'#'; 257 << 20])]);
    let mut foreign = ZipWriter::new(Cursor::new(Vec::new()));
    foreign.start_file("holiday.jpg", SimpleFileOptions::default()).unwrap();
    home.write("good", GAME);
    for (bytes, reason) in [
        (good[..good.len() / 2].to_vec(), "this backup is damaged"),
        (flipped, "this backup is damaged"),
        (huge, "at most 256 MiB"),
        (foreign.finish().unwrap().into_inner(), "not a farkle backup"),
        (b"hello".to_vec(), "not a Farkle record"),
    ] {
        home.write("bad", bytes);
        home.run("import good bad").refuses(reason);
        assert!(!home.path("data").exists());
    }
}

#[test]
fn a_backup_has_no_key_no_code_and_no_seed_of_an_unfinished_hosted_game() {
    let home = Home::new();
    let secret = "5".repeat(64);
    let header =
        format!("farkle 1\ndice scorepad\nplayer Ann\nplayer Bo\nhash {}\n", "7".repeat(64));
    home.write(
        &format!("{GAMES}/reopened"),
        format!("{header}write 10000\nseed {secret}\nundo\nwrite 500\n"),
    );
    for name in ["code", "key", "tables/1.json"] {
        home.write(&format!("data/farkle/host/{name}"), &secret);
    }
    home.run("backup out.zip").says(&["Saved 1 game file in out.zip"]);
    let mut zip = ZipArchive::new(std::fs::File::open(home.path("out.zip")).unwrap()).unwrap();
    let mut all = String::new();
    for index in 0..zip.len() {
        zip.by_index(index).unwrap().read_to_string(&mut all).unwrap();
    }
    assert!(all.contains("write 500") && !all.contains(&secret));
    home.run("import out.zip").says(&["Nothing was added."]);

    home.run("backup out.zip").says(&[]);
    home.write("notes", "precious");
    home.run("backup notes").refuses("is not a backup");
    assert_eq!(home.read("notes"), "precious");
}

#[test]
fn the_spreadsheet_has_a_row_for_each_player_and_every_name_stays_text() {
    let home = Home::new();
    save(&home, "1", "2020-01-01 18:00:00", &["=1+2", "Bo, \"B\"", "007", "Zoë"]);
    home.type_in("--scorepad --player Cy --player Dee", "500\n");
    let csv = home.run("games --csv").out;
    let game = csv.lines().nth(1).unwrap().split(',').nth(1).unwrap();
    assert_eq!(
        csv.replace(game, "G"),
        "date,game,name,score,won,role,counts\n2020-01-01,G,'=1+2,10000,1,local,1\n\
         2020-01-01,G,\"Bo, \"\"B\"\"\",0,0,local,1\n2020-01-01,G,'007,0,0,local,1\n2020-01-01,G,Zoë,0,0,local,1\n"
    );
}

#[test]
fn a_game_from_paper_is_won_by_the_highest_score_and_sets_no_record() {
    let home = Home::new();
    let add = |rest: &str| home.run(&format!("games --add --player Gran --player Ann {rest}"));
    add("--date 2025-12-24 --scores 8,400 10,250").says(&["won by Ann"]);
    add("--date 2025-12-23 --scores 3000 -500").says(&["won by Gran"]);
    let stats = home.run("stats --json").json();
    assert_eq!((&stats["records"], &stats["people"][0]["wins_in_a_row"]), (&json!([]), &json!(1)));
    home.run("games").says(&["2025-12-24  won by Ann", "Ann 10,250, Gran 8,400"]);
    add("--scores 500 500").refuses("it is shared");
    add("--scores 500").refuses("1 score for 2 players");
    add("--date 2999-01-01 --scores 1 2").refuses("has not come yet");
    add("--player ann --scores 1 2 3").refuses("is there twice");
    assert_eq!(league(&home, ""), json!([["Ann", 2, 1], ["Gran", 2, 1]]));
}

#[test]
fn home_can_add_a_game_back_up_write_a_spreadsheet_and_import() {
    let home = Home::new();
    let lines = "add\n2025-12-24\nGran, Ann\n500 500\n10,250 8,400\nbackup\nall.zip\ncsv\ngames.csv\nquit\n";
    home.type_in("", lines).says(&["it is shared", "won by Gran", "Saved 1 game file"]);
    assert_eq!(home.read("games.csv"), home.run("games --csv").out);
    let other = Home::new();
    other
        .type_in("", &format!("import\n{}\nquit\n", home.path("all.zip").display()))
        .says(&["Added 1 game"]);
    assert_eq!(league(&other, ""), league(&home, ""));
}

#[test]
fn a_config_that_a_flag_names_is_backed_up_from_there_and_imported_to_there() {
    let here = Home::new();
    here.write("mine.toml", "target = 4000");
    here.run("--config mine.toml backup all.zip").says(&["the config"]);
    let there = Home::new();
    let import = format!("--config other.toml import '{}'", here.path("all.zip").display());
    there.run(&import).says(&["Added the config."]);
    there.run("--config other.toml rules").says(&["4,000"]);
    assert!(!there.path("config/farkle/config.toml").exists());
}

#[test]
fn a_rename_that_one_machine_has_undone_is_told_on_both() {
    let bring = |from: &Home, to: &Home| {
        from.run("backup all.zip").says(&[]);
        to.run(&format!("import '{}'", from.path("all.zip").display()))
    };
    let here = Home::new();
    let there = Home::new();
    here.write(&format!("{GAMES}/a.farkle"), GAME);
    here.run("people rename Ann Annie").says(&[]);
    bring(&here, &there).says(&["1 rename"]);
    there.run("people undo").says(&[]);
    bring(&here, &there).says(&["Left the rename of Ann to Annie, which was undone here."]);
    bring(&there, &here).says(&["Ann to Annie as it is, though the other machine has undone it."]);
    here.run("people undo").says(&[]);
    assert!(!bring(&there, &here).says(&[]).out.contains("rename"));
}

//! Nothing is lost.

use std::io::{Read, Write};

use farkle::record::Record;

use crate::support::pty::Pty;
use crate::support::{ANY_TURN, FARKLE, Home, finish};

fn moves(record: &str) -> Vec<&str> {
    record.lines().filter(|line| !line.starts_with("date") && !line.starts_with("id ")).collect()
}

/// A record without its last decision, if a kill tore that: a write can stop at the end of a page.
fn whole(text: &str) -> (String, Record) {
    let mut ends = text.rmatch_indices('\n').take(3).map(|(at, _)| &text[..=at]);
    ends.find_map(|text| Some((text.into(), Record::parse(text.as_bytes()).ok()?))).unwrap()
}

#[test]
fn two_hundred_kills_lose_no_shown_move_and_change_no_die() {
    let home = Home::new();
    let flags = "--player Ann --ai greedy --ai steady --gods --target 1000000 --seed 6";
    home.run(&format!("{flags} --record game")).says(&[]);
    let mut random = 1u32;
    let mut checked = 0;
    for _ in 0..200 {
        let (before, old) = whole(&home.read("game"));
        let mut child = home.command("--resume game").spawn().unwrap();
        child
            .stdin
            .as_ref()
            .unwrap()
            .write_all(format!("detail\n{}", ANY_TURN.repeat(100)).as_bytes())
            .unwrap();
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let mut shown = vec![0; (random >> 20) as usize];
        let mut out = child.stdout.take().unwrap();
        out.read_exact(&mut shown).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        out.read_to_end(&mut shown).unwrap();

        // Once `detail` is taken, every throw is told, in the order of the record.
        let (after, record) = whole(&home.read("game"));
        assert!(after.starts_with(&before));
        let mut saved =
            record.steps()[old.steps().len()..].iter().filter(|step| !step.throw.is_empty());
        let shown = String::from_utf8_lossy(&shown);
        let told = shown.split_once("Every throw is told").map_or("", |told| told.1).lines();
        for line in told.filter(|line| line.contains("rolls ") || line.contains("to steal with")) {
            assert!(saved.any(|step| line.contains(&format!(" {}", step.throw))), "{line}");
            checked += 1;
        }
    }
    home.type_in(&format!("{flags} --record unbroken"), &ANY_TURN.repeat(20_000)).says(&[]);
    let killed = whole(&home.read("game")).0;
    let unbroken = home.read("unbroken");
    assert!(
        checked > 500
            && moves(&killed).len() > 2000
            && moves(&unbroken).starts_with(&moves(&killed))
    );
}

#[test]
fn a_cut_at_any_byte_drops_only_the_half_written_decision() {
    let home = Home::new();
    let whole = "farkle 1\ngods on\nplayer A\nplayer B\nseed 1\nroll 1 1 2 3 4 6\n";
    let last = "keep 1\npray cursed\nroll 1 2 2 3 4\n";
    for cut in 0..=last.len() {
        home.write("game", format!("{whole}{}", &last[..cut]));
        let ran = home.run("--resume game");
        let torn = (1..last.len() - 1).contains(&cut);
        assert_eq!(ran.says(&[]).out.contains("half written"), torn, "{cut}");
        assert_eq!(
            home.read("game"),
            if torn || cut == 0 { whole.to_owned() } else { format!("{whole}{last}") }
        );
    }
    let faulty = format!("{whole}roll 1\n");
    home.write("game", &faulty);
    home.run("--resume game").refuses("line 7");
    assert_eq!(home.read("game"), faulty);
}

/// `write 15` would be read as a whole line.
#[test]
fn a_full_disk_leaves_no_part_of_a_line() {
    let home = Home::new();
    let script = format!(
        "ulimit -f 1; exec '{}' --scorepad --player Ann --player Bo --record game",
        crate::support::FARKLE
    );
    finish(home.program("sh").args(["-c", &script]), &"1500\nundo\n".repeat(100));
    let saved = home.read("game");
    assert!(
        saved.len() <= 1024 && ["write 1500\n", "undo\n"].iter().any(|line| saved.ends_with(line)),
        "{saved}"
    );
}

#[test]
fn a_typed_record_goes_on_in_its_own_encoding() {
    let home = Home::new();
    let typed: Vec<u8> = "\u{feff}farkle 1\r\nplayer A\r\nplayer B\r\nroll 111234\r\nkeep 1"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    home.write("game", &typed);
    home.type_in("--resume game", "stay\n").says(&[]);
    assert!(std::fs::read(home.path("game")).unwrap().starts_with(&typed));
    assert_eq!(home.run("replay game --json").json()["scores"][0], 1000);
}

#[test]
fn a_game_is_never_overwritten_nor_written_by_two() {
    let home = Home::new();
    let first = Pty::farkle(&home, "--player A --record game");
    first.shows("A's turn");
    let before = home.read("game");
    home.run("--player B --record game").refuses("never overwritten");
    home.run("--resume game").refuses("another farkle is playing");
    assert!(before.starts_with("farkle 1\n") && home.read("game") == before);
}

#[test]
fn a_home_or_a_disk_that_takes_nothing_is_reported_and_play_goes_on() {
    let home = Home::new();
    // A file in a folder's place stops even the superuser, which permissions do not.
    home.write("data", "");
    home.run("--ai steady --ai timid").says(&[
        "not being saved",
        " wins with ",
        "could not be saved",
    ]);
    let script =
        format!("ulimit -f 1; exec '{FARKLE}' --ai steady --ai timid --seed 1 --record game");
    finish(home.program("sh").args(["-c", &script]), "").says(&[
        "not being saved",
        "file too large",
        " wins with ",
    ]);
    home.run("--resume game").says(&[" wins with "]);
    home.run("replay game --verify").says(&["Verified"]);
}

#[test]
fn every_command_takes_a_closed_pipe_quietly_and_reports_a_full_one() {
    let home = Home::new();
    home.type_in("--player A --player B --record game", "roll\n").says(&[]);
    let commands = "--help|--version|rules|rules --toml|score 15|games|stats|man|completions bash|replay game|replay game --json|\
        replay game --verify|review game|hint game|solve --target 100|arena steady timid|learn|--ai steady --ai timid";
    for args in commands.split('|') {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let closed = finish(home.command(args).stdout(writer), "");
        assert!(closed.code == Some(0) && closed.err.is_empty(), "{args}: {}", closed.err);
        if let Ok(full) = std::fs::File::options().write(true).open("/dev/full") {
            finish(home.command(args).stdout(full), "").refuses("no space left");
        }
    }
}

/// A game of two people in the line mode, at which Ann has made her first throw.
fn under_way(home: &Home, flags: &str) -> Pty {
    let mut game =
        Pty::farkle(home, &format!("--plain --player Ann --player Bo --seed 88 {flags}"));
    game.send("roll\n");
    game.hears("Ann rolls");
    game
}

#[test]
fn a_record_that_is_deleted_moved_or_replaced_is_written_again_and_nothing_is_destroyed() {
    let cases = [
        ("rm -r kept", "kept/game.farkle", true),
        ("mv kept/game.farkle other", "kept/game.farkle", true),
        ("sed -i s/Ann/Eve/ kept/game.farkle", "kept/game_001.farkle", true),
        ("echo mine >kept/game.farkle", "kept/game_001.farkle", true),
        ("sed -i s/absent/word/ kept/game.farkle", "kept/game.farkle", false),
    ];
    // It is noticed at the next move, or else on leaving.
    for ((meddling, saved, told), (keys, steps)) in
        cases.into_iter().flat_map(|case| [(case, ("stay\nquit\n", 2)), (case, ("quit\n", 1))])
    {
        let home = Home::new();
        home.write("kept/.keep", "");
        let mut game = under_way(&home, "--record kept/game.farkle");
        finish(home.program("sh").args(["-c", meddling]), "").says(&[]);
        let theirs = home.read("kept/game.farkle");
        game.send(keys);
        assert_eq!(game.hears("Saved. To go on: farkle --resume"), saved, "{meddling}");
        assert_eq!(game.text().contains("written again"), told, "{meddling}");
        assert_eq!(home.record(saved).steps().len(), steps, "{meddling}");
        assert!(saved == "kept/game.farkle" || home.read("kept/game.farkle") == theirs);
    }
}

#[test]
fn saved_is_not_said_of_a_record_that_is_gone_and_cannot_be_written_again() {
    let home = Home::new();
    let mut game = under_way(&home, "");
    std::fs::remove_dir_all(home.path("data")).unwrap();
    home.write("data", "");
    game.send("quit\n");
    game.hears("could not be saved");
    assert!(!game.text().contains("Saved"));
}

#[test]
fn a_disk_that_takes_no_byte_kills_nothing_and_leaves_no_empty_record() {
    let home = Home::new();
    let script = format!("ulimit -f 0; exec '{FARKLE}' --ai steady --ai timid");
    finish(home.program("sh").args(["-c", &script]), "")
        .says(&[" wins with ", "could not be saved"]);
    assert!(home.files("data/farkle/games").is_empty());
    // One is left if the program is killed meanwhile.
    home.write("data/farkle/games/empty.farkle", "");
    assert_eq!(home.run("games").says(&["no saved games"]).err, "");
    home.run("replay").refuses("no saved games");
}

#[test]
fn the_newest_game_is_the_last_one_begun_in_any_time_zone() {
    let home = Home::new();
    for (zone, name) in [("JST-9", "Older"), ("PST8", "Newer")] {
        finish(home.command(&format!("--player {name}")).env("TZ", zone), "").says(&[]);
    }
    assert_eq!(home.run("replay --json").json()["names"][0], "Newer");
}

#[test]
fn a_record_with_cr_line_ends_goes_on_and_is_mended() {
    let home = Home::new();
    home.write("game", "farkle 1\rplayer A\rplayer B\rseed 1\rroll 111234\rsta");
    home.type_in("--resume game", "stay\n").says(&["half written"]);
    assert_eq!(home.record("game").game().scorepad().scores(), [1000, 0]);
}

#[test]
fn a_read_only_record_is_played_and_the_true_cause_is_given_for_not_saving() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let home = Home::new();
    let record = "farkle 1\nplayer Ann\nplayer Bo\nseed 1\n";
    home.write("game", record);
    let allow =
        |name, mode| std::fs::set_permissions(home.path(name), PermissionsExt::from_mode(mode));
    allow("game", 0o444).and(allow("", 0o777)).unwrap();
    // The superuser may write any file, so then another user plays, with a copy that they can reach.
    finish(home.program("cp").args([FARKLE, "farkle"]), "").says(&[]);
    let mut command = home.program("./farkle");
    if home.path("game").metadata().unwrap().uid() == 0 {
        command.uid(65_534);
    }
    finish(command.args(["--resume", "game"]), "roll\n")
        .says(&["not being saved, but play goes on. game: permission denied", "Ann rolls"]);
    assert_eq!(home.read("game"), record);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn each_move_is_sent_to_the_disk_while_the_game_goes_on() {
    let home = Home::without_fsync();
    let mut game = Pty::farkle(&home, "--player Ann --seed 1");
    game.shows("Ann's turn");
    game.send("r");
    crate::support::eventually("the sync", || home.read("synced").contains("roll 1 2 2 2 5 6"));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn an_error_from_the_disk_is_told_and_the_record_is_written_again() {
    let home = Home::where_fsync_fails_once();
    let ran = home.type_in("--scorepad --player Ann --player Bo --record game", "500\n600\n");
    ran.says(&["Saved."]);
    assert!(
        (ran.out.clone() + &ran.err)
            .contains("The disk reported an error, so all of the game is written again")
    );
    assert_eq!(home.record("game").game().scorepad().scores(), [500, 600]);
}

#[test]
fn half_a_last_line_is_dropped_and_quoted_only_if_the_program_wrote_it() {
    let home = Home::new();
    home.play("--scorepad --player Ann --player Bo --rules bare", "");
    let saved = home.read("game");
    for (torn, quoted) in [(&b"write 15"[..], "`write 15`"), (b"rename 1 Zo\xc3", "`rename 1 Zo")] {
        home.write("game", [saved.as_bytes(), torn].concat());
        home.run("--resume game").says(&["half written", quoted, "Ann, on 0"]);
        assert_eq!(home.read("game"), saved);
    }
    let typed = moves(&saved).join("\n");
    home.write("game", format!("{typed}\nwrite 1500"));
    home.run("--resume game").says(&["Ann has 1,500"]);
}

#[test]
fn a_comment_that_is_added_during_play_leaves_one_game() {
    // The second editor had read the file before the last move was made.
    for edit in ["echo '# a fine start' >>game", "sed -i '$s/.*/# a fine start/' game"] {
        let home = Home::new();
        let mut game = under_way(&home, "--record game");
        finish(home.program("sh").args(["-c", edit]), "").says(&[]);
        game.send("stay\nforfeit\nyes\nquit\n");
        assert_eq!(game.hears("farkle review"), "game");
        assert!(home.read("game").contains("# a fine start"));
        assert_eq!(home.record("game").steps().len(), 3);
        home.run("--resume").refuses("no unfinished game");
    }
}

#[test]
fn new_folders_are_their_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    home.run("--player Ann").says(&[]);
    for folder in ["data", "data/farkle", "data/farkle/games"] {
        assert_eq!(home.path(folder).metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn a_solution_overwrites_only_a_solution() {
    let home = Home::new();
    home.write("letter", "Dear Gran");
    home.run("solve --target 100 --output letter").refuses("is no solution");
    assert_eq!(home.read("letter"), "Dear Gran");
    for target in [100, 200] {
        home.run(&format!("solve --target {target} --output solution")).says(&["Solved"]);
    }
}

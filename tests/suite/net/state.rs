//! What a server keeps, and how it stops.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::formats::fixture;
use crate::support::pty::{Pty, builder};
use crate::support::ssh::joining;
use crate::support::{ANY_TURN, FARKLE, finish, signal};

#[test]
fn after_a_kill_the_key_the_code_the_tables_and_the_seats_are_there() {
    let home = Home::new();
    let server = Server::start(&home, SHORT);
    let (ann, bo) = two_at_a_table(&server);
    ann.send("roll\n");
    let throw = ann.hears("Ann rolls");
    let codes = [ann.personal_code(), bo.personal_code()];
    let waiting = server.guest("Cy\nopen\n").personal_code();
    let code = server.code.clone();
    let key = server.out.hears("Host key: SHA256:");
    assert!(!home.read(&home.first_game()).contains("seed") && !server.log.text().contains(&code));
    drop(server);

    for secret in ["key", "code", "tables/1.json", ""] {
        assert_eq!(
            home.path("data/farkle/host").join(secret).metadata().unwrap().permissions().mode()
                & 0o077,
            0,
            "{secret}"
        );
    }
    home.run(&format!("--resume '{}'", home.first_game())).refuses("hosted table");
    let mut server = Server::start(&home, SHORT);
    assert_eq!((&server.code, server.out.hears("Host key: SHA256:")), (&code, key));
    home.run("host --headless --listen 127.0.0.1:0").refuses("another farkle is hosting");
    Guest::join(server.port, &waiting, None).hears("Cy (you and host)");
    let players = codes.map(|code| Guest::join(server.port, &code, None));
    assert_eq!(players[0].hears("Ann rolls"), throw);
    for player in players.iter() {
        player.send(&ANY_TURN.repeat(300));
    }
    players[0].hears("Final scores");
    home.run(&format!("replay '{}' --verify", home.first_game())).says(&["Verified"]);

    signal(server.child.id(), "TERM");
    players[0].hears("The host has closed the server");
    assert!(server.child.wait().unwrap().success());
    server.log.hears("stopped");
}

#[test]
fn a_server_whose_files_are_deleted_or_replaced_writes_them_again() {
    for (meddling, stop) in [
        ("rm -r data", "KILL"),
        ("rm -r data/farkle/host", "TERM"),
        ("sed -i s/Ann/Eve/ data/farkle/host/games/*", "KILL"),
    ] {
        let home = Home::new();
        let mut server = Server::start(&home, SHORT);
        let (ann, bo) = two_at_a_table(&server);
        let code = bo.personal_code();
        let key = server.out.hears("Host key:");
        finish(home.program("sh").args(["-c", meddling]), "").says(&[]);
        ann.send("roll\n");
        ann.hears("Ann rolls");
        if stop == "KILL" {
            server.log.hears("table 1: saved again");
        }
        signal(server.child.id(), stop);
        server.child.wait().unwrap();

        let again = Server::start(&home, SHORT);
        assert_eq!((&again.code, again.out.hears("Host key:")), (&server.code, key), "{meddling}");
        let bo = Guest::join(again.port, &code, None);
        bo.send("log\n");
        bo.hears("Ann rolls");
    }
}

#[test]
fn a_table_in_each_format_opens() {
    let home = Home::new();
    home.write(
        "data/farkle/host/tables/3.json",
        include_str!("../../data/format-1/hosted-table.json"),
    );
    let server = Server::start(&home, SHORT);
    Guest::join(server.port, "1111222233334444", None).hears("2. Steady (AI)");
    drop(server);

    home.write(
        "data/farkle/host/tables/3.json",
        include_str!("../../data/format-2/hosted-table.json"),
    );
    let server = Server::start(&home, SHORT);
    let ann = Guest::join(server.port, "1111222233334444", None);
    ann.hears("Classic rules: first to 3,000, then a last round, with the Gods");
    server.guest("Bo\njoin\n\n").hears("Waiting for Ann to let you in");
    drop(server);

    home.write(
        "data/farkle/host/tables/3.json",
        include_str!("../../data/format-3/hosted-table.json"),
    );
    let server = Server::start(&home, SHORT);
    Guest::join(server.port, "9999000011112222", None).hears("The series: Ann 1, Bo 2.");
}

#[test]
fn a_table_hosted_in_format_1_goes_on_with_the_same_codes_and_dice() {
    let home = Home::new();
    for name in ["code", "tables/1.json", "games/hosted.farkle"] {
        let folder = if name.starts_with("games") { "data/farkle" } else { "data/farkle/host" };
        home.write(&format!("{folder}/{name}"), fixture(&format!("format-1/host/{name}")));
    }
    let server = Server::start(&home, "--headless --speed instant");
    assert_eq!(server.code, fixture("format-1/host/code").trim());
    let table: serde_json::Value =
        serde_json::from_str(&fixture("format-1/host/tables/1.json")).unwrap();
    let code = |member: usize| table["members"][member]["code"].as_str().unwrap();
    let players = [0, 1].map(|member| Guest::join(server.port, code(member), None));
    for player in players.iter() {
        player.send(&ANY_TURN.repeat(300));
    }
    players[0].hears("Final scores");
    let game = home.first_game();
    let saved = fixture("format-1/host/games/hosted.farkle");
    assert!(home.read(&game).strip_prefix(&saved).unwrap().starts_with("gods fickle\n"));
    home.run(&format!("replay '{game}' --verify")).says(&["the seed matches the hash"]);
}

#[test]
fn a_state_folder_goes_on_wherever_it_is_copied_and_leaves_the_original_alone() {
    for (flag, folder, games) in
        [("--state one", "one", "one/games"), ("", "data/farkle/host", "data/farkle/host/games")]
    {
        let home = Home::new();
        let server = Server::start(&home, &format!("{LONG} {flag}"));
        let (ann, _bo) = two_at_a_table(&server);
        let code = ann.personal_code();
        drop(server);
        finish(home.program("cp").args(["-r", folder, "two"]), "").says(&[]);

        let server = Server::start(&home, &format!("{LONG} --state two"));
        let ann = Guest::join(server.port, &code, None);
        ann.send("roll\n");
        ann.hears("Ann rolls");
        let steps = |games| home.record(home.files(games)[0].to_str().unwrap()).steps().len();
        assert_eq!((steps(games), steps("two/games")), (0, 1));
        assert!(home.read("two/tables/1.json").contains("\"record\": \"games/"));
    }
}

#[test]
fn a_game_that_was_given_up_can_be_played_on_as_resume_says() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let _guests = two_at_a_table(&server);
    drop(server);
    drop(Server::start(&home, &format!("{LONG} --fresh")));
    home.run(&format!("--resume '{}'", home.first_game())).refuses("`farkle replay` can play on");
    let mut replay = Pty::farkle(&home, &format!("replay '{}'", home.first_game()));
    replay.click("play on");
    replay.shows("save and quit");
}

#[test]
fn neither_a_hang_up_under_nohup_nor_ctrl_z_stops_a_server() {
    let home = Home::new();
    let server = Server::start(&home, SHORT);
    for name in ["HUP", "TSTP"] {
        signal(server.child.id(), name);
        server.guest("Cy\n").hears("Lobby");
    }
    assert!(!server.log.text().contains("stopped"));

    let mut shell = Pty::spawn(builder(&home, "sh", &["-i"]), (80, 24));
    shell.send(&format!("{FARKLE} host --listen 127.0.0.1:0 --state own\n"));
    let (port, code) = joining(&shell.hears("ssh -p "));
    shell.shows("Start when everyone is here");
    shell.send("\x1a");
    shell.shows("Ctrl-Z would freeze your guests");
    Guest::join(port, &code, None).hears("Your name?");
    shell.send("\x03");
    shell.is_restored();
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_file_system_without_fsync_is_no_failure() {
    let home = Home::without_fsync();
    home.run("--ai steady --ai timid").says(&["Saved."]);
    let server = Server::start(&home, LONG);
    let (ann, _bo) = two_at_a_table(&server);
    assert!(!ann.text().contains("saved") && home.read("synced").contains("player Bo"));
}

#[test]
fn a_table_that_could_not_be_saved_as_its_game_began_is_saved_once_it_can_be() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\nadd timid\n");
    ann.hears("Timid (AI)");
    let code = ann.personal_code();
    let file = home.path("data/farkle/host/tables/1.json");
    std::fs::remove_file(&file).unwrap();
    std::fs::create_dir(&file).unwrap();
    ann.send("start\nroll\n");
    let throw = ann.hears("Ann rolls");
    std::fs::remove_dir(&file).unwrap();
    ann.hears("This table is saved again");
    assert_eq!(ann.text().matches("This table could not be saved").count(), 1);
    drop(server);

    let server = Server::start(&home, LONG);
    let ann = Guest::join(server.port, &code, None);
    ann.send("log\n");
    assert_eq!(ann.hears("Ann rolls"), throw);
}

#[test]
fn repeats_are_counted_in_the_log() {
    let home = Home::new();
    let mut server = Server::start(&home, LONG);
    for _ in 0..5 {
        server.guest("Ann\nquit\n").is_closed();
    }
    signal(server.child.id(), "TERM");
    server.child.wait().unwrap();
    server.log.hears("127.0.0.1: connected (4 more)");
    assert_eq!(server.log.text().matches(": connected").count(), 2);
}

#[test]
fn a_code_from_the_flag_holds_for_that_run() {
    let home = Home::new();
    let own = Server::start(&home, LONG).code.clone();
    assert_eq!(Server::start(&home, &format!("{LONG} --code 1")).code, "1");
    assert_eq!(Server::start(&home, LONG).code, own);
}

#[test]
fn a_signal_to_a_host_in_the_line_mode_says_goodbye_to_the_guests() {
    for name in ["INT", "TERM"] {
        let home = Home::new();
        let host = Pty::farkle(&home, "host --plain --listen 127.0.0.1:0");
        let (port, code) = joining(&host.hears("ssh -p "));
        host.hears("Start when everyone is here");
        let guest = Guest::join(port, &code, Some((80, 24)));
        guest.shows("Your name?");
        signal(host.id(), name);
        guest.hears("The host has closed the server");
        assert!(!guest.look(|seen| seen.terminal.screen().alternate_screen()));
    }
}

#[test]
fn both_host_keys_are_shown() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let key = russh::keys::load_secret_key(home.path("data/farkle/host/key-ecdsa"), None).unwrap();
    let fingerprint = key.fingerprint(Default::default()).to_string();
    assert_eq!(server.out.hears("Or ECDSA:"), fingerprint);
    server.guest("Ann\nopen\n").hears(&fingerprint);
}

#[test]
fn a_standing_server_logs_no_chat_and_deletes_only_in_its_own_folder() {
    let home = Home::new();
    let own = "data/farkle/games/2020-01-01-000000Z-guests.farkle";
    home.write(own, "farkle 1\nplayer A\nplayer B\n");
    let server = Server::start(&home, &format!("{LONG} --max-records 1"));
    let ann =
        server.guest("Ann\nsay psst\nopen\nsay psst\nadd timid\nstart\nforfeit\nyes\nagain\n");
    ann.hears("calls a rematch");
    ann.send("start\n");
    assert!(server.log.hears("deleted ").contains("host/games/"));
    assert!(home.path(own).exists() && !server.log.text().contains("psst"));
}

#[test]
fn a_guest_who_leaves_while_the_record_is_shown_keeps_it_on_their_screen() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\n");
    ann.personal_code();
    let bo = server.screen("Bo\rj1\r");
    ann.hears("Bo sits down");
    ann.send("start\nforfeit\nyes\nagain\n");
    bo.shows("calls a rematch");
    bo.send(&single_keys("d"));
    bo.hears("Scroll up and copy");
    bo.send("\x03");
    bo.is_closed();
    assert!(bo.screen().contains("player Bo"), "{}", bo.screen());
}

/// Bo has won one game. In the second, Cy was renamed, Dee took over from Bo, who left, and Eve was removed.
#[test]
fn a_game_hosted_in_format_3_goes_on_with_its_seats_and_its_series() {
    let home = Home::new();
    home.write("s/tables/1.json", include_str!("../../data/format-3/in-play.json"));
    home.write("s/games/in-play.farkle", include_str!("../../data/format-3/in-play.farkle"));
    let table: serde_json::Value = serde_json::from_str(&home.read("s/tables/1.json")).unwrap();
    // The second start is from the file in today's format.
    for _ in 0..2 {
        let server = Server::start(&home, "--headless --scorepad --state s");
        for member in table["members"].as_array().unwrap() {
            let guest = Guest::join(server.port, member["code"].as_str().unwrap(), None);
            guest.send("say here\n");
            guest.hears(&format!("<{}> here", member["names"][0].as_str().unwrap()));
        }
        let record = home.read("s/games/in-play.farkle");
        assert!(record.ends_with("\nremove 4\nwins 0 Bo\n"), "{record}");
    }
}

//! NetFarkle, on loopback.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;

use russh::ChannelMsg;

use crate::support::pty::{Glass, Pty, builder};
use crate::support::ssh::{Connection, Guest, Server, joining, wait};
use crate::support::{ANY_TURN, Home, eventually, signal};

const CLUB: &str = "--headless --speed instant --target 2000";

/// Ann and Bo at table 1, with the game begun and Ann to roll.
fn two_at_a_table(server: &Server) -> (Guest, Guest) {
    let ann = server.guest("Ann\nopen\n");
    ann.personal_code();
    let bo = server.guest("Bo\njoin 1\n");
    ann.hears("Bo sits down");
    ann.send("start\n");
    ann.hears("Ann: roll");
    bo.hears("Seed hash");
    (ann, bo)
}

fn the_record(home: &Home) -> String {
    home.files("data/farkle/games")[0].to_str().unwrap().to_owned()
}

#[test]
fn a_host_and_guests_play_watch_chat_and_rematch() {
    let home = Home::new();
    let mut host = Pty::farkle(
        &home,
        "host --listen 127.0.0.1:0 --player Ann --speed instant --target 1500 --gods",
    );
    let (port, code) = joining(&host.hears("ssh -p "));
    host.shows("Loopback only");
    let bo = Guest::join(port, &code, Some((160, 50)));
    bo.send("Bo\r");
    host.shows("Bo sits down");
    host.send("atimid\rs");
    bo.shows("The race");
    bo.shows("your code");
    let cy = Guest::join(port, &code, None);
    cy.send("Cy\nroll\nsay hi \x1b[2J\u{202e}there\n");
    cy.hears("No: it is Ann's turn");
    bo.shows("<Cy> hi [2Jthere");
    host.send("h");
    host.shows("Hints are off");
    eventually("a winner", || {
        host.send("psr");
        bo.send("psr");
        host.screen().contains("a rematch")
    });
    let (hash, seed) = (cy.hears("Seed hash:"), cy.hears("Seed:"));
    assert!(seed.len() == 64 && cy.text().find(&seed) > cy.text().find(" wins with "));
    home.run(&format!("replay '{}' --verify", the_record(&home))).says(&["Verified", &hash]);
    home.write("forged", home.read(&the_record(&home)).replace(&seed, &"7".repeat(64)));
    home.run("replay forged --verify").refuses("does not match the hash");

    cy.send("again\n");
    cy.hears("only the host calls a rematch");
    host.send("a");
    bo.shows("calls a rematch");
    host.send("xbo\rhs");
    bo.hears("the host removed you");
    cy.hears("Ann, Cy and Timid play");
    // The first throw has passed to Bo, who has gone, and so is the first seat's again.
    host.send("h");
    host.shows("Chance of winning");
    host.send("q");
    host.click("Yes, leave");
    cy.hears("The host has closed the server");
    assert_eq!(host.exit_code(), 0);
}

#[test]
fn a_guests_words_go_to_the_chat_and_no_odd_key_plays_or_leaves() {
    let home = Home::new();
    let server = Server::start(&home, CLUB);
    let ann = Guest::join(server.port, &server.code, Some((40, 16)));
    ann.send("Ann\ro");
    ann.shows("1. Ann");
    let bo = server.guest("Bo\njoin 1\n");
    ann.send("\x1bb\x1b[[Ayes sure, quick game\r");
    bo.hears("<Ann> yes sure, quick game");
    ann.send("q");
    ann.shows("Leave this table?");
    ann.send("ns");
    ann.shows("Ann's turn");
    ann.send("sorry brb\rc\x1bfyou\x01\x1b[200~thank \x1b[201~\r\x1b[200~rfy\x1b[201~cdone\r");
    for words in ["<Ann> sorry brb", "<Ann> thank you", "<Ann> done"] {
        bo.hears(words);
    }
    assert!(home.record(&the_record(&home)).steps().is_empty());

    let small = Guest::join(server.port, &server.code, Some((30, 8)));
    small.shows("Too small");
    small.send("\r");
    small.hears("Your name?");
    small.send("Cy\rjoin 1\r");
    small.hears("Ann and Bo play");
}

#[test]
fn a_move_out_of_turn_is_told_whose_turn_it_is() {
    let home = Home::new();
    let server = Server::start(&home, CLUB);
    let ann = server.guest("Ann\nopen\n");
    ann.personal_code();
    let bo = Guest::join(server.port, &server.code, Some((80, 24)));
    bo.send("Bo\rj1\r");
    ann.hears("Bo sits down");
    ann.send("start\n");
    bo.shows("Ann's turn");
    bo.send("r");
    bo.shows("It is Ann's turn");
}

#[test]
fn a_seat_is_kept_for_its_own_code_and_minded_meanwhile() {
    let home = Home::new();
    let server =
        Server::start(&home, "--headless --speed instant --away-wait 0.2 --target 1000000");
    let (ann, bo) = two_at_a_table(&server);
    let code = ann.personal_code();
    assert!(!bo.text().contains(&code));
    ann.drop_line();
    bo.hears("An AI minds Ann's seat");
    bo.hears("Bo: ");
    server.guest("ann\njoin 1\n").hears("Ann is taken here");
    server.guest("1234-5678-1234-5678\n").hears("no seat has that personal code");

    let back = Guest::join(server.port, &code, None);
    bo.hears("Ann is back");
    bo.send(&ANY_TURN.repeat(20));
    back.hears("Ann: ");
    server.guest(&format!("{}\n", code.replace('-', " "))).hears("Ann: ");
    back.hears("joined from elsewhere");
}

#[test]
fn a_turn_timer_hands_the_turn_to_an_ai_and_a_removed_guest_forfeits() {
    let home = Home::new();
    let server =
        Server::start(&home, "--headless --speed instant --turn-timer 0.3 --target 1000000");
    let (ann, bo) = two_at_a_table(&server);
    bo.hears("Time is up: an AI finishes Ann's turn");
    bo.send("remove Ann\n");
    bo.hears("only the table's host");
    ann.send("remove bo\n");
    ann.hears("Bo forfeited");
    bo.is_closed();
    server.log.hears("table 1: Ann wins");
}

#[test]
fn after_a_kill_the_key_the_code_the_tables_and_the_seats_are_there() {
    let home = Home::new();
    let server = Server::start(&home, CLUB);
    let (ann, bo) = two_at_a_table(&server);
    ann.send("roll\n");
    let (throw, codes) = (ann.hears("Ann rolls"), [ann.personal_code(), bo.personal_code()]);
    let waiting = server.guest("Cy\nopen\n").personal_code();
    let (code, key) = (server.code.clone(), server.out.hears("Host key: SHA256:"));
    assert!(!home.read(&the_record(&home)).contains("seed") && !server.log.text().contains(&code));
    drop(server);

    for secret in ["key", "code", "tables/1.json", ""] {
        assert_eq!(
            home.path("data/farkle/host").join(secret).metadata().unwrap().permissions().mode()
                & 0o077,
            0,
            "{secret}"
        );
    }
    home.run(&format!("--resume '{}'", the_record(&home))).refuses("hosted table");
    let mut server = Server::start(&home, CLUB);
    assert_eq!((&server.code, server.out.hears("Host key: SHA256:")), (&code, key));
    home.run("host --headless --listen 127.0.0.1:0").refuses("another farkle is hosting");
    Guest::join(server.port, &waiting, None).hears("Cy (you and host)");
    let players = codes.map(|code| Guest::join(server.port, &code, None));
    assert_eq!(players[0].hears("Ann rolls"), throw);
    players.iter().for_each(|player| player.send(&ANY_TURN.repeat(300)));
    players[0].hears("Seed:");
    home.run(&format!("replay '{}' --verify", the_record(&home))).says(&["Verified"]);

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
        ("sed -i s/Ann/Eve/ data/farkle/games/*", "KILL"),
    ] {
        let home = Home::new();
        let mut server = Server::start(&home, CLUB);
        let (ann, bo) = two_at_a_table(&server);
        let (code, key) = (bo.personal_code(), server.out.hears("Host key:"));
        crate::support::finish(home.program("sh").args(["-c", meddling]), "").says(&[]);
        ann.send("roll\n");
        ann.hears("Ann rolls");
        if stop == "KILL" {
            server.log.hears("table 1: saved again");
        }
        signal(server.child.id(), stop);
        server.child.wait().unwrap();

        let again = Server::start(&home, CLUB);
        assert_eq!((&again.code, again.out.hears("Host key:")), (&server.code, key), "{meddling}");
        let bo = Guest::join(again.port, &code, None);
        bo.send("log\n");
        bo.hears("Ann rolls");
    }
}

#[test]
fn a_format_1_table_still_opens() {
    let home = Home::new();
    home.write(
        "data/farkle/host/tables/3.json",
        include_str!("../data/format-1/hosted-table.json"),
    );
    let server = Server::start(&home, CLUB);
    Guest::join(server.port, "1111222233334444", None).hears("2. Steady (AI)");
}

#[test]
fn wrong_codes_are_refused_one_at_a_time_and_get_no_second_guess() {
    let home = Home::new();
    let server = Server::start(&home, "--headless --code Open-Sesame");
    let (port, start) = (server.port, std::time::Instant::now());
    let guess = move || {
        let mut connection = Connection::open(port, 1 << 20);
        connection.log_in("open-sesam") || connection.log_in("open-sesame")
    };
    assert!(
        [(); 3].map(|()| std::thread::spawn(guess)).into_iter().all(|guess| !guess.join().unwrap())
    );
    // A floor, which no slow machine can break.
    assert!(start.elapsed().as_secs() >= 3);
    assert!(Connection::open(port, 1 << 20).log_in("open-sesame"));
    home.run("host --seed 1").refuses("takes no --seed");
}

#[test]
fn a_connection_gets_the_game_and_nothing_else() {
    let home = Home::new();
    let server = Server::start(&home, CLUB);
    for request in ["exec", "subsystem", "x11", "agent"] {
        let mut connection = Connection::open(server.port, 1 << 20);
        assert!(connection.log_in(&server.code));
        let mut channel = connection.session();
        let refused = wait(async {
            match request {
                "exec" => channel.exec(true, "touch ran").await,
                "subsystem" => channel.request_subsystem(true, "sftp").await,
                "x11" => channel.request_x11(true, true, "MIT-MAGIC-COOKIE-1", "00", 0).await,
                _ => channel.agent_forward(true).await,
            }?;
            // The reply to a request that is granted marks the end of the others'.
            channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]).await?;
            let mut replies = 0;
            while !matches!(channel.wait().await, Some(ChannelMsg::Success) | None) {
                replies += 1;
            }
            Ok::<_, russh::Error>(replies > 0)
        });
        assert!(refused.unwrap(), "{request}");
        let handle = &connection.handle;
        assert!(wait(handle.channel_open_session()).is_err());
        assert!(
            wait(handle.channel_open_direct_tcpip("127.0.0.1", server.port.into(), "127.0.0.1", 1))
                .is_err()
        );
        assert!(wait(handle.tcpip_forward("127.0.0.1", 0)).is_err());
        assert!(wait(handle.streamlocal_forward(home.path("socket").to_str().unwrap())).is_err());
    }
    let (ann, bo) = two_at_a_table(&server);
    let cy = server.guest("C\x1b]0;x\x07y\nopen\nadd exec:touch ran\n");
    cy.hears("there is no AI called");
    bo.send("roll\nstay\nrecord\n");
    bo.hears("player Bo");
    ann.send("undo\nroll 1 1 1 1 1 1\n");
    ann.hears("the program throws the dice");
    assert!(home.record(&the_record(&home)).steps().is_empty() && !bo.text().contains("\nseed"));
    assert!(
        !home.path("ran").exists() && !(server.log.text() + &cy.text()).contains(['\x1b', '\x07'])
    );
}

#[test]
fn each_limit_has_its_refusal() {
    for (flag, words) in [
        ("--max-connections", "the server is full"),
        ("--max-per-address", "too many connections from your address"),
    ] {
        let home = Home::new();
        let server = Server::start(&home, &format!("--headless {flag} 1"));
        let first = server.guest("");
        let (mut second, mut refusal) =
            (std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap(), Vec::new());
        second.read_to_end(&mut refusal).unwrap();
        assert!(String::from_utf8_lossy(&refusal).contains(words));
        first.send("Ann\n");
        first.hears("Lobby");
    }
    let home = Home::new();
    let server = Server::start(&home, "--headless --max-tables 1 --login-time 3");
    let (idle, ann) = (Connection::open(server.port, 1 << 20), server.guest("Ann\nopen\n"));
    ann.personal_code();
    let bo = server.guest(&format!("Bo\nopen\n{}\n", "x".repeat(2000)));
    bo.hears("limit of 1 table");
    bo.hears("at most 1024 bytes");
    let huge = Guest::join(server.port, &server.code, Some((u32::MAX, 65_535)));
    huge.hears("at most 250x80");
    huge.shows("Your name?");
    huge.send(&"x".repeat(40_000));
    huge.connection.is_dropped_with("too much input");
    idle.is_dropped_with("logging in may take 3 s");
}

#[test]
fn a_guest_who_stops_reading_is_dropped_and_holds_nobody_up() {
    let home = Home::new();
    let server = Server::start(&home, CLUB);
    let ann = server.guest("Ann\nopen\nadd steady\nstart\n");
    ann.hears("Ann: roll");
    // A window of one byte is never opened again.
    let stuck = Guest::over(Connection::open(server.port, 1), &server.code, None);
    stuck.send("Bo\njoin 1\n");
    ann.send(&ANY_TURN.repeat(300));
    ann.hears(" wins with ");
    server.log.hears("dropped for not reading");
    stuck.is_closed();
}

#[test]
#[ignore = "needs OpenSSH's client; .ci/run installs it and runs this"]
fn two_real_ssh_clients_play_a_whole_game_with_a_drop_and_a_return() {
    let home = Home::new();
    let server = Server::start(&home, "--headless --target 5000");
    let options = "-F /dev/null -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known -o BatchMode=yes";
    let ssh = |code: &str| format!("{options} -p {} {code}@127.0.0.1", server.port);
    let with_pty = |code: &str| {
        Pty::spawn(builder(&home, "ssh", &ssh(code).split(' ').collect::<Vec<_>>()), (80, 24))
    };

    let mut ann = with_pty(&server.code);
    ann.shows("Your name?");
    ann.send("Ann\ro");
    ann.shows("An AI minds");
    let code = ann.screen().split_once("seat back: ").unwrap().1[..19].to_owned();
    let mut bo = home.program("ssh").arg("-T").args(ssh(&server.code).split(' ')).spawn().unwrap();
    let heard = Glass::new((200, 24));
    heard.follow(bo.stdout.take().unwrap());
    bo.stdin
        .take()
        .unwrap()
        .write_all(format!("Bo\njoin 1\n{}", ANY_TURN.repeat(600)).as_bytes())
        .unwrap();
    ann.shows("Bo sits down");
    ann.send("s");
    ann.shows("Scorepad");
    let play_until = |ann: &mut Pty, words: &str| {
        eventually(words, || {
            ann.send("psr");
            heard.text().contains(words)
        });
    };
    play_until(&mut ann, "Bo rolls");
    drop(ann);
    heard.hears("Ann is away");

    let mut ann = with_pty(&code);
    ann.shows("Scorepad");
    play_until(&mut ann, " wins with ");
    ann.send(" ");
    ann.shows("Review");
    ann.send("q");
    ann.click("Yes, leave");
    ann.is_restored();
    assert!(ann.exit_code() == 0 && bo.wait().unwrap().success());
    home.run(&format!("replay '{}' --verify", the_record(&home))).says(&["Verified"]);
    crate::support::finish(home.program("ssh").args(ssh("wrong").split(' ')), "")
        .err
        .find("Permission denied")
        .unwrap();
}

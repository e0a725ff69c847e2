//! What hosts and guests see and do.

use super::*;
use crate::support::pty::Pty;
use crate::support::ssh::joining;
use crate::support::{ANY_TURN, eventually};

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
    host.send(&format!("{}timid\rs", single_keys("a")));
    bo.shows("The race");
    bo.shows("your code");
    let cy = Guest::join(port, &code, None);
    cy.send("Cy\nroll\nsay hi \x1b[2J\u{202e}there\n");
    cy.hears("No: it is Ann's turn");
    cy.send("seed\n");
    bo.shows("<Cy> hi [2Jthere");
    host.send("h");
    host.shows("Hints are off");
    eventually("a winner", || {
        host.send(&single_keys("psr"));
        bo.send(&single_keys("psr"));
        host.screen().contains("a rematch")
    });
    cy.hears("Final scores");
    cy.send("seed\n");
    let hash = cy.hears("Seed hash:");
    let seed = cy.hears("Seed:");
    assert!(seed.len() == 64 && cy.text().find(&seed) > cy.text().find(" wins with "));
    home.run(&format!("replay '{}' --verify", home.first_game())).says(&["Verified", &hash]);
    home.write("forged", home.read(&home.first_game()).replace(&seed, &"7".repeat(64)));
    home.run("replay forged --verify").refuses("does not match the hash");

    cy.send("again\n");
    host.shows("Cy asks the host for a rematch");
    host.send("a");
    bo.shows("calls a rematch");
    host.send(&format!("{}bo\r{}", single_keys("x"), single_keys("hs")));
    bo.hears("the host removed you");
    cy.hears("Ann, Cy and Timid play");
    // Bo was due to throw first but has gone, so the next seat begins.
    cy.send("hint\n");
    cy.hears("Chance of winning");
    host.send("q");
    host.click("Yes, leave");
    cy.hears("The host has closed the server");
    assert_eq!(host.exit_code(), 0);
}

#[test]
fn a_guests_words_go_to_the_chat_and_no_odd_key_plays_or_leaves() {
    let home = Home::new();
    let server = Server::start(&home, SHORT);
    let ann = Guest::join(server.port, &server.code, Some((40, 16)));
    ann.send("Ann\ro");
    ann.shows("1. Ann");
    let bo = server.guest("Bo\njoin 1\n");
    ann.send("\x1bb\x1b[[Ayes sure, quick game\r");
    bo.hears("<Ann> yes sure, quick game");
    // As fingers do, a key to a packet.
    for key in "sad, really\r".chars() {
        ann.send(&key.to_string());
    }
    bo.hears("<Ann> sad, really");
    ann.send("q");
    ann.shows("Leave this table?");
    ann.send(&single_keys("ns"));
    ann.shows("Ann's turn");
    ann.send("sorry brb\rc\x1bfyou\x01\x1b[200~thank \x1b[201~\r\x1b[200~rfy\x1b[201~done\r");
    for words in ["<Ann> sorry brb", "<Ann> thank you", "<Ann> rfydone"] {
        bo.hears(words);
    }
    assert!(home.record(&home.first_game()).steps().is_empty());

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
    let server = Server::start(&home, SHORT);
    let ann = server.guest("Ann\nopen\n");
    ann.personal_code();
    let bo = server.screen("Bo\rj1\r");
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
    server.guest("bo\njoin 1\n").hears("Bo is taken here");
    server.guest("1234-5678-1234-5678\n").hears("that code is not right");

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
    ann.hears("Bo forfeits.");
    bo.is_closed();
    server.log.hears("table 1: Ann wins");
}

#[test]
fn a_turn_and_a_nudge_ring_and_set_the_title_unless_that_is_turned_off() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\n");
    let bo = server.screen("Bo\r");
    ann.personal_code();
    bo.send("j1\r");
    let rings = || bo.text().matches('\x07').count();
    let is_titled = |title: &str| {
        let last =
            |text: &str| Some(text.rsplit_once("\x1b]2;")?.1.split('\x1b').next()?.to_owned());
        bo.until(title, |seen| {
            last(&String::from_utf8_lossy(&seen.bytes)).as_deref() == Some(title)
        });
    };
    ann.hears("Bo sits down");
    ann.send("start\nnudge\nnudge bo\nnudge bo\n");
    ann.hears("waiting for nobody else");
    ann.hears("Bo has just been rung");
    is_titled("Ann nudges Bo - Farkle");
    bo.send("!");
    ann.hears("Bo nudges Ann");
    is_titled("Farkle");
    assert_eq!(rings(), 1);

    ann.send(&ANY_TURN.repeat(30));
    is_titled("Your turn! - Farkle");
    assert_eq!((rings(), bo.text().matches("\x1b[22;2t").count()), (2, 1));
    bo.send("\x1b");
    bo.click("Bell");
    is_titled("");
    assert_eq!(bo.text().matches("\x1b[23;2t").count(), 1);
    bo.click("Bell");
    is_titled("Your turn! - Farkle");
    bo.send("\x03");
    bo.is_closed();
    assert_eq!((rings(), bo.text().matches("\x1b[23;2t").count()), (2, 2));
    assert!(!ann.text().contains(['\x07', '\x1b']));
}

#[test]
fn a_resize_is_no_answer_to_a_nudge() {
    let home = Home::new();
    let mut host = Pty::farkle(&home, "host --listen 127.0.0.1:0 --player Ann --speed instant");
    let (port, code) = joining(&host.hears("ssh -p "));
    let bo = Guest::join(port, &code, None);
    bo.send("Bo\n");
    host.shows("Bo sits down");
    host.send(&single_keys("s"));
    bo.hears("Ann and Bo play");
    bo.send("nudge\n");
    let is_called = || {
        let text = host.text();
        text.rsplit_once("\x1b]2;").is_some_and(|(_, title)| title.starts_with("Bo nudges Ann"))
    };
    eventually("the title", is_called);
    host.resize((100, 30));
    host.settled("Ann's turn");
    bo.send("say hello\n");
    host.shows("<Bo> hello");
    assert!(is_called());
}

#[test]
fn a_guest_picks_the_game_their_own_look_and_the_line_mode_and_copies_the_record() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.screen("\x1b");
    ann.click("ASCII");
    ann.shows("+- Options");
    ann.send("qAnn\ro");
    ann.click("r rules");
    ann.shows("The Gods");
    ann.send("\r\r\x1b[B\x1b[D\x1b[D");
    ann.shows("4,000");
    ann.click("The Gods");
    ann.click("back");
    ann.shows("Classic rules: first to 4,000");
    let bo = server.screen("Bo\rj\r");
    ann.shows("2. Bo");
    ann.send("s");
    bo.shows("·");
    ann.shows("Scorepad");
    assert!(ann.screen().is_ascii());

    ann.send("\x1b");
    ann.click("Record");
    ann.shows("gods on");
    assert!(ann.look(|seen| !seen.terminal.screen().alternate_screen()));
    ann.send("\r\x1b");
    ann.click("Line mode");
    ann.hears("Ann: roll (r)");
    ann.send("roll\r");
    ann.hears("Ann rolls");
}

#[test]
fn a_line_that_only_begins_like_a_command_does_nothing_and_long_chat_is_not_cut() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\nadd timid\nstart later\nhints please\n");
    ann.hears("start takes nothing after it");
    ann.hears("`please` is neither yes nor no");
    ann.send(&format!("say {}\n", "la".repeat(101)));
    ann.hears("that was not sent");
    assert!(!["Ann: roll", "on for all", "<Ann>"].iter().any(|words| ann.text().contains(words)));
}

/// Each line is one packet, so no letter can be late. `ui/tui/hold.rs` tests slow typing, on a stopped clock.
#[test]
fn words_are_chat_whichever_key_they_begin_with() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.screen("Ann\ro");
    ann.shows("Your personal code");
    let bo = server.guest("Bo\njoin 1\n");
    ann.shows("Bo sits down");
    let say = |words: &str| {
        ann.send(&format!("{words}\r"));
        bo.hears(&format!("<Ann> {words}"));
    };
    say("are we ready");
    say("s up");
    ann.send("s");
    bo.hears("Ann and Bo play");
    for words in ["really?", "sorry brb", "2 rolls", "fy", "kk", "z"] {
        say(words);
    }
    assert_eq!(home.record(&home.first_game()).steps().len(), 0);
    ann.send("r");
    eventually("a roll", || home.record(&home.first_game()).steps().len() == 1);
}

#[test]
fn a_line_of_chat_outlasts_the_start_of_the_game() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\n");
    ann.personal_code();
    let bo = server.screen("Bo\rj1\rwait for");
    bo.shows("Say: wait for");
    ann.send("start\n");
    bo.shows("Ann's turn");
    bo.send(" me\r");
    ann.hears("<Bo> wait for me");
}

#[test]
fn a_line_of_chat_takes_a_paste_and_outlasts_a_look_at_the_history_and_a_small_window() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.screen("Ann\ro");
    ann.shows("Ann (you");
    let bo = server.guest("Bo\njoin 1\n");
    ann.shows("2. Bo");
    ann.send("\x1b[200~good \x1b[201~\x1b[A");
    ann.shows("Space down");
    // The same key twice scrolls the history, and other letters go on with the line.
    ann.send(&format!("j{}lu", single_keys("j")));
    ann.shows("Say: good lu");
    ann.resize((30, 9));
    ann.shows("Too small");
    ann.send("ck, q");
    ann.resize((80, 24));
    ann.shows("good luck, q");
    ann.send("\r");
    bo.hears("<Ann> good luck, q");
}

//! People who come and go at a hosted table, and a scorepad over ssh.

use super::*;
use crate::support::eventually;

#[test]
fn the_host_seats_a_watcher_renames_a_guest_and_hands_a_seat_over() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let (ann, bo) = two_at_a_table(&server);
    let cy = server.guest("Cy\njoin 1\n");
    ann.hears("Cy ");
    bo.send("join Cy\n");
    bo.hears("only the table's host");
    ann.send("join Zed\nrename Bo to Cy\njoin cy 700 after Ann\nrename Bo to Bob\nsit out Ann\n");
    for words in
        ["nobody who is watching is called `Zed`", "Cy is taken", "Cy joins after Ann, with 700"]
    {
        ann.hears(words);
    }
    cy.hears("Cy: roll");
    bo.send("say hello\n");
    ann.hears("<Bob> hello");
    ann.send("replace Cy with timid\n");
    bo.hears("Bob: ");
    cy.send("roll\n");
    cy.hears("No: it is Bob's turn");
    assert!(
        home.read(&home.first_game()).contains("join after 1 with 700 guest Cy\nrename 2 Bob\n")
    );
}

#[test]
fn a_new_name_is_no_change_of_host() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let (ann, bo) = two_at_a_table(&server);
    ann.send("rename Ann to Annie\nsay hello\n");
    bo.hears("<Annie> hello");
    assert!(!bo.text().contains("is the host now"), "{}", bo.text());
}

#[test]
fn a_renamed_guests_review_opens_on_their_own_play() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\n");
    let bo = server.screen("Bo\r");
    ann.personal_code();
    bo.send("j1\r");
    ann.hears("Bo sits down");
    ann.send("start\nrename Bo to Bob\nforfeit\nyes\nagain\n");
    bo.shows("calls a rematch");
    bo.send(&single_keys("v"));
    bo.shows("Bob, your play");
    bo.shows("A forfeit, a change of seats");
}

#[test]
fn a_watcher_is_not_waited_for_after_a_restart() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let (ann, _bo) = two_at_a_table(&server);
    let code = ann.personal_code();
    let cy = server.guest("Cy\njoin 1\n");
    cy.personal_code();
    drop(server);

    let server = Server::start(&home, LONG);
    let ann = Guest::join(server.port, &code, None);
    ann.hears("Ann: roll");
    let cy = server.guest("Cy\njoin 1\n");
    cy.hears("Cy is watching");
}

#[test]
fn a_hosted_scorepad_keeps_its_latecomer_and_its_series_over_a_restart() {
    let home = Home::new();
    let flags = "--headless --scorepad";
    let server = Server::start(&home, flags);
    let ann = server.guest("Ann\nopen\n");
    let anns_code = ann.personal_code();
    let bo = server.guest("Bo\njoin 1\n");
    ann.hears("Bo sits down");
    ann.send("start\n");
    ann.hears("Ann, on 0: points?");
    ann.send("55000\nundo\n550\n");
    bo.hears("Bo, on 0: points?");
    bo.send("undo\n10000\n");
    bo.hears("only the table's host");
    ann.hears("Bo wins");
    ann.send("again\n");
    ann.hears("calls a rematch");
    ann.send("start\n");
    ann.hears("The series: Ann 0, Bo 1");
    let cy = server.guest("Cy\njoin 1\n");
    let cys_code = cy.personal_code();
    ann.send("join Cy\n600\n");
    cy.hears("Cy, on 0: points?");
    drop(server);

    let server = Server::start(&home, flags);
    let [ann, cy] = [anns_code, cys_code].map(|code| Guest::join(server.port, &code, None));
    cy.hears("The series: Ann 0, Bo 1, Cy 0");
    cy.send("700\n");
    ann.hears("Ann, on 0: points?");
    let second = &home.files("data/farkle/host/games")[1];
    assert_eq!(home.position(second.to_str().unwrap())["scores"], serde_json::json!([0, 600, 700]));
}

/// Starts a scorepad for Ann, who hosts it on this connection, and Bo and Cy in the line mode.
fn scorepad_of_three(server: &Server, ann: &Guest) -> (Guest, Guest) {
    ann.until("a table", |seen| String::from_utf8_lossy(&seen.bytes).contains("start"));
    let bo = server.guest("Bo\njoin 1\n");
    bo.personal_code();
    let cy = server.guest("Cy\njoin 1\n");
    cy.personal_code();
    (bo, cy)
}

#[test]
fn what_the_host_typed_for_someone_who_has_since_written_their_own_goes_to_nobody() {
    for is_full_screen in [true, false] {
        let home = Home::new();
        let server = Server::start(&home, "--headless --scorepad");
        let ann =
            if is_full_screen { server.screen("Ann\ro") } else { server.guest("Ann\nopen\n") };
        let (bo, cy) = scorepad_of_three(&server, &ann);
        ann.send(if is_full_screen { "s" } else { "start\n" });
        ann.shows(if is_full_screen { "Ann's turn" } else { "Ann, on 0" });
        ann.send("500\r600");
        bo.hears("Bo, on 0: points?");
        ann.shows(if is_full_screen { "Bo: 600" } else { "Bo, on 0" });
        bo.send("600\n");
        cy.hears("Cy, on 0: points?");
        ann.shows(if is_full_screen { "Cy: 600" } else { "Cy, on 0" });
        ann.send("\r");
        ann.shows("was typed for Bo");
        assert_eq!(home.record(&home.first_game()).game().scorepad().scores(), [500, 600, 0]);
    }
}

#[test]
fn a_guests_entry_just_after_the_hosts_is_refused_and_a_stale_question_goes() {
    let home = Home::new();
    let server = Server::start(&home, "--headless --scorepad");
    let ann = server.screen("Ann\ro");
    let (bo, cy) = scorepad_of_three(&server, &ann);
    ann.send("s");
    ann.shows("Ann's turn");
    ann.send("500\r600\r");
    bo.hears("Bo banks 600");
    bo.send("600\n");
    bo.hears("No: it is Cy's turn");

    ann.send("755\r");
    ann.shows("anyway?");
    cy.send("750\n");
    ann.shows("Ann's turn");
    ann.send("100\r");
    bo.hears("Bo, on 600: points?");
    assert_eq!(home.record(&home.first_game()).game().scorepad().scores(), [600, 600, 750]);
}

#[test]
fn guests_hear_of_a_change_and_only_the_host_ends_a_game() {
    let home = Home::new();
    let server = Server::start(&home, "--headless --scorepad --away-wait 1");
    let ann = server.guest("Ann\nopen\n");
    let code = ann.personal_code();
    let (bo, cy) = scorepad_of_three(&server, &ann);
    ann.send("start\n");
    cy.hears("Ann, Bo and Cy play");
    ann.send("5500\nchange Ann 1 550\n");
    cy.hears("Ann's round 1 goes from 5,500 to 550");
    bo.send("end\n");
    bo.hears("No: only the table's host");
    drop(ann);
    eventually("a stand-in", || {
        bo.send("scores\n");
        bo.text().contains("Bo is the host now")
    });
    bo.send("600\nend\nsay over\n");
    cy.hears("<Bo> over");
    assert_eq!(home.record(&home.first_game()).game().winner(), None);
    let ann = Guest::join(server.port, &code, None);
    ann.hears("Cy, on 0: points?");
    ann.send("end\n");
    cy.hears("Bo wins with 600");
}

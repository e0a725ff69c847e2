//! A seat belongs to the person who sat in it.

use super::*;
use crate::support::signal;
use crate::support::ssh::Connection;

#[test]
fn a_seat_whose_connection_answers_is_not_given_away() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\n");
    let code = ann.personal_code();
    let cy = server.guest("Cy\njoin 1\n");
    ann.hears("Cy sits down");
    let thief = server.guest("Ann\njoin 1\nAnn\nsay let me in\n");
    thief.hears("Ann is taken here");
    thief.hears("<Ann> let me in");
    cy.send("admit\nsay done\n");
    cy.hears("<Cy> done");
    ann.send("start\n");
    ann.hears("Ann: roll");
    assert!(!thief.text().contains(&code) && !cy.text().contains(&code));
}

#[test]
fn a_dead_links_seat_is_lent_by_name_with_a_new_code_that_does_not_host() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let stale = Guest::over(Connection::open(server.port, 2 << 20), &server.code, None);
    stale.send("Ann\nopen\n");
    let first = stale.personal_code();
    stale.connection.stall();
    let cy = server.guest("Cy\njoin 1\n");
    cy.personal_code();

    let ann = server.guest("Ann\njoin 1\n");
    cy.hears("Ann asks for their seat back");
    cy.send("admit\n");
    let second = ann.personal_code();
    ann.send("start\n");
    ann.hears("is no command here");
    assert!(!ann.text().contains(&first) && !ann.text().contains("you and host"));

    let back = Guest::join(server.port, &first, None);
    back.hears("Ann (you and host)");
    ann.hears("an earlier code took the seat back");
    server.guest(&format!("{second}\n")).hears("that code is not right");
    assert!(!back.text().contains(&first) && !back.text().contains(&second));
}

#[test]
fn removing_someone_who_was_let_in_by_name_ends_their_code_and_not_the_first() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let (ann, bo) = two_at_a_table(&server);
    let first = bo.personal_code();
    bo.drop_line();
    ann.hears("Bo is away");
    let other = server.guest("Bo\n");
    ann.hears("Bo asks for their seat back");
    ann.send("admit\n");
    let second = other.personal_code();
    ann.send("remove Bo\n");
    other.hears("the host removed you");
    server.guest(&format!("{second}\n")).hears("that code is not right");
    Guest::join(server.port, &first, None).hears("Ann and Bo play");
}

#[test]
fn one_refusal_holds_for_a_while_and_the_bell_stays_quiet() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.screen("Ann\r");
    ann.click("open a table");
    ann.shows("1. Ann");
    let bo = server.guest("Bo\njoin 1\n");
    ann.shows("2. Bo");
    ann.click("x remove");
    ann.send("2\r");
    bo.is_closed();
    let bo = server.guest("Bo\njoin 1\n");
    ann.click("n refuse");
    bo.hears("did not let you in");
    server.guest("bo\njoin 1\n").hears("the table said no");
    let _renamed = server.guest("Bob\njoin 1\n");
    ann.click("n refuse");
    ann.shows("The answer to Bob is no");
    assert_eq!(ann.text().matches('\x07').count(), 1);
}

/// Ann and Bo at the result of a game that Bo has won, and their personal codes.
fn at_the_result(server: &Server) -> ([Guest; 2], [String; 2]) {
    let (ann, bo) = two_at_a_table(server);
    ann.send("forfeit\nyes\n");
    bo.hears("Type again");
    let codes = [ann.personal_code(), bo.personal_code()];
    ([ann, bo], codes)
}

#[test]
fn a_seat_and_its_wins_wait_for_someone_who_drops_at_the_result() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ([ann, bo], [_, code]) = at_the_result(&server);
    bo.drop_line();
    ann.hears("Bo is away");
    server.guest("Bo\n").hears("Waiting for Ann to let you in");
    ann.send("refuse\nagain\n");
    Guest::join(server.port, &code, None).hears("The series: Ann 0, Bo 1.");
}

#[test]
fn wins_leave_with_someone_who_quits_at_the_result() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ([ann, bo], _) = at_the_result(&server);
    bo.send("quit\n");
    ann.hears("Bo leaves");
    let newcomer = server.guest("Bo\njoin 1\n");
    ann.hears("Bo is watching");
    ann.send("again\n");
    newcomer.hears("Type nudge");
    assert!(!newcomer.text().contains("The series"));
}

#[test]
fn a_table_comes_back_whole_from_a_restart_at_the_result_and_after_it() {
    let home = Home::new();
    let mut server = Server::start(&home, LONG);
    let (_guests, [ann_code, bo_code]) = at_the_result(&server);
    signal(server.child.id(), "TERM");
    assert!(server.child.wait().unwrap().success());

    let server = Server::start(&home, LONG);
    let ann = Guest::join(server.port, &ann_code, None);
    ann.hears("Type again");
    ann.send("again\n");
    ann.hears("2. Bo (away)");
    drop(server);

    let server = Server::start(&home, LONG);
    let bo = Guest::join(server.port, &bo_code, None);
    bo.hears("The series: Ann 0, Bo 1.");
    bo.send("record\n");
    bo.hears("player Ann");
}

#[test]
fn nobody_sits_down_under_an_ais_name() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.guest("Ann\nopen\nadd timid\n");
    ann.hears("Timid (AI)");
    server.guest("timid\njoin 1\n").hears("is taken");
}

#[test]
fn a_mistyped_personal_code_is_not_taken_for_a_name() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let code = server.guest("Ann\nopen\n").personal_code();
    let slips = [code[1..].to_owned(), format!("{code}7"), format!("{}o", &code[..18])];
    let guests = slips.map(|slip| server.guest(&format!("{slip}\n")));
    for guest in guests.iter() {
        guest.hears("that code is not right");
    }
}

#[test]
fn a_name_that_sits_at_two_tables_is_asked_which() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let (ann, bo) = two_at_a_table(&server);
    let other = server.guest("Bo\nopen\n");
    other.hears("Table 2");
    other.drop_line();
    bo.drop_line();
    ann.hears("Bo is away");
    let bo = server.guest("Bo\n");
    bo.hears("Tables 1 and 2 each have a seat for Bo. Which is yours?");
    bo.send("1\n");
    ann.hears("Bo asks for their seat back");
}

//! Who has which seat, through removals, replacements, stand-ins and rematches.

use super::*;
use crate::record::DiceMode;

fn scorepad(target: u64) -> Evening {
    Evening::with(|service| {
        let setup = &mut service.policy.setup;
        setup.dice = DiceMode::Scorepad;
        setup.rules = setup.rules.with_target(target).unwrap();
    })
}

/// Ann, Bo and Cy, with their game begun.
fn three(evening: &Evening) -> [Guest; 3] {
    let (ann, bo) = evening.pair();
    let cy = evening.guest("Cy\njoin 1\n");
    ann.hears("Cy sits down");
    ann.says("start\n");
    let guests = [ann, bo, cy];
    for guest in &guests {
        guest.hears("Ann, Bo and Cy play");
    }
    guests
}

fn record(evening: &Evening) -> Record {
    let game = evening.session();
    game.lock().record().clone()
}

#[test]
fn a_stand_in_keeps_score_but_takes_nobodys_seat_or_win() {
    let evening = scorepad(2000);
    let [ann, bo, _cy] = three(&evening);
    ann.drops();
    assert!(!bo.hears("Ann is away").contains("An AI minds"));
    evening.pass(AWAY);
    bo.hears("Bo is the host now");
    for command in ["forfeit", "remove Ann", "remove Cy", "sit out Ann", "end"] {
        bo.says(&format!("{command}\n")).hears("not someone who stands in");
    }
    bo.says("2000\n").hears("Ann wins");
    for command in ["undo", "change Ann 1 500"] {
        bo.says(&format!("{command}\n")).hears("not someone who stands in");
    }
    bo.says("again\n").hears("The series: Ann 1");
    bo.says("remove Cy\n").hears("not someone who stands in");
}

#[test]
fn a_stand_in_is_announced_though_nobody_types() {
    let evening = Evening::with(|service| {
        service.policy.setup.dice = DiceMode::Scorepad;
        service.policy.absence_limits.away = Duration::from_millis(50);
    });
    let [ann, bo, _cy] = three(&evening);
    ann.drops();
    bo.hears("Ann, on 0: points?");
}

#[test]
fn a_removed_guest_forfeits_at_once_and_so_cannot_win() {
    let evening = scorepad(2000);
    let [ann, _bo, _cy] = three(&evening);
    ann.says("500\n1900\nsit out Bo\nremove Bo\n").hears("Bo forfeits.");
    ann.says("farkle out\n").hears("Farkled out");
    assert_eq!(record(&evening).game().winner(), None);
}

#[test]
fn undo_goes_past_a_removal_and_leaves_it() {
    let evening = scorepad(2000);
    let [ann, _bo, _cy] = three(&evening);
    ann.says("500\nremove Bo\nundo\n").hears("Taken back: Ann's 500.");
    ann.says("undo\n").hears("nothing to take back");
    let record = record(&evening);
    assert_eq!(record.game().scorepad().scores(), [0, 0, 0]);
    assert!(record.forfeited().eq(["Bo"]));
}

#[test]
fn a_host_who_has_given_up_their_seat_keeps_the_table_the_code_and_the_wins() {
    let evening = scorepad(2000);
    let [ann, bo, _cy] = three(&evening);
    ann.says("2000\nagain\n").hears("calls a rematch");
    ann.says("start\n").hears("points?");
    ann.says("replace Ann with steady\n").hears("takes over from Ann");
    let code = ann.drops();
    bo.hears("Ann is away");
    let ann = evening.guest(&format!("{code}\n"));
    ann.says("2000\n").hears("Bo wins");
    let waiting_room = ann.says("again\n").hears("The series:");
    assert!(
        waiting_room.contains("Ann (you, host and watching)") && waiting_room.contains("Ann 1")
    );
    ann.says("add ann\n").hears("Ann (you and host)");
}

#[test]
fn ais_play_on_for_a_host_who_only_watches() {
    let evening = Evening::new();
    let ann = evening.guest("Ann\nopen\nadd steady\nstart\n");
    ann.hears("Ann: roll");
    ann.says("replace Ann with timid\n").hears(" wins with ");
}

#[test]
fn a_rematch_has_the_ai_that_took_a_guests_seat() {
    let evening = Evening::new();
    let (ann, _bo) = evening.game();
    ann.says("replace Bo with timid\nforfeit\nyes\nagain\n").hears("calls a rematch");
    ann.says("start\n").hears("Ann and Timid play");
}

#[test]
fn a_stranger_has_none_of_the_wins_of_an_earlier_guest_of_that_name() {
    let evening = scorepad(2000);
    let [ann, bo, _cy] = three(&evening);
    ann.says("0\n2000\nagain\n").hears("The series: Ann 0, Bo 1");
    ann.says("start\n").hears("points?");
    ann.says("replace Bo with timid\n").hears("takes over from Bo");
    bo.says("quit\n").hears("Goodbye");
    let _stranger = evening.guest("Bo\njoin 1\n");
    ann.hears("Bo is watching");
    ann.says("join Bo\n").hears("Bo joins");
    let game = evening.session();
    let saved = Record::open(game.lock().path().unwrap()).unwrap();
    assert!(saved.header.series.is_empty());
}

#[test]
fn a_name_cannot_be_made_to_look_like_a_code() {
    let evening = Evening::new();
    let (ann, _bo) = evening.game();
    ann.says("rename Bo to 1234567890123456\n").hears("taken for a personal code");
}

#[test]
fn whoever_was_let_into_a_renamed_seat_is_told_that_its_code_took_it_back() {
    let evening = Evening::new();
    let (ann, bo) = evening.game();
    let code = bo.drops();
    let borrower = evening.guest("Bo\n");
    ann.hears("Bo asks");
    ann.says("admit\nrename Bo to Bob\n").hears("now called Bob");
    let _bo = evening.guest(&format!("{code}\n"));
    borrower.hears("an earlier code took the seat back");
}

#[test]
fn a_scorepads_seed_is_secret_for_as_long_as_its_win_can_be_taken_back() {
    let evening = scorepad(2000);
    let ann = evening.guest("Ann\nopen\nadd steady\nstart\n2000\n");
    ann.hears("Ann wins");
    let told = ann.says("record\nhelp\nundo\n").hears("Taken back");
    assert!(
        told.contains("\nhash ") && !told.contains("\nseed ") && !told.contains("Seed:"),
        "{told}"
    );
    ann.says("2000\nagain\n").hears("calls a rematch");
    ann.says("record\n").hears("\nseed ");
}

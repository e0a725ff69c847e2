//! A snapshot of each moment, in three sizes of window.

use super::*;

/// Presses keys in a game, and keeps the screen at each time after that, in milliseconds.
fn pin(name: &str, record: &str, keys: &str, times: &[u64]) {
    let mut shots = String::new();
    for (columns, rows) in [(40, 16), (80, 24), (120, 35)] {
        for time in times {
            let screen = TestTable::sized(record, (columns, rows)).keys(keys).wait(*time).frame().0;
            shots += &format!("===== {columns}x{rows}, after {time} ms\n{screen}\n");
        }
    }
    insta::assert_snapshot!(name, shots, name);
}

#[test]
fn each_result_of_a_throw() {
    let cases = [
        ("stay", "roll 111234\n", "s"),
        ("hot_dice", "roll 111234\n", "155"),
        ("farkle", "roll 122346\n", "22346"),
        ("farkling_out", "", "223344"),
        ("steal", "roll 111234\nroll 223\n", "t134"),
        ("reset", "roll 111234\nroll 223\n", "t234"),
        ("correction", "", "eMomo +50\r"),
        ("near_a_win", "roll 555555\n", "r155234s"),
    ];
    for (name, moves, keys) in cases {
        pin(name, &format!("{TWO}dice manual\n{moves}"), keys, &[500]);
    }
    pin("pass", &format!("{TWO}dice manual\nroll 111234\nroll 223\n"), "p", &[200]);
    let three =
        "farkle 1\ndice manual\nplayer A\nplayer B\nplayer C\nscores 900 900 900\nin yes yes yes\n";
    pin("failed_steal", &format!("{three}roll 111234\nroll 223\n"), "t234", &[500]);
    pin("last_round", &format!("{three}rule last_round yes\nroll 111111\n"), "s", &[500, 9000]);
    pin("carry", &format!("{three}rule piggyback yes\nroll 111234\n"), "s", &[9000]);
}

#[test]
fn dice_in_the_air_and_a_prayer() {
    pin("tense_throw", &format!("{TWO}roll 111234\n"), "r", &[600]);
    pin("prayer", &format!("{TWO}gods on\n"), "i", &[300, 9000]);
}

#[test]
fn each_end_of_a_game() {
    let ended = |seats: &str| format!("farkle 1\n{seats}\nroll 111111\nstay\n");
    pin("win", &ended("player Ann\nbot steady Steady"), "", &[0]);
    pin("loss", &ended("bot steady Steady\nplayer Ann"), "", &[0]);
    pin("forfeit", &format!("{TWO}forfeit\n"), "", &[0]);
    let tie = "farkle 1\nrule last_round yes\ndice manual\nplayer Ann\nplayer Bo\nwrite 10000\nwrite 10000";
    pin("tie", tie, "", &[0]);
}

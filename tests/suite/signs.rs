//! A sign in front of a number is never dropped.

use crate::support::Home;

#[test]
fn a_plus_on_dice_alike_adds_to_the_triple_however_it_is_typed() {
    let home = Home::new();
    for value in ["\"+100\"", "+100"] {
        home.write("ours.toml", format!("base = \"bare\"\nfour_of_a_kind = {value}"));
        home.run("score 666623 --rules ours").says(&["scores 700"]);
    }
    home.write("printed.toml", home.run("rules ours --toml").out);
    home.run("score 222236 --rules printed").says(&["scores 300"]);
    home.run("--player Ann --player Bo --rules ours --record game").says(&[]);
    let rules = home.record("game").game().rules().clone();
    assert_eq!(rules.score("6666".parse().unwrap()), Some(700));
}

#[test]
fn a_plus_that_may_mean_a_change_is_refused_and_one_in_a_file_is_the_numbers_own() {
    let home = Home::new();
    home.run("--target +500").refuses("`+500` looks like a change");
    home.run("hint --held 1 --pot +100").refuses("looks like a change");
    home.type_in("", "house\n\ntarget +500\ncancel\nchange\n\n\n\n\n\n+1\n")
        .says(&["`+500` looks like a change", "`+1` looks like a change"]);

    home.write("ours.toml", "bonus = +150\nhead_start = [+0, +500]");
    home.write("config/farkle/config.toml", "target = +5_000\nrules = '../../ours.toml'");
    home.run("rules").says(&["first to 5,000", "adds 150", "Seat 2 starts on 500"]);
}

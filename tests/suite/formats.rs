//! Whatever a release has stored still opens. A fixture is never changed, only added.
//!
//! A file named `*-ended.farkle` is what release 1 made of another, given the same commands.

use serde_json::json;

use crate::support::{ANY_TURN, Home};

pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap()
}

#[test]
fn format_1_files_still_open() {
    let home = Home::new();
    let position = home.run(&format!("replay '{FIXTURES}/format-1/game.farkle' --json")).json();
    assert_eq!(
        [&position["scores"], &position["turn"], &position["thrown"]],
        [&json!([2000, 1100, 0]), &json!(1), &json!([1, 3, 4, 4, 4, 6])]
    );

    let printed = home.run(&format!("rules '{FIXTURES}/format-1/rules.toml' --toml"));
    let rules = fixture("format-1/rules.toml");
    printed.says(&rules.lines().skip(1).collect::<Vec<_>>());

    let played =
        home.type_in(&format!("--config '{FIXTURES}/format-1/config.toml' --seed 1"), "j\n");
    played.says(&[
        "Ann, 桃子 and Sharp play",
        "house rules: first to 11,000",
        "roll (j)",
        "Ann rolls",
    ]);
}

#[test]
fn a_game_saved_in_format_1_goes_on_with_the_dice_of_its_seed() {
    let home = Home::new();
    home.write("game", fixture("format-1/game.farkle"));
    home.type_in("--resume game", &"pass\nstay\ninvoke\n".repeat(300)).says(&["wins"]);
    let ours = home.record("game");
    let theirs = home.record(&format!("{FIXTURES}/format-1/game-ended.farkle"));
    let next = home.record(&format!("{FIXTURES}/format-1/game.farkle")).steps().len() + 1;
    assert!(home.read("game").starts_with(&fixture("format-1/game.farkle")));
    assert_eq!(ours.steps()[next].throw, theirs.steps()[next].throw);
}

#[test]
fn a_config_and_rules_in_format_1_make_the_same_game() {
    let home = Home::new();
    let flags = format!("--config '{FIXTURES}/format-1/config.toml' --seed 1 --record game");
    home.type_in(&flags, &"pass\nk\nj\n".repeat(1000)).says(&["wins"]);
    let [ours, theirs] =
        ["game", &format!("{FIXTURES}/format-1/config-ended.farkle")].map(|file| home.record(file));
    assert!(ours.steps() == theirs.steps() && ours.game() == theirs.game());
}

#[test]
fn the_choices_remembered_in_each_format_are_taken_up() {
    for (name, words) in [
        (
            "last.toml",
            "Classic rules: first to 5,000, then a last round.\nPlay: Ann, Bo and Greedy",
        ),
        ("last-with-first.toml", "Bo: roll"),
    ] {
        let home = Home::new();
        home.write("data/farkle/last.toml", fixture(&format!("format-1/{name}")));
        home.type_in("", "\n").says(&[words]);
    }
}

#[cfg(unix)]
#[test]
fn the_settings_from_the_menu_are_taken_up() {
    let home = Home::new();
    home.write("data/farkle/settings.toml", fixture("format-1/settings.toml"));
    let mut game = crate::support::pty::Pty::farkle(&home, "--plain --player Ann");
    game.send("options\n");
    for words in ["Voices off", "Bell on", "Tutor on"] {
        game.hears(words);
    }
}

#[test]
fn a_record_and_saved_rules_with_every_later_line_open() {
    let home = Home::new();
    let position = home.run(&format!("replay '{FIXTURES}/format-1/by-hand.farkle' --json")).json();
    assert_eq!([&position["scores"], &position["turn"]], [&json!([-250, 2100]), &json!(0)]);
    home.write("config/farkle/rules/gran.toml", fixture("format-1/gran.toml"));
    let rules = fixture("format-1/gran.toml");
    let settings: Vec<&str> = rules.lines().skip(3).filter(|line| line.contains(" = ")).collect();
    home.run("rules gran --toml").says(&settings);
    home.type_in("--rules gran", ANY_TURN).says(&["house rules"]);
}

#[test]
fn a_record_with_hints_guests_and_a_seat_put_out_opens() {
    let position = Home::new()
        .run(&format!("replay '{FIXTURES}/format-1/hints-and-guests.farkle' --json"))
        .json();
    assert_eq!(
        [&position["scores"], &position["in"], &position["winner"]],
        [&json!([2100, 0]), &json!([true, false]), &json!(0)]
    );
}

#[test]
fn an_evening_with_changes_of_seats_and_its_renames_still_opens() {
    let home = Home::new();
    home.write("data/farkle/games/evening.farkle", fixture("format-4/evening.farkle"));
    home.write("data/farkle/renames.json", fixture("format-4/renames.json"));
    let position = home.position("data/farkle/games/evening.farkle");
    assert_eq!(
        [&position["names"], &position["scores"], &position["in"]],
        [
            &json!(["Gran", "Cy", "Annie", "Bob"]),
            &json!([0, 600, 0, 0]),
            &json!([false, true, false, false])
        ]
    );
    home.type_in("--resume data/farkle/games/evening.farkle", "")
        .says(&["The series: Gran 1, Bob 1"]);
}

#[test]
fn a_scorepad_with_changes_resets_and_an_early_end_still_opens() {
    let home = Home::new();
    home.write("game", fixture("format-5/changed.farkle"));
    let position = home.position("game");
    assert_eq!(
        [&position["scores"], &position["winner"]],
        [&json!([100, 700, 350, 500]), &json!(1)]
    );
}

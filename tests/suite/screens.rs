//! A snapshot of each screen of the real binary, in three sizes of window.
//!
//! Moments need a clock that stands still, so theirs are in `src/ui/tui/table/tests`.

use crate::formats::fixture;
use crate::support::pty::{Pty, at_each_size, builder};
use crate::support::{FARKLE, Home, words};

const TWO: &str = "farkle 1\nseed 1\nplayer Ann\nplayer Momo\nscores 3850 6200\nin yes yes\n";

/// Runs `farkle`, presses each step's keys in turn, and keeps the screen that shows its words.
fn tour(prepare: impl Fn(&Home) + Sync, args: &str, steps: &[(&'static str, &str, &str)]) {
    let shots = at_each_size(|size| {
        let home = Home::new();
        prepare(&home);
        let mut game = Pty::spawn(builder(&home, FARKLE, &words(args)), size);
        let shoot = |&(name, keys, words): &(&'static str, &str, &str)| {
            game.send(keys);
            (name, game.settled(words))
        };
        steps.iter().map(shoot).collect()
    });
    for (name, shot) in shots.into_iter().filter(|(name, _)| !name.is_empty()) {
        insta::assert_snapshot!(name, shot, name);
    }
}

fn with_a_finished_game(home: &Home) {
    home.write("data/farkle/last.toml", "names = ['Ann']\nais = ['steady']");
    home.write("data/farkle/games/a.farkle", fixture("format-1/game-ended.farkle"));
}

fn table(moves: &str, flags: &str, steps: &[(&'static str, &str, &str)]) {
    let prepare = |home: &Home| home.write("game", format!("{TWO}{moves}"));
    tour(prepare, &format!("--resume game --speed instant {flags}"), steps);
}

#[test]
fn a_scorepad_and_its_people() {
    let prepare = |home: &Home| home.write("game", fixture("format-4/evening.farkle"));
    let steps = [
        ("scorepad", "45", "45_"),
        ("scorepad_cell", "\x7f\x7f\x1b[D", "type the right"),
        ("scorepad_question", "0\r", "this change?"),
        ("scorepad_help", "n?", "Scoring"),
        ("scorepad_race", "?\t", "race"),
        ("people", "qp", "Someone joins"),
        ("latecomer", "j", "Starts on"),
    ];
    tour(prepare, "--resume game", &steps);
    let prepare = |home: &Home| home.write("game", fixture("format-5/changed.farkle"));
    tour(
        prepare,
        "--resume game",
        &[("scorepad_win", "", "a again"), ("scorepad_struck", "\x1b[A", "Esc back")],
    );
    tour(prepare, "replay game", &[("", "", "move 0"), ("scorepad_replay", "\x1b[F", "WINS")]);
}

#[test]
fn home_and_the_setup() {
    tour(|_| (), "", &[("first_visit", "", "Your name")]);
    let to_house_rules = "\x1b[B".repeat(2) + "\r";
    let steps = [
        ("home", "", "New game"),
        ("learn_menu", "\x1b[B\x1b[B\x1b[B\x1b[B\r", "The card"),
        ("", "\x1b", "New game"),
        ("options", "o", "Voices"),
        ("", "\x1b", "New game"),
        ("rules", "?", "Rules"),
        ("", "\x1b", "New game"),
        ("setup", "c", "First throw"),
        ("setup_with_friends", "Bo\rCy\r桃", "Tab 桃子"),
        ("", "\x7f\r", "Enter start"),
        ("house_rules", &to_house_rules, "Start from"),
    ];
    tour(with_a_finished_game, "", &steps);
}

#[test]
fn the_card() {
    tour(with_a_finished_game, "", &[("", "", "New game"), ("card", "k", "Esc")]);
}

#[test]
fn saved_games_and_statistics() {
    let steps = [
        ("", "", "New game"),
        ("statistics", "s", "Esc"),
        ("", "\x1b", "New game"),
        ("saved_games", "g", "won by"),
        ("saved_game", "\r", "Replay"),
    ];
    tour(with_a_finished_game, "", &steps);
}

#[test]
fn a_review_and_a_replay() {
    let steps = [("review", "", "Esc"), ("replay", "\r", "mistake"), ("replay_hint", "h", "%")];
    tour(with_a_finished_game, "review", &steps);
}

#[test]
fn the_lesson_and_practice() {
    tour(|_| (), "learn --speed instant", &[("lesson", "", "Roll"), ("lesson_throw", "r", "keep")]);
    let steps = [("practice", "", "dice?"), ("practice_verdict", "r", "next")];
    tour(|_| (), "practice --seed 1", &steps);
}

#[test]
fn the_table_and_its_pages() {
    let steps = [
        ("table", "", "Stay"),
        ("hint", "h", "%"),
        ("log", "l", "Esc"),
        ("", "\x1b", "Stay"),
        ("scores", "\t", "Momo"),
        ("", "\x1b", "Stay"),
        ("help", "?", "Keys"),
        ("", "\x1b", "Stay"),
        ("forfeit_question", "f", "Yes, forfeit"),
        ("", "n", "Stay"),
        ("menu", "\x1b", "Speed"),
    ];
    table("roll 123346\nroll 44426\n", "", &steps);
    table("roll 111234\nroll 223\n", "", &[("offer", "", "on offer")]);
    table("roll 111522\n", "--tutor", &[("", "", "Stay"), ("tutor", "r", "think again")]);
    table("roll 111111\n", "", &[("", "", "Stay"), ("winning_stay_question", "r", "Yes, roll")]);
    table("gods on\nroll 111234\n", "--ascii", &[("ascii_with_the_gods", "", "Stay")]);
}

#[test]
fn real_dice() {
    let steps = [
        ("real_dice", "", "Ann"),
        ("typing_faces", "15", "Esc"),
        ("", "\x1b", "Ann"),
        ("writing_a_turn", "w350", "350"),
    ];
    table("dice manual\n", "", &steps);
}

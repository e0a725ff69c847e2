//! People who join, are renamed, sit out and hand their seats over.

use serde_json::json;

use crate::support::{ANY_TURN, Home};

const THREE: &str = "--scorepad --player Ann --player Bo --player Cy";

#[test]
fn a_latecomer_sits_where_they_are_put_and_the_game_resumes_so() {
    let home = Home::new();
    let (said, position) =
        home.play(THREE, "500\njoin Dee 1,500 after Ann\njoin Mary Jo\njoin Eve after bo 50\n");
    said.says(&["Dee joins after Ann, with 1,500", "Mary Jo joins after Cy, with 0"]);
    assert_eq!(position["names"], json!(["Ann", "Dee", "Bo", "Eve", "Cy", "Mary Jo"]));
    assert_eq!(position["in"], json!([true, true, false, true, false, false]));
    assert_eq!(position["turn"], 2);
    home.type_in("--resume game", "600\n100\n700\n800\n50\n200\n");
    assert_eq!(home.position("game")["scores"], json!([550, 1700, 600, 150, 700, 800]));
    home.run("replay game").says(&["Dee joins after Ann", "Mary Jo banks 800"]);
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() {
    let home = Home::new();
    home.write("ours.toml", "last_round = true");
    let flags = "--dice manual --player Ann --player Bo --rules ours.toml";
    for (before, change, why) in [
        ("", "join ann", "ann is taken"),
        ("", "rename Bo to ANN", "ANN is taken"),
        ("", "replace Bo with Ann", "Ann is taken"),
        ("", "sit out Zed", "nobody here is called `Zed`"),
        ("", "join Dee after Zed", "nobody here is called `Zed`"),
        ("", "sit in Bo", "not sitting out"),
        ("", "join Dee 10000", "below the target"),
        ("", "join Dee -50", "no score is below 0"),
        ("", "join Dee 1,50", "not a whole number"),
        ("", "rename Bo", "as in rename Bo to Bob"),
        ("123346\n", "join Dee", "between turns"),
        ("write 10000\n", "join Dee", "last round"),
        ("write 10000\n", "sit out Bo", "last round"),
        (
            &(3..=32).map(|seat| format!("join P{seat}\n")).collect::<String>(),
            "join Dee",
            "2 to 32 seats, not 33",
        ),
    ] {
        let untouched = home.play(flags, before).1;
        let (said, position) = home.play(flags, &format!("{before}{change}\n"));
        said.says(&[why]);
        assert_eq!(position, untouched, "{change}");
    }
    home.type_in("daily --player Ann", "join Dee\n").says(&["the daily game is for one person"]);
}

#[test]
fn a_new_name_holds_for_the_whole_game() {
    let home = Home::new();
    home.play(THREE, "500\n600\nrename Bo to Bob\n").0.says(&["Bo is now called Bob"]);
    let replay = home.run("replay game");
    assert!(!replay.says(&["Bob banks 600"]).out.contains("Bo "), "{}", replay.out);
}

#[cfg(unix)]
#[test]
fn a_review_has_a_name_that_was_changed_after_the_win() {
    let home = Home::new();
    let flags = "--plain --dice manual --player Ann --player Bo";
    let mut game = crate::support::pty::Pty::farkle(&home, flags);
    game.send("write 10000\nreview\n");
    game.hears("Ann beat Bo");
    game.send("back\nrename Ann to Annie\nreview\n");
    game.hears("Annie beat Bo");
}

#[test]
fn whoever_sits_out_gets_no_turn_or_offer_but_shortfalls_and_resets_reach_them() {
    let home = Home::new();
    let flags = "--dice manual --player Ann --player Bo --player Cy --scores 800 700 600";
    let (_, position) = home.play(flags, "sit out Bo\n223346\n");
    assert_eq!([&position["scores"], &position["turn"]], [&json!([0, 800, 700]), &json!(2)]);
    let (said, position) = home.play(flags, "sit out Bo\n123346\n22346\ntake 22346\n");
    said.says(&["Cy may steal 100", "RESET"]);
    assert_eq!(
        [&position["scores"], &position["sitting_out"]],
        [&json!([0, 0, 0]), &json!([false, true, false])]
    );
}

#[test]
fn with_one_left_the_game_waits_and_nobody_loses_a_turn() {
    let home = Home::new();
    let (said, position) = home.play("--seed 1 --player Ann --ai steady", "sit out Ann\nroll\n");
    said.says(&["The game waits for Ann to sit in", "No: the game waits"]);
    assert_eq!(position["scores"], json!([0, 0]));
    home.run("hint game").refuses("the game waits");
    home.run("review game --json").json();
    home.type_in("--resume game", "sit in Ann\nroll\n").says(&["Ann sits in again", "Ann rolls"]);
}

#[test]
fn a_seat_changes_hands_and_each_is_graded_on_their_own_decisions() {
    let home = Home::new();
    home.write("data/farkle/games/game", "farkle 1\nseed 3\nplayer Ann\nplayer Bo\nroll 123346\nroll 11123\nstay\nroll 123356\nroll 1112\nstay\n");
    let resume = "--resume data/farkle/games/game";
    let decisions = || {
        let review = home.run("review data/farkle/games/game --json").json();
        let players = review["players"].as_array().unwrap().iter();
        players
            .map(|player| {
                (player["name"].as_str().unwrap().to_owned(), player["decisions"].as_u64().unwrap())
            })
            .collect::<Vec<_>>()
    };
    let bos = decisions().remove(1);
    home.type_in(resume, "replace Bo with steady\n").says(&["Steady, an AI, takes over from Bo"]);
    home.type_in(resume, &ANY_TURN.repeat(400)).says(&["Steady banked", " wins with "]);
    let all = decisions();
    assert!(bos.1 > 0 && all[2] == bos && all[1].0 == "Steady" && all[1].1 > 5, "{all:?}");
    home.run("replay data/farkle/games/game").says(&["Bo rolls 1 2 3 3 5 6", "Steady rolls"]);
    let people = &home.run("stats --json").json()["people"];
    assert_eq!(
        [&people[0]["games"], &people[1]["name"], &people[1]["games"]],
        [&json!(1), &json!("Bo"), &json!(0)]
    );

    let (said, position) = home.play(
        "--dice manual --seed 1 --player Ann --ai steady",
        "replace Steady with Dee\nwrite 500\nwrite 600\n",
    );
    said.says(&["Dee takes over from Steady"]);
    assert_eq!(
        [&position["names"], &position["scores"]],
        [&json!(["Ann", "Dee"]), &json!([500, 600])]
    );
}

#[test]
fn the_dice_of_a_game_with_a_latecomer_can_be_verified_and_a_bot_is_told_the_order() {
    let home = Home::new();
    home.write(
        "bot",
        "while read line; do echo \"$line\" > asked; echo '{\"move\": \"forfeit\"}'; done",
    );
    home.play(
        "--seed 1 --player Ann --ai 'exec:sh bot'",
        &format!("join Dee 700 after Ann\n{}", ANY_TURN.repeat(12)),
    );
    home.run("replay game --verify").says(&["Verified"]);
    let asked: serde_json::Value = serde_json::from_str(&home.read("asked")).unwrap();
    assert!(asked["turn"] == 2 && asked["scores"][1].as_u64() >= Some(700), "{asked}");
}

#[test]
fn undo_takes_back_a_join_and_a_replacement() {
    let (_, position) =
        Home::new().play(THREE, "join Dee\nreplace Bo with Eve\nundo\nundo\njoin Fay\n");
    assert_eq!(position["names"], json!(["Ann", "Bo", "Cy", "Fay"]));
}

#[test]
fn home_offers_its_next_game_to_those_who_were_there_in_the_end() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['Ann', 'Boo']\nais = []");
    home.type_in("", "start\nrename Boo to Bo\njoin Cy\nleave Cy\nquit\n")
        .says(&["type sit out and their name"]);
    home.type_in("", "quit\n").says(&["Ann, Bo and Cy"]);
}

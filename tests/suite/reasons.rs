//! What the coach says of a position is so, and agrees with the rest of what it says.

use crate::support::{ANY_TURN, Home};

#[test]
fn a_reason_has_the_numbers_that_the_position_has() {
    let home = Home::new();
    for (position, words) in [
        ("--scores 9950 9950 --held 5 --offer", "and 50 is all that you need"),
        ("--scores 8000 500 --held 15 --offer", "so 150 is not worth the risk of a reset"),
        ("--scores 9950 9500 --held 11 --offer --pot 2000", "You are 50 from winning"),
        ("--scores 2500 2800 --held 11 --throw 1135", "as good as each other"),
        ("--scores 5000 4900 --held 11155 --offer --pot 3000", "33% of the time, so 3,000"),
        ("122236", "(exact), against perfect play:"),
    ] {
        home.run(&format!("hint {position}")).says(&[words]);
    }
}

#[test]
fn one_move_with_one_fix_is_one_habit_whatever_the_scores() {
    let habit = |scores: &str| {
        let home = Home::new();
        let header = format!("farkle 1\nplayer Ann\nplayer Bo\nscores {scores}\nin yes yes\n");
        home.write("game", header + "roll 112456\nstay\n");
        home.run("review game --json").json()["mistakes"][0]["habit"].clone()
    };
    assert_eq!(["9400 8150", "9650 8750"].map(habit), ["kept_too_many"; 2]);
}

#[test]
fn no_move_in_a_review_has_a_better_chance_than_the_best_that_it_names() {
    let home = Home::new();
    let flags = "--player Ann --ai sharp --ai steady --ai timid --seed 3 --record game";
    home.type_in(flags, &ANY_TURN.repeat(2000)).says(&[" wins with "]);
    let told = home.run("review game").out;
    let (_, rest) = told.split_once("Ann: at best ").unwrap();
    let best: f64 = rest.split('%').next().unwrap().trim_start_matches('>').parse().unwrap();
    let review = home.run("review game --json").json();
    let own = review["mistakes"].as_array().unwrap().iter().filter(|mistake| mistake["seat"] == 0);
    let highest = own.map(|mistake| mistake["best"]["win"].as_f64().unwrap()).fold(0.0, f64::max);
    assert!(highest > 0.0 && highest * 100.0 < best + 0.5, "{highest} {best}");
}

#[test]
fn the_line_mode_says_each_time_that_a_pot_can_be_stolen() {
    let flags = "--player Ann --player Bo --dice manual --scores 1000 1000";
    let said = Home::new().type_in(flags, "122346\n12234\n").out;
    assert_eq!(said.matches("Bo could steal it").count(), 2, "{said}");
}

#[test]
fn a_card_for_other_rules_is_fitted_once_and_again_if_its_file_is_damaged() {
    let home = Home::new();
    home.run("card").says(&["keep only one die"]);
    assert!(!home.path("cache/farkle").exists());
    let card = home.run("card --rules bare --target 1000").out;
    let mut files = home.files("cache/farkle");
    files.retain(|file| file.extension().is_some_and(|ending| ending == "card"));
    let holds_card =
        |file: &&std::path::PathBuf| std::fs::read_to_string(file).unwrap().contains("threat");
    let file = files.iter().find(holds_card).unwrap();
    let mut stored: serde_json::Value =
        serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    stored["threat"] = 777.into();
    std::fs::write(file, stored.to_string()).unwrap();
    home.run("card --rules bare --target 1000 --plain").says(&["within 777 of"]);
    std::fs::write(file, "{").unwrap();
    assert_eq!(home.run("card --rules bare --target 1000").out, card);
}

#[test]
fn a_refusal_or_a_fact_names_the_limit_that_holds() {
    let home = Home::new();
    let people = "player Ann\nplayer Bo\n";
    home.write("game", format!("farkle 1\nrule base classic\n{people}"));
    let refused = home.run("replay game");
    refused.refuses("line 2");
    assert!(!refused.err.contains("did you mean"));
    home.write("game", format!("farkle 1\ndice manual\nrule lowest_score -100\n{people}scores -50 0\nadjust 1 -1000000\n"));
    home.run("replay game").refuses("-100");
    home.write("game", format!("farkle 1\nrule steal no\nrule min_stay 500\n{people}"));
    assert!(!home.run("--resume game").says(&["Ann has 0."]).out.contains("not in yet"));
}

#[test]
fn a_winner_who_was_never_behind_led_all_the_way() {
    let said = Home::new().type_in("--scorepad --player Ann --player Bo", "500\n500\n9500\n");
    said.says(&["Ann led all the way"]);
}

#[test]
fn rules_with_no_opening_say_nothing_of_getting_in() {
    let said =
        Home::new().type_in("--rules zilch --player Ann --player Bo --seed 4 --estimate", "r\n");
    assert!(!said.says(&["200 of 300 needed to stay"]).out.contains("get in"));
}

#[test]
fn the_statistics_are_true_of_poor_players_who_never_pray() {
    let home = Home::new();
    home.type_in("--player Ann --player Bo --gods --seed 2", &ANY_TURN.repeat(300)).says(&["wins"]);
    home.run("stats").says(&["giving up chances that add up to", "misjudged when to pray"]);
}

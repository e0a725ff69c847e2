//! Changing an earlier entry, a reset's owner, and ending a game early.

use serde_json::{Value, json};

use crate::support::{Home, Ran};

const TWO: &str = "--scorepad --player Ann --player Bo";
const THREE: &str = "--scorepad --player Ann --player Bo --player Cy";
const FACES: &str = "--dice manual --player Ann --player Bo";

/// Pipes in lines that are parted by semicolons. `ours.toml` holds `rules`.
fn play(flags: &str, rules: &str, lines: &str) -> (Ran, Value) {
    let home = Home::new();
    home.write("ours.toml", rules);
    home.play(&format!("{flags} --rules ours.toml"), &(lines.replace("; ", "\n") + "\n"))
}

#[test]
fn a_change_gives_the_position_that_the_right_entry_would_have_given() {
    let repeats = "last_round_repeats = true\ntarget = 2000";
    let cases = [
        (
            THREE,
            "",
            "2000; 600; 700; 0; farkle out; 0; change Bo 1 1600",
            "2000; 1600; 700; 0; farkle out; 0",
        ),
        (
            TWO,
            "base = 'zilch'",
            "1000; 300; 0; 300; 0; 300; change Ann 2 400; 0",
            "1000; 300; 400; 300; 0; 300; 0",
        ),
        (TWO, repeats, "2000; 2500; change Bo 1 500", "2000; 500"),
        (THREE, repeats, "2000; 500; change Bo 1 2500; 0", "2000; 2500; 0"),
        (
            THREE,
            "equal_turns = true\ntarget = 1000",
            "500; 500; 500; 0; change Cy 1 1000",
            "500; 500; 1000",
        ),
        (
            TWO,
            "",
            "500; 500; reset; join Cy 1000; change Cy 0 1500",
            "500; 500; reset; join Cy 1500",
        ),
        (
            TWO,
            "",
            "500; 500; 0; steal 300; 100; change Bo 2 steal 450; change Bo 2 out",
            "500; 500; 0; steal 450; out",
        ),
        (TWO, "", "5500; 600; correct Ann +50; change Ann 1 500+50", "550; 600; correct Ann +50"),
        (TWO, "", "500; 600; 300; 100; change Ann 1 0", "0; 600; 0; 100"),
        (TWO, "", "500; 600; 300; 100; change Ann 1 0; undo", "500; 600; 300; 100"),
        (TWO, "", "500; 600; join Cy; 100; change Bo 1 10000", "500; 10000"),
        (TWO, "", "500; 600; join Cy; 100; change Bo 1 10000; undo", "500; 600; join Cy; 100"),
        (TWO, "", "15000; change Ann 1 1500; 600", "1500; 600"),
        (THREE, "", "1000; 600; 700; 300; reset; change Ann 2 0", "1000; 600; 700; 0; reset"),
        (FACES, "", "111234; stay; write 600; change Ann 1 500", "write 500; write 600"),
        (FACES, "", "write 10000; change Ann 1 1000; write 600", "write 1000; write 600"),
    ];
    for (flags, rules, slipped, right) in cases {
        let (said, position) = play(flags, rules, slipped);
        assert!(!said.out.contains("No: "), "{slipped}: {}", said.out);
        assert_eq!(position, play(flags, rules, right).1, "{slipped}");
    }
}

#[test]
fn a_starting_score_is_changed_as_if_the_game_had_begun_on_it() {
    let changed = play(TWO, "", "0; 600; change Ann 0 1500; 100").1;
    assert_eq!(changed, play(&format!("{TWO} --scores 1500 0"), "", "0; 600; 100").1);
}

#[test]
fn a_change_that_cannot_be_made_says_why_and_changes_nothing() {
    let last_round = "last_round = true";
    let cases = [
        (TWO, "", "0; 500", "Ann 1 100", "it takes 500 to get in"),
        (TWO, "", "500; 500", "Ann 1 -500", "a turn scores 0 or more"),
        (TWO, "", "500; 500", "Ann 1 +50", "with no sign"),
        (TWO, "", "500; 500", "Ann 1 500", "Ann's round 1 is 500 already"),
        (TWO, "", "500; 500", "Ann 2 500", "nothing is written for Ann's round 2"),
        (TWO, "", "500; 500", "Ann 1 steal 50", "nothing is written for Ann's steal in round 1"),
        (TWO, "", "500; 500", "Zed 1 50", "give a player"),
        (TWO, "", "500; 500", "Ann 0 10000", "below the target"),
        (
            TWO,
            "",
            "500; 500; 0; steal 300",
            "Bo 1 0",
            "then Bo's steal in round 2 would not be allowed: only a player who is in can steal. Use correct",
        ),
        (
            THREE,
            last_round,
            "500; 500; 0; 0; steal 300; 100",
            "Bo 2 steal 9500",
            "then Bo's turn in round 2 would fall to Cy. Use correct",
        ),
        (
            FACES,
            "",
            "write 500; write 500; 122346; 22346; take 12346",
            "Ann 2 100",
            "then Bo's steal in round 2 would not be allowed",
        ),
        (
            "--scorepad --seed 1 --player Ann --ai timid",
            "",
            "500",
            "Timid 1 500",
            "the program threw the dice",
        ),
        (
            "--seed 1 --player Ann --player Bo",
            "",
            "roll",
            "Ann 0 500",
            "only a game with real dice",
        ),
    ];
    for (flags, rules, before, change, words) in cases {
        let (said, position) = play(flags, rules, &format!("{before}; change {change}"));
        said.says(&[words]);
        assert_eq!(position, play(flags, rules, before).1, "{change}");
    }
}

#[test]
fn a_pipe_is_told_what_a_change_does_and_what_an_undo_takes_back() {
    let cases = [
        (
            THREE,
            "2000; 600; 700; 0; out; change Bo 1 1600",
            "Bo's round 1 goes from 600 to 1,600, and the total is 600. Ann's total goes from 2,200 to 2,000.",
        ),
        (
            TWO,
            "500; 600; 300; change Ann 1 0",
            "Ann's 300 in round 2 is now too little to get in, and counts as 0. Ann is not in.",
        ),
        (TWO, "500; 600; 300; change Ann 1 10000", "so 2 later entries are set aside"),
        (
            TWO,
            "500; 600; correct Ann 700; change Ann 1 550",
            "A correction in round 2 set the total, and hides this change",
        ),
        (TWO, "500; 600; reset; change Ann 1 550", "A reset has come since"),
        (TWO, "500; 600; undo", "Taken back: Bo's 600."),
        (TWO, "500; change Ann 1 550; undo", "Taken back: the change of Ann's round 1 to 550."),
        (TWO, "join Dee; undo", "Taken back: Dee's joining."),
        (FACES, "111234; stay; undo", "Taken back: Ann's stay. The throw is 1 1 1 2 3 4."),
    ];
    for (flags, lines, words) in cases {
        play(flags, "", lines).0.says(&[words]);
    }
}

#[test]
fn a_change_only_adds_to_the_record_and_reaches_the_statistics() {
    let home = Home::new();
    home.play(TWO, "5500\n600\n100\n200\n300\n");
    let before = home.read("game");
    home.type_in("--resume game", "change Ann round 1 to 550\ncorrect Bo +50\n");
    assert_eq!(home.read("game"), before + "change 1 1 550\nadjust 2 +50\n");
    home.write("data/farkle/games/game", home.read("game"));
    assert_eq!(home.run("stats --json").json()["people"][0]["best_turn"], 550);
}

#[test]
fn a_name_that_ends_in_a_number_is_not_taken_for_a_round() {
    let flags = "--scorepad --player 'Player 1' --player 'Player 2'";
    assert_eq!(play(flags, "", "500; 600; change Player 2 1 700").1["scores"], json!([500, 700]));
}

#[test]
fn after_a_reset_the_owner_of_the_pot_plays_next() {
    for (lines, turn) in [
        ("0; reset", 0),
        ("0; 0; 0; reset", 0),
        ("0; 0; 0; 0; reset", 1),
        ("100; 0; out; reset", 1),
        ("100; reset", 1),
        ("0; reset Cy", 2),
        ("0; 0; sit out Ann; reset", 1),
    ] {
        let position = play(THREE, "", &format!("1000; 600; 700; {lines}")).1;
        assert_eq!(
            [&position["scores"], &position["turn"]],
            [&json!([0, 0, 0]), &json!(turn)],
            "{lines}"
        );
    }
    let saved = "farkle 1\ndice scorepad\nplayer Ann\nplayer Bo\nwrite 500\nwrite 500\nwrite 0\nwrite reset\n";
    assert_eq!(Home::new().type_in("replay - --json", saved).json()["turn"], 1);
}

#[test]
fn an_early_end_goes_to_the_highest_score_and_a_tie_to_whoever_had_it_first() {
    for (flags, lines, winner) in [
        (THREE, "500; 900; 600; end", json!(1)),
        (THREE, "500; 900; 600; 400; end", json!(1)),
        (THREE, "500; 900; 600; 400; end; change Bo 1 850", json!(0)),
        (THREE, "500; 900; 600; 0; forfeit; yes; end", json!(2)),
        (TWO, "500; 900; sit out Bo; end", json!(1)),
        (TWO, "500; end; undo", json!(null)),
        (FACES, "write 500; 111234; end", json!(0)),
        ("--player Ann --player Bo --scores 700 700 --first Bo", "roll; end", json!(1)),
    ] {
        let (said, position) = play(flags, "", lines);
        said.says(&["The game ends here"]);
        assert_eq!(position["winner"], winner, "{lines}");
    }
    play(TWO, "", "0; end").0.says(&["No: nobody has more than 0"]);
    play("--player Ann --ai timid --scores 500 0", "", "end").0.says(&["two or more people"]);
}

#[test]
fn a_game_that_was_ended_early_counts_in_the_league_and_can_be_verified() {
    let home = Home::new();
    home.type_in(TWO, "500\n900\nend\n");
    let league = home.run("stats --json").json();
    assert_eq!(
        [&league["people"][0]["name"], &league["people"][0]["wins"]],
        [&json!("Bo"), &json!(1)]
    );
    home.play("--player Ann --player Bo --scores 700 0 --seed 1", "roll\nend\n");
    home.run("replay game --verify").says(&["Verified"]);
    home.run("review game").says(&["Ann"]);
}

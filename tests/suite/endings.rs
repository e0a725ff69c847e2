//! Equal turns, and a last round that repeats.

use serde_json::{Value, json};

use crate::support::{ANY_TURN, Home};

/// The winner, or else whose turn it is, after three people's turns.
fn after(rules: &str, first: &str, turns: &str) -> Value {
    let home = Home::new();
    home.write("ours.toml", format!("target = 1000\nopening = 0\n{rules}"));
    let flags = format!(
        "--scorepad --player Ann --player Bo --player Cy --rules ours.toml --first {first}"
    );
    let position = home.play(&flags, &turns.replace(' ', "\n")).1;
    if position["winner"].is_null() {
        json!({"turn": position["turn"]})
    } else {
        json!({"winner": position["winner"]})
    }
}

#[test]
fn with_equal_turns_the_round_is_played_to_its_last_seat() {
    for rules in ["equal_turns = true", "equal_turns = true\nlast_round = true"] {
        assert_eq!(after(rules, "Ann", "0 1000"), json!({"turn": 2}));
        assert_eq!(after(rules, "Ann", "0 1000 1000"), json!({"winner": 1}));
        assert_eq!(after(rules, "Ann", "0 1000 1050"), json!({"winner": 2}));
        assert_eq!(after(rules, "Ann", "0 0 1000"), json!({"winner": 2}));
        assert_eq!(after(rules, "Cy", "1000 0"), json!({"turn": 1}));
        assert_eq!(after(rules, "Cy", "0 0 1000"), json!({"winner": 1}));
    }
}

#[test]
fn a_last_round_repeats_whenever_the_leader_is_beaten() {
    for rules in ["last_round_repeats = true", "last_round_repeats = true\nlast_round = true"] {
        assert_eq!(after(rules, "Ann", "1000 1000 0"), json!({"winner": 0}));
        assert_eq!(after(rules, "Ann", "1000 1050 0"), json!({"turn": 0}));
        assert_eq!(after(rules, "Ann", "1000 1050 0 50"), json!({"winner": 1}));
        assert_eq!(after(rules, "Ann", "1000 1050 0 100 0"), json!({"turn": 2}));
        assert_eq!(after(rules, "Ann", "1000 1050 0 100 0 0"), json!({"winner": 0}));
    }
}

#[test]
fn hints_and_ais_follow_both_by_the_estimate() {
    let home = Home::new();
    for (rule, wins) in [("equal_turns", true), ("last_round_repeats", false)] {
        // The last seat of a round can stay on the target and win, but only with equal turns.
        home.write("game", format!("farkle 1\nrule {rule} yes\ndice manual\nplayer A\nplayer B\nscores 9900 9000\nin yes yes\nwrite 0\nroll 111234\n"));
        let hint = home.run("hint game --json").json();
        assert_eq!((&hint["exact"], hint["win"] == 1.0), (&json!(false), wins), "{hint}");
        home.write("ours.toml", format!("{rule} = true\ntarget = 2000"));
        home.type_in("--seed 1 --player Ann --ai todd --rules ours.toml", &ANY_TURN.repeat(300))
            .says(&[" wins with "]);
        home.run("solve --rules ours.toml").refuses("can only be estimated");
    }
}

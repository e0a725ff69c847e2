//! Putting a score right, in a game with real dice.

use serde_json::{Value, json};

use crate::support::Home;

/// What was said, and the position that the record gives afterwards.
fn played(flags: &str, lines: &str) -> (String, Value) {
    let (said, position) = Home::new().play(&format!("--dice manual {flags}"), lines);
    (said.says(&[]).out.clone(), position)
}

#[test]
fn a_sign_means_a_change_and_an_equals_sign_means_the_score_itself() {
    let flags = "--player Ann --player 'B-' --player 'Player 3' --rules zilch --scores 4200 3000 0";
    for (typed, scores) in [
        ("Ann +50", [4250, 3000, 0]),
        ("ann+1,050", [5250, 3000, 0]),
        ("Ann -50", [4150, 3000, 0]),
        ("Ann \u{2212} 50", [4150, 3000, 0]),
        ("1 50", [50, 3000, 0]),
        ("Ann = -500", [-500, 3000, 0]),
        ("Ann=+500", [500, 3000, 0]),
        ("B- 50", [4200, 50, 0]),
        ("B- -50", [4200, 2950, 0]),
        ("Player 3 -100", [4200, 3000, -100]),
        ("Player 3", [4200, 3000, 0]),
        ("Ann +-50", [4200, 3000, 0]),
        ("Ann 1.5", [4200, 3000, 0]),
    ] {
        let (said, position) = played(flags, &format!("correct {typed}\n"));
        assert_eq!(position["scores"], json!(scores), "{typed}");
        assert_eq!(said.contains("No: "), scores == [4200, 3000, 0], "{typed}: {said}");
    }
}

#[test]
fn a_score_in_the_last_round_can_be_put_right_and_the_round_follows_it() {
    let flags = "--rules classic --player Ann --player Bo --player Cy";
    let (said, position) = played(flags, "write 10500\nwrite 500\ncorrect Ann 1050\nwrite 500\n");
    assert!(
        said.contains("\nAnn's 10,500 is corrected to 1,050. The last round is off."),
        "{said}"
    );
    assert_eq!(
        [&position["scores"], &position["leader"], &position["winner"], &position["turn"]],
        [&json!([1050, 500, 500]), &json!(null), &json!(null), &json!(0)]
    );

    // Bo was in truth the first to reach the target, so Ann has a last turn too.
    let (said, position) =
        played(flags, "write 10500\nwrite 10200\ncorrect Ann 1050\nwrite 500\nwrite 9500\n");
    assert!(said.contains("Bo leads."), "{said}");
    assert_eq!(
        [&position["scores"], &position["winner"]],
        [&json!([10_550, 10_200, 500]), &json!(0)]
    );

    let (said, position) =
        played(flags, "write 10500\nwrite 1100\ncorrect Cy 12000\ncorrect Bo 11000\nfarkle\n");
    assert!(said.contains("No: only a turn can reach the target"), "{said}");
    assert_eq!(position["winner"], 1);
}

#[test]
fn a_score_put_back_to_nothing_leaves_in_only_someone_who_has_banked() {
    for (scores, lines, is_in) in [
        ("--scores 4200 3000", "", false),
        ("", "correct Ann 600\n", false),
        ("", "write 600\n", true),
        ("--scores 0 0 --in yes yes", "correct Ann 600\n", true),
    ] {
        let flags = format!("--player Ann --player Bo {scores}");
        let position = played(&flags, &format!("{lines}correct Ann 0\n")).1;
        assert_eq!(position["in"][0], is_in, "{scores} {lines}");
    }
}

#[test]
fn a_saved_correction_keeps_its_meaning() {
    let record = "farkle 1\nrule lowest_score -500\ndice manual\nplayer Ann\nplayer Bo\n\
        correct 1 600\ncorrect 1 0\nwrite 100\ncorrect 2 700\ncorrect 2 -250\n";
    assert_eq!(Home::new().type_in("replay - --json", record).json()["scores"], json!([100, -250]));
}

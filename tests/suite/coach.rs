//! Hints on any position, reviews, the replay, practice and statistics.

use serde_json::json;

use crate::formats::{FIXTURES, fixture};
use crate::support::{ANY_TURN, Home};

/// Ann keeps too many dice twice, Bo passes up a steal, and Ann wins.
const CARELESS: &str = "farkle 1\nplayer Ann\nplayer Bo\nscores 6000 6000\nin yes yes\n\
    roll 153346\nroll 2344\npass\nroll 111234\nstay\nroll 115346\nroll 111\nroll 111111\nstay\n";

#[test]
fn a_hint_states_the_position_that_flags_faces_or_a_pipe_give() {
    let home = Home::new();
    home.run("hint --scores 6350 8100 --held 222 --offer").says(&[
        "Player 1 has 6,350. Player 2 has 8,100.",
        "Pot 200 on offer, with 2 2 2 held.",
        "(exact), against perfect play:\n  33.9%  try to steal 200",
        "You are 1,750 behind, so even a miss helps you, since it resets the scores.",
    ]);
    home.run("hint --scores 4850 4750 --held 11 --offer")
        .says(&["so 200 and a whole turn after it"]);
    let estimated = home.run("hint --scores 3650 4850 200 --throw 112345");
    let mut chances = estimated
        .says(&["(an estimate)"])
        .out
        .split_whitespace()
        .filter(|word| word.ends_with('%'));
    assert!(chances.clone().count() > 5 && chances.all(|chance| !chance.contains('.')));
    home.run("hint 122236").says(&["The throw is 1 2 2 2 3 6.", "keep a 1, roll five dice"]);
    let record = "farkle 1\nplayer A\nplayer B\nscores 6350 8100\n";
    home.type_in("hint -", &format!("{record}roll 222346"))
        .says(&["A has 6,350, not in yet.", "Cannot stay: 200 of 500 to get in."]);

    // A position that is described gets the answer of the game that leads to it.
    let played = format!("{record}in yes yes\nroll 111555\nroll 152346\nkeep 15\nroll 2226");
    let posed = home.run("hint --scores 6350 8100 --pot 1750 --held 15 --throw 2226 --json").json();
    assert_eq!(posed, home.type_in("hint - --json", &played).json());
    assert_eq!(posed["position"]["held"], json!([1, 5]));
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    let home = Home::new();
    for (args, reason) in [
        ("--held 2", "2 cannot have been held"),
        ("--held 15 --pot 100", "no turn makes a pot of 100 with 1 5 held"),
        ("--throw 122346 --pot 150", "would have to come from hot dice"),
        ("--throw 223346", "is a farkle"),
        ("--throw 12345", "0 held and 5 thrown"),
        ("--pot 500", "a pot needs its held dice"),
        ("--offer --held 1", "only by a player who is in"),
        ("--offer --held 1 --rules classic", "no steals"),
        ("--scores 10000 0", "below the target"),
        ("--scores 500 0 --in yes", "1 in-mark for 2 seats"),
        ("--rules five-dice --scores 4900 0 --held 111 --estimate", "would pass the target"),
        ("game --pot 50", "one record, or else a position"),
    ] {
        home.run(&format!("hint {args}")).refuses(reason);
    }
}

#[test]
fn a_review_opens_with_the_thing_to_change_and_its_json_has_all_of_it() {
    let home = Home::new();
    home.write("game", CARELESS);
    let text = home.run("review game").out;
    let opening = "Ann beat Bo, 17,350 to 7,000.\n\
        Ann, your play: no grade, since that takes 10 decisions and you had 4. \
        Your choices cost you 3% of your chance to win.\n\n\
        The one thing to change: keep fewer dice, and roll more.\n  \
        Twice you kept too many dice, which cost 3%.\n  \
        Round 2, on 6,000 against 7,000: you threw 1 1 3 4 5 6, kept 1 1 5 and rolled three dice (36% to win).\n";
    assert!(text.starts_with(opening) && text.contains("The costliest decisions"), "{text}");
    assert!(!text.contains("points"), "{text}");
    let review = home.run("review game --json").json();
    let ann = &review["players"][0];
    let mistakes = review["mistakes"].as_array().unwrap();
    assert_eq!([&ann["rank"], &review["decided_by"]], [&json!(1), &json!("dice")]);
    assert_eq!(
        [&ann["habits"][0]["habit"], &ann["grade"]],
        [&json!("kept_too_many"), &json!(null)]
    );
    assert_eq!((&mistakes[0]["step"], &mistakes[0]["best"]["keep"]), (&json!(1), &json!([1])));
    assert!(text.contains(mistakes[0]["reason"].as_str().unwrap()));
    let played_on =
        home.run(&format!("review '{FIXTURES}/format-1/played-on.farkle' --json")).json();
    assert_eq!(played_on["players"][0]["decisions"], 1, "given moves are not graded");
}

#[cfg(unix)]
#[test]
fn a_review_leads_to_each_mistake_and_a_new_game_goes_on_from_there() {
    use crate::support::pty::Pty;
    let ways = [
        ("", ["m", "mm", "h", "p", "sq"]),
        ("--plain", ["mistake\n", "m\nm\n", "h\n", "play\n", "stay\nquit\n"]),
    ];
    for (flag, keys) in ways {
        let home = Home::new();
        home.write("game", CARELESS);
        let mut review = Pty::farkle(&home, &format!("review game {flag}"));
        review.shows("kept too many dice");
        let sights = ["and four dice 14%", "and three dice 28%", "(exact),", "Roll ", "Saved."];
        for (keys, sight) in keys.into_iter().zip(sights) {
            review.send(keys);
            review.shows(sight);
        }
        let new = home.first_game();
        assert_eq!(home.record(&new).game().scorepad().scores(), [6250, 7000]);
        assert!(
            home.read(&new).ends_with("hint\nstay\n")
                && home.read(&new).contains("given 6\n")
                && home.read("game") == CARELESS
        );
        home.run(&format!("replay '{new}' --verify")).says(&["after the given moves"]);
    }
}

#[cfg(unix)]
#[test]
fn a_review_fits_one_screen_and_leads_to_the_details_the_next_player_and_practice() {
    let home = Home::new();
    home.write("game", CARELESS);
    let mut review = crate::support::pty::Pty::farkle(&home, "review game");
    for (keys, sights) in [
        ("", &["Ann beat Bo", "Ann, your play", "keep one, roll five", "d details"][..]),
        ("d", &["What each player gave up"]),
        ("qn", &["Bo, your play", "take more of the pots"]),
        ("t", &["when to take a pot", "Steal, or pass?"]),
    ] {
        review.send(keys);
        for sight in sights.iter() {
            review.shows(sight);
        }
    }
}

#[test]
fn the_tutor_speaks_before_the_move_where_fewer_dice_are_better() {
    let home = Home::new();
    let start = "farkle 1\nplayer Ann\nplayer Bo\nscores 6000 7000\nin yes yes\n";
    for (throw, flag, speaks) in
        [("113456", "--tutor", true), ("113456", "", false), ("111234", "--tutor", false)]
    {
        home.write("game", format!("{start}roll {throw}\n"));
        let said = home.type_in(&format!("--resume game {flag}"), "").out;
        assert_eq!(said.contains("Tutor: keep only a 1. Five dice farkle"), speaks, "{said}");
        assert_eq!(home.read("game").ends_with("tutor\n"), speaks);
    }
}

#[test]
fn a_decision_after_a_hint_or_the_tutor_is_marked_in_the_record_and_not_graded() {
    let home = Home::new();
    let advised = "hint\npass\nhint\nstay\nhint\nroll\n".repeat(100);
    home.type_in("--player Ann --ai todd --seed 3 --target 2000", &advised).says(&["wins"]);
    let record = home.read(&home.first_game());
    let ann = &home.run("review --json").json()["players"][0];
    assert_eq!([&ann["grade"], &ann["decisions"]], [&json!(null), &json!(0)]);
    assert!(
        ann["assisted"] == record.matches("\nhint\n").count() && ann["assisted"] != 0,
        "{record}"
    );
    for command in ["review", "stats"] {
        let said = home.run(command);
        assert!(!said.says(&["followed a hint or the tutor"]).out.contains("Ann: grade"));
    }

    // The mark outlasts a quit, and only that one decision goes ungraded.
    home.write(
        "game",
        "farkle 1\nplayer Ann\nplayer Bo\nscores 500 500\nin yes yes\nroll 111123\nroll 56\n",
    );
    home.type_in("--resume game --tutor", "roll\nn\n").says(&["Tutor:"]);
    home.type_in("--resume game", "stay\n").says(&[]);
    assert!(home.read("game").ends_with("tutor\nstay\n"));
    let ann = &home.run("review game --json").json()["players"][0];
    assert_eq!([&ann["decisions"], &ann["assisted"]], [&json!(1), &json!(1)]);

    home.write("game", home.read("game").replace("tutor\nstay", "tutor\nroll 2"));
    home.run("review game").says(&["not graded, but going against the advice cost"]);
}

#[test]
fn practice_brings_back_a_persons_own_mistakes_until_they_are_right() {
    let home = Home::new();
    home.write("data/farkle/games/a.farkle", CARELESS);
    let practise = |answers: &str| home.type_in("practice --player ann --seed 1", answers);
    let own = |answers| practise(answers).says(&[]).out.matches("You went wrong here").count();
    practise("roll\n").says(&[
        "Practice: which dice to keep",
        "Wrong. Kept too many dice",
        "0 of 1 right.",
    ]);
    practise(&ANY_TURN.repeat(8)).says(&["You missed this one just now"]);
    practise("keep 1\nroll\n").says(&["You went wrong here", "Right!", "Why: Five dice"]);
    assert_eq!([own("keep 1\nroll\n"), own("")], [1, 0]);

    let fixture = fixture("format-1/practice");
    let sorted =
        |text: &str| text.lines().map(String::from).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(sorted(&home.read("data/farkle/practice")), sorted(&fixture));
    home.write("data/farkle/practice", [&fixture.as_bytes()[..9], b"\xff"].concat());
    assert_eq!(own(""), 1);
}

#[test]
fn stats_follow_the_records_whatever_becomes_of_the_ledger() {
    let home = Home::new();
    home.write("data/farkle/games/a.farkle", CARELESS);
    let first = home.run("stats");
    first.says(&[
        "Ann: won 0 of 0",
        "from a position",
        "Ann: no grade from only 4",
        "roll more: kept too many dice twice",
    ]);
    let ledger = home.read("cache/farkle/ledger");
    home.write("cache/farkle/ledger", ledger.replace("Ann", "Eve"));
    assert_eq!((home.run("stats").out, home.read("cache/farkle/ledger")), (first.out, ledger));
    home.write("data/farkle/games/a.farkle", CARELESS.replace("Ann", "Anna"));
    home.run("stats").says(&["Anna: no grade"]);
}

#[test]
fn a_game_has_one_grade_and_an_estimate_is_marked_until_it_is_redone() {
    let played = || {
        let home = Home::new();
        let game = "--player Ann --player Bo --seed 8 --target 5000 --estimate";
        home.type_in(game, &"r\ns\np\n".repeat(300)).says(&["wins"]);
        home
    };
    let exact =
        played().run("review --json").json()["players"][0]["grade"].as_str().unwrap().to_owned();
    let grade = format!("Ann: grade {exact} from");
    played().run("stats").says(&[&grade]);
    let home = played();
    home.run("stats --estimate").says(&["(estimated) from"]);
    home.run("review").says(&[&grade]);
    home.run("stats --estimate").says(&[&grade]);
    assert!(!home.run("stats --plain").says(&["Oldest first"]).out.contains('|'));
}

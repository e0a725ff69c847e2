//! Keys in, screens out, on a clock that the tests move.

mod gods;
mod moments;
mod properties;
mod test_table;

use crate::app::{Exercise, Input, Lesson, Viewer};
use crate::record::Record;
use crate::session::LiveGame;
use crate::ui::console::Message;
use test_table::TestTable;

const TWO: &str = "farkle 1\nseed 1\nplayer Ann\nplayer Momo\nscores 3850 6200\nin yes yes\n";
const SIZES: [(u16, u16); 4] = [(40, 16), (80, 23), (120, 35), (200, 60)];

/// A table whose dice are real, so that a test can name them, and whose last throw has just been typed.
fn thrown(moves: &str, keys: &str, size: (u16, u16)) -> TestTable {
    let mut table = TestTable::sized(&format!("{TWO}dice manual\n{moves}"), size);
    table.keys(keys);
    table
}

#[test]
fn the_table_at_each_size() {
    let record = || {
        LiveGame::new(Record::parse(format!("{TWO}roll 123346\nroll 44426\n").as_bytes()).unwrap())
    };
    for (name, size) in [("phone", SIZES[0]), ("usual", SIZES[1]), ("large", SIZES[2])] {
        insta::assert_snapshot!(
            name,
            TestTable::at(record(), size, &[("NO_COLOR", "1")]).frame().0
        );
    }
}

#[test]
fn whatever_loses_a_player_is_explained_at_every_size() {
    let cases = [
        ("roll 152234\n", "", &["held 2, need 3", "2 3 4 6 would complete a run"][..]),
        ("roll 152234\n", "3", &["That 2 does not score"]),
        ("roll 444423\n", "6", &["A further 4 adds nothing"]),
        ("roll 112233\n", "", &["Three pairs do not score here"]),
        (
            "roll 152234\nroll 2346\n",
            "",
            &[
                "1,000 replaces 150",
                "have 4,850",
                "3% to lose it + 1,000 more",
                "adds a bonus of 100",
            ],
        ),
        (
            "roll 111234\nroll 223\n",
            "r",
            &["A pot is on offer", "72% to steal it", "Fail, and ALL scores become 0"],
        ),
        ("roll 111234\nroll 223\nsteal 346\nroll 333246\n", "", &["300 of 500 to get in"]),
        ("roll 111234\nroll 223\nsteal 346\nroll 333246\nroll 246\n", "", &["so no steal"]),
        ("roll 111111\n", "", &["stay to WIN"]),
        ("roll 122346\nroll 22346\npass\nroll 333333\nstay\n", "", &["Momo needs only 800 to win"]),
        ("roll 155234\n", "h", &["26.9%  keep a 1, roll five dice", "Five dice farkle 8%"]),
    ];
    for ((moves, keys, expected), size) in
        cases.into_iter().flat_map(|case| SIZES.map(|size| (case, size)))
    {
        TestTable::sized(&format!("{TWO}{moves}"), size).keys(keys).shows(expected);
    }
    TestTable::new("roll 122346\nroll 12234\nroll 1234\n")
        .shows(&["╰ 100 ╯ ╰ 100 ╯", "100 from a 1"]);
    TestTable::new(
        "roll 111234\nroll 223\nsteal 346\nroll 333246\nroll 246\nroll 122346\nroll 22346\n",
    )
    .shows(&["not in yet"]);
}

#[test]
fn each_moment_shows_under_its_own_players_name_and_then_the_table_rests() {
    let cases = [
        ("roll 111234\n", "s", &["Ann stays", "Ann banks 1,000, and has 4,850"][..]),
        ("roll 111234\n", "155", &["Ann has hot dice", "All six dice score"]),
        ("roll 122346\n", "22346", &["Ann farkled", "FARKLE!", "Momo may steal the pot"]),
        ("", "223344", &["Ann farkled out", "Three pairs do not score", "It costs Ann 1,000"]),
        (
            "roll 111234\nroll 223\n",
            "t134",
            &["Momo steals", "Ann  1,100 ··", "Momo has 7,300, and a full turn"],
        ),
        (
            "roll 111234\nroll 223\n",
            "t234",
            &["Momo tried to steal 1,000", "All scores are 0", "Ann plays next"],
        ),
        ("roll 555555\n", "r155234s", &["Ann needs only 850 to win!"]),
    ];
    for ((moves, keys, expected), size) in
        cases.into_iter().flat_map(|case| SIZES.map(|size| (case, size)))
    {
        let mut table = thrown(moves, keys, size);
        assert!(table.shows(expected).wait(700).shows(&expected[..1]).frame().1);
        assert!(!table.wait(4000).shows(&["'s turn"]).frame().1);
    }
}

#[test]
fn a_reset_drains_the_scores_and_leaves_the_old_ones_in_sight_and_on_the_pad() {
    let mut table = thrown("roll 111234\nroll 223\n", "t234", SIZES[2]);
    table.shows(&["6,200\n"]).wait(1300).shows(&["  3,030\n"]).wait(3000).shows(&[
        "Momo                  0\n",
        "was 6,200",
        "was 3,850",
    ]);
    // A score regained in the round of the reset does not hide it.
    let regained = "farkle 1\nplayer A\nplayer B\nscores 1000 1000\nin yes yes\nroll 122346\nroll 22346\npass\nroll 122346\nroll 22346\nsteal 22346\nroll 111234\nstay\n";
    let scores = TestTable::sized(regained, (80, 24)).keys("\t").shows(&["─ RESET ─"]).frame().0;
    // The race's axis has an R by itself.
    assert!(scores.split_whitespace().any(|word| word == "R"), "{scores}");
}

#[test]
fn dice_in_the_air_give_nothing_away_and_a_key_lands_them_and_counts() {
    let tense = |seed| format!("{TWO}roll 111234\n").replace("seed 1", &format!("seed {seed}"));
    let farkles = |seed: &u64| {
        TestTable::sized(&tense(*seed), SIZES[1]).keys("r").session.lock().game().offer().is_some()
    };
    let mut table = TestTable::sized(&tense((1..).find(farkles).unwrap()), SIZES[1]);
    table
        .keys("r")
        .wait(1000)
        .shows(&["Ann's turn", "Hangs on this throw"])
        .hides("farkled")
        .wait(200)
        .shows(&["Ann farkled"]);
    assert!(!table.keys(" ").shows(&["Momo's turn"]).frame().1);

    let mut table = TestTable::sized(&TWO.replace("seed 1", "seed 88"), SIZES[1]);
    table.keys("r").wait(10).keys("141s").shows(&["Ann banks 1,000"]);
}

#[test]
fn a_win_is_unlike_a_loss_and_both_tell_the_story() {
    for size in SIZES {
        let end = |seats: &str| {
            TestTable::sized(&format!("farkle 1\n{seats}\nroll 111111\nstay\n"), size)
        };
        let story = ["wins with 10,000", "10,000 by ", "Turning point", "a again"];
        let won = end("player Ann\nbot steady Steady")
            .shows(&story)
            .shows(&["n next", "*"])
            .hides("eries")
            .frame()
            .0;
        let lost =
            end("bot steady Steady\nplayer Ann").shows(&story).hides("n next").hides("*").frame().0;
        assert!(
            size != SIZES[0] || (won.contains("Y O U   W I N") && lost.contains("Y O U   L O S E"))
        );
    }
}

#[test]
fn a_move_after_the_end_is_passed_over_in_silence() {
    let mut table = TestTable::sized(&format!("{TWO}roll 111111\nstay\n"), SIZES[3]);
    table.keys("r").hides("game is over");
}

#[test]
fn a_tie_is_explained_at_every_size() {
    let record = "farkle 1\nrule last_round yes\ndice manual\nplayer Ann\nplayer Bo\nwrite 10000\nwrite 10000";
    for size in SIZES {
        TestTable::sized(record, size).shows(&["Ann and Bo tied.", "leader"]);
    }
}

#[test]
fn a_triple_is_chosen_whole_and_singles_one_by_one_on_any_keyboard() {
    TestTable::new("roll 144423\n").keys("3").shows(&["100 from a 1"]);
    TestTable::new("roll 144423\n")
        .keys("é")
        .shows(&["100 from a 1"])
        .keys("к")
        .shows(&["Ann's turn"])
        .hides("Typing");
    TestTable::new("roll 111523\n").keys("\x1b[C ").shows(&["250 from two 1s and a 5"]);
    TestTable::new("roll 122346\n")
        .keys("1r")
        .shows(&["At least one die that scores must be kept"]);
}

#[test]
fn words_are_not_moves_however_they_arrive() {
    for words in ["verify", "oops sorry brb\r", "yes sure, quick game", "привет"] {
        assert_eq!(TestTable::new("").keys(&format!("\x1b[200~{words}\x1b[201~")).steps(), 0);
        assert_eq!(TestTable::new("").keys(words).steps(), 0, "{words}");
        assert_eq!(TestTable::new("").types(words).hides("Forfeit").steps(), 0, "{words}");
    }
    assert_eq!(TestTable::new("roll 111234\n").keys("sorry").steps(), 1);
    let mut table = TestTable::new("");
    assert_eq!(
        table.types("or").shows(&["Keys rest"]).wait(1300).hides("Keys rest").keys("r").steps(),
        1
    );
}

#[test]
fn what_cannot_be_undone_is_not_answered_by_letters_on_their_way() {
    let mut table = TestTable::new("");
    assert_eq!(table.types("fy").shows(&["Forfeit, and leave"]).steps(), 0);
    assert_eq!(table.wait(600).keys("y").steps(), 1);
    assert_eq!(TestTable::new("").keys("f").wait(600).keys("n").hides("Forfeit").steps(), 0);

    assert_eq!(TestTable::new("roll 111111\n").types("rrry").shows(&["Staying WINS"]).steps(), 1);
    assert_eq!(TestTable::new("roll 111111\n").keys("r").wait(600).keys("y").steps(), 2);
    TestTable::new("roll 111111\n").types("rs").shows(&["Ann wins"]);
}

#[test]
fn a_key_meant_for_the_last_turn_does_not_start_the_next() {
    let mut table = TestTable::new("roll 111234\n");
    assert_eq!(table.keys("srrr").wait(350).keys("r").steps(), 2);
    assert_eq!(table.wait(500).keys("r").steps(), 3);
    assert_eq!(TestTable::new("roll 111234\nroll 223\n").keys("rsi\r ").steps(), 2);
}

#[test]
fn the_menu_turns_the_tutor_on_and_it_stops_only_a_costly_move() {
    let tutored = || {
        let mut table = TestTable::new("roll 111123\nroll 56\n");
        table.send(Message::Inputs(vec![Input::Esc]));
        let menu = table.keys(&"\x1b[B".repeat(6)).keys("\r").frame().0;
        let words: Vec<&str> = menu.split_whitespace().collect();
        let value = words
            .iter()
            .skip_while(|word| **word != "Tutor")
            .find(|word| ["on", "off"].contains(word));
        assert_eq!(value, Some(&"on"), "{menu}");
        table.keys("\x1b[H\r");
        table
    };
    assert_eq!(
        tutored().keys("rs").shows(&["Tutor: this is 28.0% to win", "1,150 is too much"]).steps(),
        2
    );
    assert_eq!(["y", "n", "s"].map(|answer| tutored().keys("r").keys(answer).steps()), [3, 2, 3]);
    assert_eq!(tutored().keys("s").steps(), 3);
}

#[test]
fn the_tutor_says_to_keep_fewer_dice_until_they_are_chosen() {
    for size in SIZES {
        let mut table = TestTable::sized(
            "farkle 1\nplayer Ann\nplayer Bo\nscores 6000 7000\nroll 113456\n",
            size,
        );
        table.hides("Tutor").turn_tutor_on().shows(&["Tutor: keep only a 1."]);
        table.keys("23").hides("Tutor");
    }
}

#[test]
fn with_real_dice_a_digit_is_always_a_face() {
    let play = |keys| thrown("", keys, SIZES[1]);
    assert_eq!(play("122346r44426s").session.lock().game().scorepad().scores(), [4350, 6200]);
    play("1522362346").wait(9000).shows(&["1,000 replaces 150"]);
    play("1227").shows(&["No die shows 7"]);
    assert_eq!(play("122346r44426uu").steps(), 0);
}

#[test]
fn a_question_stands_while_the_rest_of_a_throw_is_typed() {
    let mut table = thrown("roll 111111\n", "", SIZES[1]);
    for digit in ["1", "2", "2", "3"] {
        table.keys(digit).wait(120).shows(&["Staying WINS"]);
    }
}

#[test]
fn every_screen_draws_at_every_size_with_any_seats() {
    let sizes = [
        (1, 1),
        (39, 16),
        (40, 15),
        (40, 16),
        (40, 70),
        (57, 19),
        (79, 24),
        (80, 16),
        (80, 23),
        (81, 60),
        (107, 25),
        (131, 36),
        (250, 16),
        (999, 300),
    ];
    for (seats, size) in
        [2, 7, 15, 32].into_iter().flat_map(|seats| sizes.map(|size| (seats, size)))
    {
        let names: String =
            (0..seats).map(|seat| format!("player {seat}{}\n", "桃é".repeat(seat))).collect();
        let scores = " 999850".repeat(seats);
        let marks = " yes".repeat(seats);
        let text = format!(
            "farkle 1\nrule target 1000000\ngods on\n{names}scores{scores}\nin{marks}\nroll 122346\n"
        );
        let record = Record::parse(text.as_bytes()).unwrap();
        for locale in ["C", "C.UTF-8"] {
            let mut table = TestTable::at(LiveGame::new(record.clone()), size, &[("LANG", locale)]);
            for keys in [
                "", "?", "?l", "l\t", "\tf", "nh", "i", "", "", "", "", "y", "t", "", "", "s", "",
                "", "",
            ] {
                let screen = table.keys(keys).wait(700).frame().0;
                let without_names = screen.replace(['桃', 'é'], "");
                assert!(locale != "C" || without_names.is_ascii(), "{screen}");
                assert_eq!(
                    screen.contains("Too small"),
                    size.0 > 1 && (size.0 < 40 || size.1 < 16)
                );
                assert!(
                    keys != "l\t" || size != (80, 23) || screen.matches("999,850").count() >= seats,
                    "{screen}"
                );
            }
        }
    }
}

#[test]
fn a_small_window_shows_all_of_a_lessons_words() {
    let (lesson, live) = Lesson::chapters("Ann").unwrap().remove(0);
    let mut table =
        TestTable::seen_by(Viewer::pupil(Exercise::Lesson(lesson)), live, SIZES[0], &[]);
    table
        .shows(&["The goal"])
        .keys("r")
        .wait(500)
        .shows(&["Three 4s", "more."])
        .keys("s")
        .wait(2000)
        .shows(&["Safe.", "whole game.", "Next"]);
}

#[test]
fn the_race_shows_each_of_four_seats_though_their_scores_are_the_same() {
    let turns = "roll 111234\nstay\n".repeat(24);
    let record = format!("farkle 1\nplayer A\nplayer B\nplayer C\nplayer D\n{turns}");
    // The smallest window has room only for the scorepad.
    for size in SIZES.into_iter().skip(1) {
        let screen = TestTable::sized(&record, size).keys("\t").shows(&["round 1"]).frame().0;
        for label in ["A 6,000", "B 6,000", "C 6,000", "D 6,000"] {
            assert!(screen.contains(label), "{screen}");
        }
    }
}

#[test]
fn the_log_begins_with_a_whole_line() {
    let turns = "roll 122346\nroll 22346\n".repeat(4) + "roll 111234\nstay\n";
    let record = format!("farkle 1\nplayer Ann\nplayer Momo\n{turns}");
    let screen = TestTable::sized(&record, SIZES[0]).frame().0;
    let mut log = screen.lines().skip_while(|line| !line.contains('▸')).skip(1);
    let first = log.next().unwrap().trim_start();
    assert!(first.starts_with("Ann ") || first.starts_with("Momo "), "{screen}");
}

#[test]
fn a_remark_stays_its_speakers_when_the_seat_changes_hands() {
    let record = "farkle 1\nrule target 20000\nseed 1\nbot steady Steady\nplayer Ann\nbot timid Timid\nroll 111111\nstay\n";
    for moves in ["", "replace 1 player Cy\n", "replace 3 player Cy\n"] {
        let screen = TestTable::sized(&format!("{record}{moves}"), SIZES[2]).frame().0;
        assert!(!screen.contains("Cy: \"") && screen.contains(": \""), "{screen}");
    }
}

#[test]
fn a_small_window_shows_ones_own_score_and_how_many_it_leaves_out() {
    let bots: String = ["A", "B", "C"].map(|name| format!("bot steady {name}\n")).concat();
    let record = format!(
        "farkle 1\nbot steady W\n{bots}player Ann\nscores 0 0 0 0 750\nroll 111111\nstay\n"
    );
    TestTable::sized(&record, SIZES[0]).shows(&["W 10,000", "Ann 750", "+2"]);
}

#[test]
fn a_status_stands_on_its_own_seats_bar() {
    let screen =
        TestTable::sized("farkle 1\nplayer Ann\nplayer Bo\nscores 0 900\nin no yes\n", SIZES[1])
            .frame()
            .0;
    assert!(screen.contains("·· not in yet"), "{screen}");
}

#[test]
fn a_second_press_after_a_failed_steal_does_not_spend_the_next_seats_turn() {
    let offered = |seed| {
        let record = format!(
            "farkle 1\nseed {seed}\nplayer Ann\nplayer Bo\nplayer Cy\nscores 500 500 500\nin yes yes yes\nroll 111523\nroll 23\n"
        );
        TestTable::sized(&record, SIZES[1])
    };
    let fails = |seed: &u64| offered(*seed).keys("t").session.lock().game().offer().is_some();
    let mut table = offered((1..).find(fails).unwrap());
    table.keys("t").wait(1400).shows(&["Bo tried to steal"]);
    assert_eq!(table.keys("t").shows(&["Cy's turn: Bo missed"]).steps(), 3);
    assert_eq!(table.keys("t").steps(), 4);
}

#[test]
fn a_newcomer_in_the_middle_of_a_turn_is_refused_before_a_name_is_asked_for() {
    let refusal = crate::rules::Refusal::MidTurn.to_string();
    let reason = &refusal[1..20];
    TestTable::new("roll 111234\n").keys("j").keys("j").shows(&[reason]).hides("Starts on");
    TestTable::new("roll 111234\n")
        .keys("j")
        .keys("\x1b[B\r")
        .keys("p")
        .shows(&[reason])
        .hides("Who takes over");
    TestTable::new("").keys("j").keys("j").shows(&["Starts on"]);
}

#[test]
fn a_small_window_has_all_of_a_hints_reason_and_of_the_tutors_stop() {
    let record = format!("{TWO}roll 111522\n");
    let on_one_line = |screen: String| screen.split_whitespace().collect::<Vec<_>>().join(" ");
    let hint = on_one_line(TestTable::sized(&record, SIZES[0]).keys("h").frame().0);
    assert!(hint.contains("and then it can be stolen."), "{hint}");

    let mut table = TestTable::sized(&record, SIZES[0]);
    let stop = on_one_line(table.turn_tutor_on().keys("r").frame().0);
    assert!(stop.contains("pot 1,050 Tutor:") && stop.contains("can be stolen. y go on"), "{stop}");
}

#[test]
fn in_a_close_race_the_leaders_line_is_on_top_and_each_leads_to_its_own_label() {
    let turns = "roll 111234\nstay\n".repeat(8);
    let record = Record::parse(
        format!("farkle 1\nplayer Ann\nplayer Bo\n{turns}roll 111523\nstay\nroll 111234\nstay\n")
            .as_bytes(),
    );
    let mut table = TestTable::at(LiveGame::new(record.unwrap()), SIZES[1], &[("LANG", "C")]);
    let screen = table.keys("\t").shows(&["a Ann 5,050", "b Bo 5,000"]).frame().0;
    // In the lowest row of the plot the two lines are one.
    let lowest = screen.lines().take_while(|line| !line.contains("round 1")).last().unwrap();
    assert!(lowest.contains('a') && !lowest.contains('b'), "{screen}");
}

//! Keeping only the score.

use serde_json::json;

use crate::support::Home;

const TWO: &str = "--scorepad --player Ann --player Bo";
/// Ann may steal the pot that an AI has just farkled.
const OFFERED: &str = "farkle 1\ndice scorepad\nplayer Ann\nbot steady Steady\nseed 1\nscores 0 500\nin no yes\n\
    write 500\nroll 122346\nroll 22346\n";

#[test]
fn a_bare_number_is_a_turn() {
    let (said, position) = Home::new().play(TWO, "1250\n300\n0\nfarkle\n1,000\n");
    said.says(&["Ann banks 1,250", "it takes 500 to get in", "Ann, on 1,250: points?"]);
    assert_eq!(position["scores"], json!([1250, 1000]));
    Home::new().run("--scorepad").refuses("needs its players");
}

#[test]
fn steals_farkling_out_and_resets_are_written_where_the_rules_have_them() {
    let home = Home::new();
    let (_, position) = home.play(TWO, "1500\n600\n0\nsteal 450\n100\nfarkle out\n");
    assert_eq!([&position["scores"], &position["turn"]], [&json!([500, 1150]), &json!(1)]);
    let (_, position) = home.play(TWO, "1500\n600\n0\n0\nreset\n");
    assert_eq!(
        [&position["scores"], &position["in"], &position["turn"]],
        [&json!([0, 0]), &json!([false, false]), &json!(0)]
    );
    let (said, position) =
        home.play(&format!("{TWO} --rules classic"), "500\nsteal 450\nout\nreset\n");
    said.says(&["have no steals", "have no penalty", "have no resets"]);
    assert_eq!(position["scores"], json!([500, 0]));
}

#[test]
fn a_sum_is_added_up_and_nothing_else_is_guessed_at() {
    let home = Home::new();
    assert_eq!(
        home.play(TWO, "500+100+50\n+1,000 + 50\n0\ns 100+50\n").1["scores"],
        json!([650, 1200])
    );
    for (line, words) in [
        ("r", "A reset takes the whole word"),
        ("45r", "is not a whole number"),
        ("100 50", "more than one number"),
        ("500+", "a number is missing"),
        ("-500", "a turn scores 0 or more"),
        ("zero", "is no command"),
        ("Ann 500", "type the points alone"),
        ("out 500", "takes nothing after it"),
        ("reset Zed", "the pot's owner"),
    ] {
        let (said, position) = home.play(TWO, &format!("1000\n600\n{line}\n"));
        said.says(&[words]);
        assert_eq!(
            [&position["scores"], &position["turn"]],
            [&json!([1000, 600]), &json!(0)],
            "{line}"
        );
    }
}

#[test]
fn the_line_mode_names_each_round_for_change() {
    let (said, position) = Home::new().play(TWO, "600\n700\n0\ns 100\n50\nchange Bo 2 s 300\n");
    said.says(&["Round 2.\nAnn, on 600: points?"]);
    assert_eq!(position["scores"], json!([600, 1050]));
}

#[test]
fn after_the_win_the_way_to_correct_a_total_is_through_undo() {
    let lines = "0\n600\n0\ns 400\n0\nend\nchange Bo 1 0\ncorrect Bo -100\nundo\ncorrect Bo -100\n";
    let (said, position) = Home::new().play(TWO, lines);
    said.says(&["once undo has taken back the end", "undo the last one and then correct"]);
    assert_eq!(position["scores"], json!([0, 900]));
}

#[test]
fn what_is_to_go_in_a_last_round_is_a_score_that_dice_can_make() {
    let (said, _) =
        Home::new().play(&format!("{TWO} --rules classic --scores 5000 5250"), "5000\n");
    said.says(&["it takes 4,800 to beat Ann"]);
}

#[test]
fn an_ais_pot_on_offer_holds_up_no_change_and_needs_no_pass() {
    let home = Home::new();
    home.write("game", OFFERED);
    home.type_in("--resume game", "change Ann 1 550\n").says(&["the total is 550"]);
    assert!(home.record("game").game().offer().is_some());
    home.type_in("--resume game", "100\nundo\n").says(&["Taken back: Ann's 100"]);
    assert!(home.record("game").game().offer().is_some());
}

#[test]
fn a_key_that_the_scorepad_needs_is_refused_there_and_nowhere_else() {
    let home = Home::new();
    home.write("config/farkle/config.toml", "[keys]\nundo = 'o'\n");
    home.run(TWO).refuses("`o` cannot be the key for both undo and out");
    assert!(home.files("data/farkle/games").is_empty());
    home.run("--player Ann --player Bo").says(&["Ann and Bo play"]);
}

#[test]
fn a_scorepad_with_no_names_has_the_people_and_the_rules_of_last_time() {
    let home = Home::new();
    home.write("config/farkle/rules/ours.toml", "opening = 350");
    home.write("data/farkle/last.toml", "names = ['Gran', 'Ann']\nrules = 'ours'");
    home.run("--scorepad").says(&["Gran and Ann play", "It takes 350"]);
    home.run(TWO).says(&["It takes 500"]);
    home.type_in(&format!("{TWO} --rules zilch"), "join Dee\n");
    home.run("--scorepad").says(&["zilch rules", "Ann, Bo and Dee play"]);
    home.type_in("", "scorepad\n").says(&["Ann, Bo and Dee play", "Ann, on 0: points?"]);
    home.type_in("", "start\n").says(&["Gran and Ann play", "Ours rules"]);
}

#[test]
fn house_rules_are_remembered_as_soon_as_they_are_saved() {
    let home = Home::new();
    home.run(TWO);
    home.type_in("", "house\nopening 350\nsave ours\nquit\n");
    home.type_in("", "quit\n").says(&["Ours rules"]);
    home.run("--scorepad").says(&["Ann and Bo play", "It takes 350"]);
}

#[test]
fn rules_of_last_time_that_are_gone_are_named_and_the_people_are_kept() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['Gran', 'Ann']\nrules = 'ours'\ntarget = 3000");
    home.type_in("", "quit\n").says(&[
        "Gran against Ann",
        "`ours`, cannot be opened",
        "First to 10,000",
    ]);
    home.run("--scorepad").says(&["Gran and Ann play", "`ours`, cannot be opened"]);
}

#[test]
fn a_finished_game_is_reopened_from_the_saved_games() {
    let home = Home::new();
    home.type_in(TWO, "500\n15000\n");
    home.type_in("", "games\n1\nreopen\nchange Bo 1 1500\n").says(&["Nobody has won yet"]);
    assert_eq!(home.position(&home.first_game())["scores"], json!([500, 1500]));
}

#[test]
fn a_steal_or_a_reset_that_cannot_be_written_gets_the_true_reason() {
    let home = Home::new();
    home.play(TWO, "500\n600\nsteal 0\n").0.says(&["give the points that were stolen"]);
    home.write("ours.toml", "last_round = true");
    for entry in ["steal 450", "reset"] {
        home.play(&format!("{TWO} --rules ours.toml"), &format!("500\n10000\n{entry}\n"))
            .0
            .says(&["a last round has no steals or resets"]);
    }
}

#[test]
fn a_head_start_stays_with_its_player_when_a_rematch_has_other_seats() {
    let home = Home::new();
    home.write("ours.toml", "head_start = [0, 500]");
    let flags = format!("{TWO} --rules ours.toml");
    for (lines, scores) in [
        ("join Cy after Ann\n10000\nagain\n", json!([0, 0, 500])),
        ("join Cy\nsit out Ann\n10000\nagain\nn\n", json!([500, 0])),
    ] {
        home.type_in(&flags, lines).says(&[]);
        assert_eq!(home.run("replay --json").json()["scores"], scores, "{lines}");
    }
}

#[test]
fn a_mistyped_win_is_taken_back_even_after_quitting() {
    let home = Home::new();
    let (said, position) = home.play(TWO, "55000\nundo\n550\n10000\n");
    said.says(&["Ann wins with 55,000", "Taken back", "Bo wins with 10,000"]);
    assert_eq!(position["winner"], 1);
    home.type_in("--resume game", "undo\n1000\n");
    assert_eq!(home.position("game")["scores"], json!([550, 1000]));
}

#[test]
fn an_ai_at_a_scorepad_plays_on_and_its_offers_need_no_word() {
    let home = Home::new();
    let (said, position) =
        home.play("--scorepad --seed 2 --player Ann --ai greedy", &"500\n".repeat(20));
    said.says(&["Ann may steal", "Ann passes"]);
    assert!(position["winner"].is_number() && !said.out.contains("No: a pot"), "{}", said.out);
    assert_eq!(home.run("review game --json").json()["players"][0]["decisions"], 0);
}

#[test]
fn a_series_survives_quitting_and_a_change_of_players() {
    let home = Home::new();
    home.type_in(TWO, "10000\nagain\n500\njoin Cy\nrename Ann to Annie\nquit\n");
    let said = home.type_in("--resume", "10000\nagain\nquit\n");
    said.says(&["The series: Annie 1, Bo 0, Cy 0", "The series: Annie 2, Bo 0, Cy 0"]);
    home.type_in("--resume", "10000\nquit\n");
    home.type_in("", "again\nquit\n")
        .says(&["Rematch: the series stands at Annie 2, Bo 0, Cy 1", "Annie, on 0: points?"]);
}

#[cfg(unix)]
mod on_the_screen {
    use super::*;
    use crate::support::pty::{Pty, builder};
    use crate::support::{FARKLE, eventually, words};

    fn has_scores(home: &Home, scores: &[i64]) {
        eventually("the scores", || home.record("game").game().scorepad().scores() == scores);
    }

    const UP: &str = "\x1b[A";
    const LEFT: &str = "\x1b[D";

    fn open(home: &Home, flags: &str) -> Pty {
        let pad = Pty::farkle(home, &format!("{TWO} --record game {flags}"));
        pad.shows("Ann's turn");
        pad
    }

    #[test]
    fn entries_count_however_fast_they_come_and_any_of_them_can_be_changed() {
        let home = Home::new();
        let mut pad = open(&home, "--player Cy --player Dee --player Gran");
        pad.send("550\r0\r1,000\r650\r0\r300\r1200\r0\rs450\r50\r");
        has_scores(&home, &[850, 1200, 1000, 1150, 0]);
        pad.shows("not in");
        pad.send(&[LEFT, UP].concat());
        pad.shows("Dee's steal in round 2 is 450");
        pad.send("500\r");
        has_scores(&home, &[850, 1200, 1000, 1200, 0]);
        pad.click("  550");
        pad.shows("Ann's round 1 is 550");
        pad.send("0\r");
        pad.shows("counts as 0");
        pad.send("y");
        pad.shows("×300");
        pad.send("u");
        pad.shows("Taken back: the change of Ann's round 1");
        has_scores(&home, &[850, 1200, 1000, 1200, 0]);
    }

    #[test]
    fn what_is_typed_is_text_until_enter_and_stays_if_it_is_refused() {
        let home = Home::new();
        let mut pad = open(&home, "");
        pad.send("550\r1000\rfarkle\r");
        pad.shows("Ann farkles");
        for slip in ["45r", "5oo", "zero", "35f", "100 50"] {
            pad.send(&format!("{slip}\r"));
            pad.shows(&format!("`{slip}` is "));
            pad.shows(&format!("{slip}_"));
        }
        pad.send("500+100+");
        pad.shows("500 + 100 = 600 so far");
        pad.send("50");
        pad.shows("Bo: 500 + 100 + 50 = 650, which makes 1,650. Enter writes it.");
        pad.send("\r5oo\r");
        pad.shows("`5oo` is ");
        pad.send("\x7f\x7f00\r");
        has_scores(&home, &[1050, 1650]);
        assert_eq!(home.record("game").steps().len(), 5);
    }

    #[test]
    fn the_rest_of_a_word_whose_first_letter_has_acted_writes_nothing() {
        let home = Home::new();
        let mut pad = open(&home, "");
        pad.send("2000\r600\r15000\r");
        pad.shows("15,000 is half the target or more");
        pad.send("no\rundo\r700\r");
        has_scores(&home, &[2000, 700]);
    }

    #[test]
    fn a_steal_with_no_farkle_a_reset_and_an_end_are_asked_about() {
        let home = Home::new();
        let mut pad = open(&home, "--player Cy");
        pad.send("700\r700\r700\rs400\r");
        pad.shows("Nobody has just farkled");
        pad.send("n0\rr\r");
        pad.shows("It was Ann's pot, so Ann plays next");
        pad.send(LEFT);
        pad.shows("It was Cy's pot");
        pad.send("y500\rend\r");
        pad.shows("End the game here? Cy wins with 500!");
        pad.send("y");
        pad.shows("★ WINS ★");
        assert!(home.read("game").contains("write farkle\nreset 3\nwrite 500\nend\nended "));
    }

    #[test]
    fn a_selection_is_an_entry_whatever_is_round_it() {
        let home = Home::new();
        let mut pad = open(&home, "");
        pad.send("500\r500\rs300\ryr\ry600\r700\r");
        has_scores(&home, &[600, 700]);
        pad.send(&[UP, UP].concat());
        pad.shows("Ann's steal in round 2 is 300");
        pad.send("pjCy\t1000\r");
        pad.shows("from 1,000");
        pad.shows("Ann's steal in round 2 is 300");
        pad.send("400\r");
        pad.shows("stole 400");
        has_scores(&home, &[600, 700, 1000]);
    }

    #[test]
    fn a_sign_is_never_taken_for_a_digit_of_another_keyboard() {
        let home = Home::new();
        let mut pad = open(&home, "");
        pad.send(&format!("1000\r600\r100\r{LEFT}-500\r"));
        pad.shows("A turn scores 0 or more");
        pad.send("+50\r");
        pad.shows("looks like a change");
        pad.send("50\r+250\r");
        has_scores(&home, &[1050, 850]);
    }

    #[test]
    fn entries_typed_ahead_of_an_ai_wait_for_it_and_a_no_saves_nothing() {
        let home = Home::new();
        home.write("game", OFFERED);
        let mut pad = Pty::farkle(&home, "--resume game");
        pad.shows("may steal");
        pad.send("455\r");
        pad.shows("No dice make 455");
        pad.send("n");
        pad.shows("may steal");
        assert_eq!(home.read("game"), OFFERED);
        pad.send("100\r200\r300\r400\r");
        eventually("four turns", || home.read("game").contains("write 400"));
        assert_eq!(home.read("game").matches("write").count(), 5);
    }

    #[test]
    fn names_that_begin_alike_have_headings_that_differ() {
        let home = Home::new();
        let pad = open(&home, "--player Christopher --player Christina");
        pad.resize((40, 16));
        pad.shows("Chr.her");
        pad.shows("Chr.ina");
    }

    #[test]
    fn five_totals_are_all_large_and_alike_from_100x30_up() {
        let home = Home::new();
        let flags =
            format!("{TWO} --player Cy --player Dee --player Gran --scores 4400 9950 450 0 8000");
        for size in [(100, 30), (120, 36), (160, 48), (250, 80)] {
            let pad = Pty::spawn(builder(&home, FARKLE, &words(&flags)), size);
            let screen = pad.settled("Ann's turn");
            let each = usize::from(size.0) / 5;
            let rows_inked = |seat: usize| {
                let is_inked =
                    |row: &&str| row.chars().skip(seat * each).take(each).any(|c| c == '█');
                screen.lines().filter(is_inked).count()
            };
            let heights: Vec<usize> = (0..5).map(rows_inked).collect();
            assert!(
                heights.iter().all(|rows| *rows >= 3 && rows.abs_diff(heights[0]) <= 2),
                "{screen}"
            );
        }
    }

    #[test]
    fn who_was_in_at_the_start_holds_for_one_game_only() {
        let home = Home::new();
        let mut pad = Pty::farkle(&home, "--scorepad --scores 1500 0 --in yes no");
        pad.shows("Add a person");
        pad.send("Gran\rAnn\rBo\r\r\r");
        pad.shows("Gran's turn: type the points");
    }

    #[test]
    fn an_odd_number_is_asked_about_and_nothing_typed_ahead_goes_to_the_wrong_person() {
        let home = Home::new();
        let mut pad = Pty::farkle(&home, &format!("{TWO} --record game"));
        pad.shows("Ann's turn");
        pad.send("555\r600\r");
        pad.shows("No dice make 555");
        pad.shows("is not written");
        pad.send("y");
        has_scores(&home, &[555, 0]);
        pad.send("300\r700\r");
        pad.shows("It takes 500 to get in, so 300 scores nothing");
        pad.send("99950\ry");
        pad.shows("Bo wins");
        pad.send(UP);
        pad.shows("Bo's round 1 is 99,950");
        pad.send("950\r");
        pad.shows("Nobody has won");
        pad.send("y");
        has_scores(&home, &[555, 950]);
    }

    #[test]
    fn a_word_that_begins_with_u_does_not_hide_the_undo() {
        let home = Home::new();
        let mut pad = open(&home, "");
        pad.send("600\r700\rUma 500\r");
        pad.shows("U took back the last entry at once");
    }

    #[test]
    fn an_entry_that_is_typed_over_the_menu_is_written() {
        let home = Home::new();
        let mut pad = open(&home, "");
        pad.send("600\r700\r0\r\x1b");
        pad.shows("Go on");
        pad.send("s 400\r");
        pad.shows("Bo STEALS");
        has_scores(&home, &[600, 1100]);
    }

    #[test]
    fn the_people_screen_seats_renames_and_rests_people() {
        let home = Home::new();
        let mut pad = Pty::farkle(&home, &format!("{TWO} --record game --scores 900 700"));
        pad.shows("Ann's turn");
        pad.send("pj");
        pad.shows("the lowest score at the table is 700");
        pad.send("Dee\t\x1b[C\t\x1b[C\r");
        pad.shows("Dee joins after Ann, with 700");
        pad.send("p\x1b[B\rrAnnie\r");
        pad.shows("Ann is now called Annie");
        pad.send("p\x1b[B\rs");
        pad.shows("Dee's turn");
        pad.send("p\x1b[A\rpCy\r");
        pad.shows("Cy takes over from Bo");
        pad.send("pjEve\r");
        pad.shows("Eve joins");
    }

    #[test]
    fn a_scorepad_with_no_names_asks_who_plays() {
        let home = Home::new();
        let mut pad = Pty::farkle(&home, "--scorepad");
        pad.shows("Add a person");
        pad.send("Gran\rAnn\r\r\r");
        pad.shows("Gran's turn: type the points");
        pad.send("500\rq");
        pad.shows("Saved.");
        Pty::farkle(&home, "--scorepad").shows("Go on");
    }
}

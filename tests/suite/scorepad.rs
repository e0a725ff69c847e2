//! Keeping only the score.

use serde_json::json;

use crate::support::Home;

const TWO: &str = "--scorepad --player Ann --player Bo";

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
fn an_earlier_cell_changes_the_total_from_now_on_and_only_adds_to_the_record() {
    let home = Home::new();
    home.play(TWO, "5500\n600\n100\n200\n300\n");
    let before = home.read("game");
    home.type_in("--resume game", "change Ann 1 550\nchange Bo 3 50\nchange Zed 1 50\n").says(&[
        "Ann's round 1 goes down by 4,950, and the total is 950",
        "nothing is written",
        "give a player",
    ]);
    assert_eq!(home.read("game"), before + "amend 1 1 -4950\n");
    home.write("data/farkle/games/game", home.read("game"));
    assert_eq!(home.run("stats --json").json()["people"][0]["best_turn"], 550);

    assert_eq!(
        home.play(TWO, "500\n0\nchange Ann 1 0\nchange Bo 1 600\n").1["in"],
        json!([false, true])
    );
    assert_eq!(
        home.play(TWO, "500\n600\nreset\n700\nchange Ann 1 900\n").1["scores"],
        json!([700, 0])
    );
    assert_eq!(home.play(TWO, "9000\n600\n100\nchange Ann 2 1000\n").1["winner"], 0);
}

#[test]
fn a_cell_is_never_changed_so_that_the_column_does_not_add_up() {
    let (said, position) =
        Home::new().play(TWO, "1000\n600\nout\nchange Ann 1 500\nchange Ann 1 1000\n");
    said.says(&["no score is below 0"]);
    assert_eq!(position["scores"], json!([0, 600]));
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
    use crate::support::eventually;
    use crate::support::pty::Pty;

    fn has_scores(home: &Home, scores: &[i64]) {
        eventually("the scores", || home.record("game").game().scorepad().scores() == scores);
    }

    #[test]
    fn entries_count_however_fast_they_come_and_any_cell_can_be_changed() {
        let home = Home::new();
        let mut pad = Pty::farkle(
            &home,
            &format!("{TWO} --player Cy --player Dee --player Gran --record game"),
        );
        pad.shows("Ann's turn");
        pad.send("550\r0\r1,000\r650\r0\r300\r1200\rs450\r50\r");
        has_scores(&home, &[850, 1200, 1500, 650, 0]);
        pad.shows("not in");
        pad.send("\x1b[D\x1b[A");
        pad.shows("Cy's round 1 is 1,000");
        pad.send("500\r");
        has_scores(&home, &[850, 1200, 1000, 650, 0]);
        pad.click("1,200");
        pad.shows("Bo's round 2 is 1,200");
        pad.send("2100\r");
        has_scores(&home, &[850, 2100, 1000, 650, 0]);
    }

    #[test]
    fn a_sign_is_never_taken_for_a_digit_of_another_keyboard() {
        let home = Home::new();
        let mut pad = Pty::farkle(&home, &format!("{TWO} --record game"));
        pad.shows("Ann's turn");
        pad.send("1000\r600\r100\r\x1b[D-500\r");
        has_scores(&home, &[500, 600]);
        pad.send("\x1b[D+50\r");
        pad.shows("looks like a change");
        pad.send("+250\r");
        has_scores(&home, &[500, 850]);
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
        pad.send("99950\r");
        pad.shows("Bo wins");
        pad.send("\x1b[A");
        pad.shows("Bo's round 1 is 99,950");
        pad.send("\ru950\r");
        has_scores(&home, &[555, 950]);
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

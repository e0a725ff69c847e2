use crate::support::{ANY_TURN, Home};

const IN: &str = "farkle 1\nplayer Ann\nplayer Bo\nscores 1000 2000\nin yes yes\n";

#[test]
fn a_whole_game_plays_and_repeats_with_its_seed() {
    let play = || {
        Home::new()
            .type_in("--player Ann --ai todd --gods --seed 9 --record game", &ANY_TURN.repeat(2000))
    };
    let game = play();
    game.says(&[" wins with ", "Final scores"]);
    assert!(!game.out.contains(['\x1b', '\r']));
    assert_eq!(game.out, play().out);
}

/// A seed and the same commands make the same game in every release. The records leave out hints.
#[test]
fn seeded_games_from_piped_commands_never_change() {
    let cases = include_str!("../data/piped.jsonl");
    assert_eq!(cases.lines().count(), 9);
    for case in cases.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let [flags, input, record] =
            ["flags", "input", "record"].map(|key| case[key].as_str().unwrap());
        let home = Home::new();
        home.type_in(&format!("{flags} --record game"), input).says(&[]);
        let written = home.read("game");
        assert!(
            written
                .lines()
                .filter(|line| !["id", "date", "ended", "hint", "tutor"]
                    .contains(&line.split(' ').next().unwrap()))
                .eq(record.lines()),
            "{flags}"
        );
    }
}

#[test]
fn each_action_out_of_place_is_refused_with_its_reason() {
    let home = Home::new();
    home.write("game", format!("{IN}gods on\nroll 1 5 2 2 3 6\n"));
    home.type_in("--resume game", "undo\nagain\ngods\ntake\nsay hi\n2346\nroll 2346\nrecord\n")
        .says(&[
            "only games with real dice",
            "the game is not over yet",
            "invoke prays for a roll",
            "No: no pot is on offer.",
            "that is for hosted tables",
            "type keep and their faces",
            "the program throws the dice",
            "the record is shown when the game is over",
        ]);
    assert_eq!(home.record("game").steps().len(), 1);
}

#[test]
fn a_refused_command_gives_its_reason_and_asks_again() {
    let home = Home::new();
    home.write("game", format!("{IN}roll 1 5 2 2 3 6\n"));
    let long = "x".repeat(5000);
    let ran = home.type_in(
        "--resume game",
        &format!("s\nkeep 2\ndance\ni\n{long}\nscores\npot\nodds\nhelp\nrules\nKEEP 1\nr"),
    );
    ran.says(&[
        "No: held 2, need 3 dice to stay.\nPot 150. Ann: roll?",
        "the 2 does not",
        "`dance` is no command",
        "the Gods are not at this table",
        "at most 1024 bytes",
        "Ann has 1,000. Bo has 2,000.",
        "Pot 150",
        "Roll four dice: 14% to farkle",
        "keep (k): choose dice",
        "Ann keeps a 1 and rolls",
        "Saved. To go on",
    ]);
    assert!(home.read("game").contains("keep 1\nroll "));
}

#[test]
fn the_hint_chooses_the_dice_and_the_tutor_asks_first() {
    let home = Home::new();
    home.write("game", format!("{IN}roll 1 5 5 2 3 4\n"));
    home.type_in("--resume game", "h\n")
        .says(&["Chance of winning (exact), against perfect play:", "Pot 100 from a 1."]);
    home.write("game", format!("{IN}roll 1 1 1 1 3 4\n"));
    home.type_in("--resume game --tutor", "r\nn\nr\nh\n").says(&["Tutor:", "stay on 1,100"]);
    assert_eq!(home.record("game").steps().len(), 1);
    home.type_in("--resume game --tutor", "r\ny\n").says(&["Tutor:"]);
    assert_eq!(home.record("game").steps().len(), 2);
}

#[test]
fn real_dice_are_refereed_and_taken_back_across_a_reset() {
    let home = Home::new();
    let ran = home.type_in(
        "--dice manual --player Ann --player Bo --scores 1,500 700 --record game",
        "111234\nroll 22\nr\n2 2 3\ntake 346\nu\nu\ns\n",
    );
    ran.says(&["the throw is of 3 dice, not 2", "RESET!", "Taken back: Bo's throw of"]);
    assert_eq!(home.record("game").game().scorepad().scores(), [2500, 700]);

    home.type_in("--dice manual --player Ann --ai steady --seed 1 --record ai", "111234\ns\nu\n")
        .says(&["\nSteady "]);
    assert_eq!(home.record("ai").steps().len(), 1);
    home.run("--dice manual --gods").refuses("the Gods need the program's dice");
}

#[test]
fn the_lesson_gives_the_goal_first_and_follows_the_pupils_choices() {
    let home = Home::new();
    let careful = home.type_in("learn", "r\ns\nr\ns\nr\nr\ns\nr\nr\ns\nr\np\np\n");
    careful.says(&[
        "Safe.",
        "You are in.",
        "1,000 replaces 150",
        "farkling out",
        "The pot dies",
        "failing would have been",
    ]);
    assert!(careful.out.lines().nth(1).unwrap().starts_with("The goal: be first to 10,000"));
    let bold =
        home.type_in("learn", &format!("{}r\nkeep 1\n{}t\nt\n", "r\n".repeat(3), "r\n".repeat(10)));
    bold.says(&[
        "A farkle: nothing scored",
        "Pupil keeps a 1 and rolls",
        "Still not in",
        "Pupil STEALS 700",
        "RESET!",
    ]);
    assert!(home.files("data/farkle/games").is_empty());
}

#[test]
fn a_pipe_sets_up_a_game_and_its_enter_never_goes_on_with_an_old_one() {
    let home = Home::new();
    home.type_in("", "change\nAnn\ngreedy\n桃子\n\n\n\n5,000\n\nyes\n\nroll\n")
        .says(&["The Gods are watching"]);
    home.type_in("", "resume\n").says(&[
        "First to 5,000, no last round.\nGo on: ",
        "Play: Ann, 桃子 and Greedy.\n",
        "Ann rolls",
    ]);
    home.type_in("", "\n").says(&["Press Enter to start, or type resume", "Ann: roll"]);
    assert_eq!(home.files("data/farkle/games").len(), 2);
}

#[test]
fn seats_are_moved_and_taken_away_in_the_line_mode_and_the_order_is_remembered() {
    let home = Home::new();
    home.write("data/farkle/last.toml", "names = ['Ann', 'Bo', 'Cy']\nais = ['timid']");
    home.type_in("", &format!("change\n\nremove\n\nup\nup\n{}", "\n".repeat(12)))
        .says(&["Timid, Ann and Cy play"]);
    home.type_in("", "\n").says(&["Timid, Ann and Cy play"]);
}

/// The line mode at a terminal, where a person is there to answer.
#[cfg(unix)]
fn attended(home: &Home, flags: &str) -> crate::support::pty::Pty {
    crate::support::pty::Pty::farkle(home, &format!("--plain {flags}"))
}

#[test]
fn a_whole_game_is_fit_for_the_ear() {
    let home = Home::new();
    let told =
        home.type_in("--player Ann --ai todd --seed 9 --record game", &ANY_TURN.repeat(2000)).out;
    let review = home.run("review game").out;
    // "For 1,600" is heard as "four 1,600", and "1 and roll 5 dice" mixes a face with a count.
    for pair in [&told.replace("need 3 dice", ""), &review]
        .map(|text| text.split([' ', '\n']).collect::<Vec<_>>())
        .iter()
        .flat_map(|words| words.windows(2))
    {
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let like_four = pair[0] == "for" && is_number(pair[1]);
        let mixed = is_number(pair[0]) && pair[1].starts_with("di");
        assert!(!like_four && !mixed, "{pair:?}");
    }
    assert!(!review.contains('|') && review.contains("Ann: at best"));
    for fact in ["a penalty of 1,000", "roll (r)", "Pass: "] {
        assert_eq!(told.matches(fact).count(), 1, "{fact}");
    }
    // Todd's turn is one line, and Ann's then opens with the scores.
    let lines: Vec<&str> = told.lines().collect();
    assert!(!told.contains("Todd rolls") && told.matches("Todd banked").count() > 5);
    assert!(lines.windows(2).all(|pair| !pair[0].starts_with("Todd banked")
        || pair[1].starts_with("Ann has ")
        || pair[1].starts_with("Todd wins")));
    assert!(
        home.type_in("--ai todd --seed 9", &format!("detail\n{}", ANY_TURN.repeat(20)))
            .out
            .contains("Todd rolls")
    );
}

#[cfg(unix)]
#[test]
fn a_person_can_hear_it_again_and_is_asked_before_rolling_away_a_win() {
    let home = Home::new();
    let mut game = attended(&home, "--player Ann --scores 9800 9900 --seed 11 --record game");
    game.send("roll\nrepeat\n.\nroll\nno\nstay\n");
    game.hears("Ann wins with");
    assert_eq!(game.text().matches("Ann rolls").count(), 3);
    assert!(game.text().contains("Staying WINS the game"));
}

#[cfg(unix)]
#[test]
fn a_person_in_the_line_mode_has_a_home_too() {
    let home = Home::new();
    let mut game = attended(&home, "");
    game.send("Ann\nstats\noptions\n3\nchange\n\n\n\n\nbo\nsteady\n\n\n\n\n\nroll\nhome\ngames\n1\n2\nquit\n\nquit\n");
    assert_eq!(game.exit_code(), 0);
    for words in [
        "no saved games",
        "Tutor on.",
        "`bo` is not playing",
        "\nSteady ",
        "Ann rolls",
        "Press Enter to resume",
        "Move 0 of",
    ] {
        game.until(words, |seen| String::from_utf8_lossy(&seen.bytes).contains(words));
    }
}

#[test]
fn the_lesson_calls_the_pupil_by_name_unless_that_is_the_other_seats() {
    for (name, scores) in [("Ann", "Ann has 1,200."), ("Todd", "Pupil has 1,200.")] {
        let home = Home::new();
        home.write("config/farkle/config.toml", format!("names = ['{name}']"));
        home.run("learn").says(&[scores]);
    }
}

#[test]
fn with_real_dice_turns_are_written_down_scores_are_corrected_and_both_are_undone() {
    let home = Home::new();
    let typed = "300\nwrite 300\nw 1,250\nfarkle\ncorrect bo 725\n152234\ncorrect 1 5\nwrite 75\nundo\nundo\nundo\n\
                 correct Cy 5\ncorrect Bo 10000\ncorrect Bo -50\ncorrect 2 900\nwrite 8750\n";
    home.type_in("--player Ann --player Bo --dice manual --record game", typed).says(&[
        "No: no die shows 0; for points, use write.",
        "No: 300 of 500 to get in.",
        "Ann writes down a turn: banks 1,250, and has 1,250. Ann is in.",
        "Bo writes down a farkle.",
        "\nBo's 0 is corrected to 725.",
        "No: a score is corrected between turns.",
        "banks 75, and has 1,325.",
        "\nAnn has 1,250. Bo has 0, not in yet.",
        "Taken back: the correction of",
        "No: give a player's name",
        "No: only a turn can reach the target",
        "No: no score is below 0",
        "Ann wins with 10,000!",
    ]);
    assert!(home.read("game").contains("write 1250\nwrite farkle\ncorrect 2 725\n"));
    assert_eq!(home.run("replay game --json").json()["scores"], serde_json::json!([10_000, 900]));
    home.run("review game").says(&[
        "Ann: +0%, on the way",
        "written down by hand: 4 entries",
        "no decision was seen",
    ]);
    home.type_in("--player Ann --player Bo", "write 5000\n")
        .says(&["No: only a game with real dice"]);
    home.write("forged", "farkle 1\nplayer Ann\nplayer Bo\nwrite 5000\n");
    home.run("replay forged").refuses("line 4: only a game with real dice");
}

#[test]
fn a_config_may_bind_the_letters_that_entries_usually_have() {
    let home = Home::new();
    home.write("config/farkle/config.toml", "[keys]\nroll = 'w'\nstay = 'e'");
    home.type_in("--player Ann --player Bo --dice manual", "w 111234\ne\nwrite 600\n")
        .says(&["Ann has 1,000. Bo has 600."]);
}

#[test]
fn a_pot_is_carried_on_and_debts_and_an_exact_finish_are_told() {
    let home = Home::new();
    home.write(
        "ours.toml",
        "base = 'facebook'\npiggyback = true\nexact_finish = true\ntarget = 1000",
    );
    let typed =
        format!("444236\nstay\n123\ncarry 123\nstay\nroll {}122346\n66634\n", "223346\n".repeat(5));
    home.type_in("--player Ann --player Bo --dice manual --rules ours.toml", &typed).says(&[
        "Take it, with three dice: carry on, 28% to farkle.",
        "No: first choose: take, or roll afresh.",
        "Exactly 1,000 to go.",
        "Bo carries 400 on and rolls 1 2 3.",
        "Bo has 500, two farkles.",
        "A third farkle would cost 500.",
        "A third farkle in a row! Ann loses 500.",
        "Ann has -100.",
        "Every keep would pass the target.",
    ]);
}

#[test]
fn house_rules_are_changed_and_saved_and_the_name_works_wherever_a_presets_does() {
    let home = Home::new();
    let typed = "house\nclassic\nthree pairs\nthree pairs 750\nstraight = 1,250\nthree pars 5\nsteal maybe\ndice 4\nsave Gran\n\
                 dice 6\ntarget 1000\nsave zilch\nsave ../x\nsave Gran\nquit\n";
    home.type_in("", typed).says(&[
        "Three pairs: 1500. Three different pairs in one throw: 2 2 3 3 6 6.",
        "Run: 1250.",
        "did you mean `three_pairs`?",
        "No: `maybe` is neither yes nor no.",
        "No: the game is played with 5 dice or 6.",
        "No: `zilch` is taken",
        "No: a name for rules is",
        "Saved. From now on --rules gran plays them too.",
        "Gran rules: first to 1,000, then a last round",
    ]);
    home.write("ours.toml", "base = gran\nrun: 2000");
    home.write("mine.toml", "rules = 'Gran'");
    home.run("score 223344 --rules gran").says(&["scores 750"]);
    home.run("score 223344 --config mine.toml").says(&["scores 750"]);
    home.run("rules ours").says(&["750", "2,000"]);
    home.run("arena steady timid --rules gran --games 1").says(&["1 game"]);
    home.run("--rules grna").refuses("did you mean `gran`?");
    home.write("loop.toml", "base = loop");
    home.run("rules loop").refuses("based on one another");

    home.type_in("", "house\nbare\nsave gran\nno\ncancel\nquit\n")
        .says(&["Replace the rules called gran?"]);
    home.run("score 223344 --rules gran").says(&["scores 750"]);
}

#[test]
fn a_run_is_promised_only_where_several_throws_can_make_one() {
    let says = |rules: &str| {
        let args = format!("--player Ann --player Bo --dice manual --rules {rules}");
        Home::new().type_in(&args, "123446\n").out.contains("would complete a run")
    };
    assert_eq!(["original", "kingdom-come", "five-dice"].map(says), [true, false, false]);
}

#[test]
fn a_steal_is_said_to_win_if_what_it_scores_makes_up_the_rest() {
    let home = Home::new();
    let record =
        "farkle 1\nplayer Ann\nplayer Bo\nscores 500 9750\nin yes yes\nroll 222346\nroll 346\n";
    home.write("game", record);
    home.run("--resume game").says(&["72% to WIN"]);
}

#[test]
fn the_question_names_who_would_forfeit() {
    Home::new()
        .type_in("--player Ann --player Bo --first Bo", "f\nno\n")
        .says(&["Forfeit, and leave this game for good, Bo?"]);
}

#[test]
fn a_tie_is_said_to_be_one_with_the_reason_for_the_winner() {
    let home = Home::new();
    home.type_in("--rules classic --dice manual --player Ann --player Bo", "w 10000\nw 10000\n")
        .says(&["Ann wins with 10,000! Ann and Bo tied. Ann led first"]);
    let shortfall =
        "farkle 1\nplayer Ann\nplayer Bo\nplayer Cy\nscores 9500 0 9500\nfirst 2\nroll 223346";
    home.type_in("replay -", shortfall).says(&["Cy and Ann tied. Cy is the first of them after"]);
}

#[cfg(unix)]
#[test]
fn the_table_is_asked_before_a_rematch_seats_someone_who_forfeited() {
    for (answer, seated) in [("yes", "Ann, Bo and Cy play"), ("no", "Ann and Cy play")] {
        let home = Home::new();
        let mut game =
            attended(&home, "--player Ann --player Bo --player Cy --first Bo --dice manual");
        game.send("forfeit\nyes\nwrite 10000\nagain\n");
        game.hears("Bo forfeited. Seat them?");
        game.look(|seen| seen.bytes.clear());
        game.send(&format!("{answer}\n"));
        game.hears(seated);
    }
}

#[test]
fn home_takes_from_a_pipe_every_word_that_it_offers() {
    let ran = Home::new().type_in("", "stats\ngames\noptions\n\nquit\n");
    ran.says(&["no saved games", "1: Voices on"]);
    assert!(!ran.out.contains("No:"), "{}", ran.out);
}

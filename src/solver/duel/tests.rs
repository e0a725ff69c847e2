use super::*;
use crate::house;
use crate::rules::{Dice, DiceCount, Move, Rules, Score, Settings, Shortfall};
use crate::solver::ahead::one_turn;
use crate::solver::judge::Judge;
use crate::solver::proof::{residual, solve};

fn solved(rules: &Rules) -> Duel {
    solve(&Board::new(rules).unwrap(), race, &|_| ()).unwrap().0
}

/// Rules as a file gives them, with `;` between its lines.
fn rules(text: &str) -> Rules {
    house::file::parse("rules", text.replace(';', "\n").as_bytes()).unwrap()
}

fn shipped() -> Duel {
    file::shipped(&Board::new(&Rules::default()).unwrap()).unwrap()
}

fn pad(first: (Score, bool), second: (Score, bool)) -> Scorepad {
    Scorepad::new(&[first, second]).unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() < within, "{found} is not {expected}");
}

#[track_caller]
fn assert_consistent(duel: &Duel, pad: Scorepad) {
    let game = Game::from_scorepad(duel.board.model.rules.clone(), pad.clone()).unwrap();
    assert_near(duel.chance(&pad, Seat::FIRST), one_turn(Judge::Solved(duel), &game), 2e-5);
}

#[test]
fn the_shipped_solution_is_what_the_solver_gives() {
    let fresh = file::encode(&solved(&Rules::default()));
    assert!(
        fresh == include_bytes!("../../../assets/duel.bin"),
        "run farkle solve --output assets/duel.bin"
    );
}

#[test]
fn the_shipped_solution_agrees_with_an_independent_solver() {
    assert_near(shipped().chance(&pad((0, false), (0, false)), Seat::FIRST), 0.51659, 5e-5);
    assert_near(shipped().chance(&pad((1700, true), (7250, true)), Seat::FIRST), 0.08593, 5e-5);
}

#[test]
fn the_shipped_solution_survives_a_turn_through_the_state_machine() {
    let duel = shipped();
    let scores =
        [(0, 0), (350, 9500), (1700, 7250), (9000, 300), (9950, 9950), (6000, 9900), (8000, 8000)];
    for (i, (first, second)) in scores.into_iter().enumerate() {
        assert_consistent(&duel, pad((first, true), (second, true)));
        assert_consistent(&duel, pad((first, i % 3 == 0), (second, i % 3 == 1)));
    }
}

#[test]
fn a_short_game_matches_the_independent_figure_on_any_number_of_threads() {
    let rules = Rules::default().with_target(2000).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| solved(&rules))
    });
    assert_near(one.chance(&pad((0, false), (0, false)), Seat::FIRST), 0.55645, 5e-5);
    assert!(one.values == three.values);
}

#[test]
fn two_first_guesses_end_in_the_same_solution() {
    let board = Board::new(&rules("target = 3000")).unwrap();
    let guesses: [Guess; 2] = [race, |_, _| 0.5];
    let [one, other] = guesses.map(|guess| solve(&board, guess, &|_| ()).unwrap().0);
    for spot in (0..board.len()).map(|at| board.spot_at(at)) {
        assert_near(one.leaves().chance(spot), other.leaves().chance(spot).into(), 2e-5);
    }
}

#[test]
fn the_check_finds_one_wrong_value_anywhere() {
    let duel = solved(&rules("target = 600"));
    let stored = duel.values.as_chunks::<2>().0.iter().map(|value| leaves::Stored::chance(*value));
    let values: Vec<f32> = stored.collect();
    assert!(residual(&duel.board, &values) < 2e-5);
    for at in 0..values.len() {
        let mut wrong = values.clone();
        wrong[at] -= 2e-4;
        assert!(residual(&duel.board, &wrong) > 1e-4, "{:?}", duel.board.spot_at(at));
    }
}

#[test]
fn rules_under_which_most_turns_farkle_out_are_solved() {
    let duel = solved(&rules(
        "base = 'bare'; target = 2000; one = 0; five = 0; penalty = 1000; shortfall = 'forgiven'",
    ));
    assert_consistent(&duel, pad((0, false), (0, false)));
    assert_consistent(&duel, pad((1500, true), (600, true)));
}

#[test]
fn a_game_that_all_but_never_ends_is_not_called_solved() {
    let endless = rules(
        "base = 'bare'; target = 1000; one = 0; five = 0; triples = [0, 0, 0, 0, 0, 0]; six_of_a_kind = 1000",
    );
    let error = solve(&Board::new(&endless).unwrap(), race, &|_| ()).err();
    assert!(matches!(error, Some(SolveError::LongGames(_))), "{error:?}");
}

#[test]
fn house_readings_of_the_rulings_survive_a_turn_through_the_state_machine() {
    let short = Settings { target: 1230, ..Settings::default() };
    let variants = [
        Settings {
            shortfall: Shortfall::Lose,
            dice_count: DiceCount::Turn,
            reset_leaves_in: true,
            ..short.clone()
        },
        Settings { keep_all: true, reset: false, min_stay: 350, three_pairs: 750, ..short },
    ];
    for settings in variants {
        let duel = solved(&Rules::new(settings).unwrap());
        for (first, second) in [(0, 0), (500, 1200), (1000, 50)] {
            assert_consistent(&duel, pad((first, first > 0), (second, true)));
        }
    }
}

#[test]
fn bare_matches_an_independent_solver() {
    let duel = solved(&house::preset("bare").unwrap());
    assert_near(duel.chance(&pad((0, false), (0, false)), Seat::FIRST), 0.536_953, 5e-5);
    assert_near(duel.chance(&pad((0, false), (200, false)), Seat::FIRST), 0.504_002, 5e-5);
}

#[test]
fn each_house_rule_matches_an_independent_solver() {
    let figures = [
        ("base = 'kingdom-come'", 0.557_117),
        ("base = 'bare'; target = 2000; dice = 5", 0.553_581),
        ("base = 'bare'; target = 2000; exact_finish = true", 0.573_688),
        ("base = 'bare'; target = 2000; min_stay = 300; three_farkles = 500", 0.577_103),
        ("base = 'bare'; target = 2000; piggyback = true", 0.575_478),
    ];
    for (text, chance) in figures {
        assert_near(
            solved(&rules(text)).chance(&pad((0, false), (0, false)), Seat::FIRST),
            chance,
            5e-5,
        );
    }
}

/// Matt Busche, "Maximizing Win Probability in the Game of Farkle" (2016).
#[test]
#[ignore = "solves 562,500 spots; .ci/run runs this"]
fn facebook_matches_the_published_figure() {
    let duel = solved(&house::preset("facebook").unwrap());
    assert_near(duel.chance(&pad((0, false), (0, false)), Seat::FIRST), 0.53487, 5e-5);
}

#[test]
fn each_house_rule_added_to_todds_survives_a_turn_through_the_state_machine() {
    let additions = [
        "hot_dice_must_roll = true",
        "dice = 5; low_run = 500; high_run = 750; full_house = 600",
        "three_farkles = 500; lowest_score = -300",
        "piggyback = true",
        "exact_finish = true",
        "exact_finish = true; hot_dice_must_roll = true; piggyback = true; no_score = 500",
    ];
    for addition in additions {
        let duel = solved(&rules(&format!("target = 1000; {addition}")));
        let lowest = duel.board.model.rules.settings().lowest_score;
        let last = duel.board.streaks as u8 - 1;
        for sides in [
            [(0, false, 0), (0, false, 0)],
            [(lowest, true, last), (950, true, 0)],
            [(700, true, 0), (400, true, last)],
        ] {
            assert_consistent(&duel, Scorepad::of(sides.into_iter()));
        }
    }
}

#[test]
fn last_rounds_survive_a_turn_through_the_state_machine() {
    let classic = house::preset("classic").unwrap().with_target(2000).unwrap();
    let todds = Rules::new(Settings {
        target: 1500,
        last_round: true,
        bonus_growth: 1,
        ..Settings::default()
    })
    .unwrap();
    for rules in [classic, todds] {
        let duel = solved(&rules);
        assert_consistent(&duel, pad((0, false), (1400, true)));
        assert_consistent(&duel, pad((700, true), (900, true)));
        // The last turn itself, whose value the other turns lean on.
        let mut game = Game::from_scorepad(rules.clone(), pad((600, true), (1450, true))).unwrap();
        for throw in ["222346", "666234"] {
            game.play(Move::Roll(Dice::NONE)).unwrap();
            game.throw(throw.parse().unwrap()).unwrap();
            game.play(Move::Stay(game.all_that_score())).unwrap();
        }
        assert_eq!(game.scorepad().leader(), Some(Seat::SECOND));
        let ahead = one_turn(Judge::Solved(&duel), &game);
        assert_near(duel.chance(game.scorepad(), Seat::FIRST), ahead, 3e-5);
    }
}

#[test]
fn any_damage_to_a_file_is_noticed() {
    let rules = Rules::default().with_target(300).unwrap();
    let duel = solved(&rules);
    let bytes = file::encode(&duel);
    assert!(file::decode(&duel.board, &bytes).unwrap().values == duel.values);
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1;
        assert!(
            file::decode(&duel.board, &flipped).is_none()
                && file::decode(&duel.board, &bytes[..at]).is_none()
        );
    }
    let other = Rules::new(Settings { steal: false, ..rules.settings().clone() }).unwrap();
    assert!(file::decode(&Board::new(&other).unwrap(), &bytes).is_none());
}

#[test]
fn a_cached_solution_of_this_format_is_read() {
    let board = Board::new(&rules("target = 200")).unwrap();
    let cached = file::decode(&board, include_bytes!("../../../tests/data/format-2/200.duel"));
    let start = pad((0, false), (0, false));
    let solved = solved(&board.model.rules);
    assert_near(
        cached.unwrap().chance(&start, Seat::FIRST),
        solved.chance(&start, Seat::FIRST).into(),
        1e-4,
    );
}

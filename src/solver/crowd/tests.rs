use std::sync::Arc;

use crate::house;
use crate::rules::{Game, Rules, Scorepad, SeatSet, Settings};
use crate::solver::ahead::one_turn;
use crate::solver::judge::Judge;
use crate::solver::{Advisor, Engine};
use crate::table::View;

/// The leaves join a few pots by lines and follow only so many thieves, so they are near, not equal.
#[test]
fn the_leaves_agree_with_the_state_machine_at_three_and_four_seats() {
    let short = Settings { target: 4000, ..Settings::default() };
    let rule_sets = [
        short.clone(),
        Settings { reset: false, penalty: 2000, ..short },
        Settings { target: 4000, ..house::preset("facebook").unwrap().settings().clone() },
        Settings { target: 4000, ..house::preset("five-dice").unwrap().settings().clone() },
        Settings {
            target: 4000,
            piggyback: true,
            ..house::preset("bare").unwrap().settings().clone()
        },
    ];
    // A score of 0 is out.
    let tables: [&[i64]; 6] = [
        &[0, 0, 0],
        &[500, 3500, 2000],
        &[3000, 600, 0],
        &[2000, 2500, 1500, 3000],
        &[600, 3800, 3000, 700],
        &[3500, 0, 3700, 1000],
    ];
    for rules in rule_sets.map(|settings| Rules::new(settings).unwrap()) {
        let engine = Arc::new(Engine::new(&rules));
        for scores in tables {
            let entries: Vec<_> = scores.iter().map(|score| (*score, *score > 0)).collect();
            let game =
                Game::from_scorepad(rules.clone(), Scorepad::new(&entries).unwrap()).unwrap();
            let played = one_turn(Judge::Estimated(engine.estimator(), SeatSet::NONE), &game);
            let advice = Advisor::impatient().using(engine.clone()).advise(&View::from(game));
            let said = f64::from(advice.moves[0].win);
            assert!(
                (said - played).abs() < 0.003,
                "{said}, not {played}, on {scores:?} under {rules:?}"
            );
        }
    }
}

/// The file has the first seat's true chance under Todd's rules to 2,000, from an independent exact solver.
/// The estimate is not fitted to it.
#[test]
fn the_estimate_is_near_the_truth_at_three_seats() {
    #[derive(serde::Deserialize)]
    struct Position {
        scores: Vec<i64>,
        r#in: Vec<bool>,
        win: f32,
    }
    let rules = Rules::default().with_target(2000).unwrap();
    let mut advisor = Advisor::new();
    let errors = include_str!("../../../tests/data/three-seats.jsonl").lines().map(|line| {
        let Position { scores, r#in, win } = serde_json::from_str(line).unwrap();
        let pad = Scorepad::new(&scores.into_iter().zip(r#in).collect::<Vec<_>>()).unwrap();
        let view = View::from(Game::from_scorepad(rules.clone(), pad).unwrap());
        [advisor.advise(&view).moves[0].win, advisor.chances(&view)[0]]
            .map(|said| (said - win).abs())
    });
    let errors: Vec<[f32; 2]> = errors.collect();
    assert_eq!(errors.len(), 400);
    for (kind, name) in ["a hint", "a replay"].into_iter().enumerate() {
        let errors = || errors.iter().map(|error| error[kind]);
        let mean = errors().sum::<f32>() / 400.0;
        let worst = errors().fold(0.0, f32::max);
        println!("{name} is off by {mean} on average, and by {worst} at worst");
        assert!(mean <= 0.006 && worst <= 0.04);
    }
}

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
                (said - played).abs() < 0.002,
                "{said}, not {played}, on {scores:?} under {rules:?}"
            );
        }
    }
}

//! The Gods' odds, by enumeration.

use std::collections::HashMap;

use super::*;
use crate::rules::{Dice, Game, Move, Rules};
use crate::table::{Decision, View};

const SPELLS: [Option<Spell>; 3] = [None, Some(Spell::Blessed), Some(Spell::Cursed)];

/// A game in which all that score can be kept from the last of these throws.
fn after(throws: &[&str]) -> Game {
    let mut game = Game::new(Rules::default(), 2).unwrap();
    for throw in throws {
        game.play(Move::Roll(game.all_that_score())).unwrap();
        game.throw(throw.parse().unwrap()).unwrap();
    }
    game
}

/// Positions with six dice to throw, and so on down to one. Two of them could complete a run.
fn positions() -> [Game; 7] {
    let throws: [&[&str]; 7] =
        [&[], &["122334"], &["152234"], &["112234"], &["222346"], &["222146"], &["222156"]];
    throws.map(after)
}

/// How many ways each throw can stand, out of every draw of the Gods and every pair of throws.
fn ways(throwing: &Game, odds: Odds) -> HashMap<Dice, u64> {
    let mut draws = [0; 3];
    for draw in 0..24 {
        draws[odds.verdict(draw) as usize] += 1;
    }
    let mut ways = HashMap::new();
    for (first, first_ways) in Dice::throws(throwing.free()) {
        for (second, second_ways) in Dice::throws(throwing.free()) {
            for (verdict, draws) in Verdict::ALL.into_iter().zip(draws) {
                let stands =
                    verdict.spell().map_or(first, |spell| spell.choose(throwing, first, second));
                *ways.entry(stands).or_default() += draws * u64::from(first_ways * second_ways);
            }
        }
    }
    ways
}

fn roll(game: &Game) -> Move {
    Move::Roll(game.all_that_score())
}

#[test]
fn a_throw_with_no_spell_and_no_prayer_has_a_fair_throws_odds() {
    for game in positions() {
        let throwing = game.after(roll(&game)).unwrap();
        let ways = ways(&throwing, Odds::unasked(None));
        for (throw, fair) in Dice::throws(throwing.free()) {
            let all_seconds = 6u64.pow(throwing.free() as u32);
            assert_eq!(ways[&throw], 24 * u64::from(fair) * all_seconds, "{throw}");
        }
    }
}

#[test]
fn the_stated_chance_of_each_verdict_is_the_rules_and_the_draws() {
    let rules = [[1, 22, 1], [16, 4, 4], [4, 4, 16]];
    for (spell, unasked) in SPELLS.into_iter().zip(rules) {
        let omen = View::from(after(&["122334"])).with_prayers(spell, &[1]).omen().unwrap();
        for (pray, parts) in [(false, unasked), (true, [18, 0, 6])] {
            for (verdict, parts) in Verdict::ALL.into_iter().zip(parts) {
                let draws = (0..46_656).filter(|draw| omen.odds(pray).verdict(*draw) == verdict);
                assert_eq!(draws.count() * 24, parts * 46_656);
                let stated = if pray { omen.chance(verdict) } else { omen.chance_unasked(verdict) };
                assert_eq!(stated, parts as f64 / 24.0);
            }
        }
    }
}

#[test]
fn the_stated_chance_of_a_farkle_is_the_true_one() {
    for game in positions().into_iter().skip(1) {
        let throwing = game.after(roll(&game)).unwrap();
        for spell in SPELLS {
            for (pray, left) in [(false, 3), (true, 1), (true, 0)] {
                let view = View::from(game.clone()).with_prayers(spell, &[left]);
                let odds = if pray && left > 0 { Odds::PRAYER } else { Odds::unasked(spell) };
                let ways = ways(&throwing, odds);
                let farkles =
                    ways.iter().filter(|(throw, _)| throwing.best_gain(**throw).is_none());
                let farkles: u64 = farkles.map(|(_, ways)| ways).sum();
                let truth = farkles as f64 / ways.values().sum::<u64>() as f64;
                let stated = view.farkle_chance(Decision::new(roll(&game), pray));
                assert!((stated - truth).abs() < 1e-12, "{stated} and {truth}");
            }
        }
    }
}

#[test]
fn the_solvers_chance_of_each_throw_is_the_true_one() {
    for game in positions() {
        let throwing = game.after(roll(&game)).unwrap();
        let all = 6f32.powi(throwing.free() as i32);
        let throws: Vec<_> = Dice::throws(throwing.free()).collect();
        let outcomes: Vec<_> = throws
            .iter()
            .map(|(throw, ways)| (throwing.best_gain(*throw), *ways as f32 / all))
            .collect();
        let ways = ways(&throwing, Odds::PRAYER);
        for ((throw, _), [blessed, _, cursed]) in throws.iter().zip(chances_by_verdict(&outcomes)) {
            let truth = ways[throw] as f32 / (24.0 * all * all);
            assert!(((0.75 * blessed + 0.25 * cursed) / truth - 1.0).abs() < 1e-4, "{throw}");
        }
    }
}

#[test]
fn a_blessing_takes_the_better_throw_and_the_first_of_equals() {
    let game = after(&["222146"]);
    let throwing = game.after(roll(&game)).unwrap();
    let [poor, good, equal] = ["23", "13", "14"].map(|faces| faces.parse().unwrap());
    assert_eq!(Spell::ALL.map(|spell| spell.choose(&throwing, poor, good)), [good, poor]);
    assert_eq!(Spell::ALL.map(|spell| spell.choose(&throwing, good, equal)), [good, equal]);
}

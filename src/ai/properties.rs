//! What holds under any rules.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::Kind;
use super::review::Review;
use crate::record::{Header, Record, Seat};
use crate::rules::{Alike, DiceCount, Game, Move, Points, Rules, Settings, Shortfall};
use crate::solver::{Advisor, Engine, Patience};
use crate::table::{Seed, Table};

fn any_rules(
    points: BoxedStrategy<Points>,
    target: BoxedStrategy<Points>,
) -> impl Strategy<Value = Rules> {
    let alike = prop_oneof![
        Just(Alike::Off),
        Just(Alike::Double),
        (1..12u64).prop_map(Alike::Times),
        points.clone().prop_map(Alike::Fixed)
    ];
    let switches =
        (prop::array::uniform8(any::<bool>()), prop::array::uniform10(prop::bool::weighted(0.3)));
    let numbers = (prop::array::uniform23(points), prop::array::uniform4(alike));
    (numbers, switches, target, 0..7usize, 0..3usize, 1..4u64).prop_filter_map(
        "no game",
        |((p, alike), (on, rare), target, dice, short, growth)| {
            let rarely = |at: usize, points: Points| points * Points::from(rare[at]);
            Rules::new(Settings {
                target,
                last_round: on[0],
                exact_finish: rare[0],
                head_start: if on[7] { vec![0, target / 150 * 50] } else { Vec::new() },
                dice: 6 - usize::from(rare[1]),
                opening: p[0],
                min_stay: p[1] / 4,
                dice_to_stay: dice,
                dice_count: if on[1] { DiceCount::Set } else { DiceCount::Turn },
                keep_all: on[2],
                hot_dice_must_roll: rare[2],
                one: p[2],
                five: p[3],
                triples: [p[4], p[5], p[6], p[7], p[8], p[9]],
                four_of_a_kind: alike[0],
                five_of_a_kind: alike[1],
                six_of_a_kind: alike[2],
                six_across_throws: alike[3],
                run: p[10],
                run_across_throws: on[3],
                low_run: rarely(6, p[18]),
                high_run: rarely(7, p[19]),
                three_pairs: p[11],
                two_triples: p[12],
                four_and_pair: p[22],
                full_house: rarely(8, p[20]),
                no_score: rarely(9, p[21]),
                bonus: p[13],
                bonus_growth: growth,
                penalty: p[14],
                shortfall: [Shortfall::Gain, Shortfall::Lose, Shortfall::Forgiven][short],
                shortfall_share: p[15].max(1),
                three_farkles: rarely(4, p[16]),
                lowest_score: -(rarely(5, p[17]) as i64),
                piggyback: rare[3],
                steal: on[4],
                reset: on[5],
                reset_leaves_in: on[6],
            })
            .ok()
        },
    )
}

fn runner(cases: u32) -> TestRunner {
    let (rng_seed, max_shrink_iters) = (RngSeed::Fixed(1), 0);
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed,
        max_shrink_iters,
        failure_persistence: None,
        ..Default::default()
    })
}

#[test]
fn every_ai_plays_any_valid_rules_and_takes_a_win() {
    let points = prop_oneof![2 => Just(0), 6 => (1..30u64).prop_map(|n| n * 50), 2 => 1..3000u64, 1 => Just(1_000_000)];
    let rules =
        any_rules(points.boxed(), prop_oneof![1..12_000u64, Just(3000), Just(1_000_000)].boxed());
    let play = |(rules, seats, seed): (Rules, usize, u64)| {
        let kinds: Vec<Kind> =
            Kind::ALL.iter().cycle().skip(seed as usize % 6).take(seats).copied().collect();
        let names = kinds.iter().map(|kind| Seat::person(kind.word())).collect();
        let mut record =
            Record::new(Header { gods: true, ..Header::new(rules.clone(), names) }).unwrap();
        let mut table = Table::from_view(record.history.view_at(0), &Seed::from(seed));
        let mut players: Vec<_> =
            kinds.iter().map(|kind| kind.player_with(Patience::Never)).collect();
        while table.game().winner().is_none() && table.game().turns() < 60 {
            let game = table.game().clone();
            let decision = players[game.seat()].decide(table.view());
            let wins = |mv: &Move| matches!(*mv, Move::Stay(keep) if game.stay_wins(keep));
            prop_assert!(
                decision.mv != Move::Forfeit && wins(&decision.mv) == game.moves().iter().any(wins),
                "{:?}",
                kinds[game.seat()]
            );
            record.history.push(table.play(decision).unwrap()).unwrap();
        }
        // No rule's name may be taken for another line of the header.
        let by_hand = Header { gods: false, manual: true, ..record.header.clone() };
        prop_assert!(
            Record::parse(by_hand.lines().as_bytes()).is_ok_and(|read| read.header.rules == rules)
        );
        let read = Record::parse(record.text().as_bytes()).unwrap();
        prop_assert_eq!(read.game(), table.game());
        let review = Review::new(
            &record.history,
            &mut Advisor::new(Engine::shared(&rules), Patience::Never),
        );
        prop_assert!(review.chances.iter().flatten().all(|chance| (0.0..1.001).contains(chance)));
        Ok(())
    };
    runner(150).run(&(rules, 2..8usize, any::<u64>()), play).unwrap();
}

#[test]
fn whatever_is_called_exact_holds_a_turn_ahead_and_todd_does_not_lose_by_it() {
    let fifties = |most: Points| (1..=most).prop_map(|count| count * 50);
    // Where many things score nothing, a game can be all but endless.
    let points = prop_oneof![2 => Just(0), 3 => fifties(8)];
    let rules = any_rules(points.boxed(), fifties(16).boxed());
    let (exact, estimated) = (Cell::new(0), Cell::new(0));
    let check = |(rules, seed): (Rules, u64)| {
        // The oracle cannot follow turns that run on and on.
        let s = rules.settings();
        prop_assume!(!(s.last_round && s.bonus > 0));
        prop_assume!(!(s.hot_dice_must_roll && (s.last_round || s.no_score > 0)));
        let (engine, start) = (Engine::shared(&rules), Game::new(rules, 2).unwrap());
        let mut advisor = Advisor::new(engine.clone(), Patience::Wait);
        let mut table = Table::new(start.clone(), Seed::from(seed));
        let is_exact = advisor.advise(table.view()).exact;
        let count = if is_exact { &exact } else { &estimated };
        count.set(count.get() + 1);
        if !is_exact {
            return Ok(());
        }
        let other = [Kind::Sharp, Kind::Steady, Kind::Greedy, Kind::Timid][seed as usize % 4];
        let mut players = [Kind::Todd.player(), other.player()];
        for turns in [0, 1, 2, 5] {
            let (view, game) = {
                table.run(&mut players, turns);
                (table.view(), table.game())
            };
            if game.winner().is_none() && game.offer().is_none() {
                let (said, played) = (advisor.advise(view), engine.one_turn_ahead(game));
                prop_assert!(
                    said.exact && (f64::from(said.moves[0].win) - played).abs() < 1e-4,
                    "{said:?}, not {played}, in {game:?}"
                );
            }
        }
        // Each takes the first seat in turn, and a fair split is within 30 of even.
        let lost = (0..400).filter(|game| {
            players.reverse();
            Table::new(start.clone(), Seed::from(seed).child(*game)).run(&mut players, 2000)
                == Some(*game as usize % 2)
        });
        let lost = lost.count();
        prop_assert!(lost < 230, "todd lost {lost} of 400 to {other}");
        Ok(())
    };
    runner(60).run(&(rules, any::<u64>()), check).unwrap();
    assert!(exact.get() >= 30 && estimated.get() >= 1, "{exact:?} exact, {estimated:?} estimated");
}

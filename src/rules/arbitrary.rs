//! Random valid rules, for property tests that must hold under any rule set.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::{Alike, DiceCount, FullHouse, Points, Rules, Settings, Shortfall};

/// Rules whose point values are of every size, up to the largest allowed.
pub(crate) fn wild_rules() -> impl Strategy<Value = Rules> {
    let points = prop_oneof![2 => Just(0), 6 => (1..30u64).prop_map(|n| n * 50), 2 => 1..3000u64, 1 => Just(1_000_000)];
    any_rules(points.boxed(), prop_oneof![1..12_000u64, Just(3000), Just(1_000_000)].boxed())
}

pub(crate) fn any_rules(
    points: BoxedStrategy<Points>,
    target: BoxedStrategy<Points>,
) -> impl Strategy<Value = Rules> {
    let alike = prop_oneof![
        Just(Alike::Off),
        Just(Alike::Double),
        (1..12u64).prop_map(Alike::Times),
        points.clone().prop_map(Alike::Fixed),
        points.clone().prop_map(Alike::Plus)
    ];
    let switches =
        (prop::array::uniform8(any::<bool>()), prop::array::uniform12(prop::bool::weighted(0.3)));
    let numbers = (prop::array::uniform23(points), prop::array::uniform4(alike));
    (numbers, switches, target, 0..7usize, 0..3usize, 1..4u64).prop_filter_map(
        "no game",
        |((p, alike), (on, rare), target, dice, short, growth)| {
            let rarely = |at: usize, points: Points| points * Points::from(rare[at]);
            Rules::new(Settings {
                target,
                last_round: on[0],
                equal_turns: rare[10],
                last_round_repeats: rare[11],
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
                full_house: if rare[8] && on[0] {
                    FullHouse::Plus(p[20])
                } else {
                    FullHouse::Fixed(rarely(8, p[20]))
                },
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

/// A runner with a fixed seed. It runs `cases` cases, unless `PROPTEST_CASES` gives another number.
pub(crate) fn runner(cases: u32) -> TestRunner {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |asked| asked.parse().unwrap());
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })
}

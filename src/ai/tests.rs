use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Kind;
use super::review::Review;
use crate::record::{Header, Record, Seat};
use crate::rules::{Alike, DiceCount, Game, Move, Rules, Settings, Shortfall};
use crate::solver::{Advisor, Engine, Patience};
use crate::table::{Seed, Table};

fn any_settings() -> impl Strategy<Value = Settings> {
    let points = || prop_oneof![2 => Just(0u64), 6 => (1..30u64).prop_map(|n| n * 50), 2 => 1..3000u64, 1 => Just(1_000_000)];
    let alike = || {
        prop_oneof![
            Just(Alike::Off),
            Just(Alike::Double),
            (1..12u64).prop_map(Alike::Times),
            points().prop_map(Alike::Fixed)
        ]
    };
    let numbers = (
        prop::array::uniform16(points()),
        prop::array::uniform4(alike()),
        prop::array::uniform8(any::<bool>()),
    );
    (numbers, prop_oneof![1..12_000u64, Just(1_000_000)], 0..7usize, 0..3usize, 1..4u64).prop_map(
        |((p, alike, on), target, dice, short, growth)| Settings {
            target,
            last_round: on[0],
            head_start: if on[7] { vec![0, target / 3] } else { Vec::new() },
            opening: p[0],
            min_stay: p[1] / 4,
            dice_to_stay: dice,
            dice_count: if on[1] { DiceCount::Set } else { DiceCount::Turn },
            keep_all: on[2],
            one: p[2],
            five: p[3],
            triples: [p[4], p[5], p[6], p[7], p[8], p[9]],
            four_of_a_kind: alike[0],
            five_of_a_kind: alike[1],
            six_of_a_kind: alike[2],
            six_across_throws: alike[3],
            run: p[10],
            run_across_throws: on[3],
            three_pairs: p[11],
            two_triples: p[12],
            four_and_pair: p[12] / 2,
            bonus: p[13],
            bonus_growth: growth,
            penalty: p[14],
            shortfall: [Shortfall::Gain, Shortfall::Lose, Shortfall::Forgiven][short],
            shortfall_share: p[15].max(1),
            steal: on[4],
            reset: on[5],
            reset_leaves_in: on[6],
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_ai_plays_any_valid_rules_and_takes_a_win(settings in any_settings(), seats in 2..8usize, seed: u64) {
        let Ok(rules) = Rules::new(settings) else { return Ok(()) };
        let kinds: Vec<Kind> = Kind::ALL.iter().cycle().skip(seed as usize % 6).take(seats).copied().collect();
        let names = kinds.iter().map(|kind| Seat::person(kind.word())).collect();
        let mut record = Record::new(Header { gods: true, ..Header::new(rules.clone(), names) }).unwrap();
        let mut table = Table::from_view(record.history.view_at(0), &Seed::from(seed));
        let mut players: Vec<_> = kinds.iter().map(|kind| kind.player_with(Patience::Never)).collect();
        while table.game().winner().is_none() && table.game().turns() < 60 {
            let game = table.game().clone();
            let decision = players[game.seat()].decide(table.view());
            let wins = |mv: &Move| matches!(*mv, Move::Stay(keep) if game.stay_wins(keep));
            prop_assert!(decision.mv != Move::Forfeit && wins(&decision.mv) == game.moves().iter().any(wins), "{:?}", kinds[game.seat()]);
            record.history.push(table.play(decision).unwrap()).unwrap();
        }
        let read = Record::parse(record.text().as_bytes()).unwrap();
        prop_assert_eq!(read.game(), table.game());
        let review = Review::new(&record.history, &mut Advisor::new(Engine::shared(&rules), Patience::Never));
        prop_assert!(review.chances.iter().flatten().all(|chance| (0.0..1.001).contains(chance)));
    }
}

#[test]
fn a_review_blames_the_slip_and_finds_none_in_perfect_play() {
    let review = |record: &Record| {
        Review::new(
            &record.history,
            &mut Advisor::new(Engine::shared(&Rules::default()), Patience::Wait),
        )
    };
    let thrown_away = "farkle 1\nplayer A\nplayer B\nscores 9000 9900\nin yes yes\nroll 111234\nroll 234\npass\nroll 222346\nstay";
    let found = review(&Record::parse(thrown_away.as_bytes()).unwrap());
    assert!(found.exact && found.slips[0].step == 1 && found.slips[0].better.win == 1.0);
    assert!(
        found.accounts[0].skill() < -0.1
            && (found.accounts[0].luck() + found.accounts[1].luck()).abs() < 1e-5
    );

    let mut record = Record::parse(b"farkle 1\nplayer A\nplayer B").unwrap();
    let mut table = Table::new(Game::new(Rules::default(), 2).unwrap(), Seed::from(3));
    table.run_watched(&mut [Kind::Todd.player(), Kind::Todd.player()], 1000, |_, step, _| {
        record.history.push(step).unwrap()
    });
    let found = review(&record);
    assert!(
        found.slips.is_empty()
            && found
                .accounts
                .iter()
                .all(|account| account.graded > 10 && account.graded < record.steps().len() / 2)
    );
}

#[test]
fn the_ladder_is_in_the_order_of_measured_strength() {
    let wins = |kind: Kind| {
        let against = |other: Kind| {
            let mut players = [kind, other].map(Kind::player);
            let won = |seed: &u64| {
                players.reverse();
                let game = Game::new(Rules::default(), 2).unwrap();
                Table::new(game, Seed::from(*seed)).run(&mut players, 100_000)
                    == Some(1 - *seed as usize % 2)
            };
            (0..600).filter(won).count()
        };
        against(Kind::Steady) + against(Kind::Todd)
    };
    let measured = Kind::BY_STRENGTH.map(wins);
    assert!(
        measured.is_sorted() && Kind::ALL.iter().all(|kind| Kind::BY_STRENGTH.contains(kind)),
        "{measured:?}"
    );
    assert_eq!(
        [Kind::Steady, Kind::Sharp, Kind::Todd].map(Kind::next),
        [Some(Kind::Sharp), Some(Kind::Todd), None]
    );
}

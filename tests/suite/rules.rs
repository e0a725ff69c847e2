//! The state machine, against a second reading of the rules and against itself.

use std::collections::{BTreeMap, BTreeSet};

use farkle::rules::{
    Alike, Dice, DiceCount, Game, Move, Need, Refusal, Rules, Scorepad, Seat, Settings, Shortfall,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn dice(faces: &str) -> Dice {
    faces.parse().unwrap()
}

/// What a set is worth after a keep, written straight from the rules page.
fn naive(held: &[u8], worth: u64, keep: &[u8]) -> Option<u64> {
    let mut all = [held, keep].concat();
    all.sort_unstable();
    if all == [1, 2, 3, 4, 5, 6] {
        return Some(1000);
    }
    let mut points = 0;
    for face in 1..=6 {
        let count = keep.iter().filter(|kept| **kept == face).count() as u64;
        let triple = if face == 1 { 1000 } else { 100 * u64::from(face) };
        points += count / 3 * triple
            + match face {
                _ if count.is_multiple_of(3) => 0,
                1 => count % 3 * 100,
                5 => count % 3 * 50,
                _ => return None,
            };
    }
    match (all == [all[0]; 6], all[0]) {
        (true, 1) => Some(if held.is_empty() { 10_000 } else { 5000 }),
        (true, face) => Some(u64::from(face) * if held.is_empty() { 1000 } else { 500 }),
        (false, _) => Some(worth + points),
    }
}

#[test]
fn every_reachable_set_scores_every_throw_as_a_naive_scorer_does() {
    let mut start = Game::new(Rules::default(), 2).unwrap();
    start.play(Move::Roll(Dice::NONE)).unwrap();
    let mut waiting = vec![start];
    let mut seen = BTreeSet::new();
    while let Some(game) = waiting.pop() {
        let held: Vec<u8> = game.held().faces().collect();
        for (throw, _) in Dice::throws(6 - held.len()) {
            let faces: Vec<u8> = throw.faces().collect();
            let keeps = (1..1 << faces.len()).map(|mask| {
                (0..faces.len())
                    .filter(|at| mask >> at & 1 == 1)
                    .map(|at| faces[at])
                    .collect::<Vec<_>>()
            });
            let expected: BTreeMap<Dice, u64> = keeps
                .filter_map(|keep| {
                    Some((Dice::new(&keep).unwrap(), naive(&held, game.pot(), &keep)?))
                })
                .collect();
            let mut thrown = game.clone();
            thrown.throw(throw).unwrap();
            assert_eq!(thrown.thrown().is_none(), expected.is_empty(), "{held:?} then {throw}");
            if expected.is_empty() {
                continue;
            }
            let rolls = thrown
                .moves()
                .into_iter()
                .filter_map(|mv| if let Move::Roll(keep) = mv { Some(keep) } else { None });
            assert_eq!(
                rolls
                    .map(|keep| (keep, thrown.pot_after(keep).unwrap()))
                    .collect::<BTreeMap<_, _>>(),
                expected
            );
            assert_eq!(expected[&thrown.all_that_score()], *expected.values().max().unwrap());
            for keep in expected.keys().filter(|keep| held.len() + keep.len() < 6) {
                let mut next = thrown.clone();
                next.play(Move::Roll(*keep)).unwrap();
                if seen.insert((next.held(), next.pot())) {
                    waiting.push(next);
                }
            }
        }
    }
    assert!(seen.contains(&(dice("111"), 300)) && seen.contains(&(dice("111"), 1000)));
}

#[test]
fn the_chances_of_a_farkle() {
    let chances = [
        ("", 5, 162),
        ("1", 25, 324),
        ("11", 17, 108),
        ("15", 5, 36),
        ("111", 5, 18),
        ("1115", 4, 9),
        ("11155", 2, 3),
        ("111555", 5, 162),
    ];
    for (held, ways, of) in chances {
        assert_eq!(
            Rules::default().farkle_chance(dice(held)),
            f64::from(ways) / f64::from(of),
            "{held}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn only_listed_moves_play_and_the_record_replays(seats in 2..6usize, picks in prop::collection::vec(any::<(u16, [u8; 6])>(), 120)) {
        let keeps: Vec<Dice> = (0..=6).flat_map(Dice::throws).map(|throw| throw.0).collect();
        let every = keeps.iter().flat_map(|keep| [Move::Roll(*keep), Move::Stay(*keep)]).chain([Move::Steal, Move::Pass, Move::Forfeit]);
        let mut game = Game::new(Rules::default().with_target(3000).unwrap(), seats).unwrap();
        let mut text = format!("farkle 1\nrule target 3000\n{}", "player P\n".repeat(seats));
        for (pick, faces) in picks {
            let moves = game.moves();
            let before = game.clone();
            for mv in every.clone() {
                prop_assert_eq!(game.play(mv).is_ok(), moves.contains(&mv));
                if moves.contains(&mv) {
                    game = before.clone();
                }
                prop_assert_eq!(&game, &before);
            }
            prop_assert!(game.throw(dice("1")).is_err() && game == before);
            let Some(others) = moves.len().checked_sub(1) else { break };
            let mv = if pick % 97 == 0 { Move::Forfeit } else { moves[usize::from(pick) % others] };
            game.play(mv).unwrap();
            let mut throw = Dice::NONE;
            if let Need::Dice(count) = game.need() {
                throw = Dice::new(&faces.map(|face| face % 6 + 1)[..count]).unwrap();
                game.throw(throw).unwrap();
            }
            text += &match mv {
                Move::Roll(Dice::NONE) => format!("roll {throw}\n"),
                Move::Roll(keep) => format!("keep {keep}\nroll {throw}\n"),
                Move::Stay(keep) => format!("keep {keep}\nstay\n"),
                Move::Steal => format!("steal {throw}\n"),
                Move::Pass => "pass\n".into(),
                _ => "forfeit\n".into(),
            };
            prop_assert!(game.scorepad().scores().iter().all(|score| score % 50 == 0));
        }
        let record = farkle::record::Record::parse(text.as_bytes()).unwrap();
        prop_assert_eq!(record.game(), &game);
    }
}

/// A game under changed settings, everyone in, after throws (all that score kept) and words.
fn played(
    change: impl FnOnce(&mut Settings),
    scores: &[i64],
    script: &str,
) -> Result<Game, Refusal> {
    let mut settings = Settings::default();
    change(&mut settings);
    let pad = Scorepad::new(&scores.iter().map(|score| (*score, true)).collect::<Vec<_>>())?;
    let mut game = Game::from_scorepad(Rules::new(settings).unwrap(), pad)?;
    for word in script.split(' ') {
        let keep = game.all_that_score();
        if word == "stay" {
            game.play(Move::Stay(keep))?;
        } else {
            game.play(if game.offer().is_some() { Move::Steal } else { Move::Roll(keep) })?;
            game.throw(dice(word))?;
        }
    }
    Ok(game)
}

#[test]
fn house_readings_of_the_rulings() {
    let scores = |game: Result<Game, Refusal>| game.unwrap().scorepad().scores().to_vec();
    assert_eq!(
        scores(played(|s| s.shortfall = Shortfall::Lose, &[100, 2000, 200], "223346")),
        [0, 1550, 0]
    );
    assert_eq!(scores(played(|s| s.penalty = 170, &[0, 0, 0], "223346")), [0, 100, 70]);
    assert_eq!(
        scores(played(|s| s.dice_count = DiceCount::Turn, &[0, 0], "123456 122346 stay")),
        [1200, 0]
    );
    assert!(matches!(
        played(|s| s.min_stay = 350, &[0, 0], "333246 stay"),
        Err(Refusal::PotTooSmall { .. })
    ));
    assert!(
        played(|s| s.run_across_throws = false, &[0, 0], "152234 2346").unwrap().offer().is_some()
    );
    assert_eq!(
        scores(played(|s| s.four_of_a_kind = Alike::Double, &[0, 0], "444423 stay")),
        [800, 0]
    );
    assert_eq!(scores(played(|s| s.reset = false, &[50, 100], "111234 223 346")), [50, 100]);
    let reset = played(|s| s.reset_leaves_in = true, &[50, 100], "111234 223 346").unwrap();
    assert!(reset.scorepad().is_in(Seat::new(1)) && reset.scorepad().scores() == [0, 0]);
    let mut strict = played(|s| s.keep_all = true, &[0, 0], "152234").unwrap();
    assert_eq!(strict.play(Move::Roll(dice("1"))), Err(Refusal::MustKeepAll(dice("15"))));
}

#[test]
fn a_last_round_gives_each_other_player_one_turn_to_beat_and_not_tie() {
    let last = |script| played(|s| s.last_round = true, &[9000, 9000, 9000], script).unwrap();
    assert_eq!(last("111234 stay").winner(), None);
    assert_eq!(last("111234 stay 111234 stay 111234 223").winner(), Some(Seat::new(0)));
    assert_eq!(last("222346 stay 111234 stay 111523 stay").winner(), None);
    assert_eq!(
        last("222346 stay 111234 stay 111523 stay 222346 stay").winner(),
        Some(Seat::new(2))
    );
}

#[test]
fn points_saturate() {
    let script = format!("{}stay", "123456 ".repeat(80));
    assert_eq!(played(|_| (), &[50, 0], &script).unwrap().scorepad().scores(), [i64::MAX, 0]);
}

#[test]
fn a_first_throw_under_kingdom_come_averages_the_known_figure() {
    let mut settings = Settings::default();
    settings.four_of_a_kind = Alike::Double;
    settings.five_of_a_kind = Alike::Double;
    settings.six_of_a_kind = Alike::Double;
    settings.run = 1500;
    settings.low_run = 500;
    settings.high_run = 750;
    let mut start = Game::new(Rules::new(settings).unwrap(), 2).unwrap();
    start.play(Move::Roll(Dice::NONE)).unwrap();
    let points = |(throw, ways): (Dice, u32)| {
        let mut game = start.clone();
        game.throw(throw).unwrap();
        game.pot_after(game.all_that_score()).unwrap() * u64::from(ways)
    };
    assert_eq!(
        format!("{:.2}", Dice::throws(6).map(points).sum::<u64>() as f64 / 46_656.0),
        "399.11"
    );
}

#[test]
fn a_score_below_zero_is_reported_as_it_is() {
    let game = played(|s| s.lowest_score = -2500, &[300, 0], "223346").unwrap();
    assert_eq!(game.scorepad().scores(), [-700, 0]);
}

#[test]
fn a_removal_settles_whatever_the_removed_seat_was_part_of() {
    let game = |rules: &str, moves: &str| {
        let seats = "player A\nplayer B\nplayer C\nscores 500 500 500\nin yes yes yes";
        let text =
            format!("farkle 1\nrule target 2000\n{rules}\n{seats}\n{}", moves.replace("; ", "\n"));
        farkle::record::Record::parse(text.as_bytes()).unwrap().game().clone()
    };
    let offered = "roll 111234; roll 234";
    assert!(game("", offered).offer().is_some());
    assert_eq!(game("", &format!("{offered}; remove 1")).offer(), None);
    assert_eq!(game("", "roll 111234; remove 2").thrown(), "111234".parse().ok());
    assert_eq!(game("", "roll 111234; remove 1").seat().index(), 1);
    assert_eq!(game("", "remove 3; remove 1").winner().map(|seat| seat.index()), Some(1));
    let leader_gone = game("rule last_round yes", "roll 111555; stay; remove 1");
    assert_eq!((leader_gone.scorepad().leader(), leader_gone.winner()), (None, None));
    let after_a_wait = game("", "sit out 3; roll 111234; remove 2; sit in 3; stay");
    assert_eq!(after_a_wait.scorepad().scores(), [1500, 500, 500]);
    assert_eq!(game("", "sit out 2; sit out 3; remove 1; sit in 2; sit in 3").seat().index(), 1);
}

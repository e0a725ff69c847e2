//! Property tests of the AIs and the solver, under random rules.

use std::cell::Cell;

use proptest::prelude::*;

use super::Kind;
use crate::coach::Review;
use crate::gods::seeded_table;
use crate::record::{DiceMode, Header, Occupant, Record};
use crate::rules::arbitrary::{any_rules, runner, wild_rules};
use crate::rules::{Game, Move, Points, Rules, Seat};
use crate::solver::{Advisor, Engine, WaitForSolver};
use crate::table::{Seed, Table};

#[test]
fn every_ai_plays_any_valid_rules_and_takes_a_win() {
    let play = |(rules, seats, seed): (Rules, usize, u64)| {
        let kinds: Vec<Kind> = Kind::ALL
            .iter()
            .cycle()
            .skip(seed as usize % Kind::ALL.len())
            .take(seats)
            .copied()
            .collect();
        let names = kinds.iter().map(|kind| Occupant::person(kind.word())).collect();
        let mut record =
            Record::new(Header { gods: true, ..Header::new(rules.clone(), names) }).unwrap();
        let mut table = seeded_table(record.history.view_at(0), &Seed::from(seed));
        let mut players: Vec<_> =
            kinds.iter().map(|kind| kind.player_with(WaitForSolver::No)).collect();
        while table.game().winner().is_none() && table.game().turns() < 60 {
            let game = table.game().clone();
            let decision = players[game.seat()].decide(table.view());
            let wins = |mv: &Move| matches!(*mv, Move::Stay(keep) if game.stay_wins(keep));
            prop_assert!(
                decision.mv != Move::Forfeit && wins(&decision.mv) == game.moves().iter().any(wins),
                "{:?}",
                kinds[game.seat()]
            );
            record.push(table.play(decision).unwrap()).unwrap();
        }
        // No rule's name may be taken for another line of the header.
        let by_hand = Header { gods: false, dice: DiceMode::Manual, ..record.header.clone() };
        prop_assert!(
            Record::parse(by_hand.lines().as_bytes()).is_ok_and(|read| read.header.rules == rules)
        );
        let read = Record::parse(record.to_string().as_bytes()).unwrap();
        prop_assert_eq!(read.game(), table.game());
        let review = Review::in_full(&record, &mut Advisor::impatient(), |_, _| ());
        let mut chances = review.snapshots.iter().flat_map(|snapshot| &snapshot.chances);
        prop_assert!(chances.all(|chance| (0.0..1.001).contains(chance)));
        Ok(())
    };
    runner(150).run(&(wild_rules(), 2..8usize, any::<u64>()), play).unwrap();
}

#[test]
fn whatever_is_called_exact_holds_a_turn_ahead_and_todd_does_not_lose_by_it() {
    let fifties = |most: Points| (1..=most).prop_map(|count| count * 50);
    // Where many things score nothing, a game can be all but endless.
    let points = prop_oneof![2 => Just(0), 3 => fifties(8)];
    let rules = any_rules(points.boxed(), fifties(16).boxed());
    let exact = Cell::new(0);
    let estimated = Cell::new(0);
    let check = |(rules, seed): (Rules, u64)| {
        // The oracle cannot follow turns that run on and on.
        let s = rules.settings();
        prop_assume!(!(s.has_last_round() && s.bonus > 0));
        prop_assume!(!(s.hot_dice_must_roll && (s.has_last_round() || s.no_score > 0)));
        let engine = Engine::shared(&rules);
        let start = Game::new(rules, 2).unwrap();
        let mut advisor = Advisor::new().using(engine.clone());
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
            table.run(&mut players, turns);
            let view = table.view();
            let game = table.game();
            if game.winner().is_none() && game.offer().is_none() {
                let said = advisor.advise(view);
                let played = engine.one_turn_ahead(game);
                prop_assert!(
                    said.exact && (f64::from(said.moves[0].win) - played).abs() < 1e-4,
                    "{said:?}, not {played}, in {game:?}"
                );
            }
        }
        // The players swap seats after each game.
        let mut losses = |games: u64| {
            let lost = (0..games).filter(|game| {
                players.reverse();
                Table::new(start.clone(), Seed::from(seed).child(*game)).run(&mut players, 2000)
                    == Some(Seat::new(*game as usize % 2))
            });
            lost.count()
        };
        // A doubtful result gets more games. For evenly matched players, 2,130 is four standard errors out.
        prop_assert!(losses(400) < 215 || losses(4000) < 2130, "todd loses to {other}");
        Ok(())
    };
    runner(60).run(&(rules, any::<u64>()), check).unwrap();
    assert!(exact.get() >= 30 && estimated.get() >= 1, "{exact:?} exact, {estimated:?} estimated");
}

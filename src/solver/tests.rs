//! Chances under the Gods, against every pair of throws played through the state machine.

use std::collections::HashMap;

use super::Advisor;
use crate::gods::Spell;
use crate::record::Record;
use crate::rules::{Dice, Game, Move, Need, Points, Seat, Set};
use crate::table::{Decision, View};

/// Plays out a last turn, whose every end is a sure win or a sure loss.
#[derive(Default)]
struct LastTurn {
    known: HashMap<(Set, Points, Option<Spell>, usize, bool), f64>,
}

impl LastTurn {
    fn best(&mut self, game: &Game, spell: Option<Spell>, left: usize) -> f64 {
        if let Some(winner) = game.winner() {
            return f64::from(winner == Seat::SECOND);
        }
        if game.winning_stay().is_some() {
            return 1.0;
        }
        let mut best: f64 = 0.0;
        for mv in game.moves().into_iter().filter(|mv| matches!(mv, Move::Roll(_))) {
            for pray in [false, left > 0] {
                best = best.max(self.after(game, Decision::new(mv, pray), spell, left));
            }
        }
        best
    }

    fn after(&mut self, game: &Game, decision: Decision, spell: Option<Spell>, left: usize) -> f64 {
        let game = game.after(decision.mv).unwrap();
        let Need::Dice(count) = game.need() else { return self.best(&game, None, left) };
        let key = (game.set(), game.pot(), spell, left, decision.pray);
        if let Some(known) = self.known.get(&key) {
            return *known;
        }
        // The chances of a blessing and of a curse, as the rules give them.
        let (blessed, cursed, left) = match spell {
            _ if decision.pray => (3.0 / 4.0, 1.0 / 4.0, left - 1),
            None => (1.0 / 24.0, 1.0 / 24.0, left),
            Some(Spell::Blessed) => (4.0 / 6.0, 1.0 / 6.0, left),
            Some(Spell::Cursed) => (1.0 / 6.0, 4.0 / 6.0, left),
        };
        let mut outcomes = Vec::new();
        for (throw, ways) in Dice::throws(count) {
            let mut thrown = game.clone();
            thrown.throw(throw).unwrap();
            let values = [Some(Spell::Blessed), None, Some(Spell::Cursed)]
                .map(|spell| self.best(&thrown, spell, left));
            outcomes.push((
                game.best_gain(throw),
                f64::from(ways) / 6f64.powi(count as i32),
                values,
            ));
        }
        let mut sum = 0.0;
        for first in &outcomes {
            for second in &outcomes {
                let (better, worse) =
                    if second.0 > first.0 { (second, first) } else { (first, second) };
                let value = blessed * better.2[0]
                    + (1.0 - blessed - cursed) * first.2[1]
                    + cursed * worse.2[2];
                sum += first.1 * second.1 * value;
            }
        }
        self.known.insert(key, sum);
        sum
    }
}

fn view(lines: &str) -> View {
    Record::parse(format!("farkle 1\nplayer A\nplayer B\n{lines}").as_bytes())
        .unwrap()
        .view()
        .clone()
}

#[test]
fn a_last_turn_has_its_true_chance_under_every_spell_and_prayer() {
    // The second seat must bank 1,050, which can take hot dice and a second set.
    let plain = view(
        "rule target 1000\nrule last_round yes\nrule steal no\nin yes yes\nroll 111234\nstay\nroll 115234",
    );
    let mut truth = LastTurn::default();
    let mut advisor = Advisor::new();
    for spell in [None, Some(Spell::Blessed), Some(Spell::Cursed)] {
        for left in [0, 1, 3] {
            let view = plain.clone().with_prayers(spell, &[3, left]);
            for mv in view.game().moves().into_iter().filter(|mv| matches!(mv, Move::Roll(_))) {
                for decision in [false, left > 0].map(|pray| Decision::new(mv, pray)) {
                    let stated = f64::from(advisor.value(&view, decision));
                    let truth = truth.after(view.game(), decision, spell, left);
                    assert!(
                        (stated - truth).abs() < 1e-4,
                        "{spell:?} {left} {decision:?}: {stated}, {truth}"
                    );
                }
            }
        }
    }
}

#[test]
fn with_no_spell_and_no_prayers_a_move_is_worth_about_what_it_is_without_the_gods() {
    let rules =
        ["", "rule exact_finish yes\n", "rule hot_dice_must_roll yes\n", "rule piggyback yes\n"];
    for rules in rules {
        for moves in ["roll 115234", "roll 111555", "roll 111234\nroll 234", "roll 555234\nstay"] {
            let plain =
                view(&format!("{rules}player C\nscores 8400 7000 500\nin yes yes yes\n{moves}"));
            let under_gods = plain.clone().with_prayers(None, &[0, 0, 0]);
            let mut advisor = Advisor::impatient();
            for ranked in advisor.advise(&plain).moves {
                let value = advisor.value(&under_gods, ranked.decision);
                assert!((value - ranked.win).abs() < 0.003, "{rules}{moves}: {value}, {ranked:?}");
            }
        }
    }
}

#[test]
fn a_prayer_is_saved_on_a_small_pot_and_spent_on_a_large_one() {
    let mut advisor = Advisor::new();
    let mut prays = |moves: &str| {
        let view = view(&format!("gods on\ngods fickle\nscores 3000 3000\nin yes yes\n{moves}"));
        advisor.advise(&view).moves[0].decision.pray
    };
    assert!(!prays("") && !prays("roll 122346"));
    assert!(prays("roll 111555\nroll 111234\nroll 234"));
}

//! Positions for practising a habit, found in seeded games.

use std::collections::HashSet;

use super::{Dilemma, GradedMove, Habit};
use crate::ai::Kind;
use crate::gods::seeded_table;
use crate::record::{Header, Occupant, Record};
use crate::rules::{Dice, Game, Points, Rules, Score, Seat};
use crate::solver::{Advisor, WaitForSolver};
use crate::table::{Decision, Seed, View};

/// How many games are searched for one position, and how many steps of each.
const GAMES: usize = 60;
const STEPS: usize = 400;

pub(super) struct FreshPositions {
    /// The pupil and a rival, under the current rules.
    pub table: Header,
    seed: Seed,
    advisor: Advisor,
    games: u64,
    /// The dice held and thrown, the pot and the lead of each position so far.
    given: HashSet<(Dice, Option<Dice>, Points, Score)>,
}

impl FreshPositions {
    pub fn new(pupil: &str, rules: Rules, seed: Seed, advisor: Advisor) -> Self {
        let rival = Occupant { name: "Rival".into(), bot: Some(Kind::Todd.word().into()) };
        let table = Header::new(rules, vec![Occupant::person(pupil), rival]);
        Self { table, seed, advisor, games: 0, given: HashSet::new() }
    }

    /// A number that is new with each position, for whatever else has to be left to chance.
    pub fn luck(&self) -> u64 {
        self.seed.child(self.games).number()
    }

    /// Notes that a position has been set. Returns whether that is the first time.
    pub fn note(&mut self, game: &Game) -> bool {
        self.given.insert((game.held(), game.thrown(), game.pot(), game.lead()))
    }

    /// A game up to a new position where the habit's move is clearly wrong if `is_trap`, and otherwise clearly right.
    pub fn find(&mut self, habit: Habit, is_trap: bool) -> Option<Record> {
        let gods = habit == Habit::PrayedAtTheWrongTime;
        // One who never prays always has a prayer to decide about.
        let pupil = if gods { Kind::Skeptic } else { Kind::Sharp };
        let mut players = [pupil, Kind::Todd].map(|kind| kind.player_with(WaitForSolver::No));
        for _ in 0..GAMES {
            self.games += 1;
            let mut record = Record::new(Header { gods, ..self.table.clone() }).ok()?;
            let mut table = seeded_table(record.start().clone(), &self.seed.child(self.games));
            for played in std::iter::from_fn(|| table.step(&mut players)).take(STEPS) {
                record.push(played.step).ok()?;
            }
            let steps = record.steps().len();
            let from = self.luck() as usize % steps.max(1);
            let found = (from..steps).chain(0..from).find(|step| {
                let view = record.history.view_at(*step);
                self.is_trap(habit, &view) == Some(is_trap) && self.note(view.game())
            });
            if let Some(step) = found {
                return Some(record.up_to(step));
            }
        }
        None
    }

    /// Whether the habit's move is wrong here. `None` unless the pupil faces the habit's dilemma, with an
    /// answer that is clear but not obvious.
    fn is_trap(&mut self, habit: Habit, view: &View) -> Option<bool> {
        let game = view.game();
        let fits_the_lead = habit != Habit::StoleWhenAhead || game.lead() > 0;
        if game.seat() != Seat::FIRST || !game.has_choice() || !fits_the_lead {
            return None;
        }
        let advice = self.advisor.advise(view);
        let best = advice.moves.first()?.decision;
        // Whether to stay is asked only where the dice that the table has chosen are the right ones.
        if habit.dilemma() == Dilemma::Stay && best.mv.keep() != game.all_that_score() {
            return None;
        }
        let others = advice.moves.iter().map(|ranked| ranked.decision);
        let other_prayer =
            Some(Decision::new(best.mv, !best.pray)).filter(|other| view.check(*other).is_ok());
        let mut others = other_prayer.into_iter().chain(others);
        let other =
            others.find(|other| habit.leans_to(game, *other) != habit.leans_to(game, best))?;
        let graded = GradedMove::of(&mut self.advisor, view, other)?;
        let teaches = graded.habit.dilemma() == habit.dilemma()
            && graded.is_mistake(game)
            && !graded.is_blunder(game);
        teaches.then(|| !habit.leans_to(game, best))
    }
}

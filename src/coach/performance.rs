//! How well someone played, in one game or in many.

use std::collections::BTreeMap;

use super::{GradedMove, Habit};
use crate::rules::Game;

/// A loss from which a decision is marked as a mistake, in a game of the usual [weight](weight).
const MISTAKE: f32 = 0.005;

/// Each grade, and the chance given up a decision below which it is earned.
const GRADES: [(&str, f32); 6] =
    [("A+", 0.0005), ("A", 0.0015), ("B", 0.004), ("C", 0.0075), ("D", 0.0125), ("E", f32::MAX)];

/// What to multiply a loss in this game by, to compare it with one in a game to 10,000. The same
/// player loses more by each decision in a short game, and about as much at any size of table.
fn weight(game: &Game) -> f32 {
    (game.rules().settings().target.min(20_000) as f32 / 10_000.0).sqrt()
}

impl GradedMove {
    /// Whether it cost enough to be marked, and practised.
    pub fn is_mistake(&self, game: &Game) -> bool {
        self.cost() * weight(game) >= MISTAKE
    }

    /// Whether it is near enough to the best to pass as an answer.
    pub fn is_right(&self, game: &Game) -> bool {
        self.cost() * weight(game) < MISTAKE / 5.0
    }
}

/// A place among the grades, from 0 for the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grade(usize);

impl Grade {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..GRADES.len()).map(Self)
    }

    pub fn letter(self) -> &'static str {
        GRADES[self.0].0
    }
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Performance {
    /// Those with more than one move open, but for the next.
    pub decisions: usize,
    /// The decisions that followed a hint or the tutor, which are not graded.
    pub assisted: usize,
    /// How many of the graded decisions were judged by the estimate.
    pub estimated: usize,
    /// The chance given up, by the [weight] of its games.
    weighted: f32,
    /// How often each habit showed, and the chance that it cost.
    habits: BTreeMap<Habit, (usize, f32)>,
}

impl Performance {
    pub(super) fn note(&mut self, game: &Game, graded: &GradedMove) {
        self.decisions += 1;
        self.estimated += usize::from(!graded.exact);
        if graded.cost() > 0.0 {
            self.weighted += graded.cost() * weight(game);
            self.count(graded.habit, (1, graded.cost()));
        }
    }

    pub fn add(&mut self, other: &Self) {
        (self.decisions, self.weighted) =
            (self.decisions + other.decisions, self.weighted + other.weighted);
        self.assisted += other.assisted;
        self.estimated += other.estimated;
        other.habits.iter().for_each(|(habit, more)| self.count(*habit, *more));
    }

    fn count(&mut self, habit: Habit, (times, cost): (usize, f32)) {
        let sum = self.habits.entry(habit).or_default();
        *sum = (sum.0 + times, sum.1 + cost);
    }

    /// The chance of winning given up in all.
    pub fn given(&self) -> f32 {
        self.habits.values().fold(0.0, |sum, habit| sum + habit.1)
    }

    /// The same, for each decision.
    pub fn rate(&self) -> Option<f32> {
        (self.decisions > 0).then(|| self.given() / self.decisions as f32)
    }

    pub fn grade(&self) -> Option<Grade> {
        let rate = (self.decisions > 0).then(|| self.weighted / self.decisions as f32)?;
        GRADES.iter().position(|(_, below)| rate < *below).map(Grade)
    }

    /// Each habit with its count and its cost, the costliest first.
    pub fn habits(&self) -> Vec<(Habit, usize, f32)> {
        let mut habits: Vec<_> =
            self.habits.iter().map(|(habit, (times, cost))| (*habit, *times, *cost)).collect();
        habits.sort_by(|a, b| b.2.total_cmp(&a.2));
        habits
    }
}

//! How well someone played, in one game or in many.

use std::collections::BTreeMap;

use super::{GradedMove, Habit};
use crate::rules::{Game, Points};

/// The least chance of winning lost, after scaling by [`weight`], that makes a decision a mistake.
const MISTAKE: f32 = 0.005;

/// How far out the estimate may be about a cost, after the same scaling. It is further out about once in a
/// hundred moves.
const ESTIMATE_ERROR: f32 = 0.01;

/// A loss of this much is a blunder, and one of less than `AS_GOOD` is a right answer in practice.
const BLUNDER: f32 = 10.0 * MISTAKE;
const AS_GOOD: f32 = MISTAKE / 5.0;
/// The target at which a loss has a weight of 1, and the one from which the weight grows no more.
const USUAL_TARGET: f32 = 10_000.0;
const LONG_TARGET: Points = 20_000;
/// Fewer decisions than this say too little about a player for a grade.
pub(crate) const FEWEST_GRADED: usize = 10;

/// Each grade, with the limit that the mean weighted loss per decision must be below to earn it.
const GRADES: [(&str, f32); 6] =
    [("A+", 0.0005), ("A", 0.0015), ("B", 0.004), ("C", 0.0075), ("D", 0.0125), ("E", f32::MAX)];

/// The factor that makes a loss in this game comparable with one in a game to 10,000. The same
/// player loses more per decision in a short game. The number of seats makes little difference.
fn weight(game: &Game) -> f32 {
    (game.rules().settings().target.min(LONG_TARGET) as f32 / USUAL_TARGET).sqrt()
}

impl GradedMove {
    /// Whether the move cost enough to be listed as a mistake, and practised.
    pub fn is_mistake(&self, game: &Game) -> bool {
        self.cost() * weight(game) >= MISTAKE && self.is_sure(game)
    }

    /// Whether the move is surely worse than the best, and not just by the estimate's error.
    pub fn is_sure(&self, game: &Game) -> bool {
        self.exact || self.cost() * weight(game).min(1.0) >= ESTIMATE_ERROR
    }

    /// Whether the move is so bad that nobody would need to practise avoiding it.
    pub fn is_blunder(&self, game: &Game) -> bool {
        self.cost() * weight(game) >= BLUNDER
    }

    /// Whether the move is close enough to the best to count as a right answer in practice.
    pub fn is_right(&self, game: &Game) -> bool {
        self.cost() * weight(game) < AS_GOOD || !self.is_sure(game)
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
    /// The decisions that [`GradedMove::of_step`] grades, not counting the `assisted` ones.
    pub decisions: usize,
    /// The decisions that followed a hint or the tutor, which are not graded.
    pub assisted: usize,
    /// The total cost of the assisted decisions.
    pub assisted_cost: f32,
    /// How many of the graded decisions were judged by the estimate.
    pub estimated: usize,
    /// The total chance of winning lost, with each loss scaled by the [`weight`] of its game.
    weighted: f32,
    /// How often each habit showed, and the chance that it cost.
    habits: BTreeMap<Habit, (usize, f32)>,
}

impl<'a> std::iter::Sum<&'a Self> for Performance {
    fn sum<I: Iterator<Item = &'a Self>>(games: I) -> Self {
        let mut sum = Self::default();
        for game in games {
            sum.add(game);
        }
        sum
    }
}

impl Performance {
    pub(super) fn note(&mut self, game: &Game, graded: &GradedMove) {
        self.decisions += 1;
        self.estimated += usize::from(!graded.exact);
        if graded.cost() > 0.0 {
            self.weighted += graded.cost() * weight(game);
            self.count(graded.habit, 1, graded.cost());
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.decisions += other.decisions;
        self.weighted += other.weighted;
        self.assisted += other.assisted;
        self.assisted_cost += other.assisted_cost;
        self.estimated += other.estimated;
        for (&habit, &(times, cost)) in &other.habits {
            self.count(habit, times, cost);
        }
    }

    fn count(&mut self, habit: Habit, times: usize, cost: f32) {
        let (all_times, all_cost) = self.habits.entry(habit).or_default();
        *all_times += times;
        *all_cost += cost;
    }

    /// The total chance of winning lost.
    pub fn total_cost(&self) -> f32 {
        self.habits.values().fold(0.0, |sum, habit| sum + habit.1)
    }

    /// The mean chance of winning lost per graded decision. `None` if there were no such decisions.
    pub fn rate(&self) -> Option<f32> {
        (self.decisions > 0).then(|| self.total_cost() / self.decisions as f32)
    }

    pub fn grade(&self) -> Option<Grade> {
        if self.decisions < FEWEST_GRADED {
            return None;
        }
        let rate = self.weighted / self.decisions as f32;
        GRADES.iter().position(|(_, below)| rate < *below).map(Grade)
    }

    /// How often a habit showed, and the chance that it cost.
    pub fn tally(&self, habit: Habit) -> (usize, f32) {
        self.habits.get(&habit).copied().unwrap_or_default()
    }

    /// Each habit with its count and its cost, the costliest first.
    pub fn habits(&self) -> Vec<(Habit, usize, f32)> {
        let mut habits: Vec<_> =
            self.habits.iter().map(|(habit, (times, cost))| (*habit, *times, *cost)).collect();
        habits.sort_by(|a, b| b.2.total_cmp(&a.2));
        habits
    }
}

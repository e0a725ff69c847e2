//! The Farkle Gods: a hidden mood that chooses between throws, and nothing else.
//!
//! Pleased, they bless a prayer: of two throws, the one that could add more to the pot stands.
//! Wrathful, they curse it, and the other stands. Indifferent, they let one plain throw stand.
//! After each prayer, and whenever play moves to another seat, the mood stays with chance 1/2
//! and moves to each of the others with chance 1/4.
//!
//! [`Gods`] is a layer over another [`DiceSource`], and [`Table::with_gods`] is the short way to use it.

mod layer;

pub use layer::Gods;
pub(crate) use layer::{discarded_throw, seeded_dice, seeded_table};

use crate::rules::{Dice, Game};
pub use crate::table::Verdict;
use crate::table::View;
#[cfg(doc)]
use crate::table::{DiceSource, Table};

/// How much of what is known of the mood outlasts one shift: the chance that it stays, less that of one move.
const MEMORY: f64 = 0.25;
/// The shifts after which what is left is too small to count.
const FORGOTTEN_AFTER: u64 = 30;

/// A mood is named by the verdict that a prayer would get.
impl Verdict {
    /// The mood at the start, from a number that is uniform modulo 3.
    fn first(draw: u32) -> Self {
        Self::ALL[draw as usize % 3]
    }

    /// The mood after one shift, from a number that is uniform modulo 4.
    fn shifted(self, draw: u32) -> Self {
        // How far round the moods it moves: half of the draws leave it where it is.
        const MOVES: [usize; 4] = [0, 0, 1, 2];
        Self::ALL[(self as usize + MOVES[draw as usize % 4]) % 3]
    }

    /// Which of two throws of the game's free dice stands.
    fn choose(self, game: &Game, first: Dice, second: Dice) -> Dice {
        let second_is_better = game.best_gain(second) > game.best_gain(first);
        match (self, second_is_better) {
            (Self::Blessed, true) | (Self::Cursed, false) => second,
            _ => first,
        }
    }
}

impl View {
    /// What is known of the Gods' mood, if they are at this table.
    pub fn omen(&self) -> Option<Omen> {
        let prayers = self.prayers();
        if !prayers.are_taken {
            return None;
        }
        let Some((verdict, handovers)) = prayers.last else { return Some(Omen::default()) };
        // One shift followed the prayer itself.
        let shifts = 1 + self.handovers() - handovers;
        Some(Omen { last: Some(verdict), shifts })
    }
}

/// All that the table knows of the mood: the last verdict, and how stale it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Omen {
    last: Option<Verdict>,
    /// How often the mood has shifted since.
    shifts: u64,
}

impl Omen {
    /// The verdict on the latest prayer.
    pub fn last(&self) -> Option<Verdict> {
        self.last
    }

    /// The chance that a prayer made now gets this verdict.
    pub fn chance(&self, verdict: Verdict) -> f64 {
        let Some(last) = self.last else { return 1.0 / 3.0 };
        let memory = MEMORY.powi(self.shifts.min(FORGOTTEN_AFTER) as i32);
        (1.0 - memory) / 3.0 + if verdict == last { memory } else { 0.0 }
    }

    /// How much likelier a blessing is than a curse.
    pub(crate) fn edge(&self) -> f64 {
        self.chance(Verdict::Blessed) - self.chance(Verdict::Cursed)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::{Move, Rules};

    /// A game about to throw, after these throws with all that score kept.
    fn rolling(throws: &[&str]) -> Game {
        let mut game = Game::new(Rules::default(), 2).unwrap();
        game.play(Move::Roll(Dice::NONE)).unwrap();
        for throw in throws {
            game.throw(throw.parse().unwrap()).unwrap();
            game.play(Move::Roll(game.all_that_score())).unwrap();
        }
        game
    }

    #[test]
    fn a_prayer_under_an_unknown_mood_has_exactly_a_throws_odds() {
        let sets: [&[&str]; 7] =
            [&[], &["122334"], &["152234"], &["112234"], &["222346"], &["222146"], &["222156"]];
        for game in sets.map(rolling) {
            let free = game.free();
            let mut prayed = HashMap::new();
            for (first, first_ways) in Dice::throws(free) {
                for (second, second_ways) in Dice::throws(free) {
                    for mood in Verdict::ALL {
                        *prayed.entry(mood.choose(&game, first, second)).or_insert(0) +=
                            u64::from(first_ways * second_ways);
                    }
                }
            }
            for (throw, ways) in Dice::throws(free) {
                assert_eq!(prayed[&throw], 3 * u64::from(ways) * 6u64.pow(free as u32), "{throw}");
            }
        }
    }

    #[test]
    fn a_blessing_takes_the_better_throw_and_the_first_of_equals() {
        let game = rolling(&["222146"]);
        let [poor, good, equal] = ["23", "13", "14"].map(|faces| faces.parse().unwrap());
        assert_eq!(Verdict::ALL.map(|mood| mood.choose(&game, poor, good)), [good, poor, poor]);
        assert_eq!(Verdict::ALL.map(|mood| mood.choose(&game, good, equal)), [good, good, equal]);
    }

    #[test]
    fn the_omen_follows_the_moods_own_chain() {
        let mut chances = [0.0, 0.0, 1.0];
        for shifts in 1..=6 {
            let before = std::mem::take(&mut chances);
            for (mood, draw) in
                Verdict::ALL.into_iter().flat_map(|mood| (0..4).map(move |draw| (mood, draw)))
            {
                chances[mood.shifted(draw) as usize] += before[mood as usize] / 4.0;
            }
            let omen = Omen { last: Some(Verdict::Cursed), shifts };
            for mood in Verdict::ALL {
                assert!((omen.chance(mood) - chances[mood as usize]).abs() < 1e-12);
            }
        }
    }
}

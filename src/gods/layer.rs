//! The Gods as a source of dice.

use super::Verdict;
use crate::rules::{Dice, Game};
use crate::table::{Cup, DiceSource, Seed, Step, Stream, Table, Throw, ThrowRequest, View};

/// The seed's streams that the Gods draw from. Saved games depend on these numbers.
const SECOND_THROWS: u64 = 1;
const MOODS: u64 = 2;

/// A layer that takes prayers. It passes on every other throw as it fell.
///
/// The second throw that a prayer weighs is the Gods' own, and does not come from the source under them.
#[derive(Clone)]
pub struct Gods<Source> {
    plain: Source,
    second_throws: Stream,
    moods: Stream,
    /// The last mood that was worked out, and after how many shifts.
    known_mood: Option<(Verdict, u64)>,
}

impl<Source> Gods<Source> {
    /// The Gods over a source of plain throws. The seed fixes their moods and their second throws.
    pub fn new(plain: Source, seed: &Seed) -> Self {
        let second_throws = Stream::new(seed, SECOND_THROWS);
        let moods = Stream::new(seed, MOODS);
        Self { plain, second_throws, moods, known_mood: None }
    }

    fn mood_after(&mut self, shifts: u64) -> Verdict {
        let known = self.known_mood.filter(|(_, at)| *at <= shifts);
        let (mut mood, at) = known.unwrap_or_else(|| (Verdict::first(self.moods.draw(0)), 0));
        for shift in at + 1..=shifts {
            mood = mood.shifted(self.moods.draw(shift));
        }
        self.known_mood = Some((mood, shifts));
        mood
    }
}

impl<Source: DiceSource> DiceSource for Gods<Source> {
    fn throw(&mut self, request: ThrowRequest) -> Throw {
        let view = request.view;
        let first = self.plain.throw(request);
        if !request.decision.pray {
            return first;
        }
        let mood = self.mood_after(view.prayers().answered + view.handovers());
        let second = self.second_throws.dice(view.throws(), request.count);
        Throw { dice: mood.choose(view.game(), first.dice, second), verdict: Some(mood) }
    }

    fn takes_prayers(&self) -> bool {
        true
    }
}

impl Table {
    /// A table at which players may pray. Until one does, its dice are those of [`Table::new`].
    pub fn with_gods(game: Game, seed: Seed) -> Self {
        Self::with_source(game, Gods::new(Cup::new(&seed), &seed))
    }
}

/// The seeded dice for the game in a view, under the Gods if that game has them.
pub(crate) fn seeded_dice(view: &View, seed: &Seed) -> Box<dyn DiceSource> {
    match view.omen() {
        Some(_) => Box::new(Gods::new(Cup::new(seed), seed)),
        None => Box::new(Cup::new(seed)),
    }
}

/// A table that goes on from a view, with [`seeded_dice`].
pub(crate) fn seeded_table(view: View, seed: &Seed) -> Table {
    let dice = seeded_dice(&view, seed);
    Table::resume(view, dice)
}

/// The throw that the Gods set aside in a step. `None` if they set none aside, or if this seed did
/// not give that step.
pub(crate) fn discarded_throw(before: &View, step: Step, seed: &Seed) -> Option<Dice> {
    let verdict = step.verdict.filter(|verdict| *verdict != Verdict::Ignored)?;
    let first = Table::resume(before.clone(), Cup::new(seed)).play(step.mv.into()).ok()?.throw;
    let second = Stream::new(seed, SECOND_THROWS).dice(before.throws(), first.len());
    let stood = verdict.choose(&before.game().after(step.mv).ok()?, first, second);
    (stood == step.throw).then_some(if stood == first { second } else { first })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moods_are_pinned_and_keyed_by_the_count_of_shifts() {
        let mut gods = Gods::new((), &Seed::from(1));
        let moods = [0, 1, 2, 3, 50, 2].map(|shifts| gods.mood_after(shifts).word());
        assert_eq!(moods, ["cursed", "blessed", "blessed", "blessed", "blessed", "blessed"]);
    }
}

//! The Gods as a source of dice.

use crate::rules::{Dice, Game};
use crate::table::{Cup, DiceSource, Seed, Spell, Stream, Table, Throw, ThrowRequest, View};

/// The seed's streams that the Gods draw from, by the throw's number. Saved games depend on these.
pub(super) const SECOND_THROWS: u64 = 1;
const VERDICTS: u64 = 6;

/// A layer that blesses and curses throws. It passes on every other throw as it fell.
///
/// The second throw that a spell weighs is the Gods' own, and does not come from the source under them.
#[derive(Clone)]
pub struct Gods<Source> {
    plain: Source,
    second_throws: Stream,
    verdicts: Stream,
}

impl<Source> Gods<Source> {
    /// The Gods over a source of plain throws. The seed fixes their verdicts and their second throws.
    pub fn new(plain: Source, seed: &Seed) -> Self {
        let second_throws = Stream::new(seed, SECOND_THROWS);
        Self { plain, second_throws, verdicts: Stream::new(seed, VERDICTS) }
    }
}

impl<Source: DiceSource> DiceSource for Gods<Source> {
    fn throw(&mut self, request: ThrowRequest) -> Throw {
        let view = request.view;
        let first = self.plain.throw(request);
        let Some(omen) = view.omen() else { return first };
        let verdict = omen.odds(request.decision.pray).verdict(self.verdicts.draw(view.throws()));
        let Some(spell) = verdict.spell() else { return first };
        let second = self.second_throws.dice(view.throws(), request.count);
        Throw { dice: spell.choose(view.game(), first.dice, second), verdict: Some(verdict) }
    }

    fn takes_prayers(&self) -> bool {
        true
    }
}

impl Spell {
    /// Which of two throws of the game's free dice stands.
    pub(super) fn choose(self, game: &Game, first: Dice, second: Dice) -> Dice {
        let second_is_better = game.best_gain(second) > game.best_gain(first);
        if second_is_better == (self == Self::Blessed) { second } else { first }
    }
}

impl Table {
    /// A table under the Gods. Each throw that they leave alone is the one of [`Table::new`].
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

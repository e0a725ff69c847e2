//! The numbers and switches of a rule set, before validation.

use super::Points;

/// The largest target, and the largest value of any other setting.
pub const MAX_POINTS: Points = 1_000_000;

/// What four, five or six of a kind are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alike {
    /// Nothing beyond their triples, 1s and 5s.
    Off,
    /// The same for every face.
    Fixed(Points),
    /// So many times the face's triple.
    Times(Points),
    /// The face's triple, doubled for each die past the third.
    Double,
}

/// Who answers for the part of a penalty that a player cannot pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortfall {
    /// The others gain it.
    Gain,
    /// The others lose it, none falling below 0.
    Lose,
    /// Nobody.
    Forgiven,
}

/// Which held dice count towards those that a stay needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiceCount {
    /// Those of the current set: the count starts again after hot dice.
    Set,
    /// All those of the turn.
    Turn,
}

/// Every number and switch of the game. The default is Todd's rules.
///
/// A combination worth 0 does not score. [`Rules::new`](super::Rules::new) validates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settings {
    /// The banked score that ends the game.
    pub target: Points,
    /// Whether reaching the target gives each other player one more turn to beat it.
    pub last_round: bool,
    /// Starting scores in seat order. They put nobody in.
    pub head_start: Vec<Points>,
    /// The least pot with which a player who is not in may stay.
    pub opening: Points,
    /// The least pot for every stay.
    pub min_stay: Points,
    /// The held dice that a stay needs.
    pub dice_to_stay: usize,
    /// Which dice count towards `dice_to_stay`.
    pub dice_count: DiceCount,
    /// Whether all that score must be kept.
    pub keep_all: bool,
    /// A single 1.
    pub one: Points,
    /// A single 5.
    pub five: Points,
    /// Three of a kind in one throw, for the faces 1 to 6.
    pub triples: [Points; 6],
    /// Four of a kind in one throw.
    pub four_of_a_kind: Alike,
    /// Five of a kind in one throw.
    pub five_of_a_kind: Alike,
    /// Six of a kind in one throw.
    pub six_of_a_kind: Alike,
    /// Six of a kind over several throws, in place of what they had scored.
    pub six_across_throws: Alike,
    /// A run, 1 to 6.
    pub run: Points,
    /// Whether a throw may complete a run with the held dice.
    pub run_across_throws: bool,
    /// Three different pairs in one throw.
    pub three_pairs: Points,
    /// Two different triples in one throw.
    pub two_triples: Points,
    /// Four of a kind and a pair in one throw.
    pub four_and_pair: Points,
    /// The first bonus of a turn for going on with hot dice.
    pub bonus: Points,
    /// How many times larger each bonus is than the one before.
    pub bonus_growth: Points,
    /// The cost of a farkle with all six dice.
    pub penalty: Points,
    /// What becomes of a penalty that cannot be paid.
    pub shortfall: Shortfall,
    /// How much of a shortfall is dealt to a player at a time.
    pub shortfall_share: Points,
    /// Whether a farkled pot is offered to the next player.
    pub steal: bool,
    /// Whether all scores become 0 when everyone fails to steal.
    pub reset: bool,
    /// Whether players who were in stay in after a reset.
    pub reset_leaves_in: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            target: 10_000,
            last_round: false,
            head_start: Vec::new(),
            opening: 500,
            min_stay: 0,
            dice_to_stay: 3,
            dice_count: DiceCount::Set,
            keep_all: false,
            one: 100,
            five: 50,
            triples: [1000, 200, 300, 400, 500, 600],
            four_of_a_kind: Alike::Off,
            five_of_a_kind: Alike::Off,
            six_of_a_kind: Alike::Times(10),
            six_across_throws: Alike::Times(5),
            run: 1000,
            run_across_throws: true,
            three_pairs: 0,
            two_triples: 0,
            four_and_pair: 0,
            bonus: 100,
            bonus_growth: 2,
            penalty: 1000,
            shortfall: Shortfall::Gain,
            shortfall_share: 50,
            steal: true,
            reset: true,
            reset_leaves_in: false,
        }
    }
}

impl Settings {
    /// What `count` dice of one face are worth under `rule`.
    pub(crate) fn alike(&self, rule: Alike, face: u8, count: usize) -> Points {
        let triple = self.triples[usize::from(face - 1)];
        match rule {
            Alike::Off => 0,
            Alike::Fixed(points) => points,
            Alike::Times(times) => triple.saturating_mul(times),
            Alike::Double => triple.saturating_mul(1 << (count - 3)),
        }
    }

    /// The bonus for going on with hot dice, after `earlier` such bonuses in the turn.
    pub(crate) fn bonus_after(&self, earlier: u32) -> Points {
        self.bonus.saturating_mul(self.bonus_growth.saturating_pow(earlier))
    }

    /// The least pot with which a player may stay.
    pub(crate) fn least_stay(&self, is_in: bool) -> Points {
        if is_in { self.min_stay } else { self.min_stay.max(self.opening) }
    }

    /// The dice of the current set that a stay needs, after `hot` earlier sets in the turn.
    pub(crate) fn least_held(&self, hot: u32) -> usize {
        if hot > 0 && self.dice_count == DiceCount::Turn { 0 } else { self.dice_to_stay }
    }
}

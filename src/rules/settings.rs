//! The numbers and switches of a rule set, before validation.

use super::{Points, Score, as_score};

/// The largest target, and the largest value of any other house rule.
pub const MAX_POINTS: Points = 1_000_000;

/// The largest multiple of a triple that more of a kind can be worth.
pub(super) const MAX_TIMES: Points = 1000;

/// What four, five or six of a kind are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alike {
    /// Nothing beyond their triples, 1s and 5s.
    Off,
    /// The same for every face.
    Fixed(Points),
    /// The face's triple, multiplied by this number.
    Times(Points),
    /// The face's triple, plus this many points.
    Plus(Points),
    /// The face's triple, doubled for each die past the third.
    Double,
}

/// What a triple and a pair of another face are worth together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FullHouse {
    /// The same for every face. With 0, they are no combination.
    Fixed(Points),
    /// The triple, plus this many points.
    Plus(Points),
}

/// What happens to the part of a penalty that a player cannot pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortfall {
    /// The others gain it.
    Gain,
    /// The others lose it, none falling below the lowest score.
    Lose,
    /// Nobody gains or loses it.
    Forgiven,
}

/// Which held dice count towards [`Settings::dice_to_stay`].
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
    /// Whether reaching the target ends the game only when the round has been played to its last seat.
    /// Those who have played in that round get no other turn, even with `last_round`.
    pub equal_turns: bool,
    /// Whether everyone else gets another turn whenever the leader is beaten in a last round. Without
    /// `equal_turns` it implies `last_round`.
    pub last_round_repeats: bool,
    /// Whether the target must be hit exactly, so that no keep may pass it. There is then no last round.
    pub exact_finish: bool,
    /// Starting scores in seat order. A head start does not put a player in.
    pub head_start: Vec<Points>,
    /// How many dice make a set: 5 or 6.
    pub dice: usize,
    /// The least pot with which a player who is not in may stay.
    pub opening: Points,
    /// The least pot for every stay.
    pub min_stay: Points,
    /// How many dice must be held before a player may stay.
    pub dice_to_stay: usize,
    /// Which dice count towards `dice_to_stay`.
    pub dice_count: DiceCount,
    /// Whether all that score must be kept.
    pub keep_all: bool,
    /// Whether a stay is refused with every die held.
    pub hot_dice_must_roll: bool,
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
    /// 1 to 5 in one throw.
    pub low_run: Points,
    /// 2 to 6 in one throw.
    pub high_run: Points,
    /// Three different pairs in one throw.
    pub three_pairs: Points,
    /// Two different triples in one throw.
    pub two_triples: Points,
    /// Four of a kind and a pair in one throw.
    pub four_and_pair: Points,
    /// A triple and a pair of another face in one throw.
    pub full_house: FullHouse,
    /// A throw of all the dice in which nothing else scores. It is hot dice.
    pub no_score: Points,
    /// The first bonus of a turn for going on with hot dice.
    pub bonus: Points,
    /// How many times larger each bonus is than the one before.
    pub bonus_growth: Points,
    /// The cost of a farkle with all the dice.
    pub penalty: Points,
    /// What becomes of a penalty that cannot be paid.
    pub shortfall: Shortfall,
    /// A shortfall is dealt round the other players in portions of this many points.
    pub shortfall_share: Points,
    /// The cost of a player's third farkle in a row.
    pub three_farkles: Points,
    /// How far a penalty can take a score: 0 or less.
    pub lowest_score: Score,
    /// Whether the next player may carry on with the pot and the dice that a stay leaves.
    pub piggyback: bool,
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
            equal_turns: false,
            last_round_repeats: false,
            exact_finish: false,
            head_start: Vec::new(),
            dice: 6,
            opening: 500,
            min_stay: 0,
            dice_to_stay: 3,
            dice_count: DiceCount::Set,
            keep_all: false,
            hot_dice_must_roll: false,
            one: 100,
            five: 50,
            triples: [1000, 200, 300, 400, 500, 600],
            four_of_a_kind: Alike::Off,
            five_of_a_kind: Alike::Off,
            six_of_a_kind: Alike::Times(10),
            six_across_throws: Alike::Times(5),
            run: 1000,
            run_across_throws: true,
            low_run: 0,
            high_run: 0,
            three_pairs: 0,
            two_triples: 0,
            four_and_pair: 0,
            full_house: FullHouse::Fixed(0),
            no_score: 0,
            bonus: 100,
            bonus_growth: 2,
            penalty: 1000,
            shortfall: Shortfall::Gain,
            shortfall_share: 50,
            three_farkles: 0,
            lowest_score: 0,
            piggyback: false,
            steal: true,
            reset: true,
            reset_leaves_in: false,
        }
    }
}

impl Settings {
    /// The target, to compare scores with.
    pub(crate) fn target_score(&self) -> Score {
        as_score(self.target)
    }

    /// Whether play can go on after someone has reached the target.
    pub(crate) fn has_last_round(&self) -> bool {
        self.last_round || self.equal_turns || self.last_round_repeats
    }

    /// What `count` dice of one face are worth under `rule`.
    pub(crate) fn alike(&self, rule: Alike, face: u8, count: usize) -> Points {
        let triple = self.triples[usize::from(face - 1)];
        match rule {
            Alike::Off => 0,
            Alike::Fixed(points) => points,
            Alike::Times(times) => triple.saturating_mul(times),
            Alike::Plus(points) => triple.saturating_add(points),
            Alike::Double => triple.saturating_mul(1 << (count - 3)),
        }
    }

    /// The points for a full house whose triple shows `face`.
    pub(crate) fn full_house_of(&self, face: u8) -> Points {
        match self.full_house {
            FullHouse::Fixed(points) => points,
            FullHouse::Plus(points) => self.triples[usize::from(face - 1)].saturating_add(points),
        }
    }

    /// Each plain number with the name of its house rule, for checking against [`MAX_POINTS`].
    pub(super) fn numbers(&self) -> impl Iterator<Item = (&'static str, Points)> {
        macro_rules! named {
            ($($key:ident)*) => { [$((stringify!($key), self.$key)),*] };
        }
        let single = named!(
            target opening min_stay one five run low_run high_run three_pairs two_triples four_and_pair
            no_score bonus bonus_growth penalty shortfall_share three_farkles
        );
        let triples = self.triples.map(|points| ("triples", points));
        let (FullHouse::Fixed(full_house) | FullHouse::Plus(full_house)) = self.full_house;
        single
            .into_iter()
            .chain(triples)
            .chain([("full_house", full_house), ("lowest_score", self.lowest_score.unsigned_abs())])
    }

    /// Every point value that a keep or a bonus can be a sum of.
    pub(crate) fn gains(&self) -> impl Iterator<Item = Points> + Clone {
        let alike = [
            (self.four_of_a_kind, 4),
            (self.five_of_a_kind, 5),
            (self.six_of_a_kind, 6),
            (self.six_across_throws, 6),
        ];
        let alike =
            alike.map(|(rule, count)| [1, 2, 3, 4, 5, 6].map(|face| self.alike(rule, face, count)));
        let mixed = [
            self.run,
            self.low_run,
            self.high_run,
            self.three_pairs,
            self.two_triples,
            self.four_and_pair,
            self.no_score,
        ];
        [self.one, self.five, self.bonus]
            .into_iter()
            .chain(self.triples)
            .chain(mixed)
            .chain([1, 2, 3, 4, 5, 6].map(|face| self.full_house_of(face)))
            .chain(alike.into_iter().flatten())
    }

    /// The largest number that divides every pot.
    pub(crate) fn step(&self) -> Points {
        fn gcd(a: Points, b: Points) -> Points {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        self.gains().fold(0, gcd)
    }

    /// The bonus for going on with hot dice, after `earlier` such bonuses in the turn.
    pub(crate) fn bonus_after(&self, earlier: u32) -> Points {
        self.bonus.saturating_mul(self.bonus_growth.saturating_pow(earlier))
    }

    /// Whether being in makes a difference. Where it does not, everyone counts as in.
    pub(crate) fn being_in_matters(&self) -> bool {
        self.steal || self.opening > self.min_stay
    }

    /// Whether it takes any points to get in.
    pub(crate) fn has_opening(&self) -> bool {
        self.opening > 0
    }

    /// Whether a game can be reset, which takes steals too.
    pub(crate) fn has_resets(&self) -> bool {
        self.steal && self.reset
    }

    /// "all six", or "all five".
    pub(crate) fn all_dice(&self) -> &'static str {
        if self.dice == 5 { "all five" } else { "all six" }
    }

    /// The least pot with which a player may stay.
    pub(crate) fn least_stay(&self, is_in: bool) -> Points {
        if is_in { self.min_stay } else { self.min_stay.max(self.opening) }
    }

    /// How many dice of the current set must be held to stay, after `hot` completed sets in the turn.
    pub(crate) fn least_held(&self, hot: u32) -> usize {
        if hot > 0 && self.dice_count == DiceCount::Turn { 0 } else { self.dice_to_stay }
    }
}

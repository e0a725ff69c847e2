//! A rule set that has been checked to be playable.

use std::sync::Arc;

use super::bad_rules::{BadRules, RulesFault};
use super::scoring::{Combination, Scoring};
use super::settings::MAX_TIMES;
use super::{Alike, Dice, MAX_POINTS, MAX_SEATS, Points, Settings};

/// Validated [`Settings`], with their scoring table. Clones share both, and are cheap.
#[derive(Clone)]
pub struct Rules(Arc<Shared>);

struct Shared {
    settings: Settings,
    scoring: Scoring,
}

impl Rules {
    /// Checks that the settings make a game that can be won.
    pub fn new(mut settings: Settings) -> Result<Self, BadRules> {
        check_ranges(&settings)?;
        let s = &mut settings;
        // A last round is pointless under an exact finish, where nobody can beat the target.
        if s.exact_finish {
            s.last_round = false;
            s.equal_turns = false;
            s.last_round_repeats = false;
        }
        for rule in [
            &mut s.four_of_a_kind,
            &mut s.five_of_a_kind,
            &mut s.six_of_a_kind,
            &mut s.six_across_throws,
        ] {
            if matches!(rule, Alike::Fixed(0) | Alike::Times(0)) {
                *rule = Alike::Off;
            }
        }
        let rules = Self::trusted(settings);
        rules.check_playable()?;
        rules.check_finish()?;
        Ok(rules)
    }

    fn trusted(settings: Settings) -> Self {
        let scoring = Scoring::new(&settings);
        Self(Arc::new(Shared { settings, scoring }))
    }

    /// The numbers and switches in force.
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The same rules, played to another target.
    pub fn with_target(&self, target: Points) -> Result<Self, BadRules> {
        Self::new(Settings { target, ..self.settings().clone() })
    }

    /// The most that these dice, from one throw, are worth. `None` unless every one of them scores.
    #[inline]
    pub fn score(&self, keep: Dice) -> Option<Points> {
        Some(self.scoring().points(keep)).filter(|points| *points > 0)
    }

    /// Why the dice of one throw score, largest combination first.
    ///
    /// If every die scores, the points add up to [`Self::score`]. Otherwise these are the combinations of
    /// the best keep among the dice, and a farkle has none.
    ///
    /// ```
    /// use farkle::rules::Rules;
    ///
    /// let rules = Rules::default();
    /// let found = rules.combinations("1 3 4 4 4 4".parse()?);
    /// let reasons: Vec<_> = found.iter().map(|part| (part.name(), part.points)).collect();
    /// assert_eq!(reasons, [("three 4s".into(), 400), ("a 1".into(), 100)]);
    /// assert!(rules.combinations("2 2 3 4 6 6".parse()?).is_empty());
    /// # Ok::<(), farkle::rules::Refusal>(())
    /// ```
    pub fn combinations(&self, dice: Dice) -> Vec<Combination> {
        let keep = if self.score(dice).is_some() { dice } else { self.scoring().best(dice) };
        self.explain(keep)
    }

    /// The combinations behind [`Self::score`].
    pub(crate) fn explain(&self, keep: Dice) -> Vec<Combination> {
        self.scoring().explain(self.settings(), keep)
    }

    pub(super) fn scoring(&self) -> &Scoring {
        &self.0.scoring
    }

    fn check_playable(&self) -> Result<(), RulesFault> {
        let settings = self.settings();
        // For each number of dice held, the most that a set can be worth. `None` if that number cannot be held.
        let mut worth = [None; 7];
        worth[0] = Some(0);
        let dice = settings.dice;
        for held in 0..dice {
            let Some(before) = worth[held] else { continue };
            for throw in Dice::all().filter(|throw| throw.len() == dice - held) {
                let keep = self.scoring().best(throw);
                if let Some(points) = self.score(keep) {
                    worth[held + keep.len()] = worth[held + keep.len()].max(Some(before + points));
                }
            }
        }
        let stays = |held: usize| {
            let most = dice - usize::from(settings.hot_dice_must_roll);
            worth.iter().take(most + 1).skip(held.max(1)).flatten().max().copied()
        };
        let has_hot_dice = worth[dice].is_some();
        // Hot dice can be thrown again, so with them every pot is in reach.
        if has_hot_dice && stays(settings.least_held(1)).is_some() {
            return Ok(());
        }
        if worth[1..].iter().all(Option::is_none) {
            return Err(RulesFault::NothingScores);
        }
        if has_hot_dice {
            return Err(RulesFault::StayNeedsHotDice);
        }
        let least = settings.least_stay(false);
        match stays(settings.dice_to_stay) {
            None => Err(RulesFault::NeverHeld(settings.dice_to_stay)),
            Some(most) if most < least => Err(RulesFault::PotNeverEnough { least, most }),
            Some(_) => Ok(()),
        }
    }

    /// A target that must be hit exactly has to be a sum of what can be scored.
    fn check_finish(&self) -> Result<(), RulesFault> {
        let s = self.settings();
        let step = s.step();
        let hits = |start: &Points| (s.target - start).is_multiple_of(step);
        if s.exact_finish && !s.head_start.iter().chain([&0]).all(hits) {
            return Err(RulesFault::FinishOutOfStep(step));
        }
        Ok(())
    }
}

fn check_ranges(s: &Settings) -> Result<(), RulesFault> {
    if let Some((key, _)) = s.numbers().find(|(_, number)| *number > MAX_POINTS) {
        return Err(RulesFault::TooLarge(key));
    }
    for (key, rule) in [
        ("four_of_a_kind", s.four_of_a_kind),
        ("five_of_a_kind", s.five_of_a_kind),
        ("six_of_a_kind", s.six_of_a_kind),
        ("six_across_throws", s.six_across_throws),
    ] {
        match rule {
            Alike::Fixed(points) if points > MAX_POINTS => return Err(RulesFault::TooLarge(key)),
            Alike::Plus(points) if points > MAX_POINTS => return Err(RulesFault::AddsTooMuch(key)),
            Alike::Times(times) if times > MAX_TIMES => return Err(RulesFault::TooManyTimes(key)),
            _ => {}
        }
    }
    let counted = [
        ("target", s.target),
        ("shortfall_share", s.shortfall_share),
        ("bonus_growth", s.bonus_growth),
    ];
    if let Some((key, _)) = counted.into_iter().find(|(_, value)| *value == 0) {
        return Err(RulesFault::Zero(key));
    }
    if !matches!(s.dice, 5 | 6) {
        return Err(RulesFault::DiceCount);
    }
    if s.dice_to_stay > s.dice {
        return Err(RulesFault::StayNeedsMoreDice(s.dice));
    }
    if s.lowest_score > 0 {
        return Err(RulesFault::PositiveLowestScore);
    }
    if s.head_start.len() > MAX_SEATS || s.head_start.iter().any(|start| *start >= s.target) {
        return Err(RulesFault::HeadStart);
    }
    Ok(())
}

/// Todd's rules.
impl Default for Rules {
    fn default() -> Self {
        Self::trusted(Settings::default())
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.settings() == other.settings()
    }
}

impl Eq for Rules {}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Rules").field(self.settings()).finish()
    }
}

//! A set: the dice held since all the dice were last thrown. Also what a keep adds to a set.

use super::{Dice, Points, Rules};

/// The dice held so far, and their value. The faces alone do not determine the value: three 1s are
/// 300 when kept one at a time, and 1,000 when thrown together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Set {
    pub held: Dice,
    pub worth: Points,
}

impl Set {
    pub fn free(self, rules: &Rules) -> usize {
        rules.settings().dice.saturating_sub(self.held.len())
    }

    pub fn is_hot(self, rules: &Rules) -> bool {
        self.free(rules) == 0
    }

    /// The set after `keep`, which is some of the free dice, is added. `None` unless every kept die scores.
    #[inline(always)]
    pub fn keeping(self, rules: &Rules, keep: Dice) -> Option<Self> {
        let held = self.held.plus(keep);
        let worth = rules.score(keep).map(|points| self.worth + points);
        let completes = held.len() == 6 && !self.held.is_empty() && !keep.is_empty();
        let worth = if completes { self.whole(rules, held, worth) } else { worth };
        Some(Self { held, worth: worth? })
    }

    /// The value of six dice collected over several throws. A run or six of a kind replaces what
    /// the dice would `otherwise` score, unless that would lower the value.
    fn whole(self, rules: &Rules, held: Dice, otherwise: Option<Points>) -> Option<Points> {
        let s = rules.settings();
        match held.six_alike() {
            Some(face) => otherwise.map(|worth| worth.max(s.alike(s.six_across_throws, face, 6))),
            None if held == Dice::RUN && s.run_across_throws && s.run > 0 => {
                otherwise.max(Some(s.run.max(self.worth)))
            }
            None => otherwise,
        }
    }

    /// The set after keeping all that score in a throw of the free dice; `None` is a farkle.
    #[inline(always)]
    pub fn best(self, rules: &Rules, throw: Dice) -> Option<Self> {
        let usual = self.keeping(rules, rules.scoring().best(throw));
        let run =
            if self.held.plus(throw) == Dice::RUN { self.keeping(rules, throw) } else { None };
        run.filter(|run| usual.is_none_or(|usual| run.worth >= usual.worth)).or(usual)
    }

    /// The set after each keep that the rules allow from a throw of the free dice.
    pub fn choices(self, rules: &Rules, throw: Dice) -> impl Iterator<Item = Self> {
        let only = rules.settings().keep_all.then(|| self.best(rules, throw));
        let kept = throw.parts().filter_map(move |keep| self.keeping(rules, keep));
        kept.filter(move |set| only.is_none_or(|only| only == Some(*set)))
    }

    /// The free dice that would complete a run, if one is still open across throws.
    pub fn run_needs(self, rules: &Rules) -> Option<Dice> {
        let s = rules.settings();
        let open = s.dice == 6
            && s.run_across_throws
            && s.run > 0
            && !self.held.is_empty()
            && Dice::RUN.contains(self.held);
        open.then(|| Dice::RUN.minus(self.held)).filter(|rest| !rest.is_empty())
    }
}

impl Rules {
    /// The chance of a farkle in throwing the dice that are not `held`. If all are held, all are thrown.
    ///
    /// ```
    /// use farkle::rules::{Dice, Rules};
    ///
    /// assert_eq!(Rules::default().farkle_chance(Dice::NONE), 5.0 / 162.0);
    /// ```
    pub fn farkle_chance(&self, held: Dice) -> f64 {
        let set = Set { held, worth: 0 };
        let set = if set.is_hot(self) { Set::default() } else { set };
        Dice::chance(set.free(self), |throw| set.best(self, throw).is_none())
    }
}

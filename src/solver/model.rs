//! A rule set boiled down for the turn kernel: the kinds of set, and the throws between them.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use itertools::Itertools;

use crate::rules::{Dice, Points, Rules, Set};

/// The cap on a pot, gain or bonus, in units. Anything larger is treated as this much.
pub(super) const CAP: usize = 800;
/// The kind of a set with all the dice held.
pub(super) const HOT: usize = 0;
/// Room at the end of each row, since the kernel works in whole vectors and may go past the last pot.
const SPARE_POTS: usize = 160;
/// The share of turns that may be cut short in choosing a move, and in a chance that is shown.
const CUT_SHORT_IN_PLAY: f32 = 5e-4;
pub(super) const CUT_SHORT_IF_SHOWN: f32 = 1e-5;
/// The fewest and the most sets of a turn that are solved in choosing a move.
const LEAST_DEPTH: usize = 2;
const MOST_DEPTH: usize = 16;

/// A keep: the kind of set that it leaves, and the units that it adds.
pub(super) type Keep = (usize, usize);

/// Throws that offer the same keeps.
pub(super) struct ThrowClass {
    pub chance: f32,
    /// Whether this class offers every keep of the previous class, so that their maximum can be reused.
    pub extends: bool,
    /// For each keep not covered by `extends`, the offset in the kernel's rows that it leads to from pot 0.
    pub keeps: Vec<usize>,
}

/// A class of sets that offer the same keeps with the same chances, whatever faces they hold.
pub(super) struct SetKind {
    pub held: usize,
    /// Whether every die is held.
    pub is_hot: bool,
    pub farkle: f32,
    pub outcomes: Vec<ThrowClass>,
    /// The same throws for the Gods, who weigh each by itself: all of its keeps, and its fair chance.
    pub choices: Vec<(Vec<Keep>, f32)>,
    /// Each gain that a steal can make, in units, with its probability.
    pub steals: Vec<(usize, f32)>,
    /// Under an exact finish: the gains that a throw's keeps offer, in ascending order, with the
    /// probability of such a throw. Empty under other rules.
    pub gains: Vec<(Vec<usize>, f32)>,
    /// The least (`near`) and the most (`far`) that a set of this kind is worth, in units.
    pub near: usize,
    pub far: usize,
}

/// What identifies a kind: the number of dice held, and how many throws give each list of keeps and each steal.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct KindSignature {
    held: usize,
    choices: BTreeMap<Vec<Keep>, u32>,
    steals: BTreeMap<usize, u32>,
}

pub(crate) struct Model {
    pub(super) rules: Rules,
    /// The points in one step of the pot.
    pub(super) unit: Points,
    /// Every kind, each after those that it leads to: hot dice first, the fresh set last.
    pub(super) kinds: Vec<SetKind>,
    /// The length of a row of pots.
    pub(super) stride: usize,
    /// How many sets of a turn to solve in choosing a move.
    pub(super) depth: usize,
    /// The chance that a set ends in hot dice, for a player who aims only at that.
    hot: f32,
    kind_of: HashMap<Set, usize>,
    /// The cache of [`Self::chase`], by the units needed and whether the player is in.
    pub(super) chases: Vec<[OnceLock<f32>; 2]>,
}

/// Finds the kinds of set by playing every throw through the rules.
struct KindFinder<'a> {
    rules: &'a Rules,
    unit: Points,
    signatures: Vec<KindSignature>,
    kind_of: HashMap<Set, usize>,
}

impl<'a> KindFinder<'a> {
    fn new(rules: &'a Rules, unit: Points) -> Self {
        let hot = KindSignature { held: rules.settings().dice, ..KindSignature::default() };
        let mut finder = Self { rules, unit, signatures: vec![hot], kind_of: HashMap::new() };
        finder.kind(Set::default());
        finder
    }

    fn kind(&mut self, set: Set) -> usize {
        if set.is_hot(self.rules) {
            return HOT;
        }
        if let Some(&kind) = self.kind_of.get(&set) {
            return kind;
        }
        let rules = self.rules;
        let unit = self.unit;
        let gain = |next: Set| units(next.worth - set.worth, unit).min(CAP);
        let mut signature = KindSignature { held: set.held.len(), ..KindSignature::default() };
        for (throw, ways) in Dice::throws(set.free(rules)) {
            let Some(best) = set.best(rules, throw) else { continue };
            let keeps = set
                .choices(rules, throw)
                .map(|next| (self.kind(next), gain(next)))
                .sorted()
                .dedup()
                .collect_vec();
            *signature.choices.entry(keeps).or_default() += ways;
            *signature.steals.entry(gain(best)).or_default() += ways;
        }
        let kind =
            self.signatures.iter().position(|known| *known == signature).unwrap_or_else(|| {
                self.signatures.push(signature);
                self.signatures.len() - 1
            });
        self.kind_of.insert(set, kind);
        kind
    }
}

fn units(points: Points, unit: Points) -> usize {
    usize::try_from(points.saturating_add(unit / 2) / unit).unwrap_or(usize::MAX)
}

impl Model {
    pub fn new(rules: &Rules, unit: Points) -> Self {
        let KindFinder { signatures, kind_of, .. } = KindFinder::new(rules, unit);
        let mut reach = vec![(usize::MAX, 0); signatures.len()];
        reach[signatures.len() - 1] = (0, 0);
        for (kind, signature) in signatures.iter().enumerate().rev() {
            let (near, far) = reach[kind];
            for &(next, gain) in signature.choices.keys().flatten() {
                reach[next] = (reach[next].0.min(near + gain), reach[next].1.max(far + gain));
            }
        }
        // Where hot dice cannot happen, their row is still filled, and never read.
        reach[HOT].0 = reach[HOT].0.min(reach[HOT].1);
        let farthest = reach.iter().map(|reach| reach.1).max().unwrap_or(0);
        let bonus = units(rules.settings().bonus_after(u32::MAX), unit).min(CAP);
        // Odd, so that the rows do not compete for the same cache lines.
        let stride = (CAP + bonus + 2 * farthest + SPARE_POTS) | 1;

        let mut hot_chance = vec![1.0];
        let mut kinds = Vec::new();
        for (signature, (near, far)) in signatures.iter().zip(reach) {
            let all = 6u32.pow((rules.settings().dice - signature.held) as u32);
            let chance = |ways: u32| (f64::from(ways) / f64::from(all)) as f32;
            if all > 1 {
                let best = |keeps: &[Keep]| {
                    keeps.iter().map(|keep| hot_chance[keep.0]).fold(0.0, f32::max)
                };
                hot_chance.push(
                    signature.choices.iter().map(|(keeps, ways)| chance(*ways) * best(keeps)).sum(),
                );
            }
            let outcomes =
                chain(&signature.choices).into_iter().map(|(ways, extends, keeps)| ThrowClass {
                    chance: chance(ways),
                    extends,
                    keeps: keeps.iter().map(|(kind, gain)| kind * stride + gain).collect(),
                });
            let mut gains: BTreeMap<Vec<usize>, u32> = BTreeMap::new();
            if rules.settings().exact_finish {
                for (keeps, ways) in &signature.choices {
                    let offered = keeps.iter().map(|(_, gain)| *gain).sorted().dedup().collect();
                    *gains.entry(offered).or_default() += ways;
                }
            }
            kinds.push(SetKind {
                held: signature.held,
                is_hot: all == 1,
                farkle: chance(all - signature.choices.values().sum::<u32>()),
                gains: gains.into_iter().map(|(gains, ways)| (gains, chance(ways))).collect(),
                outcomes: outcomes.collect(),
                choices: signature
                    .choices
                    .iter()
                    .map(|(keeps, ways)| (keeps.clone(), chance(*ways)))
                    .collect(),
                steals: signature
                    .steals
                    .iter()
                    .map(|(gain, ways)| (*gain, chance(*ways)))
                    .collect(),
                near,
                far,
            });
        }
        // The set after the last solved one is guessed at, and the guess is good to a few percent.
        let hot = hot_chance[kinds.len() - 1];
        let depth = depth_for(hot, CUT_SHORT_IN_PLAY).clamp(LEAST_DEPTH, MOST_DEPTH);
        let chases = (0..=CAP).map(|_| Default::default()).collect();
        Self { rules: rules.clone(), unit, kinds, stride, depth, hot, kind_of, chases }
    }

    /// How many sets of a turn to solve, so that the fraction of turns with more sets is below `share`.
    pub(super) fn depth_for(&self, share: f32) -> usize {
        depth_for(self.hot, share)
    }

    pub(super) fn fresh(&self) -> usize {
        self.kinds.len() - 1
    }

    pub(super) fn kind_of(&self, set: Set) -> usize {
        self.kind_of.get(&set).copied().unwrap_or(HOT)
    }

    /// Points as the nearest number of units.
    pub(super) fn units(&self, points: Points) -> usize {
        units(points, self.unit)
    }

    /// The fewest units that make at least these points.
    pub(super) fn units_to(&self, points: Points) -> usize {
        usize::try_from(points.div_ceil(self.unit)).unwrap_or(usize::MAX)
    }

    pub(super) fn bonus(&self, hot: u32) -> usize {
        self.units(self.rules.settings().bonus_after(hot)).min(CAP)
    }
}

fn depth_for(hot: f32, share: f32) -> usize {
    let reached = std::iter::successors(Some(hot), |reached| Some(reached * hot));
    1 + reached.take(CAP).take_while(|reached| *reached >= share).count()
}

/// Orders a kind's lists of keeps so that as many as possible include the previous list. Each item
/// is the number of throws, whether the list includes the previous one, and the keeps that it adds.
fn chain(choices: &BTreeMap<Vec<Keep>, u32>) -> Vec<(u32, bool, Vec<Keep>)> {
    let mut left: Vec<_> = choices.iter().collect();
    left.sort_by_key(|(keeps, _)| keeps.len());
    let mut ordered = Vec::new();
    let mut last: &[Keep] = &[];
    while !left.is_empty() {
        let larger = left
            .iter()
            .position(|(keeps, _)| !last.is_empty() && last.iter().all(|k| keeps.contains(k)));
        let (keeps, ways) = left.remove(larger.unwrap_or(0));
        let new = keeps.iter().filter(|keep| larger.is_none() || !last.contains(keep));
        ordered.push((*ways, larger.is_some(), new.copied().collect()));
        last = keeps;
    }
    ordered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_kinds_of_set_differ() {
        let model = Model::new(&Rules::default(), 50);
        assert_eq!(model.kinds.len(), 25 + 1, "25 that can be thrown on from, and hot dice");
    }
}

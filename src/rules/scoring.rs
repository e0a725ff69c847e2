//! What the dice of one throw are worth.

use super::dice::HANDFULS;
use super::{Dice, Points, Settings};

/// Dice that score together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Combination {
    pub dice: Dice,
    pub points: Points,
}

impl Combination {
    /// "a 1", "three 4s", "a run".
    pub fn name(&self) -> String {
        const COUNTS: [&str; 5] = ["two", "three", "four", "five", "six"];
        let face = self.dice.faces().next().unwrap_or(1);
        match shape(self.dice) {
            [1, 0] => format!("a {face}"),
            [count, 0] => format!("{} {face}s", COUNTS[count - 2]),
            [4, _] => "four and a pair".into(),
            [3, _] => "two triples".into(),
            [2, _] => "three pairs".into(),
            _ => "a run".into(),
        }
    }
}

/// The counts of the commonest face and of the rarest, or 0 for the latter if all are alike.
fn shape(dice: Dice) -> [usize; 2] {
    let counts = (1..=6).map(|face| dice.count(face)).filter(|count| *count > 0);
    let most = counts.clone().max().unwrap_or(0);
    [most, if most == dice.len() { 0 } else { counts.min().unwrap_or(0) }]
}

/// The points for six unlike dice taken as one combination.
fn mixed(settings: &Settings, dice: Dice) -> Points {
    if dice.len() < 6 {
        return 0;
    }
    match shape(dice) {
        [1, 1] => settings.run,
        [2, 2] => settings.three_pairs,
        [3, 3] => settings.two_triples,
        [4, 2] => settings.four_and_pair,
        _ => 0,
    }
}

/// The points for `count` dice of one face taken as one combination.
fn alike(settings: &Settings, face: u8, count: usize) -> Points {
    match (count, face) {
        (1, 1) => settings.one,
        (1, 5) => settings.five,
        (3, _) => settings.triples[usize::from(face - 1)],
        (4, _) => settings.alike(settings.four_of_a_kind, face, 4),
        (5, _) => settings.alike(settings.five_of_a_kind, face, 5),
        (6, _) => settings.alike(settings.six_of_a_kind, face, 6),
        _ => 0,
    }
}

/// Every handful's worth, worked out once for a rule set.
#[derive(Debug)]
pub(super) struct Scoring {
    /// The most that a keep makes with every die scoring, or 0.
    points: [Points; HANDFULS],
    /// The best keep from a throw: the most points, and then the most dice.
    best: [Dice; HANDFULS],
    /// For a face and a count: the best points, and the size of the first combination in them.
    faces: [[(Points, usize); 7]; 6],
}

impl Scoring {
    pub fn new(settings: &Settings) -> Self {
        let mut faces = [[(0, 0); 7]; 6];
        for (face, row) in (1..).zip(&mut faces) {
            for count in 1..=6 {
                let splits = (1..=count).filter_map(|first| {
                    let (points, rest) = (alike(settings, face, first), row[count - first].0);
                    (points > 0 && (rest > 0 || first == count)).then_some((points + rest, first))
                });
                row[count] = splits.max().unwrap_or_default();
            }
        }
        let mut scoring = Self { points: [0; HANDFULS], best: [Dice::NONE; HANDFULS], faces };
        for dice in Dice::all() {
            scoring.points[dice.index()] = scoring.by_face(dice).max(mixed(settings, dice));
            let fewer = (1..=6).filter(|face| dice.count(*face) > 0);
            let keeps =
                fewer.map(|face| scoring.best(dice.minus(Dice::alike(face, 1)))).chain([dice]);
            let scored = keeps.map(|keep| (scoring.points(keep), keep)).filter(|keep| keep.0 > 0);
            scoring.best[dice.index()] = scored.max().unwrap_or_default().1;
        }
        scoring
    }

    /// The worth of the dice with each face counted apart, or 0 if a die is left over.
    fn by_face(&self, dice: Dice) -> Points {
        let shown = (1..).zip(&self.faces).filter(|(face, _)| dice.count(*face) > 0);
        let mut points = shown.map(|(face, row)| row[dice.count(face)].0);
        points.try_fold(0, |sum, points| (points > 0).then_some(sum + points)).unwrap_or(0)
    }

    #[inline]
    pub fn points(&self, keep: Dice) -> Points {
        self.points[keep.index()]
    }

    #[inline]
    pub fn best(&self, throw: Dice) -> Dice {
        self.best[throw.index()]
    }

    /// The combinations that make a keep's points, largest first.
    pub fn explain(&self, keep: Dice) -> Vec<Combination> {
        if self.points(keep) > self.by_face(keep) {
            return vec![Combination { dice: keep, points: self.points(keep) }];
        }
        let mut parts = Vec::new();
        for (face, row) in (1..).zip(&self.faces) {
            let mut left = keep.count(face);
            while let (1.., first) = row[left] {
                // Single 1s and 5s read better as one item: "two 1s".
                let count = if first == 1 { left } else { first };
                let points = row[left].0 - row[left - count].0;
                parts.push(Combination { dice: Dice::alike(face, count), points });
                left -= count;
            }
        }
        parts.sort_by_key(|part| std::cmp::Reverse(part.points));
        parts
    }
}

//! What the dice of one throw are worth.

use super::dice::HANDFULS;
use super::{Dice, Points, Settings};

/// Dice that score together. [`Rules::combinations`](super::Rules::combinations) finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combination {
    /// Its dice.
    pub dice: Dice,
    /// What they are worth together.
    pub points: Points,
    /// The combination's name. `None` if its dice all show one face.
    title: Option<&'static str>,
}

impl Combination {
    /// "a 1", "three 4s", "a run".
    pub fn name(&self) -> String {
        const COUNTS: [&str; 5] = ["two", "three", "four", "five", "six"];
        let face = self.dice.faces().next().unwrap_or(1);
        match (self.title, self.dice.len()) {
            (Some(title), _) => title.into(),
            (None, 1) => format!("a {face}"),
            (None, count) => format!("{} {face}s", COUNTS[count - 2]),
        }
    }
}

/// The combination of several faces, such as a run or a full house, that uses all of `dice`, if one scores.
fn mixed(settings: &Settings, dice: Dice) -> Option<Combination> {
    let counts = (1..=6).map(|face| dice.count(face)).filter(|count| *count > 0);
    let (points, title) = match (dice.len(), counts.clone().max()?, counts.min()?) {
        (6, 1, 1) => (settings.run, "a run"),
        (6, 2, 2) => (settings.three_pairs, "three pairs"),
        (6, 3, 3) => (settings.two_triples, "two triples"),
        (6, 4, 2) => (settings.four_and_pair, "four and a pair"),
        (5, 3, 2) => {
            (settings.full_house_of((1..=6).find(|face| dice.count(*face) == 3)?), "a full house")
        }
        (5, 1, 1) if dice.count(6) == 0 => (settings.low_run, "a low run"),
        (5, 1, 1) if dice.count(1) == 0 => (settings.high_run, "a high run"),
        _ => return None,
    };
    (points > 0).then_some(Combination { dice, points, title: Some(title) })
}

/// Each way to score all of `dice` as a [`mixed`] combination, perhaps plus a single 1 or 5. Yields
/// the combination, and the total points including that single die.
fn readings(settings: &Settings, dice: Dice) -> impl Iterator<Item = (Combination, Points)> {
    let spares = [(Dice::alike(1, 1), settings.one), (Dice::alike(5, 1), settings.five)];
    let spares =
        spares.into_iter().filter(move |(spare, points)| *points > 0 && dice.contains(*spare));
    // No mixed combination has fewer than five dice.
    let spares = spares.chain([(Dice::NONE, 0)]).filter(move |_| dice.len() >= 5);
    spares.filter_map(move |(spare, points)| {
        let part = mixed(settings, dice.minus(spare))?;
        Some((part, part.points + points))
    })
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
                    let points = alike(settings, face, first);
                    let rest = row[count - first].0;
                    (points > 0 && (rest > 0 || first == count)).then_some((points + rest, first))
                });
                row[count] = splits.max().unwrap_or_default();
            }
        }
        let mut scoring = Self { points: [0; HANDFULS], best: [Dice::NONE; HANDFULS], faces };
        for dice in Dice::all() {
            let read = readings(settings, dice).map(|(_, points)| points);
            scoring.points[dice.index()] = read.fold(scoring.by_face(dice), Points::max);
            // The best keep is all the dice, or the best keep from all but one of them.
            let shown = (1..=6).filter(|face| dice.count(*face) > 0);
            let smaller = shown.map(|face| scoring.best(dice.minus(Dice::alike(face, 1))));
            let keeps = smaller.chain([dice]).filter(|keep| scoring.points(*keep) > 0);
            let best = keeps.max_by_key(|keep| (scoring.points(*keep), *keep));
            scoring.best[dice.index()] = best.unwrap_or(Dice::NONE);
        }
        for dice in Dice::all().filter(|dice| dice.len() == settings.dice) {
            if settings.no_score > 0 && scoring.best(dice).is_empty() {
                scoring.points[dice.index()] = settings.no_score;
                scoring.best[dice.index()] = dice;
            }
        }
        scoring
    }

    /// The value of the dice when each face is scored separately, or 0 if any die would not score.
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
    pub fn explain(&self, settings: &Settings, mut keep: Dice) -> Vec<Combination> {
        let mut parts = Vec::new();
        let points = self.points(keep);
        if points > self.by_face(keep) {
            let whole = Combination { dice: keep, points, title: Some("a no-score") };
            let read = readings(settings, keep).filter(|reading| reading.1 == points).last();
            parts.push(read.map_or(whole, |(part, _)| part));
            keep = keep.minus(parts[0].dice);
        }
        for (face, row) in (1..).zip(&self.faces) {
            let mut left = keep.count(face);
            while let (1.., first) = row[left] {
                // Single 1s and 5s read better as one item: "two 1s".
                let count = if first == 1 { left } else { first };
                let points = row[left].0 - row[left - count].0;
                parts.push(Combination { dice: Dice::alike(face, count), points, title: None });
                left -= count;
            }
        }
        parts.sort_by_key(|part| std::cmp::Reverse(part.points));
        parts
    }
}

//! The solver at its plainest, as the tests' oracle and the benchmark's baseline: one thread,
//! doubles, every set of every turn, and whole sweeps until nothing moves.

use super::{Board, Spot};
use crate::solver::model::{Future, HOT, Survey};

/// Every spot of a board.
pub(crate) fn spots(board: &Board) -> Vec<Spot> {
    let scores = (0..board.size).rev().flat_map(|a| (0..board.size).rev().map(move |b| [a, b]));
    let marks = [[true, true], [true, false], [false, true], [false, false]];
    let all = scores.flat_map(|scores| marks.map(|marks| Spot { scores, marks }));
    all.filter(|spot| board.is_stored(*spot)).collect()
}

/// Each spot's value, in the order of [`spots`], for rules without a last round.
pub(crate) fn solve(board: &Board) -> Vec<f64> {
    let futures = Survey::new(&board.model.rules, board.model.unit).futures;
    let (spots, mut values) = (spots(board), vec![0.5; board.len()]);
    loop {
        let mut largest: f64 = 0.0;
        for &spot in &spots {
            let turn = PlainTurn { board, futures: &futures, values: &values, spot };
            let value = turn.roll(futures.len() - 1, 0, 0, &mut Default::default());
            largest = largest.max((value - values[board.index(spot)]).abs());
            values[board.index(spot)] = value;
        }
        if largest < 1e-6 {
            return spots.iter().map(|spot| values[board.index(*spot)]).collect();
        }
    }
}

struct PlainTurn<'a> {
    board: &'a Board,
    futures: &'a [Future],
    values: &'a [f64],
    spot: Spot,
}

/// Values by hot-dice count, kind and pot.
type Memo = Vec<Vec<Vec<Option<f64>>>>;

impl PlainTurn<'_> {
    fn chance(&self, spot: Spot) -> f64 {
        match spot.scores.map(|score| score >= self.board.size) {
            [false, false] => self.values[self.board.index(spot)],
            [won, _] => f64::from(won),
        }
    }

    fn banked(spot: Spot, pot: usize) -> Spot {
        Spot { scores: [spot.scores[0] + pot, spot.scores[1]], marks: [true, spot.marks[1]] }
    }

    fn keep(&self, kind: usize, pot: usize, hot: u32, memo: &mut Memo) -> f64 {
        let (model, level) = (&self.board.model, hot as usize);
        let rules = model.rules.settings();
        let may_stay = self.futures[kind].held >= rules.least_held(hot)
            && pot >= model.units_to(rules.least_stay(self.spot.marks[0]));
        if may_stay && self.spot.scores[0] + pot >= self.board.size {
            return 1.0;
        }
        memo.resize(memo.len().max(level + 1), Vec::new());
        memo[level].resize(self.futures.len(), Vec::new());
        let row = &mut memo[level][kind];
        row.resize(row.len().max(pot + 1), None);
        if let Some(known) = row[pot] {
            return known;
        }
        let mut value = match kind {
            HOT => self.roll(self.futures.len() - 1, pot + model.bonus(hot), hot + 1, memo),
            _ => self.roll(kind, pot, hot, memo),
        };
        if may_stay {
            value = value.max(1.0 - self.chance(Self::banked(self.spot, pot).turned()));
        }
        memo[level][kind][pot] = Some(value);
        value
    }

    fn roll(&self, kind: usize, pot: usize, hot: u32, memo: &mut Memo) -> f64 {
        let Future { held, choices, steals } = &self.futures[kind];
        let all = 6f64.powi(6 - *held as i32);
        let farkles = all - f64::from(choices.values().sum::<u32>());
        let (spot, offered) = self.board.farkled(self.spot, 0, 6 - held);
        let mut farkled = 1.0 - self.chance(spot.turned());
        if pot > 0 && offered {
            let robbed = |gain: usize| 1.0 - self.chance(Self::banked(spot.turned(), pot + gain));
            let successes: f64 =
                steals.iter().map(|(gain, ways)| f64::from(*ways) * robbed(*gain)).sum();
            let failures = farkles * self.chance(self.board.farkled(spot, 1, 6 - held).0);
            farkled = farkled.min((successes + failures) / all);
        }
        let mut sum = farkles * farkled;
        for (keeps, ways) in choices {
            let best = keeps
                .iter()
                .map(|&(next, gain)| self.keep(next, pot + gain, hot, memo))
                .fold(0.0, f64::max);
            sum += f64::from(*ways) * best;
        }
        sum / all
    }
}

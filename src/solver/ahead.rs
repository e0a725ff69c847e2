//! The tests' oracle: one turn played through the real state machine, every way that it can go.
//! It shares nothing with the kernel or with either solver's leaves.

use std::collections::HashMap;
use std::sync::Arc;

use super::judge::Judge;
use super::{Engine, WaitForSolver};
use crate::rules::{Dice, Game, Move, Need, Points, Set};

/// The chance of each of up to four seats.
type Values = [f64; 4];

/// The chance that the seat to act wins, from the start of its turn. Everyone plays their best
/// until the next turn begins, and `judge` values the position from there.
pub(super) fn one_turn(judge: Judge, game: &Game) -> f64 {
    let mut ahead = Ahead { judge, known: HashMap::new(), throws: HashMap::new() };
    ahead.best(game)[game.seat()]
}

impl Engine {
    /// [`one_turn`], by the solution.
    pub(crate) fn one_turn_ahead(self: &Arc<Self>, game: &Game) -> f64 {
        one_turn(self.judge(WaitForSolver::Yes, game, crate::rules::SeatSet::NONE), game)
    }
}

struct Ahead<'a> {
    judge: Judge<'a>,
    /// Cached values before a throw other than a steal, keyed by the set, the pot and the count of hot dice.
    known: HashMap<(Set, Points, u32), Values>,
    /// For each set, one throw for each distinct list of keeps, with the number of ways to throw that list.
    throws: HashMap<Set, Vec<(Dice, u32)>>,
}

impl Ahead<'_> {
    fn at(&mut self, game: &Game) -> Values {
        if game.thrown().is_some() || game.offer().is_some() {
            return self.best(game);
        }
        let chances = self.judge.outlook(game, 1.0);
        std::array::from_fn(|seat| chances[seat].into())
    }

    fn best(&mut self, game: &Game) -> Values {
        let mut moves = game.moves();
        let seat = game.seat();
        let mut best = [-1.0; 4];
        // Stays come first, since a turn that has won need not be played on for ever.
        moves.sort_by_key(|mv| !matches!(mv, Move::Stay(_)));
        for mv in moves.into_iter().filter(|mv| *mv != Move::Forfeit) {
            if best[seat] < 1.0 - 1e-6 {
                let values = self.after(game, mv);
                best = if values[seat] > best[seat] { values } else { best };
            }
        }
        best
    }

    fn after(&mut self, game: &Game, mv: Move) -> Values {
        let mut game = game.clone();
        game.play(mv).unwrap();
        let Need::Dice(count) = game.need() else { return self.at(&game) };
        let rules = game.rules().settings();
        // Where hot dice must be rolled, the recursion has no end. So long a streak is too rare to matter.
        if game.hot() > 80 && rules.hot_dice_must_roll {
            return [0.0; 4];
        }
        let counted = rules.bonus > 0 || rules.hot_dice_must_roll;
        let plenty = if rules.has_last_round() {
            Points::MAX
        } else {
            (rules.target + rules.lowest_score.unsigned_abs()).max(rules.least_stay(false)) + 1
        };
        let key = (
            game.set(),
            game.pot().min(plenty),
            if counted { game.hot() } else { game.hot().min(1) },
        );
        if let Some(known) = self.known.get(&key).filter(|_| mv != Move::Steal) {
            return *known;
        }
        let throws = self.throws.entry(game.set()).or_insert_with(|| {
            let mut alike: HashMap<Vec<Set>, (Dice, u32)> = HashMap::new();
            for (throw, ways) in Dice::throws(count) {
                let choices = game.set().choices(game.rules(), throw).collect();
                alike.entry(choices).or_insert((throw, 0)).1 += ways;
            }
            alike.into_values().collect()
        });
        let mut sum = [0.0; 4];
        for (throw, ways) in throws.clone() {
            let mut game = game.clone();
            game.throw(throw).unwrap();
            let chance = f64::from(ways) / 6f64.powi(count as i32);
            let values = self.at(&game);
            sum = std::array::from_fn(|seat| sum[seat] + chance * values[seat]);
        }
        if mv != Move::Steal {
            self.known.insert(key, sum);
        }
        sum
    }
}

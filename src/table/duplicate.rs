//! Dice that are dealt as hands are in duplicate bridge, so that two tables with one seed can be compared.

use super::{DiceSource, Seed, Stream, Throw, ThrowRequest};
use crate::rules::{MAX_SEATS, Move};

/// The seed's streams. Saved games depend on these, and on how a throw is numbered.
const TURNS: u64 = 7;
const STEALS: u64 = 8;
/// The draws that are set aside for each turn.
const DRAWS_A_TURN: u64 = 1 << 16;

/// Each throw follows from the seed, the seat, the round and the throw's number within the turn. So nothing
/// that is done in one turn changes the dice of another.
pub(crate) struct DuplicateCup {
    turns: Stream,
    steals: Stream,
}

impl DuplicateCup {
    pub fn new(seed: &Seed) -> Self {
        Self { turns: Stream::new(seed, TURNS), steals: Stream::new(seed, STEALS) }
    }
}

impl DiceSource for DuplicateCup {
    fn throw(&mut self, request: ThrowRequest) -> Throw {
        let game = request.view.game();
        let turn = game.round() * MAX_SEATS as u64 + game.seat().index() as u64;
        let number = turn * DRAWS_A_TURN + request.view.throws_in_turn;
        let stream =
            if request.decision.mv == Move::Steal { &mut self.steals } else { &mut self.turns };
        stream.dice(number, request.count).into()
    }

    fn takes_prayers(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;
    use crate::ai::Kind;
    use crate::rules::{Game, Rules};
    use crate::table::Table;

    #[test]
    fn however_a_game_is_played_each_seat_has_the_same_throws_in_each_round() {
        for seed in (0..20).map(Seed::from) {
            let mut dealt = HashMap::new();
            let mut repeats = 0;
            for kind in [Kind::Steady, Kind::Greedy, Kind::Timid, Kind::Sharp] {
                let game = Game::new(Rules::default(), 2).unwrap();
                let mut table = Table::with_source(game, DuplicateCup::new(&seed));
                let mut players = [kind.player(), Kind::Steady.player()];
                let mut used = HashSet::new();
                let mut number = 0;
                loop {
                    let before = table.game().clone();
                    let Some(played) = table.step(&mut players) else { break };
                    number = if before.thrown().is_some() { number + 1 } else { 0 };
                    let throw = played.step.throw;
                    if throw.is_empty() {
                        continue;
                    }
                    let place = (
                        before.round(),
                        before.seat().index(),
                        number,
                        played.step.mv == Move::Steal,
                    );
                    assert!(used.insert(place), "two throws of one game are at {place:?}");
                    if let Some(earlier) = dealt.insert((place, throw.len()), throw) {
                        assert_eq!(earlier, throw, "{place:?}");
                        repeats += 1;
                    }
                }
            }
            let different: HashSet<_> = dealt.values().collect();
            assert!(repeats > 40 && different.len() > 60, "{repeats} {}", different.len());
        }
    }
}

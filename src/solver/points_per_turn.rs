//! The expected points of a turn in a real game.

use std::collections::HashMap;
use std::sync::Arc;

use super::Engine;
use super::points::{Stakes, solve};
use super::turn::{Start, Turn};
use crate::rules::{Game, Points, Set};

/// How many values are cached before the cache is emptied.
const MAX_KNOWN: usize = 50_000;

/// The expected points of rolling on, from any moment of a game.
pub(crate) struct PointsPerTurn {
    engine: Arc<Engine>,
    turn: Turn,
    /// Cached values, keyed by the set, the pot, the count of hot dice and the stakes.
    known: HashMap<(Set, Points, u32, Stakes), f32>,
}

impl PointsPerTurn {
    pub fn new(engine: Arc<Engine>) -> Self {
        Self { turn: Turn::new(engine.model()), engine, known: HashMap::new() }
    }

    pub fn serves(&self, game: &Game) -> bool {
        self.engine.rules() == game.rules()
    }

    /// The expected points of a fresh turn for the seat to act.
    pub fn fresh(&mut self, game: &Game) -> f32 {
        self.value(game, Set::default(), 0, 0)
    }

    /// The expected points of the turn if a keep makes `set` and the rest are thrown.
    pub fn rolling(&mut self, game: &Game, set: Set) -> f32 {
        self.value(game, set, game.pot_with(set), game.hot())
    }

    fn value(&mut self, game: &Game, set: Set, pot: Points, hot: u32) -> f32 {
        let model = self.engine.model();
        let pad = game.scorepad();
        let rules = game.rules().settings();
        let seat = game.seat();
        let costs = [1, rules.dice].map(|dice| game.risk(dice, 0).lost);
        let stakes = Stakes { is_out: !pad.is_in(seat), costs, room: pad.room(rules, seat) };
        if self.known.len() > MAX_KNOWN {
            self.known.clear();
        }
        *self.known.entry((set, pot, hot, stakes)).or_insert_with(|| {
            let start = Start {
                pot: pot.saturating_sub(set.worth),
                hot,
                depth: model.depth,
                every_move: true,
                carried: 0,
            };
            solve(model, &mut self.turn, start, stakes);
            let kind = model.kind_of(set);
            self.turn.rolling(model, kind, Turn::place(model, kind, set.worth)).unwrap_or(0.0)
        })
    }
}

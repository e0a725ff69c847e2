//! Playing a turn for the most expected points.

use std::collections::HashMap;
use std::sync::Arc;

use super::Engine;
use super::model::Model;
use super::turn::{Start, Turn};
use crate::rules::{Game, Points, Set};

/// How far past the pot to look, in units. Under Todd's rules, 15,000 points.
const HORIZON: usize = 300;

/// Solves a turn from `start` for its points, where farkling out costs `penalty`.
fn solve(model: &Model, turn: &mut Turn, start: Start, is_in: bool, penalty: Points) {
    turn.plan(model, start, HORIZON, [is_in]);
    for (units, value) in turn.stay_leaves().iter_mut().enumerate() {
        *value = start.pot as f32 + (units as Points * model.unit) as f32;
    }
    for kind in 0..model.kinds.len() {
        turn.farkle_leaves(model, kind).fill(if kind == model.fresh() {
            -(penalty as f32)
        } else {
            0.0
        });
    }
    turn.solve(model);
}

/// The expected points of a turn for a player who is in, penalties aside: a rule set's pace.
pub(super) fn pace(model: &Model) -> f32 {
    let mut turn = Turn::new(model);
    solve(model, &mut turn, Start::fresh(model.depth), true, 0);
    turn.value(model)[0].max(1.0)
}

/// The expected points of rolling on, from any moment of a game.
pub(crate) struct PointsPerTurn {
    engine: Arc<Engine>,
    turn: Turn,
    /// By the set, the pot, the hot-dice count, being in, and what farkling out would cost.
    known: HashMap<(Set, Points, u32, bool, Points), f32>,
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
        let (model, pad) = (self.engine.model(), game.scorepad());
        let is_in = pad.is_in(game.seat());
        let penalty = game.risk(6, 0).lost;
        if self.known.len() > 50_000 {
            self.known.clear();
        }
        *self.known.entry((set, pot, hot, is_in, penalty)).or_insert_with(|| {
            let start = Start {
                pot: pot.saturating_sub(set.worth),
                hot,
                depth: model.depth,
                every_move: true,
            };
            solve(model, &mut self.turn, start, is_in, penalty);
            let kind = model.kind_of(set);
            self.turn
                .rolling(model, kind, Turn::place(model, kind, set.worth))
                .map_or(0.0, |[value, ..]| value)
        })
    }
}

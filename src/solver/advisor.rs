//! Advice in a real game: for `todd`, hints and reviews alike.

use std::sync::Arc;

use super::judge::Judge;
use super::moves::{Moves, Ranked};
use super::{Chances, Engine, Patience};
use crate::rules::{Dice, Game, Move};
use crate::table::{Decision, View};

/// The moves open to the seat to act, best first. A forfeit is not among them.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub moves: Vec<Ranked>,
    pub exact: bool,
}

impl Advice {
    /// The dice that the best move keeps, if any.
    pub fn keep(&self) -> Dice {
        match self.moves.first().map(|best| best.decision.mv) {
            Some(Move::Roll(keep) | Move::Stay(keep)) => keep,
            _ => Dice::NONE,
        }
    }
}

/// Values moves under one rule set.
pub(crate) struct Advisor {
    engine: Arc<Engine>,
    patience: Patience,
    moves: Moves,
}

impl Advisor {
    pub fn new(engine: Arc<Engine>, patience: Patience) -> Self {
        Self { engine, patience, moves: Moves::default() }
    }

    pub fn serves(&self, game: &Game) -> bool {
        self.engine.rules() == game.rules()
    }

    /// Every move, ranked.
    pub fn advise(&mut self, view: &View) -> Advice {
        let (judge, game) = (for_mover(&self.engine, self.patience, view), view.game());
        let exact =
            view.omen().is_none() && matches!(judge, Judge::Solved(duel) if duel.covers(game));
        Advice { moves: self.moves.rank(judge, game, view.omen(), true), exact }
    }

    /// The best decision, by the least work.
    pub fn best(&mut self, view: &View, may_pray: bool) -> Decision {
        let judge = for_mover(&self.engine, self.patience, view);
        self.moves.best(judge, view.game(), view.omen().filter(|_| may_pray))
    }

    /// The chance of winning after a legal decision.
    pub fn value(&mut self, view: &View, decision: Decision) -> f32 {
        let judge = for_mover(&self.engine, self.patience, view);
        self.moves.value(judge, view.game(), view.omen(), decision)
    }

    /// Every seat's chance if all play well, for a game at a first throw, an offer or its end.
    pub fn chances(&self, game: &Game) -> Chances {
        self.engine.judge(self.patience, game, 0).outlook(game, 1.0)
    }
}

/// The judge for the seat to act, who is taken to play well from here on.
fn for_mover<'a>(engine: &'a Arc<Engine>, patience: Patience, view: &View) -> Judge<'a> {
    engine.judge(patience, view.game(), view.casual() & !(1 << view.game().seat()))
}

//! `student`: plays by rules of thumb, and by nothing else.

mod card;
mod fit;
mod kept;

use std::sync::Arc;

pub(crate) use card::{NEVER, StudyCard};
pub(crate) use fit::CardResult;

use super::characters::praying;
use crate::gods::Spell;
use crate::rules::Points;
use crate::solver::{Engine, WaitForSolver};
use crate::table::{Decision, Player, View};

/// Its rule of thumb for the Gods: unless blessed, pray to throw at most so many dice for a pot of the
/// target divided by this, or more.
const PRAYS_WITH_DICE: usize = 3;
const PRAYS_FOR_PART: Points = 20;

pub(super) struct Student {
    wait_for_solver: WaitForSolver,
    /// The card, the engine that it was fitted with, and whether that engine had a solution at the time.
    fitted_card: Option<(StudyCard, Arc<Engine>, bool)>,
}

impl Student {
    pub fn new(wait_for_solver: WaitForSolver) -> Self {
        Self { wait_for_solver, fitted_card: None }
    }
}

impl Player for Student {
    fn decide(&mut self, view: &View) -> Decision {
        let game = view.game();
        let is_solved = |engine: &Arc<Engine>| engine.duel(self.wait_for_solver).is_some();
        self.fitted_card.take_if(|(_, engine, was_solved)| {
            engine.rules() != game.rules() || is_solved(engine) != *was_solved
        });
        let (card, ..) = self.fitted_card.get_or_insert_with(|| {
            let engine = Engine::shared(game.rules());
            let solved = is_solved(&engine);
            (StudyCard::of(&engine, &|_| ()), engine, solved)
        });
        let mv = card.choose(game);
        praying(view, mv, || {
            let is_risky = game.check(mv).is_ok_and(|dice| dice <= PRAYS_WITH_DICE);
            let is_large = game.at_risk(mv) >= game.rules().settings().target / PRAYS_FOR_PART;
            is_risky && is_large && view.spell() != Some(Spell::Blessed)
        })
    }
}

//! Rules of thumb for a rule set, and how well they play.

use std::sync::Arc;

use crate::ai::{CardResult, StudyCard};
use crate::rules::Rules;
use crate::solver::Engine;

pub(crate) struct FittedCard {
    pub rules: Rules,
    pub card: StudyCard,
    /// `None` if games under these rules are too long to measure it.
    pub result: Option<CardResult>,
}

impl FittedCard {
    /// The card for an engine's rules, and its measure. The first time, that takes a few seconds, and
    /// `progress` is told how much is done and how much there is to do.
    pub fn of(engine: &Arc<Engine>, progress: &dyn Fn(usize, usize)) -> Self {
        // Fitting takes about twice as long as measuring.
        let card = StudyCard::of(engine, &|percent| progress(2 * percent, 300));
        let result = card.result(engine, &|percent| progress(200 + percent, 300));
        Self { rules: engine.rules().clone(), card, result }
    }
}

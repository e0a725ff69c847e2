//! Rules of thumb for a rule set, and how well they play.

use std::sync::Arc;

use crate::ai::{CardResult, StudyCard};
use crate::rules::Rules;
use crate::solver::{Advisor, Engine};

pub(crate) struct FittedCard {
    pub rules: Rules,
    pub card: StudyCard,
    /// `None` if games under these rules are too long to measure it.
    pub result: Option<CardResult>,
}

impl FittedCard {
    /// Fits a card to an engine's rules and measures it, which takes a second or so.
    pub fn of(engine: Arc<Engine>) -> Self {
        let card = StudyCard::of(&engine);
        let rules = engine.rules().clone();
        let result = card.mark(&rules, &mut Advisor::impatient().using(engine));
        Self { rules, card, result }
    }
}

//! What a table knows of the Gods, which is everything but the dice.

use super::odds::Odds;
use crate::rules::Seat;
use crate::table::{Decision, Spell, Verdict, View};

/// How the seat to act stands with the Gods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Omen {
    spell: Option<Spell>,
    prayers_left: usize,
}

impl Omen {
    /// The spell on the seat to act.
    pub fn spell(&self) -> Option<Spell> {
        self.spell
    }

    /// How many prayers that seat has left.
    pub fn prayers_left(&self) -> usize {
        self.prayers_left
    }

    /// The chance that a prayer made now gets this verdict. With none left it is sure to be ignored.
    pub fn chance(&self, verdict: Verdict) -> f64 {
        if self.prayers_left > 0 {
            Odds::PRAYER.chance(verdict)
        } else {
            f64::from(verdict == Verdict::Ignored)
        }
    }

    /// The chance that a throw with no prayer is blessed, left alone ([`Verdict::Ignored`]) or cursed.
    pub fn chance_unasked(&self, verdict: Verdict) -> f64 {
        self.odds(false).chance(verdict)
    }

    /// The odds of the next throw, with or without a prayer.
    pub(crate) fn odds(&self, pray: bool) -> Odds {
        if pray && self.prayers_left > 0 { Odds::PRAYER } else { Odds::unasked(self.spell) }
    }
}

impl View {
    /// How the seat to act stands with the Gods, if they are at this table.
    pub fn omen(&self) -> Option<Omen> {
        let prayers = self.prayers();
        let prayers_left = prayers.left(self.game().seat());
        prayers.are_taken.then_some(Omen { spell: prayers.spell, prayers_left })
    }

    /// How many prayers a seat has left. Without the Gods it has none.
    pub fn prayers_left(&self, seat: Seat) -> usize {
        if self.prayers().are_taken { self.prayers().left(seat) } else { 0 }
    }

    /// The spell on the seat to act.
    pub(crate) fn spell(&self) -> Option<Spell> {
        self.prayers().spell
    }

    /// Whether a prayer by the seat to act would be answered.
    pub(crate) fn has_a_prayer(&self) -> bool {
        self.prayers_left(self.game().seat()) > 0
    }

    /// The true chance that a decision's throw is a farkle, with any spell and any prayer.
    pub(crate) fn farkle_chance(&self, decision: Decision) -> f64 {
        let fair = self.game().farkle_chance(decision.mv);
        self.omen().map_or(fair, |omen| omen.odds(decision.pray).farkle_chance(fair))
    }
}

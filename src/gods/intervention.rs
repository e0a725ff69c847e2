//! What the Gods did about one throw, worked out from its step and the seed.

use super::layer::SECOND_THROWS;
use crate::rules::{Dice, Game, Points, Score, as_score};
use crate::table::{Cup, Seed, Spell, Step, Stream, Table, Verdict, View};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Intervention {
    /// The spell that was on the player before the throw.
    pub before: Option<Spell>,
    /// The spell on the throw. `None` if the Gods left it alone.
    pub spell: Option<Spell>,
    /// The answer, if the throw was prayed for.
    pub prayer: Option<Verdict>,
    /// The most that the throw that stood adds to the pot. `None` is a farkle.
    pub gain: Option<Points>,
    /// `None` if they set no throw aside, or if the seed is not known or did not give this step.
    pub set_aside: Option<SetAside>,
}

/// The throw that did not stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SetAside {
    pub dice: Dice,
    /// Those of the dice that score, and what they would have added to the pot. `None` is a farkle.
    pub scoring: Dice,
    pub gain: Option<Points>,
    /// How many more points the throw that stood was worth. A farkle is worth minus all that it costs.
    pub difference: Score,
}

impl Intervention {
    /// `None` unless the step has a throw that was prayed for, or a spell was on it or just before it.
    pub fn of(before: &View, step: Step, seed: Option<&Seed>) -> Option<Self> {
        let is_quiet = step.verdict.is_none() && step.unasked.is_none() && before.spell().is_none();
        if is_quiet || step.throw.is_empty() {
            return None;
        }
        let throwing = before.game().after(step.mv).ok()?;
        Some(Self {
            before: before.spell(),
            spell: step.spell(),
            prayer: step.verdict,
            gain: throwing.best_gain(step.throw),
            set_aside: seed.and_then(|seed| set_aside(before, &throwing, step, seed)),
        })
    }

    /// The spell, if it begins with this throw. It may be a change of mind.
    pub fn new_spell(&self) -> Option<Spell> {
        self.spell.filter(|_| self.spell != self.before)
    }

    /// The throw that was set aside, if that spared the player a farkle or gave them one.
    pub fn overturned(&self) -> Option<SetAside> {
        self.set_aside.filter(|other| other.gain.is_some() != self.gain.is_some())
    }
}

/// `throwing` is the game once the step's move is made, with its dice still to fall.
fn set_aside(before: &View, throwing: &Game, step: Step, seed: &Seed) -> Option<SetAside> {
    let spell = step.spell()?;
    let first = Table::resume(before.clone(), Cup::new(seed)).play(step.mv.into()).ok()?.throw;
    let second = Stream::new(seed, SECOND_THROWS).dice(before.throws(), first.len());
    if spell.choose(throwing, first, second) != step.throw {
        return None;
    }
    let dice = if step.throw == first { second } else { first };
    let cost = throwing.pot().saturating_add(before.game().risk(dice.len(), throwing.pot()).lost);
    let worth = |throw| throwing.best_gain(throw).map_or(-as_score(cost), as_score);
    Some(SetAside {
        dice,
        scoring: throwing.best_keep(dice),
        gain: throwing.best_gain(dice),
        difference: worth(step.throw).saturating_sub(worth(dice)),
    })
}

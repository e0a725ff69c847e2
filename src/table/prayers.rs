//! A prayer is the one request that a player can make of the source of dice.
//!
//! The table passes on each seat's first three, and remembers how the last throw was treated, since
//! everyone sees both. What a prayer or a spell does is up to the source.

use super::{Decision, Spell, Step, TableError, Throw, Verdict};
use crate::rules::{MAX_SEATS, Seat};

/// How many prayers a seat has in a game.
pub(crate) const PRAYERS_EACH: usize = 3;

/// What everyone at a table knows of its prayers and spells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prayers {
    pub are_taken: bool,
    /// The spell on the seat to act.
    pub spell: Option<Spell>,
    spent: [u8; MAX_SEATS],
}

impl Prayers {
    pub(super) fn new(are_taken: bool) -> Self {
        Self { are_taken, ..Self::default() }
    }

    pub fn left(&self, seat: Seat) -> usize {
        PRAYERS_EACH - usize::from(self.spent[seat])
    }

    pub(super) fn set_left(&mut self, seat: Seat, left: usize) {
        self.spent[seat] = PRAYERS_EACH.saturating_sub(left) as u8;
    }

    /// Checks any prayer in a decision that would throw so many dice.
    pub(super) fn check(&self, decision: Decision, dice: usize) -> Result<(), TableError> {
        if decision.pray && !self.are_taken {
            Err(TableError::NoPrayers)
        } else if decision.pray && dice == 0 {
            Err(TableError::NoThrow)
        } else {
            Ok(())
        }
    }

    /// Checks that a seat's step, whose dice have fallen already, could have been treated as it says.
    pub(super) fn check_fallen(&self, seat: Seat, step: Step) -> Result<(), TableError> {
        if step.unasked.is_some() {
            self.check(Decision::new(step.mv, true), step.throw.len())?;
        }
        let is_possible = match step.verdict {
            _ if step.is_under_old_gods => step.unasked.is_none(),
            None => true,
            Some(Verdict::Ignored) => self.left(seat) == 0,
            Some(Verdict::Blessed | Verdict::Cursed) => {
                self.left(seat) > 0 && step.unasked.is_none()
            }
        };
        if is_possible { Ok(()) } else { Err(TableError::WrongAnswer) }
    }

    /// A seat's decision as the source of dice is given it: without a prayer too many.
    pub(super) fn passed_on(&self, seat: Seat, decision: Decision) -> Decision {
        Decision::new(decision.mv, decision.pray && self.left(seat) > 0)
    }

    /// The step that a seat's decision and the source's throw make.
    pub(super) fn step(&self, seat: Seat, decision: Decision, throw: Throw) -> Step {
        let step = Step::new(decision.mv, throw.dice);
        if self.passed_on(seat, decision).pray {
            Step { verdict: throw.verdict, ..step }
        } else {
            Step {
                verdict: decision.pray.then_some(Verdict::Ignored),
                unasked: throw.verdict.and_then(Verdict::spell),
                ..step
            }
        }
    }

    /// Takes note of a seat's throw. The old Gods counted no prayers, and cast no spells.
    pub(super) fn note(&mut self, seat: Seat, step: Step) {
        if step.is_under_old_gods {
            return;
        }
        self.spell = step.spell();
        if step.verdict.is_some() && self.left(seat) > 0 {
            self.spent[seat] += 1;
        }
    }
}

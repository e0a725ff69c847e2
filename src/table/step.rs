//! What goes into the turn loop, and what comes out.

use super::{Spell, Verdict};
use crate::rules::{Dice, Event, Move, Seat, SeatChange};

/// A move, and whether its throw is prayed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub mv: Move,
    /// Whether to ask the dice for a favour. The move must throw, and the table's source must
    /// [take prayers](super::DiceSource::takes_prayers). A seat's fourth prayer is ignored.
    pub pray: bool,
}

impl Decision {
    /// A move, with or without a prayer.
    pub fn new(mv: Move, pray: bool) -> Self {
        Self { mv, pray }
    }
}

impl From<Move> for Decision {
    fn from(mv: Move) -> Self {
        Self::new(mv, false)
    }
}

/// What a [`DiceSource`](super::DiceSource) answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Throw {
    /// The faces that fell.
    pub dice: Dice,
    /// The answer to a prayer. With no prayer, a blessing or a curse that the source casts unasked.
    pub verdict: Option<Verdict>,
}

impl From<Dice> for Throw {
    fn from(dice: Dice) -> Self {
        Self { dice, verdict: None }
    }
}

/// A decision and the dice that answered it: one entry in a game's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    pub mv: Move,
    /// The faces that fell, which are none unless the move throws.
    pub throw: Dice,
    /// The answer, if the throw was prayed for.
    pub verdict: Option<Verdict>,
    /// The spell on the throw, if no prayer brought it.
    pub unasked: Option<Spell>,
    /// Whether it is from before a record's `gods fickle` line, when the Gods only answered prayers.
    pub(crate) is_under_old_gods: bool,
}

impl Step {
    /// A move and the faces that fell after it, with no prayer. It is checked when it is
    /// [added to a record](crate::record::Record::push).
    pub fn new(mv: Move, throw: Dice) -> Self {
        Self { mv, throw, verdict: None, unasked: None, is_under_old_gods: false }
    }

    /// The blessing or the curse on the throw, whether or not it was prayed for.
    pub fn spell(&self) -> Option<Spell> {
        self.verdict.and_then(Verdict::spell).or(self.unasked)
    }

    /// Whether it was written on the scorepad by hand, with no dice.
    pub(crate) fn is_written(&self) -> bool {
        matches!(self.mv, Move::Write(_))
    }

    /// A step that throws nothing.
    pub(crate) fn of(mv: Move) -> Self {
        Self::new(mv, Dice::NONE)
    }

    pub(crate) fn is_seat_change(&self) -> bool {
        matches!(self.mv, Move::Seating(_))
    }

    /// The seat that it removes, if it is a removal.
    pub(crate) fn removed(&self) -> Option<Seat> {
        if let Move::Seating(SeatChange::Remove(seat)) = self.mv { Some(seat) } else { None }
    }

    pub(crate) fn decision(&self) -> Decision {
        Decision::new(self.mv, self.verdict.is_some())
    }
}

/// One decision at a [`Table`](super::Table), and all that came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The seat that was to act.
    pub seat: Seat,
    /// The move and its dice, as a [record](crate::record::Record::push) takes them.
    pub step: Step,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// Why the move is a forfeit, if the player was at fault.
    pub complaint: Option<String>,
}

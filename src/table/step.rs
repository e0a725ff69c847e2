//! What goes into the turn loop, and what comes out.

use super::Verdict;
use crate::rules::{Dice, Entry, Event, Move, Seat, SeatChange};

/// A move, and whether its throw is prayed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub mv: Move,
    /// Whether to ask the dice for a favour. The move must throw, and the table's source must
    /// [take prayers](super::DiceSource::takes_prayers).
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
}

impl Step {
    /// A move and the faces that fell after it, with no prayer. It is checked when it is
    /// [added to a record](crate::record::Record::push).
    pub fn new(mv: Move, throw: Dice) -> Self {
        Self { mv, throw, verdict: None }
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

    /// Whether it stops the game where it stands.
    pub(crate) fn is_early_end(&self) -> bool {
        matches!(self.mv, Move::Write(Entry::End(_)))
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

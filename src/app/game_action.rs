//! The kinds of move that a person chooses among.

use crate::rules::Move;
use crate::table::Decision;

/// A move as a person names it. Its word is that of the table's command that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameAction {
    Roll,
    Stay,
    Invoke,
    Take,
    Gods,
    Pass,
    Forfeit,
    Write,
}

impl GameAction {
    pub fn word(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Stay => "stay",
            Self::Invoke => "invoke",
            Self::Take => "take",
            Self::Gods => "gods",
            Self::Pass => "pass",
            Self::Forfeit => "forfeit",
            Self::Write => "write",
        }
    }

    pub fn throws(self) -> bool {
        matches!(self, Self::Roll | Self::Invoke | Self::Take | Self::Gods)
    }

    pub fn prays(self) -> bool {
        matches!(self, Self::Invoke | Self::Gods)
    }

    /// The action with which a person makes `decision`.
    pub fn of(decision: Decision) -> Self {
        match (decision.mv, decision.pray) {
            (Move::Roll(_), false) => Self::Roll,
            (Move::Roll(_), true) => Self::Invoke,
            (Move::Stay(_), _) => Self::Stay,
            (Move::Steal | Move::Carry, false) => Self::Take,
            (Move::Steal | Move::Carry, true) => Self::Gods,
            (Move::Pass, _) => Self::Pass,
            (Move::Forfeit, _) => Self::Forfeit,
            (Move::Write(_) | Move::Seating(_), _) => Self::Write,
        }
    }
}

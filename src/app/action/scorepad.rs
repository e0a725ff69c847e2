//! What can be asked of a scorepad.

use crate::app::Input;
use crate::record::Place;
use crate::rules::Seat;
use crate::session::LiveGame;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ScorepadAction {
    /// A key that is no command. It edits the entry that is being typed, or moves over the sheet.
    Key(Input),
    /// Chooses an earlier entry, to change it.
    Select(Place),
    /// A whole line, from the line mode. It has the turn that was in play when its typing began, if known.
    Line(Option<TurnId>),
    Yes,
    No,
    /// While a reset is asked about, gives the pot to the next seat, or with `false` to the one before.
    OtherOwner(bool),
    /// Writes the request's text on the sheet.
    Write(Writing),
    Undo,
    Scores,
    Log,
    Detail,
    Help,
    Rules,
    Menu,
    Record,
    SkipSolver,
    Again,
    Home,
    Quit,
    /// The hosted table no longer has the viewer in this game.
    MovedOn,
}

/// What some typed text is to be read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Writing {
    Turn,
    Farkle,
    Out,
    Steal,
    Reset,
    Change,
    Correct,
    End,
    Forfeit,
}

/// Tells one chance to write an entry from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnId {
    pub(in crate::app) seat: Seat,
    pub(in crate::app) steps: usize,
}

impl TurnId {
    pub(in crate::app) fn current(live: &LiveGame) -> Self {
        Self { seat: live.game().seat(), steps: live.steps() }
    }
}

impl ScorepadAction {
    /// Whether, typed out of turn in the line mode, it waits for the turn.
    pub fn waits_for_turn(self) -> bool {
        matches!(self, Self::Write(_) | Self::Undo)
    }

    /// Whether it leaves or ends the game.
    pub fn is_last(self) -> bool {
        matches!(self, Self::Quit | Self::Write(Writing::End))
    }
}

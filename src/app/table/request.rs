//! What can be asked of a table, and the ways to leave it.

use crate::app::{Action, Exit, GameAction};
use crate::rules::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TableAction {
    /// With real dice, a roll or a take may carry the faces that fell.
    Do(GameAction, Option<Dice>),
    /// Faces alone, which roll real dice.
    Faces(Dice),
    /// Chooses dice that make a legal keep, or with `None` all that score.
    Keep(Option<Dice>),
    /// Marks dice, which need not make a keep yet.
    Mark(Dice),
    /// Writes down the turn, or corrects the score, that the request's text gives.
    Enter(GameAction),
    /// Changes the earlier entry that the request's text names.
    Change,
    /// Stops the game where it stands.
    End,
    /// Says yes to the question about a change, a reset or an end.
    CarryOut,
    /// Answers a question with a yes, or with the faces that it asked for.
    Confirm(Option<Dice>),
    Ask(Query),
    SkipSolver,
    Help,
    Rules,
    Menu,
    Record,
    /// Takes on the next AI.
    NextOpponent,
    Leave(Exit),
}

/// A question about the game, which changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Scores,
    Pot,
    Odds,
    Seed,
    /// Turns the telling of other seats' every throw on or off.
    Detail,
}

impl From<TableAction> for Action {
    fn from(request: TableAction) -> Self {
        Self::Table(request)
    }
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        TableAction::Do(action, None).into()
    }
}

impl Action {
    /// Whether, typed out of turn in the line mode, it waits for the turn.
    pub fn waits_for_turn(&self) -> bool {
        use TableAction::{Change, Do, End, Enter, Faces, Keep};
        match self {
            Self::Table(Do(action, _)) => action.needs_turn() || *action == GameAction::Undo,
            action => matches!(action, Self::Table(Keep(_) | Faces(_) | Enter(_) | Change | End)),
        }
    }
}

//! What can be asked about who plays.

use crate::record::PeopleChange;
use crate::rules::Seat;

/// What is asked of the People screen and its forms. Filled in, they come to a [`PeopleChange`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PeopleAction {
    Open,
    /// The request's text is what was typed after the verb.
    Typed(ChangeWord),
    Change(PeopleChange),
    OpenSeat(Seat),
    OpenJoin,
    Rename,
    ReplaceWithPerson,
    ChooseAi,
    JoinName,
    JoinScore,
    JoinAfter,
    Join,
}

/// The word that a change begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChangeWord {
    Join,
    Rename,
    Sit,
    Replace,
}

//! Why a person cannot do what they asked at a table.

use super::{Denied, WordError};
use crate::record::{ChangeError, EntryError, PeopleError, WriteError};
use crate::rules::{Points, Refusal};
use crate::session::PlayError;
use crate::table::TableError;
use crate::text::commas;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ActionError {
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Entry(#[from] EntryError),
    #[error(transparent)]
    People(#[from] PeopleError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Change(#[from] ChangeError),
    #[error(transparent)]
    Word(#[from] WordError),
    /// The server's own reason for refusing a command.
    #[error(transparent)]
    Host(Box<dyn std::error::Error + Send + Sync>),
    #[error("it is {0}'s turn")]
    NotYourTurn(String),
    #[error("{0}, once undo has taken back the end of the game")]
    ChangeAfterEnd(ChangeError),
    #[error("the game is over: change an entry, or undo the last one and then correct the total")]
    CorrectionAfterEnd,
    #[error("the game is not over yet")]
    NotOver,
    #[error("the game has moved on since then")]
    MovedOn,
    #[error("that was typed for {0}, and the game has moved on since, so it is not written")]
    Overtaken(String),
    #[error("first answer yes or no; what was typed is not written")]
    AnswerFirst,
    #[error("Enter writes what you have typed, and Esc drops it")]
    StillTyping,
    #[error("the chosen entry is no steal: type its points alone, or Esc")]
    NotASteal,
    #[error("give the name of the pot's owner, as in reset Ann")]
    WhosePot,
    #[error("hints are off at this table")]
    HintsOff,
    #[error("practice takes only a move, or quit")]
    InPractice,
    #[error("nobody joins or leaves a lesson or practice")]
    PeopleInExercise,
    #[error("the Gods are not at this table")]
    NoGods,
    #[error("no pot is on offer; invoke prays for a roll")]
    NoOfferToPrayFor,
    /// Faces were typed alone, where they might carry a pot on or begin afresh.
    #[error("first choose: take, or roll afresh")]
    TakeOrRoll,
    #[error("no die shows 0; for points, use write")]
    PointsForFaces,
    #[error("give a player's name and then their score or a change, as in Ann 1500 or Ann +50")]
    WhoseScore,
    #[error("give a player, a round and the right points, as in change Bo 3 450")]
    WhichEntry,
    #[error("{entry} is {value} already")]
    Unchanged { entry: String, value: String },
    #[error("only games with real dice can take a move back")]
    UndoNeedsRealDice,
    #[error("there is nothing to take back")]
    NothingToUndo,
    #[error("a change of seats cannot be taken back at a hosted table")]
    UndoOfHostedSeats,
    #[error("to leave a lesson or practice, quit")]
    EndOfExercise,
    #[error("it takes {} to get in, so {} scores nothing: write 0", commas(*need), commas(*pot))]
    ShortOfOpening { pot: Points, need: Points },
    #[error("that is for hosted tables")]
    NotHosted,
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error("these are the only dice to keep")]
    NoOtherKeep,
    #[error("to choose dice, type keep and their faces")]
    FacesWithoutKeep,
    #[error("that is for a person at a terminal")]
    NotAttended,
    #[error("the next opponent comes once you have beaten an AI")]
    NoNextOpponent,
    #[error("to leave a hosted table, quit")]
    NoHomeWhileHosted,
    /// Until then it holds the seed, and so the dice to come.
    #[error("the record is shown when the game is over")]
    RecordHidden,
}

impl From<TableError> for ActionError {
    fn from(error: TableError) -> Self {
        if error == TableError::NoPrayers { Self::NoGods } else { Self::Play(error.into()) }
    }
}

impl From<Refusal> for ActionError {
    fn from(refusal: Refusal) -> Self {
        TableError::from(refusal).into()
    }
}

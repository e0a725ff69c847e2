//! Why a person cannot do what they asked. `words` says it.

use crate::files::FileError;
use crate::rules::Refusal;
use crate::table::TableError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    /// The rules or the table refuse the move.
    TableError(TableError),
    /// Typed text that its parser could not take, with the parser's own account of it.
    Unreadable(String),
    /// It is the turn of the player with this name.
    NotYourTurn(String),
    NotOver,
    /// The game is no longer as it was when they decided.
    MovedOn,
    HintsOff,
    InPractice,
    NoOfferToPrayFor,
    /// A setting was changed, and could not be written down.
    NotRemembered(FileError),
    /// The record holds the seed, and so the dice to come.
    RecordHidden,

    /// A place, counted from 0, at which no thrown die lies.
    NoSuchDie(usize),
    /// A die that no keep includes, though `others` of its face may score.
    IdleDie {
        face: u8,
        others: bool,
    },
    /// A die that scores, but in no keep that fits an exact finish.
    PastTarget,
    /// Faces alone, where the program throws.
    FacesWithoutKeep,

    ProgramThrows,
    FacesNeeded,
    /// Faces alone, where they might carry a pot on or give it up.
    TakeOrRoll,
    /// Points, where faces were expected.
    PointsForFaces,
    UndoNeedsRealDice,
    NothingToUndo,
    /// A correction that names none of the players.
    WhoseScore,

    NotAttended,
    NoNextOpponent,

    Hosted,
    NotHosted,
    HostOnly,
    /// The player with this name was rung a moment ago.
    JustCalled(String),
    NobodyToNudge,
    NoSuchTable,
    WhichTable,
    NoSuchCode,
    ChatTooLong,
    NoSuchGuest(String),
    NameTaken(String),
    /// By a guest, who may be the same person on a connection that has died.
    NameInUse(String),
    NobodyAsks,
    NotLetIn,
    /// With how much longer the refusal holds.
    StillRefused(std::time::Duration),
    /// The server's limit on tables.
    ServerFull(usize),
    /// The table's limit on people.
    TableFull(usize),
    NoSeatLeft,
    TooFewSeats,
    Begun,
    RemovingOneself,
    /// Whoever stands in for the host may not remove a guest from a game.
    OnlyStandingIn,
    /// The system would not do its part, and said this.
    Failed(String),
}

impl From<TableError> for Denial {
    fn from(refused: TableError) -> Self {
        Self::TableError(refused)
    }
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self::TableError(refusal.into())
    }
}

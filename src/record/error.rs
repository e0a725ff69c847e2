//! Why a record cannot be begun, added to, changed or read.

use super::entries::EntryError;
use super::identity::BadGameId;
use super::limits::{MAX_ARRIVALS, MAX_CHANGES, MAX_LINE, MAX_SERIES};
use super::notation::known_words;
use crate::house::fields::{UnknownRule, ValueError};
use crate::rules::{BadRules, MAX_SEATS, Refusal, Seat};
use crate::table::{BadSeed, TableError};
use crate::text::{
    DateError, NameError, NotText, NumberError, SwitchError, commas, count, quote, suggestion,
};

/// Why a record cannot begin with some position or names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BadStart(#[from] StartError);

/// Why a game cannot start from a header.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StartError {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("the Gods need the program's dice, so they cannot join a game with real ones")]
    GodsWithRealDice,
    #[error("the Gods cannot join a game with duplicate dice")]
    GodsWithDuplicateDice,
    #[error("{} for {seats} seats: each seat needs one", count(*given, "score", "scores"))]
    Scores { given: usize, seats: usize },
    #[error("{} for {seats} seats: each seat needs one", count(*given, "in-mark", "in-marks"))]
    Marks { given: usize, seats: usize },
    #[error("{seats} seats need {seats} names, not {given}")]
    Names { given: usize, seats: usize },
    #[error("seat {} cannot be first: there are {seats}", first.number())]
    NoSuchFirst { first: Seat, seats: usize },
    #[error("a record begins with scores and in-marks alone, before any move")]
    Begun,
}

/// A `String` names an entry, as in "Bo's round 3".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ChangeError {
    #[error("only a game with real dice has entries to change")]
    NotRealDice,
    #[error("nothing is written for {0}")]
    Blank(String),
    #[error("{0} is set aside, since the game was won before it")]
    SetAside(String),
    #[error("the program threw the dice for {0}; correct puts a total right")]
    ThrownByAi(String),
    /// The new value would not have been taken at the time.
    #[error(transparent)]
    Refused(TableError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("then {entry} would not be allowed: {reason}. Use correct to put a total right")]
    LaterRefused { entry: String, reason: TableError },
    #[error("then {entry} would fall to {name}. Use correct to put a total right")]
    LaterMisplaced { entry: String, name: String },
    #[error("a game takes at most {} changes; correct puts a total right", commas(MAX_CHANGES as u64))]
    TooMany,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PeopleError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("{0} is taken in this game: choose another name")]
    NameTaken(String),
    #[error("seats change hands at most {} times in a game", commas(MAX_ARRIVALS as u64))]
    TooManyArrivals,
    #[error("the daily game is for one person against Todd")]
    Daily,
    #[error("a series has at most {MAX_SERIES} earlier games")]
    LongSeries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WriteError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("only a game in which two or more people still play can be ended early")]
    TooFewPeople,
}

/// Why a record did not take a change of seats. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BadSeatChange(#[from] SeatChangeFault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum SeatChangeFault {
    #[error(transparent)]
    Name(NameError),
    #[error(transparent)]
    People(PeopleError),
}

/// A line that cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct BadRecord {
    pub(super) line: usize,
    pub(super) fault: LineFault,
}

impl BadRecord {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// What is wrong with a line. The `&str` in a variant is a keyword of the record notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum LineFault {
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error("a line holds at most {} KiB, and this one is longer", MAX_LINE >> 10)]
    TooLong,
    #[error("this is empty, and a record begins with `farkle 1`")]
    Empty,
    #[error("this is not a Farkle record: one begins with `farkle 1`")]
    NotARecord,
    #[error("the first line must be `farkle 1`")]
    NoFormat,
    #[error("this record is in format {0}, which needs a newer farkle")]
    NewerFormat(u64),
    #[error("a record has one `farkle` line")]
    SecondFormat,
    #[error("{} is no word of a record{}", quote(.0), suggestion(.0, known_words()))]
    UnknownWord(String),
    #[error("`{0}` is given twice")]
    GivenTwice(&'static str),
    #[error("the seed is given twice")]
    SecondSeed,
    #[error("`{0}` belongs before the first move")]
    AfterMoves(&'static str),
    #[error("`{0}` takes nothing after it")]
    TakesNothing(&'static str),
    #[error("only `{word}` may follow {after}")]
    OnlyWord { word: &'static str, after: &'static str },

    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Switch(#[from] SwitchError),
    #[error(transparent)]
    Date(#[from] DateError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Id(#[from] BadGameId),
    #[error(transparent)]
    Seed(#[from] BadSeed),
    #[error(transparent)]
    UnknownRule(#[from] UnknownRule),
    #[error("rule {0}: {1}")]
    RuleValue(&'static str, ValueError),
    #[error("a bot has a kind and a name; {0}")]
    BotName(NameError),
    #[error("seats are numbered from 1 to {MAX_SEATS}")]
    SeatNumber,
    #[error("a `dice` line is `dice manual`, `dice scorepad` or `dice duplicate`")]
    Dice,
    #[error("a hash is 64 hex digits")]
    Hash,
    #[error(transparent)]
    Rules(#[from] BadRules),
    #[error(transparent)]
    Start(#[from] StartError),

    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Entry(#[from] EntryError),
    #[error(transparent)]
    People(#[from] PeopleError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Change(#[from] ChangeError),
    #[error(
        "`adjust` takes a seat and a change with its sign, as in `adjust 2 +50`, or a total, as in `adjust 2 = 0`"
    )]
    Adjust,
    #[error("say who comes, as in `player Dee` or `bot steady Steady`")]
    WhoComes,
    #[error("`sit` is followed by `out` or `in`, and a seat's number")]
    OutOrIn,
    #[error(
        "`amend` takes a seat, a round and a change with its sign, as in `amend 2 3 +50`, and then perhaps `out` or `wiped`"
    )]
    Amend,
    #[error("the Gods are not at this table")]
    NoGods,
    #[error("a prayer is blessed, ignored or cursed")]
    Verdict,
    #[error("a `keep` is followed by `roll` or `stay`")]
    AfterKeep,
    #[error("a `pray` is followed by `roll`, `steal` or `carry`")]
    AfterPray,
    #[error("a `gods` line goes on with `on`, `off`, `fickle`, `blessed` or `cursed`")]
    Gods,
    #[error("a `gods blessed` or `gods cursed` is followed by `roll`, `steal` or `carry`")]
    AfterSpell,
    #[error("`{0}` cannot come between a `keep`, a `pray` or a spell and its move")]
    EntryMidMove(&'static str),
    #[error("there is nothing to take back")]
    NothingToUndo,
}

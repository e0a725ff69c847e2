//! Why a server refuses a visitor, or cannot start.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::game_options::OptionsError;
use crate::ai::UnknownKind;
use crate::app::Denied;
use crate::files::{FileError, io_reason};
use crate::record::PeopleError;
use crate::rules::MAX_SEATS;
use crate::session::ChatTooLong;
use crate::session::setup::SetupError;
use crate::table::{BadSeed, NoRandomness};
use crate::text::{self, NameError, NumberError, quote};

/// Why a visitor does not get to a table. A `String` is the name that they gave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum JoinError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    NoCode(#[from] NoRandomness),
    #[error(transparent)]
    NoSuchTable(#[from] NoSuchTable),
    #[error("give the number of a table, or open one")]
    WhichTable,
    #[error("that code is not right")]
    NoSuchCode,
    #[error("{0} is taken here: choose another name")]
    NameTaken(String),
    #[error(
        "{0} is taken here, and still connected: choose another name, or give your personal code"
    )]
    NameInUse(String),
    #[error("the table did not let you in")]
    NotLetIn,
    /// Holds the time until the visitor may ask again.
    #[error("the table said no, and can be asked again in {} min", .0.as_secs() / 60 + 1)]
    StillRefused(Duration),
    #[error("the server is at its limit of {}: join one", text::count(*.0, "table", "tables"))]
    ServerFull(usize),
    #[error("this table is full: it holds {0} people, watchers included")]
    TableFull(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no such table")]
pub(crate) struct NoSuchTable;

/// Why a table refuses a member's command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RoomError {
    #[error(transparent)]
    NoSuchTable(#[from] NoSuchTable),
    #[error(transparent)]
    Join(#[from] JoinError),
    #[error(transparent)]
    Chat(#[from] ChatTooLong),
    #[error(transparent)]
    Kind(#[from] UnknownKind),
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error(transparent)]
    People(#[from] PeopleError),
    #[error("nobody who is watching is called {}", quote(.0))]
    NoSuchWatcher(String),
    #[error("that would be taken for a personal code: choose another name")]
    NameLikeCode,
    #[error("the game has not begun")]
    NotBegun,
    #[error("the game has begun")]
    Begun,
    #[error("a table has at most {MAX_SEATS} seats")]
    NoSeatLeft,
    #[error("a game needs two: wait for a friend, or add an AI")]
    TooFewSeats,
    #[error("no guest here is called {}", quote(.0))]
    NoSuchGuest(String),
    #[error("nobody is asking you to let them in")]
    NobodyAsks,
    #[error("the table is waiting for nobody else who is here")]
    NobodyToNudge,
    #[error("{0} has just been rung, so give them a moment")]
    JustCalled(String),
    #[error("to leave the table yourself, quit")]
    RemovingOneself,
}

/// Why a saved table cannot be brought back.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RestoreError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Seed(#[from] BadSeed),
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("{} is damaged, or from a newer farkle", text::path(.0))]
    Unreadable(PathBuf),
    #[error("{} is not this table's game", text::path(.0))]
    WrongRecord(PathBuf),
}

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ServerError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    NoSecret(#[from] NoRandomness),
    #[error(transparent)]
    Key(#[from] russh::keys::ssh_key::Error),
    #[error(transparent)]
    Seating(#[from] JoinError),
    #[error("another farkle is hosting from {}; give this one its own --state", text::path(.0))]
    FolderInUse(PathBuf),
    #[error("{} is damaged; delete it, and a new one is made", text::path(.0))]
    DamagedSecret(PathBuf),
    #[error("cannot listen on {}: {}", .0, io_reason(.1))]
    Listen(SocketAddr, io::Error),
    #[error("the saved table cannot go on: {0}; --fresh gives it up")]
    Restore(RestoreError),
}

//! The ways to leave a game.

use super::analysis::FollowUp;
use crate::ai::Kind;

/// Why a person left the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// They asked to.
    Quit,
    /// Their terminal has gone, or their input has ended.
    Gone,
    /// They want another game.
    Again,
    /// They want another game, against this AI.
    Next(Kind),
    /// They want what its review leads to.
    Into(FollowUp),
    Home,
    /// Their hosted table no longer has them in this game, for example after a rematch.
    MovedOn,
}

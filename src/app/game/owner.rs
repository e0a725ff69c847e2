//! The ways to leave a game, and what decides where they lead.

use std::sync::Arc;

use anyhow::Result;

use super::Viewer;
use crate::ai::Kind;
use crate::app::{Context, FollowUp, Next, Reply};
use crate::session::Session;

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

/// Whatever a game is part of: a series, the lesson, practice or a hosted table.
pub(crate) trait GameOwner {
    /// Ends the game's session if that is the owner's to end, and says what follows.
    fn after(
        self: Box<Self>,
        exit: Exit,
        session: &Arc<Session>,
        viewer: &Viewer,
        context: &mut Context,
    ) -> Result<Next>;
}

/// Hands a game that is being left back to its owner. Its screen closes even if what was to follow fails.
pub(in crate::app) fn leave(
    owner: Option<Box<dyn GameOwner>>,
    exit: Exit,
    session: &Arc<Session>,
    viewer: &Viewer,
    context: &mut Context,
) -> Next {
    let Some(owner) = owner else { return Next::Close };
    owner.after(exit, session, viewer, context).unwrap_or_else(|error| {
        context.reply = Some(Reply::Refused(error));
        Next::Close
    })
}

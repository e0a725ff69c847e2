//! What decides where leaving a game leads.

use std::sync::Arc;

use anyhow::Result;

use super::Viewer;
use crate::app::Exit;
use crate::app::{Context, Next, Reply};
use crate::session::Session;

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

//! Chooses the screen for a live game.

use std::sync::Arc;

use super::scorepad::ScorepadScreen;
use super::{Context, GameOwner, Screen, TableScreen, Viewer};
use crate::session::Session;

pub(crate) fn game_screen(
    session: &Arc<Session>,
    viewer: &Viewer,
    owner: impl GameOwner + 'static,
    context: &mut Context,
) -> Box<dyn Screen> {
    let is_scorepad = session.lock().header().is_scorepad();
    if is_scorepad {
        Box::new(ScorepadScreen::new(session, viewer, owner, context))
    } else {
        Box::new(TableScreen::new(session, viewer, owner, context))
    }
}

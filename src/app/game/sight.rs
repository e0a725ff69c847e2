//! A game as one person sees it.

use super::Viewer;
use crate::app::{Context, RoomState};
use crate::session::LiveGame;

/// What a screen reads while it has its game locked.
#[derive(Clone, Copy)]
pub(in crate::app) struct Sight<'a> {
    pub live: &'a LiveGame,
    /// Ask `room` about a hosted table. The viewer's methods for that take the room's lock, which must never
    /// be taken inside the game's.
    pub viewer: &'a Viewer,
    pub room: &'a RoomState,
    pub context: &'a Context,
}

impl Sight<'_> {
    pub fn is_up(&self) -> bool {
        self.viewer.is_up(self.live)
    }

    pub fn is_hosted(&self) -> bool {
        self.viewer.hosted.is_some()
    }

    /// Whether it is a lesson or a drill.
    pub fn is_exercise(&self) -> bool {
        self.viewer.exercise.is_some()
    }
}

//! A game as one person sees it.

use super::Viewer;
use crate::app::{Awaited, Context, RoomState};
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

    pub fn awaited(&self) -> Awaited {
        if self.live.is_over() {
            Awaited::Nobody
        } else if self.live.game().is_waiting() {
            Awaited::SecondPlayer
        } else if self.is_up() {
            Awaited::Viewer
        } else if self.live.awaits_person() {
            Awaited::AnotherPerson
        } else if self.live.pace().is_waiting_for_solver {
            Awaited::Solver
        } else {
            Awaited::Ai
        }
    }

    pub fn is_hosted(&self) -> bool {
        self.viewer.hosted.is_some()
    }

    /// Whether it is a lesson or a drill.
    pub fn is_exercise(&self) -> bool {
        self.viewer.exercise.is_some()
    }
}

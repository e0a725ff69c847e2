//! Whoever sits in a seat.

use super::{Decision, TableError, View};
use crate::rules::Move;

/// Something that can take a seat. See [the module](super) for an example.
pub trait Player: Send {
    /// Chooses for the seat to act. A decision that the table refuses is a forfeit.
    fn decide(&mut self, view: &View) -> Decision;

    /// Why the player has just forfeited, if something went wrong with it.
    fn complaint(&mut self) -> Option<String> {
        None
    }
}

/// Asks a player for a decision. An illegal one becomes a forfeit, which comes with the reason.
#[inline]
pub(crate) fn ask(player: &mut dyn Player, view: &View) -> (Decision, Option<String>) {
    let decision = player.decide(view);
    match view.check(decision) {
        Ok(_) if decision.mv == Move::Forfeit => (decision, player.complaint()),
        Ok(_) => (decision, None),
        Err(error) => (Move::Forfeit.into(), Some(illegal_move(error))),
    }
}

/// The complaint about a player whose decision was refused.
pub(super) fn illegal_move(error: TableError) -> String {
    format!("it made an illegal move: {error}")
}

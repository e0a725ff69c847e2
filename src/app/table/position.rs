//! The part of a table's model that changes only with the game.

use crate::app::model::table::Speech;
use crate::app::{Awaited, Choosing, TableModel};
use crate::session::LiveGame;

pub(super) fn first_model(live: &LiveGame, is_hosted: bool) -> TableModel {
    TableModel {
        version: live.version(),
        steps: live.steps(),
        header: live.header().clone(),
        view: live.view().clone(),
        is_between_turns: is_between_turns(live),
        awaited: Awaited::Ai,
        pace: live.pace(),
        choosing: Choosing::new(live.game()),
        hint: Vec::new(),
        tip: None,
        prompt: None,
        commands: Vec::new(),
        exercise: None,
        end: None,
        scene: None,
        speech: Speech::default(),
        room: None,
        is_hosted,
    }
}

fn is_between_turns(live: &LiveGame) -> bool {
    live.record().history.last_moment(live.steps()).is_none_or(|last| last.ends_turn())
}

/// Brings the position up to date.
pub(super) fn follow_game(model: &mut TableModel, live: &LiveGame) {
    if model.version == live.version() {
        return;
    }
    model.version = live.version();
    model.steps = live.steps();
    model.view = live.view().clone();
    model.is_between_turns = is_between_turns(live);
    model.choosing = Choosing::new(live.game());
    model.hint.clear();
    model.end = None;
}

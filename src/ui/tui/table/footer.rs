//! The keys at the foot of the table: its commands, and what the digits do just now.

use super::stage::{Phase, Stage};
use crate::app::{Input, Prompt, TableModel, Timing};
use crate::ui::tui::footer::Key;
use crate::ui::tui::theme::Appearance;

pub(super) fn keys(model: &TableModel, stage: &Stage, look: &Appearance) -> Vec<Key> {
    match &model.prompt {
        Some(Prompt::Field(_)) => vec![Key::enter("done"), Key::esc("cancel")],
        Some(Prompt::Faces { .. }) => {
            vec![Key::new("Backspace", "correct", Input::Backspace), Key::esc("cancel")]
        }
        Some(Prompt::Question(_)) => vec![Key::esc("cancel")],
        None => table_keys(model, stage, look),
    }
}

fn table_keys(model: &TableModel, stage: &Stage, look: &Appearance) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut later = Vec::new();
    for listed in &model.commands {
        let key = Key::of(&listed.command, look);
        match listed.timing {
            Timing::Urgent => keys.extend(key),
            // Nothing tells that the game is over while its last moment plays.
            Timing::AtEnd if stage.playing().is_some() => {}
            _ => later.extend(key),
        }
    }
    if let Some((name, what)) = digits_or_any_key(model, stage) {
        keys.push(Key::new(name, what, Input::Click(0, 0)));
    }
    if model.is_up() && model.view.by_hand() && model.game().thrown().is_some() {
        keys.push(Key::new("arrows, Space", "choose", None));
    }
    keys.extend(later);
    keys
}

/// The keys that are no commands: those that choose or type dice, and any key that hurries.
fn digits_or_any_key(model: &TableModel, stage: &Stage) -> Option<(&'static str, &'static str)> {
    let game = model.game();
    if model.pace.is_waiting_for_solver || game.is_waiting() {
        None
    } else if stage.gods.is_some() && stage.phase.hides_outcome() {
        // Any other key would tell how the throw has fallen.
        Some(("any key", "go on"))
    } else if stage
        .playing()
        .is_some_and(|moment| !moment.is_open() && stage.phase == Phase::Result)
    {
        Some(("any key", "go on"))
    } else if model.is_up()
        && model.view.by_hand()
        && game.offer().is_none()
        && game.carry().is_none()
    {
        Some(("1-6", "type a throw"))
    } else if model.is_up() && game.thrown().is_some() {
        Some((if game.rules().settings().dice == 5 { "1-5" } else { "1-6" }, "choose"))
    } else if model.awaited.is_ai() {
        Some(("any key", "hurry"))
    } else {
        None
    }
}

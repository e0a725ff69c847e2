//! Which typed line is taken next at a table.

use crate::app::{
    Action, Context, Exit, Keys, Request, TableAction, TableModel, Timing, timing_of,
};
use crate::ui::plain::dialogue::Dialogue;
use crate::ui::plain::game_lines::{GameStatus, LineKind};

pub(in crate::ui::plain) fn next_request(
    dialogue: &mut Dialogue,
    model: &TableModel,
    context: &Context,
) -> Option<Request> {
    if !model.speech.is_caught_up {
        return None;
    }
    let Some(room) = &model.room else { return Some(leave(Exit::MovedOn)) };
    if model.prompt.is_some() {
        let line = dialogue.next_line(None)?;
        return Some(Action::from(TableAction::Line).with(line));
    }
    if model.is_over() && model.exercise.as_ref().is_some_and(|exercise| exercise.has_next) {
        return Some(leave(Exit::Again));
    }
    // A script ends with its game. With real dice it is read on, while it changes or takes back entries.
    let is_script_over = model.is_over() && !model.is_hosted && !context.is_attended();
    if is_script_over && !model.header.dice.is_real() {
        return Some(leave(Exit::Quit));
    }

    let status = GameStatus {
        awaited: model.awaited,
        is_attended: context.is_attended(),
        is_hosted: model.is_hosted,
        holds_moves: true,
        has_seat: !room.seats.is_empty(),
        has_join_request: room.has_join_request(),
    };
    let line = dialogue.next_game_line(status, |line| kind_of(line, &context.keys))?;
    if is_script_over && timing_of(&line, &context.keys) != Some(Timing::Rewrite) {
        return Some(leave(Exit::Quit));
    }
    Some(Action::from(TableAction::Line).with(line))
}

fn leave(exit: Exit) -> Request {
    Action::from(TableAction::Leave(exit)).into()
}

fn kind_of(line: &str, keys: &Keys) -> LineKind {
    if line.trim().is_empty() {
        return LineKind::Empty;
    }
    match timing_of(line, keys) {
        Some(Timing::OnTurn | Timing::Rewrite) | None => LineKind::Move,
        Some(Timing::Last) => LineKind::Last,
        Some(Timing::AnyTime | Timing::Urgent | Timing::AtEnd) => LineKind::Talk,
    }
}

//! The lines that a hosted table or a lobby keeps for its talk.

use ratatui::layout::Rect;

use super::area::{foot, row};
use super::canvas::{Canvas, Key};
use super::pager::Pager;
use super::theme::Ink;
use crate::app::{ChatLog, RoomState};
use crate::console::Input;
use crate::notice::Notice;
use crate::text::wrap;
use crate::words;

/// Draws the end of some talk at the foot of an area, in at most so many rows. Returns the rest.
pub(super) fn draw<'a>(
    canvas: &mut Canvas,
    area: Rect,
    most: usize,
    chat_log: impl DoubleEndedIterator<Item = &'a Notice>,
) -> Rect {
    let rows = |line: &Notice| {
        let ink = if line.is_chat() { Ink::Key } else { Ink::Faint };
        // A line too long for the room shows its start, which says who is speaking.
        let parts = wrap(&words::notice(line), area.width.into()).into_iter().take(most);
        parts.rev().map(move |part| (part, ink))
    };
    let upwards: Vec<_> =
        chat_log.rev().flat_map(rows).take(most.min(area.height.into())).collect();
    let (rest, pane) = foot(area, upwards.len());
    for (index, (part, ink)) in upwards.iter().rev().enumerate() {
        canvas.text(row(pane, index), part, *ink);
    }
    rest
}

/// Draws any line that is to be kept in sight at the head of an area. Returns the rest.
pub(super) fn pin(canvas: &mut Canvas, area: Rect, room_state: &RoomState) -> Rect {
    let Some(pinned) = &room_state.pinned else { return area };
    canvas.paragraph(
        area,
        &words::notice(pinned),
        if room_state.has_join_request() { Ink::Lit } else { Ink::Bold },
    )
}

/// The keys of the field in which a line is typed.
pub(super) fn keys(canvas: &Canvas) -> Vec<Key> {
    vec![
        Key::enter("send"),
        Key::new(canvas.pick("↑", "Up"), "earlier", Input::Up),
        Key::esc("cancel"),
    ]
}

/// Whether a key in that field asks for the history.
pub(super) fn looks_back(input: Input) -> bool {
    matches!(input, Input::Up | Input::PageUp | Input::WheelUp)
}

/// All that is remembered, opened at its end.
pub(super) fn history(chat_log: &ChatLog) -> Pager {
    let lines = chat_log.lines().map(|line| crate::text::Part::Paragraph(words::notice(line)));
    Pager::new("Chat", lines.collect()).at_end()
}

//! Draws the chat and the pinned notice, and holds the line that is being typed.

use ratatui::layout::Rect;

use super::Appearance;
use super::area::{foot, row};
use super::canvas::Canvas;
use super::footer::Key;
use super::theme::TextRole;
use crate::app::cells::wrap;
use crate::app::{Action, HostAction, Input, Reply, Request, RoomState, TextField, words};
use crate::session::Notice;
use crate::text::MAX_CHAT;

/// Draws the end of some talk at the foot of an area, in at most so many rows. Returns the rest.
pub(super) fn draw<'a>(
    canvas: &mut Canvas,
    area: Rect,
    most: usize,
    chat_log: impl DoubleEndedIterator<Item = &'a Notice>,
) -> Rect {
    let rows = |line: &Notice| {
        let role = if line.is_chat() { TextRole::Key } else { TextRole::Faint };
        // A line too long for the room shows its start, which says who is speaking.
        let parts = wrap(&words::notice(line), area.width.into()).into_iter().take(most);
        parts.rev().map(move |part| (part, role))
    };
    let upwards: Vec<_> =
        chat_log.rev().flat_map(rows).take(most.min(area.height.into())).collect();
    let (rest, pane) = foot(area, upwards.len());
    for (index, (part, role)) in upwards.iter().rev().enumerate() {
        canvas.text(row(pane, index), part, *role);
    }
    rest
}

/// Draws any line that is to be kept in sight at the head of an area. Returns the rest.
pub(super) fn pin(canvas: &mut Canvas, area: Rect, room_state: &RoomState) -> Rect {
    let Some(pinned) = &room_state.pinned else { return area };
    canvas.paragraph(
        area,
        &words::notice(pinned),
        if room_state.has_join_request() { TextRole::Lit } else { TextRole::Bold },
    )
}

/// The keys of the field in which a line is typed.
pub(super) fn keys(look: &Appearance) -> Vec<Key> {
    vec![
        Key::enter("send"),
        Key::new(&Input::Up.name(look.ascii), "earlier", Input::Up),
        Key::esc("cancel"),
    ]
}

/// A line of chat that is being typed. It outlasts the start and the end of a game.
#[derive(Default)]
pub(super) struct ChatLine {
    pub field: Option<TextField>,
    /// Whether it has been sent, and waits to be accepted.
    is_sent: bool,
}

impl ChatLine {
    /// Begins a line with these words, or adds them to one that is half typed.
    pub fn open(&mut self, words: &str) {
        let field = self.field.get_or_insert_with(|| TextField::new("", MAX_CHAT));
        for letter in words.chars() {
            field.edit(Input::Char(letter));
        }
    }

    pub fn key(&mut self, input: Input) -> Option<Request> {
        let field = self.field.as_mut()?;
        match input {
            Input::Enter => {
                self.is_sent = true;
                return Some(Action::Host(HostAction::Chat).with(field.text()));
            }
            Input::Up | Input::PageUp | Input::WheelUp => {
                return Some(Action::OpenChatHistory.into());
            }
            Input::Esc => self.field = None,
            _ => {
                field.edit(input);
            }
        }
        None
    }

    /// A line that is refused stays, to be mended.
    pub fn on_reply(&mut self, reply: &Reply) {
        if std::mem::take(&mut self.is_sent) && !matches!(reply, Reply::Refused(_)) {
            self.field = None;
        }
    }
}

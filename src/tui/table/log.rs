//! The log. It is told afresh from the history for each frame, and only as far back as is shown.

use ratatui::layout::Rect;

use super::Moment;
use crate::console::Input;
use crate::session::Note;
use crate::text::wrap;
use crate::tui::canvas::{Canvas, row};
use crate::words::{Line, Tone, narrate};

/// The steps that a page key moves by.
const PAGE: usize = 10;

pub(super) fn draw<'a>(
    canvas: &mut Canvas,
    area: Rect,
    moment: &Moment,
    notes: impl DoubleEndedIterator<Item = &'a Note>,
) {
    let rows = usize::from(area.height);
    let first = moment.at.saturating_sub(rows);
    let mut notes: Vec<&Note> =
        notes.rev().filter(|note| (first..=moment.at).contains(&note.after)).take(rows).collect();
    let mut lines = Vec::new();
    let mut steps = crate::session::Moment::from(moment.history, first);
    for index in first..=moment.at {
        while let Some(note) = notes.pop_if(|note| note.after <= index) {
            lines.push(Line::new(Tone::Aside, crate::words::notice(&note.notice)));
        }
        if let Some(step) = steps.next().filter(|_| index < moment.at) {
            lines.extend(narrate(moment.header, &step));
        }
    }
    let recent = &lines[lines.len().saturating_sub(rows)..];
    let wrapped: Vec<_> = recent
        .iter()
        .flat_map(|line| {
            wrap(&line.text, area.width.into()).into_iter().map(|part| (part, line.tone))
        })
        .collect();
    for (index, (text, tone)) in wrapped[wrapped.len().saturating_sub(rows)..].iter().enumerate() {
        canvas.text(row(area, index), text, (*tone).into());
    }
}

/// Moves the last step on show, where `None` follows the game. Returns whether the log stays open.
pub(super) fn scroll(end: &mut Option<usize>, input: Input, steps: usize) -> bool {
    let now = end.unwrap_or(steps);
    let wanted = match input {
        Input::Up | Input::Char('k') => now.saturating_sub(1),
        Input::WheelUp => now.saturating_sub(3),
        Input::PageUp | Input::Char('b') => now.saturating_sub(PAGE),
        Input::Home => 0,
        Input::Down | Input::Char('j') => now + 1,
        Input::WheelDown => now + 3,
        Input::PageDown | Input::Char(' ') => now + PAGE,
        Input::End => steps,
        _ => return false,
    };
    *end = Some(wanted.max(4)).filter(|wanted| *wanted < steps);
    true
}

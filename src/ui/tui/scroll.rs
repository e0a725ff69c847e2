//! Scrolling, with keys, the wheel or a scrollbar.

use ratatui::layout::Rect;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};

use super::area::split;
use super::canvas::Canvas;
use super::theme::TextRole;
use crate::app::Input;

/// The first of `total` items to show, where `shown` fit, so that `focus` is near the middle.
pub(super) fn centred(focus: usize, shown: usize, total: usize) -> usize {
    focus.saturating_sub(shown / 2).min(total.saturating_sub(shown))
}

/// Where a key scrolls to from row `at`, if it is a key for that.
pub(super) fn scrolled(input: Input, at: usize, page: usize) -> Option<usize> {
    Some(match input {
        Input::Up | Input::Char('k') => at.saturating_sub(1),
        Input::WheelUp => at.saturating_sub(3),
        Input::PageUp | Input::Char('b') => at.saturating_sub(page),
        Input::Home => 0,
        Input::Down | Input::Char('j') => at.saturating_add(1),
        Input::WheelDown => at.saturating_add(3),
        Input::PageDown | Input::Char(' ') => at.saturating_add(page),
        Input::End => usize::MAX,
        _ => return None,
    })
}

/// Draws a scrollbar on the edge of the box round an area that shows some of so many rows, from `top` on. A
/// click on either half of it turns a page.
pub(super) fn scrollbar(canvas: &mut Canvas, area: Rect, top: usize, rows: usize) {
    let height = usize::from(area.height);
    let track = Rect { x: (area.right() + 1).min(canvas.area().right() - 1), width: 1, ..area };
    if rows <= height || track.is_empty() {
        return;
    }
    let [up, down, thumb] = canvas.pick(["↑", "↓", "┃"], ["^", "v", "#"]);
    let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .begin_symbol(Some(up))
        .end_symbol(Some(down))
        .thumb_symbol(thumb)
        .track_symbol(None)
        .style(canvas.style(TextRole::Key, track))
        .thumb_style(canvas.style(TextRole::Faint, track));
    let mut state =
        ScrollbarState::new(rows - height + 1).position(top).viewport_content_length(height);
    bar.render(track, canvas.buffer, &mut state);
    // A finger needs more than one column.
    let (upper, lower) =
        split(Rect { x: track.x.saturating_sub(1), width: 3, ..track }, height / 2);
    canvas.button(upper, Input::PageUp);
    canvas.button(lower, Input::PageDown);
}

//! A text field on the screen.

use ratatui::layout::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::area::indent;
use super::canvas::Canvas;
use super::theme::Ink;
use crate::console::TextField;
use crate::text::width;

/// Draws as much as fits of the text round the cursor.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, field: &TextField) {
    let (before, after) = field.halves();
    let (under, after) = after.split_at(after.graphemes(true).next().map_or(0, str::len));
    let under = if under.is_empty() { " " } else { under };
    let mut tails = before.grapheme_indices(true).map(|(at, _)| &before[at..]);
    let shown = tails.find(|tail| width(tail) + width(under) <= area.width.into());
    let rest = canvas.text(area, shown.unwrap_or_default(), Ink::Bold);
    let rest = canvas.text(rest, under, Ink::Focus);
    canvas.text(rest, after, Ink::Bold);
}

/// Draws a field over a list's value, which has an arrow at each side.
pub(super) fn over(canvas: &mut Canvas, value: Rect, field: &TextField) {
    canvas.wipe(Rect { width: value.width.min(width(field.text()) as u16 + 4), ..value });
    draw(canvas, indent(value, 2), field);
}

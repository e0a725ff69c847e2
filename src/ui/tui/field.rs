//! A text field on the screen.

use ratatui::layout::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::area::indent;
use super::canvas::{Canvas, rows_of};
use super::theme::TextRole;
use crate::app::TextField;
use crate::app::cells::width;

/// The least cells for a field beside its question.
const LEAST: usize = 19;

/// Draws as much as fits of the text round the cursor. Returns what is left of the row.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, field: &TextField) -> Rect {
    let area = if field.is_full() { canvas.right(area, " full", TextRole::Bad) } else { area };
    let (before, after) = field.halves();
    let (under, after) = after.split_at(after.graphemes(true).next().map_or(0, str::len));
    let under = if under.is_empty() { " " } else { under };
    let mut tails = before.grapheme_indices(true).map(|(at, _)| &before[at..]);
    let shown = tails.find(|tail| width(tail) + width(under) <= area.width.into());
    let rest = canvas.text(area, shown.unwrap_or_default(), TextRole::Bold);
    let rest = canvas.text(rest, under, TextRole::Focus);
    canvas.text(rest, after, TextRole::Bold)
}

/// The rows for a question and its field, which goes below it if there is no room beside.
pub(super) fn rows_with(question: &str, columns: u16) -> usize {
    rows_of(question, columns) + usize::from(width(question) + 1 + LEAST > columns.into())
}

pub(super) fn draw_with(canvas: &mut Canvas, area: Rect, question: &str, field: &TextField) {
    let below = canvas.paragraph(area, question, TextRole::Key);
    draw(canvas, if below.is_empty() { indent(area, width(question) + 1) } else { below }, field);
}

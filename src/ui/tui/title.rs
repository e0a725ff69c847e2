//! The top line of a game's screen.

use ratatui::layout::Rect;

use super::area::indent;
use super::canvas::Canvas;
use super::theme::TextRole;
use crate::app::cells::width;

pub(super) const NOT_SAVED: &str = " NOT BEING SAVED ";

/// Draws it with the first of `abouts` that fits beside the status.
pub(super) fn draw(
    canvas: &mut Canvas,
    line: Rect,
    abouts: [&str; 2],
    status: &(String, TextRole),
) {
    let rest = indent(canvas.text(line, "FARKLE", TextRole::Big), 2);
    let rest = canvas.right(rest, &status.0, status.1);
    let about = abouts.into_iter().find(|about| width(about) < rest.width.into());
    canvas.text(rest, about.unwrap_or_default(), TextRole::Faint);
}

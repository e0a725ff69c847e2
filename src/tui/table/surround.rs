//! All that lies round the felt, for a live game and a replay alike.

use ratatui::layout::Rect;

use super::grid::Grid;
use super::scorepad::ScoreList;
use super::{TableLayout, log};
use crate::text::width;
use crate::tui::area::{foot, indent};
use crate::tui::canvas::Canvas;
use crate::tui::chart;
use crate::tui::theme::Ink;

/// The top line, with the first of `abouts` that fits beside the status.
pub(super) fn title(canvas: &mut Canvas, line: Rect, abouts: [&str; 2], status: &(String, Ink)) {
    let rest = indent(canvas.text(line, "FARKLE", Ink::Big), 2);
    let rest = canvas.right(rest, &status.0, status.1);
    let about = abouts.into_iter().find(|about| width(about) < rest.width.into());
    canvas.text(rest, about.unwrap_or_default(), Ink::Faint);
}

/// Draws all but the felt, the log and the keys. `status` goes in the top right corner.
pub(super) fn draw(
    canvas: &mut Canvas,
    layout: &TableLayout,
    scores: &ScoreList,
    about: &str,
    status: &(String, Ink),
) {
    let stage = scores.stage;
    let brief = about.rsplit_once(", ").map_or(about, |parts| parts.0);
    title(canvas, layout.title, [about, brief], status);
    if !layout.scores.is_empty() {
        scores.draw(canvas, layout.scores);
    }
    if canvas.look.voices && !layout.voice.is_empty() {
        log::voice(canvas, layout.voice, stage);
    }
    if !layout.paper.is_empty() {
        let first = stage.game().round().saturating_sub(layout.paper.height.into());
        Grid::from_round(stage, first).without_totals().draw(canvas, foot(layout.paper, 1).0);
    }
    if !layout.race.is_empty() {
        chart::draw(canvas, layout.race, &stage.race());
    }
}

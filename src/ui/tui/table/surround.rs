//! All that lies round the felt, for a live game and a replay alike.

use super::grid::Grid;
use super::layout::TableLayout;
use super::log;
use super::scorepad::ScoreList;
use crate::app::Figures;
use crate::ui::tui::area::foot;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::theme::TextRole;
use crate::ui::tui::{chart, title};

/// Draws all but the felt, the log and the keys. `status` goes in the top right corner.
pub(super) fn draw(
    canvas: &mut Canvas,
    layout: &TableLayout,
    scores: &ScoreList,
    figures: &Figures,
    about: &str,
    status: &(String, TextRole),
) {
    let stage = scores.stage;
    let brief = about.rsplit_once(", ").map_or(about, |parts| parts.0);
    title::draw(canvas, layout.title, [about, brief], status);
    if !layout.scores.is_empty() {
        scores.draw(canvas, layout.scores);
    }
    if canvas.look.voices && !layout.voice.is_empty() {
        log::voice(canvas, layout.voice, stage);
    }
    if !layout.paper.is_empty() {
        Grid::new(stage, &figures.rounds).without_totals().draw(canvas, foot(layout.paper, 1).0);
    }
    if !layout.race.is_empty() {
        chart::draw(canvas, layout.race, &figures.race);
    }
}

//! What covers the whole table while the game goes on behind it: the log or the scores.

use std::cmp::Reverse;

use itertools::Itertools;
use ratatui::layout::Rect;

use super::grid::{self, Grid, GridCell};
use super::log;
use super::stage::Stage;
use crate::app::cells::{fit, width};
use crate::app::document::Chart;
use crate::app::{Input, Scene, TableModel};
use crate::record::SheetRow;
use crate::text::commas;
use crate::ui::tui::area::{foot, indent, middle, row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::chart;
use crate::ui::tui::footer::{self, Key};
use crate::ui::tui::scroll::scrolled;
use crate::ui::tui::theme::TextRole;

/// How far Page Up and Page Down go, in steps of the log or rows of the scores.
const PAGE: usize = 10;
/// The most columns for an overlay.
const WIDEST: u16 = 140;

pub(super) enum Overlay {
    /// The log, up to this step or to its end.
    Log(Option<usize>),
    Scores(Sheet),
}

/// Every round of the game.
#[derive(Default)]
pub(super) struct Sheet {
    /// The version of the game for which the rows were added up.
    version: Option<u64>,
    rows: Vec<SheetRow>,
    /// The cell that it is scrolled to, or `None` for the turn in play.
    focus: Option<GridCell>,
}

impl Overlay {
    pub fn scores() -> Self {
        Self::Scores(Sheet::default())
    }

    pub fn sync(&mut self, model: &TableModel) {
        if let (Self::Scores(sheet), Some(scene)) = (self, &model.scene)
            && sheet.version != Some(model.version)
        {
            sheet.version = Some(model.version);
            sheet.rows = scene.record.sheet(model.steps, 0..=u64::MAX);
        }
    }

    /// Returns whether the key was one for the overlay. Any other closes it.
    pub fn key(&mut self, input: Input, model: &TableModel) -> bool {
        let Some(scene) = &model.scene else { return false };
        match self {
            Self::Log(end) => {
                let Some(wanted) = scrolled(input, end.unwrap_or(model.steps), PAGE) else {
                    return false;
                };
                let wanted = wanted.max(4);
                *end = (wanted < model.steps).then_some(wanted);
                true
            }
            Self::Scores(sheet) => {
                let stage = Stage::new(&scene.record, model.steps);
                let grid = Grid::new(&stage, &sheet.rows).showing(sheet.focus);
                let mut focus = grid.focus();
                match (input, scrolled(input, focus.row, PAGE)) {
                    (Input::Left, _) => focus.column = focus.column.saturating_sub(4),
                    (Input::Right, _) => {
                        focus.column = (focus.column + 4).min(grid.corner().column);
                    }
                    (_, Some(row)) => focus.row = row.min(grid.corner().row),
                    (_, None) => return false,
                }
                sheet.focus = Some(focus);
                true
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, scene: &Scene, steps: usize) {
        let area = middle(canvas.area(), WIDEST, u16::MAX);
        match self {
            Self::Log(end) => {
                let at = end.unwrap_or(steps).min(steps);
                let title =
                    format!("Log, to move {} of {}", commas(at as u64), commas(steps as u64));
                let keys: Vec<Key> =
                    footer::scrolling_keys().into_iter().chain([Key::esc("back")]).collect();
                let inside = footer::framed(canvas, area, &title, &keys);
                log::full(canvas, inside, &Stage::new(&scene.record, at), &scene.notes);
            }
            Self::Scores(sheet) => {
                let keys = [
                    Key::new(canvas.pick("←↑↓→", "arrows"), "scroll", Input::PageUp),
                    Key::esc("back"),
                ];
                let inside = footer::framed(canvas, area, "Scores", &keys);
                let stage = Stage::new(&scene.record, steps);
                let grid = Grid::new(&stage, &sheet.rows).showing(sheet.focus);
                scores(canvas, inside, &stage, &grid, &scene.figures_after(steps).race);
            }
        }
    }
}

/// The scorepad, and the race beside or below it if there is room.
fn scores(canvas: &mut Canvas, area: Rect, stage: &Stage, grid: &Grid, race: &Chart) {
    /// The least width for the race, with its labels.
    const RACE: usize = 34;
    let seats = stage.header().seats.len();
    let needed = grid::width(seats, true);
    let room = match usize::from(area.width).checked_sub(needed + 3 + RACE) {
        Some(spare) => {
            let used = needed + (spare / 2).min(3 * seats);
            grid.draw(canvas, Rect { width: used as u16, ..area });
            indent(area, used + 3)
        }
        None if needed <= area.width.into() => split(grid.draw(canvas, area), 1).1,
        None => return grid_and_totals(canvas, area, stage, grid, race),
    };
    if let Some(height) = chart::height(seats, room.height.into()) {
        chart::draw(canvas, split(room, height).0, race);
    }
}

/// A scorepad too wide for the window. Below it goes the race if that fits, or else a list of the totals.
fn grid_and_totals(canvas: &mut Canvas, area: Rect, stage: &Stage, grid: &Grid, race: &Chart) {
    /// The width of one total with its name, and the rows that the scorepad keeps.
    const ENTRY: usize = 18;
    const KEPT: usize = 6;
    let pad = stage.game().scorepad();
    let spare = usize::from(area.height).saturating_sub(KEPT + 1);
    let seats = pad.scores().len();
    let across = (usize::from(area.width) / ENTRY).max(1);
    let has_race = chart::least_height(seats) <= spare;
    let rows =
        if has_race { chart::least_height(seats) } else { seats.div_ceil(across).min(spare) };
    let (above, below) = foot(area, rows);
    grid.draw(canvas, foot(above, 1).0);
    if has_race {
        return chart::draw(canvas, below, race);
    }
    let highest_first = pad.in_order().sorted_by_key(|seat| Reverse(pad.score(*seat)));
    for (place, seat) in highest_first.take(rows * across).enumerate() {
        let entry = indent(row(below, place % rows), place / rows * ENTRY);
        let entry = Rect { width: ENTRY as u16 - 2, ..entry };
        let total = commas(pad.score(seat));
        let name = fit(stage.header().name(seat), (ENTRY - 3).saturating_sub(width(&total)));
        canvas.text(entry, &name, TextRole::Seat(seat));
        canvas.right(entry, &total, TextRole::Bold);
    }
}

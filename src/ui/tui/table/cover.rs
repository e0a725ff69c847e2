//! What covers the whole table while the game goes on behind it: the log or the scores.

use std::cmp::Reverse;

use itertools::Itertools;
use ratatui::layout::Rect;

use super::grid::{self, Grid, GridCell};
use super::{Stage, log};
use crate::app::Input;
use crate::app::cells::{fit, width};
use crate::session::LiveGame;
use crate::text::commas;
use crate::ui::tui::area::{foot, indent, middle, row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::chart;
use crate::ui::tui::footer::{self, Key};
use crate::ui::tui::theme::Ink;

pub(super) enum Cover {
    /// The log, up to this step or to its end.
    Log(Option<usize>),
    /// The scorepad, scrolled to a cell or else to the turn in play.
    Scores(Option<GridCell>),
}

impl Cover {
    /// Returns whether the key was one for the cover. Any other closes it.
    pub fn key(&mut self, input: Input, live: &LiveGame) -> bool {
        let steps = live.steps();
        match self {
            Self::Log(end) => {
                let wanted = crate::ui::tui::scroll::scrolled(input, end.unwrap_or(steps), 10);
                wanted
                    .map(|wanted| *end = Some(wanted.max(4)).filter(|wanted| *wanted < steps))
                    .is_some()
            }
            Self::Scores(focus) => {
                let stage = Stage::new(live.record(), steps);
                let grid = Grid::new(&stage).showing(*focus);
                let GridCell { row, column } = grid.focus();
                let corner = grid.corner();
                let column = match input {
                    Input::Left => column.saturating_sub(4),
                    Input::Right => (column + 4).min(corner.column),
                    _ => column,
                };
                let scrolled = crate::ui::tui::scroll::scrolled(input, row, 10);
                *focus = Some(GridCell { row: scrolled.unwrap_or(row).min(corner.row), column });
                scrolled.is_some() || matches!(input, Input::Left | Input::Right)
            }
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, live: &LiveGame) {
        let steps = live.steps();
        let area = middle(canvas.area(), 140, u16::MAX);
        match self {
            Self::Log(end) => {
                let at = end.unwrap_or(steps).min(steps);
                let title =
                    format!("Log, to move {} of {}", commas(at as u64), commas(steps as u64));
                let keys: Vec<Key> =
                    footer::scrolling_keys().into_iter().chain([Key::esc("back")]).collect();
                let inside = footer::framed(canvas, area, &title, &keys);
                log::full(
                    canvas,
                    inside,
                    &Stage::new(live.record(), at),
                    &live.notes().collect::<Vec<_>>(),
                );
            }
            Self::Scores(focus) => {
                let keys = [
                    Key::new(canvas.pick("←↑↓→", "arrows"), "scroll", Input::PageUp),
                    Key::esc("back"),
                ];
                let inside = footer::framed(canvas, area, "Scores", &keys);
                scores(canvas, inside, &Stage::new(live.record(), steps), *focus);
            }
        }
    }
}

/// The scorepad, and the race beside or below it if there is room.
fn scores(canvas: &mut Canvas, area: Rect, stage: &Stage, focus: Option<GridCell>) {
    /// The least width for the race, with its labels.
    const RACE: usize = 34;
    let seats = stage.header().seats.len();
    let needed = grid::width(seats, true);
    let grid = Grid::new(stage).showing(focus);
    let room = match usize::from(area.width).checked_sub(needed + 3 + RACE) {
        Some(spare) => {
            let used = needed + (spare / 2).min(3 * seats);
            grid.draw(canvas, Rect { width: used as u16, ..area });
            indent(area, used + 3)
        }
        None if needed <= area.width.into() => split(grid.draw(canvas, area), 1).1,
        None => return grid_and_totals(canvas, area, stage, &grid),
    };
    if let Some(height) = chart::height(seats, room.height.into()) {
        chart::draw(canvas, split(room, height).0, &stage.race());
    }
}

/// A scorepad too wide for the window. Below it goes the race if that fits, or else a list of the totals.
fn grid_and_totals(canvas: &mut Canvas, area: Rect, stage: &Stage, grid: &Grid) {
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
        return chart::draw(canvas, below, &stage.race());
    }
    let highest_first = pad.in_order().sorted_by_key(|seat| Reverse(pad.score(*seat)));
    for (place, seat) in highest_first.take(rows * across).enumerate() {
        let entry = indent(row(below, place % rows), place / rows * ENTRY);
        let entry = Rect { width: ENTRY as u16 - 2, ..entry };
        let total = commas(pad.score(seat));
        let name = fit(stage.header().name(seat), (ENTRY - 3).saturating_sub(width(&total)));
        canvas.text(entry, &name, Ink::Seat(seat));
        canvas.right(entry, &total, Ink::Bold);
    }
}

//! The sheet of a game with dice: the names, the rounds and small totals.

use ratatui::layout::Rect;

use super::stage::Stage;
use crate::app::cells::distinct;
use crate::record::SheetRow;
use crate::rules::Seat;
use crate::text::commas;
use crate::ui::tui::area::{row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::sheet::{NUMBERS, Rounds, SeatColumns};
use crate::ui::tui::theme::TextRole;

/// The least width of a seat's column.
const NARROWEST: usize = 8;
/// A rule, the totals, and what is still to go.
const TOTAL_ROWS: usize = 3;

/// The least width in which every seat has a column.
pub(super) fn width(seats: usize, has_totals: bool) -> usize {
    margin(has_totals) + NARROWEST * seats
}

/// The width of the column that numbers the rounds.
fn margin(has_totals: bool) -> usize {
    if has_totals { 6 } else { 3 }
}

/// A row's index, and a seat's place round the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GridCell {
    pub row: usize,
    pub column: usize,
}

pub(super) struct Grid<'a> {
    stage: &'a Stage<'a>,
    rows: &'a [SheetRow],
    /// In order round the table.
    seats: Vec<Seat>,
    /// The cell that is kept in view.
    focus: GridCell,
    has_totals: bool,
}

impl<'a> Grid<'a> {
    /// A grid that shows the cell of the turn in play.
    pub fn new(stage: &'a Stage<'a>, mut rows: &'a [SheetRow]) -> Self {
        if rows.first().is_some_and(SheetRow::is_blank_start) {
            rows = &rows[1..];
        }
        let seats: Vec<Seat> = stage.game().scorepad().in_order().collect();
        let column = seats.iter().position(|seat| *seat == stage.game().seat()).unwrap_or(0);
        let focus = GridCell { row: rows.len().saturating_sub(1), column };
        Self { stage, rows, seats, focus, has_totals: true }
    }

    /// The last cell, at the bottom right.
    pub fn corner(&self) -> GridCell {
        GridCell { row: self.rows.len().saturating_sub(1), column: self.seats.len() - 1 }
    }

    pub fn without_totals(self) -> Self {
        Self { has_totals: false, ..self }
    }

    pub fn showing(self, focus: Option<GridCell>) -> Self {
        Self { focus: focus.unwrap_or(self.focus), ..self }
    }

    pub fn focus(&self) -> GridCell {
        self.focus
    }

    /// Returns the rows that are left below it.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let margin = margin(self.has_totals);
        let columns = SeatColumns::new(
            area.width,
            margin,
            NARROWEST..NUMBERS,
            self.seats.len(),
            self.focus.column,
        );
        let rounds = Rounds {
            rows: self.rows,
            seats: &self.seats,
            focus: self.focus.row,
            cursor: None,
            typed: "",
            is_clickable: false,
        };
        let below = if self.has_totals { TOTAL_ROWS } else { 0 };

        let (heading, rest) = split(area, 1);
        self.draw_names(canvas, heading, &columns);
        let (body, rest) =
            split(rest, rounds.height().min(usize::from(rest.height).saturating_sub(below)));
        rounds.draw(canvas, body, &columns);
        let (totals, rest) = split(rest, below);
        if self.has_totals {
            self.draw_totals(canvas, totals, &columns);
        }
        rest
    }

    fn draw_names(&self, canvas: &mut Canvas, line: Rect, columns: &SeatColumns) {
        canvas.text(line, if self.has_totals { "Round" } else { "" }, TextRole::Faint);
        let names: Vec<&str> =
            self.seats.iter().map(|seat| self.stage.header().name(*seat)).collect();
        let headings = distinct(&names, columns.each() - 1);
        for column in columns.shown() {
            canvas.right(
                columns.numbers(line, column),
                &headings[column],
                TextRole::Seat(self.seats[column]),
            );
        }
    }

    fn draw_totals(&self, canvas: &mut Canvas, area: Rect, columns: &SeatColumns) {
        let game = self.stage.game();
        let pad = game.scorepad();
        let totals = row(area, 1);
        let to_go = row(area, 2);
        columns.draw_rule(canvas, row(area, 0));
        canvas.text(totals, "Total", TextRole::Faint);
        canvas.text(to_go, if game.winner().is_none() { "To go" } else { "" }, TextRole::Faint);
        for column in columns.shown() {
            let seat = self.seats[column];
            let score = pad.score(seat);
            let is_not_in = score == 0
                && game.rules().settings().being_in_matters()
                && !pad.is_in(seat)
                && game.winner().is_none();
            if is_not_in {
                canvas.right(columns.numbers(totals, column), "not in", TextRole::Faint);
            } else {
                canvas.right(columns.numbers(totals, column), &commas(score), TextRole::Bold);
            }
            let (words, role) = match game.winner() {
                Some(winner) if winner == seat => ("WINS".into(), TextRole::Big),
                _ if !pad.is_playing(seat) => ("left".into(), TextRole::Faint),
                Some(_) => continue,
                None if pad.is_sitting_out(seat) => ("away".into(), TextRole::Faint),
                None if pad.leader() == Some(seat) => ("leads".into(), TextRole::Big),
                None if is_not_in => continue,
                None => (commas(game.to_go(seat)), TextRole::Plain),
            };
            canvas.right(columns.numbers(to_go, column), &words, role);
        }
    }
}

//! The scorepad as it looks on paper: a column for each seat, and a row for each round.

mod figures;
mod rounds;
mod totals;

use std::ops::Range;

use ratatui::layout::Rect;

use rounds::Hidden;
pub(super) use rounds::{Cursor, Rounds};
use totals::Totals;

use super::area::{indent, middle, split};
use super::canvas::Canvas;
use super::scroll::centred;
use super::theme::TextRole;
use crate::app::cells::width;
use crate::app::{ScoreSheet, SeatColumn, Standing};
use crate::record::SheetRow;
use crate::rules::Seat;

/// The widest that a column of numbers is, within a seat's column.
pub(super) const NUMBERS: usize = 11;
/// The same on a scorepad, which has the room to say what each entry is.
const WORDED_NUMBERS: usize = 13;
/// The least width of a seat's column on a scorepad, and the most.
const NARROWEST: usize = 7;
const WIDEST: usize = 60;
/// The cells for a round's number.
const LABEL: usize = 3;
/// The least rows that large totals leave for the rounds.
const ROUNDS_KEPT: usize = 4;
/// The rows round large totals: the name, a blank, two lines of standing, and a rule.
const TRIMMINGS: usize = 5;

/// Where the seats' columns are.
pub(super) struct SeatColumns {
    shown: Range<usize>,
    count: usize,
    /// The cells before the first column.
    margin: usize,
    each: usize,
    numbers: usize,
}

impl SeatColumns {
    /// As many of `count` columns as fit a width, round the one that has the `focus`. Each has a width
    /// within `widths`.
    pub fn new(
        width: u16,
        margin: usize,
        widths: Range<usize>,
        count: usize,
        focus: usize,
    ) -> Self {
        let room = usize::from(width).saturating_sub(margin);
        let across = (room / widths.start).clamp(1, count);
        let first = centred(focus, across, count);
        let each = (room / across).clamp(widths.start, widths.end);
        Self { shown: first..first + across, count, margin, each, numbers: NUMBERS }
    }

    pub fn shown(&self) -> Range<usize> {
        self.shown.clone()
    }

    pub fn each(&self) -> usize {
        self.each
    }

    fn whole(&self, area: Rect, column: usize) -> Rect {
        let area = indent(area, self.margin + (column - self.shown.start) * self.each);
        Rect { width: area.width.min(self.each as u16), ..area }
    }

    /// The part of a column in which numbers line up at the right.
    pub fn numbers(&self, line: Rect, column: usize) -> Rect {
        let whole = self.whole(line, column);
        // In a wide column, the usual number of four or five cells then stands under the middle.
        let end = if self.each > self.numbers {
            (self.each / 2 + 3).max(self.numbers)
        } else {
            self.each
        };
        let start = end.saturating_sub(self.numbers);
        indent(Rect { width: whole.width.min(end as u16), ..whole }, start)
    }

    /// The same, with all of the column to its left.
    fn up_to_numbers(&self, line: Rect, column: usize) -> Rect {
        self.numbers(line, column).union(Rect { width: 0, ..self.whole(line, column) })
    }

    /// A line, as far as the columns reach.
    pub fn across(&self, line: Rect) -> Rect {
        Rect { width: line.width.min((self.margin + self.shown.len() * self.each) as u16), ..line }
    }

    fn label(&self, round: u64) -> String {
        let has_room = self.margin >= 6 || self.each > 2 * self.numbers;
        match round {
            0 if has_room => "Start".into(),
            0 => String::new(),
            round if self.margin >= 6 => format!("{round:>3}"),
            round => round.to_string(),
        }
    }

    /// Draws a rule, which says how many columns are out of view on each side.
    pub fn draw_rule(&self, canvas: &mut Canvas, line: Rect) {
        let line = self.across(line);
        canvas.text(line, &canvas.pick("─", "-").repeat(line.width.into()), TextRole::Faint);
        if self.shown.start > 0 {
            canvas.text(
                line,
                &format!("{} {} more ", canvas.pick("◂", "<"), self.shown.start),
                TextRole::Key,
            );
        }
        if self.shown.end < self.count {
            let more = self.count - self.shown.end;
            canvas.right(line, &format!(" {more} more {}", canvas.pick("▸", ">")), TextRole::Key);
        }
    }
}

/// A scorepad's sheet, laid out in an area: the totals, and under them the rounds.
pub(super) struct SheetView<'a> {
    sheet: &'a ScoreSheet,
    cursor: Option<Cursor>,
    columns: SeatColumns,
    area: Rect,
}

impl<'a> SheetView<'a> {
    pub fn new(sheet: &'a ScoreSheet, cursor: Option<Cursor>, area: Rect) -> Self {
        let count = sheet.columns.len();
        let seat = match cursor {
            Some(Cursor::Entry(place)) => Some(place.seat),
            Some(Cursor::Turn(_)) | None => sheet.up,
        };
        let is_in_focus = |column: &SeatColumn| {
            seat.map_or(column.standing == Standing::Won, |seat| seat == column.seat)
        };
        let focus = sheet.columns.iter().position(is_in_focus).unwrap_or(0);
        // The first of some wide columns has room at its left for the rounds' numbers.
        let is_wide = usize::from(area.width) / count > WORDED_NUMBERS + 2 * LABEL;
        let margin = if is_wide { 0 } else { LABEL };
        let mut columns = SeatColumns::new(area.width, margin, NARROWEST..WIDEST, count, focus);
        columns.numbers = WORDED_NUMBERS;
        let area = middle(area, columns.across(area).width, area.height);
        Self { sheet, cursor, columns, area }
    }

    /// Whether some text, with a mark for the cursor, fits in a cell.
    pub fn has_room_for(&self, typed: &str) -> bool {
        let cell = self.columns.up_to_numbers(self.area, self.columns.shown.start);
        self.cursor.is_some() && width(typed) + 1 < cell.width.into()
    }

    /// Draws the names and the totals, and returns the area that is left below them.
    pub fn draw_totals(&self, canvas: &mut Canvas) -> Rect {
        let height = usize::from(self.area.height);
        let most_rows = height.saturating_sub(TRIMMINGS + ROUNDS_KEPT).min(height / 3 + 1);
        let totals = Totals::new(self.sheet, &self.columns, most_rows, canvas.look.ascii);
        let (top, rest) = split(self.area, totals.height());
        totals.draw(canvas, top);
        rest
    }

    /// Draws the rounds under a rule, with `typed` at the cursor.
    pub fn draw_rounds(&self, canvas: &mut Canvas, area: Rect, typed: &str) {
        let rows = &self.sheet.rows;
        let has_cursor = |row: &SheetRow| {
            row.entries().iter().any(|entry| entry.place.map(Cursor::Entry) == self.cursor)
        };
        let selected = self.cursor.and_then(|_| rows.iter().position(has_cursor));
        let seats: Vec<Seat> = self.sheet.columns.iter().map(|column| column.seat).collect();
        let rounds = Rounds {
            rows,
            seats: &seats,
            focus: selected.unwrap_or(rows.len().saturating_sub(1)),
            cursor: self.cursor,
            typed,
            is_clickable: true,
        };
        let (rule, body) = split(area, 1);
        let Hidden { above, below } = rounds.draw(canvas, body, &self.columns);
        self.columns.draw_rule(canvas, rule);
        let earlier = canvas.pick("▴ earlier", "^ earlier");
        let later = canvas.pick("▾ later", "v later");
        let hidden = match (above, below) {
            (true, true) => format!(" {earlier} {later} "),
            (true, false) => format!(" {earlier} "),
            (false, true) => format!(" {later} "),
            (false, false) => String::new(),
        };
        canvas.centre(rule, &hidden, TextRole::Faint);
    }
}

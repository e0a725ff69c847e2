//! The scorepad as it looks on paper: a row for each round, a column for each seat, and the totals.

use ratatui::layout::Rect;

use super::Stage;
use crate::console::Input;
use crate::record::SheetRow;
use crate::rules::{MAX_SEATS, Score, Seat};
use crate::text::{commas, fit, width as cells};
use crate::tui::area::{indent, middle, row, split};
use crate::tui::canvas::Canvas;
use crate::tui::letters::{self, Lettering};
use crate::tui::scroll::centred;
use crate::tui::theme::Ink;

/// The least width of a seat's column, and the most unless the totals are large.
const NARROWEST: usize = 8;
const WIDEST: usize = 11;
/// The least height for large totals.
const TALL: u16 = 26;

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

impl GridCell {
    /// The cell that a click has picked.
    pub fn picked(pick: usize) -> Self {
        Self { row: pick / MAX_SEATS, column: pick % MAX_SEATS }
    }

    fn pick(self) -> Input {
        Input::Pick(self.row * MAX_SEATS + self.column)
    }
}

struct GridRow {
    round: u64,
    cells: Vec<Option<Score>>,
    ends_in_reset: bool,
}

pub(super) struct Grid<'a> {
    stage: &'a Stage<'a>,
    rows: Vec<GridRow>,
    /// In order round the table.
    seats: Vec<Seat>,
    /// The cell that is kept in view.
    focus: GridCell,
    /// What is being typed into that cell, if it can be typed into.
    typed: Option<&'a str>,
    has_cursor: bool,
    has_totals: bool,
}

/// Where the seats' columns are.
struct Columns {
    shown: std::ops::Range<usize>,
    margin: usize,
    each: usize,
}

impl Columns {
    fn whole(&self, area: Rect, column: usize) -> Rect {
        let area = indent(area, self.margin + (column - self.shown.start) * self.each);
        Rect { width: area.width.min(self.each as u16), ..area }
    }

    /// The part in which numbers line up at the right.
    fn cell(&self, line: Rect, column: usize) -> Rect {
        middle(self.whole(line, column), WIDEST as u16, 1)
    }

    fn end(&self) -> usize {
        self.margin + self.shown.len() * self.each
    }
}

impl<'a> Grid<'a> {
    /// A grid that shows the cell of the turn in play.
    pub fn new(stage: &'a Stage<'a>) -> Self {
        Self::from_round(stage, 0)
    }

    /// The same without the rounds before `first`, which in a long game take time to add up.
    pub fn from_round(stage: &'a Stage<'a>, first: u64) -> Self {
        let mut rows: Vec<GridRow> = Vec::new();
        for row in stage
            .record
            .sheet(stage.steps, first..=u64::MAX)
            .iter()
            .filter(|row| !row.is_blank_start())
        {
            match (row, rows.last_mut()) {
                (SheetRow::Round { round, entries }, _) => {
                    let mut cells = vec![None; MAX_SEATS];
                    for entry in entries.iter().filter(|entry| !entry.is_struck) {
                        *cells[entry.seat].get_or_insert(0) += entry.points;
                    }
                    rows.push(GridRow { round: *round, cells, ends_in_reset: false });
                }
                (SheetRow::Reset { .. }, Some(above)) => above.ends_in_reset = true,
                (SheetRow::Reset { .. }, None) => {}
            }
        }
        if rows.is_empty() {
            rows.push(GridRow { round: 1, cells: vec![None; MAX_SEATS], ends_in_reset: false });
        }
        let seats: Vec<Seat> = stage.game().scorepad().in_order().collect();
        let column = seats.iter().position(|seat| *seat == stage.game().seat()).unwrap_or(0);
        Self {
            stage,
            focus: GridCell { row: rows.len() - 1, column },
            rows,
            seats,
            typed: None,
            has_cursor: false,
            has_totals: true,
        }
    }

    /// The last cell, at the bottom right.
    pub fn corner(&self) -> GridCell {
        GridCell { row: self.rows.len() - 1, column: self.seats.len() - 1 }
    }

    /// The cells that have something in them, in reading order.
    pub fn written(&self) -> impl DoubleEndedIterator<Item = GridCell> {
        let columns = self.seats.len();
        (0..self.rows.len() * columns)
            .map(move |at| GridCell { row: at / columns, column: at % columns })
            .filter(|at| self.cell(*at).is_some())
    }

    pub fn without_totals(self) -> Self {
        Self { has_totals: false, ..self }
    }

    pub fn showing(self, focus: Option<GridCell>) -> Self {
        Self { focus: focus.unwrap_or(self.focus), ..self }
    }

    /// Makes it the grid that is written in. Its focus is marked if it `has_cursor`.
    pub fn typing(self, typed: &'a str, has_cursor: bool) -> Self {
        Self { typed: Some(typed), has_cursor, ..self }
    }

    pub fn focus(&self) -> GridCell {
        self.focus
    }

    /// The seat and the round of a cell, and what is written in it.
    pub fn cell(&self, at: GridCell) -> Option<(Seat, u64, Score)> {
        let (row, seat) = (self.rows.get(at.row)?, *self.seats.get(at.column)?);
        Some((seat, row.round, row.cells[seat]?))
    }

    /// The lines that the rounds and the resets take.
    fn lines(&self) -> usize {
        self.rows.len() + self.rows.iter().filter(|row| row.ends_in_reset).count()
    }

    /// Returns the rows that are left below it. Only a grid that is typed into has large totals.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (margin, count) = (margin(self.has_totals), self.seats.len());
        let room = usize::from(area.width).saturating_sub(margin);
        let across = (room / NARROWEST).clamp(1, count);
        let is_large = self.typed.is_some() && area.height >= TALL && room / across > WIDEST + 2;
        let start = centred(self.focus.column, across, count);
        let each = (room / across).min(if is_large { 46 } else { WIDEST });
        let columns = Columns { shown: start..start + across, margin, each };
        let total_rows = if is_large { usize::from(letters::ROWS) + 1 } else { 1 };
        let below = if self.has_totals { total_rows + 2 } else { 0 };

        let (heading, rest) = split(area, 1);
        self.draw_names(canvas, heading, &columns);
        let (body, rest) =
            split(rest, self.lines().min(usize::from(rest.height).saturating_sub(below)));
        self.draw_rounds(canvas, body, &columns);
        if !self.has_totals {
            return rest;
        }
        let (totals, rest) = split(rest, below);
        self.draw_totals(canvas, totals, &columns, is_large);
        rest
    }

    fn draw_names(&self, canvas: &mut Canvas, line: Rect, columns: &Columns) {
        canvas.text(line, if self.has_totals { "Round" } else { "" }, Ink::Faint);
        for column in columns.shown.clone() {
            let (seat, whole) = (self.seats[column], columns.whole(line, column));
            let name = fit(self.stage.header().name(seat), columns.each - 1);
            match cells(&name) <= WIDEST {
                true => _ = canvas.right(columns.cell(line, column), &name, Ink::Seat(seat)),
                false => canvas.centre(whole, &name, Ink::Seat(seat)),
            }
        }
    }

    /// The line that has the focus is kept in view, and as many as fit of those after it.
    fn draw_rounds(&self, canvas: &mut Canvas, area: Rect, columns: &Columns) {
        let lines =
            self.rows.iter().enumerate().flat_map(|(at, row)| {
                [Some(at)].into_iter().chain(row.ends_in_reset.then_some(None))
            });
        let (lines, height): (Vec<Option<usize>>, _) = (lines.collect(), usize::from(area.height));
        let focus = lines.iter().position(|line| *line == Some(self.focus.row)).unwrap_or(0);
        let top = centred(focus, height, lines.len());
        for (line, at) in area.rows().zip(&lines[top..]) {
            let Some(at) = *at else {
                self.rule(canvas, line, columns, Ink::Bad);
                canvas.centre(Rect { width: columns.end() as u16, ..line }, " RESET ", Ink::Bad);
                continue;
            };
            let label = match self.rows[at].round {
                0 if self.has_totals => "Start".into(),
                0 => String::new(),
                round if self.has_totals => format!("{round:>3}"),
                round => round.to_string(),
            };
            canvas.text(line, &label, Ink::Faint);
            columns.shown.clone().for_each(|column| {
                self.draw_cell(canvas, columns.cell(line, column), GridCell { row: at, column })
            });
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, area: Rect, at: GridCell) {
        let (words, ink) = match self.cell(at).map(|(.., points)| points) {
            None => (String::new(), Ink::Plain),
            Some(0) => (canvas.pick("–", "-").into(), Ink::Faint),
            Some(points) => (commas(points), if points < 0 { Ink::Bad } else { Ink::Plain }),
        };
        canvas.buttons.extend(self.typed.map(|_| (area, at.pick())));
        let Some(typed) = self.typed.filter(|_| self.has_cursor && at == self.focus) else {
            canvas.right(area, &words, ink);
            return;
        };
        // A word that begins the entry is told by the prompt, since the cell has no room for it.
        let digits = typed.rsplit(' ').next().unwrap_or_default();
        let shown =
            if typed.is_empty() && !words.is_empty() { words } else { format!("{digits}_") };
        canvas.right(area, &format!("{} {shown}", canvas.pick("▸", ">")), Ink::Focus);
    }

    fn rule(&self, canvas: &mut Canvas, line: Rect, columns: &Columns, ink: Ink) {
        canvas.text(line, &canvas.pick("─", "-").repeat(columns.end().min(line.width.into())), ink);
    }

    fn draw_totals(&self, canvas: &mut Canvas, area: Rect, columns: &Columns, is_large: bool) {
        let (game, pad) = (self.stage.game(), self.stage.game().scorepad());
        let (rule, rest) = split(area, 1);
        self.rule(canvas, rule, columns, Ink::Faint);
        let [left, right] = [columns.shown.start, self.seats.len() - columns.shown.end];
        canvas.text(
            rule,
            &if left > 0 {
                format!("{} {left} more ", canvas.pick("◂", "<"))
            } else {
                String::new()
            },
            Ink::Key,
        );
        let ruled = Rect { width: rule.width.min(columns.end() as u16), ..rule };
        canvas.right(
            ruled,
            &if right > 0 {
                format!(" {right} more {}", canvas.pick("▸", ">"))
            } else {
                String::new()
            },
            Ink::Key,
        );

        let (totals, to_go) = split(rest, usize::from(rest.height).saturating_sub(1));
        canvas.text(row(totals, usize::from(totals.height) / 2), "Total", Ink::Faint);
        canvas.text(to_go, if game.winner().is_none() { "To go" } else { "" }, Ink::Faint);
        let rules = game.rules().settings();
        for column in columns.shown.clone() {
            let (seat, score) = (self.seats[column], pad.score(self.seats[column]));
            let is_not_in =
                score == 0 && rules.opening > 0 && !pad.is_in(seat) && game.winner().is_none();
            if is_large {
                let wordings = [commas(score), score.to_string()];
                let wordings = wordings.each_ref().map(String::as_str);
                canvas.render(
                    Lettering::centred(&wordings, Ink::Seat(seat), canvas.look),
                    middle(columns.whole(totals, column), columns.each as u16 - 3, u16::MAX),
                );
            } else if is_not_in {
                canvas.right(columns.cell(totals, column), "not in", Ink::Faint);
            } else {
                canvas.right(columns.cell(totals, column), &commas(score), Ink::Bold);
            }
            let (words, ink) = match game.winner() {
                Some(winner) if winner == seat => ("WINS".into(), Ink::Big),
                _ if !pad.is_playing(seat) => ("left".into(), Ink::Faint),
                Some(_) => continue,
                None if pad.is_sitting_out(seat) => ("away".into(), Ink::Faint),
                None if pad.leader() == Some(seat) => ("leads".into(), Ink::Big),
                None if is_not_in && is_large => ("not in".into(), Ink::Faint),
                None if is_not_in => continue,
                None => (commas(pad.short_of(seat, pad.goal(rules))), Ink::Plain),
            };
            canvas.right(columns.cell(to_go, column), &words, ink);
        }
    }
}

//! The head of a scorepad, which is read across a table: the names, the totals, and who leads.

use ratatui::layout::Rect;

use super::SeatColumns;
use super::figures::Figures;
use crate::app::cells::{distinct, width};
use crate::app::{ScoreSheet, SeatColumn, Standing};
use crate::text::commas;
use crate::ui::tui::area::{inset, row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::theme::TextRole;

/// The least cells between two large totals that is liked, and the least that is taken.
const GAPS: [usize; 2] = [3, 1];

pub(super) struct Totals<'a> {
    sheet: &'a ScoreSheet,
    columns: &'a SeatColumns,
    /// `None` if there is no room for large totals. All are of one size.
    figures: Option<Figures>,
    has_to_go: bool,
}

fn to_go(column: &SeatColumn) -> Option<String> {
    column.to_go.map(|points| format!("{} to go", commas(points)))
}

impl<'a> Totals<'a> {
    /// The totals themselves may take `most_rows`.
    pub fn new(
        sheet: &'a ScoreSheet,
        columns: &'a SeatColumns,
        most_rows: usize,
        is_ascii: bool,
    ) -> Self {
        // There is room from the start for any total short of the target, so the size does not jump.
        let widest_to_come = commas(sheet.target - 1).replace(|c: char| c.is_ascii_digit(), "8");
        let mut numbers: Vec<String> =
            sheet.columns.iter().map(|column| commas(column.total)).collect();
        numbers.push(widest_to_come);
        let largest = |gap| {
            Figures::largest(&numbers, columns.each().saturating_sub(gap), most_rows, is_ascii)
        };
        let mut to_gos = sheet.columns.iter().filter_map(to_go).peekable();
        let has_to_go =
            to_gos.peek().is_some() && to_gos.all(|words| width(&words) < columns.each());
        Self { sheet, columns, figures: GAPS.into_iter().find_map(largest), has_to_go }
    }

    /// Whether the totals are large, and so have a blank row above them.
    fn padding(&self) -> usize {
        usize::from(self.figures.is_some())
    }

    fn figure_rows(&self) -> usize {
        self.figures.map_or(1, Figures::rows)
    }

    pub fn height(&self) -> usize {
        1 + self.padding() + self.figure_rows() + 1 + usize::from(self.has_to_go)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let names: Vec<&str> =
            self.sheet.columns.iter().map(|column| column.name.as_str()).collect();
        let headings = distinct(&names, self.columns.each() - 1);
        for at in self.columns.shown() {
            let column = &self.sheet.columns[at];
            let (name, rest) = split(self.columns.whole(area, at), 1 + self.padding());
            let (total, rest) = split(rest, self.figure_rows());
            self.draw_name(canvas, row(name, 0), column, &headings[at]);
            self.draw_total(canvas, total, column);
            if let Some((words, role)) = standing(column, self.columns.each() - 1, canvas) {
                canvas.centre(row(rest, 0), &words, role);
            }
            if let Some(words) = to_go(column).filter(|_| self.has_to_go) {
                canvas.centre(row(rest, 1), &words, TextRole::Faint);
            }
        }
    }

    /// The name of whoever is to play stands on a bar right across the column.
    fn draw_name(&self, canvas: &mut Canvas, line: Rect, column: &SeatColumn, heading: &str) {
        if self.sheet.up != Some(column.seat) {
            return canvas.centre(line, heading, TextRole::Seat(column.seat));
        }
        let pointer = canvas.pick("▸", ">");
        let pointed = [format!("{pointer} {heading}"), format!("{pointer}{heading}")];
        let fitting =
            pointed.iter().find(|words| width(words) <= line.width.into()).unwrap_or(&pointed[1]);
        let bar = if width(fitting) + 2 <= line.width.into() { inset(line, 1) } else { line };
        canvas.text(bar, &" ".repeat(bar.width.into()), TextRole::Badge(column.seat));
        canvas.centre(bar, fitting, TextRole::Badge(column.seat));
    }

    fn draw_total(&self, canvas: &mut Canvas, area: Rect, column: &SeatColumn) {
        let is_out_of_it = matches!(column.standing, Standing::Left | Standing::SetAside);
        let total = commas(column.total);
        match self.figures {
            Some(figures) => {
                figures.draw(
                    canvas,
                    area,
                    &total,
                    if is_out_of_it { TextRole::Faint } else { TextRole::Seat(column.seat) },
                );
            }
            None => canvas.centre(
                area,
                &total,
                if is_out_of_it { TextRole::Faint } else { TextRole::Bold },
            ),
        }
    }
}

/// The words under a total, the fullest that fit so many cells.
fn standing(column: &SeatColumn, cells: usize, canvas: &Canvas) -> Option<(String, TextRole)> {
    let star = canvas.pick("★", "*");
    let notes: &[&str] = match column.standing {
        Standing::Won | Standing::Playing => &[],
        Standing::NotIn => &["not in"],
        Standing::Farkles(1) => &["one farkle", "1 miss"],
        Standing::Farkles(_) => &["two farkles", "2 miss"],
        Standing::SittingOut => &["sitting out", "away"],
        Standing::Left => &["left"],
        Standing::SetAside => &["set aside", "aside"],
    };
    let (wordings, role): (Vec<String>, TextRole) = if column.standing == Standing::Won {
        (vec![format!(" {star} WINS {star} "), " WINS ".into()], TextRole::Lit)
    } else if column.is_leading {
        let with_note = notes.first().map(|note| format!(" {star} leads, {note} "));
        let briefly = notes.iter().map(|note| format!(" {star} {note} "));
        let alone = [format!(" {star} leads "), format!(" {star} ")];
        (with_note.into_iter().chain(briefly).chain(alone).collect(), TextRole::Lit)
    } else {
        (notes.iter().map(|note| (*note).into()).collect(), TextRole::Faint)
    };
    wordings.into_iter().find(|words| width(words) <= cells).map(|words| (words, role))
}

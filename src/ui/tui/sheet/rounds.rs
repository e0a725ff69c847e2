//! The rounds of a sheet: a line for each entry, in its seat's column.

use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::SeatColumns;
use crate::app::Input;
use crate::app::cells::width;
use crate::record::{EntryKind, Place, SheetEntry, SheetRow};
use crate::rules::Seat;
use crate::text::commas;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::scroll::centred;
use crate::ui::tui::theme::TextRole;

/// Where text would be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui::tui) enum Cursor {
    /// Below this seat's entries in the last row.
    Turn(Seat),
    Entry(Place),
}

pub(in crate::ui::tui) struct Rounds<'a> {
    pub rows: &'a [SheetRow],
    /// In the order of the columns.
    pub seats: &'a [Seat],
    /// The index of the row that is kept in view.
    pub focus: usize,
    pub cursor: Option<Cursor>,
    /// The text at the cursor.
    pub typed: &'a str,
    /// Whether a click on an entry picks it, by its index among all the rows' entries.
    pub is_clickable: bool,
}

/// Whether there are rows out of view.
#[derive(Clone, Copy, Default)]
pub(in crate::ui::tui) struct Hidden {
    pub above: bool,
    pub below: bool,
}

impl Rounds<'_> {
    /// The lines that all the rows take.
    pub fn height(&self) -> usize {
        (0..self.rows.len()).map(|at| self.height_of(at)).sum()
    }

    fn height_of(&self, at: usize) -> usize {
        let cell_height = |seat: &Seat| {
            let written =
                self.rows[at].entries().iter().filter(|entry| entry.seat == *seat).count();
            written + usize::from(self.has_turn_cursor(at, *seat))
        };
        self.seats.iter().map(cell_height).max().unwrap_or(0).max(1)
    }

    fn has_turn_cursor(&self, at: usize, seat: Seat) -> bool {
        at + 1 == self.rows.len() && self.cursor == Some(Cursor::Turn(seat))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, columns: &SeatColumns) -> Hidden {
        // Each line is a row's index, and how far down its cells the line is.
        let lines: Vec<(usize, usize)> = (0..self.rows.len())
            .flat_map(|at| (0..self.height_of(at)).map(move |depth| (at, depth)))
            .collect();
        let height = usize::from(area.height);
        let focus = lines.iter().rposition(|(at, _)| *at == self.focus).unwrap_or(0);
        let top = centred(focus, height, lines.len());
        for (line, &(at, depth)) in area.rows().zip(&lines[top..]) {
            match self.rows[at] {
                SheetRow::Reset { is_struck } => {
                    draw_reset(canvas, columns.across(line), is_struck);
                }
                SheetRow::Round { round, .. } => {
                    if depth == 0 {
                        canvas.text(line, &columns.label(round), TextRole::Faint);
                    }
                    for column in columns.shown() {
                        self.draw_cell(canvas, columns, line, column, at, depth);
                    }
                }
            }
        }
        Hidden { above: top > 0, below: top + height < lines.len() }
    }

    fn draw_cell(
        &self,
        canvas: &mut Canvas,
        columns: &SeatColumns,
        line: Rect,
        column: usize,
        at: usize,
        depth: usize,
    ) {
        let seat = self.seats[column];
        let area = columns.numbers(line, column);
        let own =
            || self.rows[at].entries().iter().enumerate().filter(|(_, entry)| entry.seat == seat);
        let Some((index, entry)) = own().nth(depth) else {
            if depth == own().count() && self.has_turn_cursor(at, seat) {
                self.draw_cursor(canvas, columns, line, column, "_");
            }
            return;
        };
        let (words, role) =
            wording(entry, at_start(&self.rows[at]), usize::from(area.width) - 1, canvas);
        if entry.place.is_some() && entry.place.map(Cursor::Entry) == self.cursor {
            self.draw_cursor(canvas, columns, line, column, &words);
        } else {
            let before = canvas.right(area, &words, role);
            if entry.is_struck {
                let struck = Rect { x: before.right(), width: area.width - before.width, ..area };
                canvas.buffer.set_style(struck, Modifier::CROSSED_OUT);
            }
        }
        if self.is_clickable {
            let earlier: usize = self.rows[..at].iter().map(|row| row.entries().len()).sum();
            canvas.button(area, Input::Pick(earlier + index));
        }
    }

    /// `untyped` is shown while nothing is typed.
    fn draw_cursor(
        &self,
        canvas: &mut Canvas,
        columns: &SeatColumns,
        line: Rect,
        column: usize,
        untyped: &str,
    ) {
        let area = columns.up_to_numbers(line, column);
        let text =
            if self.typed.is_empty() { untyped.to_owned() } else { format!("{}_", self.typed) };
        let pointed = format!("{} {text}", canvas.pick("▸", ">"));
        canvas.right(
            area,
            if width(&pointed) <= area.width.into() { &pointed } else { &text },
            TextRole::Focus,
        );
    }
}

fn at_start(row: &SheetRow) -> bool {
    matches!(row, SheetRow::Round { round: 0, .. })
}

fn draw_reset(canvas: &mut Canvas, line: Rect, is_struck: bool) {
    let (words, role) = if is_struck {
        (" reset, set aside ", TextRole::Faint)
    } else {
        (" RESET ", TextRole::Bad)
    };
    canvas.text(line, &canvas.pick("─", "-").repeat(line.width.into()), role);
    canvas.centre(line, words, role);
}

/// An entry in the fullest words that fit so many cells.
fn wording(
    entry: &SheetEntry,
    is_in_first_row: bool,
    cells: usize,
    canvas: &Canvas,
) -> (String, TextRole) {
    let points = commas(entry.points);
    let signed = if entry.points < 0 { points.clone() } else { format!("+{points}") };
    let wordings = match entry.kind {
        EntryKind::Start if !is_in_first_row => {
            vec![format!("from {points}"), format!("={points}")]
        }
        EntryKind::Steal(_) => {
            vec![
                format!("stole {points}"),
                format!("stole {}", entry.points),
                format!("s {points}"),
                format!("s{}", entry.points),
            ]
        }
        EntryKind::Share => vec![format!("share {signed}"), format!("({signed})")],
        EntryKind::Correction => vec![format!("fix {signed}"), signed],
        EntryKind::FarkledOut if entry.points == 0 => vec!["out".into()],
        EntryKind::FarkledOut => vec![format!("out {points}"), points],
        _ if entry.points == 0 => vec![canvas.pick("–", "-").into()],
        EntryKind::Start | EntryKind::Banked | EntryKind::Farkle => vec![points],
    };
    // Not every terminal strikes text through.
    let cross = if entry.is_struck { canvas.pick("×", "x") } else { "" };
    let fitting =
        wordings.iter().find(|words| width(cross) + width(words) <= cells).or(wordings.last());
    let role = match entry.kind {
        _ if entry.is_struck || entry.points == 0 => TextRole::Faint,
        _ if entry.points < 0 => TextRole::Bad,
        EntryKind::Steal(_) => TextRole::Key,
        EntryKind::Share | EntryKind::Correction => TextRole::Good,
        _ => TextRole::Plain,
    };
    (format!("{cross}{}", fitting.map_or("", String::as_str)), role)
}

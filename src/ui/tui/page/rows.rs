//! The rows of a menu or a form, as a list that scrolls.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::List;

use super::PageView;
use crate::app::cells::{fit, width};
use crate::app::{Field, Input, Page, Row, TextField};
use crate::ui::tui::area::{indent, row, split};
use crate::ui::tui::canvas::{Canvas, rows_of};
use crate::ui::tui::theme::Ink;
use crate::ui::tui::{field, scroll};

/// The most rows for a description below the list.
const UNDER: usize = 4;

enum ListLine<'a> {
    Heading(&'a str),
    /// With its index among the rows.
    Row(usize, &'a Row),
}

/// The column at which each part of a row begins.
struct Columns {
    label: usize,
    value: usize,
    about: usize,
    end: usize,
    /// Whether there is room for most descriptions beside their rows.
    has_abouts: bool,
    /// In a table, where each column that fits ends, and whether all do.
    cell_ends: Vec<usize>,
    is_whole_table: bool,
}

impl Columns {
    fn new(page: &Page, end: usize) -> Self {
        let rows = page.rows();
        let headings = page.columns();
        let label = if rows.iter().any(|row| row.command.first_letter().is_some()) { 4 } else { 2 };
        let widest = rows.iter().map(|row| width(&row.command.label)).max().unwrap_or(0);
        let value = label + widest + 1;
        let widest = rows.iter().filter_map(|row| Some(width(&row.field.as_ref()?.value))).max();
        let about =
            value + widest.filter(|cells| *cells > 0).map_or(1, |cells| cells.clamp(9, 20) + 5);
        let abouts = || rows.iter().map(|row| width(&row.command.about)).filter(|cells| *cells > 0);
        let fitting = abouts().filter(|cells| about + cells <= end).count();
        let widths = headings.iter().enumerate().map(|(at, heading)| {
            rows.iter()
                .filter_map(|row| Some(width(row.cells.get(at)?)))
                .fold(width(heading), usize::max)
        });
        let ends = widths.scan(value, |so_far, cells| {
            *so_far += cells + if end >= 70 { 3 } else { 1 };
            Some(*so_far)
        });
        let cell_ends: Vec<usize> = ends.take_while(|cell_end| *cell_end <= end).collect();
        let is_whole_table = !headings.is_empty() && cell_ends.len() == headings.len();
        let has_abouts = headings.is_empty() && 3 * fitting >= 2 * abouts().count();
        Self { label, value, about, end, has_abouts, cell_ends, is_whole_table }
    }

    /// What a row has no room for, and so shows below the list while it has the focus.
    fn overflow(&self, row: &Row) -> String {
        let value = row.field.as_ref().map_or("", |field| &field.value);
        let about = &row.command.about;
        let value_end = self.value + width(value) + 4;
        let is_beside = self.has_abouts
            && self.about + width(about) <= self.end
            && (value.is_empty() || value_end < self.about);
        let parts = [
            (value, !value.is_empty() && value_end > self.end),
            (about, !is_beside && !self.is_whole_table && !about.is_empty()),
        ];
        parts.into_iter().filter(|part| part.1).map(|part| part.0).join(": ")
    }
}

fn entries(rows: &[Row]) -> Vec<ListLine<'_>> {
    let each = rows.iter().enumerate();
    each.flat_map(|(at, row)| {
        row.heading.map(ListLine::Heading).into_iter().chain([ListLine::Row(at, row)])
    })
    .collect()
}

/// The rows that the list would like.
pub(super) fn height(rows: &[Row]) -> usize {
    rows.len() + rows.iter().filter(|row| row.heading.is_some()).count()
}

impl PageView {
    pub(super) fn draw_rows(&self, canvas: &mut Canvas, area: Rect, page: &Page) {
        let rows = page.rows();
        let columns = Columns::new(page, area.width.into());
        let (headings, area) = split(area, usize::from(!page.columns().is_empty()));
        for (heading, end) in page.columns().iter().zip(&columns.cell_ends) {
            canvas.right(Rect { width: *end as u16, ..headings }, heading, Ink::Faint);
        }
        let longest = rows.iter().map(|row| columns.overflow(row)).max_by_key(|text| width(text));
        let needed = longest
            .filter(|text| !text.is_empty())
            .map_or(0, |text| rows_of(&text, area.width).min(UNDER));
        let gap =
            usize::from(needed > 0 && usize::from(area.height) > (height(rows) + needed).min(12));
        let (area, under) =
            split(area, height(rows).min(usize::from(area.height).saturating_sub(needed + gap)));
        canvas.paragraph(
            split(under, gap).1,
            &self.row(page).map(|row| columns.overflow(row)).unwrap_or_default(),
            Ink::Faint,
        );

        let entries = entries(rows);
        let height = usize::from(area.height);
        let focus = entries
            .iter()
            .position(|entry| matches!(entry, ListLine::Row(at, _) if *at == self.focus));
        let top = crate::ui::tui::scroll::centred(focus.unwrap_or(0), height, entries.len());
        let shown = || entries.iter().skip(top).take(height);
        let lines = shown().map(|entry| match entry {
            ListLine::Heading(heading) => Line::styled(*heading, canvas.style(Ink::Big, area)),
            ListLine::Row(at, row) => {
                self.line(canvas, area, &columns, row, *at == self.focus, self.takes_text(page))
            }
        });
        let list = List::new(lines);
        canvas.render(list, area);
        for (entry, line) in shown().zip(area.rows()) {
            canvas.buttons.extend(if let ListLine::Row(at, _) = entry {
                Some((line, Input::Pick(*at)))
            } else {
                None
            });
        }
        if let Some((focus, field)) = focus.zip(self.field(page)) {
            self.draw_focused(canvas, indent(row(area, focus - top), columns.value), field, page);
        }
        scroll::scrollbar(canvas, area, top, entries.len());
    }

    /// While letters go into a field, the rows' own are not shown.
    fn line(
        &self,
        canvas: &Canvas,
        area: Rect,
        columns: &Columns,
        row: &Row,
        is_focused: bool,
        hides_keys: bool,
    ) -> Line<'static> {
        let mut line = Line::default();
        let mut put = |column: usize, text: &str, ink: Ink| {
            let used = line.width();
            if !text.is_empty() && used <= column {
                line.push_span(" ".repeat(column - used));
                line.push_span(Span::styled(
                    fit(text, columns.end.saturating_sub(column)),
                    canvas.style(ink, area),
                ));
            }
        };
        put(0, if is_focused { canvas.pick("▸", ">") } else { "" }, Ink::Key);
        put(
            2,
            &row.command
                .first_letter()
                .filter(|_| !hides_keys)
                .map(String::from)
                .unwrap_or_default(),
            Ink::Key,
        );
        put(
            columns.label,
            &row.command.label,
            if is_focused && row.field.is_none() { Ink::Focus } else { Ink::Plain },
        );
        if let Some(Field { value, steps, is_changed, .. }) = &row.field {
            let has_arrows = is_focused && steps.is_some();
            let [left, right] = if has_arrows {
                canvas.pick(["◂", "▸"], ["<", ">"])
            } else {
                [if *is_changed { "*" } else { "" }, ""]
            };
            put(columns.value, left, Ink::Key);
            put(columns.value + 2, value, if is_focused { Ink::Focus } else { Ink::Bold });
            put(columns.value + 3 + width(value), right, Ink::Key);
        }
        for (cell, end) in row.cells.iter().zip(&columns.cell_ends) {
            put(end - width(cell), cell, Ink::Plain);
        }
        // An empty field has its cursor before the description.
        let about = columns.about.max(if row.field.is_some() { columns.value + 4 } else { 0 });
        put(about, if columns.has_abouts { &row.command.about } else { "" }, Ink::Faint);
        line
    }

    /// The cursor and any suggestion, or else the left arrow's button. `area` begins at that arrow.
    fn draw_focused(&self, canvas: &mut Canvas, area: Rect, field: &Field, page: &Page) {
        if let Some(typing) = &self.typing {
            canvas.wipe(area);
            let rest = field::draw(canvas, indent(area, 2), typing);
            canvas.text(
                indent(rest, 1),
                self.suggestion(page).map_or("", String::as_str),
                Ink::Faint,
            );
        } else if field.value.is_empty() && field.max_length.is_some() {
            field::draw(canvas, indent(area, 2), &TextField::new("", 1));
        } else if field.steps.is_some() {
            canvas.button(Rect { width: area.width.min(2), ..area }, Input::Left);
        }
    }
}

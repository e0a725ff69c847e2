//! The rows of a menu or a form, as a table that scrolls.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Cell, Row as TableRow, Table};

use super::PageView;
use crate::app::cells::{fit, width};
use crate::app::{Field, Input, Page, Row, TextField};
use crate::ui::tui::area::{indent, row, split};
use crate::ui::tui::canvas::{Canvas, rows_of};
use crate::ui::tui::theme::TextRole;
use crate::ui::tui::{field, scroll};

/// The most rows for a description below the list.
const UNDER: usize = 4;
/// With more rows than this for both, even a list that scrolls is set apart from that description.
const LONG_LIST: usize = 12;
/// The cells for a single mark and the space beside it: the focus's, a key or an arrow.
const MARK: usize = 2;
/// The cells round a value, for its two arrows.
const ARROWS: usize = 2 * MARK;
/// The least and the most cells that are kept for values. A longer one takes its description's place.
const LEAST_VALUE: usize = 9;
const MOST_VALUE: usize = 20;
/// A table of figures has wider gaps from this width on.
const WIDE_TABLE: usize = 70;
const WIDE_GAP: usize = 3;

enum ListLine<'a> {
    Heading(&'a str),
    /// With its index among the rows.
    Row(usize, &'a Row),
}

/// The width of each column. After the label come either figures, or a value and a description.
struct ColumnWidths {
    /// 0 if no row has a key.
    key: usize,
    label: usize,
    /// Those of the page's columns of figures that fit.
    figures: Vec<usize>,
    value: usize,
    total: usize,
    /// Whether there is room for most descriptions beside their rows.
    has_abouts: bool,
    /// Whether the page has figures, and all of them fit.
    has_all_figures: bool,
}

impl ColumnWidths {
    fn new(page: &Page, total: usize) -> Self {
        let rows = page.rows();
        let has_keys = rows.iter().any(|row| row.command.first_letter().is_some());
        let key = if has_keys { MARK } else { 0 };
        let label = rows.iter().map(|row| width(&row.command.label)).max().unwrap_or(0) + 1;
        let fields = rows.iter().filter_map(|row| row.field.as_ref());
        let value = match fields.map(|field| width(&field.value)).max() {
            None | Some(0) => 1,
            Some(widest) => widest.clamp(LEAST_VALUE, MOST_VALUE) + ARROWS + 1,
        };
        let mut widths = Self {
            key,
            label,
            figures: Vec::new(),
            value,
            total,
            has_abouts: false,
            has_all_figures: false,
        };

        if page.columns().is_empty() {
            let abouts =
                rows.iter().map(|row| width(&row.command.about)).filter(|cells| *cells > 0);
            let fitting =
                abouts.clone().filter(|cells| widths.about_start() + cells <= total).count();
            widths.has_abouts = 3 * fitting >= 2 * abouts.count();
        } else {
            widths.figures = figure_widths(page, widths.value_start(), total);
            widths.has_all_figures = widths.figures.len() == page.columns().len();
        }
        widths
    }

    fn value_start(&self) -> usize {
        MARK + self.key + self.label
    }

    fn about_start(&self) -> usize {
        self.value_start() + self.value
    }

    /// In a narrow window the columns at the left keep their widths, and those at the right give way.
    fn constraints(&self) -> Vec<Constraint> {
        let mut wanted = vec![MARK, self.key, self.label];
        wanted.extend(&self.figures);
        wanted.extend([self.value, usize::MAX]);
        let mut left = self.total;
        let mut constraints = Vec::new();
        for cells in wanted {
            let cells = cells.min(left);
            left -= cells;
            constraints.push(Constraint::Length(cells as u16));
        }
        constraints
    }

    /// The text, cut to what is left of a row from a column on.
    fn fit_from(&self, column: usize, text: &str) -> String {
        fit(text, self.total.saturating_sub(column))
    }

    /// What a row has no room for, and so shows below the list while it has the focus.
    fn overflow(&self, row: &Row) -> String {
        let value = row.field.as_ref().map_or("", |field| &field.value);
        let about = &*row.command.about;
        let value_end = self.value_start() + width(value) + ARROWS;
        let is_beside = self.has_abouts
            && self.about_start() + width(about) <= self.total
            && (value.is_empty() || value_end < self.about_start());
        let mut parts = Vec::new();
        if !value.is_empty() && value_end > self.total {
            parts.push(value);
        }
        let is_shown = if self.figures.is_empty() {
            is_beside
        } else if row.cells.is_empty() {
            self.value_start() + width(about) < self.total
        } else {
            self.has_all_figures
        };
        if !about.is_empty() && !is_shown {
            parts.push(about);
        }
        parts.join(": ")
    }
}

/// The width of each column of figures, with the gap before it, for as many as fit from `start` on.
fn figure_widths(page: &Page, start: usize, total: usize) -> Vec<usize> {
    let gap = if total >= WIDE_TABLE { WIDE_GAP } else { 1 };
    let mut widths = Vec::new();
    let mut end = start;
    for (at, heading) in page.columns().iter().enumerate() {
        let figures = page.rows().iter().filter_map(|row| row.cells.get(at));
        let cells = gap + figures.map(|figure| width(figure)).fold(width(heading), usize::max);
        end += cells;
        if end > total {
            break;
        }
        widths.push(cells);
    }
    widths
}

fn list_lines(rows: &[Row]) -> Vec<ListLine<'_>> {
    let mut lines = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        if let Some(heading) = row.heading {
            lines.push(ListLine::Heading(heading));
        }
        lines.push(ListLine::Row(at, row));
    }
    lines
}

/// The rows that the list would like.
pub(super) fn height(rows: &[Row]) -> usize {
    rows.len() + rows.iter().filter(|row| row.heading.is_some()).count()
}

/// Makes the table's rows for one frame.
struct RowMaker<'a> {
    canvas: &'a Canvas<'a>,
    area: Rect,
    widths: &'a ColumnWidths,
    /// While letters go into a field, the rows' own are not shown.
    shows_keys: bool,
}

impl RowMaker<'_> {
    fn span(&self, text: impl Into<String>, role: TextRole) -> Span<'static> {
        Span::styled(text.into(), self.canvas.style(role, self.area))
    }

    /// The names of the columns of figures.
    fn header(&self, names: &[&str]) -> TableRow<'static> {
        // The focus's mark, the key and the label have no name.
        let mut cells = vec![Cell::default(); 3];
        cells.extend(self.figures(names, TextRole::Faint));
        TableRow::new(cells)
    }

    fn figures(
        &self,
        figures: &[impl AsRef<str>],
        role: TextRole,
    ) -> impl Iterator<Item = Cell<'static>> {
        let fitting = figures.iter().take(self.widths.figures.len());
        fitting
            .map(move |figure| Line::from(self.span(figure.as_ref(), role)).right_aligned().into())
    }

    /// The name of a group, across every column.
    fn heading(&self, heading: &str) -> TableRow<'static> {
        let columns = self.widths.constraints().len() as u16;
        TableRow::new([Cell::from(self.span(heading, TextRole::Big)).column_span(columns)])
    }

    fn row(&self, row: &Row, is_focused: bool) -> TableRow<'static> {
        let widths = self.widths;
        let focus = if is_focused { self.canvas.pick("▸", ">") } else { "" };
        let key = row.command.first_letter().filter(|_| self.shows_keys);
        let label = widths.fit_from(MARK + widths.key, &row.command.label);
        let label_ink =
            if is_focused && row.field.is_none() { TextRole::Focus } else { TextRole::Plain };
        let mut cells: Vec<Cell> = vec![
            self.span(focus, TextRole::Key).into(),
            self.span(key.map(String::from).unwrap_or_default(), TextRole::Key).into(),
            self.span(label, label_ink).into(),
        ];
        if !widths.figures.is_empty() && row.cells.is_empty() {
            // Among rows of figures, one that has none has its description across their columns.
            let about = widths.fit_from(widths.value_start() + 1, &row.command.about);
            let columns = widths.figures.len() as u16 + 2;
            cells.push(
                Cell::from(self.span(format!(" {about}"), TextRole::Plain)).column_span(columns),
            );
            return TableRow::new(cells);
        }
        cells.extend(self.figures(&row.cells, TextRole::Plain));

        let value =
            row.field.as_ref().map(|field| self.value(field, is_focused)).unwrap_or_default();
        if widths.has_abouts && value.width() <= widths.value {
            cells.extend([value.into(), self.about(row).into()]);
        } else {
            cells.push(Cell::from(value).column_span(2));
        }
        TableRow::new(cells)
    }

    /// A value, between its arrows or after the mark of a change.
    fn value(&self, field: &Field, is_focused: bool) -> Line<'static> {
        let has_arrows = is_focused && field.steps.is_some();
        if field.value.is_empty() && !field.is_changed && !has_arrows {
            return Line::default();
        }
        let text = self.widths.fit_from(self.widths.value_start() + MARK, &field.value);
        let text = self.span(text, if is_focused { TextRole::Focus } else { TextRole::Bold });
        let space = || Span::raw(" ");
        if has_arrows {
            let left = self.span(self.canvas.pick("◂", "<"), TextRole::Key);
            let right = self.span(self.canvas.pick("▸", ">"), TextRole::Key);
            Line::from(vec![left, space(), text, space(), right])
        } else {
            let mark = if field.is_changed { self.span("*", TextRole::Key) } else { space() };
            Line::from(vec![mark, space(), text])
        }
    }

    fn about(&self, row: &Row) -> Line<'static> {
        // An empty field has its cursor before the description.
        let margin = if row.field.is_some() { ARROWS.saturating_sub(self.widths.value) } else { 0 };
        let about = self.widths.fit_from(self.widths.about_start() + margin, &row.command.about);
        Line::from(vec![Span::raw(" ".repeat(margin)), self.span(about, TextRole::Faint)])
    }
}

impl PageView {
    pub(super) fn draw_rows(&self, canvas: &mut Canvas, area: Rect, page: &Page) {
        let widths = ColumnWidths::new(page, area.width.into());
        let has_header = !page.columns().is_empty();
        let (header, below) = split(area, usize::from(has_header));
        let list = self.draw_overflow(canvas, below, page, &widths);

        let lines = list_lines(page.rows());
        let maker = RowMaker { canvas, area, widths: &widths, shows_keys: !self.takes_text(page) };
        let focus =
            lines.iter().position(|line| matches!(line, ListLine::Row(at, _) if *at == self.focus));
        let top = scroll::centred(focus.unwrap_or(0), list.height.into(), lines.len());
        // Only the rows in view are made, since a list of saved games can have thousands.
        let rows = lines.iter().skip(top).take(list.height.into()).map(|line| match *line {
            ListLine::Heading(heading) => maker.heading(heading),
            ListLine::Row(at, row) => maker.row(row, at == self.focus),
        });
        let mut table = Table::new(rows, widths.constraints()).column_spacing(0);
        if has_header {
            table = table.header(maker.header(page.columns()));
        }
        canvas.render(table, Rect { height: header.height + list.height, ..area });

        for (line, line_area) in lines.iter().skip(top).zip(list.rows()) {
            if let ListLine::Row(at, _) = line {
                canvas.button(line_area, Input::Pick(*at));
            }
        }
        if let Some(focus) = focus
            && let Some(field) = self.field(page)
        {
            let value = indent(row(list, focus.saturating_sub(top)), widths.value_start());
            self.draw_focused(canvas, value, field, page);
        }
        scroll::scrollbar(canvas, list, top, lines.len());
    }

    /// Draws what the focused row has no room for, and returns the area above that, for the list.
    /// There is room for any row's, so that the list keeps still as the focus moves.
    fn draw_overflow(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        page: &Page,
        widths: &ColumnWidths,
    ) -> Rect {
        let overflows = page.rows().iter().map(|row| widths.overflow(row));
        let longest = overflows.max_by_key(|text| width(text)).unwrap_or_default();
        let needed = if longest.is_empty() { 0 } else { rows_of(&longest, area.width).min(UNDER) };
        let wanted = height(page.rows());
        let available = usize::from(area.height);
        let gap = usize::from(needed > 0 && available > (wanted + needed).min(LONG_LIST));
        let (list, under) = split(area, wanted.min(available.saturating_sub(needed + gap)));
        if let Some(row) = self.row(page) {
            canvas.paragraph(split(under, gap).1, &widths.overflow(row), TextRole::Faint);
        }
        list
    }

    /// The cursor and any suggestion, or else the left arrow's button. `area` begins at that arrow.
    fn draw_focused(&self, canvas: &mut Canvas, area: Rect, field: &Field, page: &Page) {
        if let Some(typing) = &self.typing {
            canvas.wipe(area);
            let rest = field::draw(canvas, indent(area, MARK), typing);
            canvas.text(
                indent(rest, 1),
                self.suggestion(page).map_or("", String::as_str),
                TextRole::Faint,
            );
        } else if field.value.is_empty() && field.max_length.is_some() {
            field::draw(canvas, indent(area, MARK), &TextField::new("", 1));
        } else if field.steps.is_some() {
            canvas.button(Rect { width: area.width.min(MARK as u16), ..area }, Input::Left);
        }
    }
}

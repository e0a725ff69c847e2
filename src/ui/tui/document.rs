//! A [`Document`] on the full screen, wrapped to its area and scrolled.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use super::area::indent;
use super::canvas::{Canvas, rows_of};
use super::comparison::ComparisonView;
use super::graded::Graded;
use super::theme::TextRole;
use super::{chart, scroll};
use crate::app::Input;
use crate::app::cells::width;
use crate::app::document::{Chart, Document, GUTTER, Part, column_widths};

/// The rows of a chart that fills what is left: the fewest, and those that let it spare blank lines.
const LEAST_CHART: usize = 5;
const ROOMY_CHART: usize = 9;

/// How far a document is scrolled.
#[derive(Default)]
pub(super) struct DocumentView {
    top: usize,
    /// The rows that the last frame showed.
    height: usize,
}

/// Something that takes whole rows.
enum Piece<'a> {
    /// Wrapped text from a column on, and a label before that column.
    Text {
        label: String,
        margin: usize,
        text: String,
        role: TextRole,
    },
    Table(&'a [Vec<String>]),
    Chart(&'a Chart),
    Graded(Graded<'a>),
    Comparison(ComparisonView<'a>),
    Blank,
}

/// A document set out for one width: each piece, with its height.
pub(super) struct Typeset<'a>(Vec<(Piece<'a>, usize)>);

impl<'a> Typeset<'a> {
    /// A chart is made as tall as lets it fit the first screenful of `area`.
    pub fn new(document: &'a Document, area: Rect) -> Self {
        let mut typeset = Self(Vec::new());
        typeset.add(&document.0, area);
        typeset
    }

    /// The chart takes whatever rows the rest leaves. If those are few, it has the blank ones too.
    pub fn filling(document: &'a Document, area: Rect) -> Self {
        let is_chart = |piece: &Piece| matches!(piece, Piece::Chart(_));
        let rows_left = |typeset: &Self| {
            let others = typeset.0.iter().filter(|(piece, _)| !is_chart(piece));
            usize::from(area.height).saturating_sub(others.map(|(_, height)| height).sum())
        };
        let mut typeset = Self::new(document, area);
        if rows_left(&typeset) < ROOMY_CHART {
            typeset.0.retain(|(piece, _)| !matches!(piece, Piece::Blank));
        }
        let rows = rows_left(&typeset).max(LEAST_CHART);
        if let Some((_, height)) = typeset.0.iter_mut().find(|(piece, _)| is_chart(piece)) {
            *height = rows;
        }
        typeset
    }

    pub fn height(&self) -> usize {
        self.0.iter().map(|(_, height)| height).sum()
    }

    fn add(&mut self, parts: &'a [Part], area: Rect) {
        for part in parts {
            if matches!(
                part,
                Part::Heading(_) | Part::Chart { .. } | Part::Comparison(_) | Part::Gap
            ) && !self.0.is_empty()
            {
                self.0.push((Piece::Blank, 1));
            }
            match part {
                Part::Heading(text) => self.text("", 0, text, TextRole::Big, area),
                Part::Paragraph(text) => self.text("", 0, text, TextRole::Plain, area),
                Part::Item(text) => self.text("-", GUTTER, text, TextRole::Plain, area),
                Part::Detail(text) => self.text("", GUTTER, text, TextRole::Plain, area),
                Part::Terms(terms) => self.terms(terms, area),
                Part::Table { rows, in_words } => {
                    let cells: usize = column_widths(rows).iter().map(|cells| cells + GUTTER).sum();
                    if cells <= area.width.into() {
                        self.0.push((Piece::Table(rows), rows.len()));
                    } else {
                        self.add(in_words, area);
                    }
                }
                Part::Chart { chart, .. } => {
                    let room = usize::from(area.height).saturating_sub(self.height());
                    let seats = chart.lines.len();
                    let height =
                        chart::height(seats, room).unwrap_or(chart::least_height(seats) + 4);
                    self.0.push((Piece::Chart(chart), height));
                }
                Part::Graded { sentences, grade } => {
                    let graded = Graded::new(sentences, *grade, area);
                    self.0.push((Piece::Graded(graded), graded.height(area.width)));
                }
                Part::Comparison(comparison) => {
                    let view = ComparisonView::new(comparison, area);
                    self.0.push((Piece::Comparison(view), view.height(area.width)));
                }
                Part::Gap => {}
            }
        }
    }

    fn text(&mut self, label: &str, margin: usize, text: &str, role: TextRole, area: Rect) {
        let height = rows_of(text, indent(area, margin).width);
        self.0.push((Piece::Text { label: label.into(), margin, text: text.into(), role }, height));
    }

    /// In two columns, or where the labels would take most of the width, as a list.
    fn terms(&mut self, terms: &[(String, String)], area: Rect) {
        let margin = terms.iter().map(|term| width(&term.0)).max().unwrap_or(0) + 2 * GUTTER;
        for (label, text) in terms {
            if 2 * margin <= area.width.into() {
                self.text(&format!("  {label}"), margin, text, TextRole::Plain, area);
            } else {
                self.text("-", GUTTER, &format!("{label}: {text}"), TextRole::Plain, area);
            }
        }
    }
}

impl Piece<'_> {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::Text { label, margin, text, role } => {
                canvas.text(area, label, *role);
                canvas.paragraph(indent(area, *margin), text, *role);
            }
            Self::Table(rows) => {
                let cells = |row: &Vec<String>| {
                    let aligned = |(at, text): (usize, &String)| match at {
                        0 => Line::from(text.clone()),
                        _ => Line::from(text.clone()).right_aligned(),
                    };
                    Row::new(row.iter().enumerate().map(aligned))
                };
                let widths =
                    column_widths(rows).into_iter().map(|cells| Constraint::Length(cells as u16));
                let table =
                    Table::new(rows.iter().map(cells), widths).column_spacing(GUTTER as u16);
                canvas.render(table, indent(area, GUTTER));
            }
            Self::Chart(chart) => chart::draw(canvas, area, chart),
            Self::Graded(graded) => graded.draw(canvas, area),
            Self::Comparison(view) => view.draw(canvas, area),
            Self::Blank => {}
        }
    }
}

impl DocumentView {
    pub fn at_end() -> Self {
        Self { top: usize::MAX, height: 0 }
    }

    /// Returns whether the key was one that scrolls.
    pub fn key(&mut self, input: Input) -> bool {
        scroll::scrolled(input, self.top, self.height.max(2) - 1)
            .map(|top| self.top = top)
            .is_some()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, typeset: &Typeset) {
        self.height = area.height.into();
        self.top = self.top.min(typeset.height().saturating_sub(self.height));
        let mut start = 0;
        for (piece, height) in &typeset.0 {
            let shown = start.max(self.top)..(start + height).min(self.top + self.height);
            if !shown.is_empty() {
                // A piece may be only partly in view, so it is drawn aside and its rows are copied.
                let whole = Rect::new(0, 0, area.width, (*height).try_into().unwrap_or(u16::MAX));
                let mut aside = Buffer::empty(whole);
                piece.draw(&mut Canvas::new(&mut aside, canvas.look), whole);
                let rows = aside.content.chunks(area.width.max(1).into()).skip(shown.start - start);
                for (cells, line) in rows.zip(area.rows().skip(shown.start - self.top)) {
                    for (cell, at) in cells.iter().zip(line.positions()) {
                        canvas.buffer[at] = cell.clone();
                    }
                }
            }
            start += height;
        }
        scroll::scrollbar(canvas, area, self.top, typeset.height());
    }
}

//! The head of a review: a few sentences, and the grade in large letters beside them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::area::split;
use super::canvas::{Canvas, rows_of};
use super::letters::{self, Lettering};
use super::theme::TextRole;

/// The cells that a large letter takes at the least scale, with the gap before it.
const LETTER_CELLS: u16 = 8;
/// A page of this many rows has the grade at twice that size.
const TALL_PAGE: u16 = 32;

#[derive(Clone, Copy)]
pub(super) struct Graded<'a> {
    sentences: &'a [String],
    grade: Option<&'a str>,
    scale: u16,
}

impl<'a> Graded<'a> {
    pub fn new(sentences: &'a [String], grade: Option<&'a str>, page: Rect) -> Self {
        let is_roomy = page.height >= TALL_PAGE && page.width >= 10 * LETTER_CELLS;
        Self { sentences, grade, scale: if is_roomy { 2 } else { 1 } }
    }

    fn grade_cells(self) -> u16 {
        self.grade.map_or(0, |grade| grade.len() as u16 * LETTER_CELLS * self.scale)
    }

    fn grade_rows(self) -> usize {
        self.grade.map_or(0, |_| usize::from(letters::ROWS * self.scale))
    }

    fn text_rows(self, columns: u16) -> usize {
        self.sentences.iter().map(|sentence| rows_of(sentence, columns)).sum()
    }

    pub fn height(self, columns: u16) -> usize {
        self.text_rows(columns.saturating_sub(self.grade_cells())).max(self.grade_rows())
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        let [text, corner] =
            area.layout(&Layout::horizontal([Fill(1), Length(self.grade_cells())]));
        let spare = usize::from(text.height).saturating_sub(self.text_rows(text.width));
        let is_spaced = spare > self.sentences.len();
        let mut rest = text;
        for (index, sentence) in self.sentences.iter().enumerate() {
            let role = if index == 0 { TextRole::Bold } else { TextRole::Plain };
            rest = canvas.paragraph(split(rest, is_spaced.into()).1, sentence, role);
        }
        if let Some(grade) = self.grade {
            let corner = split(corner, self.grade_rows()).0;
            canvas.render(Lettering::centred(&[grade], TextRole::Big, canvas.look), corner);
        }
    }
}

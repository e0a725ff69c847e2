//! Large lettering, from an 8x8 font. Each letter takes only the columns that it marks.

use font8x8::legacy::BASIC_LEGACY;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::widgets::Widget;

use super::area::{indent, middle};
use super::canvas::Canvas;
use super::theme::{Appearance, TextRole};
use crate::app::cells::width;

/// The rows that lettering takes at its least scale, where a pixel is half a cell.
pub(super) const ROWS: u16 = 4;

/// Text as large as fits its area, or else on a plaque.
pub(super) struct Lettering<'a> {
    /// The first of these that can be large is drawn.
    wordings: &'a [&'a str],
    is_centred: bool,
    role: TextRole,
    look: &'a Appearance,
}

impl<'a> Lettering<'a> {
    pub fn left(text: &'a &'a str, role: TextRole, look: &'a Appearance) -> Self {
        Self { wordings: std::slice::from_ref(text), is_centred: false, role, look }
    }

    pub fn centred(wordings: &'a [&'a str], role: TextRole, look: &'a Appearance) -> Self {
        Self { wordings, is_centred: true, role, look }
    }
}

impl Widget for Lettering<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.look);
        match self.wordings {
            [text] if !self.is_centred => draw(canvas, area, text, self.role),
            wordings => centre(canvas, area, wordings, self.role),
        }
    }
}

/// A letter's rows, with the blank one on top, where it parts the letter from the dice.
fn glyph(letter: char) -> Option<[u8; 8]> {
    let mut rows = match letter {
        // The font's own has a slash through it, and its comma a tail in the blank row.
        '0' => [0x1e, 0x33, 0x33, 0x33, 0x33, 0x33, 0x1e, 0],
        ',' => [0, 0, 0, 0, 0, 0x06, 0x03, 0],
        _ => *BASIC_LEGACY.get(letter as usize)?,
    };
    rows.rotate_right(1);
    Some(rows)
}

/// Each column of the text as eight bits, the lowest at the top. `None` if the font lacks a letter.
fn columns(text: &str) -> Option<Vec<u8>> {
    let mut columns = Vec::new();
    for letter in text.chars() {
        let glyph = glyph(letter)?;
        let column = |x: u8| (0..).zip(glyph).map(|(y, bits)| (bits >> x & 1) << y).sum::<u8>();
        columns.extend((0..8).map(column).filter(|bits| *bits != 0).chain([0]));
        columns.extend((letter == ' ').then_some(0));
    }
    columns.pop();
    Some(columns)
}

/// The largest scale at which so many columns fit an area, if any does.
fn scale(canvas: &Canvas, area: Rect, columns: &[u8]) -> Option<usize> {
    let scale = (usize::from(area.width) / columns.len().max(1)).min((area.height / ROWS).into());
    // ASCII has no half blocks.
    Some(scale - canvas.pick(0, scale % 2)).filter(|scale| *scale > 0)
}

/// Draws text as large as fits at the left of an area, or else on a plaque.
fn draw(canvas: &mut Canvas, area: Rect, text: &str, role: TextRole) {
    let Some((scale, columns)) =
        columns(text).and_then(|columns| Some((scale(canvas, area, &columns)?, columns)))
    else {
        return plaque(canvas, area, text, role);
    };
    let marks = canvas.pick([' ', '▀', '▄', '█'], ['#'; 4]);
    let style = canvas.style(role, area);
    for (y, line) in middle(area, area.width, ROWS * scale as u16).rows().enumerate() {
        for (x, bits) in columns.iter().enumerate() {
            let [upper, lower] =
                [2 * y, 2 * y + 1].map(|half| usize::from(bits >> (half / scale) & 1));
            let cells = indent(line, x * scale).positions().take(scale);
            for cell in cells.filter(|_| upper + lower > 0) {
                canvas.buffer[cell].set_char(marks[upper + 2 * lower]).set_style(style);
            }
        }
    }
}

/// Draws the first of some wordings that can be large, in the middle of an area. If none can, the
/// first is spaced out on a plaque.
fn centre(canvas: &mut Canvas, area: Rect, wordings: &[&str], role: TextRole) {
    let cells = |text| {
        columns(text)
            .and_then(|columns| Some((scale(canvas, area, &columns)? * columns.len()) as u16))
    };
    match wordings.iter().find_map(|text| Some((text, cells(text)?))) {
        Some((text, cells)) => draw(canvas, middle(area, cells, area.height), text, role),
        None => {
            let text = wordings.first().copied().unwrap_or_default();
            let spaced: String = text.chars().flat_map(|letter| [letter, ' ']).collect();
            let fits = text.is_ascii()
                && !text.contains(|c: char| c.is_ascii_digit())
                && spaced.len() + 6 <= area.width.into();
            let text = if fits { spaced.trim_end() } else { text };
            plaque(
                canvas,
                middle(
                    area,
                    width(text) as u16 + if area.height >= 3 { 6 } else { 0 },
                    area.height,
                ),
                text,
                role,
            );
        }
    }
}

/// Text on a block of its own colour, if there are rows for one.
fn plaque(canvas: &mut Canvas, area: Rect, text: &str, role: TextRole) {
    if area.height < 3 {
        canvas.text(middle(area, area.width, 1), text, role);
        return;
    }
    let area = middle(Rect { width: area.width.min(width(text) as u16 + 6), ..area }, u16::MAX, 3);
    for line in area.rows() {
        canvas.text(line, &" ".repeat(area.width.into()), role);
    }
    canvas.centre(middle(area, area.width, 1), text, role);
    canvas.buffer.set_style(area, Modifier::REVERSED);
}

//! Drawing that cannot leave its area, and that remembers what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Clear, Widget};

use super::Look;
use super::theme::Ink;
use crate::console::Input;
use crate::text::{self, fit, width};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: Look,
    /// Areas that a click turns into an input. Later ones lie on top.
    pub buttons: &'a mut Vec<(Rect, Input)>,
}

/// One row of an area, or nothing if it has no such row.
pub(super) fn row(area: Rect, index: usize) -> Rect {
    let inside = index < usize::from(area.height);
    Rect { y: area.y + if inside { index as u16 } else { 0 }, height: u16::from(inside), ..area }
}

/// An area without its first columns.
pub(super) fn indent(area: Rect, columns: usize) -> Rect {
    let columns = columns.min(area.width.into()) as u16;
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// An area cut into its first rows and the rest.
pub(super) fn split(area: Rect, rows: usize) -> (Rect, Rect) {
    let rows = rows.min(area.height.into()) as u16;
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// An area of at most this size in the middle of another.
pub(super) fn middle(area: Rect, columns: u16, rows: u16) -> Rect {
    let (width, height) = (columns.min(area.width), rows.min(area.height));
    Rect {
        x: area.x + (area.width - width) / 2,
        y: area.y + (area.height - height) / 2,
        width,
        height,
    }
}

impl Canvas<'_> {
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn pick<T>(&self, unicode: T, ascii: T) -> T {
        if self.look.ascii { ascii } else { unicode }
    }

    /// Writes at the left of an area's first row, and returns what is left of the row.
    pub fn text(&mut self, area: Rect, words: &str, ink: Ink) -> Rect {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let words = fit(words, area.width.into());
        let words = if self.look.ascii && !words.is_ascii() { text::ascii(&words) } else { words };
        self.buffer.set_stringn(
            area.x,
            area.y,
            &words,
            area.width.into(),
            self.look.theme.style(ink),
        );
        indent(area, width(&words))
    }

    /// Writes at the right, and returns what is left of the row.
    pub fn right(&mut self, area: Rect, words: &str, ink: Ink) -> Rect {
        let gap = usize::from(area.width).saturating_sub(width(words));
        self.text(indent(area, gap), words, ink);
        Rect { width: gap as u16, ..area }
    }

    pub fn centre(&mut self, area: Rect, words: &str, ink: Ink) {
        self.text(
            indent(area, usize::from(area.width).saturating_sub(width(words)) / 2),
            words,
            ink,
        );
    }

    /// Writes wrapped text, and returns the rows that are left.
    pub fn paragraph(&mut self, area: Rect, words: &str, ink: Ink) -> Rect {
        let lines = text::wrap(words, area.width.into());
        for (index, line) in lines.iter().enumerate() {
            self.text(row(area, index), line, ink);
        }
        split(area, lines.len()).1
    }

    /// Draws an empty box with a title, and returns its inside, with a margin of one column.
    pub fn panel(&mut self, area: Rect, title: &str, title_ink: Ink, ink: Ink) -> Rect {
        let (area, set) =
            (area.intersection(self.area()), self.pick(border::ROUNDED, ASCII_BORDER));
        Clear.render(area, self.buffer);
        Block::bordered()
            .border_set(set)
            .border_style(self.look.theme.style(ink))
            .render(area, self.buffer);
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, usize::from(area.width).saturating_sub(6)));
            self.text(area.inner(Margin::new(2, 0)), &title, title_ink);
        }
        area.inner(Margin::new(2, 1))
    }

    pub fn button(&mut self, area: Rect, input: Input) {
        self.buttons.push((area, input));
    }

    /// A row of keys and what they do, each of which can be clicked. Those that do not fit are left out.
    pub fn keys(&mut self, mut area: Rect, keys: &[(String, &str, Option<Input>)]) {
        let words: usize = keys.iter().map(|(key, what, _)| width(key) + 1 + width(what)).sum();
        let gap = (usize::from(area.width).saturating_sub(words) / keys.len().max(1)).clamp(2, 3);
        for (key, what, input) in keys {
            let cells = width(key) + 1 + width(what);
            if cells <= usize::from(area.width) {
                self.buttons
                    .extend(input.map(|input| (Rect { width: cells as u16, ..area }, input)));
                let rest = self.text(area, key, Ink::Key);
                area = indent(self.text(indent(rest, 1), what, Ink::Plain), gap);
            }
        }
    }
}

/// What a click at a place stands for.
pub(super) fn clicked(buttons: &[(Rect, Input)], x: u16, y: u16) -> Option<Input> {
    buttons.iter().rev().find(|(area, _)| area.contains(Position { x, y })).map(|button| button.1)
}

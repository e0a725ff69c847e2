//! Drawing that cannot leave its area, and that remembers what can be clicked.

use std::borrow::Cow;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::Appearance;
use super::theme::{Ground, Ink};
use crate::console::Input;
use crate::text::{self, fit, width};

pub(super) const ROUNDED: [&str; 6] = ["╭", "╮", "╰", "╯", "─", "│"];

pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: &'a Appearance,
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

/// An area cut into the rest and its last rows.
pub(super) fn foot(area: Rect, rows: usize) -> (Rect, Rect) {
    split(area, usize::from(area.height).saturating_sub(rows))
}

/// An area without so many columns at each side.
pub(super) fn inset(area: Rect, columns: u16) -> Rect {
    middle(area, area.width.saturating_sub(2 * columns), area.height)
}

/// A key as a footer names it, and what a click on it sends.
pub(super) struct Key {
    name: String,
    what: &'static str,
    input: Option<Input>,
}

impl Key {
    pub fn new(name: &str, what: &'static str, input: impl Into<Option<Input>>) -> Self {
        Self { name: name.into(), what, input: input.into() }
    }

    pub fn letter(letter: char, what: &'static str) -> Self {
        Self::new(letter.encode_utf8(&mut [0; 4]), what, Input::Press(letter))
    }

    pub fn esc(what: &'static str) -> Self {
        Self::new("Esc", what, Input::Esc)
    }

    pub fn enter(what: &'static str) -> Self {
        Self::new("Enter", what, Input::Enter)
    }

    /// With the gap after it.
    pub fn cells(&self) -> usize {
        width(&self.name) + width(self.what) + 3
    }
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
        if self.look.prefs.ascii { ascii } else { unicode }
    }

    /// Writes at the left of an area's first row, and returns what is left of the row.
    pub fn text(&mut self, area: Rect, words: &str, ink: Ink) -> Rect {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let mut words = Cow::from(words);
        if width(&words) > area.width.into() {
            words = fit(&words, area.width.into()).into();
        }
        let (style, cells) = (self.look.style(ink, self.ground(area.x, area.y)), width(&words));
        if text::is_narrow(&words) && !words.contains(char::is_control) {
            let start = self.buffer.index_of(area.x, area.y);
            let row = self.buffer.content[start..].iter_mut();
            row.zip(words.chars()).for_each(|(cell, c)| _ = cell.set_char(c).set_style(style));
        } else {
            self.buffer.set_stringn(area.x, area.y, &words, cells, style);
            // Ratatui resets the cells that a wide character covers, which would show if it were overwritten.
            self.buffer.set_style(Rect { width: cells as u16, height: 1, ..area }, style);
        }
        indent(area, cells)
    }

    /// The background at a place.
    pub fn ground(&self, x: u16, y: u16) -> Color {
        self.buffer.cell((x, y)).map_or(Color::Reset, |cell| cell.bg)
    }

    /// Sets one cell to a symbol in colours of its own.
    pub fn cell(&mut self, x: u16, y: u16, symbol: &str, ink: Color, ground: Color) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_symbol(symbol).set_style(Style::reset().fg(ink).bg(ground));
        }
    }

    pub fn wipe(&mut self, area: Rect) {
        self.paint(area, Color::Reset);
    }

    fn paint(&mut self, area: Rect, ground: Color) {
        for line in area.intersection(self.area()).rows().filter(|line| !line.is_empty()) {
            let start = self.buffer.index_of(line.x, line.y);
            for cell in &mut self.buffer.content[start..][..line.width.into()] {
                *cell = Cell::EMPTY;
                cell.bg = ground;
            }
        }
    }

    /// Wipes an area, and paints it if the look has backgrounds.
    pub fn fill(&mut self, area: Rect, ground: Ground) {
        self.paint(
            area,
            if self.look.is_solid() { Color::Indexed(ground as u8) } else { Color::Reset },
        );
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

    /// Draws an empty box, of its corners in reading order, its level edge and its upright one.
    pub fn outline(&mut self, area: Rect, marks: [&str; 6], ink: Ink) {
        let [top_left, top_right, bottom_left, bottom_right, across, down] = marks;
        let (inside, rows) = (usize::from(area.width).saturating_sub(2), usize::from(area.height));
        for index in 0..rows {
            let (left, fill, right) = match index {
                0 => (top_left, across, top_right),
                _ if index + 1 == rows => (bottom_left, across, bottom_right),
                _ => (down, " ", down),
            };
            self.text(row(area, index), &format!("{left}{}{right}", fill.repeat(inside)), ink);
        }
    }

    /// Draws a box with a title, and returns its inside, with a margin of one column.
    pub fn panel(&mut self, area: Rect, title: &str, title_ink: Ink, ink: Ink) -> Rect {
        self.wipe(area);
        self.outline(area, self.pick(ROUNDED, ["+", "+", "+", "+", "-", "|"]), ink);
        self.wipe(area.inner(Margin::new(1, 1)));
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, usize::from(area.width).saturating_sub(6)));
            self.text(area.inner(Margin::new(2, 0)), &title, title_ink);
        }
        area.inner(Margin::new(2, 1))
    }

    /// A window's worth of panel, with keys below it. A small window spares no room for the box.
    pub fn page(&mut self, area: Rect, title: &str, keys: &[Key]) -> Rect {
        let rows = keys
            .iter()
            .map(Key::cells)
            .sum::<usize>()
            .div_ceil(usize::from(area.width).max(1))
            .clamp(1, 3);
        let (page, footer) = foot(area, rows + usize::from(rows > 1 && area.width < 60));
        self.keys(inset(footer, 1), keys);
        if area.width >= 60 && area.height >= 20 {
            return self.panel(page, title, Ink::Big, Ink::Faint);
        }
        self.text(inset(page, 1), title, Ink::Big);
        inset(split(page, 1).1, 1)
    }

    pub fn button(&mut self, area: Rect, input: Input) {
        self.buttons.push((area, input));
    }

    /// Keys and what they do, each of which can be clicked. Those that do not fit are left out, but
    /// never the last.
    pub fn keys(&mut self, mut area: Rect, keys: &[Key]) {
        let mut line = row(area, 0);
        for (at, key) in keys.iter().enumerate() {
            if key.cells() > usize::from(line.width) + 2 && area.height > 1 {
                area = split(area, 1).1;
                line = row(area, 0);
            }
            let kept_back = keys
                .last()
                .filter(|_| area.height == 1 && at + 1 < keys.len())
                .map_or(0, Key::cells);
            if key.cells() + kept_back <= usize::from(line.width) + 2 {
                self.buttons.extend(
                    key.input.map(|input| (Rect { width: key.cells() as u16 - 2, ..line }, input)),
                );
                let rest = self.text(line, &key.name, Ink::Key);
                line = indent(self.text(indent(rest, 1), key.what, Ink::Plain), 2);
            }
        }
    }
}

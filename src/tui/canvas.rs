//! A frame being drawn, with the theme to draw it in and a note of what can be clicked.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};

use super::Appearance;
use super::area::{foot, indent, inset, row, split};
use super::theme::{Ground, Ink};
use crate::console::Input;
use crate::text::{fit, width};

/// Areas that a click turns into an input. Later ones lie on top.
pub(super) type Buttons = Vec<(Rect, Input)>;

pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: &'a Appearance,
    pub buttons: Buttons,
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

/// A border from its corners in reading order, its level edge and its upright one.
pub(super) const fn border_of(marks: [&'static str; 6]) -> border::Set<'static> {
    let [top_left, top_right, bottom_left, bottom_right, level, upright] = marks;
    border::Set {
        top_left,
        top_right,
        bottom_left,
        bottom_right,
        vertical_left: upright,
        vertical_right: upright,
        horizontal_top: level,
        horizontal_bottom: level,
    }
}

/// Text that wraps at its spaces.
pub(super) fn wrapped(words: &str, style: Style) -> Paragraph<'_> {
    Paragraph::new(Span::styled(words, style)).wrap(Wrap { trim: true })
}

/// How many rows some text takes when it is wrapped.
pub(super) fn rows_of(words: &str, columns: u16) -> usize {
    wrapped(words, Style::new()).line_count(columns)
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: &'a Appearance) -> Self {
        Self { buffer, look, buttons: Vec::new() }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn pick<T>(&self, unicode: T, ascii: T) -> T {
        self.look.pick(unicode, ascii)
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    /// An ink's style on the background at the start of an area.
    pub fn style(&self, ink: Ink, area: Rect) -> Style {
        self.look.style(ink, self.buffer.cell(area).map_or(Color::Reset, |cell| cell.bg))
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
        let style = self.style(ink, area);
        let (end, _) = self.buffer.set_stringn(area.x, area.y, words, area.width.into(), style);
        // Ratatui resets the cells that a wide character covers, which would show if it were overwritten.
        self.buffer.set_style(Rect { width: end - area.x, height: 1, ..area }, style);
        indent(area, (end - area.x).into())
    }

    /// Writes at the right, and returns what is left of the row.
    pub fn right(&mut self, area: Rect, words: &str, ink: Ink) -> Rect {
        let gap = usize::from(area.width).saturating_sub(width(words));
        self.text(indent(area, gap), words, ink);
        Rect { width: gap as u16, ..area }
    }

    pub fn centre(&mut self, area: Rect, words: &str, ink: Ink) {
        let gap = usize::from(area.width).saturating_sub(width(words));
        self.text(indent(area, gap / 2), words, ink);
    }

    /// Writes wrapped text, and returns the rows that are left.
    pub fn paragraph(&mut self, area: Rect, words: &str, ink: Ink) -> Rect {
        self.render(wrapped(words, self.style(ink, area)), area);
        split(area, rows_of(words, area.width)).1
    }

    pub fn wipe(&mut self, area: Rect) {
        self.render(Clear, area);
    }

    /// Wipes an area, and paints it if the look has backgrounds.
    pub fn fill(&mut self, area: Rect, ground: Ground) {
        self.wipe(area);
        if self.look.is_solid() {
            self.buffer.set_style(area, Style::new().bg(Color::Indexed(ground as u8)));
        }
    }

    /// Draws a box with a title, and returns its inside, with a margin of one column.
    pub fn panel(&mut self, area: Rect, title: &str, title_ink: Ink, ink: Ink) -> Rect {
        self.wipe(area);
        let block = Block::bordered()
            .border_set(self.pick(border::ROUNDED, border_of(["+", "+", "+", "+", "-", "|"])))
            .border_style(self.style(ink, area))
            .padding(Padding::horizontal(1));
        let inside = block.inner(area);
        self.render(block, area);
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, usize::from(area.width).saturating_sub(6)));
            let title = Line::from(Span::styled(title, self.style(title_ink, area)));
            self.render(title, area.inner(Margin::new(2, 0)));
        }
        inside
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

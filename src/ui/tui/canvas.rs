//! A frame being drawn, with the theme to draw it in and a note of what can be clicked.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};

use super::Appearance;
use super::area::{indent, split};
use super::theme::{Background, TextRole};
use crate::app::Input;
use crate::app::cells::{fit, width};

/// Areas that a click turns into an input. Later ones lie on top.
pub(super) type Buttons = Vec<(Rect, Input)>;

pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: &'a Appearance,
    pub buttons: Buttons,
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

    /// A role's style on the background at the start of an area.
    pub fn style(&self, role: TextRole, area: Rect) -> Style {
        self.look.style(role, self.buffer.cell(area).map_or(Color::Reset, |cell| cell.bg))
    }

    /// Writes at the left of an area's first row, and returns what is left of the row.
    pub fn text(&mut self, area: Rect, words: &str, role: TextRole) -> Rect {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let mut words = Cow::from(words);
        if width(&words) > area.width.into() {
            words = fit(&words, area.width.into()).into();
        }
        let style = self.style(role, area);
        let (end, _) = self.buffer.set_stringn(area.x, area.y, words, area.width.into(), style);
        // Ratatui resets the cells that a wide character covers, which would show if it were overwritten.
        self.buffer.set_style(Rect { width: end - area.x, height: 1, ..area }, style);
        indent(area, (end - area.x).into())
    }

    /// Writes at the right, and returns what is left of the row.
    pub fn right(&mut self, area: Rect, words: &str, role: TextRole) -> Rect {
        let gap = usize::from(area.width).saturating_sub(width(words));
        self.text(indent(area, gap), words, role);
        Rect { width: gap as u16, ..area }
    }

    pub fn centre(&mut self, area: Rect, words: &str, role: TextRole) {
        let gap = usize::from(area.width).saturating_sub(width(words));
        self.text(indent(area, gap / 2), words, role);
    }

    /// Writes wrapped text, and returns the rows that are left.
    pub fn paragraph(&mut self, area: Rect, words: &str, role: TextRole) -> Rect {
        self.render(wrapped(words, self.style(role, area)), area);
        split(area, rows_of(words, area.width)).1
    }

    pub fn wipe(&mut self, area: Rect) {
        self.render(Clear, area);
    }

    /// Wipes an area, and paints it if the look has backgrounds.
    pub fn fill(&mut self, area: Rect, background: Background) {
        self.wipe(area);
        if self.look.is_solid() {
            self.buffer.set_style(area, Style::new().bg(Color::Indexed(background as u8)));
        }
    }

    /// Draws a box with a title, and returns its inside, with a margin of one column.
    pub fn panel(&mut self, area: Rect, title: &str, title_role: TextRole, role: TextRole) -> Rect {
        self.wipe(area);
        let block = Block::bordered()
            .border_set(self.pick(border::ROUNDED, border_of(["+", "+", "+", "+", "-", "|"])))
            .border_style(self.style(role, area))
            .padding(Padding::horizontal(1));
        let inside = block.inner(area);
        self.render(block, area);
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, usize::from(area.width).saturating_sub(6)));
            let title = Line::from(Span::styled(title, self.style(title_role, area)));
            self.render(title, area.inner(Margin::new(2, 0)));
        }
        inside
    }

    pub fn button(&mut self, area: Rect, input: Input) {
        self.buttons.push((area, input));
    }
}

//! The keys at the foot of a screen, each of which can be clicked.

use std::borrow::Cow;

use ratatui::layout::Rect;

use super::Appearance;
use super::area::{foot, indent, inset, row};
use super::canvas::Canvas;
use super::theme::TextRole;
use crate::app::cells::width;
use crate::app::{Command, Input};

/// The cells between two keys.
const GAP: usize = 2;

/// A key as a footer names it, and what a click on it sends.
pub(super) struct Key {
    name: String,
    what: Cow<'static, str>,
    input: Option<Input>,
}

impl Key {
    pub fn new(
        name: &str,
        what: impl Into<Cow<'static, str>>,
        input: impl Into<Option<Input>>,
    ) -> Self {
        Self { name: name.into(), what: what.into(), input: input.into() }
    }

    pub fn esc(what: &'static str) -> Self {
        Self::new("Esc", what, Input::Esc)
    }

    pub fn enter(what: impl Into<Cow<'static, str>>) -> Self {
        Self::new("Enter", what, Input::Enter)
    }

    /// A command's first key, if the command belongs in a footer.
    pub fn of(command: &Command, look: &Appearance) -> Option<Self> {
        let key = *command.keys.first().filter(|_| command.is_in_footer)?;
        Some(Self::new(
            &key.name(look.ascii),
            command.label.clone(),
            key.letter().map_or(key, Input::Press),
        ))
    }

    fn cells(&self) -> usize {
        width(&self.name) + 1 + width(&self.what)
    }

    /// Returns what is left of the line.
    fn draw(&self, canvas: &mut Canvas, line: Rect) -> Rect {
        canvas
            .buttons
            .extend(self.input.map(|input| (Rect { width: self.cells() as u16, ..line }, input)));
        let rest = canvas.text(line, &self.name, TextRole::Key);
        indent(canvas.text(indent(rest, 1), &self.what, TextRole::Plain), GAP)
    }
}

/// The keys of anything that scrolls.
pub(super) fn scrolling_keys() -> [Key; 2] {
    [Key::new("Space", "down", Input::PageDown), Key::new("b", "up", Input::PageUp)]
}

/// Draws keys on one row. Those that do not fit are left out, but never the last.
pub(super) fn draw_line(canvas: &mut Canvas, mut line: Rect, keys: &[Key]) {
    for (at, key) in keys.iter().enumerate() {
        let kept_back =
            keys.last().filter(|_| at + 1 < keys.len()).map_or(0, |last| last.cells() + GAP);
        if key.cells() + kept_back <= line.width.into() {
            line = key.draw(canvas, line);
        }
    }
}

/// Draws all the keys at the foot of an area, on as many rows as they need. Returns the rest.
pub(super) fn draw_rows(canvas: &mut Canvas, area: Rect, keys: &[Key]) -> Rect {
    let mut lines: Vec<Vec<&Key>> = Vec::new();
    let mut used = 0;
    for key in keys {
        match lines.last_mut().filter(|_| used + key.cells() + 2 <= area.width.into()) {
            Some(line) => line.push(key),
            None => {
                lines.push(vec![key]);
                used = 0;
            }
        }
        used += key.cells() + GAP;
    }
    let (rest, footer) = foot(area, lines.len());
    for (index, line) in lines.iter().enumerate() {
        line.iter().fold(row(inset(footer, 1), index), |line, key| key.draw(canvas, line));
    }
    rest
}

/// Draws a box with a title and with keys below it, and returns its inside. A small window spares no
/// room for the box.
pub(super) fn framed(canvas: &mut Canvas, area: Rect, title: &str, keys: &[Key]) -> Rect {
    let page = draw_rows(canvas, area, keys);
    if area.width >= 60 && area.height >= 20 {
        return canvas.panel(page, title, TextRole::Big, TextRole::Faint);
    }
    canvas.paragraph(inset(page, 1), title, TextRole::Big)
}

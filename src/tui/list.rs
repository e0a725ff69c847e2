//! Rows to choose from, with the arrows, a letter or a click.

use ratatui::layout::Rect;

use super::area::{foot, indent, middle, row};
use super::canvas::{Canvas, Key};
use super::screen::Screen;
use super::theme::Ink;
use crate::console::Input;
use crate::store::{Prefs, Setting};
use crate::text::width;
use crate::words;

#[derive(Clone, Default)]
pub(super) struct Item {
    pub key: Option<char>,
    pub label: String,
    /// What the arrows change.
    pub value: Option<String>,
    pub about: String,
}

impl Item {
    pub fn new(label: impl Into<String>, about: impl Into<String>) -> Self {
        Self { label: label.into(), about: about.into(), ..Self::default() }
    }

    pub fn setting(prefs: &Prefs, setting: Setting) -> Self {
        let (label, about) = words::setting(prefs, setting);
        Self { value: Some(prefs.value(setting)), ..Self::new(label, about) }
    }

    pub fn line_mode() -> Self {
        Self::new("Line mode", "plain lines, for the rest of this visit")
    }
}

#[derive(Default)]
pub(super) struct List {
    pub focus: usize,
}

impl List {
    /// Moves the focus. If the key chose the focused row, gives the way to step its value.
    pub fn key(&mut self, input: Input, items: &[Item]) -> Option<isize> {
        let (count, last) = (items.len(), items.len().checked_sub(1)?);
        self.focus = self.focus.min(last);
        let lettered =
            || items.iter().position(|item| item.key.is_some() && item.key == input.letter());
        let has_value = items[self.focus].value.is_some();
        let (focus, step) = match input {
            Input::Up | Input::BackTab => ((self.focus + last) % count, None),
            Input::Down | Input::Tab => ((self.focus + 1) % count, None),
            Input::WheelUp => (self.focus.saturating_sub(1), None),
            Input::WheelDown => (self.focus + 1, None),
            Input::PageUp => (self.focus.saturating_sub(10), None),
            Input::PageDown => (self.focus + 10, None),
            Input::Home => (0, None),
            Input::End => (last, None),
            Input::Left if has_value => (self.focus, Some(-1)),
            Input::Right | Input::Char(' ') if has_value => (self.focus, Some(1)),
            Input::Enter => (self.focus, Some(1)),
            Input::Pick(index) => (index, Some(1)),
            _ => (lettered()?, Some(1)),
        };
        self.focus = focus.min(last);
        step
    }

    /// Returns where the focused row's value lies.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, items: &[Item]) -> Rect {
        let widest = |part: &dyn Fn(&Item) -> &str| {
            items.iter().map(|item| width(part(item))).max().unwrap_or(0)
        };
        let keyed = if items.iter().any(|item| item.key.is_some()) { 4 } else { 2 };
        let values = keyed + widest(&|item| &item.label) + 1;
        let abouts = values
            + match widest(&|item| item.value.as_deref().unwrap_or_default()) {
                0 => 1,
                cells => cells.clamp(9, 20) + 5,
            };
        // Where a row has no room for the words on it, the focused row's go underneath.
        let words = widest(&|item| &item.about).min(34);
        let narrow = words > 0 && abouts + words > area.width.into();
        let (area, below) = foot(area, if narrow { 2 } else { 0 });
        let (height, focus) =
            (usize::from(area.height), self.focus.min(items.len().saturating_sub(1)));
        let top = focus.saturating_sub(height / 2).min(items.len().saturating_sub(height));
        for (index, item) in items.iter().enumerate().skip(top).take(height) {
            let (line, focused) = (row(area, index - top), index == focus);
            canvas.button(line, Input::Pick(index));
            canvas.text(line, if focused { canvas.pick("▸", ">") } else { "" }, Ink::Key);
            canvas.text(indent(line, 2), &item.key.map(String::from).unwrap_or_default(), Ink::Key);
            canvas.text(
                indent(line, keyed),
                &item.label,
                if focused && item.value.is_none() { Ink::Focus } else { Ink::Plain },
            );
            match (narrow, focused) {
                (false, _) => _ = canvas.text(indent(line, abouts), &item.about, Ink::Faint),
                (true, true) => _ = canvas.paragraph(below, &item.about, Ink::Faint),
                (true, false) => {}
            }
            if let Some(value) = &item.value {
                let [left, right] =
                    if focused { canvas.pick(["◂ ", " ▸"], ["< ", " >"]) } else { ["  "; 2] };
                let rest = canvas.text(indent(line, values), left, Ink::Key);
                let rest = canvas.text(rest, value, if focused { Ink::Focus } else { Ink::Bold });
                canvas.text(rest, right, Ink::Key);
                canvas.buttons.extend(
                    focused.then(|| (Rect { width: 2, ..indent(line, values) }, Input::Left)),
                );
            }
        }
        let ends = [
            (top > 0, 0, canvas.pick(" ↑ ", " ^ "), Input::PageUp),
            (
                top + height < items.len(),
                height.saturating_sub(1),
                canvas.pick(" ↓ ", " v "),
                Input::PageDown,
            ),
        ];
        for (_, index, sign, input) in ends.into_iter().filter(|end| end.0) {
            let rest = canvas.right(row(area, index), sign, Ink::Key);
            canvas.button(indent(row(area, index), rest.width.into()), input);
        }
        indent(row(area, focus - top), values)
    }

    /// Draws the list as a window of its own, with a line below it.
    pub fn draw_page(&self, canvas: &mut Canvas, title: &str, items: &[Item], warning: &str) {
        let keys = [
            Key::new(canvas.pick("↑↓", "Up/Down"), "move", None),
            Key::enter("choose"),
            Key::esc("back"),
        ];
        let area = middle(canvas.area(), 100, (items.len().min(200) + 7).max(20) as u16);
        let inside = canvas.page(area, title, &keys);
        let (rows, below) = foot(inside, if warning.is_empty() { 0 } else { 2 });
        self.draw(canvas, rows, items);
        canvas.paragraph(below, warning, Ink::Bad);
    }
}

/// Lets a person pick one of some items, or go back.
pub(super) fn pick(screen: &mut Screen, title: &str, items: &[Item]) -> Option<usize> {
    let draw = |list: &mut List, canvas: &mut Canvas| list.draw_page(canvas, title, items, "");
    screen.run(&mut List::default(), draw, |list, _, input| match input {
        Input::Esc | Input::Char('q') => Some(None),
        _ => list.key(input, items).map(|_| Some(list.focus)),
    })?
}

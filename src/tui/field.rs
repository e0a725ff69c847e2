//! One line of typed text.

use ratatui::layout::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::Canvas;
use super::theme::Ink;
use crate::console::Input;
use crate::text::{clean, width};

/// Applies a key to `text`, which may hold `most` characters. Returns whether it was an editing key.
pub(super) fn edit(text: &mut String, input: Input, most: usize) -> bool {
    match input {
        Input::Char(c)
            if text.chars().count() < most && (c == ' ' || !clean(&c.to_string()).is_empty()) =>
        {
            text.push(c)
        }
        Input::Char(_) => {}
        Input::Backspace => {
            text.truncate(text.grapheme_indices(true).next_back().map_or(0, |(at, _)| at))
        }
        Input::ClearLine => text.clear(),
        _ => return false,
    }
    true
}

/// Draws as much of the end of the text as fits, and a cursor.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, text: &str) {
    let mut tails = text.grapheme_indices(true).map(|(at, _)| &text[at..]);
    let rest = canvas.text(
        area,
        tails.find(|tail| width(tail) < area.width.into()).unwrap_or_default(),
        Ink::Bold,
    );
    canvas.text(rest, " ", Ink::Focus);
}

//! A hint, and the tutor's words. Both take the room that they need to be read whole.

use ratatui::layout::Rect;

use super::card;
use super::layout::{QUESTION_WIDTH, TableLayout};
use crate::app::Question;
use crate::rules::Points;
use crate::text::commas;
use crate::ui::tui::area::{foot, middle, split};
use crate::ui::tui::canvas::{Canvas, rows_of};
use crate::ui::tui::footer::{self, Key};
use crate::ui::tui::theme::{Background, TextRole};

/// The most lines of a hint that are shown.
const HINT_LINES: usize = 10;

/// Draws a hint's lines, and returns the rows that are left. The best move and its reason come before the
/// heading, and after them as many other moves as fit whole.
pub(super) fn hint(canvas: &mut Canvas, area: Rect, lines: &[String]) -> Rect {
    let Some((heading, moves)) = lines.split_first() else { return area };
    let rows = |line: &String| rows_of(line.trim_start(), area.width);
    let needed: usize = moves.iter().take(2).map(rows).sum();
    let mut area = grow_upwards(canvas, area, needed);
    if needed + rows(heading) <= area.height.into() {
        area = canvas.paragraph(area, heading, TextRole::Key);
    }
    for (index, line) in moves.iter().take(HINT_LINES - 1).enumerate() {
        if rows(line) > area.height.into() {
            break;
        }
        let role = if index == 0 { TextRole::Bold } else { TextRole::Plain };
        area = canvas.paragraph(area, line.trim_start(), role);
    }
    area
}

/// Draws what the tutor says before a move, and returns the rows that are left.
pub(super) fn tip(canvas: &mut Canvas, area: Rect, words: &str) -> Rect {
    let area = grow_upwards(canvas, area, rows_of(words, area.width));
    canvas.paragraph(area, words, TextRole::Key)
}

/// An area of at least so many rows. Those that it lacked are wiped from above it.
fn grow_upwards(canvas: &mut Canvas, area: Rect, rows: usize) -> Rect {
    if rows <= area.height.into() {
        return area;
    }
    let grown = foot(Rect { y: 0, height: area.bottom(), ..area }, rows).1;
    canvas.wipe(Rect { x: 0, width: canvas.area().width, ..grown });
    grown
}

/// The tutor's stop: the pot, its doubt and the answers, in one box under the dice.
pub(super) fn stop(canvas: &mut Canvas, layout: &TableLayout, question: &Question, pot: Points) {
    let width = layout.lower.width.min(QUESTION_WIDTH);
    // The pot and the answers have a row each.
    let needed = rows_of(&question.text, width) as u16 + 2;
    let height = needed.max(layout.lower.height).min(layout.footer.y - layout.lower.y);
    let band = card::band(canvas, layout, Rect { height, ..layout.lower }, Background::Blue);
    let (top, rest) = split(middle(band, width, needed + 1), 1);
    let (words, last_row) = foot(rest, 1);
    canvas.text(top, &format!("pot {}", commas(pot)), TextRole::Big);
    canvas.paragraph(words, &question.text, TextRole::Bold);
    let keys: Vec<Key> =
        question.answers.iter().filter_map(|answer| Key::of(answer, canvas.look)).collect();
    footer::draw_line(canvas, last_row, &keys);
}

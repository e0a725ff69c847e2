//! The felt at the top of home, with the game's name between two dice.

use ratatui::layout::Rect;

use crate::app::cells::wrap;
use crate::ui::tui::area::{foot, indent, inset, middle, row, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::dice::{self, Die, DieState};
use crate::ui::tui::letters::Lettering;
use crate::ui::tui::theme::{Background, TextRole};

/// The rows that the dice and the lettering take when there is room for them.
const TALL: usize = 6;
/// How many opponents' records are shown.
const RECORDS: usize = 2;
/// The cells that one of those may take.
const RECORD_CELLS: usize = 34;
/// The columns that the lettering needs between the dice, with its margins.
const BETWEEN_DICE: u16 = 54;

/// Draws at the head of an area, and returns the rest, of which `needed` rows are wanted.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, lines: &[String], needed: usize) -> Rect {
    let Some((game, records)) = lines.split_first() else { return area };
    let columns = usize::from(area.width).saturating_sub(2);
    let records = records[..records.len().min(RECORDS).min(columns / RECORD_CELLS)].join(". ");
    let inked = [(game, TextRole::Faint), (&records, TextRole::Bold)].into_iter();
    let words: Vec<(String, TextRole)> = inked
        .flat_map(|(text, role)| wrap(text, columns).into_iter().map(move |line| (line, role)))
        .collect();

    let spare = usize::from(area.height).saturating_sub(needed + words.len());
    let (felt, rest) = split(area, words.len() + if spare >= TALL { TALL } else { 1 });
    canvas.fill(felt, Background::Felt);
    let (top, below) = foot(inset(felt, 1), words.len());
    let look = canvas.look;
    let die = dice::sizes(canvas.look)[1];
    if top.height >= die.height && top.width >= BETWEEN_DICE + 2 * die.width {
        let pair = middle(top, top.width - 2, die.height);
        canvas.render(
            Die { face: Some(1), state: DieState::Chosen, look },
            Rect { width: die.width, ..pair },
        );
        canvas.render(
            Die { face: Some(5), state: DieState::Free, look },
            indent(pair, (pair.width - die.width).into()),
        );
    }
    canvas.render(Lettering::centred(&["FARKLE"], TextRole::Big, look), top);
    for (index, (line, role)) in words.iter().enumerate() {
        canvas.centre(row(below, index), line, *role);
    }
    let has_spare_row = usize::from(rest.height) > needed;
    if has_spare_row { split(rest, 1).1 } else { rest }
}

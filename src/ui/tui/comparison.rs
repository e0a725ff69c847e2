//! Two moves in one position, each as dice on a strip of felt: side by side, or in a narrow window one below
//! the other.

use std::iter::repeat_n;

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};

use super::area::{foot, middle, split};
use super::canvas::{Canvas, rows_of};
use super::dice::{self, Die, DieState};
use super::theme::{Background, TextRole};
use crate::app::cells::width;
use crate::app::document::{ComparedMove, Comparison};

/// The fewest columns for one move: six of the smallest dice, and the gaps between them.
const LEAST_COLUMNS: u16 = 37;
/// The columns between two moves.
const PARTING: u16 = 2;
/// The dice may take this part of the page's height, and always so many rows.
const PART_OF_PAGE: u16 = 6;
const LEAST_DICE_ROWS: u16 = 3;
/// A reason has at least so many rows, so that the page does not jump from one position to the next.
const REASON_ROWS: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct ComparisonView<'a> {
    comparison: &'a Comparison,
    is_side_by_side: bool,
    /// Whether a move's words all go above its dice, to save the row below them.
    is_compact: bool,
    dice_rows: u16,
}

impl<'a> ComparisonView<'a> {
    pub fn new(comparison: &'a Comparison, page: Rect) -> Self {
        let is_side_by_side = page.width >= 2 * LEAST_COLUMNS + PARTING;
        let dice_rows = if is_side_by_side { page.height / PART_OF_PAGE } else { 0 };
        let fits_one_line = |mv: &ComparedMove| width(&mv.in_one_line()) <= page.width.into();
        let is_compact = !is_side_by_side && comparison.moves.iter().all(fits_one_line);
        Self { comparison, is_side_by_side, is_compact, dice_rows: dice_rows.max(LEAST_DICE_ROWS) }
    }

    fn felt_rows(self) -> usize {
        let strips = if self.is_side_by_side { 1 } else { 2 };
        let text_rows = if self.is_compact { 1 } else { 2 };
        strips * usize::from(self.dice_rows + text_rows)
    }

    pub fn height(self, columns: u16) -> usize {
        let Comparison { heading, reason, .. } = self.comparison;
        rows_of(heading, columns) + self.felt_rows() + rows_of(reason, columns).max(REASON_ROWS)
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        let rest = canvas.paragraph(area, &self.comparison.heading, TextRole::Bold);
        let (felt, below) = split(rest, self.felt_rows());
        let layout = if self.is_side_by_side {
            Layout::horizontal([Fill(1); 2]).spacing(PARTING)
        } else {
            Layout::vertical([Fill(1); 2])
        };
        for (mv, strip) in self.comparison.moves.iter().zip(felt.layout::<2>(&layout)) {
            self.draw_move(canvas, strip, mv);
        }
        canvas.paragraph(below, &self.comparison.reason, TextRole::Plain);
    }

    fn draw_move(self, canvas: &mut Canvas, strip: Rect, mv: &ComparedMove) {
        canvas.fill(strip, if mv.is_better { Background::Felt } else { Background::Slate });
        let (title, rest) = split(strip, 1);
        let (tray, caption) = foot(rest, usize::from(!self.is_compact));
        let words = if self.is_compact {
            mv.in_one_line()
        } else {
            format!("{}: {} to win", mv.label, mv.chance)
        };
        canvas.centre(title, &words, if mv.is_better { TextRole::Big } else { TextRole::Bold });
        canvas.centre(caption, &mv.caption, TextRole::Plain);

        let Comparison { held, throw, unthrown, .. } = *self.comparison;
        let mut row: Vec<(Option<u8>, DieState)> = Vec::new();
        row.extend(held.faces().map(|face| (Some(face), DieState::Held)));
        row.extend(mv.keep.faces().map(|face| (Some(face), DieState::Chosen)));
        row.extend(throw.minus(mv.keep).faces().map(|face| (Some(face), DieState::Idle)));
        row.extend(repeat_n((None, DieState::Idle), unthrown));

        let cells = |die_width: u16| row.len() as u16 * (die_width + 1) - 1;
        let mut largest_first = dice::sizes(canvas.look).iter().rev();
        let fitting =
            largest_first.find(|die| cells(die.width) <= tray.width && die.height <= tray.height);
        let Some(die) = fitting else { return };
        let mut place = Rect { width: die.width, ..middle(tray, cells(die.width), die.height) };
        for (face, state) in row {
            canvas.render(Die { face, state, look: canvas.look }, place);
            place.x += die.width + 1;
        }
    }
}

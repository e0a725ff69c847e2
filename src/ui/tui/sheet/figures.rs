//! Large digits, drawn as seven strokes, so that they come in every size from three columns wide.

use ratatui::layout::Rect;

use crate::ui::tui::area::middle;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::theme::TextRole;

/// The narrowest digit and the widest, in columns.
const NARROWEST: usize = 3;
const WIDEST: usize = 12;

const TOP: u8 = 1;
const MIDDLE: u8 = 2;
const BOTTOM: u8 = 4;
const UPPER_LEFT: u8 = 8;
const UPPER_RIGHT: u8 = 16;
const LOWER_LEFT: u8 = 32;
const LOWER_RIGHT: u8 = 64;
const LEFT: u8 = UPPER_LEFT | LOWER_LEFT;
const RIGHT: u8 = UPPER_RIGHT | LOWER_RIGHT;
const BARS: u8 = TOP | MIDDLE | BOTTOM;

fn strokes(figure: char) -> u8 {
    match figure {
        '0' => TOP | BOTTOM | LEFT | RIGHT,
        '2' => BARS | UPPER_RIGHT | LOWER_LEFT,
        '3' => BARS | RIGHT,
        '4' => MIDDLE | UPPER_LEFT | RIGHT,
        '5' => BARS | UPPER_LEFT | LOWER_RIGHT,
        '6' => BARS | LEFT | LOWER_RIGHT,
        '7' => TOP | RIGHT,
        '8' => BARS | LEFT | RIGHT,
        '9' => BARS | UPPER_LEFT | RIGHT,
        _ => MIDDLE,
    }
}

/// One size of digits. A dot is a column wide and half a row high, or in ASCII a whole row high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Figures {
    width: usize,
    /// In dots.
    height: usize,
    /// The thickness of an upright stroke, and of a level one, in dots.
    upright: usize,
    level: usize,
    dots_in_a_row: usize,
    has_commas: bool,
}

impl Figures {
    /// The largest size at which each of some numbers fits so many columns and rows. The commas are left
    /// out if nothing fits with them.
    pub fn largest(
        numbers: &[String],
        columns: usize,
        rows: usize,
        is_ascii: bool,
    ) -> Option<Self> {
        let tall_and_short =
            |width| [Self::new(width, is_ascii).taller(), Self::new(width, is_ascii)];
        let with_commas = (NARROWEST..=WIDEST).rev().flat_map(tall_and_short);
        let without = Self { has_commas: false, ..Self::new(NARROWEST, is_ascii) };
        let fits = |size: &Self| {
            size.rows() <= rows && numbers.iter().all(|number| size.columns_of(number) <= columns)
        };
        with_commas.chain([without]).find(fits)
    }

    fn new(width: usize, is_ascii: bool) -> Self {
        let upright = ((width + 1) / 3).min(3);
        let dots_in_a_row = if is_ascii { 1 } else { 2 };
        let level = (upright * dots_in_a_row).div_ceil(2);
        // The hollow in each half of an 8 makes the digit nearly twice as high as it is wide.
        let hollow = (width * dots_in_a_row).saturating_sub(3 * level).div_ceil(2).max(1);
        Self {
            width,
            height: 3 * level + 2 * hollow,
            upright,
            level,
            dots_in_a_row,
            has_commas: true,
        }
    }

    /// A window that runs out of columns first still has rows to spend.
    fn taller(self) -> Self {
        Self { height: self.height + 2 * (self.height / 6), ..self }
    }

    /// With room for a comma's tail.
    pub fn rows(self) -> usize {
        (self.height + self.tail()).div_ceil(self.dots_in_a_row)
    }

    fn tail(self) -> usize {
        self.dots_in_a_row - 1
    }

    fn gap(self) -> usize {
        self.upright.div_ceil(2)
    }

    fn width_of(self, figure: char) -> usize {
        match figure {
            ',' | '1' => self.upright,
            '-' => 2 * self.upright,
            _ => self.width,
        }
    }

    fn figures(self, number: &str) -> impl Iterator<Item = char> {
        number.chars().filter(move |figure| self.has_commas || *figure != ',')
    }

    fn columns_of(self, number: &str) -> usize {
        let with_gaps: usize =
            self.figures(number).map(|figure| self.width_of(figure) + self.gap()).sum();
        with_gaps.saturating_sub(self.gap())
    }

    fn is_inked(self, figure: char, x: usize, y: usize) -> bool {
        let middle = (self.height - self.level) / 2;
        let is_top = y < self.level;
        let is_bottom = y >= self.height - self.level;
        let is_left = x < self.upright;
        let is_right = x >= self.width_of(figure) - self.upright;
        let is_upper = y < middle + self.level;
        let is_lower = y >= middle;
        match figure {
            ',' => is_bottom && y < self.height + self.tail(),
            _ if y >= self.height => false,
            '1' => true,
            _ => {
                let here = [
                    (TOP, is_top),
                    (MIDDLE, is_upper && is_lower),
                    (BOTTOM, is_bottom),
                    (UPPER_LEFT, is_upper && is_left),
                    (UPPER_RIGHT, is_upper && is_right),
                    (LOWER_LEFT, is_lower && is_left),
                    (LOWER_RIGHT, is_lower && is_right),
                ];
                here.iter().any(|(stroke, is_here)| *is_here && strokes(figure) & stroke != 0)
            }
        }
    }

    /// Draws a number in the middle of an area.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, number: &str, role: TextRole) {
        let area = middle(area, self.columns_of(number) as u16, self.rows() as u16);
        let marks = canvas.pick([' ', '▀', '▄', '█'], [' ', '#', '#', '#']);
        for (row, line) in area.rows().enumerate() {
            let upper = row * self.dots_in_a_row;
            let lower = upper + self.dots_in_a_row - 1;
            let mut text = String::new();
            for figure in self.figures(number) {
                for x in 0..self.width_of(figure) {
                    let is_inked = |y| usize::from(self.is_inked(figure, x, y));
                    text.push(marks[is_inked(upper) + 2 * is_inked(lower)]);
                }
                text.push_str(&" ".repeat(self.gap()));
            }
            canvas.text(line, text.trim_end(), role);
        }
    }
}

//! A die, with its pips.

use ratatui::layout::Rect;

use super::canvas::{Canvas, indent, row};
use super::theme::Ink;

/// The width and the height of a die, small and large.
pub(super) const SIZES: [(u16, u16); 2] = [(9, 5), (14, 7)];

/// Which of the nine places, row by row, each face fills.
const PIPS: [&[usize]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

/// Draws a die in an area of one of the [`SIZES`]: blank without a face, and heavy if `chosen`.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    face: Option<u8>,
    chosen: bool,
    edge: Ink,
    pips: Ink,
) {
    let [top_left, top_right, bottom_left, bottom_right, across, down] =
        match (chosen, canvas.look.ascii) {
            (true, false) => ["┏", "┓", "┗", "┛", "━", "┃"],
            (false, false) => ["╭", "╮", "╰", "╯", "─", "│"],
            (true, true) => ["#", "#", "#", "#", "=", "#"],
            (false, true) => [".", ".", "'", "'", "-", "|"],
        };
    let (inside, last) = (usize::from(area.width) - 2, usize::from(area.height) - 1);
    for index in 0..=last {
        let (left, fill, right) = match index {
            0 => (top_left, across, top_right),
            _ if index == last => (bottom_left, across, bottom_right),
            _ => (down, " ", down),
        };
        canvas.text(row(area, index), &format!("{left}{}{right}", fill.repeat(inside)), edge);
    }
    let large = area.width == SIZES[1].0;
    let (pip, across, down) =
        if large { (canvas.pick("██", "()"), 4, 2) } else { (canvas.pick("●", "O"), 2, 1) };
    for place in face.map_or(&[][..], |face| PIPS[usize::from(face - 1)]) {
        canvas.text(indent(row(area, 1 + down * (place / 3)), 2 + across * (place % 3)), pip, pips);
    }
}

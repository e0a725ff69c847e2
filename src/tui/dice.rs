//! A die, with its pips: solid on the felt, or else in outline.

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::Appearance;
use super::canvas::{Canvas, ROUNDED, indent, row};
use super::theme::Ink;

const SOLID: [Size; 6] = [
    Size::new(5, 3),
    Size::new(7, 5),
    Size::new(12, 6),
    Size::new(14, 7),
    Size::new(18, 9),
    Size::new(22, 11),
];
const OUTLINED: [Size; 4] = [Size::new(5, 3), Size::new(9, 5), Size::new(14, 7), Size::new(22, 10)];

/// Which of the nine places, row by row, each face fills.
const PIPS: [&[u16]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

/// What has become of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DieState {
    Free,
    Chosen,
    /// Chosen, as they all are.
    Hot,
    /// Put aside, or left from a turn that is over.
    Held,
    /// It cannot be kept.
    Idle,
    Farkled,
    /// In the throw that the Gods set aside.
    Spurned,
}

/// The sizes that a die comes in, smallest first.
pub(super) fn sizes(look: &Appearance) -> &'static [Size] {
    if look.is_solid() { &SOLID } else { &OUTLINED }
}

/// Draws a die in an area of one of its [`sizes`]. Without a face it is blank.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, face: Option<u8>, state: DieState) {
    let places = face
        .map_or(&[][..], |face| PIPS[usize::from(face - 1)])
        .iter()
        .map(|place| (place % 3, place / 3));
    if !canvas.look.is_solid() {
        return outline(canvas, area, face, places, state);
    }
    let [body, pips] = match state {
        DieState::Free => [230, 16],
        DieState::Chosen => [220, 16],
        DieState::Hot => [208, 16],
        DieState::Held => [151, 22],
        DieState::Idle => [252, 240],
        DieState::Farkled => [160, 231],
        DieState::Spurned => [183, 54],
    }
    .map(Color::Indexed);
    if area.width > SOLID[1].width {
        return in_pixels(canvas, area, &places.collect::<Vec<_>>(), body, pips);
    }
    // Half a row above and below the pips makes the middle size square.
    let rim = (area.height - 3) / 2;
    for cell in area.positions() {
        match cell.y - area.y {
            0 if rim > 0 => canvas.cell(cell.x, cell.y, "▄", body, canvas.ground(cell.x, cell.y)),
            4 => canvas.cell(cell.x, cell.y, "▀", body, canvas.ground(cell.x, cell.y)),
            _ => canvas.cell(cell.x, cell.y, " ", pips, body),
        }
    }
    places.for_each(|(x, y)| canvas.cell(area.x + rim + 2 * x, area.y + rim + y, "●", pips, body));
}

/// A large die, of two square pixels to a cell, with its corners rounded.
fn in_pixels(canvas: &mut Canvas, area: Rect, places: &[(u16, u16)], body: Color, pips: Color) {
    let (side, margin) = (area.width, area.width / 7 + u16::from(area.width < 14));
    let pip = if side < 18 { 2 } else { 4 };
    let stride = (side - 2 * margin - pip) / 2;
    let colour = |x: u16, y: u16, under: Color| {
        let on_pip = |&(across, down): &(u16, u16)| {
            [(x, across), (y, down)]
                .iter()
                .all(|(at, place)| at.wrapping_sub(margin + place * stride) < pip)
        };
        match () {
            () if places.iter().any(on_pip) => pips,
            () if [x, y].iter().all(|at| [0, side - 1].contains(at)) => under,
            () => body,
        }
    };
    for cell in area.positions() {
        let (x, y, under) = (cell.x - area.x, 2 * (cell.y - area.y), canvas.ground(cell.x, cell.y));
        let [top, bottom] = [y, y + 1].map(|y| colour(x, y, under));
        match top == bottom {
            true => canvas.cell(cell.x, cell.y, " ", pips, top),
            false => canvas.cell(cell.x, cell.y, "▀", top, bottom),
        }
    }
}

fn outline(
    canvas: &mut Canvas,
    area: Rect,
    face: Option<u8>,
    places: impl Iterator<Item = (u16, u16)>,
    state: DieState,
) {
    let (edge, pips) = match state {
        DieState::Free => (Ink::Plain, Ink::Bold),
        DieState::Chosen | DieState::Hot => (Ink::Big, Ink::Big),
        DieState::Held => (Ink::Faint, Ink::Plain),
        DieState::Idle => (Ink::Faint, Ink::Faint),
        DieState::Farkled => (Ink::Bad, Ink::Bad),
        DieState::Spurned => (Ink::Gods, Ink::Gods),
    };
    let marks = match edge {
        Ink::Big => canvas.pick(["┏", "┓", "┗", "┛", "━", "┃"], ["#", "#", "#", "#", "=", "#"]),
        _ => canvas.pick(ROUNDED, [".", ".", "'", "'", "-", "|"]),
    };
    canvas.outline(area, marks, edge);
    // A pip's rows, the first one's column, and the steps across and down.
    let (pip, left, step): (&[&str], u16, (u16, u16)) = match area.height {
        3 => {
            return face
                .into_iter()
                .for_each(|face| canvas.centre(row(area, 1), &face.to_string(), pips));
        }
        5 => (canvas.pick(&["●"], &["O"]), 2, (2, 1)),
        7 => (canvas.pick(&["██"], &["()"]), 2, (4, 2)),
        _ => (canvas.pick(&["▄██▄", "▀██▀"], &["/##\\", "\\##/"]), 3, (6, 3)),
    };
    for (x, y) in places {
        for (index, line) in (usize::from(1 + step.1 * y)..).zip(pip) {
            canvas.text(indent(row(area, index), (left + step.0 * x).into()), line, pips);
        }
    }
}

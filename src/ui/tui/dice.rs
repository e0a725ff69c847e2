//! A die, with its pips: solid on the felt, or else in outline.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Clear, Widget};

use super::Appearance;
use super::area::{indent, row};
use super::canvas::{Canvas, border_of};
use super::theme::TextRole;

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

/// A die, to be drawn in an area of one of its [`sizes`].
pub(super) struct Die<'a> {
    /// Without a face it is blank.
    pub face: Option<u8>,
    pub state: DieState,
    pub look: &'a Appearance,
}

impl Widget for Die<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let pips = self.face.map_or(&[][..], |face| PIPS[usize::from(face - 1)]);
        let places: Vec<(u16, u16)> = pips.iter().map(|place| (place % 3, place / 3)).collect();
        if self.look.is_solid() {
            solid(buffer, area, &places, self.state);
        } else {
            outline(&mut Canvas::new(buffer, self.look), area, &self, &places);
        }
    }
}

/// Colours the upper and the lower half of a cell. `None` keeps the background.
///
/// The upper half is always the cell's background. In macOS Terminal the upper half block does not
/// reach the top of its cell, and leaves a seam.
fn halves(buffer: &mut Buffer, (x, y): (u16, u16), upper: Option<Color>, lower: Option<Color>) {
    let Some(cell) = buffer.cell_mut((x, y)) else { return };
    let [upper, lower] = [upper, lower].map(|colour| colour.unwrap_or(cell.bg));
    let symbol = if upper == lower { " " } else { "▄" };
    cell.set_symbol(symbol).set_style(Style::reset().fg(lower).bg(upper));
}

fn solid(buffer: &mut Buffer, area: Rect, places: &[(u16, u16)], state: DieState) {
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
        return in_pixels(buffer, area, places, body, pips);
    }
    // Half a row above and below the pips makes the middle size square.
    let rim = (area.height - 3) / 2;
    for cell in area.positions() {
        let line = cell.y - area.y;
        let [upper, lower] = [line >= rim, line < 4].map(|is_body| is_body.then_some(body));
        halves(buffer, cell.into(), upper, lower);
    }
    for (x, y) in places {
        let pip = buffer.cell_mut((area.x + rim + 2 * x, area.y + rim + y));
        pip.map(|cell| cell.set_symbol("●").set_fg(pips));
    }
}

/// A large die, of two square pixels to a cell, with its corners rounded.
fn in_pixels(buffer: &mut Buffer, area: Rect, places: &[(u16, u16)], body: Color, pips: Color) {
    let side = area.width;
    let margin = area.width / 7 + u16::from(area.width < 14);
    let pip = if side < 18 { 2 } else { 4 };
    let stride = (side - 2 * margin - pip) / 2;
    let colour = |x: u16, y: u16| {
        let on_pip = |&(across, down): &(u16, u16)| {
            [(x, across), (y, down)]
                .iter()
                .all(|(at, place)| at.wrapping_sub(margin + place * stride) < pip)
        };
        if places.iter().any(on_pip) {
            Some(pips)
        } else if [x, y].iter().all(|at| [0, side - 1].contains(at)) {
            None
        } else {
            Some(body)
        }
    };
    for cell in area.positions() {
        let x = cell.x - area.x;
        let y = 2 * (cell.y - area.y);
        halves(buffer, cell.into(), colour(x, y), colour(x, y + 1));
    }
}

fn outline(canvas: &mut Canvas, area: Rect, die: &Die, places: &[(u16, u16)]) {
    let (edge, pips) = match die.state {
        DieState::Free => (TextRole::Plain, TextRole::Bold),
        DieState::Chosen | DieState::Hot => (TextRole::Big, TextRole::Big),
        DieState::Held => (TextRole::Faint, TextRole::Plain),
        DieState::Idle => (TextRole::Faint, TextRole::Faint),
        DieState::Farkled => (TextRole::Bad, TextRole::Bad),
        DieState::Spurned => (TextRole::Gods, TextRole::Gods),
    };
    let marks = match edge {
        TextRole::Big => canvas.pick(border::THICK, border_of(["#", "#", "#", "#", "=", "#"])),
        _ => canvas.pick(border::ROUNDED, border_of([".", ".", "'", "'", "-", "|"])),
    };
    canvas.render(Clear, area);
    canvas.render(Block::bordered().border_set(marks).border_style(canvas.style(edge, area)), area);
    // A pip's rows, the first one's column, and the steps across and down.
    let (pip, left, step): (&[&str], u16, (u16, u16)) = match area.height {
        3 => {
            if let Some(face) = die.face {
                canvas.centre(row(area, 1), &face.to_string(), pips);
            }
            return;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Keys;
    use crate::store::Theme;
    use crate::ui::console::Colours;

    #[test]
    fn a_solid_die_has_no_upper_half_block_and_its_corners_show_the_felt() {
        let look = Appearance {
            colours: Colours::Many,
            keys: Keys::default(),
            theme: Theme::Auto,
            ascii: false,
            voices: true,
        };
        let felt = Color::Indexed(22);
        for size in &SOLID[1..] {
            let mut buffer = Buffer::empty((*size).into());
            buffer.set_style(buffer.area, Style::new().bg(felt));
            Die { face: Some(6), state: DieState::Free, look: &look }
                .render(buffer.area, &mut buffer);
            assert!(buffer.content.iter().all(|cell| cell.symbol() != "▀"), "{size}");
            let [top, bottom] = [0, size.height - 1].map(|y| &buffer[(0, y)]);
            assert_eq!((top.bg, bottom.fg), (felt, felt), "{size}");
            assert!(top.fg != felt && bottom.bg != felt, "{size}");
        }
    }
}

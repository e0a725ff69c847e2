//! The bytes that turn one frame into the next.
//!
//! Ratatui's backend spells even the first eight colours as 256-colour codes, and sends three
//! sequences where one will do, which a guest pays for.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::text::width;

pub(super) fn changes(shown: &Buffer, next: &Buffer) -> String {
    let (mut out, mut pen, mut cursor) = (String::new(), Pen::default(), None);
    let columns = usize::from(next.area.width).max(1);
    for (y, (old, new)) in
        shown.content.chunks(columns).zip(next.content.chunks(columns)).enumerate()
    {
        // Up to `stale`, the terminal may have wiped the rest of a wide character that has gone.
        let (mut x, mut stale) = (0, 0);
        while let Some(cell) = new.get(x) {
            let symbol = cell.symbol();
            let cells = cells_of(symbol).clamp(1, columns - x);
            if x < stale || !is_same(symbol, cell, &old[x]) {
                stale =
                    (x..x + cells).map(|x| x + cells_of(old[x].symbol())).fold(stale, usize::max);
                out += &pen.change_for(cell);
                let go = || format!("\x1b[{};{}H", y + 1, x + 1);
                match cursor {
                    Some((row, column)) if (row, column) == (y, x) => {}
                    Some((row, column)) if row == y => _ = write!(out, "\x1b[{}C", x - column),
                    _ => out += &go(),
                }
                // Terminals disagree on wide characters, so each gets its cells blanked first, and
                // nothing is assumed of where it leaves the cursor.
                if cells > 1 {
                    out += &(" ".repeat(cells) + &go());
                }
                out += symbol;
                cursor = (cells == 1 && symbol.chars().nth(1).is_none()).then_some((y, x + 1));
            }
            x += cells;
        }
    }
    if out.is_empty() { out } else { out + "\x1b[m" }
}

fn cells_of(symbol: &str) -> usize {
    if symbol.len() == 1 { 1 } else { width(symbol) }
}

/// As `==`, which calls `memcmp` for every blank, and took a quarter of a server's time.
fn is_same(symbol: &str, cell: &Cell, other: &Cell) -> bool {
    (cell.fg, cell.bg, cell.modifier) == (other.fg, other.bg, other.modifier)
        && symbol.bytes().eq(other.symbol().bytes())
}

/// The style that the terminal is writing in.
#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    ink: Color,
    ground: Color,
    modifier: Modifier,
}

impl Pen {
    /// The shortest sequence that readies it for a cell. A plain blank needs only its background.
    fn change_for(&mut self, cell: &Cell) -> String {
        let (old, mut codes) = (*self, Vec::new());
        *self = match cell.symbol() == " "
            && !(cell.modifier | old.modifier).contains(Modifier::REVERSED)
        {
            true => Self { ground: cell.bg, ..old },
            false => Self { ink: cell.fg, ground: cell.bg, modifier: cell.modifier },
        };
        if *self == old {
            return String::new();
        }
        let afresh = self.modifier != old.modifier;
        if afresh {
            let modifiers =
                [(Modifier::empty(), "0"), (Modifier::BOLD, "1"), (Modifier::REVERSED, "7")];
            let set =
                modifiers.into_iter().filter(|(modifier, _)| self.modifier.contains(*modifier));
            codes.extend(set.map(|(_, code)| code.to_owned()));
        }
        let old = if afresh { Self::default() } else { old };
        for (colour, was, layer) in [(self.ink, old.ink, 3), (self.ground, old.ground, 4)] {
            codes.extend((colour != was).then(|| match colour {
                Color::Indexed(index @ 0..8) => format!("{layer}{index}"),
                Color::Indexed(index) => format!("{layer}8;5;{index}"),
                _ => format!("{layer}9"),
            }));
        }
        format!("\x1b[{}m", codes.join(";"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_style_sends_only_what_changes_and_shows() {
        let cell = |symbol, ink, ground, modifier| {
            let mut cell = Cell::new(symbol);
            (cell.fg, cell.bg, cell.modifier) = (Color::Indexed(ink), ground, modifier);
            cell
        };
        let (felt, plain, mut pen) = (Color::Indexed(22), Modifier::empty(), Pen::default());
        let cases = [
            (cell("a", 220, felt, Modifier::BOLD), "\x1b[0;1;38;5;220;48;5;22m"),
            (cell(" ", 16, felt, plain), ""),
            (cell("b", 3, felt, Modifier::BOLD), "\x1b[33m"),
            (cell(" ", 16, Color::Reset, plain), "\x1b[49m"),
            (cell(" ", 3, Color::Reset, Modifier::REVERSED), "\x1b[0;7;33m"),
            (cell(" ", 3, Color::Reset, plain), "\x1b[0;33m"),
        ];
        cases.iter().for_each(|(cell, bytes)| assert_eq!(pen.change_for(cell), *bytes));
    }

    #[test]
    fn a_terminal_ends_up_with_the_frame_whatever_it_showed_before() {
        let lines = ["a桃子 b|", "桃x子ｶﾞ|", "        ", " ｶﾞﾊﾟ |", "abcdefg|"];
        let frame = |line: &str| {
            let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, 12, 1));
            buffer.set_string(0, 0, line, ratatui::style::Style::new());
            buffer
        };
        let after = |lines: &[&str]| {
            let mut terminal = vt100::Parser::new(1.try_into().unwrap(), 12.try_into().unwrap(), 0);
            lines.windows(2).for_each(|pair| {
                terminal.process(changes(&frame(pair[0]), &frame(pair[1])).as_bytes())
            });
            terminal.screen().contents().trim_end().to_owned()
        };
        assert_eq!(after(&["", lines[0]]), lines[0]);
        for (first, second) in lines.iter().flat_map(|first| lines.map(|second| (first, second))) {
            assert_eq!(after(&["", first, second]), after(&["", second]), "{first} then {second}");
        }
    }
}

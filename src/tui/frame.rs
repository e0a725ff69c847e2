//! The bytes that turn one frame into the next.
//!
//! Ratatui's backend spells even the first eight colours as 256-colour codes, and sends three
//! sequences where one will do, which a guest pays for.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};

pub(super) fn changes(shown: &Buffer, next: &Buffer) -> String {
    let (mut out, mut pen, mut cursor) = (String::new(), &Cell::EMPTY, None);
    let columns = usize::from(next.area.width).max(1);
    for (y, (old, new)) in
        shown.content.chunks(columns).zip(next.content.chunks(columns)).enumerate()
    {
        // Up to `stale`, the terminal may have wiped the rest of a wide character that has gone.
        let (mut x, mut stale) = (0, 0);
        while let Some(cell) = new.get(x).filter(|_| old != new) {
            let cells = usize::from(cell.cell_width()).clamp(1, columns - x);
            if x < stale || *cell != old[x] {
                stale = (x..x + cells)
                    .map(|x| x + usize::from(old[x].cell_width()))
                    .fold(stale, usize::max);
                if (cell.fg, cell.bg, cell.modifier) != (pen.fg, pen.bg, pen.modifier) {
                    pen = cell;
                    out += &style(pen);
                }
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
                out += cell.symbol();
                cursor =
                    (cells == 1 && cell.symbol().chars().nth(1).is_none()).then_some((y, x + 1));
            }
            x += cells;
        }
    }
    if out.is_empty() { out } else { out + "\x1b[m" }
}

fn style(cell: &Cell) -> String {
    let mut codes = String::from("\x1b[0");
    for (modifier, code) in [(Modifier::BOLD, ";1"), (Modifier::REVERSED, ";7")] {
        codes += if cell.modifier.contains(modifier) { code } else { "" };
    }
    for (colour, layer) in [(cell.fg, 3), (cell.bg, 4)] {
        _ = match colour {
            Color::Indexed(index @ 0..8) => write!(codes, ";{layer}{index}"),
            Color::Indexed(index) => write!(codes, ";{layer}8;5;{index}"),
            _ => Ok(()),
        };
    }
    codes + "m"
}

#[cfg(test)]
mod tests {
    use super::*;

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

//! The backend of ratatui's `Terminal`, for this process's own window and a guest's alike.
//!
//! `CrosstermBackend` asks the local terminal for its size and cursor, whatever it writes to, and
//! `Terminal`'s destructor panics if a write fails. So this wrapper is told its size, and collects
//! each frame in memory for the console to send.

use std::io;
use std::num::NonZeroU16;

use crossterm::cursor::MoveTo;
use ratatui::backend::{Backend, ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::{Buffer, Cell, CellDiffOption, CellWidth};
use ratatui::layout::{Position, Size};

use crate::ui::console::Colours;

pub(super) struct FrameBackend {
    pub size: Size,
    colours: Colours,
    bytes: Vec<u8>,
}

impl FrameBackend {
    pub fn new(size: Size, colours: Colours) -> Self {
        // Under NO_COLOR crossterm would drop bold and reverse too. The theme leaves out the colours.
        crossterm::style::force_color_output(true);
        Self { size, colours, bytes: Vec::new() }
    }

    /// All that has been drawn since the last call.
    pub fn take_output(&mut self) -> String {
        let output = String::from_utf8_lossy(&std::mem::take(&mut self.bytes)).into_owned();
        match self.colours {
            // Crossterm spells even the first eight colours as codes for a palette of 256.
            Colours::Eight => output.replace("\x1b[38;5;", "\x1b[3"),
            Colours::None | Colours::Many => output,
        }
    }

    fn crossterm(&mut self) -> CrosstermBackend<&mut Vec<u8>> {
        CrosstermBackend::new(&mut self.bytes)
    }
}

impl Backend for FrameBackend {
    type Error = io::Error;

    /// A frame in which nothing has changed sends nothing.
    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, cells: I) -> io::Result<()> {
        let mut cells = cells.peekable();
        if cells.peek().is_some() { self.crossterm().draw(cells) } else { Ok(()) }
    }

    /// The console hides the cursor for as long as it shows the full screen.
    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(Position::ORIGIN)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.crossterm().set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.crossterm().clear()
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.crossterm().clear_region(region)
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps each row in place round a symbol of several characters, such as an emoji with a skin tone.
///
/// Terminals disagree on the width of those. So the symbol's cells are blanked first, the cursor is
/// put right after it, and any cells that it may have spilled over are written again.
pub(super) fn contain_clusters(buffer: &mut Buffer) {
    for index in 0..buffer.content.len() {
        let symbol = buffer.content[index].symbol();
        if symbol.len() == 1 || symbol.chars().nth(1).is_none() {
            continue;
        }
        let Some(width) = NonZeroU16::new(symbol.cell_width()) else { continue };
        let (x, y) = buffer.pos_of(index);
        let end = x + width.get();
        let widest = 2 * symbol.chars().count();
        let blanks = " ".repeat(width.get().into());
        let contained = format!("{blanks}{}{symbol}{}", MoveTo(x, y), MoveTo(end, y));
        buffer[(x, y)].set_symbol(&contained).set_diff_option(CellDiffOption::ForcedWidth(width));
        // The cells that it covers are marked too, so that they are written again once it has gone.
        for spilled in (x + 1..buffer.area.right()).take(widest) {
            buffer[(spilled, y)].set_diff_option(CellDiffOption::AlwaysUpdate);
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;

    use super::*;

    /// What a terminal shows after a frame of each line. This one gives a skin tone two cells of its
    /// own, as tmux does.
    fn shown_after(lines: &[&str]) -> String {
        let mut terminal =
            Terminal::new(FrameBackend::new(Size::new(12, 2), Colours::Many)).unwrap();
        let mut glass = vt100::Parser::new(2.try_into().unwrap(), 12.try_into().unwrap(), 0);
        for line in lines {
            let draw = |frame: &mut ratatui::Frame| {
                frame.render_widget(*line, frame.area());
                contain_clusters(frame.buffer_mut());
            };
            terminal.draw(draw).unwrap();
            glass.process(terminal.backend_mut().take_output().as_bytes());
        }
        glass.screen().contents().trim_end().to_owned()
    }

    #[test]
    fn a_terminal_ends_up_with_the_frame_whatever_it_showed_before() {
        let lines =
            ["a桃子 b|", "桃x子ｶﾞ|", "", " ｶﾞﾊﾟ |", "abcdefg|", "Ann👍🏽", "a❤️bcdefg|", "👍🏽    |"];
        assert_eq!(shown_after(&lines[..1]), lines[0]);
        assert_eq!(shown_after(&["Ann👍🏽   |"]), "Ann👍   |");
        for (first, second) in lines.iter().flat_map(|first| lines.map(|second| (first, second))) {
            assert_eq!(
                shown_after(&[first, second]),
                shown_after(&[second]),
                "{first} then {second}"
            );
        }
    }
}

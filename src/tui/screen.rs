//! Frames out, and keys in.
//!
//! Ratatui's `Terminal` asks this process's own terminal for its size and panics when that is
//! gone, so the two buffers are kept here, and only its backend writes the difference.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Look;
use super::canvas::{self, Canvas};
use super::theme::Ink;
use crate::console::{Console, Input, Message};

const SMALLEST: (u16, u16) = (80, 24);
/// A larger window is used only this far, since each cell costs memory, twice.
pub(crate) const LARGEST: (u16, u16) = (250, 80);

pub(super) enum Event {
    Input(Input),
    /// Anything else that calls for a new frame.
    Changed,
    Gone,
}

pub(super) struct Screen {
    console: Console,
    pub look: Look,
    size: (u16, u16),
    /// What the terminal shows, if that is known, and the frame being made.
    shown: Option<Buffer>,
    next: Buffer,
    buttons: Vec<(Rect, Input)>,
    queue: VecDeque<Input>,
    gone: bool,
}

impl Screen {
    pub fn new(mut console: Console, size: (u16, u16), look: Look) -> Self {
        // Under NO_COLOR crossterm would drop bold and reverse too. The mono theme sees to colour.
        crossterm::style::force_color_output(true);
        console.enter_screen();
        Self {
            console,
            look,
            size,
            shown: None,
            next: Buffer::default(),
            buttons: Vec::new(),
            queue: VecDeque::new(),
            gone: false,
        }
    }

    pub fn waker(&self) -> crate::console::Waker {
        self.console.waker()
    }

    /// Makes a frame and shows it, unless keys are waiting that would outdate it at once.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Canvas)) {
        if self.queue.front().is_some_and(|input| !matches!(input, Input::Click(..))) {
            return;
        }
        // A terminal that does not know its size says 0.
        let (columns, rows) = if self.size == (0, 0) { SMALLEST } else { self.size };
        let area = Rect::new(0, 0, columns.min(LARGEST.0), rows.min(LARGEST.1));
        self.next.resize(area);
        self.next.reset();
        self.buttons.clear();
        let mut canvas =
            Canvas { buffer: &mut self.next, look: self.look, buttons: &mut self.buttons };
        if columns < SMALLEST.0 || rows < SMALLEST.1 {
            let words = format!(
                "The window is too small: {columns}x{rows}. Farkle needs {}x{}. Enlarge it, or quit and use --plain.",
                SMALLEST.0, SMALLEST.1
            );
            canvas.paragraph(canvas::middle(area, 38, 6), &words, Ink::Bold);
        } else {
            paint(&mut canvas);
        }

        let mut bytes = Vec::new();
        let shown = self.shown.get_or_insert_with(|| {
            bytes.extend(b"\x1b[0m\x1b[2J");
            Buffer::empty(area)
        });
        let changes = shown.diff(&self.next);
        if !changes.is_empty() {
            _ = CrosstermBackend::new(&mut bytes).draw(changes.into_iter());
        }
        std::mem::swap(shown, &mut self.next);
        self.gone |= !self.console.write(&String::from_utf8_lossy(&bytes));
    }

    /// The next thing to happen, or [`Event::Changed`] when `patience` runs out.
    pub fn next(&mut self, patience: Option<Duration>) -> Event {
        if self.queue.is_empty() && !self.gone {
            let message = self.console.next(patience);
            self.take(message);
        }
        match self.queue.pop_front() {
            _ if self.gone => Event::Gone,
            Some(Input::Interrupt) => {
                self.gone = true;
                Event::Gone
            }
            Some(input @ (Input::Suspend | Input::Redraw)) => {
                if input == Input::Suspend {
                    self.console.suspend();
                }
                self.shown = None;
                Event::Changed
            }
            Some(Input::Click(x, y)) => {
                Event::Input(canvas::clicked(&self.buttons, x, y).unwrap_or(Input::Click(x, y)))
            }
            Some(input) => Event::Input(input),
            None => Event::Changed,
        }
    }

    /// Drops the keys that have arrived and not been used, except those that `spare` picks.
    pub fn drop_keys(&mut self, spare: impl Fn(Input) -> bool) {
        while let Some(message) = self.console.next(Some(Duration::ZERO)) {
            self.take(Some(message));
        }
        self.queue.retain(|input| *input == Input::Interrupt || spare(*input));
    }

    fn take(&mut self, message: Option<Message>) {
        match message {
            Some(Message::Inputs(inputs)) => self.queue.extend(inputs),
            Some(Message::Resize(columns, rows)) => {
                (self.size, self.shown) = ((columns, rows), None)
            }
            Some(Message::Gone | Message::End) => self.gone = true,
            Some(Message::Changed | Message::Line(_) | Message::Bytes(_)) | None => {}
        }
    }
}

//! One person's window: frames out through ratatui's `Terminal`, and keys in.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::layout::{Position, Size};

use super::Appearance;
use super::backend::{FrameBackend, contain_clusters};
use super::canvas::{Buttons, Canvas};
use crate::app::Input;
use crate::ui::console::{Console, Message};

pub(super) const SMALLEST: Size = Size::new(40, 16);
/// A larger window is used only this far, since each cell costs memory, twice.
pub(crate) const LARGEST: Size = Size::new(250, 80);
/// The bytes a second that a guest is sent, and how much of a quiet time counts towards the next
/// frames. Past that there are fewer frames, but a key is always answered at once.
const GUEST_RATE: u32 = 8_000;
const CREDIT: Duration = Duration::from_millis(250);

pub(super) struct Window {
    pub console: Console,
    /// Whether the person has gone, or can no longer be written to.
    pub is_gone: bool,
    terminal: Terminal<FrameBackend>,
    buttons: Buttons,
    /// The keys that have arrived and not been used.
    queue: VecDeque<Input>,
    /// Whether a message was taken in passing, so that the screens must be refreshed before any wait.
    has_news: bool,
    /// The earliest time for a frame that answers no key.
    next_frame_at: Instant,
}

impl Window {
    pub fn new(mut console: Console, size: (u16, u16)) -> Self {
        console.enter_screen();
        let backend = FrameBackend::new(usable(size), console.term().colours);
        let terminal = Terminal::new(backend).expect("this backend writes only to memory");
        let mut window = Self {
            console,
            is_gone: false,
            terminal,
            buttons: Vec::new(),
            queue: VecDeque::new(),
            has_news: false,
            next_frame_at: Instant::now(),
        };
        window.clear();
        window
    }

    pub fn is_too_small(&self) -> bool {
        let size = self.terminal.backend().size;
        size.width < SMALLEST.width || size.height < SMALLEST.height
    }

    /// Makes the next frame draw every cell.
    pub fn clear(&mut self) {
        _ = self.terminal.clear();
    }

    /// Whether keys are waiting that would outdate a frame at once. A click needs the frame's buttons.
    pub fn is_behind(&self) -> bool {
        self.queue.front().is_some_and(|input| !matches!(input, Input::Click(..)))
    }

    pub fn draw(&mut self, look: &Appearance, paint: impl FnOnce(&mut Canvas)) {
        _ = self.terminal.draw(|frame| {
            let mut canvas = Canvas::new(frame.buffer_mut(), look);
            paint(&mut canvas);
            self.buttons = canvas.buttons;
            contain_clusters(frame.buffer_mut());
        });
        let output = self.terminal.backend_mut().take_output();
        if self.console.is_remote() {
            let cost = Duration::from_secs(1) * output.len() as u32 / GUEST_RATE;
            // A debt that keys run up is forgiven past a second, or it would hold back the news.
            let now = Instant::now();
            self.next_frame_at =
                self.next_frame_at.clamp(now - CREDIT, now + Duration::from_secs(1)) + cost;
        }
        self.is_gone |= !self.console.write(&output);
    }

    /// The next key that has arrived. A click on a button is that button's input.
    pub fn next_input(&mut self) -> Option<Input> {
        let input = self.queue.pop_front()?;
        let Input::Click(x, y) = input else { return Some(input) };
        let under = self.buttons.iter().rev().find(|(area, _)| area.contains(Position { x, y }));
        Some(under.map_or(input, |button| button.1))
    }

    /// Makes a key the next to be taken.
    pub fn put_back(&mut self, input: Input) {
        self.queue.push_front(input);
    }

    pub fn ahead(&self) -> impl Iterator<Item = Input> {
        self.queue.iter().copied()
    }

    /// Sleeps until something happens, or for `timeout` at most.
    pub fn wait(&mut self, timeout: Option<Duration>) {
        if !std::mem::take(&mut self.has_news) {
            let message = self.console.next(timeout);
            self.take(message);
        }
    }

    /// Sleeps until a guest may be sent another frame, unless a key comes first.
    pub fn throttle(&mut self) {
        while self.queue.is_empty() && !self.is_gone && Instant::now() < self.next_frame_at {
            let message = self
                .console
                .next(Some(self.next_frame_at.saturating_duration_since(Instant::now())));
            self.take(message);
        }
    }

    /// Takes all that has arrived, without waiting.
    pub fn collect(&mut self) {
        while let Some(message) = self.console.next(Some(Duration::ZERO)) {
            self.has_news = true;
            self.take(Some(message));
        }
    }

    /// Drops the keys that have arrived, except any that `spare` picks.
    pub fn drop_keys(&mut self, spare: impl Fn(Input) -> bool) {
        self.collect();
        self.queue.retain(|input| *input == Input::Interrupt || spare(*input));
    }

    fn take(&mut self, message: Option<Message>) {
        match message {
            Some(Message::Inputs(inputs)) => self.queue.extend(inputs),
            Some(Message::Resize(columns, rows)) => {
                self.terminal.backend_mut().size = usable((columns, rows));
                // The size may be the same, as after Ctrl-Z and `fg`.
                self.clear();
            }
            Some(Message::Gone | Message::End) => self.is_gone = true,
            Some(Message::Changed | Message::Line(_) | Message::Bytes(_)) | None => {}
        }
    }
}

/// How much of a window is drawn in. A terminal that does not know its size says 0.
fn usable((columns, rows): (u16, u16)) -> Size {
    let known = |cells, usual| if cells == 0 { usual } else { cells };
    Size::new(known(columns, 80).min(LARGEST.width), known(rows, 24).min(LARGEST.height))
}

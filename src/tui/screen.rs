//! Frames out, and keys in.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::layout::{Position, Rect, Size};

use super::Appearance;
use super::area::middle;
use super::backend::{FrameBackend, contain_clusters};
use super::canvas::Canvas;
use super::hold::{Hold, Typed};
use super::theme::Ink;
use crate::console::{Console, Input, Message, TableAction, TextField, Waker};
use crate::notice::BellRequest;
use crate::words;

const SMALLEST: (u16, u16) = (40, 16);
/// A larger window is used only this far, since each cell costs memory, twice.
pub(crate) const LARGEST: (u16, u16) = (250, 80);
/// The bytes a second that a guest is sent, and how much of a quiet time counts towards the next
/// frames. Past that there are fewer frames, but a key is always answered at once.
const GUEST_RATE: u32 = 8_000;
const CREDIT: Duration = Duration::from_millis(250);

pub(super) enum ScreenEvent {
    Input(Input),
    /// Only from [`Screen::next_in_company`].
    Typed(Typed),
    /// Anything else that calls for a new frame.
    Changed,
    Gone,
}

/// Why a screen takes no more keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Closed {
    Gone,
    /// The person would go on in the line mode.
    ForLines,
}

pub(super) struct Screen {
    pub console: Console,
    pub look: Appearance,
    pub closed: Option<Closed>,
    pub hold: Hold,
    /// A line of chat that was half typed when a game began or ended.
    pub draft: Option<TextField>,
    terminal: Terminal<FrameBackend>,
    /// Shown over the top row, until the next key.
    warning: Option<&'static str>,
    /// When the last frame will have been paid for.
    paid: Instant,
    buttons: Vec<(Rect, Input)>,
    queue: VecDeque<Input>,
}

impl Screen {
    pub fn new(mut console: Console, size: (u16, u16), look: Appearance) -> Self {
        console.enter_screen();
        let backend = FrameBackend::new(usable(size), look.colours);
        let mut terminal = Terminal::new(backend).expect("this backend writes only to memory");
        _ = terminal.clear();
        Self {
            console,
            look,
            closed: None,
            hold: Hold::default(),
            draft: None,
            terminal,
            warning: None,
            paid: Instant::now(),
            buttons: Vec::new(),
            queue: VecDeque::new(),
        }
    }

    pub fn waker(&self) -> Waker {
        self.console.waker()
    }

    pub fn area(&self) -> Rect {
        self.terminal.backend().size.into()
    }

    fn is_too_small(&self) -> bool {
        self.area().width < SMALLEST.0 || self.area().height < SMALLEST.1
    }

    /// Makes a frame and shows it, unless keys are waiting that would outdate it at once.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Canvas)) {
        if self.closed.is_some()
            || self.queue.front().is_some_and(|input| !matches!(input, Input::Click(..)))
        {
            return;
        }
        let (area, too_small) = (self.area(), self.is_too_small());
        _ = self.terminal.draw(|frame| {
            let mut canvas = Canvas::new(frame.buffer_mut(), &self.look);
            if too_small {
                let words = format!(
                    "Too small: Farkle needs {}x{}. Enter goes on in the line mode.",
                    SMALLEST.0, SMALLEST.1
                );
                canvas.paragraph(middle(area, 34, 8), &words, Ink::Bold);
                canvas.button(area, Input::Enter);
            } else {
                paint(&mut canvas);
                canvas.text(area, self.warning.unwrap_or_default(), Ink::Focus);
            }
            self.buttons = canvas.buttons;
            contain_clusters(frame.buffer_mut());
        });
        let bytes = self.terminal.backend_mut().take_output();
        if self.console.is_remote() {
            let cost = Duration::from_secs(1) * bytes.len() as u32 / GUEST_RATE;
            // A debt that keys run up is forgiven past a second, or it would hold back the news.
            let now = Instant::now();
            self.paid = self.paid.clamp(now - CREDIT, now + Duration::from_secs(1)) + cost;
        }
        if !self.console.write(&bytes) {
            self.closed = Some(Closed::Gone);
        }
    }

    pub fn alert(&mut self, call: Option<BellRequest>, is_up: bool) {
        self.console.alert(self.look.prefs.bell.then(|| words::alert(call, is_up)));
    }

    /// Leaves some text on the terminal's own screen, from which it can be copied, until Enter.
    pub fn print(&mut self, text: &str) {
        self.console.write_behind_screen(&format!("\n{text}\n# {}\n", words::COPY));
        while !matches!(
            self.next(None),
            ScreenEvent::Input(Input::Enter | Input::Esc) | ScreenEvent::Gone
        ) {}
        self.console.return_to_screen();
        _ = self.terminal.clear();
    }

    /// The next thing to happen, or [`ScreenEvent::Changed`] when `timeout` runs out.
    pub fn next(&mut self, timeout: Option<Duration>) -> ScreenEvent {
        if self.queue.is_empty() && self.closed.is_none() {
            let message = self.console.next(timeout);
            self.take(message);
            self.await_key(self.paid);
        }
        let input = match self.queue.pop_front() {
            Some(Input::Click(x, y)) => {
                let under =
                    self.buttons.iter().rev().find(|(area, _)| area.contains(Position { x, y }));
                Some(under.map_or(Input::Click(x, y), |button| button.1))
            }
            input => input,
        };
        self.warning.take_if(|_| input.is_some());
        let quits = input.and_then(Input::letter).and_then(|letter| self.look.keys.action(letter))
            == Some(TableAction::Quit);
        match input {
            _ if self.closed.is_some() => {}
            Some(Input::Interrupt) => self.closed = Some(Closed::Gone),
            Some(Input::Suspend) => {
                self.warning = (!self.console.suspend()).then_some(words::STAYS_AWAKE)
            }
            Some(Input::Redraw) => _ = self.terminal.clear(),
            // No key plays at a table that cannot be seen.
            Some(Input::Enter) if self.is_too_small() => self.closed = Some(Closed::ForLines),
            Some(_) if self.is_too_small() => self.closed = quits.then_some(Closed::Gone),
            Some(input) => return ScreenEvent::Input(input),
            None => {}
        }
        if self.closed.is_some() { ScreenEvent::Gone } else { ScreenEvent::Changed }
    }

    /// Like [`Self::next`], where there is a chat: a character waits to see whether a word follows.
    /// `takes_number` picks the keys that a digit may follow.
    pub fn next_in_company(
        &mut self,
        timeout: Option<Duration>,
        takes_number: impl Fn(char) -> bool,
    ) -> ScreenEvent {
        if let Some(left) = self.hold.time_left(Instant::now()) {
            if self.queue.is_empty() && self.closed.is_none() {
                let message = self.console.next(Some(timeout.map_or(left, |wait| wait.min(left))));
                self.take(message);
            }
            // A letter that has arrived behind some news still follows the key.
            self.drop_keys(|_| true);
            if self.closed.is_some() {
                return ScreenEvent::Gone;
            }
            let next = self.queue.front().copied();
            return self
                .hold
                .settle(next, Instant::now(), takes_number)
                .map_or(ScreenEvent::Changed, ScreenEvent::Typed);
        }
        match self.next(timeout) {
            ScreenEvent::Input(Input::Char(digit))
                if self.look.keys.plain(digit).is_ascii_digit() =>
            {
                self.hold.pass_digit(digit, Instant::now());
                ScreenEvent::Input(Input::Char(digit))
            }
            ScreenEvent::Input(Input::Char(key)) if self.hold.may_be_chat(key, Instant::now()) => {
                ScreenEvent::Typed(self.hold.hold(key, Instant::now()))
            }
            event => event,
        }
    }

    /// Draws and takes keys until `key` has a result, or the person has gone.
    pub fn run<S, T>(
        &mut self,
        state: &mut S,
        draw: impl Fn(&mut S, &mut Canvas),
        mut key: impl FnMut(&mut S, &mut Self, Input) -> Option<T>,
    ) -> Option<T> {
        loop {
            self.draw(|canvas| draw(state, canvas));
            match self.next(None) {
                ScreenEvent::Input(input) => {
                    if let Some(result) = key(state, self, input) {
                        return Some(result);
                    }
                }
                ScreenEvent::Typed(_) | ScreenEvent::Changed => {}
                ScreenEvent::Gone => return None,
            }
        }
    }

    /// The keys that have arrived and not been used.
    pub fn ahead(&self) -> impl Iterator<Item = Input> {
        self.queue.iter().copied()
    }

    fn await_key(&mut self, end: Instant) {
        while self.queue.is_empty() && self.closed.is_none() && Instant::now() < end {
            let message = self.console.next(Some(end.saturating_duration_since(Instant::now())));
            self.take(message);
        }
    }

    /// Drops those keys, except any that `spare` picks.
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
                self.terminal.backend_mut().size = usable((columns, rows));
                // The size may be the same, as after Ctrl-Z and `fg`.
                _ = self.terminal.clear();
            }
            Some(Message::Gone | Message::End) => self.closed = Some(Closed::Gone),
            Some(Message::Changed | Message::Line(_) | Message::Bytes(_)) | None => {}
        }
    }
}

/// How much of a window is drawn in. A terminal that does not know its size says 0.
fn usable((columns, rows): (u16, u16)) -> Size {
    let known = |cells, usual| if cells == 0 { usual } else { cells };
    Size::new(known(columns, 80).min(LARGEST.0), known(rows, 24).min(LARGEST.1))
}

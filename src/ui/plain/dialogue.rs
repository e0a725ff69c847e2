//! Lines out and lines in, with those that were typed ahead.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Duration;

use crate::app::{Bookmark, Input, RoomState, words};
use crate::session::Notice;
use crate::ui::console::{Console, MAX_LINE, Message};

/// Lines that may wait for their turn.
const AHEAD: usize = 4096;
/// The most lines that are said again.
const REPEATED: usize = 40;

pub(super) struct Dialogue {
    pub console: Console,
    /// Lines read and not yet used.
    pub ahead: VecDeque<String>,
    /// Whether the input has ended.
    pub ended: bool,
    /// Whether the person has gone, or can no longer be written to.
    pub gone: bool,
    /// What has been said since a line was last taken, and before that, to say again.
    said: [Vec<String>; 2],
    /// What has been said of the chat, and the pinned notice. They outlast the start and end of a game.
    chat_heard: Bookmark,
    pinned: Option<Notice>,
}

impl Dialogue {
    pub fn new(console: Console) -> Self {
        Self {
            console,
            ahead: VecDeque::new(),
            ended: false,
            gone: false,
            said: Default::default(),
            chat_heard: Bookmark::default(),
            pinned: None,
        }
    }

    pub fn say(&mut self, line: impl AsRef<str>) {
        self.say_all([line]);
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        let lines: Vec<String> =
            lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect();
        let text = lines.concat();
        let said = &mut self.said[0];
        said.extend(lines);
        said.drain(..said.len().saturating_sub(REPEATED));
        self.gone |= !self.console.write(&text);
    }

    /// The chat and the notices that have not been said yet.
    pub fn news_of_room(&mut self, room_state: &RoomState) -> Vec<String> {
        let was = std::mem::replace(&mut self.pinned, room_state.pinned.clone());
        let pinned = room_state.pinned.as_ref().filter(|_| was != room_state.pinned);
        let how = if room_state.has_join_request() { " Type admit or refuse." } else { "" };
        let chat_log = room_state.chat_log.since(&mut self.chat_heard).map(words::notice);
        chat_log.chain(pinned.map(|pinned| words::notice(pinned) + how)).collect()
    }

    /// Takes the line that waits at a place. `repeat` is obeyed here, and gives `None`.
    pub fn take_line(&mut self, at: usize) -> Option<String> {
        let line = self.ahead.remove(at)?;
        let [latest, earlier] = &mut self.said;
        if !latest.is_empty() {
            *earlier = std::mem::take(latest);
        }
        if matches!(line.to_lowercase().as_str(), "repeat" | ".") {
            self.gone |= !self.console.write(&earlier.concat());
            return None;
        }
        Some(line)
    }

    /// Takes the next line. If there is none yet it waits for one, and if there will be none, the person
    /// has gone. Either way it then gives `None`.
    pub fn next_line(&mut self, timeout: Option<Duration>) -> Option<String> {
        if self.ahead.is_empty() {
            self.gone |= self.ended;
            self.wait(true, timeout);
            return None;
        }
        self.take_line(0)
    }

    /// Sleeps until something happens or the timeout ends, reading a line meanwhile only if `reading`.
    pub fn wait(&mut self, reading: bool, mut timeout: Option<Duration>) {
        if reading && !self.ended {
            self.console.want_line();
        }
        while !self.gone
            && let Some(message) = self.console.next(timeout)
        {
            self.take(message);
            timeout = Some(Duration::ZERO);
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Line(_) if self.ahead.len() >= AHEAD => {
                self.say(format!("Goodbye: at most {AHEAD} lines may be typed ahead."));
                self.gone = true;
            }
            Message::Line(Some(line)) => self.ahead.push_back(crate::text::clean(&line)),
            Message::Line(None) => self.say(no(format!("a line holds at most {MAX_LINE} bytes"))),
            Message::Inputs(keys) if keys == [Input::Suspend] => {
                let refused = !self.console.suspend();
                self.say_all(refused.then_some(words::STAYS_AWAKE));
            }
            Message::End => self.ended = true,
            Message::Gone => self.gone = true,
            _ => {}
        }
    }
}

/// A refusal, as the line mode says it.
pub(super) fn no(reason: impl Display) -> String {
    let reason = format!("{reason:#}");
    format!("No: {reason}{}", if reason.ends_with('?') { "" } else { "." })
}

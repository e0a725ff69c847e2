//! The line mode: the whole game as short lines, for screen readers, dumb terminals and pipes.

pub(crate) mod command;
mod home;
mod hosted;
mod house;
mod page;
#[cfg(test)]
mod properties;
mod replay;
mod setup;
mod table;

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use crate::app::{BlockingFrontEnd, Exit, Home, HomeChoice, Viewer};
use crate::coach::{Analysis, AnalysisView};
use crate::console::{Console, Keys, MAX_LINE, Message};
use crate::session::Session;
use crate::store::{Prefs, Speed};

/// Lines that may wait for their turn.
const AHEAD: usize = 4096;
/// The most lines that are said again.
const REPEATED: usize = 40;

pub(crate) struct Plain {
    console: Console,
    keys: Keys,
    prefs: Prefs,
    /// Whether a person is typing as they read. A script cannot answer a question that it does not expect.
    interactive: bool,
    /// Lines read and not yet used.
    ahead: VecDeque<String>,
    /// What has been said since a line was last taken, and before that, to say again.
    said: [Vec<String>; 2],
    /// Whether the input has ended.
    ended: bool,
    /// Whether the person has gone, or can no longer be written to.
    gone: bool,
    heard: hosted::SaidRoom,
    shown: page::SaidPage,
}

impl Plain {
    pub fn new(console: Console, keys: Keys, prefs: Prefs, interactive: bool) -> Self {
        Self {
            console,
            keys,
            prefs,
            interactive,
            ahead: VecDeque::new(),
            said: Default::default(),
            ended: false,
            gone: false,
            heard: Default::default(),
            shown: page::SaidPage::default(),
        }
    }

    fn say(&mut self, line: impl AsRef<str>) {
        self.say_all([line]);
    }

    fn say_all(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        let lines: Vec<String> =
            lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect();
        let (text, said) = (lines.concat(), &mut self.said[0]);
        said.extend(lines);
        said.drain(..said.len().saturating_sub(REPEATED));
        self.gone |= !self.console.write(&text);
    }

    /// Says why not.
    fn refuse(&mut self, reason: impl Display) {
        self.say(no(reason));
    }

    /// Takes the line that waits at a place. `repeat` is obeyed here, and gives `None`.
    fn take_line(&mut self, at: usize) -> Option<String> {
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

    /// Sleeps until something happens or the timeout ends, reading a line meanwhile only if `reading`.
    fn wait(&mut self, reading: bool, mut timeout: Option<Duration>) {
        if reading && !self.ended {
            self.console.want_line();
        }
        while let Some(message) = self.console.next(timeout).filter(|_| !self.gone) {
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
            Message::Line(None) => self.refuse(format!("a line holds at most {MAX_LINE} bytes")),
            Message::Inputs(keys) if keys == [crate::console::Input::Suspend] => {
                let refused = !self.console.suspend();
                self.say_all(refused.then_some(crate::words::STAYS_AWAKE));
            }
            Message::End => self.ended = true,
            Message::Gone => self.gone = true,
            _ => {}
        }
    }

    /// Puts a question, and waits for the next line. `None` means that there will be none.
    fn ask(&mut self, question: impl AsRef<str>) -> Option<String> {
        self.say(question);
        while !(self.gone || (self.ended && self.ahead.is_empty())) {
            if self.ahead.is_empty() {
                self.wait(true, None);
            } else if let Some(line) = self.take_line(0) {
                return Some(line);
            }
        }
        None
    }
}

fn no(reason: impl Display) -> String {
    let reason = reason.to_string();
    format!("No: {reason}{}", if reason.ends_with('?') { "" } else { "." })
}

impl BlockingFrontEnd for Plain {
    fn home(&mut self, home: &mut Home) -> HomeChoice {
        home::run(self, home).unwrap_or(HomeChoice::Quit)
    }

    fn speed(&mut self) -> Speed {
        self.prefs.speed
    }

    fn play(&mut self, session: &Arc<Session>, viewer: &Viewer) -> Exit {
        let exit = table::run(self, session, viewer);
        self.console.alert(None);
        exit
    }

    fn analysis(&mut self, analysis: &Arc<Analysis>, opening: AnalysisView) -> Option<usize> {
        replay::run(self, analysis, opening)
    }

    fn busy(&mut self, words: &str) {
        self.say(words);
    }

    fn pick(&mut self, title: &str, things: &[(String, String)]) -> Option<usize> {
        home::pick(self, title, things)
    }

    fn read(&mut self, _: &str, document: crate::text::Document) {
        self.say_all(document.spoken());
    }

    fn page(&mut self, page: &crate::app::HostPage) -> crate::app::PageReply {
        page::run(self, page)
    }

    fn join(&mut self) -> crate::console::Waker {
        self.prefs.bell = self.prefs.chosen.bell.unwrap_or(self.interactive);
        self.console.waker()
    }
}

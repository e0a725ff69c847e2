//! Getting the attention of a person who is looking elsewhere: the bell, and the window's title.

use std::time::Instant;

use super::{Console, Term};

/// Terminals keep a stack of titles. One that has none is left with a blank title, and not a stale one.
const SAVE: &str = "\x1b[22;2t";
const RESTORE: &str = "\x1b]2;\x1b\\\x1b[23;2t";

pub(crate) struct Alert {
    /// When the person was last called, and why. That rings once, and is the title until they type.
    pub call: Option<(Instant, String)>,
    /// The title otherwise.
    pub title: String,
}

#[derive(Default)]
pub(super) struct Alerted {
    has_title: bool,
    title: Option<String>,
    rung: Option<Instant>,
}

impl Console {
    /// Allows titles, unless the terminal is of a type that would print them.
    pub fn is_of_type(&mut self, term: &str) {
        self.alerted.has_title = Term::of(term).has_title;
    }

    /// With `None` the title is put back as it was found.
    pub fn alert(&mut self, alert: Option<Alert>) {
        let (call, title) = alert.map_or((None, None), |alert| (alert.call, Some(alert.title)));
        if let Some((at, _)) = call.as_ref().filter(|call| Some(call.0) > self.alerted.rung) {
            self.alerted.rung = Some(*at);
            self.write("\x07");
        }
        let title = call.filter(|call| call.0 > self.heard).map(|call| call.1).or(title);
        let title = title.filter(|_| self.alerted.has_title);
        match (std::mem::replace(&mut self.alerted.title, title.clone()), title) {
            (old, new) if old == new => {}
            (old, Some(new)) => {
                let save = if old.is_none() { SAVE } else { "" };
                self.write(&format!("{save}\x1b]2;{}\x1b\\", crate::text::harmless(&new)));
            }
            (_, None) => _ = self.write(RESTORE),
        }
    }
}

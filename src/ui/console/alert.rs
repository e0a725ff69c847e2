//! Getting the attention of a person who is looking elsewhere: the bell, and the window's title.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Console;
use crate::session::Alert;

const BELL: &str = "\x07";
/// Pushes the title on to the terminal's stack of titles. `RESTORE` blanks the title before it pops, so
/// that a terminal with no such stack is not left with a stale one.
const SAVE: &str = "\x1b[22;2t";
const RESTORE: &str = "\x1b]2;\x1b\\\x1b[23;2t";

/// The title that this program has set, if any. The thread that handles signals has a clone.
#[derive(Clone, Default)]
pub(super) struct WindowTitle(Arc<Mutex<Option<String>>>);

impl WindowTitle {
    /// The bytes that change the title. `None` restores the original.
    pub fn change_to(&self, title: Option<String>) -> String {
        let mut shown = self.0.lock();
        match (std::mem::replace(&mut *shown, title.clone()), title) {
            (old, new) if old == new => String::new(),
            (old, Some(new)) => {
                let save = if old.is_none() { SAVE } else { "" };
                format!("{save}\x1b]2;{}\x1b\\", crate::text::replace_controls(&new))
            }
            (_, None) => RESTORE.into(),
        }
    }
}

impl Console {
    /// Rings the bell and sets the title as `alert` asks. `None` restores the original title.
    pub fn alert(&mut self, alert: Option<Alert>) {
        let mut title = None;
        if let Some(alert) = alert {
            title = Some(alert.title);
            if let Some((at, reason)) = alert.call {
                if self.rung_for.is_none_or(|rung_for| at > rung_for) {
                    self.rung_for = Some(at);
                    self.write(BELL);
                }
                if at > self.last_input_at {
                    title = Some(reason);
                }
            }
        }
        if !self.term.is_some_and(|term| term.has_title) {
            title = None;
        }
        self.write(&self.title.change_to(title));
    }
}

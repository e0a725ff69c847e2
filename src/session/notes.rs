//! The notices in a live game's log.

use std::collections::VecDeque;

use crate::notice::Notice;

/// How many notes are remembered.
const KEPT: usize = 500;

/// A notice in its place in the log.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// Counts up from 0 through the session.
    pub number: u64,
    /// How many of the game's steps had been played when the notice was made.
    pub after: usize,
    pub notice: Notice,
}

/// The latest notes, oldest first.
#[derive(Default)]
pub(super) struct Notes(VecDeque<Note>);

impl Notes {
    pub fn push(&mut self, after: usize, notice: Notice) {
        let number = self.0.back().map_or(0, |note| note.number + 1);
        self.0.push_back(Note { number, after, notice });
        if self.0.len() > KEPT {
            self.0.pop_front();
        }
    }

    /// After an undo that leaves only the first `steps` steps, moves any later notes back to that point, so
    /// that they stay in the log.
    pub fn rewind(&mut self, steps: usize) {
        self.0.iter_mut().for_each(|note| note.after = note.after.min(steps));
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Note> + Clone {
        self.0.iter()
    }
}

//! The notices in a live game's log, and how far someone has been told of them.

use std::collections::VecDeque;

use crate::record::{History, Moment};
use crate::session::Notice;

/// How many notes are remembered.
const KEPT: usize = 500;
/// How many of the earlier steps someone who comes to a game is told.
const RECAP: usize = 3;

/// A notice in its place in the log.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// Counts up from 0 through the session.
    number: u64,
    /// How many of the game's steps had been played when the notice was made.
    pub after: usize,
    /// For an undo or a change, how many steps there were afterwards.
    resumes_at: Option<usize>,
    pub notice: Notice,
}

/// How much of a game someone has been told.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Told {
    pub steps: usize,
    notes: u64,
    /// The number of the first note that was made after they came.
    came_at: u64,
}

pub(crate) enum News {
    Notice(Notice),
    Moment(Box<Moment>),
}

/// The latest notes, oldest first.
#[derive(Default)]
pub(super) struct Notes(VecDeque<Note>);

impl Notes {
    fn next_number(&self) -> u64 {
        self.0.back().map_or(0, |note| note.number + 1)
    }

    pub fn push(&mut self, after: usize, notice: Notice) {
        self.0.push_back(Note { number: self.next_number(), after, resumes_at: None, notice });
        if self.0.len() > KEPT {
            self.0.pop_front();
        }
    }

    /// Notes an undo or a change, which has left `now` steps where there were `before`. Any later notes
    /// move back to that point, so that they stay in the log.
    pub fn push_rewrite(&mut self, before: usize, now: usize, notice: Notice) {
        self.push(before, notice);
        for note in &mut self.0 {
            note.after = note.after.min(now);
            note.resumes_at = note.resumes_at.map(|steps| steps.min(now));
        }
        if let Some(note) = self.0.back_mut() {
            note.resumes_at = Some(now);
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Note> + Clone {
        self.0.iter()
    }

    /// Where to begin for someone who comes after so many steps.
    pub fn recap(&self, steps: usize) -> Told {
        Told { steps: steps.saturating_sub(RECAP), notes: 0, came_at: self.next_number() }
    }

    /// What has not been told yet, in order, with at most `most` moments. It then counts as told.
    pub fn news(&self, history: &History, told: &mut Told, most: usize) -> Vec<News> {
        let mut news = Vec::new();
        let first = told.notes;
        let mut notes = self.0.iter().skip_while(|note| note.number < first);
        let mut left = most;
        loop {
            let note = notes.next();
            let until = note.map_or(history.len(), |note| note.after);
            if told.steps < until {
                let count = left.min(until - told.steps);
                let moments = history.moments(told.steps).take(count);
                news.extend(moments.map(|moment| News::Moment(moment.into())));
                told.steps += count;
                left -= count;
            }
            let Some(note) = note.filter(|_| told.steps >= until) else { return news };
            told.notes = note.number + 1;
            match note.resumes_at {
                // What was taken back before they came is no news to them.
                Some(_) if note.number < told.came_at => continue,
                Some(steps) => told.steps = steps,
                None => {}
            }
            news.push(News::Notice(note.notice.clone()));
        }
    }
}

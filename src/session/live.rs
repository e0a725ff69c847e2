//! The state behind a session's lock.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::notice::Notes;
use super::{Denial, Halt, Lesson, Note, Notice, Speed};
use crate::console::Waker;
use crate::record::{Record, Saver, step_lines};
use crate::rules::{Dice, Game};
use crate::table::{Cup, Decision, Seed, Step, View};
use crate::text::FileError;

/// Whether a person is there to play their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(feature = "net"),
    expect(dead_code, reason = "only guests can leave a game that goes on")
)]
pub(crate) enum Presence {
    Here,
    Away(Instant),
    /// Away so long that an AI plays for them.
    Minded,
    /// Sent from the table, and to forfeit on their turn.
    Removed,
}

/// How long a hosted table waits for a person.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub away: Duration,
    pub turn: Option<Duration>,
}

type OnWin = Box<dyn FnOnce(&str) + Send>;

pub(crate) struct Live {
    pub record: Record,
    /// How many steps the record had when the session began.
    pub resumed_at: usize,
    pub speed: Speed,
    notes: Notes,
    pub presence: Vec<Presence>,
    pub clock: Option<Clock>,
    pub lesson: Option<Lesson>,
    /// Told the winner's name.
    pub on_win: Option<OnWin>,
    /// The dice that an AI has chosen, shown for a moment before it moves.
    pub intent: Option<Dice>,
    /// Why the game is not being saved.
    pub unsaved: Option<FileError>,
    /// Why the game has stopped without a winner.
    pub halted: Option<Halt>,
    /// Goes up with every step and every undo.
    pub version: u64,
    /// When the seat to act began to wait.
    pub since: Instant,
    /// The count of turns at which a person ran out of time; an AI finishes that turn.
    pub(super) overdue: Option<u64>,
    pub(super) hurried: bool,
    pub(super) closed: bool,
    pub(super) watchers: Vec<Waker>,
    cup: Cup,
    saver: Option<Saver>,
}

impl Live {
    /// Takes over a record and the file that holds it, or the reason that none does.
    /// A game that is not meant to be saved has neither.
    pub fn new(record: Record, saver: Option<Result<Saver, FileError>>, speed: Speed) -> Self {
        let mut live = Self {
            cup: Cup::new(&record.header.seed.unwrap_or(Seed::from(0))),
            presence: vec![Presence::Here; record.header.seats.len()],
            resumed_at: record.history.len(),
            record,
            speed,
            notes: Notes::default(),
            clock: None,
            lesson: None,
            on_win: None,
            intent: None,
            unsaved: None,
            halted: None,
            version: 0,
            since: Instant::now(),
            overdue: None,
            hurried: false,
            closed: false,
            watchers: Vec::new(),
            saver: None,
        };
        match saver {
            None => {}
            Some(Ok(saver)) => live.saver = Some(saver),
            Some(Err(reason)) => live.report_saving(Err(reason)),
        }
        live
    }

    pub fn view(&self) -> &View {
        self.record.history.view()
    }

    pub fn game(&self) -> &Game {
        self.record.game()
    }

    /// Whether nothing more will be played.
    pub fn is_over(&self) -> bool {
        let taught = self
            .lesson
            .as_ref()
            .is_some_and(|lesson| lesson.step(self.record.history.len()).is_none());
        self.game().winner().is_some() || self.halted.is_some() || self.closed || taught
    }

    /// Whether the seat to act is for a person to play now.
    pub fn awaits_person(&self) -> bool {
        let seat = self.game().seat();
        let stood_in =
            self.overdue == Some(self.game().turns()) || self.presence[seat] != Presence::Here;
        !self.is_over() && self.record.header.is_person(seat) && !stood_in
    }

    /// The lesson's words for this moment.
    pub fn coaching(&self) -> Option<&str> {
        self.lesson.as_ref()?.coach(self.record.history.len())
    }

    pub fn note(&mut self, notice: Notice) {
        self.notes.push(self.record.history.len(), notice);
    }

    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note> + Clone {
        self.notes.iter()
    }

    pub(super) fn wake_watchers(&self) {
        self.watchers.iter().for_each(Waker::wake);
    }

    /// Finds the dice for a decision, in the lesson, the typed faces or the cup, and commits it.
    pub(super) fn play(&mut self, decision: Decision, typed: Option<Dice>) -> Result<(), Denial> {
        let dice = self.view().check(decision)?;
        let step = match (&self.lesson, typed) {
            (Some(lesson), _) => lesson.allow(self.record.history.len(), self.game(), decision)?,
            (None, Some(throw)) if self.view().by_hand() => {
                Step { mv: decision.mv, throw, verdict: None }
            }
            (None, Some(_)) => return Err(Denial::ProgramThrows),
            (None, None) if dice > 0 && self.view().by_hand() => {
                return Err(Denial::FacesNeeded);
            }
            (None, None) => self.view().clone().play(decision, &mut self.cup)?,
        };
        self.commit(step)
    }

    fn commit(&mut self, step: Step) -> Result<(), Denial> {
        let (lines, seat) = (step_lines(self.game(), step), self.game().seat());
        self.record.history.push(step)?;
        self.save(&(lines + &self.record.reveal().unwrap_or_default()));
        self.moved();
        let among_bots = !(0..self.presence.len()).any(|seat| self.record.header.is_person(seat));
        if self.awaits_person() || (among_bots && self.game().seat() != seat) {
            self.hurried = false;
        }
        if let Some(winner) = self.game().winner()
            && let Some(tell) = self.on_win.take()
        {
            tell(self.record.header.name(winner));
        }
        if let (Some(_), Some(seed)) = (self.record.reveal(), self.record.header.seed) {
            self.note(Notice::Revealed(seed));
        }
        Ok(())
    }

    /// Takes back the last entry that a person made, and whatever AIs did after it.
    pub fn undo(&mut self) -> Result<(), Denial> {
        let (header, history) = (&self.record.header, &self.record.history);
        if !header.manual {
            return Err(Denial::UndoNeedsRealDice);
        }
        let by_person = |len: &usize| header.is_person(history.view_at(*len).game().seat());
        let len = (0..history.len()).rev().find(by_person).ok_or(Denial::NothingToUndo)?;
        self.save(&"undo\n".repeat(history.len() - len));
        self.record.history.truncate(len);
        self.notes.rewind(len);
        self.moved();
        Ok(())
    }

    fn moved(&mut self) {
        (self.version, self.since, self.intent) = (self.version + 1, Instant::now(), None);
    }

    /// Appends lines to the file. If that fails the game goes on, and the next save tries them again.
    pub fn save(&mut self, lines: &str) {
        if let Some(saver) = &mut self.saver {
            let saved = saver.append(lines).map_err(FileError::at(saver.path()));
            self.report_saving(saved);
        }
    }

    fn report_saving(&mut self, saved: Result<(), FileError>) {
        match (&self.unsaved, &saved) {
            (None, Err(reason)) => self.note(Notice::Unsaved(reason.clone())),
            (Some(_), Ok(())) => self.note(Notice::SavedAgain),
            _ => {}
        }
        self.unsaved = saved.err();
    }

    pub(super) fn close(&mut self) -> Option<PathBuf> {
        self.closed = true;
        let mut saver = self.saver.take()?;
        _ = saver.sync();
        saver.is_current().then(|| saver.path().to_owned())
    }
}

//! All that was put on a record, as it was given.
//!
//! The journal is what a game's file says. Its history is worked out from it, and is worked out again
//! when an entry is changed, so that the game is the one that the right entry would have given.

use std::collections::BTreeMap;

use super::marks::Mark;
use super::{Change, History, Record};
use crate::rules::{Entry, MAX_POINTS, Move, Refusal, Score, Scorepad, Seat};
use crate::table::{Step, Table, TableError, View};

/// One thing that is written. Only a `Step` has the same effect whatever came before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Step(Step),
    Correction(Seat, Correction),
    /// A reset, and the owner of the pot if they were named.
    Reset(Option<Seat>),
    /// The game stops here, and the highest score wins.
    End,
}

/// A correction of a seat's total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Correction {
    To(Score),
    By(Score),
}

impl From<Entry> for Written {
    fn from(entry: Entry) -> Self {
        Self::Step(Step::of(Move::Write(entry)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct JournalLine {
    pub written: Written,
    /// The seat that was to act, and the round, when it was written.
    pub seat: Seat,
    pub round: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MadeChange {
    pub change: Change,
    /// The index of the line that it changes. `None` for a score that the game began on.
    pub line: Option<usize>,
    /// How many lines there were when it was made.
    pub after: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Journal {
    /// The scores that the game began on, before any change.
    pub start: Scorepad,
    /// The history has a step for each, at the same index. Any beyond its end are set aside, since a
    /// change has put a win before them.
    pub lines: Vec<JournalLine>,
    pub changes: Vec<MadeChange>,
    /// How many changes have been made, even those that were taken back.
    pub change_count: usize,
    /// What the lines that are set aside wrote on the paper while they counted.
    pub set_aside: Vec<Mark>,
    /// The points of each turn that a change has left under the opening, by its index. It counts as a 0.
    pub under_opening: BTreeMap<usize, Score>,
}

impl Journal {
    /// A journal that says just what happened in a history.
    pub fn of(history: &History) -> Self {
        let line = |(before, step): (View, Step)| JournalLine {
            written: Written::Step(step),
            seat: before.game().seat(),
            round: before.game().round(),
        };
        Self {
            start: history.start().game().scorepad().clone(),
            lines: history.walk(0).map(line).collect(),
            changes: Vec::new(),
            change_count: 0,
            set_aside: Vec::new(),
            under_opening: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WriteError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("only a game in which two or more people still play can be ended early")]
    TooFewPeople,
}

/// The last thing that a person did.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LastAct {
    /// The step with this index.
    Step(usize),
    Change(Change),
}

impl History {
    /// The step that something written comes to, at the end of this history.
    pub(super) fn resolve(&self, written: Written) -> Result<Step, Refusal> {
        let game = self.game();
        let pad = game.scorepad();
        let entry = match written {
            Written::Step(step) => return Ok(step),
            Written::Correction(seat, correction) => {
                let score = match correction {
                    Correction::To(score) => score,
                    Correction::By(change) => pad.score(seat).saturating_add(change),
                };
                if score.unsigned_abs() > MAX_POINTS {
                    return Err(Refusal::AtTarget);
                }
                if score <= 0 && pad.is_in(seat) && !self.has_got_in(seat) {
                    Entry::NotIn(seat, score)
                } else {
                    Entry::Score(seat, score)
                }
            }
            Written::Reset(named) => {
                Entry::ResetFor(named.or(self.pot_owner()).unwrap_or(game.seat()))
            }
            Written::End => Entry::End(self.front_runner().ok_or(Refusal::NobodyHasScored)?),
        };
        Ok(Step::of(Move::Write(entry)))
    }
}

impl Record {
    /// Whether two or more people still play. One alone could stop whenever they led an AI.
    pub(crate) fn may_end_early(&self) -> bool {
        let pad = self.game().scorepad();
        self.header.people().filter(|seat| pad.is_playing(*seat)).count() >= 2
    }

    fn step_for(&self, written: Written) -> Result<Step, WriteError> {
        if written == Written::End && !self.may_end_early() {
            return Err(WriteError::TooFewPeople);
        }
        Ok(self.history.resolve(written).map_err(TableError::from)?)
    }

    /// The table as it would be after this was written.
    pub(crate) fn view_after(&self, written: Written) -> Result<View, WriteError> {
        let mut table = Table::resume(self.view().clone(), ());
        table.replay(self.step_for(written)?, drop)?;
        Ok(table.into_view())
    }

    /// Adds to the record, unless that is refused.
    pub(crate) fn write(&mut self, written: Written) -> Result<(), WriteError> {
        Ok(self.add_line(written, self.step_for(written)?)?)
    }

    /// Adds something written, which comes to `step`.
    pub(super) fn add_line(&mut self, written: Written, step: Step) -> Result<(), TableError> {
        let line = JournalLine { written, seat: self.game().seat(), round: self.game().round() };
        self.history.push(step)?;
        self.journal.lines.push(line);
        self.unfinished = None;
        Ok(())
    }

    /// The last thing that a person did, and how many things must be taken back to undo it, since AIs may
    /// have moved after it. With `passes_removals`, a removal does not count as such a thing.
    pub(crate) fn last_act(&self, passes_removals: bool) -> Option<(LastAct, usize)> {
        let lines = &self.journal.lines;
        let last_change = self.journal.changes.last();
        let since_change = last_change.map_or(0, |made| made.after)..lines.len();
        let is_by_person = |index: &usize| {
            let step = self.steps()[*index];
            if step.removed().is_some() {
                return !passes_removals;
            }
            step.is_seat_change()
                || step.is_written()
                || self.header.as_of(*index).is_person(lines[*index].seat)
        };
        match since_change.clone().rfind(is_by_person) {
            Some(index) => Some((LastAct::Step(index), lines.len() - index)),
            None => Some((LastAct::Change(last_change?.change), since_change.len() + 1)),
        }
    }

    /// Takes back the last step or change. Returns false if there is none.
    pub(crate) fn take_back(&mut self) -> bool {
        let len = self.journal.lines.len();
        if let Some(made) = self.journal.changes.pop_if(|made| made.after == len) {
            self.play_again(made.line, None).expect("these lines were played before the change");
        } else if self.journal.lines.pop().is_some() {
            self.truncate(len - 1);
        } else {
            return false;
        }
        true
    }
}

//! Adding a line to the end of a record's journal, and taking one back.

use super::journal::JournalLine;
use super::{Change, Record, WriteError, Written};
use crate::table::{Step, Table, TableError, View};

/// The last thing that a person did.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LastAct {
    /// The step with this index.
    Step(usize),
    Change(Change),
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

//! Changing an earlier entry, by playing the journal again from there.

use std::collections::HashMap;

use super::journal::{JournalLine, MadeChange};
use super::limits::MAX_CHANGES;
use super::marks::{self, EntryKind, MarkKind};
use super::{
    Change, ChangeError, Correction, History, NewValue, Part, Place, Record, StartError, Written,
};
use crate::rules::{Amendment, Entry, Move, Refusal, Score, SeatChange, as_score};
use crate::table::{Step, TableError};

/// Something later that keeps a change to an entry from reaching its seat's total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overwritten {
    ByReset,
    /// The total was set by hand in this round.
    ByCorrection(u64),
}

impl Record {
    /// The record with an entry changed.
    pub(crate) fn changed(&self, change: Change) -> Result<Self, ChangeError> {
        if !self.header.dice.is_real() {
            return Err(ChangeError::NotRealDice);
        }
        if self.journal.change_count == MAX_CHANGES {
            return Err(ChangeError::TooMany);
        }
        let line = self.line_of(change.place)?;
        let mut changed = self.clone();
        changed.journal.change_count += 1;
        changed.journal.changes.push(MadeChange { change, line, after: self.journal.lines.len() });
        changed.play_again(line, line)?;
        Ok(changed)
    }

    /// The index of the line that wrote an entry. `None` for a score that the game began on.
    fn line_of(&self, place: Place) -> Result<Option<usize>, ChangeError> {
        if place.part == Part::Start && place.seat.index() < self.journal.start.scores().len() {
            return Ok(None);
        }
        let Some(name) = self.header.name_even_if_set_aside(place.seat) else {
            return Err(ChangeError::Refused(Refusal::NotPlaying.into()));
        };
        match marks::find(&self.history.marks, place) {
            Some(mark)
                if place.part != Part::Start && !self.history.view_at(mark.step).by_hand() =>
            {
                Err(ChangeError::ThrownByAi(place.describe(name)))
            }
            Some(mark) => Ok(Some(mark.step)),
            None if marks::find(&self.journal.set_aside, place).is_some() => {
                Err(ChangeError::SetAside(place.describe(name)))
            }
            None => Err(ChangeError::Blank(place.describe(name))),
        }
    }

    /// Works the history out again from the line with index `first`, or with `None` from the starting
    /// scores. The line `just_changed` must pass every check as it stands. After an error the record is
    /// only half played, and must be dropped.
    pub(super) fn play_again(
        &mut self,
        first: Option<usize>,
        just_changed: Option<usize>,
    ) -> Result<(), ChangeError> {
        let from = first.unwrap_or(0);
        let marks = &self.history.marks;
        let unchanged = marks.partition_point(|mark| mark.step < from);
        let mut old_marks = marks[unchanged..].to_vec();
        old_marks.append(&mut self.journal.set_aside);
        self.journal.under_opening.retain(|index, _| *index < from);
        self.header.restore_arrivals();
        match first {
            Some(first) => self.history.truncate(first),
            None => self.begin_again()?,
        }

        // Of several changes to one line, the last is the one that stays in the map.
        let new_values: HashMap<usize, NewValue> = self
            .journal
            .changes
            .iter()
            .filter_map(|made| Some((made.line?, made.change.value)))
            .collect();
        for index in from..self.journal.lines.len() {
            if self.game().winner().is_some() {
                break;
            }
            let written = self.as_changed(index, new_values.get(&index).copied());
            if just_changed == Some(index) {
                self.play_line(written).map_err(ChangeError::Refused)?;
            } else {
                self.play_later_line(index, written)?;
            }
        }

        let len = self.history.len();
        old_marks.retain(|mark| mark.step >= len && mark.kind != MarkKind::Entry(EntryKind::Share));
        self.journal.set_aside = old_marks;
        self.header.set_aside_arrivals(len);
        Ok(())
    }

    /// Empties the history, and begins it on the starting scores as they have been changed.
    fn begin_again(&mut self) -> Result<(), StartError> {
        let start = &self.journal.start;
        let mut scores = start.scores().to_vec();
        for made in self.journal.changes.iter().filter(|made| made.line.is_none()) {
            if let NewValue::Start(score) = made.change.value {
                scores[made.change.place.seat] = score;
            }
        }
        // Whoever has a score is in, unless the game's start said otherwise of them.
        let is_in = |seat| {
            let follows_score = start.is_in(seat) == (start.score(seat) > 0);
            if follows_score { scores[seat] > 0 } else { start.is_in(seat) }
        };
        self.header.marked_in = Some(start.seats().map(is_in).collect());
        self.header.scores = Some(scores);
        self.history = History::new(self.header.as_of(0).start()?);
        Ok(())
    }

    /// What a line says now. The history must end just before it.
    fn as_changed(&self, index: usize, new_value: Option<NewValue>) -> Written {
        let written = self.journal.lines[index].written;
        let Written::Step(Step { mv, .. }) = written else { return written };
        match (mv, new_value) {
            (_, Some(NewValue::Entry(entry))) => entry.into(),
            (
                Move::Seating(SeatChange::Join { after, is_ai, .. }),
                Some(NewValue::Start(score)),
            ) => Written::Step(Step::of(Move::Seating(SeatChange::Join { after, score, is_ai }))),
            // A change says what the entry is, so what an earlier `amend` line added to it no longer counts.
            (Move::Write(Entry::Amend(amendment)), _) if self.is_superseded(index, amendment) => {
                Entry::Amend(Amendment { change: 0, leaves_out: false, ..amendment }).into()
            }
            _ => written,
        }
    }

    fn is_superseded(&self, index: usize, amendment: Amendment) -> bool {
        let place =
            marks::amended_place(&self.history.marks, amendment.seat, amendment.round.into());
        self.journal
            .changes
            .iter()
            .any(|made| made.after > index && Some(made.change.place) == place)
    }

    fn play_line(&mut self, written: Written) -> Result<(), TableError> {
        self.history.push(self.history.resolve(written)?)
    }

    /// Plays a line that was written before the change, and so may no longer fit.
    fn play_later_line(&mut self, index: usize, written: Written) -> Result<(), ChangeError> {
        let seat = self.game().seat();
        if is_own_move(written) && seat != self.journal.lines[index].seat {
            let name = self.header.as_of(index).name(seat).to_owned();
            return Err(ChangeError::LaterMisplaced { entry: self.describe_line(index), name });
        }
        let played = match self.play_line(written) {
            Err(TableError::Rules(Refusal::NotIn { pot, .. })) if self.view().by_hand() => {
                self.journal.under_opening.insert(index, as_score(pot));
                self.play_line(Entry::Farkle.into())
            }
            played => played,
        };
        played.map_err(|reason| ChangeError::LaterRefused {
            entry: self.describe_line(index),
            reason,
        })
    }

    /// "Bo's steal in round 3".
    fn describe_line(&self, index: usize) -> String {
        let JournalLine { written, seat, round } = self.journal.lines[index];
        let name = self.header.as_of(index).name(seat).to_owned();
        let mv = match written {
            Written::Step(step) => step.mv,
            Written::Correction(..) => return format!("the correction in round {round}"),
            Written::Reset(_) => return format!("the reset in round {round}"),
            Written::End => return "the early end".into(),
        };
        let what = match mv {
            Move::Steal | Move::Write(Entry::Stole(_)) => format!("{name}'s steal"),
            Move::Pass => format!("{name}'s pass"),
            Move::Forfeit => format!("{name}'s forfeit"),
            Move::Seating(_) => "the change of seats".into(),
            Move::Write(Entry::Reset | Entry::ResetFor(_)) => "the reset".into(),
            Move::Write(entry) if !entry.is_turn() => "the correction".into(),
            Move::Roll(_) | Move::Stay(_) | Move::Carry | Move::Write(_) => {
                format!("{name}'s turn")
            }
        };
        format!("{what} in round {round}")
    }

    /// The first thing after an entry that gave its seat a total of its own.
    pub(crate) fn overwritten(&self, place: Place) -> Option<Overwritten> {
        let first = self.line_of(place).ok()?.unwrap_or(0);
        let sets_total = |step: usize| match self.journal.lines[step].written {
            Written::Correction(_, correction) => matches!(correction, Correction::To(_)),
            Written::Step(step) => {
                matches!(step.mv, Move::Write(Entry::Score(..) | Entry::NotIn(..)))
            }
            Written::Reset(_) | Written::End => false,
        };
        let mut later = self.history.marks.iter().filter(|mark| mark.step >= first);
        later.find_map(|mark| match mark.kind {
            MarkKind::Reset => Some(Overwritten::ByReset),
            _ if mark.seat == place.seat && sets_total(mark.step) => {
                Some(Overwritten::ByCorrection(mark.round))
            }
            _ => None,
        })
    }

    /// The turns that count as a 0 because a change has left them under the opening, with their points.
    pub(crate) fn turns_under_opening(&self) -> Vec<(Place, Score)> {
        let turn = |(index, points): (&usize, &Score)| {
            let JournalLine { seat, round, .. } = self.journal.lines[*index];
            (Place { seat, round, part: Part::Turn }, *points)
        };
        self.journal.under_opening.iter().map(turn).collect()
    }

    /// How many entries no longer count, because a change has put a win before them.
    pub(crate) fn entries_set_aside(&self) -> usize {
        self.journal.set_aside.len()
    }
}

/// Whether it was the doing of the seat to act, and not something that anyone might have written.
fn is_own_move(written: Written) -> bool {
    let Written::Step(step) = written else { return false };
    match step.mv {
        Move::Write(entry) => entry.is_turn() || matches!(entry, Entry::Stole(_)),
        Move::Seating(_) => false,
        Move::Roll(_) | Move::Stay(_) | Move::Steal | Move::Pass | Move::Forfeit | Move::Carry => {
            true
        }
    }
}

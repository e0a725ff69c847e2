//! Writing on the scorepad by hand, in any game: who may, what is asked first, and doing it.

use super::Viewer;
use crate::app::words::change::{self, ChangeReport};
use crate::app::words::questions;
use crate::app::{ActionError, Right, RoomState};
use crate::record::{Change, ChangeError, LastAct, NewValue, Record, WriteError, Written};
use crate::rules::{Entry, Move, Points, Refusal, Seat};
use crate::session::{LiveGame, Session};
use crate::table::{TableError, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Write(Written),
    Change(Change),
}

/// An act that has been checked, and not yet done.
pub(crate) struct Plan {
    pub act: Act,
    /// The table as it would be.
    pub after: View,
    /// What a change does, in words. It is empty for anything else.
    pub report: String,
    /// What a person is asked first, if it may be a slip or does more than it seems to.
    pub question: Option<String>,
    /// The game's version when it was checked.
    version: u64,
}

impl Plan {
    /// `room` is the viewer's, taken before the game was locked.
    pub fn new(
        act: Act,
        live: &LiveGame,
        viewer: &Viewer,
        room: &RoomState,
    ) -> Result<Self, ActionError> {
        check_right(act, live, viewer, room)?;
        let record = live.record();
        let version = live.version();
        match act {
            Act::Write(written) => {
                let after = record.view_after(written).map_err(|error| explain(error, record))?;
                let question = question(record, written, &after);
                Ok(Self { act, after, report: String::new(), question, version })
            }
            Act::Change(change) => {
                let changed = record.changed(change).map_err(|error| match error {
                    ChangeError::Refused(refusal) => explain(refusal.into(), record),
                    ChangeError::LaterRefused { .. } | ChangeError::LaterMisplaced { .. }
                        if live.is_over() =>
                    {
                        ActionError::ChangeAfterEnd(error)
                    }
                    error => error.into(),
                })?;
                let entry = record.entry(change.place);
                if let Some(entry) = entry.filter(|_| entry == changed.entry(change.place)) {
                    let place = change.place.describe(record.header.name(change.place.seat));
                    return Err(ActionError::Unchanged {
                        entry: place,
                        value: change::value(entry),
                    });
                }
                let report = ChangeReport::new(record, &changed, change.place);
                let doubts = match change.value {
                    NewValue::Entry(Entry::Banked(points) | Entry::Stole(points)) => {
                        doubts(record, points)
                    }
                    NewValue::Entry(_) | NewValue::Start(_) => Vec::new(),
                };
                let is_plain = report.consequences.is_empty() && doubts.is_empty();
                let report = report.in_full();
                let question = (!is_plain).then(|| questions::change(&report, &doubts));
                Ok(Self { act, after: changed.view().clone(), report, question, version })
            }
        }
    }

    /// The question, if this person is to be asked it. A script would expect none but that of a forfeit.
    pub fn question_for(&self, is_attended: bool) -> Option<&str> {
        let is_forfeit =
            matches!(self.act, Act::Write(Written::Step(step)) if step.mv == Move::Forfeit);
        self.question.as_deref().filter(|_| is_attended || is_forfeit)
    }

    /// Whether the game is as it was when this was checked. An early end holds for as long as it has the
    /// same winner.
    pub fn still_holds(&self, live: &LiveGame) -> bool {
        let has_same_winner = || live.record().history.front_runner() == self.after.game().winner();
        live.version() == self.version
            || (self.act == Act::Write(Written::End) && has_same_winner())
    }

    /// Does it, if it still holds. Returns the game's new version.
    pub fn carry_out(self, session: &Session, viewer: &Viewer) -> Result<u64, ActionError> {
        let room = viewer.room_state().unwrap_or_default();
        session.update(|live| {
            if !self.still_holds(live) {
                return Err(ActionError::MovedOn);
            }
            check_right(self.act, live, viewer, &room)?;
            match self.act {
                Act::Write(written) => live.write(written)?,
                Act::Change(change) => live.change(change, self.report)?,
            }
            Ok(live.version())
        })
    }
}

fn check_right(
    act: Act,
    live: &LiveGame,
    viewer: &Viewer,
    room: &RoomState,
) -> Result<(), ActionError> {
    if live.halted().is_some() {
        return Err(Refusal::GameOver.into());
    }
    match act {
        Act::Write(Written::End) if viewer.exercise.is_some() => Err(ActionError::EndOfExercise),
        Act::Write(Written::End) => Ok(room.role.check(Right::EndGame)?),
        Act::Change(_) => check_rewrite(live, room),
        Act::Write(Written::Correction(..)) if live.is_over() && live.header().dice.is_real() => {
            check_rewrite(live, room)?;
            Err(ActionError::CorrectionAfterEnd)
        }
        Act::Write(Written::Correction(..) | Written::Reset(_)) => {
            room.role.check(Right::KeepScore)?;
            viewer.may_move(live)
        }
        Act::Write(Written::Step(step)) => {
            viewer.may_move(live)?;
            if step.mv == Move::Forfeit && !room.own_seats.has(live.game().seat()) {
                room.role.check(Right::ForfeitForAnother)?;
            }
            Ok(())
        }
    }
}

/// Checks the right to undo or change an entry.
fn check_rewrite(live: &LiveGame, room: &RoomState) -> Result<(), ActionError> {
    room.role.check(Right::KeepScore)?;
    let is_another = |seat: Seat| live.header().is_person(seat) && !room.own_seats.has(seat);
    if live.game().winner().is_some_and(is_another) {
        room.role.check(Right::RewriteAnothersWin)?;
    }
    Ok(())
}

/// A scorepad has no rolling on, so it says what to write for a turn that is too small.
fn explain(error: WriteError, record: &Record) -> ActionError {
    match error {
        WriteError::Table(TableError::Rules(Refusal::NotIn { pot, need }))
            if record.header.is_scorepad() =>
        {
            ActionError::ShortOfOpening { pot, need }
        }
        error => error.into(),
    }
}

fn question(record: &Record, written: Written, after: &View) -> Option<String> {
    let name = |seat: Seat| record.header.name(seat);
    let up = name(record.game().seat());
    let doubts = match written {
        Written::End => return Some(questions::end(&record.header, after.game())),
        Written::Reset(_) => return Some(questions::reset(name(after.game().seat()))),
        Written::Correction(..) => return None,
        Written::Step(step) => match step.mv {
            Move::Forfeit => return Some(questions::forfeit(up)),
            Move::Write(Entry::Banked(points)) => doubts(record, points),
            Move::Write(Entry::Stole(points)) => {
                let mut doubts = doubts(record, points);
                if record.history.pot_owner().is_none() {
                    doubts.push(questions::NO_FARKLE.into());
                }
                doubts
            }
            _ => return None,
        },
    };
    (!doubts.is_empty()).then(|| questions::write_anyway(&doubts, up))
}

/// The reasons to think that these points are a slip.
fn doubts(record: &Record, points: Points) -> Vec<String> {
    let rules = record.header.rules.settings();
    let mut doubts = Vec::new();
    if !points.is_multiple_of(rules.step()) {
        doubts.push(questions::odd_points(points));
    }
    if 2 * points >= rules.target {
        doubts.push(questions::large_turn(points));
    }
    doubts
}

/// Takes back the last thing that a person did, and any moves of AIs after it.
pub(crate) fn undo(session: &Session, viewer: &Viewer) -> Result<(), ActionError> {
    let room = viewer.room_state().unwrap_or_default();
    session.update(|live| {
        let record = live.record();
        if !record.header.dice.is_real() {
            return Err(ActionError::UndoNeedsRealDice);
        }
        check_rewrite(live, &room)?;
        let (act, count) = record.last_act(live.is_hosted()).ok_or(ActionError::NothingToUndo)?;
        let changes_seats =
            matches!(act, LastAct::Step(index) if record.steps()[index].is_seat_change());
        if changes_seats && live.is_hosted() {
            return Err(ActionError::UndoOfHostedSeats);
        }
        let mut since = record.steps().iter().rev().take(count - 1);
        let words = change::taken_back(record, act, since.any(|step| step.removed().is_none()));
        live.take_back(count, words);
        Ok(())
    })
}

//! The scorepad as it would be on paper: a row for each round, and in it each seat's entries.

use std::ops::RangeInclusive;

use super::marks::{self, EntryKind, Mark, MarkKind};
use super::{Place, Record};
use crate::rules::{Score, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SheetRow {
    /// A round, or the part of one before or after a reset. Round 0 holds the starting scores.
    Round {
        round: u64,
        entries: Vec<SheetEntry>,
    },
    Reset {
        is_struck: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SheetEntry {
    pub seat: Seat,
    pub kind: EntryKind,
    pub points: Score,
    /// `None` if it follows from other entries, and so cannot be changed.
    pub place: Option<Place>,
    /// Whether a change has left it not counting.
    pub is_struck: bool,
}

impl SheetRow {
    pub fn entries(&self) -> &[SheetEntry] {
        match self {
            Self::Round { entries, .. } => entries,
            Self::Reset { .. } => &[],
        }
    }

    /// Whether it is a row of starting scores that are all 0.
    pub fn is_blank_start(&self) -> bool {
        matches!(self, Self::Round { round: 0, entries } if entries.iter().all(|entry| entry.points == 0))
    }
}

/// The entries of the last row, which is added unless it is already one of this round.
fn last_row(rows: &mut Vec<SheetRow>, round: u64) -> &mut Vec<SheetEntry> {
    if !matches!(rows.last(), Some(SheetRow::Round { round: last, .. }) if *last == round) {
        rows.push(SheetRow::Round { round, entries: Vec::new() });
    }
    match rows.last_mut() {
        Some(SheetRow::Round { entries, .. }) => entries,
        _ => unreachable!("the last row is a round's"),
    }
}

fn find_entry(rows: &mut [SheetRow], place: Place) -> Option<&mut SheetEntry> {
    rows.iter_mut().rev().find_map(|row| match row {
        SheetRow::Round { entries, .. } => {
            entries.iter_mut().find(|entry| entry.place == Some(place))
        }
        SheetRow::Reset { .. } => None,
    })
}

impl Record {
    /// The rows of some rounds, after the first `steps` steps. A game that goes on ends with a row for
    /// the turn in play, which may be empty.
    pub(crate) fn sheet(&self, steps: usize, rounds: RangeInclusive<u64>) -> Vec<SheetRow> {
        let mut rows = Vec::new();
        if rounds.contains(&0) {
            let start = self.start().game().scorepad();
            last_row(&mut rows, 0).extend(start.seats().map(|seat| SheetEntry {
                seat,
                kind: EntryKind::Start,
                points: start.score(seat),
                place: Some(Place::start(seat)),
                is_struck: false,
            }));
        }

        let marks = &self.history.marks;
        let marks = &marks[..marks.partition_point(|mark| mark.step < steps)];
        for mark in &marks[marks.partition_point(|mark| mark.round < *rounds.start())..] {
            if let MarkKind::Amendment { of, .. } = mark.kind {
                if let Some(entry) = find_entry(&mut rows, of) {
                    entry.points = entry.points.saturating_add(mark.points);
                }
            } else if rounds.contains(&mark.round) {
                self.add_to_sheet(&mut rows, mark);
            }
        }
        if steps == self.history.len() {
            for mark in self.journal.set_aside.iter().filter(|mark| rounds.contains(&mark.round)) {
                self.add_to_sheet(&mut rows, mark);
            }
        }

        let view = self.history.view_at(steps);
        if view.game().winner().is_none() && rounds.contains(&view.game().round()) {
            last_row(&mut rows, view.game().round());
        }
        rows
    }

    fn add_to_sheet(&self, rows: &mut Vec<SheetRow>, mark: &Mark) {
        let is_struck = mark.step >= self.history.len();
        let kind = match mark.kind {
            MarkKind::Entry(kind) => kind,
            MarkKind::Reset => {
                rows.push(SheetRow::Reset { is_struck });
                return;
            }
            MarkKind::Amendment { .. } => return,
        };
        let entry = SheetEntry {
            seat: mark.seat,
            kind,
            points: mark.points,
            place: mark.place(),
            is_struck,
        };
        let row = last_row(rows, mark.round);
        match self.journal.under_opening.get(&mark.step) {
            Some(&points) => {
                row.push(SheetEntry { kind: EntryKind::Banked, points, is_struck: true, ..entry });
                // As a farkle it may be the third in a row, which costs points.
                if entry.points != 0 {
                    row.push(SheetEntry { place: None, ..entry });
                }
            }
            None => row.push(entry),
        }
    }

    /// The round in whose row an entry stands. `None` if there is no such entry.
    pub(crate) fn round_of(&self, place: Place) -> Option<u64> {
        if place.round == 0 && place.seat.index() < self.journal.start.scores().len() {
            return Some(0);
        }
        let mark =
            marks::find(&self.history.marks, place).or(marks::find(&self.journal.set_aside, place));
        mark.map(|mark| mark.round)
    }

    pub(crate) fn entry(&self, place: Place) -> Option<SheetEntry> {
        let round = self.round_of(place)?;
        find_entry(&mut self.sheet(self.history.len(), round..=round), place).copied()
    }
}

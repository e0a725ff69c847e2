//! What can be read off the marks on the paper.

use std::collections::HashMap;

use super::marks::{EntryKind, Mark, MarkKind};
use super::{History, Place};
use crate::rules::{Score, Seat, SeatSet};

/// What a turn scored, less any penalty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BankedTurn {
    pub step: usize,
    pub round: u64,
    pub seat: Seat,
    pub points: Score,
}

impl History {
    /// Each turn from the step with index `first` on, as it stands after any amendments.
    pub fn turns(&self, first: usize) -> impl Iterator<Item = BankedTurn> {
        let mut added: HashMap<(Seat, u64), Score> = HashMap::new();
        for mark in &self.marks {
            if let MarkKind::Amendment { of, .. } = mark.kind {
                *added.entry((of.seat, of.round)).or_default() += mark.points;
            }
        }
        let turns = self.marks.iter().filter(move |mark| mark.is_turn() && mark.step >= first);
        turns.map(move |&Mark { step, round, seat, points, .. }| {
            let added = added.get(&(seat, round)).copied().unwrap_or(0);
            BankedTurn { step, round, seat, points: points.saturating_add(added) }
        })
    }

    /// The last entry that was written and can be changed.
    pub fn latest_place(&self) -> Option<Place> {
        self.marks.iter().rev().find_map(Mark::place)
    }

    /// Whether a seat got in by its own play, and not merely through a starting or corrected score.
    pub(super) fn has_got_in(&self, seat: Seat) -> bool {
        for mark in self.marks.iter().rev() {
            match mark.kind {
                MarkKind::Entry(EntryKind::Banked | EntryKind::Steal(_)) if mark.seat == seat => {
                    return true;
                }
                MarkKind::Reset if !self.game().rules().settings().reset_leaves_in => return false,
                _ => {}
            }
        }
        let start = self.start().game().scorepad();
        start.is_in(seat) && start.score(seat) <= 0
    }

    /// The seats that have just farkled one after another, the latest first. It goes back at most once
    /// round the table.
    fn latest_farkles(&self) -> Vec<Seat> {
        let mut seats = Vec::new();
        for mark in self.marks.iter().rev() {
            match mark.kind {
                MarkKind::Entry(EntryKind::Farkle | EntryKind::FarkledOut)
                    if !seats.contains(&mark.seat) =>
                {
                    seats.push(mark.seat);
                }
                MarkKind::Entry(EntryKind::Start | EntryKind::Share | EntryKind::Correction)
                | MarkKind::Amendment { .. } => {}
                MarkKind::Entry(_) | MarkKind::Reset => break,
            }
        }
        seats
    }

    /// Whose pot a steal or a reset would be about: the first of the farkles just written. `None` if
    /// nobody who takes turns has just farkled.
    pub fn pot_owner(&self) -> Option<Seat> {
        let taking_turns = self.game().scorepad().taking_turns();
        self.latest_farkles().into_iter().rfind(|seat| taking_turns.has(*seat))
    }

    /// Who has the highest score, and of several, who has had it longest. `None` if no score is above 0.
    pub fn front_runner(&self) -> Option<Seat> {
        let pad = self.game().scorepad();
        let mut level: SeatSet = pad.highest();
        for mark in self.marks.iter().rev() {
            if level.len() <= 1 {
                break;
            }
            if mark.points != 0 && !matches!(mark.kind, MarkKind::Amendment { is_wiped: true, .. })
            {
                level = level.without(mark.seat);
            }
        }
        // Any that are still level have been so from the start.
        level.iter().min_by_key(|seat| pad.place(*seat))
    }
}

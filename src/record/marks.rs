//! What a game's events write on the paper.

use super::{Part, Place};
use crate::rules::{Event, Score, Seat, as_score};

/// One thing that is written on the paper.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// The index of the step that wrote it, and the round in which that was.
    pub step: usize,
    pub round: u64,
    pub seat: Seat,
    pub kind: MarkKind,
    /// What it adds to the seat's total.
    pub points: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MarkKind {
    Entry(EntryKind),
    /// An `amend` line, which adds to an earlier entry. If that `is_wiped`, no total has changed.
    Amendment {
        of: Place,
        is_wiped: bool,
    },
    Reset,
}

/// What a number on the paper stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    Start,
    Banked,
    /// A farkle or a failed steal. Its points are any penalty for the third in a row.
    Farkle,
    FarkledOut,
    /// With its number among the seat's steals in that round, counted from 1.
    Steal(u64),
    /// A share of another player's shortfall.
    Share,
    /// A correction of the total.
    Correction,
}

impl Mark {
    /// `None` for what only follows from other entries, and so cannot be changed.
    pub fn place(&self) -> Option<Place> {
        let MarkKind::Entry(kind) = self.kind else { return None };
        let part = match kind {
            EntryKind::Start => return Some(Place::start(self.seat)),
            EntryKind::Banked | EntryKind::Farkle | EntryKind::FarkledOut => Part::Turn,
            EntryKind::Steal(number) => Part::Steal(number),
            EntryKind::Share | EntryKind::Correction => return None,
        };
        Some(Place { seat: self.seat, round: self.round, part })
    }

    pub fn is_turn(&self) -> bool {
        self.place().is_some_and(|place| place.part == Part::Turn)
    }

    /// Adds what an event writes on the paper. `step` and `round` are those in which it happened.
    pub fn note(marks: &mut Vec<Self>, step: usize, round: u64, event: &Event) {
        let entry =
            |seat, kind, points| Self { step, round, seat, kind: MarkKind::Entry(kind), points };
        let mark = match *event {
            Event::Stayed { seat, pot, .. } => entry(seat, EntryKind::Banked, as_score(pot)),
            Event::Farkled { seat, .. } | Event::StealFailed { seat } => {
                entry(seat, EntryKind::Farkle, 0)
            }
            Event::FarkledOut { paid, .. } | Event::ThirdFarkle { paid, .. } => {
                if let Some(turn) = marks.iter_mut().rfind(|mark| mark.is_turn()) {
                    turn.points -= as_score(paid);
                    if matches!(event, Event::FarkledOut { .. }) {
                        turn.kind = MarkKind::Entry(EntryKind::FarkledOut);
                    }
                }
                return;
            }
            Event::Stole { seat, pot, .. } => {
                let latest =
                    marks.iter().rfind(|mark| mark.place().is_some_and(|place| place.round > 0));
                let earlier = match latest.and_then(Self::place) {
                    Some(Place { seat: thief, round: then, part: Part::Steal(number) })
                        if thief == seat && then == round =>
                    {
                        number
                    }
                    _ => 0,
                };
                entry(seat, EntryKind::Steal(earlier + 1), as_score(pot))
            }
            Event::Shortfall { seat, change, .. } => entry(seat, EntryKind::Share, change),
            Event::Corrected { seat, before, score } => {
                entry(seat, EntryKind::Correction, score.saturating_sub(before))
            }
            Event::Amended { seat, round: amended, change, is_wiped, .. } => {
                let kind = match amended_place(marks, seat, amended) {
                    Some(of) => MarkKind::Amendment { of, is_wiped },
                    None if is_wiped => return,
                    None => MarkKind::Entry(EntryKind::Correction),
                };
                Self { step, round, seat, kind, points: change }
            }
            Event::Joined { seat, score } => entry(seat, EntryKind::Start, score),
            Event::Reset { seat, .. } => {
                Self { step, round, seat, kind: MarkKind::Reset, points: 0 }
            }
            Event::Turn { .. }
            | Event::Threw { .. }
            | Event::Kept { .. }
            | Event::HotDice { .. }
            | Event::Overshot { .. }
            | Event::Carried { .. }
            | Event::Offered { .. }
            | Event::NoOffer { .. }
            | Event::Passed { .. }
            | Event::SatOut { .. }
            | Event::SatIn { .. }
            | Event::Replaced { .. }
            | Event::Removed { .. }
            | Event::Forfeited { .. }
            | Event::LastRound { .. }
            | Event::Ended { .. }
            | Event::Won { .. } => return,
        };
        marks.push(mark);
    }
}

/// The mark of an entry. A starting score has one only if it is a latecomer's.
pub(super) fn find(marks: &[Mark], place: Place) -> Option<&Mark> {
    let from_its_round = &marks[marks.partition_point(|mark| mark.round < place.round)..];
    let may_be_it = |mark: &&Mark| place.part == Part::Start || mark.round == place.round;
    from_its_round.iter().take_while(may_be_it).find(|mark| mark.place() == Some(place))
}

/// The entry that an `amend` line adds to, since the line names only a seat and a round.
pub(super) fn amended_place(marks: &[Mark], seat: Seat, round: u64) -> Option<Place> {
    if round == 0 {
        return Some(Place::start(seat));
    }
    let places = [Part::Turn, Part::Steal(1)].map(|part| Place { seat, round, part });
    places.into_iter().find(|place| find(marks, *place).is_some())
}

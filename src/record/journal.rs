//! All that was put on a record, as it was given.
//!
//! The journal is what a game's file says. Its history is worked out from it, and is worked out again
//! when an entry is changed, so that the game is the one that the right entry would have given.

use std::collections::BTreeMap;

use super::marks::Mark;
use super::{Change, History};
use crate::rules::{Entry, MAX_POINTS, Move, Refusal, Score, Scorepad, Seat};
use crate::table::{Step, View};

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
                if score > 0 && score.unsigned_abs() > MAX_POINTS {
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

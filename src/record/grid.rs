//! The scorepad as it would be on paper: a row for each round, and in it what each seat scored.

use std::collections::HashMap;

use super::History;
use crate::rules::{Amendment, Event, Score, Seat, as_score};

/// One thing that is written on the paper.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub step: usize,
    round: u64,
    seat: Seat,
    kind: MarkKind,
    points: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MarkKind {
    /// What a turn banked, less any penalty.
    Turn,
    /// A steal, a share of a shortfall, or a correction of the total.
    Other,
    /// A change to the cell in this round. A latecomer's starting score is stored as a change to round 0.
    Amendment(u64),
    Reset,
}

impl Mark {
    /// Adds what an event writes on the paper. `step` and `round` are those in which it happened.
    pub fn note(marks: &mut Vec<Self>, step: usize, round: u64, event: &Event) {
        let (seat, kind, points) = match *event {
            Event::Stayed { seat, pot, .. } => (seat, MarkKind::Turn, as_score(pot)),
            Event::Farkled { seat, .. } | Event::StealFailed { seat } => (seat, MarkKind::Turn, 0),
            Event::FarkledOut { paid, .. } | Event::ThirdFarkle { paid, .. } => {
                let turn = marks.iter_mut().rfind(|mark| mark.kind == MarkKind::Turn);
                return turn.into_iter().for_each(|turn| turn.points -= as_score(paid));
            }
            Event::Stole { seat, pot, .. } => (seat, MarkKind::Other, as_score(pot)),
            Event::Shortfall { seat, change, .. } => (seat, MarkKind::Other, change),
            Event::Corrected { seat, before, score } => {
                (seat, MarkKind::Other, score.saturating_sub(before))
            }
            Event::Amended { seat, round, change, .. } => {
                (seat, MarkKind::Amendment(round), change)
            }
            Event::Joined { seat, score } if score != 0 => (seat, MarkKind::Amendment(0), score),
            Event::Reset { seat, .. } => (seat, MarkKind::Reset, 0),
            _ => return,
        };
        marks.push(Self { step, round, seat, kind, points });
    }
}

/// A round, or the part of one before or after a reset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GridRow {
    /// 0 for the starting scores.
    pub round: u64,
    /// By seat. `None` where nothing is written.
    pub cells: Vec<Option<Score>>,
    pub ends_in_reset: bool,
}

/// What a turn scored, less any penalty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BankedTurn {
    pub step: usize,
    pub round: u64,
    pub seat: Seat,
    pub points: Score,
}

/// The index of the row that holds a seat's cell for a round.
fn find_cell(rows: &[GridRow], seat: Seat, round: u64) -> Option<usize> {
    let mut parts = rows.partition_point(|row| row.round < round)
        ..rows.partition_point(|row| row.round <= round);
    parts.clone().rfind(|at| rows[*at].cells[seat].is_some()).or(parts.next_back())
}

impl History {
    /// The rows after the first `steps` steps, from the round `first` on. The last is the round in play.
    pub fn grid(&self, steps: usize, first: u64) -> Vec<GridRow> {
        let view = self.view_at(steps);
        let (game, start) = (view.game(), self.start().game().scorepad());
        let blank = |round| GridRow {
            round,
            cells: vec![None; game.scorepad().scores().len()],
            ends_in_reset: false,
        };
        let reach = |rows: &mut Vec<GridRow>, round| {
            rows.extend((rows[rows.len() - 1].round + 1..=round).map(blank))
        };
        let mut rows = vec![blank(first)];
        for seat in start.seats().filter(|seat| first == 0 && start.score(*seat) != 0) {
            rows[0].cells[seat] = Some(start.score(seat));
        }

        let marks = &self.marks[..self.marks.partition_point(|mark| mark.step < steps)];
        for mark in &marks[marks.partition_point(|mark| mark.round < first)..] {
            reach(&mut rows, mark.round);
            let last = rows.len() - 1;
            let at = match mark.kind {
                MarkKind::Turn | MarkKind::Other => Some(last),
                MarkKind::Amendment(round) => find_cell(&rows, mark.seat, round),
                MarkKind::Reset => {
                    rows[last].ends_in_reset = true;
                    rows.push(blank(mark.round));
                    None
                }
            };
            if let Some(cell) = at.map(|at| &mut rows[at].cells[mark.seat]) {
                *cell = Some(cell.unwrap_or(0).saturating_add(mark.points));
            }
        }
        reach(&mut rows, game.round());
        without_blank_parts(rows)
    }

    /// The amendment that makes a seat's cell for a round hold `points`. `None` if nothing is written there.
    pub fn amendment(&self, seat: Seat, round: u64, points: Score) -> Option<Amendment> {
        let (rows, game) = (self.grid(self.len(), 0), self.game());
        let at = find_cell(&rows, seat, round)?;
        let change = points.saturating_sub(rows[at].cells[seat]?);
        let since_reset = rows.iter().rposition(|row| row.ends_in_reset).map_or(0, |last| last + 1);
        let has_other_points =
            (since_reset..rows.len()).any(|other| other != at && rows[other].cells[seat] > Some(0));
        let was_in = if since_reset == 0 {
            self.start().game().scorepad().is_in(seat) && round > 0
        } else {
            game.rules().settings().reset_leaves_in
        };
        Some(Amendment {
            seat,
            round: round.try_into().ok()?,
            change: change.try_into().ok()?,
            is_wiped: at < since_reset,
            leaves_out: at >= since_reset && points <= 0 && !has_other_points && !was_in,
        })
    }

    /// Each turn from the step with index `first` on, as it stands after any amendments.
    pub fn turns(&self, first: usize) -> impl Iterator<Item = BankedTurn> {
        let mut changes: HashMap<(Seat, u64), Score> = HashMap::new();
        for mark in &self.marks {
            if let MarkKind::Amendment(round) = mark.kind {
                *changes.entry((mark.seat, round)).or_default() += mark.points;
            }
        }
        let turns =
            self.marks.iter().filter(move |mark| mark.kind == MarkKind::Turn && mark.step >= first);
        turns.map(move |&Mark { step, round, seat, points, .. }| {
            let change = changes.get(&(seat, round)).copied().unwrap_or(0);
            BankedTurn { step, round, seat, points: points.saturating_add(change) }
        })
    }
}

/// Drops a blank row of starting scores, and the blank side of a reset that fell between two rounds.
fn without_blank_parts(rows: Vec<GridRow>) -> Vec<GridRow> {
    let (last, mut kept) = (rows.len() - 1, Vec::<GridRow>::new());
    for (at, row) in rows.into_iter().enumerate() {
        let is_blank = at < last && row.cells.iter().all(Option::is_none);
        match kept.last_mut() {
            Some(above) if is_blank && (row.ends_in_reset || above.round == row.round) => {
                above.ends_in_reset = true
            }
            None if is_blank && row.round == 0 => {}
            _ => kept.push(row),
        }
    }
    kept
}

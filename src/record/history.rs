//! A game's steps, with quick access to any moment in it.

use super::Moment;
use super::marks::{Mark, MarkKind};
use crate::rules::{Event, Game, Score};
use crate::table::{ReplayTable, Step, Table, TableError, View};

/// Steps between saved views: any moment is at most this many steps of replay away.
const STRIDE: usize = 16;

/// Every step of a game so far.
#[derive(Clone, Debug)]
pub(crate) struct History {
    steps: Vec<Step>,
    /// The view before each `STRIDE`th step.
    checkpoints: Vec<View>,
    now: ReplayTable,
    /// All seats' scores at the start, and at the end of each finished round.
    rounds: Vec<Box<[Score]>>,
    /// What has been written on the paper, in order.
    pub(super) marks: Vec<Mark>,
}

/// When a reset happened. The scores at the end of its round may not reveal it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reset {
    pub step: usize,
    pub round: u64,
}

impl History {
    pub fn new(start: View) -> Self {
        Self {
            steps: Vec::new(),
            checkpoints: vec![start.clone()],
            rounds: vec![start.game().scorepad().scores().into()],
            now: Table::resume(start, ()),
            marks: Vec::new(),
        }
    }

    pub fn start(&self) -> &View {
        &self.checkpoints[0]
    }

    pub fn view(&self) -> &View {
        self.now.view()
    }

    pub fn game(&self) -> &Game {
        self.now.game()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// The scores at the end of `round`, counted from 1; round 0 gives the starting scores. The
    /// round must be over. Seats that joined later are missing.
    pub fn after_round(&self, round: usize) -> &[Score] {
        &self.rounds[round]
    }

    /// The resets in the first `len` steps.
    pub fn resets(&self, len: usize) -> impl Iterator<Item = Reset> {
        let marks = &self.marks[..self.marks_before(len)];
        let resets = marks.iter().filter(|mark| mark.kind == MarkKind::Reset);
        resets.map(|mark| Reset { step: mark.step, round: mark.round })
    }

    /// The step of the last reset in the first `len` steps, if it was in `round` or later. Every frame asks
    /// this, so it reads no earlier round.
    pub fn last_reset_since(&self, round: u64, len: usize) -> Option<usize> {
        let marks = &self.marks[..self.marks_before(len)];
        let mut recent = marks.iter().rev().take_while(|mark| mark.round >= round);
        recent.find(|mark| mark.kind == MarkKind::Reset).map(|mark| mark.step)
    }

    /// How many marks the first `len` steps wrote.
    fn marks_before(&self, len: usize) -> usize {
        self.marks.partition_point(|mark| mark.step < len)
    }

    pub(super) fn push(&mut self, step: Step) -> Result<(), TableError> {
        let round = self.game().round();
        let index = self.len();
        self.now.replay(step, |event| Mark::note(&mut self.marks, index, round, &event))?;
        self.steps.push(step);
        if self.game().round() > round {
            self.rounds.push(self.now.game().scorepad().scores().into());
        }
        if self.len().is_multiple_of(STRIDE) {
            self.checkpoints.push(self.view().clone());
        }
        Ok(())
    }

    /// From here on, nobody throws real dice. The earlier steps stay as they were made, since a written turn
    /// can be replayed only at a seat that has real dice.
    pub fn disable_real_dice(&mut self) {
        self.now = Table::resume(self.view().clone().without_real_dice(), ());
    }

    /// Takes back all but the first `len` steps.
    pub(super) fn truncate(&mut self, len: usize) {
        self.now = self.table_at(len);
        self.steps.truncate(len);
        self.marks.truncate(self.marks_before(len));
        self.checkpoints.truncate(len / STRIDE + 1);
        self.rounds.truncate(self.now.game().round() as usize);
    }

    /// The table after the first `len` steps.
    pub fn view_at(&self, len: usize) -> View {
        self.table_at(len).into_view()
    }

    fn table_at(&self, len: usize) -> ReplayTable {
        let mut table = Table::resume(self.checkpoints[len / STRIDE].clone(), ());
        for step in &self.steps[len / STRIDE * STRIDE..len] {
            replay_known(&mut table, *step, drop);
        }
        table
    }

    /// Replays the steps from index `first` on, and passes each event to `on_event` after its step's index.
    pub fn for_each_event(&self, first: usize, mut on_event: impl FnMut(usize, Event)) {
        let mut table = self.table_at(first);
        for (index, step) in (first..).zip(&self.steps[first..]) {
            replay_known(&mut table, *step, |event| on_event(index, event));
        }
    }

    /// Each step from index `first` on, with the view before that step.
    pub fn walk(&self, first: usize) -> impl Iterator<Item = (View, Step)> {
        let mut table = self.table_at(first);
        self.steps[first..].iter().map(move |step| {
            let before = table.view().clone();
            replay_known(&mut table, *step, drop);
            (before, *step)
        })
    }

    /// The [`Moment`] of each step from index `first` on.
    pub fn moments(&self, first: usize) -> impl Iterator<Item = Moment> {
        let mut table = self.table_at(first);
        (first..).zip(&self.steps[first..]).map(move |(index, &step)| {
            let before = table.view().clone();
            let mut events = Vec::new();
            replay_known(&mut table, step, |event| events.push(event));
            Moment::new(index, step, before, table.view().clone(), events)
        })
    }

    /// The moment of step `len - 1`, or `None` if `len` is 0.
    pub fn last_moment(&self, len: usize) -> Option<Moment> {
        self.moments(len.checked_sub(1)?).next()
    }
}

fn replay_known(table: &mut ReplayTable, step: Step, on_event: impl FnMut(Event)) {
    table.replay(step, on_event).expect("a history holds only steps that were played");
}

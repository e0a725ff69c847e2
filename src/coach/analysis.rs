//! A game to look back on: its review, and its replay with the chances, the mistakes and hints.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{Mistake, Review};
use crate::record::{Assist, Record};
use crate::rules::Refusal;
use crate::solver::{Advice, Advisor, Engine, WaitForSolver};
use crate::table::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error("a daily game has no hints until it is over")]
    DailyUnfinished,
    #[error("there is no mistake to go to")]
    NoMistakes,
    #[error("a hosted game can be played on only from its record")]
    PlayOnAtHome,
    #[error("{}", Refusal::GameOver)]
    GameOver,
    #[error("nobody is to play here: the game waits for someone to sit in")]
    Waiting,
}

/// Which view of an analysis opens first. A person can switch from either to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnalysisView {
    Review,
    Replay,
}

pub(crate) struct Analysis {
    pub record: Record,
    /// Whether a new game may be started from a position in this one. False at a hosted table.
    pub allows_play_on: bool,
    engine: Arc<Engine>,
    wait_for_solver: WaitForSolver,
    review: OnceLock<Review>,
    /// The positions at which a hint has been asked for, each as the number of steps before it.
    hinted: Mutex<HashSet<usize>>,
}

impl Analysis {
    pub fn new(record: Record, allows_play_on: bool, wait_for_solver: WaitForSolver) -> Arc<Self> {
        let engine = Engine::shared(&record.header.rules);
        Arc::new(Self {
            record,
            allows_play_on,
            engine,
            wait_for_solver,
            review: OnceLock::new(),
            hinted: Mutex::default(),
        })
    }

    pub fn advisor(&self) -> Advisor {
        Advisor::with(self.wait_for_solver).using(self.engine.clone())
    }

    /// The review. The first call computes it, and other callers wait for that result.
    pub fn review(&self) -> &Review {
        self.review_with_progress(|_, _| ())
    }

    /// The same. If this call computes it, `progress` is told how much is done and how much there is to do.
    pub fn review_with_progress(&self, progress: impl Fn(usize, usize)) -> &Review {
        self.review.get_or_init(|| Review::in_full(&self.record, &mut self.advisor(), progress))
    }

    /// The review, or `None` if it has not been computed yet. Never blocks.
    pub fn reviewed(&self) -> Option<&Review> {
        self.review.get()
    }

    /// The mistake made at index `step`. `None` if that move was no mistake, or if the review is not ready.
    pub fn mistake_at(&self, step: usize) -> Option<&Mistake> {
        self.reviewed()?.mistakes.iter().find(|mistake| mistake.step == step)
    }

    /// The step of the first of [`Review::pupils_mistakes`] at or after `from`, wrapping round to the start.
    pub fn next_mistake(&self, from: usize) -> Result<usize, AnalysisError> {
        let steps = || self.review().pupils_mistakes(&self.record).map(|mistake| mistake.step);
        steps().find(|step| *step >= from).or(steps().next()).ok_or(AnalysisError::NoMistakes)
    }

    /// The table after `steps` steps. Fails if the game is over there, or if the record allows no hints.
    fn undecided(&self, steps: usize) -> Result<View, AnalysisError> {
        if !self.record.allows_hints() {
            return Err(AnalysisError::DailyUnfinished);
        }
        let view = self.record.history.view_at(steps);
        match view.game().winner() {
            Some(_) => Err(AnalysisError::GameOver),
            None if view.game().is_waiting() => Err(AnalysisError::Waiting),
            None => Ok(view),
        }
    }

    pub fn hint(
        &self,
        advisor: &mut Advisor,
        steps: usize,
    ) -> Result<(View, Advice), AnalysisError> {
        let view = self.undecided(steps)?;
        let advice = advisor.advise(&view);
        self.hinted.lock().insert(steps);
        Ok((view, advice))
    }

    /// A record of the first `steps` steps, to play on from. If the replay has shown the best move
    /// there, the next decision is marked as hinted.
    pub fn branch(&self, steps: usize) -> Record {
        let mut record = self.record.up_to(steps);
        let was_hinted = self.hinted.lock().contains(&steps);
        if was_hinted || self.mistake_at(steps).is_some() {
            record.assist(Assist::Hint);
        }
        record
    }

    /// Checks that a new game may start after `steps` steps, and returns `steps` unchanged.
    pub fn play_on(&self, steps: usize) -> Result<usize, AnalysisError> {
        self.undecided(steps)?;
        if self.allows_play_on { Ok(steps) } else { Err(AnalysisError::PlayOnAtHome) }
    }
}

//! `farkle learn`: a record to be played again, whose comments are the coach's words.

use super::{Denial, Live, Speed};
use crate::record::Record;
use crate::rules::{Game, Refusal};
use crate::table::{Decision, Step};

const SCRIPT: &str = include_str!("../../assets/lesson.farkle");

pub(crate) struct Lesson {
    steps: Vec<Step>,
    /// What is said before each step, and after the last.
    coaching: Vec<String>,
}

impl Lesson {
    /// The lesson at its beginning. It is no game of the player's, so it is not saved.
    pub fn begin(speed: Speed) -> Result<Live, String> {
        let script = Record::parse(SCRIPT.as_bytes()).map_err(|bad| bad.to_string())?;
        let mut coaching = vec![String::new()];
        for line in SCRIPT.lines() {
            match (line.split_once(' ').unwrap_or((line, "")), coaching.last_mut()) {
                (("#", words), Some(said)) => *said = format!("{said} {words}").trim().to_owned(),
                (("roll" | "stay" | "steal" | "pass", _), _) => coaching.push(String::new()),
                _ => {}
            }
        }
        let live = Live::new(Record::new(script.header.clone())?, speed);
        Ok(live.taught(Self { steps: script.steps().to_vec(), coaching }))
    }

    pub(super) fn step(&self, index: usize) -> Option<Step> {
        self.steps.get(index).copied()
    }

    pub(super) fn coach(&self, index: usize) -> Option<&str> {
        self.coaching.get(index).map(String::as_str).filter(|said| !said.is_empty())
    }

    /// The set step, if the decision is the one that the lesson asks for.
    pub(super) fn allow(
        &self,
        index: usize,
        game: &Game,
        decision: Decision,
    ) -> Result<Step, Denial> {
        match self.step(index) {
            Some(step) if step.decision() == decision => Ok(step),
            Some(step) => Err(Denial::OffScript(Box::new(game.clone()), step.decision())),
            None => Err(Refusal::GameOver.into()),
        }
    }
}

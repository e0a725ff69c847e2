//! The game in sentences. Both front ends say these, so they explain it alike.

mod advice;
pub(crate) mod chart;
mod denial;
mod help;
mod narrate;
mod notice;
mod review;
mod situation;

pub(crate) use advice::{describe, hint, question};
pub(crate) use denial::denial;
pub(crate) use help::actions;
pub(crate) use narrate::{game_summary, narrate, standings, whole_set};
pub(crate) use notice::{halt, notice};
pub(crate) use review::{review, review_chart};
pub(crate) use situation::{Choice, Situation};

/// How a line should feel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
    Big,
    Gods,
    /// From outside the game: chat and notices.
    Aside,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub tone: Tone,
    pub text: String,
}

impl Line {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into() }
    }
}

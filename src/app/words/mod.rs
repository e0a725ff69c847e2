//! Every sentence about the game. Both front ends use these, so their wording agrees.

mod advice;
pub(crate) mod backup;
pub(crate) mod change;
mod coaching;
pub(crate) mod daily;
mod dice;
mod ending;
pub(crate) mod exercise;
pub(crate) mod gods;
mod help;
pub(crate) mod home;
pub(crate) mod league;
mod moment_card;
mod name_cells;
mod narrate;
mod news;
mod notice;
pub(crate) mod people;
mod person;
mod prayer_reason;
pub(crate) mod questions;
mod race;
mod reason;
pub(crate) mod review;
pub(crate) mod review_picture;
pub(crate) mod review_summary;
pub(crate) mod rules;
pub(crate) mod saved_game;
pub(crate) mod sayings;
pub(crate) mod scorepad;
mod settings;
mod situation;
pub(crate) mod spoken;
mod standings;
mod stats;
pub(crate) mod study_card;
mod turn_summary;
mod voice;

pub(crate) use advice::{
    CORRECT_WHAT, Doubt, REMOVE_WHOM, SAY, WRITE_WHAT, ask_for_faces, describe, doubt, facing,
    hint, leaving, next_keep, play_again, position, tip,
};
pub(crate) use coaching::habit;
pub(crate) use dice::{dice, keep, whole_set};
pub(crate) use ending::{Ending, Mood, result};
pub(crate) use help::{ANY_KEY, CHANGE, END, HOW_TO_GET_HELP, REAL_DICE, REPEAT, digit_keys, take};
pub(crate) use moment_card::MomentCard;
pub(crate) use narrate::narrate;
pub(crate) use news::{Commentary, SPOKEN_LOG, recent_log, welcome};
pub(crate) use notice::{
    COPY, STAYS_AWAKE, alert, deleted, halt, notice, outside_league, restoring, saved, seed_lines,
};
pub(crate) use person::person;
pub(crate) use race::race;
pub(crate) use reason::{hint_reason, reason};
pub(crate) use settings::setting;
pub(crate) use situation::{Choice, Situation};
pub(crate) use standings::{
    leading_scores, series, series_sentence, series_wins, series_with, standings, status, story,
};
pub(crate) use stats::{NO_GAMES, book, stats_in_detail};
pub(crate) use turn_summary::{TurnLine, headlines, outcome, threat, tie};
pub(crate) use voice::remark;

/// The mood of a line, from which a front end picks its style.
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

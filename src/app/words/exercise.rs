//! The text shown around a lesson or a practice drill.

use itertools::Itertools;

use super::coaching::fix;
use super::review::{comparison, mistake};
use crate::coach::{Dilemma, Drill, Habit, Origin, Practice};
use crate::session::LiveGame;

/// A lesson's heading, as a short label and its detail.
pub(crate) fn lesson_heading(number: usize, of: usize, title: &str) -> (String, String) {
    (format!("lesson {number} of {of}"), title.into())
}

/// The same for a drill.
pub(crate) fn drill_heading(live: &LiveGame, drill: &Drill) -> (String, String) {
    let target = crate::text::commas(live.header().rules.settings().target);
    // The habit itself would give the answer away.
    let topic = match drill.habit.dilemma() {
        Dilemma::Keep => "which dice to keep",
        Dilemma::Stay => "when to stay",
        Dilemma::Take => "when to take a pot",
        Dilemma::Pray => "when to pray",
    };
    let so_far =
        (drill.answers > 0).then(|| format!(", {} of {} right", drill.right, drill.answers));
    ("practice".into(), format!("{}, to {target}{}", topic, so_far.unwrap_or_default()))
}

/// What a drill asks.
pub(crate) fn problem(live: &LiveGame, drill: &Drill) -> String {
    let day = live.header().date.as_ref().and_then(|date| date.split(' ').next());
    let origin = match (&drill.origin, day) {
        _ if drill.was_missed => Some("You missed this one just now.".into()),
        (Origin::Own(..), Some(day)) => Some(format!("You went wrong here on {day}.")),
        (Origin::Own(..), None) => Some("You went wrong here once.".into()),
        (Origin::Fresh, _) => None,
    };
    let question = match drill.habit.dilemma() {
        _ if drill.origin != Origin::Fresh => "What is best?",
        Dilemma::Keep => "Keep all that score, or fewer dice?",
        Dilemma::Take if live.game().carry().is_some() => "Carry the pot on, or roll afresh?",
        Dilemma::Stay => "Stay, or roll on?",
        Dilemma::Take => "Steal, or pass?",
        Dilemma::Pray => "Pray, or not?",
    };
    let mended = drill.just_mended.map(|habit| format!("{} On to the next habit.", mended(habit)));
    mended.into_iter().chain(origin).chain([question.into()]).join(" ")
}

fn mended(habit: Habit) -> String {
    format!("Mended: you now {}.", fix(habit))
}

/// What a sitting came to.
pub(crate) fn farewell(practice: &Practice) -> Vec<String> {
    let score = format!("Practice: {} of {} right.", practice.right, practice.answers);
    [score].into_iter().chain(practice.mended.iter().copied().map(mended)).collect()
}

/// A drill's grade, and the lines that explain it, each with its label.
pub(crate) fn marking(
    live: &LiveGame,
    drill: &Drill,
) -> Option<(String, Vec<(&'static str, String)>)> {
    let (graded, contrast) = *drill.answer.get()?;
    let [played, best, why] = comparison(live.view(), &graded);
    Some(match graded.cost() {
        _ if !graded.is_right(live.game()) => {
            ("Wrong.".into(), vec![("", mistake(&graded) + "."), played, best, why])
        }
        0.0 => {
            let why = contrast.map(|contrast| ("Why", super::reason(live.view(), &contrast)));
            ("Right!".into(), [played].into_iter().chain(why).collect())
        }
        _ => ("Right, or as good as".into(), vec![played, best]),
    })
}

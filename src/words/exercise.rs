//! The text shown around a lesson or a practice drill.

use super::review::{comparison, mistake};
use crate::coach::{Drill, Origin};
use crate::session::LiveGame;

/// A lesson's heading, as a short label and its detail.
pub(crate) fn lesson_heading(number: usize, of: usize, title: &str) -> (String, String) {
    (format!("lesson {number} of {of}"), title.into())
}

/// The same for a drill.
pub(crate) fn drill_heading(live: &LiveGame, drill: &Drill) -> (String, String) {
    let target = crate::text::commas(live.header().rules.settings().target);
    let so_far =
        (drill.answers > 0).then(|| format!(", {} of {} right", drill.right, drill.answers));
    ("practice".into(), format!("to {target}{}", so_far.unwrap_or_default()))
}

/// What a drill asks.
pub(crate) fn problem(live: &LiveGame, drill: &Drill) -> String {
    let day = live.header().date.as_ref().and_then(|date| date.split(' ').next());
    let origin = match (&drill.origin, day) {
        _ if drill.was_missed => "You missed this one just now.".into(),
        (Origin::Own(..), Some(day)) => format!("You went wrong here on {day}."),
        (Origin::Own(..), None) => "You went wrong here once.".into(),
        (Origin::Fresh, _) => "The natural move may be wrong.".into(),
    };
    format!("{origin} What is best?")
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
            ("Wrong.".into(), vec![("", mistake(&graded)), played, best, why])
        }
        0.0 => {
            let why = contrast.map(|contrast| ("Why", super::reason(live.view(), &contrast)));
            ("Right!".into(), [played].into_iter().chain(why).collect())
        }
        _ => ("Right, or as good as".into(), vec![played, best]),
    })
}

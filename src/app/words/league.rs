//! The league table and the list of people, in words.

use std::cmp::Ordering;

use itertools::Itertools;

use super::coaching::{grade, short_letter};
use crate::app::document::Part;
use crate::league::{Career, Period, PlayerId, Role, Stats};
use crate::store::Rename;
use crate::text::{commas, count};

pub(crate) const NOBODY: &str = "Nobody has played here yet.";
pub(crate) const COLUMNS: [&str; 6] = ["Games", "Won", "Expected", "In a row", "Best turn", "Play"];

pub(crate) fn name(who: &PlayerId) -> String {
    let role = match who.role {
        Role::Local => "",
        Role::Guest => " (guest)",
        Role::Ai => " (AI)",
    };
    who.name.clone() + role
}

pub(crate) fn title(period: Period) -> &'static str {
    match period {
        Period::AllTime => "The league, for all time",
        Period::ThisMonth => "The league, this month",
    }
}

/// "24 saved games, 11 won".
pub(crate) fn games(career: &Career) -> String {
    format!(
        "{}, {} won",
        count(career.appearances as usize, "saved game", "saved games"),
        commas(career.wins)
    )
}

/// A cell for each of [`COLUMNS`].
pub(crate) fn cells(career: &Career, is_ascii: bool) -> Vec<String> {
    let arrow = match (career.trend(), is_ascii) {
        (Some(Ordering::Less), false) => " ↑",
        (Some(Ordering::Less), true) => " up",
        (Some(Ordering::Greater), false) => " ↓",
        (Some(Ordering::Greater), true) => " down",
        _ => "",
    };
    vec![
        commas(career.games),
        commas(career.wins),
        format!("{:.1}", career.expected),
        if career.wins_in_a_row >= 2 { commas(career.wins_in_a_row) } else { String::new() },
        if career.counts.best_turn > 0 { commas(career.counts.best_turn) } else { String::new() },
        short_letter(&career.performance()).unwrap_or_default() + arrow,
    ]
}

/// The same as [`cells`]: "won 11 of 24, against 7.5 expected, the last 3 in a row, best turn 4,350, grade B".
pub(crate) fn standing(career: &Career) -> String {
    let trend = match career.trend() {
        Some(Ordering::Less) => " and rising",
        Some(Ordering::Greater) => " and falling",
        _ => "",
    };
    let parts = [
        Some(format!(
            "won {} of {}, against {:.1} expected",
            commas(career.wins),
            commas(career.games),
            career.expected
        )),
        (career.wins_in_a_row >= 2).then(|| format!("the last {} in a row", career.wins_in_a_row)),
        (career.counts.best_turn > 0)
            .then(|| format!("best turn {}", commas(career.counts.best_turn))),
        grade(&career.performance()).map(|grade| grade + trend),
    ];
    parts.into_iter().flatten().join(", ")
}

pub(crate) const EXPECTED: &str = "Expected is an even share of each game that they played.";

/// The league as part of a document. It is empty if no person has played.
pub(super) fn table(stats: &Stats) -> Vec<Part> {
    let league = stats.league();
    if league.is_empty() {
        return Vec::new();
    }
    let heading = [""].into_iter().chain(COLUMNS).map(String::from).collect();
    let row = |(place, (who, career)): (usize, &(&PlayerId, &Career))| {
        [vec![format!("{place:>2}  {}", name(who))], cells(career, true)].concat()
    };
    let rows = [heading].into_iter().chain((1..).zip(&league).map(row)).collect();
    let in_words = league
        .iter()
        .map(|(who, career)| Part::Item(format!("{}: {}.", name(who), standing(career))))
        .collect();
    vec![Part::Table { rows, in_words }, Part::Detail(EXPECTED.into())]
}

pub(crate) fn renamed(rename: &Rename, is_merge: bool) -> String {
    let games = count(rename.games(), "saved game", "saved games");
    let merged = if is_merge {
        format!(" They now count with the games that {} had already.", rename.to)
    } else {
        String::new()
    };
    format!("{} is now {} in {games}.{merged}", rename.from, rename.to)
}

pub(crate) fn unrenamed(rename: &Rename) -> String {
    format!(
        "{} is {} again in {}.",
        rename.to,
        rename.from,
        count(rename.games(), "saved game", "saved games")
    )
}

//! The league table, its records and the list of people, in words.

use itertools::Itertools;

use crate::app::document::Part;
use crate::league::{Best, Career, Period, PlayerId, RecordKind, Role, Stats};
use crate::store::Rename;
use crate::text::{self, commas, count};

pub(crate) const NOBODY: &str = "Nobody has played here yet.";
pub(crate) const COLUMNS: [&str; 4] = ["Games", "Won", "In a row", "Average turn"];
pub(crate) const RECORDS: &str = "Records";
/// What follows a guest's name.
pub(crate) const GUEST: &str = "(guest)";

pub(crate) fn name(who: &PlayerId) -> String {
    match who.role {
        Role::Local => who.name.clone(),
        Role::Guest => format!("{} {GUEST}", who.name),
        Role::Ai => format!("{} (AI)", who.name),
    }
}

/// "this month".
pub(crate) fn period(period: Period) -> &'static str {
    match period {
        Period::AllTime => "for all time",
        Period::ThisYear => "this year",
        Period::ThisMonth => "this month",
    }
}

pub(crate) fn title(of: Period) -> String {
    format!("The league, {}", period(of))
}

/// "24 saved games, 11 won".
pub(crate) fn games(stats: &Stats, who: &PlayerId, career: &Career) -> String {
    let games = count(career.appearances as usize, "saved game", "saved games");
    let left_out = if stats.is_left_out(who) { ", left out of the league" } else { "" };
    format!("{games}, {} won{left_out}", commas(career.wins))
}

/// Each person's rank in [`Stats::league`]. Those with as many wins share one.
pub(crate) fn ranks(league: &[(&PlayerId, &Career)]) -> Vec<usize> {
    let rank =
        |(_, own): &(_, &Career)| 1 + league.partition_point(|(_, other)| other.wins > own.wins);
    league.iter().map(rank).collect()
}

/// A cell for each of [`COLUMNS`].
pub(crate) fn cells(career: &Career) -> Vec<String> {
    vec![
        commas(career.games),
        commas(career.wins),
        if career.wins_in_a_row >= 2 { commas(career.wins_in_a_row) } else { String::new() },
        career.counts.average_turn().map(commas).unwrap_or_default(),
    ]
}

/// The same as [`cells`]: "won 11 of 24, the last 3 in a row, average turn 520".
pub(crate) fn standing(career: &Career) -> String {
    let parts = [
        Some(format!("won {} of {}", commas(career.wins), commas(career.games))),
        (career.wins_in_a_row >= 2).then(|| format!("the last {} in a row", career.wins_in_a_row)),
        career.counts.average_turn().map(|turn| format!("average turn {}", commas(turn))),
    ];
    parts.into_iter().flatten().join(", ")
}

/// The league as part of a document. `None` if no person has played.
pub(super) fn table(stats: &Stats) -> Option<Part> {
    let league = stats.league();
    let heading = [""].into_iter().chain(COLUMNS).map(String::from).collect();
    let row = |(rank, (who, career)): (usize, &(&PlayerId, &Career))| {
        [vec![format!("{rank:>2}  {}", name(who))], cells(career)].concat()
    };
    let rows =
        [heading].into_iter().chain(ranks(&league).into_iter().zip(&league).map(row)).collect();
    let in_words = league
        .iter()
        .map(|(who, career)| Part::Item(format!("{}: {}.", name(who), standing(career))))
        .collect();
    (!league.is_empty()).then_some(Part::Table { rows, in_words })
}

pub(crate) fn record_name(kind: RecordKind) -> &'static str {
    match kind {
        RecordKind::Turn => "Biggest turn",
        RecordKind::Steal => "Biggest steal",
        RecordKind::Comeback => "Best comeback",
        RecordKind::Reset => "Cruellest reset",
        RecordKind::Run => "Longest run",
    }
}

/// "4,350", "from 6,200 behind".
fn record_value(best: &Best) -> String {
    let value = commas(best.value);
    match best.kind {
        RecordKind::Turn | RecordKind::Steal => value,
        RecordKind::Comeback => format!("from {value} behind"),
        RecordKind::Reset => format!("{value} lost"),
        RecordKind::Run => format!("{value} wins"),
    }
}

/// "4,350, Gran, 26 Nov". A day of another year has that year.
pub(crate) fn record_held(best: &Best) -> String {
    let day = best.time.map(|time| {
        let form = if time.year() == text::today().year() { "%-d %b" } else { "%-d %b %Y" };
        time.strftime(form).to_string()
    });
    [record_value(best), name(&best.who)].into_iter().chain(day).join(", ")
}

/// "biggest turn, 4,350, Gran", for the end of the game that set it.
pub(crate) fn record_set(best: &Best) -> String {
    format!("{}, {}, {}", record_name(best.kind).to_lowercase(), record_value(best), best.who.name)
}

pub(crate) fn renamed(rename: &Rename) -> String {
    let games = count(rename.games(), "saved game", "saved games");
    let to = name(&rename.to);
    let merged = if rename.is_merge {
        format!(" They now count with the games that {to} had already.")
    } else {
        String::new()
    };
    format!("{} is now {to} in {games}.{merged}", name(&rename.from))
}

pub(crate) fn unrenamed(rename: &Rename) -> String {
    let games = count(rename.games(), "saved game", "saved games");
    format!("{} is {} again in {games}.", name(&rename.to), name(&rename.from))
}

pub(crate) fn left_out(who: &PlayerId, is_left_out: bool) -> String {
    if is_left_out {
        format!("{} is left out of the league. Their games still count for the others.", name(who))
    } else {
        format!("{} is in the league.", name(who))
    }
}

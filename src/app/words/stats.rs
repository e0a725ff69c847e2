//! What all the saved games add up to, as documents.

use std::cmp::Reverse;

use itertools::Itertools;

use super::league::{self, name};
use super::person::{FACES, faces, grades, grades_in_words};
use crate::app::document::{Document, Part};
use crate::league::{Best, Career, Counts, Period, PlayerId, Stats};
use crate::text::{commas, count, percent};

pub(crate) const NO_GAMES: &str = "There are no saved games yet.";

/// The league and its records, which need no grades.
pub(crate) fn book(stats: &Stats, period: Period) -> Document {
    if stats.games == 0 {
        let none = match period {
            Period::AllTime => NO_GAMES.into(),
            Period::ThisYear | Period::ThisMonth => {
                format!("No game has been played {}.", league::period(period))
            }
        };
        return Document(vec![Part::Paragraph(none)]);
    }
    let mut page = Document::default();
    page.section(&league::title(period), league::table(stats));
    let record = |best: &Best| {
        Part::Item(format!("{}: {}.", league::record_name(best.kind), league::record_held(best)))
    };
    page.section(league::RECORDS, stats.records.values().map(record));
    page
}

/// Everything else, which follows the [`book`].
pub(crate) fn stats_in_detail(stats: &Stats) -> Document {
    let mut page = Document::default();
    if stats.games == 0 {
        return page;
    }
    let mut players: Vec<_> =
        stats.players.iter().filter(|(who, _)| !stats.is_left_out(who)).collect();
    players.sort_by_key(|(who, career)| (who.is_ai(), Reverse(career.wins), *who));
    let games = count(stats.games, "saved game", "saved games");
    page.push(Part::Paragraph(format!("{games}, {} finished.", commas(stats.finished as u64))));
    if stats.set_up > 0 {
        let games = count(stats.set_up, "game", "games");
        page.push(Part::Detail(format!(
            "Not counted as won or lost, since begun from a position or on known dice: {games}."
        )));
    }
    page.section("Players", players.iter().map(|(who, career)| Part::Item(record(who, career))));
    let progress = |(who, career): &(&PlayerId, &Career)| {
        grades(who, career).into_iter().chain(grades_in_words(career))
    };
    page.section("Grades and habits", players.iter().flat_map(progress));
    page.section("Head to head", head_to_head(stats).into_iter().map(Part::Item));
    let faces_of = |(label, is_ai): (&str, bool)| {
        let mut counts = Counts::default();
        for (_, career) in players.iter().filter(|(who, _)| who.is_ai() == is_ai) {
            counts.add(&career.counts);
        }
        faces(label, &counts)
    };
    page.section(FACES, [("People", false), ("AIs", true)].into_iter().filter_map(faces_of));
    page
}

fn record(who: &PlayerId, &Career { games, wins, counts, .. }: &Career) -> String {
    let rate = (games > 0).then(|| format!(" ({})", percent(wins as f64 / games as f64)));
    let rate = rate.unwrap_or_default();
    let resets = count(counts.resets as usize, "reset", "resets");
    let games = commas(games);
    let wins = commas(wins);
    let best = commas(counts.best_turn);
    let steals = commas(counts.steals);
    // A steal that is written down has no throw to count it as a try.
    let tries = commas(counts.tries.max(counts.steals));
    format!(
        "{}: won {wins} of {games}{rate}, best turn {best}, stole {steals} of {tries}, farkled into {resets}.",
        name(who)
    )
}

/// Each pair that has a person in it, those with most games first.
fn head_to_head(stats: &Stats) -> Vec<String> {
    let mut pairs = Vec::new();
    for (who, _) in stats.league() {
        // Two people are listed once, in the order of their names.
        let rivals =
            stats.rivals(who).into_iter().filter(|(other, ..)| other.is_ai() || who < *other);
        pairs.extend(rivals.map(|(other, won, lost)| (who, other, won, lost)));
    }
    let line = |(one, other, won, lost)| {
        format!(
            "{} against {}: won {}, lost {}.",
            name(one),
            name(other),
            commas(won),
            commas(lost)
        )
    };
    let in_order = pairs
        .into_iter()
        .sorted_by_key(|&(one, other, won, lost)| (Reverse(won + lost), one, other));
    in_order.map(line).collect()
}

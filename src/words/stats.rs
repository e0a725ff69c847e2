//! Statistics, in words. Headings begin with neither a space nor a dash.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::coaching::{assisted, performance, tally};
use crate::coach::{Grade, Performance};
use crate::stats::{Career, Counts, PlayerId, Role, Stats};
use crate::text::{commas, count, fit, percent};

/// How many head-to-head results between AIs are listed.
const AI_PAIRS: usize = 6;

fn name(who: &PlayerId) -> String {
    let role = match who.role {
        Role::Local => "",
        Role::Guest => " (guest)",
        Role::Ai => " (AI)",
    };
    fit(&who.name, 18) + role
}

/// The statistics page. Grades over time are charted if `columns` is wide enough, and otherwise listed.
pub(crate) fn stats(stats: &Stats, columns: usize) -> Vec<String> {
    let mut players: Vec<_> = stats.players.iter().collect();
    players.sort_by_key(|(who, career)| (Reverse(career.wins), *who));
    let games = count(stats.games, "saved game", "saved games");
    let mut lines = vec![format!("{games}, {} finished.", commas(stats.finished as u64))];
    lines.extend((stats.set_up > 0).then(|| {
        let games = count(stats.set_up, "game", "games");
        format!(
            "  Not counted as won or lost, since begun from a position or on known dice: {games}."
        )
    }));
    let mut section = |heading: &str, body: Vec<String>| {
        if !body.is_empty() {
            lines.extend([String::new(), heading.to_owned()].into_iter().chain(body));
        }
    };
    section("Players", players.iter().map(|(who, career)| record(who, career)).collect());
    section(
        "Grades and habits, in points of winning chance",
        players
            .iter()
            .flat_map(|(who, career)| progress(who, &career.performances, columns))
            .collect(),
    );
    section("Head to head", head_to_head(stats));
    let faces = |(label, is_ai): (&str, bool)| {
        let mut counts = Counts::default();
        players
            .iter()
            .filter(|(who, _)| who.is_ai() == is_ai)
            .for_each(|(_, career)| counts.add(&career.counts));
        let all: u64 = counts.faces.iter().sum();
        let shares = counts.faces.map(|seen| format!("{:.1}%", 100.0 * seen as f64 / all as f64));
        (all > 0).then(|| format!("- {label}, in {} dice: {}.", commas(all), shares.join(", ")))
    };
    section(
        "How often each face fell, from 1 to 6",
        [("People", false), ("AIs", true)].into_iter().filter_map(faces).collect(),
    );
    lines
}

fn record(who: &PlayerId, &Career { games, wins, counts, .. }: &Career) -> String {
    let rate = (games > 0).then(|| format!(" ({})", percent(wins as f64 / games as f64)));
    let (rate, resets) =
        (rate.unwrap_or_default(), count(counts.resets as usize, "reset", "resets"));
    let [games, wins, best, steals, tries] =
        [games, wins, counts.best_turn, counts.steals, counts.tries].map(commas);
    format!(
        "- {}: won {wins} of {games}{rate}, best turn {best}, stole {steals} of {tries}, farkled into {resets}.",
        name(who)
    )
}

fn sum(performances: &[Performance]) -> Performance {
    let mut sum = Performance::default();
    performances.iter().for_each(|performance| sum.add(performance));
    sum
}

/// A person's grade, how it has moved, and their three costliest habits.
fn progress(who: &PlayerId, performances: &[Performance], columns: usize) -> Vec<String> {
    let whole = sum(performances);
    let told = [performance(&whole), assisted(&whole)].into_iter().flatten();
    let mut lines: Vec<String> = told.map(|words| format!("- {}: {words}.", name(who))).collect();
    let performances: Vec<Performance> =
        performances.iter().filter(|performance| performance.decisions > 0).cloned().collect();
    if performances.is_empty() {
        return lines;
    }
    let has_chart = columns >= 30;
    let each = performances.len().div_ceil(if has_chart { (columns.min(76) - 8) / 2 } else { 10 });
    let spans: Vec<Performance> = performances.rchunks(each).rev().map(sum).collect();
    let games = count(each, "game", "games");
    let key = if whole.estimated > 0 { "; ~ is an estimate" } else { "" };
    if has_chart {
        for grade in Grade::all() {
            let mark = |span: &Performance| match span.grade() == Some(grade) {
                true if span.estimated > 0 => " ~",
                true => " #",
                false => " .",
            };
            let marks: String = spans.iter().map(mark).collect();
            lines.push(format!("    {:<2}|{marks}", grade.letter()));
        }
        lines.push(format!("    oldest first, {games} a mark{key}"));
    } else {
        let letter = |span: &Performance| {
            Some(format!("{}{}", if span.estimated > 0 { "~" } else { "" }, span.grade()?.letter()))
        };
        let letters: Vec<String> = spans.iter().filter_map(letter).collect();
        lines.push(format!("  Oldest first, {games} at a time: {}{key}.", letters.join(", ")));
    }
    lines.extend(
        whole
            .habits()
            .into_iter()
            .take(3)
            .map(|habit| format!("  - {}.", crate::text::capital(&tally(habit)))),
    );
    lines
}

/// Pairs that include a person come before pairs of AIs. Within each group, those with most games come first.
fn head_to_head(stats: &Stats) -> Vec<String> {
    let mut pairs: BTreeMap<(&PlayerId, &PlayerId), [u64; 2]> = BTreeMap::new();
    for ((winner, loser), wins) in &stats.beat {
        pairs.entry((winner.min(loser), winner.max(loser))).or_default()
            [usize::from(winner > loser)] = *wins;
    }
    let mut pairs: Vec<_> = pairs.into_iter().collect();
    let between_ais = |(one, other): &(&PlayerId, &PlayerId)| one.is_ai() && other.is_ai();
    pairs.sort_by_key(|(pair, wins)| (between_ais(pair), Reverse(wins[0] + wins[1])));
    let shown = pairs.iter().filter(|(pair, _)| !between_ais(pair)).count() + AI_PAIRS;
    let more =
        (pairs.len() > shown).then(|| format!("- and {} more between AIs.", pairs.len() - shown));
    let line = |((one, other), wins): ((&PlayerId, &PlayerId), [u64; 2])| {
        format!(
            "- {} against {}: won {}, lost {}.",
            name(one),
            name(other),
            commas(wins[0]),
            commas(wins[1])
        )
    };
    pairs.into_iter().take(shown).map(line).chain(more).collect()
}

//! Statistics, in words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::coaching::{assisted, cost, graded_from, habit_as_noun, habit_tally, short_letter};
use super::league::{self, name};
use crate::app::document::{Document, Part};
use crate::coach::{Grade, Performance};
use crate::league::{Career, Counts, Period, PlayerId, Stats};
use crate::text::{capital, commas, count, percent};

/// How many head-to-head results between AIs are listed.
const AI_PAIRS: usize = 6;
/// How many of a person's habits are listed.
const HABITS_LISTED: usize = 3;
/// The most spans of games that are graded: as marks in a row, and as letters in a sentence.
const MOST_MARKS: usize = 34;
const MOST_LETTERS: usize = 10;

pub(crate) const NO_GAMES: &str = "There are no saved games yet.";

/// The league, and then everything else that the games add up to.
pub(crate) fn stats(stats: &Stats, period: Period) -> Document {
    if stats.games == 0 {
        let none = if period == Period::AllTime {
            NO_GAMES
        } else {
            "No game has been played this month."
        };
        return Document(vec![Part::Paragraph(none.into())]);
    }
    let mut players: Vec<_> = stats.players.iter().collect();
    players.sort_by_key(|(who, career)| (Reverse(career.wins), *who));
    let games = count(stats.games, "saved game", "saved games");
    let mut page = Document::default();
    page.section(league::title(period), league::table(stats));
    if !page.0.is_empty() {
        page.push(Part::Gap);
    }
    page.push(Part::Paragraph(format!("{games}, {} finished.", commas(stats.finished as u64))));
    if stats.set_up > 0 {
        let games = count(stats.set_up, "game", "games");
        page.push(Part::Detail(format!(
            "Not counted as won or lost, since begun from a position or on known dice: {games}."
        )));
    }
    page.section("Players", players.iter().map(|(who, career)| Part::Item(record(who, career))));
    page.section(
        "Grades and habits",
        players.iter().flat_map(|(who, career)| progress(who, career)),
    );
    page.section("Head to head", head_to_head(stats).into_iter().map(Part::Item));
    let faces_of = |(label, is_ai): (&str, bool)| {
        let mut counts = Counts::default();
        for (_, career) in players.iter().filter(|(who, _)| who.is_ai() == is_ai) {
            counts.add(&career.counts);
        }
        faces(label, &counts)
    };
    page.section(
        "How often each face fell, from 1 to 6",
        [("People", false), ("AIs", true)].into_iter().filter_map(faces_of),
    );
    page
}

/// One person's page.
pub(crate) fn person(stats: &Stats, who: &PlayerId, career: &Career) -> Document {
    let mut page = Document(vec![
        Part::Paragraph(capital(&league::standing(career)) + "."),
        Part::Paragraph(league::EXPECTED.into()),
    ]);
    let Counts { steals, resets, .. } = career.counts;
    if steals > 0 {
        page.push(Part::Paragraph(format!("Stole {}.", count(steals as usize, "pot", "pots"))));
    }
    if resets > 0 {
        let resets = count(resets as usize, "reset", "resets");
        page.push(Part::Paragraph(format!("Farkled into {resets}.")));
    }
    page.section("Grades and habits", progress(who, career));
    page.section(
        "What the costliest habits cost in each recent game, oldest first",
        recent_costs(career),
    );
    let mut rivals = Vec::new();
    for other in stats.players.keys() {
        let won = stats.wins(who.clone(), other.clone());
        let lost = stats.wins(other.clone(), who.clone());
        if won + lost > 0 {
            rivals.push((other, won, lost));
        }
    }
    rivals.sort_by_key(|&(other, won, lost)| (Reverse(won + lost), other));
    let line = |(other, won, lost)| Part::Item(against(&name(other), won, lost) + ".");
    page.section("Head to head", rivals.into_iter().map(line));
    page.section("How often each face fell, from 1 to 6", faces(&name(who), &career.counts));
    page
}

/// "Against Steady: won 3, lost 1".
pub(super) fn against(rival: &str, won: u64, lost: u64) -> String {
    format!("Against {rival}: won {}, lost {}", commas(won), commas(lost))
}

fn faces(label: &str, counts: &Counts) -> Option<Part> {
    let all: u64 = counts.faces.iter().sum();
    let shares = counts.faces.map(|seen| format!("{:.1}%", 100.0 * seen as f64 / all as f64));
    (all > 0)
        .then(|| Part::Item(format!("{label}, in {} dice: {}.", commas(all), shares.join(", "))))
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

/// A person's grade, how it has moved, and their three costliest habits.
fn progress(who: &PlayerId, career: &Career) -> Vec<Part> {
    let whole = career.performance();
    let graded = career.graded_games().collect_vec();
    let a_game = |sum: f32| cost(sum / graded.len() as f32, whole.estimated == 0);
    let grade = graded_from(&whole).map(|grade| {
        format!(
            "{grade}, giving up {} of the chance to win in an average game",
            a_game(whole.total_cost())
        )
    });
    let told = [grade, assisted(&whole)].into_iter().flatten();
    let mut parts: Vec<Part> =
        told.map(|words| Part::Item(format!("{}: {words}.", name(who)))).collect();
    if whole.grade().is_some() {
        parts.extend(grades_over_time(&graded, whole.estimated > 0));
    }
    let tally =
        |(which, count, sum)| Part::Detail(habit_tally(which, count, &a_game(sum)) + " a game.");
    parts.extend(whole.habits().into_iter().take(HABITS_LISTED).map(tally));
    parts
}

/// The habits that practice takes first, each with its cost game by game.
fn recent_costs(career: &Career) -> Vec<Part> {
    let games = career.recent_performances();
    let costs = |which| {
        let each =
            games.iter().map(|game| cost(game.tally(which).1, game.estimated == 0)).join(", ");
        Part::Item(format!("{}: {each}.", capital(habit_as_noun(which))))
    };
    career.costliest_habits().into_iter().take(HABITS_LISTED).map(costs).collect()
}

/// A row of marks for each grade, or else a list of letters. `None` if the games are too short for letters.
fn grades_over_time(performances: &[&Performance], has_estimates: bool) -> Option<Part> {
    let key = if has_estimates { "; ~ is an estimate" } else { "" };
    let spans = |most: usize| {
        let each = performances.len().div_ceil(most);
        let spans: Vec<Performance> =
            performances.rchunks(each).rev().map(|span| span.iter().copied().sum()).collect();
        (spans, count(each, "game", "games"))
    };

    let (marked, games) = spans(MOST_MARKS);
    let row = |grade: Grade| {
        let mark = |span: &Performance| {
            if span.grade() != Some(grade) {
                " ."
            } else if span.estimated > 0 {
                " ~"
            } else {
                " #"
            }
        };
        vec![format!("{:<2}|{}", grade.letter(), marked.iter().map(mark).collect::<String>())]
    };
    let caption = vec![format!("oldest first, {games} a mark{key}")];
    let rows = Grade::all().map(row).chain([caption]).collect();

    let (listed, games) = spans(MOST_LETTERS);
    let letters: Vec<String> = listed.iter().filter_map(short_letter).collect();
    let sentence = format!("Oldest first, {games} at a time: {}{key}.", letters.join(", "));
    marked
        .iter()
        .any(|span| span.grade().is_some())
        .then(|| Part::Table { rows, in_words: vec![Part::Detail(sentence)] })
}

/// Pairs that include a person come before pairs of AIs. Within each group, those with most games come first.
fn head_to_head(stats: &Stats) -> Vec<String> {
    let mut pairs: BTreeMap<(&PlayerId, &PlayerId), [u64; 2]> = BTreeMap::new();
    for ((winner, loser), wins) in &stats.beat {
        // Each pair is listed once, in the order of their names, and their wins in that order too.
        let pair = pairs.entry((winner.min(loser), winner.max(loser))).or_default();
        pair[usize::from(winner > loser)] = *wins;
    }
    let mut pairs: Vec<_> = pairs.into_iter().collect();
    let between_ais = |(one, other): &(&PlayerId, &PlayerId)| one.is_ai() && other.is_ai();
    pairs.sort_by_key(|(pair, wins)| (between_ais(pair), Reverse(wins[0] + wins[1])));
    let shown = pairs.iter().filter(|(pair, _)| !between_ais(pair)).count() + AI_PAIRS;
    let more =
        (pairs.len() > shown).then(|| format!("and {} more between AIs.", pairs.len() - shown));
    let line = |((one, other), wins): ((&PlayerId, &PlayerId), [u64; 2])| {
        format!(
            "{} against {}: won {}, lost {}.",
            name(one),
            name(other),
            commas(wins[0]),
            commas(wins[1])
        )
    };
    pairs.into_iter().take(shown).map(line).chain(more).collect()
}

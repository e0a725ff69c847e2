//! One person's page: their results, and then their grades and habits.

use std::cmp::Ordering;

use itertools::Itertools;

use super::coaching::{LARGE_SUM, assisted, cost, fix, graded_from, habit_tally, short_letter};
use super::league::name;
use crate::app::document::{Chart, ChartLine, Document, Part};
use crate::coach::{Grade, Performance};
use crate::league::{Career, Counts, PlayerId, Stats};
use crate::rules::Seat;
use crate::text::{capital, commas, count, percent};

/// How many of a person's habits are listed.
const HABITS_LISTED: usize = 3;
/// The most spans of games that are graded: in a chart, and as letters in a sentence.
const MOST_POINTS: usize = 40;
const MOST_LETTERS: usize = 10;
const GRADES: &str = "Grades and habits";

/// `graded` is the same career with its grades, once they are known.
pub(crate) fn person(
    stats: &Stats,
    who: &PlayerId,
    career: &Career,
    graded: Option<&Career>,
) -> Document {
    let mut page = Document(vec![Part::Terms(results(career))]);
    let line = |(other, won, lost)| Part::Item(against(&name(other), won, lost) + ".");
    page.section("Head to head", stats.rivals(who).into_iter().map(line));
    match graded {
        Some(career) => {
            let charts = [grades_over_time(career), recent_costs(career)];
            page.section(
                GRADES,
                grades(who, career).into_iter().chain(charts.into_iter().flatten()),
            );
        }
        None => page.section(GRADES, [Part::Detail("They are being worked out...".into())]),
    }
    page.section(FACES, faces(&name(who), &career.counts));
    page
}

fn results(career: &Career) -> Vec<(String, String)> {
    let counts = career.counts;
    let share = |part: u64, all: u64| percent(part as f64 / all as f64);
    let run = if career.wins_in_a_row >= 2 {
        format!(", the last {} in a row", career.wins_in_a_row)
    } else {
        String::new()
    };
    let won = format!(
        "{} of {}{run}",
        commas(career.wins),
        count(career.games as usize, "game", "games")
    );
    let farkles = || {
        format!(
            "{} of {} turns ({})",
            commas(counts.farkles),
            commas(counts.turns),
            share(counts.farkles, counts.turns)
        )
    };
    let rows = [
        ("Won", Some(won)),
        ("An even share", (career.games > 0).then(|| format!("{:.1} wins", career.expected))),
        ("Average turn", counts.average_turn().map(commas)),
        ("Best turn", (counts.best_turn > 0).then(|| commas(counts.best_turn))),
        ("Farkles", (counts.turns > 0).then(farkles)),
        ("Pots stolen", (counts.steals > 0).then(|| commas(counts.steals))),
        ("Resets caused", (counts.resets > 0).then(|| commas(counts.resets))),
    ];
    rows.into_iter().filter_map(|(label, text)| Some((label.into(), text?))).collect()
}

/// "Against Steady: won 3, lost 1".
pub(super) fn against(rival: &str, won: u64, lost: u64) -> String {
    format!("Against {rival}: won {}, lost {}", commas(won), commas(lost))
}

pub(super) const FACES: &str = "How often each face fell, from 1 to 6";

pub(super) fn faces(label: &str, counts: &Counts) -> Option<Part> {
    let all: u64 = counts.faces.iter().sum();
    let shares = counts.faces.map(|seen| format!("{:.1}%", 100.0 * seen as f64 / all as f64));
    (all > 0)
        .then(|| Part::Item(format!("{label}, in {} dice: {}.", commas(all), shares.join(", "))))
}

/// A person's grade, which way it is going, and their three costliest habits.
pub(super) fn grades(who: &PlayerId, career: &Career) -> Vec<Part> {
    let whole = career.performance();
    let games = career.graded_games().count();
    let a_game = |sum: f32| cost(sum / games as f32, whole.estimated == 0);
    let trend = match career.trend() {
        Some(Ordering::Less) => ", and rising",
        Some(Ordering::Greater) => ", and falling",
        Some(Ordering::Equal) | None => "",
    };
    let grade = graded_from(&whole).map(|grade| {
        let given = a_game(whole.total_cost());
        let what = if whole.total_cost() / games as f32 >= LARGE_SUM {
            format!("chances that add up to {given}")
        } else {
            format!("{given} of the chance to win")
        };
        format!("{grade}{trend}, giving up {what} in an average game")
    });
    let told = [grade, assisted(&whole)].into_iter().flatten();
    let mut parts: Vec<Part> =
        told.map(|words| Part::Item(format!("{}: {words}.", name(who)))).collect();
    let tally =
        |(which, count, sum)| Part::Detail(habit_tally(which, count, &a_game(sum)) + " a game.");
    parts.extend(whole.habits().into_iter().take(HABITS_LISTED).map(tally));
    parts
}

/// Someone's graded games in at most so many spans of one length, oldest first, and that length.
fn spans(career: &Career, most: usize) -> (Vec<Performance>, usize) {
    let games = career.graded_games().collect_vec();
    let each = games.len().div_ceil(most).max(1);
    (games.rchunks(each).rev().map(|span| span.iter().copied().sum()).collect(), each)
}

/// "Oldest first, 3 games at a time: C, B, B." `None` if the games are too short for letters.
pub(super) fn grades_in_words(career: &Career) -> Option<Part> {
    let (spans, each) = spans(career, MOST_LETTERS);
    let letters: Vec<String> = spans.iter().filter_map(short_letter).collect();
    let key = if spans.iter().any(|span| span.estimated > 0) { "; ~ is an estimate" } else { "" };
    let games = count(each, "game", "games");
    (!letters.is_empty()).then(|| {
        Part::Detail(format!("Oldest first, {games} at a time: {}{key}.", letters.join(", ")))
    })
}

/// `None` until two spans of games have earned a grade.
fn grades_over_time(career: &Career) -> Option<Part> {
    let (spans, each) = spans(career, MOST_POINTS);
    let games = career.graded_games().count();
    let worst_first: Vec<Grade> = Grade::all().sorted().rev().collect();
    let mut steps = Vec::new();
    let mut heights = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        if let Some(place) = worst_first.iter().position(|grade| Some(*grade) == span.grade()) {
            steps.push((games - (spans.len() - 1 - index) * each) as u64);
            heights.push(Some(place as f32 / (worst_first.len() - 1) as f32));
        }
    }
    if heights.len() < 2 {
        return None;
    }
    let now = spans.iter().rev().find_map(short_letter)?;
    let chart = Chart {
        title: "Grades, game by game".into(),
        step_name: "game",
        steps,
        scale: worst_first.iter().map(|grade| grade.letter().into()).collect(),
        resets: Vec::new(),
        marks: Vec::new(),
        lines: vec![ChartLine { seat: Seat::FIRST, name: "now".into(), now, heights }],
    };
    Some(Part::Chart { chart, in_words: Vec::from_iter(grades_in_words(career)) })
}

/// The habits that practice takes first, each with its cost game by game. `None` before two graded games.
fn recent_costs(career: &Career) -> Option<Part> {
    let games = career.recent_performances();
    let habits: Vec<_> = career.costliest_habits().into_iter().take(HABITS_LISTED).collect();
    let costs = games.iter().flat_map(|game| habits.iter().map(|habit| game.tally(*habit).1));
    let top = costs.max_by(f32::total_cmp).filter(|top| *top > 0.0 && games.len() >= 2)?;
    let shown = |game: &Performance, habit| cost(game.tally(habit).1, game.estimated == 0);
    let line = |(index, habit): (usize, &_)| ChartLine {
        seat: Seat::new(index),
        name: fix(*habit).into(),
        now: shown(games[games.len() - 1], *habit),
        heights: games.iter().map(|game| Some(game.tally(*habit).1 / top)).collect(),
    };
    let last = career.graded_games().count() as u64;
    let title = "What the costliest habits cost in each recent game";
    let chart = Chart {
        title: title.into(),
        step_name: "game",
        steps: (last + 1 - games.len() as u64..=last).collect(),
        scale: vec!["0%".into(), cost(top, true)],
        resets: Vec::new(),
        marks: Vec::new(),
        lines: habits.iter().enumerate().map(line).collect(),
    };
    let sentence = |habit: &_| {
        let each = games.iter().map(|game| shown(game, *habit)).join(", ");
        Part::Item(format!("{}: {each}.", capital(fix(*habit))))
    };
    let heading = Part::Heading(format!("{title}, oldest first"));
    Some(Part::Chart {
        chart,
        in_words: [heading].into_iter().chain(habits.iter().map(sentence)).collect(),
    })
}

//! The details of a review, in words.

use itertools::Itertools;

use super::coaching::{DECIDED_UNSEEN, assisted, chance, cost, graded_from, habit_tally};
use super::{describe, facing, habit, reason};
use crate::app::document::{Chart, ChartLine, Document, Part};
use crate::coach::{Cause, GradedMove, Mistake, Review, SeatReview, Snapshot};
use crate::record::{Header, Record};
use crate::rules::Seat;
use crate::solver::Ranked;
use crate::table::View;
use crate::text::{capital, commas, count, percent};

/// How many costly decisions to list.
const LISTED: usize = 8;
/// How many of each player's habits to list.
const HABITS_LISTED: usize = 3;
/// A table of more seats than this has only the chances of its likeliest few given.
const SMALL_TABLE: usize = 4;
const LIKELIEST: usize = 3;

pub(crate) fn details(record: &Record, review: &Review) -> Document {
    let mut document = Document::default();
    let kind = if review.exact { "exact" } else { "estimated" };
    document.section(&format!("What each player gave up ({kind})"), verdict(record, review));
    document.push(Part::Chart {
        chart: chart(record, review, record.header.all_seats()),
        in_words: swings(record, review),
    });
    document.section("The costliest decisions", costliest(record, review));
    document.section("Luck: what the dice did to each chance", luck(record, review));
    document
}

/// How well each player played, the best first, and what decided the game.
fn verdict(record: &Record, review: &Review) -> Vec<Part> {
    let header = &record.header;
    let mut lines = Vec::new();
    let names: Vec<String> =
        header.participants().into_iter().map(|(_, who)| who.occupant.name).collect();
    for index in review.ranking() {
        let played = &review.performances[index];
        let grade = graded_from(played).unwrap_or_default();
        let given = cost(played.total_cost(), review.exact);
        lines.push(Part::Item(format!("{}: {grade}, which cost {given}.", names[index])));
        let tally = |(which, _, _)| {
            let (count, sum) = review.tally(index, which);
            let words = habit_tally(which, count, &cost(sum, review.exact)) + ".";
            (count > 0).then_some(Part::Detail(words))
        };
        lines.extend(played.habits().into_iter().filter_map(tally).take(HABITS_LISTED));
    }
    for (name, played) in names.iter().zip(&review.performances) {
        lines.extend(assisted(played).map(|words| Part::Item(format!("{name}: {words}."))));
    }
    if lines.is_empty() {
        lines.push(Part::Item("Nobody is graded: no decision was seen.".into()));
    }
    let decision = review.winner.zip(review.decided_by());
    let decision = decision
        .map(|(winner, cause)| decided(header.name(winner), &review.seat_reviews[winner], cause));
    lines.push(Part::Item(decision.unwrap_or("The game is not over".into()) + "."));
    lines
}

/// What decided a game, by what it did to its winner's chance.
fn decided(name: &str, winner: &SeatReview, cause: Cause) -> String {
    let luck = change(winner.luck());
    let play = change(winner.due_to(Cause::Play));
    let (who, mover, by, rest) = match cause {
        Cause::Dice => ("The dice", "they", luck, format!("the play by {play}")),
        Cause::Play => ("The play", "it", play, format!("the dice by {luck}")),
        Cause::Gods => {
            let dice = change(winner.due_to(Cause::Dice));
            ("The Gods", "they", change(winner.due_to(Cause::Gods)), format!("the dice by {dice}"))
        }
        Cause::Unseen => return DECIDED_UNSEEN.into(),
    };
    format!("{who} decided it: added up, {mover} moved {name}'s chance by {by}, and {rest}")
}

/// "+12%".
fn change(chance: f32) -> String {
    // Adding 0 turns the -0.0 that rounding can leave into 0.0.
    format!("{:+.0}%", (chance * 100.0).round() + 0.0)
}

fn has_joined(record: &Record, seat: Seat, snapshot: &Snapshot) -> bool {
    seat.index() < record.header.as_of(snapshot.step).seats.len()
}

/// Some seats' chances over the game.
pub(super) fn chart(record: &Record, review: &Review, seats: impl Iterator<Item = Seat>) -> Chart {
    let header = &record.header;
    let snapshots = &review.snapshots;
    let resets = record.history.resets(usize::MAX).filter(|reset| reset.step >= record.given());
    let line = |seat| ChartLine {
        seat,
        name: header.name(seat).into(),
        now: percent(review.seat_reviews[seat].end.into()),
        heights: snapshots
            .iter()
            .map(|snapshot| has_joined(record, seat, snapshot).then_some(snapshot.chances[seat]))
            .collect(),
    };
    Chart {
        title: "Each player's chance to win".into(),
        step_name: "round",
        scale: ["0%", "50%", "100%"].map(String::from).into(),
        steps: snapshots.iter().map(|snapshot| snapshot.round).collect(),
        resets: resets
            .map(|reset| snapshots.partition_point(|snapshot| snapshot.step <= reset.step))
            .collect(),
        marks: Vec::new(),
        lines: seats.map(line).collect(),
    }
}

/// Each player's best and worst chances before the end, for where no chart can be shown.
fn swings(record: &Record, review: &Review) -> Vec<Part> {
    let in_words =
        |(chance, round): (f32, u64)| format!("{} in round {round}", percent(chance.into()));
    let swing = |(name, seat_review): (&str, &SeatReview)| {
        let best = in_words(seat_review.best?);
        let worst = in_words(seat_review.worst?);
        Some(Part::Detail(format!("{name}: at best {best}, at worst {worst}.")))
    };
    let swings = record.names().zip(&review.seat_reviews).filter_map(swing);
    [Part::Heading("Chances over the game".into())].into_iter().chain(swings).collect()
}

fn costliest(record: &Record, review: &Review) -> Vec<Part> {
    let header = &record.header;
    let mut lines = Vec::new();
    let mistakes = Mistake::costliest_first(review.pupils_mistakes(record).collect());
    let views = mistakes.iter().map(|mistake| (mistake, record.history.view_at(mistake.step)));
    // One mistake repeated through a turn is listed once.
    let mut turns = std::collections::HashSet::new();
    for (mistake, view) in views.filter(|(_, view)| turns.insert(view.game().turns())).take(LISTED)
    {
        let then = header.as_of(mistake.step);
        let game = view.game();
        let name = then.name(mistake.seat);
        lines.push(Part::Item(format!(
            "Round {}: {name} {}. On {} against {}. {}",
            game.round(),
            habit(mistake.graded.habit),
            commas(game.scorepad().score(mistake.seat)),
            commas(game.rival()),
            facing(game)
        )));
        let compared = comparison(&view, &mistake.graded).map(|(label, text)| (label.into(), text));
        lines.push(Part::Terms(compared.into()));
    }
    if mistakes.is_empty() {
        lines.push(Part::Detail("None was a mistake.".into()));
    }
    lines
}

fn luck(record: &Record, review: &Review) -> Vec<Part> {
    let mut lines = Vec::new();
    for (name, seat_review) in record.names().zip(&review.seat_reviews) {
        let start = percent(seat_review.start.into());
        let end = percent(seat_review.end.into());
        let luck = change(seat_review.luck());
        let mut line = format!("{name}: {luck}, on the way from {start} to {end}.");
        if record.header.gods && record.header.seed.is_some() {
            line += &format!(
                " The Gods' part of that was {}.",
                change(seat_review.due_to(Cause::Gods))
            );
        }
        lines.push(Part::Item(line));
    }
    let written = record.steps()[record.given()..].iter().filter(|step| step.is_written()).count();
    if written > 0 {
        let entries = count(written, "entry", "entries");
        lines.push(Part::Detail(format!("Left out, as written down by hand: {entries}.")));
    }
    lines
}

/// The move played, the better one, and why, each with its label.
pub(crate) fn comparison(view: &View, graded: &GradedMove) -> [(&'static str, String); 3] {
    let in_words = |ranked: Ranked| {
        format!("{}  {}", chance(ranked.win, graded.exact), describe(view.game(), ranked.decision))
    };
    [
        ("Played", in_words(graded.played)),
        ("Better", in_words(graded.best)),
        ("Why", reason(view, graded)),
    ]
}

/// "Stayed too soon, which costs 2% of the chance to win".
pub(crate) fn mistake(graded: &GradedMove) -> String {
    format!(
        "{}, which costs {} of the chance to win",
        capital(habit(graded.habit)),
        cost(graded.cost(), graded.exact)
    )
}

/// "Ann 42%, Todd 58%". A large table has only its likeliest three.
pub(crate) fn chances(header: &Header, chances: &[f32]) -> String {
    let mut seats: Vec<Seat> = Seat::all(chances.len()).collect();
    seats.sort_by(|a, b| chances[*b].total_cmp(&chances[*a]));
    if seats.len() > SMALL_TABLE {
        seats.truncate(LIKELIEST);
    }
    seats.sort();
    let each = |seat: &Seat| {
        let name = crate::app::cells::fit(header.name(*seat), super::name_cells::WITH_CHANCE);
        format!("{name} {}", percent(chances[*seat].into()))
    };
    seats.iter().map(each).join(", ")
}

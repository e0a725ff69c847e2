//! A review to look at: the grade, the chance of winning with marks on it, and the dice behind each mark.

use itertools::Itertools;

use super::dice::how_many;
use super::review_summary::{grading, outcome, place, praise, thing_to_change, whole_chances};
use super::{describe, reason};
use crate::app::document::{Chart, ChartMark, ComparedMove, Comparison, Document, Part};
use crate::coach::{GradedMove, Mistake, Review};
use crate::record::Record;
use crate::rules::{Dice, Game, Move};
use crate::table::{Decision, View};
use crate::text::{commas, count};

/// The most marks of each kind. More would hide the line.
const MOST_MISTAKES: usize = 12;
const MOST_PRAISED: usize = 3;

/// One participant's review, for the full screen.
pub(crate) struct ReviewPicture {
    heading: Part,
    chart: Chart,
    advice: Vec<Part>,
    /// In the order of play.
    pub marks: Vec<Mark>,
    /// The mark to show first: the example of the thing to change, or else the hardest move found.
    pub first_mark: usize,
}

pub(crate) struct Mark {
    pub step: usize,
    comparison: Comparison,
}

/// A decision that gets a mark. For a good one, `graded` is the obvious move that was not played.
#[derive(Clone, Copy)]
struct Marked<'a> {
    step: usize,
    is_good: bool,
    graded: &'a GradedMove,
}

impl ReviewPicture {
    pub fn new(record: &Record, review: &Review, participant: usize) -> Self {
        let mut sentences = vec![outcome(record, review)];
        sentences.extend(grading(record, review, participant));
        sentences.extend(praise(record, review, participant));
        let grade = review.performances[participant].grade().map(|grade| grade.letter());

        let mut marked = marked(review, participant);
        let first_step = marked.first().map(|first| first.step);
        marked.sort_by_key(|marked| marked.step);

        let seat = record.header.participants()[participant].0;
        let mut chart = super::review::chart(record, review, [seat].into_iter());
        let kind = if review.exact { "against perfect play" } else { "to win, estimated" };
        chart.title = format!("Your chance {kind}");
        for Marked { step, is_good, .. } in marked.iter().copied() {
            let point = review.snapshot_before(step);
            chart.marks.push(ChartMark { point, is_good, is_chosen: false });
        }
        let mark = |marked: &Marked| Mark {
            step: marked.step,
            comparison: comparison(&record.history.view_at(marked.step), marked),
        };
        Self {
            heading: Part::Graded { sentences, grade },
            chart,
            advice: thing_to_change(review, participant),
            marks: marked.iter().map(mark).collect(),
            first_mark: marked.iter().position(|at| Some(at.step) == first_step).unwrap_or(0),
        }
    }

    /// With the position of one of its marks below the chart.
    pub fn document(&self, chosen: usize) -> Document {
        let mut chart = self.chart.clone();
        if let Some(mark) = chart.marks.get_mut(chosen) {
            mark.is_chosen = true;
        }
        let mut parts = vec![self.heading.clone()];
        parts.extend(self.advice.iter().cloned());
        parts.push(Part::Chart { chart, in_words: Vec::new() });
        parts.extend(self.marks.get(chosen).map(|mark| Part::Comparison(mark.comparison.clone())));
        Document(parts)
    }
}

/// The decisions to mark, the one that matters most first. A turn has one mark at most.
fn marked(review: &Review, participant: usize) -> Vec<Marked<'_>> {
    let turn = |marked: &Marked| review.snapshot_before(marked.step);
    let mistakes = review
        .worst_mistake(participant)
        .into_iter()
        .chain(Mistake::costliest_first(review.mistakes_by(participant).collect()))
        .map(|mistake| Marked { step: mistake.step, is_good: false, graded: &mistake.graded });
    let praised = review.well_played_by(participant).into_iter().map(|found| Marked {
        step: found.step,
        is_good: true,
        graded: &found.obvious,
    });
    let mistakes = mistakes.unique_by(turn).take(MOST_MISTAKES);
    mistakes.chain(praised.take(MOST_PRAISED)).unique_by(turn).collect()
}

fn comparison(view: &View, &Marked { is_good, graded, .. }: &Marked) -> Comparison {
    let game = view.game();
    let (worse_chance, best_chance) = whole_chances(graded);
    let compared = |label, chance: &str, decision: Decision| ComparedMove {
        label,
        chance: chance.into(),
        keep: decision.mv.keep(),
        caption: caption(game, decision),
        is_better: decision == graded.best.decision,
    };
    let moves = if is_good {
        [
            compared("Played", &best_chance, graded.best.decision),
            compared("Obvious", &worse_chance, graded.played.decision),
        ]
    } else {
        [
            compared("Played", &worse_chance, graded.played.decision),
            compared("Better", &best_chance, graded.best.decision),
        ]
    };
    let (pot, held) = game.carry().unwrap_or((game.pot(), game.held()));
    let throw = game.thrown().unwrap_or(Dice::NONE);
    let stake = match game.thrown() {
        _ if pot == 0 => String::new(),
        Some(_) => format!(", with {} in the pot", commas(pot)),
        None => format!(", with {} on offer", commas(pot)),
    };
    let spell = view.spell().map(|spell| format!(", {}", spell.word())).unwrap_or_default();
    let prayers = match view.omen() {
        Some(omen) if graded.best.decision.pray != graded.played.decision.pray => {
            format!(", {} left", count(omen.prayers_left(), "prayer", "prayers"))
        }
        _ => String::new(),
    };
    let verdict = if is_good { ": well played" } else { "" };
    Comparison {
        heading: format!("{}{stake}{spell}{prayers}{verdict}", place(game)),
        held,
        throw,
        unthrown: game.rules().settings().dice - held.len() - throw.len(),
        moves,
        reason: reason(view, graded),
    }
}

/// What a move does, to go under dice that show its keep: "keep one, roll five".
fn caption(game: &Game, decision: Decision) -> String {
    let kept = how_many(decision.mv.keep().len());
    let prayer = if decision.pray { ", praying" } else { "" };
    match decision.mv {
        Move::Roll(keep) if !keep.is_empty() => {
            format!("keep {kept}, roll {}{prayer}", how_many(game.check(decision.mv).unwrap_or(0)))
        }
        Move::Stay(keep) if !keep.is_empty() => {
            format!("keep {kept}, stay on {}", commas(game.pot_after(keep).unwrap_or(0)))
        }
        _ => describe(game, decision),
    }
}

//! The scores over time: a paper pad with a row a round, and the race.

use std::cmp::Ordering;

use ratatui::layout::Rect;

use super::Stage;
use crate::rules::{Score, Seat};
use crate::text::{Chart, ChartLine, commas, fit};
use crate::tui::area::{indent, row, split};
use crate::tui::canvas::Canvas;
use crate::tui::chart;
use crate::tui::theme::Ink;

/// Whether a pad of this width has a column for each seat.
pub(super) fn fits(width: u16, seats: usize) -> bool {
    usize::from(width) >= 3 + 7 * seats
}

/// A score when a round ended, or as it stands for the round in play.
fn after_round(stage: &Stage, round: usize, seat: Seat) -> Score {
    match round < stage.game().round() as usize {
        true => stage.record.history.after_round(round).get(seat.index()).copied().unwrap_or(0),
        false => stage.game().scorepad().score(seat),
    }
}

pub(super) fn pad(canvas: &mut Canvas, area: Rect, stage: &Stage) {
    let (game, seats) = (stage.game(), stage.header().seats.len());
    let (rounds, resets) = (game.round() as usize, stage.record.history.resets(stage.steps));
    let margin = rounds.to_string().len().max(2) + 1;
    let each = (usize::from(area.width).saturating_sub(margin) / seats).min(14);
    let cell = |line: Rect, seat: Seat| Rect {
        width: each as u16,
        ..indent(line, margin + seat.index() * each)
    };
    let rule = canvas.pick("─", "-").repeat(margin + each * seats);
    for seat in stage.header().all_seats() {
        canvas.right(
            cell(row(area, 0), seat),
            &fit(stage.header().name(seat), each.saturating_sub(1)),
            Ink::Seat(seat),
        );
    }
    canvas.text(row(area, 1), &rule, Ink::Faint);

    // Newest first: each round, and above it a rule if it had a reset.
    let lines = split(area, 2).1;
    let was_reset =
        |round: usize| resets.binary_search_by_key(&(round as u64), |reset| reset.round).is_ok();
    let rows = (1..=rounds)
        .rev()
        .flat_map(|round| [Some(round)].into_iter().chain(was_reset(round).then_some(None)));
    let rows: Vec<Option<usize>> = rows.take(lines.height.into()).collect();
    for (line, round) in lines.rows().zip(rows.into_iter().rev()) {
        let Some(round) = round else {
            canvas.text(line, &rule, Ink::Bad);
            canvas.centre(
                Rect { width: (margin + each * seats) as u16, ..line },
                " RESET ",
                Ink::Bad,
            );
            continue;
        };
        canvas.text(line, &round.to_string(), Ink::Faint);
        for seat in stage.header().all_seats() {
            let [score, before] = [round, round - 1].map(|round| after_round(stage, round, seat));
            let (words, ink) = match score.cmp(&before) {
                _ if was_reset(round) => (commas(score), Ink::Plain),
                Ordering::Equal
                    if round == rounds
                        && game.scorepad().place(seat) >= game.scorepad().place(game.seat()) =>
                {
                    continue;
                }
                Ordering::Equal => ("-".into(), Ink::Faint),
                Ordering::Less => (format!("{}{}", canvas.pick("↓", "v"), commas(score)), Ink::Bad),
                Ordering::Greater => (commas(score), Ink::Plain),
            };
            canvas.right(cell(line, seat), &words, ink);
        }
    }
}

pub(super) fn race(canvas: &mut Canvas, area: Rect, stage: &Stage) {
    let (game, target) = (stage.game(), stage.header().rules.settings().target);
    let line = |seat| ChartLine {
        seat,
        name: stage.header().name(seat).into(),
        is_person: stage.header().is_person(seat),
        heights: (1..=game.round() as usize)
            .map(|round| after_round(stage, round, seat).max(0) as f32 / target as f32)
            .collect(),
    };
    let chart = Chart {
        top: commas(target),
        rounds: (1..=game.round()).collect(),
        resets: stage
            .record
            .history
            .resets(stage.steps)
            .iter()
            .map(|reset| reset.round as usize - 1)
            .collect(),
        lines: stage.header().all_seats().map(line).collect(),
    };
    canvas.text(area, "The race", Ink::Bold);
    chart::draw(canvas, split(area, 1).1, &chart);
}

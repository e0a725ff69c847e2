//! The race: every seat's score, round by round.

use ratatui::layout::Rect;

use super::Stage;
use crate::rules::{Score, Seat};
use crate::text::{Chart, ChartLine, commas};
use crate::tui::canvas::Canvas;
use crate::tui::chart;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, stage: &Stage) {
    let (game, history, target) =
        (stage.game(), &stage.record.history, stage.header().rules.settings().target);
    let line = |seat: Seat| {
        let now = game.scorepad().score(seat);
        let ended = (0..game.round() as usize)
            .map(|round| history.after_round(round).get(seat.index()).copied());
        let height = |score: Option<Score>| Some(score? as f32 / target as f32);
        ChartLine {
            seat,
            name: stage.header().name(seat).into(),
            now: commas(now),
            heights: ended.chain([Some(now)]).map(height).collect(),
        }
    };
    let chart = Chart {
        title: format!("The race to {}", commas(target)),
        // The first point is the start of the first round, and each other one is a round's end.
        rounds: [1].into_iter().chain(1..=game.round()).collect(),
        resets: history.resets(stage.steps).iter().map(|reset| reset.round as usize).collect(),
        lines: game.scorepad().in_order().map(line).collect(),
    };
    chart::draw(canvas, area, &chart);
}

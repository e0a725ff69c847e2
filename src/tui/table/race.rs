//! The race: every seat's score, round by round.

use ratatui::layout::Rect;

use super::Stage;
use crate::rules::{Score, Seat};
use crate::text::{Chart, ChartLine, commas};
use crate::tui::canvas::Canvas;
use crate::tui::chart;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, stage: &Stage) {
    let (game, history) = (stage.game(), &stage.record.history);
    let scores = |seat: Seat| {
        let ended = (0..game.round() as usize)
            .map(move |round| history.after_round(round).get(seat.index()).copied());
        ended.chain([Some(game.scorepad().score(seat))])
    };
    // The highest score so far is at the top, or early lines would all lie on one another.
    let top = game.scorepad().seats().flat_map(scores).flatten().fold(1, Score::max);
    let line = |seat: Seat| {
        let now = game.scorepad().score(seat);
        let height = |score: Option<Score>| Some(score? as f32 / top as f32);
        ChartLine {
            seat,
            name: stage.header().name(seat).into(),
            now: commas(now),
            heights: scores(seat).map(height).collect(),
        }
    };
    let chart = Chart {
        title: "The race so far".into(),
        // Each point is the start of a round, and the last is now.
        rounds: (1..=game.round()).chain([game.round()]).collect(),
        resets: history.resets(stage.steps).iter().map(|reset| reset.round as usize).collect(),
        lines: game.scorepad().in_order().map(line).collect(),
    };
    chart::draw(canvas, area, &chart);
}

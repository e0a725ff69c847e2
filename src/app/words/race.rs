//! The race: every seat's score, round by round.

use crate::app::document::{Chart, ChartLine};
use crate::record::Record;
use crate::rules::{Score, Seat};
use crate::text::commas;

/// After the first `steps` steps.
pub(crate) fn race(record: &Record, steps: usize) -> Chart {
    let history = &record.history;
    let header = record.header.as_of(steps);
    let view = history.view_at(steps);
    let game = view.game();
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
            name: header.name(seat).into(),
            now: commas(now),
            heights: scores(seat).map(height).collect(),
        }
    };
    Chart {
        title: "The race so far".into(),
        step_name: "round",
        scale: if top > 1 { vec!["0".into(), commas(top)] } else { Vec::new() },
        // Each point is the start of a round, and the last is now.
        steps: (1..=game.round()).chain([game.round()]).collect(),
        resets: history.resets(steps).map(|reset| reset.round as usize).collect(),
        marks: Vec::new(),
        lines: game.scorepad().in_order().map(line).collect(),
    }
}

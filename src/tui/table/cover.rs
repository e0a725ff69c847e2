//! What covers the whole table while the game goes on behind it: the log or the scores.

use std::cmp::Reverse;

use ratatui::layout::Rect;

use super::scorepad::ScoreList;
use super::{Stage, log, paper};
use crate::console::Input;
use crate::rules::Seat;
use crate::session::LiveGame;
use crate::text::commas;
use crate::tui::area::{foot, indent, middle, row, split};
use crate::tui::canvas::Canvas;
use crate::tui::chart;
use crate::tui::footer::{self, Key};
use crate::tui::theme::Ink;

pub(super) enum Cover {
    /// The log, up to this step or to its end.
    Log(Option<usize>),
    Scores,
}

impl Cover {
    /// Returns whether the key was one for the cover. Any other closes it.
    pub fn key(&mut self, input: Input, steps: usize) -> bool {
        match self {
            Self::Log(end) => {
                let wanted = crate::tui::scroll::scrolled(input, end.unwrap_or(steps), 10);
                wanted
                    .map(|wanted| *end = Some(wanted.max(4)).filter(|wanted| *wanted < steps))
                    .is_some()
            }
            Self::Scores => false,
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, live: &LiveGame) {
        let (steps, area) = (live.steps(), middle(canvas.area(), 140, u16::MAX));
        match self {
            Self::Log(end) => {
                let at = end.unwrap_or(steps).min(steps);
                let title =
                    format!("Log, to move {} of {}", commas(at as u64), commas(steps as u64));
                let keys: Vec<Key> =
                    footer::scrolling_keys().into_iter().chain([Key::esc("back")]).collect();
                let inside = footer::framed(canvas, area, &title, &keys);
                log::full(
                    canvas,
                    inside,
                    &Stage::new(live.record(), at),
                    &live.notes().collect::<Vec<_>>(),
                );
            }
            Self::Scores => {
                let inside = footer::framed(canvas, area, "Scores", &[Key::esc("back")]);
                scores(canvas, inside, &Stage::new(live.record(), steps));
            }
        }
    }
}

/// Every seat, ranked, and in what room is left the race and the pad.
fn scores(canvas: &mut Canvas, area: Rect, stage: &Stage) {
    let (scores, pad) =
        (stage.game().scorepad().scores(), ScoreList { stage, at_stake: 0, absence: &|_| None });
    let (seats, height) = (scores.len(), usize::from(area.height));
    let has_pad = area.width >= 70 && seats <= 6 && paper::fits(area.width / 2 - 2, seats);
    let left = Rect { width: if has_pad { area.width / 2 } else { area.width }, ..area };
    let columns = seats.div_ceil(height);
    let (rows, cells) = (seats.div_ceil(columns), (left.width / columns as u16).min(40));
    let mut ranked: Vec<Seat> = stage.header().all_seats().collect();
    ranked.sort_by_key(|seat| Reverse(stage.game().scorepad().score(*seat)));
    for (place, seat) in ranked.into_iter().enumerate() {
        let line = Rect {
            width: cells - u16::from(columns > 1),
            ..indent(row(left, place % rows), place / rows * usize::from(cells))
        };
        let line = if cells >= 24 {
            canvas.text(line, &format!("{:>2} ", place + 1), Ink::Faint)
        } else {
            line
        };
        pad.entry(canvas, line, seat);
    }
    let below = split(left, rows).1;
    let race = (1..=6)
        .rev()
        .map(|high| chart::rows(seats, high) + 1)
        .find(|rows| *rows <= below.height.into());
    race.inspect(|rows| paper::race(canvas, foot(below, *rows).1, stage));
    if has_pad {
        paper::pad(canvas, indent(area, usize::from(left.width) + 2), stage);
    }
}

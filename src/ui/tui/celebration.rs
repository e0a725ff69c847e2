//! A game's end on the felt: its colour, the confetti, the banner and the story.

use std::time::Duration;

use ratatui::layout::Rect;

use super::area::{indent, row};
use super::canvas::Canvas;
use super::letters::Lettering;
use super::theme::{Background, TextRole};
use crate::app::cells::wrap;
use crate::app::words::sayings::scramble;
use crate::app::words::{Ending, Mood};
use crate::rules::{MAX_SEATS, Seat};
use crate::store::Speed;

/// The most columns for a story.
pub(super) const STORY_WIDTH: u16 = 66;

/// How long the confetti falls.
pub(super) fn finale(speed: Speed) -> Duration {
    speed.scale(2600)
}

pub(super) fn background(ending: &Ending) -> Background {
    if ending.mood == Mood::Lost { Background::Slate } else { Background::Felt }
}

/// It falls as `progress` goes from 0 to 1, and then stays where it is.
pub(super) fn confetti(canvas: &mut Canvas, area: Rect, ending: &Ending, progress: f32) {
    if ending.mood != Mood::Won {
        return;
    }
    let columns = usize::from(area.width);
    let rows = usize::from(area.height);
    let marks = canvas.pick(["•", "*", "◆", "·"], ["*", "+", "o", "."]);
    for piece in 0..columns * rows / 16 {
        let luck = scramble(piece * piece);
        let fallen = (progress * (rows * (1 + luck % 3)) as f32) as usize;
        let place = indent(row(area, (luck / 7 + fallen) % rows), scramble(luck) % columns);
        canvas.text(
            place,
            marks[piece % marks.len()],
            TextRole::Seat(Seat::new(piece % MAX_SEATS)),
        );
    }
}

pub(super) fn banner(canvas: &mut Canvas, area: Rect, ending: &Ending) {
    let banners: Vec<&str> = ending.banners.iter().map(String::as_str).collect();
    let role = if ending.mood == Mood::Lost { TextRole::Bold } else { TextRole::Big };
    canvas.render(Lettering::centred(&banners, role, canvas.look), area);
}

/// A story, wrapped to a width.
pub(super) struct Story {
    /// The cells before the text, in which the labels stand.
    margin: usize,
    lines: Vec<(&'static str, String)>,
}

impl Story {
    pub fn new(ending: &Ending, columns: u16) -> Self {
        let labels =
            ending.story.iter().map(|(label, _)| label.len() + usize::from(!label.is_empty()));
        let margin = labels.max().unwrap_or(0);
        let mut lines = Vec::new();
        for (label, text) in &ending.story {
            let parts = wrap(text, usize::from(columns).saturating_sub(margin).max(1));
            lines.extend(std::iter::once(*label).chain(std::iter::repeat("")).zip(parts));
        }
        Self { margin, lines }
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        for (index, (label, text)) in self.lines.iter().enumerate() {
            canvas.text(row(area, index), label, TextRole::Faint);
            canvas.text(indent(row(area, index), self.margin), text, TextRole::Plain);
        }
    }
}

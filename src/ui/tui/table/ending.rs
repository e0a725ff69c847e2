//! The end of a game: a win unlike a loss, and the story of it, beside the final dice.

use ratatui::layout::Rect;

use super::choices::{self, ChoiceRow};
use super::layout::TableLayout;
use super::stage::Stage;
use crate::app::Command;
use crate::app::words::Ending;
use crate::ui::tui::area::{middle, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::celebration::{self, STORY_WIDTH, Story};
use crate::ui::tui::theme::Background;

pub(in crate::ui::tui) struct EndView<'a> {
    pub ending: &'a Ending,
    /// What can be done next.
    rows: Vec<ChoiceRow>,
}

impl<'a> EndView<'a> {
    pub fn new(ending: &'a Ending, offers: &[Command]) -> Self {
        Self { ending, rows: offers.iter().filter_map(ChoiceRow::for_command).collect() }
    }

    pub(super) fn background(&self) -> Background {
        celebration::background(self.ending)
    }

    /// It falls behind the dice and the banner.
    pub(super) fn confetti(&self, canvas: &mut Canvas, layout: &TableLayout, stage: &Stage) {
        let area = Rect { height: layout.tray.height + layout.letters, ..layout.tray };
        celebration::confetti(canvas, area, self.ending, stage.progress);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, layout: &TableLayout) {
        let has_banner = !self.ending.banners.is_empty();
        let (banner, rest) =
            split(layout.lower, if has_banner { layout.letters.into() } else { 0 });
        celebration::banner(canvas, banner, self.ending);

        let mut rest = middle(rest, STORY_WIDTH, u16::MAX);
        let story = Story::new(self.ending, rest.width);
        // A verdict that has no room below the dice covers them.
        if !has_banner && story.rows() > rest.height.into() {
            rest = Rect { y: layout.tray.y, height: rest.bottom() - layout.tray.y, ..rest };
            canvas.fill(layout.tray, self.background());
        }
        let spare = usize::from(rest.height).saturating_sub(story.rows() + self.rows.len());
        let (story_area, rest) = split(split(rest, usize::from(spare >= 3)).1, story.rows());
        story.draw(canvas, story_area);
        // The footer has the same keys, for a window with no room for these.
        if usize::from(rest.height) >= self.rows.len() {
            choices::draw(canvas, split(rest, usize::from(spare >= 1)).1, &self.rows);
        }
    }
}

//! The end of a game: a win unlike a loss, and the story of it, beside the final dice.

use ratatui::layout::Rect;

use super::choices::{self, ChoiceRow};
use super::{Stage, TableLayout};
use crate::app::words::{self, Ending, exercise};
use crate::app::{GameAction, Input, Keys, Right, TableScreen};
use crate::session::LiveGame;
use crate::ui::tui::area::{middle, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::celebration::{self, STORY_WIDTH, Story};
use crate::ui::tui::theme::Ground;

pub(in crate::ui::tui) struct GameEnd {
    pub ending: Ending,
    /// What can be done next.
    rows: Vec<ChoiceRow>,
}

impl From<Ending> for GameEnd {
    fn from(ending: Ending) -> Self {
        Self { ending, rows: Vec::new() }
    }
}

impl GameEnd {
    pub(super) fn ground(&self) -> Ground {
        celebration::ground(&self.ending)
    }

    /// It falls behind the dice and the banner.
    pub(super) fn confetti(&self, canvas: &mut Canvas, layout: &TableLayout, stage: &Stage) {
        let area = Rect { height: layout.tray.height + layout.letters, ..layout.tray };
        celebration::confetti(canvas, area, &self.ending, stage.progress);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, layout: &TableLayout) {
        let has_banner = !self.ending.banners.is_empty();
        let (banner, rest) =
            split(layout.lower, if has_banner { layout.letters.into() } else { 0 });
        celebration::banner(canvas, banner, &self.ending);

        let mut rest = middle(rest, STORY_WIDTH, u16::MAX);
        let story = Story::new(&self.ending, rest.width);
        // A verdict that has no room below the dice covers them.
        if !has_banner && story.rows() > rest.height.into() {
            rest = Rect { y: layout.tray.y, height: rest.bottom() - layout.tray.y, ..rest };
            canvas.fill(layout.tray, self.ground());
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

impl GameEnd {
    /// The end as this viewer has it, with what they can do next.
    pub(super) fn of(table: &TableScreen, live: &LiveGame, keys: &Keys) -> Self {
        let row = |action, label, detail| {
            ChoiceRow::new(Input::Press(keys.letter(action)), label, detail)
        };
        if let Some((_, title)) = table.viewer().heading(live) {
            let marking = table.viewer().drill().and_then(|drill| exercise::marking(live, drill));
            let (title, story) = marking.unwrap_or((title, Vec::new()));
            let rows = vec![ChoiceRow::new(
                Input::Enter,
                if table.viewer().has_next_exercise() { "Next" } else { "Finish" },
                "",
            )];
            return GameEnd { ending: Ending::plain(title, story), rows };
        }
        let mut ending = GameEnd::from(Ending::of(live, &table.viewer().own_seats(live)));
        let next = table.controller.next_opponent(live).filter(|_| keys.action('n').is_none());
        ending.rows.extend(
            next.map(|kind| ChoiceRow::new(Input::Press('n'), "Next", &words::home::step_up(kind))),
        );
        ending.rows.push(row(
            GameAction::Again,
            "Again",
            if table.may(Right::RunTable) { "a rematch" } else { "ask the host for a rematch" },
        ));
        ending.rows.push(row(GameAction::Review, "Review", "your grade, and mistakes"));
        ending
    }
}

//! A record on the table, at one of its steps.

use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::ending::EndView;
use super::felt::{Felt, FeltScene};
use super::layout::{Below, TableLayout};
use super::scorepad::ScoreList;
use super::stage::{Phase, Stage};
use super::{advice, log, surround};
use crate::app::words::{self, Ending, review};
use crate::app::{Command, Figures, Replay, Reply, ScoreSheet};
use crate::session::PendingMove;
use crate::text::{capital, commas};
use crate::ui::tui::area::{foot, inset, split};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, Key};
use crate::ui::tui::sheet::SheetView;
use crate::ui::tui::theme::TextRole;
use crate::ui::tui::title;

#[derive(Default)]
pub(in crate::ui::tui) struct ReplayView {
    /// Why the last key did nothing.
    refusal: Option<String>,
    /// For the step on show.
    figures: Option<Figures>,
}

impl ReplayView {
    pub fn sync(&mut self, replay: &Replay, reply: Option<&Reply>) {
        if self.figures.as_ref().is_none_or(|figures| figures.steps != replay.at) {
            self.figures = Some(Figures::after(&replay.analysis.record, replay.at));
        }
        match reply {
            Some(Reply::Refused(error)) => self.refusal = Some(capital(&format!("{error:#}"))),
            Some(_) => self.refusal = None,
            None => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, replay: &Replay, commands: &[Command]) {
        if let Some(sheet) = &replay.sheet {
            return self.draw_sheet(canvas, replay, sheet, commands);
        }
        let record = &replay.analysis.record;
        let Some(figures) = &self.figures else { return };
        let at = replay.at;
        let ending = if at == record.steps().len() { Ending::won(record, &[]) } else { None };
        let mistake = replay.analysis.mistake_at(at);
        let mut stage = Stage::new(record, at);
        // A step that settled something stands as its result, unless the next is being looked into.
        let settled = stage.last.as_ref().is_some_and(|last| !last.is_open());
        if settled && ending.is_none() && mistake.is_none() && replay.hint.is_empty() {
            stage.phase = Phase::Result;
        }
        let below = if ending.is_some() { Below::Story } else { Below::Log };
        let layout = TableLayout::new(canvas, &record.header, below);
        let status = place(replay);
        let next = record.steps().get(at);
        let felt = FeltScene {
            pending_move: next
                .filter(|step| !step.is_seat_change())
                .map(|step| PendingMove { decision: step.decision(), settled: true }),
            ending: ending.as_ref().map(|ending| EndView::new(ending, &[])),
            corner: match mistake {
                Some(_) => Some(("MISTAKE".into(), TextRole::Focus)),
                None => Some(status.clone()).filter(|_| layout.title.is_empty()),
            },
            ..FeltScene::default()
        };
        Felt { scene: &felt, stage: &stage, layout: &layout, look: canvas.look }.render(
            layout.felt,
            canvas.buffer,
            &mut canvas.buttons,
        );
        let scores = ScoreList {
            stage: &stage,
            own: None,
            at_stake: felt.at_stake(&stage),
            absence: &|_| None,
        };
        surround::draw(
            canvas,
            &layout,
            &scores,
            figures,
            &words::rules::summary(&record.header.rules),
            &status,
        );

        let area = self.draw_advice(canvas, layout.log, replay, &stage);
        log::full(canvas, area, &stage, &[]);
        draw_keys(canvas, layout.footer, commands);
    }

    /// A game in which only the score was kept has no dice to show.
    fn draw_sheet(
        &self,
        canvas: &mut Canvas,
        replay: &Replay,
        sheet: &ScoreSheet,
        commands: &[Command],
    ) {
        let record = &replay.analysis.record;
        let stage = Stage::new(record, replay.at);
        let (area, keys) = foot(canvas.area(), 1);
        let (top, area) = split(area, 1);
        title::draw(
            canvas,
            inset(top, 1),
            [&words::rules::summary(&record.header.rules), ""],
            &place(replay),
        );
        let has_advice = !replay.hint.is_empty() || replay.analysis.mistake_at(replay.at).is_some();
        let (area, below) = foot(area, if has_advice { 7 } else { 4 });
        let view = SheetView::new(sheet, None, area);
        let rounds = view.draw_totals(canvas);
        view.draw_rounds(canvas, rounds, "");
        let below = self.draw_advice(canvas, inset(below, 1), replay, &stage);
        log::full(canvas, below, &stage, &[]);
        draw_keys(canvas, inset(keys, 1), commands);
    }

    /// Draws any refusal, hint or mistake, and the chances. Returns the rows that are left.
    fn draw_advice(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        replay: &Replay,
        stage: &Stage,
    ) -> Rect {
        if let Some(refusal) = &self.refusal {
            area = canvas.paragraph(area, refusal, TextRole::Focus);
        }
        area = advice::hint(canvas, area, &replay.hint);
        if let Some(mistake) =
            replay.analysis.mistake_at(replay.at).filter(|_| replay.hint.is_empty())
        {
            let [_, (_, best), (_, why)] = review::comparison(&stage.view, &mistake.graded);
            area = canvas.paragraph(area, &review::mistake(&mistake.graded), TextRole::Bad);
            area = canvas.paragraph(area, &format!("Better: {best}"), TextRole::Bold);
            area = canvas.paragraph(area, &why, TextRole::Plain);
        }
        let chances = review::chances(stage.header(), &replay.chances);
        canvas.paragraph(area, &format!("To win: {chances}"), TextRole::Key)
    }
}

fn place(replay: &Replay) -> (String, TextRole) {
    let moves = replay.analysis.record.steps().len();
    (format!("move {} of {}", commas(replay.at as u64), commas(moves as u64)), TextRole::Key)
}

fn draw_keys(canvas: &mut Canvas, line: Rect, commands: &[Command]) {
    let keys: Vec<Key> =
        commands.iter().filter_map(|command| Key::of(command, canvas.look)).collect();
    footer::draw_line(canvas, line, &keys);
}

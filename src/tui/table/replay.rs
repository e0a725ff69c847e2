//! A record on the table, at one of its steps.

use ratatui::widgets::StatefulWidget;

use super::ending::GameEnd;
use super::layout::Below;
use super::scorepad::ScoreList;
use super::{Felt, FeltScene, Phase, Stage, TableLayout, log, paint, surround};
use crate::app::{Command, Replay, Reply};
use crate::house;
use crate::session::PendingMove;
use crate::text::{capital, commas};
use crate::tui::canvas::Canvas;
use crate::tui::footer::{self, Key};
use crate::tui::theme::Ink;
use crate::words::{Ending, review};

#[derive(Default)]
pub(in crate::tui) struct ReplayView {
    /// Why the last key did nothing.
    refusal: Option<String>,
}

impl ReplayView {
    pub fn sync(&mut self, reply: Option<&Reply>) {
        match reply {
            Some(Reply::Refused(error)) => self.refusal = Some(capital(&format!("{error:#}"))),
            Some(_) => self.refusal = None,
            None => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, replay: &Replay, commands: &[Command]) {
        let (record, at) = (&replay.analysis.record, replay.at);
        let ending = (at == record.steps().len())
            .then(|| Ending::won(record, &[]))
            .flatten()
            .map(GameEnd::from);
        let (ending, mistake) = (ending.as_ref(), replay.analysis.mistake_at(at));
        let mut stage = Stage::new(record, at);
        // A step that settled something stands as its result, unless the next is being looked into.
        let settled = stage.last.as_ref().is_some_and(|last| !last.is_open());
        if settled && ending.is_none() && mistake.is_none() && replay.hint.is_empty() {
            stage.phase = Phase::Result;
        }
        let below = if ending.is_some() { Below::Story } else { Below::Log };
        let layout = TableLayout::new(canvas, &record.header, below);
        let place =
            format!("move {} of {}", commas(at as u64), commas(record.steps().len() as u64));
        let status = (place, Ink::Key);
        let next = record.steps().get(at);
        let felt = FeltScene {
            pending_move: next
                .filter(|step| !step.is_seat_change())
                .map(|step| PendingMove { decision: step.decision(), settled: true }),
            ending,
            corner: match mistake {
                Some(_) => Some(("MISTAKE".into(), Ink::Focus)),
                None => Some(status.clone()).filter(|_| layout.title.is_empty()),
            },
            ..FeltScene::default()
        };
        Felt { scene: &felt, stage: &stage, layout: &layout, look: canvas.look }.render(
            layout.felt,
            canvas.buffer,
            &mut canvas.buttons,
        );
        let scores =
            ScoreList { stage: &stage, at_stake: felt.at_stake(&stage), absence: &|_| None };
        surround::draw(canvas, &layout, &scores, &house::summary(&record.header.rules), &status);

        let mut area = layout.log;
        if let Some(refusal) = &self.refusal {
            area = canvas.paragraph(area, refusal, Ink::Focus);
        }
        area = paint::hint(canvas, area, &replay.hint);
        if let Some(mistake) = mistake.filter(|_| replay.hint.is_empty()) {
            let [_, (_, best), (_, why)] = review::comparison(&stage.view, &mistake.graded);
            area = canvas.paragraph(area, &review::mistake(&mistake.graded), Ink::Bad);
            area = canvas.paragraph(area, &format!("Better: {best}"), Ink::Bold);
            area = canvas.paragraph(area, &why, Ink::Plain);
        }
        let chances = review::chances(stage.header(), &replay.chances);
        area = canvas.paragraph(area, &format!("To win: {chances}"), Ink::Key);
        log::full(canvas, area, &stage, &[]);
        let keys: Vec<Key> =
            commands.iter().filter_map(|command| Key::of(command, canvas.look)).collect();
        footer::draw_line(canvas, layout.footer, &keys);
    }
}

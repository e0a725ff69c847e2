//! A record on the table, stepped through in either direction, with its review a key away.

use std::ops::ControlFlow;
use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::ending::GameEnd;
use super::layout::Below;
use super::scorepad::ScoreList;
use super::{Felt, FeltScene, Phase, Stage, TableLayout, log, paint, surround};
use crate::coach::{Analysis, AnalysisError, AnalysisView};
use crate::console::{Input, Job, Keys, TableAction, Waker};
use crate::house;
use crate::session::PendingMove;
use crate::setup::Series;
use crate::solver::Advisor;
use crate::text::{capital, commas};
use crate::tui::area::middle;
use crate::tui::canvas::{Canvas, Key};
use crate::tui::pager::Pager;
use crate::tui::theme::Ink;
use crate::words::{self, review};

pub(in crate::tui) struct Replay {
    analysis: Arc<Analysis>,
    advisor: Advisor,
    ending: Option<GameEnd>,
    /// Esc goes back to this, and from this it leaves.
    opening: AnalysisView,
    showing: AnalysisView,
    /// The review, once it is ready.
    review: Option<Pager>,
    /// The rules, over everything.
    rules: Option<Pager>,
    /// How many steps have been played, and what has been asked for there.
    at: usize,
    hint: Vec<String>,
    refusal: Option<AnalysisError>,
}

impl Replay {
    pub fn new(analysis: Arc<Analysis>, opening: AnalysisView, waker: Waker) -> Self {
        let reviewed = analysis.clone();
        Job::start(waker, move || _ = reviewed.review());
        Self {
            advisor: analysis.advisor(),
            ending: GameEnd::won(&analysis.record, &Series::default(), &[]),
            at: analysis.record.given(),
            analysis,
            opening,
            showing: opening,
            review: None,
            rules: None,
            hint: Vec::new(),
            refusal: None,
        }
    }

    /// Breaks when the person leaves, with the steps after which they want to play on, if they do.
    pub fn key(&mut self, input: Input, keys: &Keys) -> ControlFlow<Option<usize>> {
        if let Some(rules) = &mut self.rules {
            let stays = rules.key(input);
            self.rules.take_if(|_| !stays);
            return ControlFlow::Continue(());
        }
        let input = input.letter().map_or(input, |letter| Input::Char(keys.plain(letter)));
        let action = input.letter().and_then(|letter| keys.action(letter));
        (self.hint, self.refusal) = (Vec::new(), None);
        match (input, self.showing) {
            _ if action == Some(TableAction::Quit) => return ControlFlow::Break(None),
            (Input::Esc, showing) if showing == self.opening => return ControlFlow::Break(None),
            (Input::Esc, _) => self.showing = self.opening,
            (Input::Enter, AnalysisView::Review) if self.review.is_some() => {
                self.showing = AnalysisView::Replay;
                self.at = self.analysis.next_mistake(self.at).unwrap_or(self.at);
            }
            (_, AnalysisView::Review) => _ = self.review.as_mut().map(|review| review.key(input)),
            (_, AnalysisView::Replay) => match self.step(input, action) {
                Ok(None) => {}
                Ok(from) => return ControlFlow::Break(from),
                Err(refusal) => self.refusal = Some(refusal),
            },
        }
        ControlFlow::Continue(())
    }

    fn step(
        &mut self,
        input: Input,
        action: Option<TableAction>,
    ) -> Result<Option<usize>, AnalysisError> {
        let (history, at) = (&self.analysis.record.history, self.at);
        let (last, page) = (history.len(), (history.len() / 20).max(10));
        let begins_turn = |at: &usize| history.view_at(*at).game().thrown().is_none();
        self.at = match input {
            Input::Right | Input::Enter | Input::WheelDown | Input::Char(' ' | 'n') => at + 1,
            Input::Left | Input::Backspace | Input::WheelUp | Input::Char('b') => {
                at.saturating_sub(1)
            }
            Input::Down => (at + 1..last).find(begins_turn).unwrap_or(last),
            Input::Up => (0..at).rev().find(begins_turn).unwrap_or(0),
            Input::PageDown => at + page,
            Input::PageUp => at.saturating_sub(page),
            Input::Home => 0,
            Input::End => last,
            Input::Char('m') => self.analysis.next_mistake(at + 1)?,
            Input::Char('p') => return self.analysis.play_on(at).map(Some),
            _ => at,
        }
        .min(last);
        match action {
            Some(TableAction::Review) => self.showing = AnalysisView::Review,
            Some(TableAction::Hint) => {
                let (view, advice) = self.analysis.hint(&mut self.advisor, self.at)?;
                self.hint = words::hint(&view, &advice);
            }
            _ if input == Input::Char('?') => {
                self.rules = Some(Pager::rules(&self.analysis.record.header))
            }
            _ => {}
        }
        Ok(None)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        if self.showing == AnalysisView::Review && self.analysis.reviewed().is_some() {
            self.review.get_or_insert_with(|| Pager::review(&self.analysis));
        }
        match (&mut self.rules, self.showing, &mut self.review) {
            (Some(page), ..) | (_, AnalysisView::Review, Some(page)) => page.draw(canvas),
            (_, AnalysisView::Review, None) => {
                canvas.centre(middle(canvas.area(), 40, 1), "Reviewing...", Ink::Key)
            }
            (_, AnalysisView::Replay, _) => self.table(canvas),
        }
    }

    fn table(&mut self, canvas: &mut Canvas) {
        let (record, at) = (&self.analysis.record, self.at);
        let ending = self.ending.as_ref().filter(|_| at == record.steps().len());
        let mistake = self.analysis.mistake_at(at);
        let mut stage = Stage::new(record, at);
        // A step that settled something stands as its result, unless the next is being looked into.
        let settled = stage.last.as_ref().is_some_and(|last| !last.is_open());
        if settled && ending.is_none() && mistake.is_none() && self.hint.is_empty() {
            stage.phase = Phase::Result;
        }
        let below = if ending.is_some() { Below::Story } else { Below::Log };
        let layout = TableLayout::new(canvas, &record.header, below);
        let place =
            format!("move {} of {}", commas(at as u64), commas(record.steps().len() as u64));
        let status = (place, Ink::Key);
        let next = record.steps().get(at);
        let felt = FeltScene {
            pending_move: next.map(|step| PendingMove { decision: step.decision(), settled: true }),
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
            area = canvas.paragraph(area, &capital(&refusal.to_string()), Ink::Focus);
        }
        area = paint::hint(canvas, area, &self.hint);
        if let Some(mistake) = mistake.filter(|_| self.hint.is_empty()) {
            let [_, (_, best), (_, why)] = review::comparison(&stage.view, &mistake.graded);
            area = canvas.paragraph(area, &review::mistake(&mistake.graded), Ink::Bad);
            area = canvas.paragraph(area, &format!("Better: {best}"), Ink::Bold);
            area = canvas.paragraph(area, &why, Ink::Plain);
        }
        let chances = review::chances(record, &self.advisor.chances(&stage.view));
        area = canvas.paragraph(area, &format!("To win: {chances}"), Ink::Key);
        log::full(canvas, area, &stage, &[]);
        self.footer(canvas, layout.footer);
    }

    fn footer(&self, canvas: &mut Canvas, area: Rect) {
        let letter = |action, what| Key::letter(canvas.look.keys.letter(action), what);
        let keys = [
            Some(Key::new(canvas.pick("→", "Right"), "next", Input::Right)),
            Some(Key::new(canvas.pick("←", "Left"), "back", Input::Left)),
            Some(Key::letter('m', "mistake")),
            Some(letter(TableAction::Hint, "hint")),
            self.analysis.allows_play_on.then(|| Key::letter('p', "play on")),
            Some(letter(TableAction::Review, "review")),
            Some(Key::new(canvas.pick("↓↑", "Down/Up"), "a turn", Input::Down)),
            Some(Key::new("Home", "start", Input::Home)),
            Some(Key::new("End", "end", Input::End)),
            Some(Key::esc("close")),
        ];
        canvas.keys(area, &keys.into_iter().flatten().collect::<Vec<_>>());
    }
}

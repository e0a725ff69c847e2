//! Looking back on a game: its review, and a replay that is stepped through in either direction.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{
    Action, Body, Command, Content, Context, Next, Page, Reader, ScoreSheet, Screen, UNNOTICED_WAIT,
};
use crate::app::review_text::{PupilReport, ReviewText};
use crate::app::words;
use crate::app::{AnalysisAction, FollowUp, Replay};
use crate::app::{Input, Job, Progress};
use crate::coach::{Analysis, AnalysisView};
use crate::solver::Advisor;

/// A replay is paged through in this many parts, unless a part would have fewer steps than `LEAST_PAGE`.
const PAGES: usize = 20;
const LEAST_PAGE: usize = 10;

const REVIEWING: &str = "Reviewing...";

type OpenFollowUp = Box<dyn Fn(FollowUp, &mut Context) -> Result<Next>>;

pub(crate) struct AnalysisScreen {
    replay: Replay,
    advisor: Advisor,
    opening: AnalysisView,
    showing: AnalysisView,
    reviewing: Job<ReviewText>,
    progress: Progress,
    /// What is shown until the review is ready.
    busy: String,
    /// How long the first frame may wait for the review.
    first_wait: Duration,
    review: Option<ReviewText>,
    /// Whose summary the review opens on, if they have one, and the index of the one on show.
    opens_on: Option<String>,
    player: usize,
    /// The mark on the chart that the arrows have reached. `None` until one is pressed.
    mark: Option<usize>,
    open_follow_up: OpenFollowUp,
}

impl AnalysisScreen {
    pub fn new(
        analysis: Arc<Analysis>,
        opening: AnalysisView,
        open_follow_up: impl Fn(FollowUp, &mut Context) -> Result<Next> + 'static,
        context: &Context,
    ) -> Self {
        // A script is told the whole replay, and has no use for the review behind it.
        let needs_review = context.is_attended() || opening == AnalysisView::Review;
        let reviewed = needs_review.then(|| analysis.clone());
        let progress = Progress::new(context.waker.clone());
        let told = progress.clone();

        let at = if context.is_full_screen() { analysis.record.given() } else { 0 };
        Self {
            advisor: analysis.advisor(),
            replay: Replay {
                analysis,
                at,
                chances: Vec::new(),
                hint: Vec::new(),
                sheet: None,
                last_action: AnalysisAction::Start,
            },
            opening,
            showing: opening,
            reviewing: Job::start(context.waker.clone(), move || {
                reviewed.map(|analysis| ReviewText::of(&analysis, &told)).unwrap_or_default()
            }),
            first_wait: if opening == AnalysisView::Review {
                UNNOTICED_WAIT
            } else {
                Duration::ZERO
            },
            progress,
            busy: REVIEWING.into(),
            review: None,
            opens_on: None,
            player: 0,
            mark: None,
            open_follow_up: Box::new(open_follow_up),
        }
    }

    /// Opens the review on the summary of the person who has this name.
    pub fn for_person(self, name: Option<String>) -> Self {
        Self { opens_on: name, ..self }
    }

    fn summary(&self) -> Option<&PupilReport> {
        self.review.as_ref()?.reports.get(self.player)
    }

    fn chosen_mark(&self) -> usize {
        self.mark.or(self.summary().map(|summary| summary.picture.first_mark)).unwrap_or(0)
    }

    fn marks(&self) -> usize {
        self.summary().map_or(0, |summary| summary.picture.marks.len())
    }

    fn review_page(&self, review: &ReviewText, context: &Context) -> Page {
        let commands = self.review_commands(review, context);
        let Some(summary) = self.summary().filter(|_| context.is_full_screen()) else {
            return Page::document("Review", review.in_words(context.is_attended()), commands);
        };
        let title = match self.mark {
            Some(mark) => format!("Review: move {} of the {} marked", mark + 1, self.marks()),
            None => "Review".into(),
        };
        // In a window that is too small for it all, an arrow brings the dice into view.
        let document = summary.picture.document(self.chosen_mark());
        let body = Body::Document { document, opens_at_end: self.mark.is_some() };
        Page { fills_window: true, ..Page::new(title, body, commands) }
    }

    fn review_commands(&self, review: &ReviewText, context: &Context) -> Vec<Command> {
        use AnalysisAction::{
            Back, Details, EarlierMark, LaterMark, NextMistake, NextPlayer, Practise, Start,
            StepThrough,
        };
        if !context.is_attended() {
            return vec![Command::back()];
        }
        let quit = Command::new(Action::Back, "quit").letter_as("quit", &context.keys);
        let unseen = [
            Command::new(Start, "replay").letter('r').words(&["replay"]).about("step through it"),
            Command::new(NextMistake, "mistake")
                .letter('m')
                .words(&["mistake"])
                .about("go to the next one"),
            quit.words(&["quit"]),
        ];
        let practise =
            Command::new(Practise, "practise this").letter('t').words(&["practise", "practice"]);
        let has_habit = self.summary().is_some_and(|summary| summary.habit.is_some());
        let next = Command::new(NextPlayer, "next player").letter('n').key(Input::Tab);
        let seen = [
            Some(Command::new(StepThrough, "step through").key(Input::Enter).words(&["step"])),
            (self.marks() > 1).then(|| Command::new(EarlierMark, "earlier").key(Input::Left)),
            (self.marks() > 1).then(|| Command::new(LaterMark, "later").key(Input::Right)),
            (review.reports.len() > 1).then_some(next),
            (has_habit && self.replay.analysis.allows_play_on).then_some(practise),
            Some(Command::new(Details, "details").letter('d').words(&["details"])),
            Some(Command::new(Back, "back").key(Input::Esc).words(&["back"])),
        ];
        seen.into_iter().flatten().chain(unseen.map(|command| command.in_footer(false))).collect()
    }

    fn replay_commands(&self, context: &Context) -> Vec<Command> {
        use AnalysisAction::{
            Back, Backwards, Chances, Forwards, Hint, NextMistake, NextTurn, PageBackwards,
            PageForwards, PlayOn, PreviousTurn, Review, Rules, Scores, Start,
        };
        use Input::{
            Backspace, Down, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up, WheelDown,
            WheelUp,
        };
        let worded = |action: AnalysisAction, label: &'static str| {
            Command::new(action, label).words(&[label])
        };
        let play_on =
            Command::new(PlayOn, "play on").letter('p').words(&["play"]).about("play on from here");
        vec![
            Command::new(Action::Back, "quit")
                .letter_as("quit", &context.keys)
                .words(&["quit"])
                .in_footer(false),
            worded(Forwards, "next").key(Right).key(Enter).key(WheelDown).letter('n').letter(' '),
            worded(Backwards, "back").key(Left).key(Backspace).key(WheelUp).letter('b'),
            worded(NextMistake, "mistake").letter('m').about("go to the next one"),
            worded(Hint, "hint").letter_as("hint", &context.keys),
            play_on.in_footer(self.replay.analysis.allows_play_on),
            worded(Review, "review").letter_as("review", &context.keys),
            Command::new(NextTurn, "a turn on").key(Down),
            Command::new(PreviousTurn, "a turn back").key(Up).in_footer(false),
            Command::new(PageForwards, "further on").key(PageDown).in_footer(false),
            Command::new(PageBackwards, "further back").key(PageUp).in_footer(false),
            worded(Start, "start").key(Home),
            worded(AnalysisAction::End, "end").key(Input::End),
            worded(Scores, "scores").letter('s').in_footer(false),
            worded(Chances, "chances").letter('c').in_footer(false),
            Command::new(Rules, "rules").letter('?').in_footer(false),
            Command::new(Back, "close").key(Esc),
        ]
    }

    /// The place that an action leads to.
    fn place_after(&self, action: AnalysisAction, context: &Context) -> Result<usize> {
        use AnalysisAction::{
            Back, Backwards, Chances, Details, EarlierMark, End, Forwards, Hint, LaterMark,
            NextMistake, NextPlayer, NextTurn, PageBackwards, PageForwards, PlayOn, Practise,
            PreviousTurn, Review, Rules, Scores, Start, StepThrough,
        };
        let Replay { analysis, at, .. } = &self.replay;
        let history = &analysis.record.history;
        let at = *at;
        let last = history.len();
        let page = (history.len() / PAGES).max(LEAST_PAGE);
        let begins_turn = |at: &usize| history.view_at(*at).game().thrown().is_none();
        let is_from_review = self.showing == AnalysisView::Review;
        let place = match action {
            Forwards => at + 1,
            Backwards => at.saturating_sub(1),
            NextTurn => (at + 1..last).find(begins_turn).unwrap_or(last),
            PreviousTurn => (0..at).rev().find(begins_turn).unwrap_or(0),
            PageForwards => at + page,
            PageBackwards => at.saturating_sub(page),
            Start => 0,
            End => last,
            NextMistake => analysis.next_mistake(at + usize::from(!is_from_review))?,
            StepThrough => {
                let shown = self.summary().filter(|_| context.is_full_screen());
                match shown.and_then(|summary| summary.picture.marks.get(self.chosen_mark())) {
                    Some(mark) => mark.step,
                    None => analysis.next_mistake(at).unwrap_or(at),
                }
            }
            Hint | Scores | Chances | PlayOn | Review | Details | NextPlayer | Practise | Rules
            | Back | EarlierMark | LaterMark => at,
        };
        Ok(place.min(last))
    }
}

impl Screen for AnalysisScreen {
    fn content(&self, context: &Context) -> Content<'_> {
        match (self.showing, &self.review) {
            (AnalysisView::Review, None) => Content::Busy(&self.busy),
            (AnalysisView::Review, Some(review)) => self.review_page(review, context).into(),
            (AnalysisView::Replay, _) => {
                Content::Replay(&self.replay, self.replay_commands(context))
            }
        }
    }

    fn update(&mut self, action: Action, _: &str, context: &mut Context) -> Result<Next> {
        let Action::Analysis(action) = action else { return Ok(Next::Stay) };
        self.replay.hint.clear();
        let analysis = self.replay.analysis.clone();
        let at = self.place_after(action, context)?;
        let header = &analysis.record.header;
        self.showing = match action {
            AnalysisAction::PlayOn => {
                return (self.open_follow_up)(FollowUp::PlayOn(analysis.play_on(at)?), context);
            }
            AnalysisAction::Practise => {
                let Some(&PupilReport { participant, habit: Some(habit), .. }) = self.summary()
                else {
                    return Ok(Next::Stay);
                };
                return (self.open_follow_up)(FollowUp::Practise(participant, habit), context);
            }
            AnalysisAction::Details => {
                let details =
                    self.review.as_ref().map(|review| review.details.clone()).unwrap_or_default();
                return Ok(Next::open(Reader::new("Review, in detail", details)));
            }
            AnalysisAction::EarlierMark | AnalysisAction::LaterMark => {
                let marks = self.marks().max(1);
                let step = if action == AnalysisAction::LaterMark { 1 } else { marks - 1 };
                self.mark = Some((self.chosen_mark() + step) % marks);
                AnalysisView::Review
            }
            AnalysisAction::NextPlayer => {
                self.mark = None;
                let players = self.review.as_ref().map_or(0, |review| review.reports.len());
                self.player = (self.player + 1) % players.max(1);
                AnalysisView::Review
            }
            AnalysisAction::Rules => {
                return Ok(Next::open(Reader::rules(&header.rules, header.gods)));
            }
            AnalysisAction::Back if self.showing == self.opening => return Ok(Next::Close),
            AnalysisAction::Back => self.opening,
            AnalysisAction::Review => AnalysisView::Review,
            AnalysisAction::Hint => {
                let (view, advice) = analysis.hint(&mut self.advisor, at)?;
                self.replay.hint = words::hint(&view, &advice);
                AnalysisView::Replay
            }
            _ => AnalysisView::Replay,
        };
        self.replay.at = at;
        self.replay.last_action = action;
        Ok(Next::Stay)
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        if self.review.is_none() {
            // The line mode says a step's mistake with the step, so it cannot go ahead of the review.
            let wait = if context.is_full_screen() {
                std::mem::take(&mut self.first_wait)
            } else {
                Duration::MAX
            };
            self.review = self.reviewing.take(wait)?;
            self.busy = self.progress.after(REVIEWING);
            if let Some(review) = &self.review {
                let is_theirs =
                    |summary: &PupilReport| Some(&summary.name) == self.opens_on.as_ref();
                self.player = review.reports.iter().position(is_theirs).unwrap_or(0);
            }
        }
        if self.showing == AnalysisView::Replay && context.is_attended() {
            let view = self.replay.analysis.record.history.view_at(self.replay.at);
            self.replay.chances = self.advisor.chances(&view);
            let record = &self.replay.analysis.record;
            self.replay.sheet =
                record.header.is_scorepad().then(|| ScoreSheet::new(record, self.replay.at, None));
        }
        Ok(Next::Stay)
    }
}

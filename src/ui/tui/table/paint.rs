//! One frame of a live table.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::choices::ChoiceRow;
use super::ending::EndView;
use super::felt::{Faces, Felt, FeltScene};
use super::layout::{Below, FELT, TableLayout};
use super::scorepad::ScoreList;
use super::stage::{Phase, Stage};
use super::view::TableView;
use super::{advice, log, surround};
use crate::app::cells::{fit, width};
use crate::app::{Absence, Gravity, Prompt, Scene, Status, TableModel, TextField, words};
use crate::record::MomentKind;
use crate::rules::Seat;
use crate::session::Presence;
use crate::text::commas;
use crate::ui::tui::area::foot;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::theme::TextRole;
use crate::ui::tui::{chat, field, footer, title, tween};

/// The most cells for the name of someone whose steal has just failed.
const MISSED_NAME: usize = 8;

/// One frame in the making.
struct Painter<'a> {
    view: &'a TableView,
    model: &'a TableModel,
    scene: &'a Scene,
    stage: Stage<'a>,
    layout: TableLayout,
    /// A line of chat that is being typed.
    chat_line: Option<&'a TextField>,
    now: Instant,
}

impl TableView {
    /// Returns how long the frame will stay true, if it will change by itself.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        model: &TableModel,
        chat_line: Option<&TextField>,
        now: Instant,
    ) -> Option<Duration> {
        let scene = model.scene.as_ref()?;
        if let Some(overlay) = &self.overlay {
            overlay.draw(canvas, scene, model.steps);
            return None;
        }
        let stage = self.stage(model, now)?;
        let below = if model.exercise.as_ref().is_some_and(|exercise| exercise.is_lesson) {
            Below::Coach
        } else if model.is_over() && stage.playing().is_none() {
            Below::Story
        } else {
            Below::Log
        };
        let layout = TableLayout::new(canvas, &model.header, below);
        Painter { view: self, model, scene, stage, layout, chat_line, now }.paint(canvas)
    }
}

impl Painter<'_> {
    fn paint(&self, canvas: &mut Canvas) -> Option<Duration> {
        let Self { model, scene, stage, layout, now, .. } = self;
        let resting = self.view.typing.rests_until(*now);
        let refusal = self
            .view
            .position
            .refusal
            .as_deref()
            .or(resting.and(Some("Typing? Keys rest until you pause")));
        let status =
            status(if stage.playing().is_some() { &scene.early_status } else { &scene.status });
        let felt = self.felt(canvas, refusal, &status);
        Felt { scene: &felt, stage, layout, look: canvas.look }.render(
            layout.felt,
            canvas.buffer,
            &mut canvas.buttons,
        );

        let absence = |seat: Seat| absence(scene.absences[seat]);
        let scores = ScoreList {
            stage,
            own: scene.own_seat,
            at_stake: felt.at_stake(stage),
            absence: &absence,
        };
        surround::draw(
            canvas,
            layout,
            &scores,
            scene.figures_after(stage.steps),
            &scene.about,
            &status,
        );
        // A refusal that the felt has no place for goes below it.
        let is_on_felt = felt.refusal.is_some()
            && (felt.question.is_some() || (stage.playing().is_none() && !model.is_over()));
        self.below(canvas, if is_on_felt { None } else { refusal });
        if let Some(Prompt::Question(question)) = &model.prompt
            && question.gravity == Gravity::Advice
        {
            advice::stop(canvas, layout, question, model.situation().pot);
        }
        let keys = match self.chat_line {
            Some(_) => chat::keys(canvas.look),
            None => super::footer::keys(model, stage, canvas.look),
        };
        footer::draw_line(canvas, layout.footer, &keys);

        let waits = [
            (stage.phase != Phase::Rest).then(|| tween::next_frame(stage.left)),
            felt.shaking.map(|_| tween::next_frame(Duration::MAX)),
            scene.is_ticking.then_some(Duration::from_secs(1)),
            resting.map(|end| end - *now),
        ];
        waits.into_iter().flatten().min()
    }

    fn felt<'b>(
        &'b self,
        canvas: &Canvas,
        refusal: Option<&'b str>,
        status: &(String, TextRole),
    ) -> FeltScene<'b> {
        let Self { model, layout, .. } = self;
        let corner = match &model.exercise {
            Some(lesson) if lesson.is_lesson => (lesson.brief.clone(), TextRole::Faint),
            _ if status.0.is_empty() => {
                (format!("to {}", commas(model.header.rules.settings().target)), TextRole::Faint)
            }
            _ => status.clone(),
        };
        // A refusal takes the note's place, and an offer's note is the stake.
        let fits_on_felt = |refusal: &&str| {
            model.game().offer().is_none()
                && width(refusal) + 2 <= layout.lower.width.min(FELT).into()
        };
        FeltScene {
            choosing: model.is_up().then_some(&model.choosing),
            pending_move: model.pace.pending_move,
            shaking: self.view.shaking(model, &canvas.look.keys, self.now),
            faces: match model.prompt {
                Some(Prompt::Faces { count, .. }) => {
                    Some(Faces { count, typed: &self.view.draft.faces })
                }
                _ => None,
            },
            question: self.question(),
            refusal: refusal.filter(fits_on_felt),
            ending: model.end.as_ref().map(|end| EndView::new(&end.ending, &end.offers)),
            aside: self.aside(),
            corner: layout.title.is_empty().then_some(corner),
        }
    }

    /// What is asked on the felt, and its answers.
    fn question(&self) -> Option<(String, Vec<ChoiceRow>)> {
        let model = self.model;
        match &model.prompt {
            Some(Prompt::Question(question)) if question.gravity != Gravity::Advice => Some((
                question.text.clone(),
                question.answers.iter().filter_map(ChoiceRow::for_command).collect(),
            )),
            // The tutor's box is drawn later, since it may reach below the felt.
            Some(Prompt::Question(_)) => Some((String::new(), Vec::new())),
            Some(Prompt::Faces { text, .. }) => Some((text.clone(), Vec::new())),
            Some(Prompt::Field(_)) | None => {
                let waiting = words::people::waiting(&model.header, model.game())?;
                Some((format!("{waiting}."), Vec::new()))
            }
        }
    }

    /// What follows "Ann's turn".
    fn aside(&self) -> String {
        let absence = self.scene.absences[self.model.game().seat()];
        if matches!(absence.presence, Presence::Away(_)) {
            format!(": away{}", countdown(absence))
        } else if let Some(last) = &self.stage.last
            && last.kind == MomentKind::StealFailed
            && self.model.game().offer().is_some()
            && !self.model.is_hosted
        {
            format!(": {} missed", fit(self.model.header.name(last.seat()), MISSED_NAME))
        } else if absence.time_left.is_none() && self.model.is_up() && self.model.is_hosted {
            ": you!".into()
        } else {
            countdown(absence)
        }
    }

    /// Under the felt: any field, refusal, hint, chat or coaching, and in what is left the log.
    fn below(&self, canvas: &mut Canvas, refusal: Option<&str>) {
        let Self { model, stage, layout, .. } = self;
        let mut area = self.field(canvas);
        if let Some(refusal) = refusal {
            area = canvas.paragraph(area, refusal, TextRole::Focus);
        }
        area = advice::hint(canvas, area, &model.hint);
        if let Some(tip) = &model.tip
            && model.hint.is_empty()
            && model.prompt.is_none()
            && !stage.phase.hides_outcome()
        {
            area = advice::tip(canvas, area, tip);
        }
        if let Some(room) = &model.room {
            area = chat::pin(canvas, area, room);
            let share = if model.is_over() { area.height } else { area.height.div_ceil(2) };
            area = chat::draw(
                canvas,
                area,
                share.into(),
                room.chat_log.lines().filter(|line| line.is_chat()),
            );
        }
        match &model.exercise {
            Some(lesson) if lesson.is_lesson && stage.phase.hides_outcome() => {}
            Some(exercise) => {
                canvas.paragraph(area, &exercise.guidance, TextRole::Bold);
            }
            None => {
                let has_voices = canvas.look.voices && layout.voice.is_empty();
                log::short(canvas, area, stage, &self.scene.notes, has_voices);
            }
        }
    }

    /// Draws the line that is being typed, if one is. Returns the log's rows that are left.
    fn field(&self, canvas: &mut Canvas) -> Rect {
        let layout = &self.layout;
        let (label, text) = match (self.chat_line, &self.model.prompt) {
            (Some(line), _) => (words::SAY, line),
            (None, Some(Prompt::Field(label))) => (*label, &self.view.draft.words),
            (None, _) => return layout.log,
        };
        let (rest, last_row) = foot(layout.log, 1);
        // Where the story has taken the log's rows, this takes the last one that there is.
        let line = if layout.log.is_empty() {
            Rect { y: layout.footer.y - 1, ..layout.footer }
        } else {
            last_row
        };
        canvas.wipe(line);
        let after_label = canvas.text(line, &format!("{label} "), TextRole::Key);
        field::draw(canvas, after_label, text);
        rest
    }
}

fn status(status: &Status) -> (String, TextRole) {
    match status {
        Status::None => (String::new(), TextRole::Plain),
        Status::Unsaved => (title::NOT_SAVED.into(), TextRole::Focus),
        Status::Notable(words) => (words.clone(), TextRole::Key),
        Status::Aside(words) => (words.clone(), TextRole::Faint),
        Status::Gods => ("the Gods are watching".into(), TextRole::Gods),
    }
}

fn absence(absence: Absence) -> Option<String> {
    match absence.presence {
        Presence::Away(_) => Some(format!("away{}", countdown(absence))),
        Presence::PlayedByAi => Some("an AI minds it".into()),
        Presence::Here => None,
    }
}

/// ", 12 s", while the table counts down for a seat.
fn countdown(absence: Absence) -> String {
    absence.time_left.map(|left| format!(", {} s", left.as_secs_f32().ceil())).unwrap_or_default()
}

//! One frame of a live table.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::felt::Faces;
use super::layout::Below;
use super::scorepad::ScoreList;
use super::{
    Dialog, Felt, FeltScene, GameEnd, Phase, Stage, TableLayout, TableView, log, surround,
};
use crate::app::cells::width;
use crate::app::words::{self, Question, exercise};
use crate::app::{Context, PendingQuestion, TableScreen, TextField};
use crate::rules::Seat;
use crate::session::{LiveGame, Presence};
use crate::text::commas;
use crate::ui::tui::area::foot;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, Key};
use crate::ui::tui::theme::Ink;
use crate::ui::tui::{chat, field, title, tween};

/// One frame in the making.
struct Painter<'a> {
    view: &'a TableView,
    table: &'a TableScreen,
    live: &'a LiveGame,
    /// A line of chat that is being typed.
    chat_line: Option<&'a TextField>,
    now: Instant,
}

impl TableView {
    /// Returns how long the frame will stay true, if it will change by itself.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        table: &TableScreen,
        context: &Context,
        chat_line: Option<&TextField>,
        now: Instant,
    ) -> Option<Duration> {
        let live = table.session().lock();
        self.catch_up(&live, now);
        let stage = self.stage(&live, now);
        self.hides_a_throw =
            self.cover.is_none() && table.viewer().is_up(&live) && stage.steps < live.steps();
        if let Some(cover) = &mut self.cover {
            cover.draw(canvas, &live);
            return None;
        }
        if live.is_over() && self.position.ending.is_none() {
            self.position.ending = Some(GameEnd::of(table, &live, &canvas.look.keys));
        }
        let keys = match chat_line {
            Some(_) => chat::keys(canvas.look),
            None => self.footer(table, context, &live, &stage, canvas.look),
        };
        Painter { view: self, table, live: &live, chat_line, now }.paint(canvas, stage, &keys)
    }
}

impl Painter<'_> {
    fn paint(&self, canvas: &mut Canvas, stage: Stage, keys: &[Key]) -> Option<Duration> {
        let live = self.live;
        let now = self.now;
        let below = match self.table.viewer().lesson() {
            Some(_) => Below::Coach,
            None if live.is_over() && stage.playing().is_none() => Below::Story,
            None => Below::Log,
        };
        let layout = TableLayout::new(canvas, live.header(), below);
        let resting = self.view.typing.rests_until(now);
        let refusal = self
            .view
            .position
            .refusal
            .clone()
            .or(resting.map(|_| "Typing? Keys rest until you pause".into()));
        let status = status(self.table, live, stage.playing().is_some());
        let felt = self.felt(live, &layout, canvas, refusal.as_deref(), &status);
        Felt { scene: &felt, stage: &stage, layout: &layout, look: canvas.look }.render(
            layout.felt,
            canvas.buffer,
            &mut canvas.buttons,
        );

        let absence = |seat| match live.presence(seat) {
            Presence::Away(_) => Some(format!("away{}", countdown(live, seat))),
            Presence::PlayedByAi => Some("an AI minds it".into()),
            Presence::Here => None,
        };
        let scores =
            ScoreList { stage: &stage, at_stake: felt.at_stake(&stage), absence: &absence };
        let about = self.table.viewer().heading(live).map_or_else(
            || words::rules::summary(&live.header().rules),
            |(brief, rest)| format!("{brief}: {rest}"),
        );
        surround::draw(canvas, &layout, &scores, &about, &status);
        // A refusal that the felt has no place for goes below it.
        let on_felt = felt.refusal.is_some()
            && (felt.question.is_some() || (stage.playing().is_none() && !live.is_over()));
        self.below(canvas, &layout, live, &stage, refusal.as_deref().filter(|_| !on_felt));
        footer::draw_line(canvas, layout.footer, keys);

        let ticking = live.header().people().any(|seat| !countdown(live, seat).is_empty())
            || self.table.session().engine.solving().is_some();
        let waits = [
            (stage.phase != Phase::Rest).then(|| tween::next_frame(stage.left)),
            felt.shaking.map(|_| tween::next_frame(Duration::MAX)),
            ticking.then_some(Duration::from_secs(1)),
            resting.map(|end| end - now),
        ];
        waits.into_iter().flatten().min()
    }

    fn felt<'b>(
        &'b self,
        live: &LiveGame,
        layout: &TableLayout,
        canvas: &Canvas,
        refusal: Option<&'b str>,
        status: &(String, Ink),
    ) -> FeltScene<'b> {
        let up = self.table.viewer().is_up(live);
        let seat = live.game().seat();
        let corner = match self
            .table
            .viewer()
            .heading(live)
            .filter(|_| self.table.viewer().drill().is_none())
        {
            Some((brief, _)) => (brief, Ink::Faint),
            None if status.0.is_empty() => {
                (format!("to {}", commas(live.header().rules.settings().target)), Ink::Faint)
            }
            None => status.clone(),
        };
        FeltScene {
            choosing: up.then_some(&self.view.position.choosing),
            pending_move: live.pace().pending_move,
            shaking: self.view.shaking(self.table, live, &canvas.look.keys, self.now),
            faces: match &self.view.dialog {
                Some(Dialog::Question(
                    PendingQuestion { question: Question::Faces(count), .. },
                    typed,
                )) => Some(Faces { count: *count, typed }),
                _ => None,
            },
            question: self
                .view
                .dialog
                .as_ref()
                .and_then(|dialog| dialog.question(live, &canvas.look.keys))
                .or_else(|| {
                    Some((words::people::waiting(live.header(), live.game())? + ".", Vec::new()))
                }),
            // It would take the note's place, and an offer's note is the stake.
            refusal: refusal.filter(|refusal| {
                live.game().offer().is_none()
                    && width(refusal) + 2 <= layout.lower.width.min(56).into()
            }),
            ending: self.view.position.ending.as_ref(),
            aside: match (live.presence(seat), countdown(live, seat)) {
                (Presence::Away(_), left) => format!(": away{left}"),
                (_, left) if left.is_empty() && up && self.table.viewer().hosted.is_some() => {
                    ": you!".into()
                }
                (_, left) => left,
            },
            corner: layout.title.is_empty().then_some(corner),
        }
    }

    /// Under the felt: any field, refusal, hint, chat or coaching, and in what is left the log.
    fn below(
        &self,
        canvas: &mut Canvas,
        layout: &TableLayout,
        live: &LiveGame,
        stage: &Stage,
        refusal: Option<&str>,
    ) {
        let mut area = layout.log;
        let entry = if let Some(Dialog::Words(action, words)) = &self.view.dialog {
            Some((words::field(*action), words))
        } else {
            None
        };
        if let Some((question, words)) = self.chat_line.map(|line| (words::SAY, line)).or(entry) {
            // Where the story has taken the log's rows, this takes the last one that there is.
            let line = if area.is_empty() {
                Rect { y: layout.footer.y - 1, ..layout.footer }
            } else {
                foot(area, 1).1
            };
            area = foot(area, 1).0;
            canvas.wipe(line);
            let rest = canvas.text(line, &format!("{question} "), Ink::Key);
            field::draw(canvas, rest, words);
        }
        area = refusal.map_or(area, |refusal| canvas.paragraph(area, refusal, Ink::Focus));
        area = hint(canvas, area, &self.view.position.hint);
        let may_tip = self.view.position.hint.is_empty()
            && self.view.dialog.is_none()
            && stage.phase != Phase::Landing;
        if let Some(tip) = self.table.controller.tip(live).filter(|_| may_tip) {
            area = canvas.paragraph(area, tip, Ink::Key);
        }
        if let Some(room_state) = &self.table.room_state {
            area = chat::pin(canvas, area, room_state);
            let share = if live.is_over() { area.height } else { area.height.div_ceil(2) };
            area = chat::draw(
                canvas,
                area,
                share.into(),
                room_state.chat_log.lines().filter(|line| line.is_chat()),
            );
        }
        if let Some(drill) = self.table.viewer().drill() {
            let problem = drill.answer.get().is_none().then(|| exercise::problem(live, drill));
            canvas.paragraph(area, &problem.unwrap_or_default(), Ink::Bold);
            return;
        }
        match self.table.viewer().lesson() {
            Some(_) if stage.phase == Phase::Landing => {}
            Some(lesson) => {
                _ = canvas.paragraph(
                    area,
                    &lesson.coach(live.record(), "To let a 5 go, press the key under it: 2 or 3."),
                    Ink::Bold,
                );
            }
            None => log::short(
                canvas,
                area,
                stage,
                &live.notes().collect::<Vec<_>>(),
                canvas.look.voices && layout.voice.is_empty(),
            ),
        }
    }
}

/// The most pressing thing to keep in sight.
fn status(table: &TableScreen, live: &LiveGame, is_playing_a_moment: bool) -> (String, Ink) {
    let banner = table.room_state.as_ref().map_or("", |room_state| &room_state.banner);
    // A win is not counted while its dice are in the air.
    let series = words::series(live.record()).filter(|_| !is_playing_a_moment || !live.is_over());
    match (table.session().engine.solving(), series) {
        _ if live.unsaved().is_some() => (title::NOT_SAVED.into(), Ink::Focus),
        _ if !banner.is_empty() => (banner.into(), Ink::Key),
        (Some(percent), _) => (format!("todd is studying: {percent}%"), Ink::Faint),
        (_, Some(series)) => (format!("series: {series}"), Ink::Faint),
        _ if live.header().daily.is_some() => ("the daily game".into(), Ink::Key),
        _ if live.header().gods => ("the Gods are watching".into(), Ink::Gods),
        _ => (String::new(), Ink::Plain),
    }
}

/// ", 12 s", while the table counts down for a seat.
fn countdown(live: &LiveGame, seat: Seat) -> String {
    let left = live.time_left(seat).filter(|left| !left.is_zero());
    left.map(|left| format!(", {} s", left.as_secs_f32().ceil())).unwrap_or_default()
}

/// Draws a hint's lines, and returns the rows that are left. A few rows go to the move and its reason.
pub(super) fn hint(canvas: &mut Canvas, area: Rect, lines: &[String]) -> Rect {
    let inks = [Ink::Key, Ink::Bold].into_iter().chain(std::iter::repeat(Ink::Plain));
    let lines =
        lines.iter().zip(inks).take(10).skip(usize::from(area.height < 4 && lines.len() > 2));
    lines.fold(area, |area, (line, ink)| canvas.paragraph(area, line.trim_start(), ink))
}

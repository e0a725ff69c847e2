//! A scorepad on the full screen.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::area::{foot, inset, middle, split};
use super::canvas::{Canvas, rows_of};
use super::celebration::{self, STORY_WIDTH, Story};
use super::footer::{self, Key};
use super::sheet::{Cursor, SheetView};
use super::theme::TextRole;
use super::window::Window;
use super::{chat, field, letters, title, tween};
use crate::app::words::{self, Ending};
use crate::app::{
    Action, Awaited, Context, Input, Keys, Reply, Request, Right, ScorepadAction, ScorepadModel,
    TextField,
};
use crate::text::{capital, sentence};

/// The least width in which the prompt and the last entry each take one row.
const WIDE: u16 = 70;

/// What the full screen keeps of a scorepad.
#[derive(Default)]
pub(super) struct ScorepadView {
    /// Why the last key did nothing, or what it did.
    reply: Option<(String, TextRole)>,
    was_in_play: bool,
    /// When the game was seen to end. The confetti falls from then.
    won_at: Option<Instant>,
}

/// The request that a key makes.
pub(super) fn request(input: Input, model: &ScorepadModel, keys: &Keys) -> Option<Request> {
    let action = match input {
        Input::Pick(index) => {
            let mut entries = model.position.sheet.rows.iter().flat_map(|row| row.entries());
            ScorepadAction::Select(entries.nth(index)?.place?).into()
        }
        Input::Click(..) => return None,
        _ => model.command_for(input, keys).unwrap_or(ScorepadAction::Key(input).into()),
    };
    Some(Action::into(action))
}

/// Whether a key must wait for an AI's turn to end, so that an entry typed ahead goes to the next person.
pub(super) fn waits_for_ai(input: Input, model: &ScorepadModel) -> bool {
    input == Input::Enter && model.awaited == Awaited::Ai && !model.draft.text().is_empty()
}

impl ScorepadView {
    pub fn sync(
        &mut self,
        model: &ScorepadModel,
        reply: Option<&Reply>,
        window: &mut Window,
        now: Instant,
    ) {
        if model.position.ending.is_none() {
            self.was_in_play = true;
            self.won_at = None;
        } else if std::mem::take(&mut self.was_in_play) {
            self.won_at = Some(now);
        }
        self.reply = match reply {
            Some(Reply::Refused(error)) => {
                let mut words = sentence(&format!("{error:#}"));
                // The next number was meant for the next player.
                if window.ahead().next().is_some() {
                    window.drop_keys(|_| false);
                    if model.question.is_none() {
                        words += " What was typed after it is not written.";
                    }
                }
                Some((words, TextRole::Focus))
            }
            Some(Reply::Note(note)) => Some((capital(note), TextRole::Key)),
            Some(Reply::Done | Reply::Table(_)) => None,
            None => return,
        };
    }

    /// Returns how long the frame will stay true, if it will change by itself.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        model: &ScorepadModel,
        context: &Context,
        chat_line: Option<&TextField>,
        now: Instant,
    ) -> Option<Duration> {
        let keys =
            if chat_line.is_some() { chat::keys(canvas.look) } else { footer_keys(canvas, model) };
        let (area, keys_line) = foot(canvas.area(), 1);
        footer::draw_line(canvas, inset(keys_line, 1), &keys);
        let (top, mut area) = split(area, if area.height >= 20 { 2 } else { 1 });
        draw_title(canvas, inset(top, 1), model);
        if let Some(room) = &model.room {
            let said = room.chat_log.lines().filter(|line| line.is_chat());
            let mut rest = chat::pin(canvas, inset(area, 1), room);
            rest = chat::draw(canvas, rest, usize::from(rest.height) / 8, said);
            area = Rect { y: rest.y, height: rest.height, ..area };
        }

        let draft = &model.draft;
        let sheet = &model.position.sheet;
        let cursor =
            draft.selected.map(Cursor::Entry).or(model.turn().and(sheet.up).map(Cursor::Turn));
        let lines = self.lines(model, area.width - 2);
        let needed: usize = lines.iter().map(|(line, _)| rows_of(line, area.width - 2)).sum();
        // The sheet keeps its size from one entry to the next.
        let usual = if area.width >= WIDE { 3 } else { 4 };
        let (sheet_area, _) = foot(area, usual);
        let view = SheetView::new(sheet, cursor, sheet_area);
        let is_at_end = draft.field.halves().1.is_empty();
        let is_in_cell = view.has_room_for(draft.text()) && is_at_end;
        let field = match chat_line {
            Some(line) => Some((words::SAY, line)),
            None if draft.text().is_empty() || is_in_cell => None,
            None => Some((canvas.pick("▸", ">"), &draft.field)),
        };

        let below_totals = view.draw_totals(canvas);
        let foot_rows = needed + usize::from(field.is_some());
        let (rounds, _) = foot(below_totals, foot_rows.saturating_sub(usual));
        let ending =
            model.position.ending.as_ref().filter(|_| cursor.is_none() && draft.text().is_empty());
        let finale = celebration::finale(context.prefs.speed);
        let left = self.won_at.map_or(Duration::ZERO, |won_at| finale.saturating_sub(now - won_at));
        match ending {
            Some(ending) => {
                let progress =
                    if left.is_zero() { 1.0 } else { 1.0 - left.div_duration_f32(finale) };
                draw_ending(canvas, &view, rounds, ending, progress);
            }
            None => view.draw_rounds(canvas, rounds, if is_in_cell { draft.text() } else { "" }),
        }

        let mut rest = inset(foot(area, foot_rows.max(usual - 1)).1, 1);
        canvas.wipe(rest);
        if let Some((label, line)) = field {
            field::draw_with(canvas, split(rest, 1).0, label, line);
            rest = split(rest, 1).1;
        }
        for (line, role) in &lines {
            rest = canvas.paragraph(rest, line, *role);
        }
        (ending.is_some() && !left.is_zero()).then(|| tween::next_frame(left))
    }

    /// What to do now, and then what has just happened or gone wrong.
    fn lines(&self, model: &ScorepadModel, columns: u16) -> Vec<(String, TextRole)> {
        let is_idle = model.draft.is_fresh() && model.draft.selected.is_none();
        let prompt = match &model.question {
            Some(question) => (question.clone(), TextRole::Big),
            None if is_idle && model.awaited == Awaited::Nobody => {
                (model.prompt.clone(), TextRole::Big)
            }
            None => (model.prompt.clone(), TextRole::Bold),
        };
        let latest = model.log[model.latest..].iter().filter(|line| **line != model.prompt);
        let latest: Vec<&str> = latest.map(String::as_str).collect();
        // After many AIs' turns, the last few are enough.
        let latest = latest[latest.len().saturating_sub(4)..].join(" ");
        // The end of a game needs its room.
        let has_room = model.position.ending.is_none() || rows_of(&latest, columns) <= 2;
        let news = (is_idle && has_room && model.question.is_none() && !latest.is_empty())
            .then_some((latest, TextRole::Faint));
        [prompt].into_iter().chain(self.reply.clone().or(news)).collect()
    }
}

fn draw_title(canvas: &mut Canvas, line: Rect, model: &ScorepadModel) {
    let status = if model.is_unsaved {
        (title::NOT_SAVED.into(), TextRole::Focus)
    } else {
        (model.status.clone(), if model.is_hosted { TextRole::Key } else { TextRole::Faint })
    };
    title::draw(canvas, line, model.about.each_ref().map(String::as_str), &status);
}

/// The felt, with the banner and the story. The last rounds stay above it if there is room.
fn draw_ending(canvas: &mut Canvas, view: &SheetView, area: Rect, ending: &Ending, progress: f32) {
    /// The least rows that are worth giving to the rounds, with their rule.
    const ROUNDS: usize = 4;
    let height = usize::from(area.height);
    let story = Story::new(ending, STORY_WIDTH.min(area.width.saturating_sub(2)));
    let letters = usize::from(letters::ROWS);
    // The banner has a row of confetti above it and below it, and the story a blank row below it.
    let sizes = [2 * letters + 2, letters + 2, letters, 3, 1];
    let banner = sizes.into_iter().find(|rows| rows + story.rows() < height).unwrap_or(1);
    let felt_rows = banner + story.rows() + 1;
    let felt = if height >= felt_rows + ROUNDS {
        let (rounds, felt) = foot(area, felt_rows);
        view.draw_rounds(canvas, rounds, "");
        felt
    } else {
        area
    };
    let felt = Rect { x: 0, width: canvas.area().width, ..felt };
    canvas.fill(felt, celebration::background(ending));
    let (top, rest) = split(felt, usize::from(felt.height).saturating_sub(story.rows() + 1).max(1));
    celebration::confetti(canvas, top, ending, progress);
    celebration::banner(canvas, middle(inset(top, 1), u16::MAX, banner as u16), ending);
    story.draw(canvas, middle(inset(rest, 1), STORY_WIDTH, u16::MAX));
}

fn footer_keys(canvas: &Canvas, model: &ScorepadModel) -> Vec<Key> {
    let draft = &model.draft;
    let mut keys = Vec::new();
    if model.question.is_none() {
        if !draft.is_fresh() {
            return vec![Key::enter("done"), Key::esc("cancel")];
        }
        if draft.selected.is_some() {
            return vec![
                Key::new(canvas.pick("←↑↓→", "arrows"), "another entry", Input::Left),
                Key::esc("back"),
            ];
        }
        if model.room.as_ref().is_some_and(|room| room.may(Right::KeepScore))
            && canvas.area().width >= WIDE
        {
            keys.push(Key::new(canvas.pick("←↑", "arrows"), "change", Input::Left));
        }
    }
    keys.extend(model.offered().filter_map(|listed| Key::of(&listed.command, canvas.look)));
    keys
}

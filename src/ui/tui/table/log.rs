//! The log: a line a turn under the felt, or every throw. It is told afresh from the history for
//! each frame, and only as far back as is shown.

use ratatui::layout::Rect;

use super::stage::Stage;
use crate::app::cells::{fit, width, wrap};
use crate::app::words::{self, Line, Tone, TurnLine};
use crate::record::Moment;
use crate::rules::Seat;
use crate::session::Note;
use crate::ui::tui::area::{indent, row};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::theme::TextRole;

/// A line, after the seat and the name of whoever it is about if it is not a whole sentence.
type LogLine = (Option<(Seat, String)>, Line);

/// One row of a line that has been wrapped.
struct LogRow<'a> {
    begins_line: bool,
    speaker: &'a Option<(Seat, String)>,
    left: usize,
    text: String,
    tone: Tone,
}

pub(super) fn short(canvas: &mut Canvas, area: Rect, stage: &Stage, notes: &[Note], voices: bool) {
    let header = stage.header();
    let history = &stage.record.history;
    // Most turns begin with a throw of all the dice, or end with no throw.
    let counts = [0, header.rules.settings().dice];
    let landmarks =
        (0..stage.steps).rev().filter(|at| counts.contains(&history.steps()[*at].throw.len()));
    let first = landmarks.take(2 * usize::from(area.height) + 2).last().unwrap_or(0);
    let mut turn = TurnLine::default();
    let mut entries = told(stage, first, notes, |moment| {
        let who = |seat| Some((seat, header.as_of(moment.index).name(seat).to_owned()));
        let line = turn.add(header, moment).map(|line| (who(moment.seat()), line));
        let headlines = words::headlines(header, moment).into_iter().map(|line| (None, line));
        let remark = words::remark(header, moment).filter(|_| voices);
        let remark =
            remark.map(|(seat, words)| (who(seat), Line::new(Tone::Plain, format!("\"{words}\""))));
        line.into_iter().chain(headlines).chain(remark).collect()
    });
    let up = stage.game().seat();
    entries.extend(turn.unfinished().map(|line| (Some((up, header.name(up).into())), line)));
    draw(canvas, area, stage, &entries);
}

pub(super) fn full(canvas: &mut Canvas, area: Rect, stage: &Stage, notes: &[Note]) {
    let narrate = |moment: &Moment| {
        words::narrate(stage.header(), moment).into_iter().map(|line| (None, line)).collect()
    };
    draw(
        canvas,
        area,
        stage,
        &told(stage, stage.steps.saturating_sub(area.height.into()), notes, narrate),
    );
}

/// The latest remark, until a few more steps have been made.
pub(super) fn voice(canvas: &mut Canvas, area: Rect, stage: &Stage) {
    let first = stage.steps.saturating_sub(5);
    let moments = stage.record.history.moments(first).take(stage.steps - first);
    let remark = |moment| Some((words::remark(stage.header(), &moment)?, moment.index));
    if let Some(((seat, words), step)) = moments.filter_map(remark).last() {
        let speaker = fit(stage.header().as_of(step).name(seat), 10);
        canvas.paragraph(area, &format!("{speaker}: \"{words}\""), TextRole::Seat(seat));
    }
}

/// What `tell` makes of each moment from the `first` on, with the notes in their places.
fn told(
    stage: &Stage,
    first: usize,
    notes: &[Note],
    mut tell: impl FnMut(&Moment) -> Vec<LogLine>,
) -> Vec<LogLine> {
    let mut notes = notes[notes.partition_point(|note| note.after < first)..].iter().peekable();
    let mut entries = Vec::new();
    let mut moments = stage.record.history.moments(first);
    for index in first..=stage.steps {
        while let Some(note) = notes.next_if(|note| note.after <= index) {
            entries.push((None, Line::new(Tone::Aside, words::notice(&note.notice))));
        }
        entries.extend(moments.next().filter(|_| index < stage.steps).iter().flat_map(&mut tell));
    }
    entries
}

fn draw(canvas: &mut Canvas, area: Rect, stage: &Stage, entries: &[LogLine]) {
    let rows = usize::from(area.height);
    let named = entries.iter().filter_map(|(who, _)| Some(who.as_ref()?.1.as_str()));
    let margin = stage
        .record
        .names()
        .chain(named)
        .map(width)
        .max()
        .unwrap_or(0)
        .min(usize::from(area.width) / 5)
        + 1;
    let mut lines = Vec::new();
    for (speaker, line) in &entries[entries.len().saturating_sub(rows)..] {
        let left = if speaker.is_some() { margin } else { 0 };
        let parts = wrap(&line.text, usize::from(area.width).saturating_sub(left));
        for (nth, text) in parts.into_iter().enumerate() {
            lines.push(LogRow { begins_line: nth == 0, speaker, left, text, tone: line.tone });
        }
    }
    // The log does not begin in the middle of a sentence, unless that is all there is room for.
    let lines = &lines[lines.len().saturating_sub(rows)..];
    let whole = lines.iter().position(|line| line.begins_line).unwrap_or(0);
    for (index, line) in lines[whole..].iter().enumerate() {
        if line.begins_line
            && let Some((seat, name)) = line.speaker
        {
            canvas.text(row(area, index), &fit(name, margin - 1), TextRole::Seat(*seat));
        }
        canvas.text(indent(row(area, index), line.left), &line.text, line.tone.into());
    }
}

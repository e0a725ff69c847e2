//! What is said without being asked: the viewer's own throws, and a line for anyone else's turn.

use super::Table;
use crate::house;
use crate::session::{Live, Moment};
use crate::text::{capital, list};
use crate::words::{self, TurnLine};

/// Steps told at one hold of the lock.
const BATCH: usize = 512;

/// How far the telling has got.
#[derive(Default)]
pub(super) struct Telling {
    steps: usize,
    notes: u64,
    turn: TurnLine,
    /// Whether other seats' throws are told too.
    pub detail: bool,
}

impl Telling {
    pub fn rewind(&mut self, steps: usize) {
        (self.steps, self.turn) = (steps, TurnLine::default());
    }
}

impl Table<'_> {
    pub(super) fn welcome(&mut self) {
        let company = self.viewer.company.as_ref();
        let notices = company.map(|company| company.notices()).unwrap_or_default();
        let live = self.session.lock();
        if let Some(lesson) = live.lesson() {
            self.telling.steps = live.steps();
            let heading = format!("Lesson {} of {}: {}.", lesson.number, lesson.of, lesson.title);
            drop(live);
            return self.plain.say(heading);
        }
        let header = live.header();
        let gods = if header.gods { " The Gods are watching." } else { "" };
        let mut lines = vec![
            format!("Farkle: {}.", house::summary(&header.rules)),
            format!("{} play.{gods}", list(&live.record().names().collect::<Vec<_>>(), "and")),
        ];
        // An AI may have moved already, so a game counts as resumed only by what was in its file.
        self.telling.steps =
            if company.is_some() { live.steps() } else { live.resumed_at() }.saturating_sub(3);
        let noted = |notice: &String| {
            live.notes().any(|note| words::notice(&note.notice).ends_with(notice))
        };
        lines.extend(notices.into_iter().filter(|notice| !noted(notice)));
        drop(live);
        lines.push("Type help to hear the commands.".into());
        self.plain.say_all(lines);
    }

    /// Says what is new. Returns whether that was all, whether the viewer is up, and whether it is over.
    pub(super) fn tell(&mut self) -> (bool, bool, bool) {
        let leads = self.viewer.leads();
        let live = self.session.lock();
        self.controller.catch_up(&live);
        let mut lines = self.news(&live);
        let (caught_up, up, over) =
            (self.telling.steps >= live.steps(), self.viewer.is_up(&live), live.is_over());
        if caught_up && (up || over) && self.prompted != Some(live.version()) {
            let arrived = self.prompted.replace(live.version()).is_none();
            lines.extend(
                live.lesson()
                    .map(|lesson| lesson.coach(live.record(), "To keep just the 1, type keep 1.")),
            );
            if self.plain.prefs.bell && self.plain.interactive && self.viewer.turn_has_come(&live) {
                lines.push("\x07".into());
            }
            lines.extend(if over {
                self.result(&live, leads)
            } else {
                self.situation(&live, arrived)
            });
        }
        drop(live);
        self.plain.say_all(lines);
        (caught_up, up, over)
    }

    fn news(&mut self, live: &Live) -> Vec<String> {
        let (header, telling, mut lines) = (live.header(), &mut self.telling, Vec::new());
        let first = telling.notes;
        let mut notes = live.notes().skip_while(|note| note.number < first).peekable();
        let mut moments =
            Moment::from(&live.record().history, telling.steps.min(live.steps())).take(BATCH);
        loop {
            while let Some(note) = notes.next_if(|note| note.after <= telling.steps) {
                lines.push(words::notice(&note.notice));
                telling.notes = note.number + 1;
            }
            let Some(moment) = moments.next() else { return lines };
            let (name, turn) = (header.name(moment.seat()), telling.turn.hear(header, &moment));
            let told = if telling.detail || self.viewer.plays(live, moment.seat()) {
                words::narrate(header, &moment)
            } else {
                lines.extend(turn.map(|line| format!("{name} {}.", line.text)));
                words::headlines(header, &moment)
            };
            lines.extend(told.into_iter().map(|line| line.text));
            let remark = words::remark(header, &moment)
                .filter(|_| self.plain.interactive && self.plain.prefs.voices);
            lines.extend(
                remark.map(|(seat, words)| format!("{} says: \"{words}\"", header.name(seat))),
            );
            telling.steps += 1;
        }
    }

    fn result(&self, live: &Live, leads: bool) -> Vec<String> {
        if let Some(lesson) = live.lesson() {
            return (lesson.is_last() && self.plain.interactive)
                .then(|| "Type home to set up a real game, or quit.".into())
                .into_iter()
                .collect();
        }
        let mut lines: Vec<String> = live.halted().map(words::halt).into_iter().collect();
        lines.push(format!("Final scores: {}", words::standings(live.header(), live.game())));
        let story = words::story(live.record(), &live.series());
        lines.extend(story.into_iter().map(|(label, text)| format!("{label}: {text}.")));
        if self.plain.interactive || self.viewer.company.is_some() {
            let next = self
                .controller
                .next_opponent(live)
                .map(|kind| format!("next to take on {}, ", capital(kind.word())));
            lines.push(format!(
                "Type {}{}review, or quit.",
                next.unwrap_or_default(),
                if leads { "again, " } else { "" }
            ));
        }
        lines
    }
}

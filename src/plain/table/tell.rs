//! What is said without being asked: the news, the choices, and the prompt.

use super::Table;
use crate::console::Action;
use crate::house;

use crate::session::Live;

use crate::text::list;
use crate::words::{self, Situation};

/// Steps told at one hold of the lock.
const BATCH: usize = 512;

impl Table<'_> {
    pub(super) fn welcome(&mut self) {
        let notices =
            self.viewer.company.as_ref().map(|company| company.notices()).unwrap_or_default();
        let live = self.session.lock();
        let (header, len) = (live.header(), live.steps());
        let names: Vec<&str> = live.record().names().collect();
        let gods = if header.gods { " The Gods are watching." } else { "" };
        let mut lines = vec![
            format!("Farkle: {}.", house::summary(&header.rules)),
            format!("{} play.{gods}", list(&names, "and")),
        ];
        // An AI may have moved already, so a game counts as resumed only by what was in its file.
        self.steps = if self.viewer.company.is_some() {
            len.saturating_sub(3)
        } else {
            live.resumed_at().saturating_sub(3)
        };
        if self.steps > 0 || header.scores.is_some() {
            lines.push(format!(
                "Scores: {}.",
                words::standings(header, live.record().history.view_at(self.steps).game())
                    .join(", ")
            ));
        }
        lines.extend(notices.into_iter().filter(|notice| {
            live.notes().all(|note| !words::notice(&note.notice).ends_with(notice))
        }));
        drop(live);
        lines.push("Type help for the commands.".into());
        self.plain.say_all(lines);
    }

    /// Says what is new. Returns whether that was all, whether the viewer is up, and whether it is over.
    pub(super) fn tell(&mut self) -> (bool, bool, bool) {
        let leads = self.viewer.leads();
        let live = self.session.lock();
        let (header, history) = (live.header(), &live.record().history);
        self.controller.catch_up(&live);
        let mut lines = Vec::new();
        let mut notes = live
            .notes()
            .filter(|note| note.number >= self.notes)
            .collect::<Vec<_>>()
            .into_iter()
            .peekable();
        let mut steps = history.walk(self.steps.min(history.len())).take(BATCH);
        loop {
            while let Some(note) = notes.next_if(|note| note.after <= self.steps) {
                lines.push(words::notice(&note.notice));
                self.notes = note.number + 1;
            }
            let Some((view, step)) = steps.next() else { break };
            lines.extend(
                words::narrate(header, &view, step, self.steps).into_iter().map(|line| line.text),
            );
            self.steps += 1;
        }
        let (caught_up, up, over) =
            (self.steps >= history.len(), self.viewer.is_up(&live), live.is_over());
        if caught_up && (up || over) && self.prompted != Some(live.version()) {
            self.prompted = Some(live.version());
            if let Some(coaching) = live.coaching().filter(|coaching| *coaching != self.coached) {
                self.coached = coaching.to_owned();
                lines.extend(crate::text::wrap(coaching, 78));
            }
            lines.extend(if over { self.result(&live, leads) } else { self.situation(&live) });
        }
        drop(steps);
        drop(live);
        self.plain.say_all(lines);
        (caught_up, up, over)
    }

    fn result(&self, live: &Live, leads: bool) -> Vec<String> {
        let mut lines: Vec<String> = live.halted().into_iter().map(words::halt).collect();
        if live.lesson().is_none() {
            lines.push(format!(
                "Final scores: {}.",
                words::standings(live.header(), live.game()).join(", ")
            ));
        }
        if self.plain.interactive || self.viewer.company.is_some() {
            let again = if live.lesson().is_some() {
                "again for a real game, "
            } else if leads {
                "again for a rematch, "
            } else {
                ""
            };
            lines.push(format!("Type {again}review, or quit."));
        }
        lines
    }

    fn situation(&self, live: &Live) -> Vec<String> {
        let (header, keep) = (live.header(), self.controller.keep());
        let situation = Situation::new(header, live.view(), keep);
        let kept = if keep.is_empty() { String::new() } else { format!("Keeping {keep}. ") };
        let mut lines = vec![format!("{kept}{}.", situation.pot)];
        lines.extend(situation.note.map(|(note, _)| format!("{note}.")));
        lines.extend(situation.choices.iter().map(|choice| match choice.open {
            true => format!("{}: {}.", choice.label, choice.detail),
            false => format!("Cannot {}: {}.", choice.action.word(), choice.detail),
        }));
        lines.push(self.prompt(live));
        lines
    }

    fn prompt(&self, live: &Live) -> String {
        let situation = Situation::new(live.header(), live.view(), self.controller.keep());
        let open = situation.choices.iter().filter(|choice| choice.open).map(|choice| {
            let faces =
                if live.view().by_hand() && matches!(choice.action, Action::Roll | Action::Take) {
                    " FACES"
                } else {
                    ""
                };
            format!("{}{faces} ({})", choice.action.word(), self.plain.keys.letter(choice.action))
        });
        format!(
            "{}: {}?",
            live.header().name(live.game().seat()),
            list(&open.collect::<Vec<_>>(), "or")
        )
    }

    pub(super) fn refuse(&mut self, reason: &str) {
        self.answer(vec![format!(
            "No: {}{}",
            reason,
            if reason.ends_with('?') { "" } else { "." }
        )]);
    }

    /// Says something, and asks again if the person is up.
    pub(super) fn answer(&mut self, mut lines: Vec<String>) {
        let live = self.session.lock();
        lines.extend(
            (self.viewer.is_up(&live) && self.prompted == Some(live.version()))
                .then(|| self.prompt(&live)),
        );
        drop(live);
        self.plain.say_all(lines);
    }

    pub(super) fn restate(&mut self, mut lines: Vec<String>) {
        lines.extend(self.situation(&self.session.lock()));
        self.plain.say_all(lines);
    }
}

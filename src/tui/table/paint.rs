//! One frame of a live table.

use std::time::Duration;

use ratatui::layout::Rect;

use super::overlay::{Key, letter};
use super::{Cover, Dialog, FRAME, Felt, Layout, Moment, Table};
use crate::console::{Action, Keys};
use crate::rules::Move;
use crate::session::{Asking, Live, Presence, Question};
use crate::text::{commas, count, fit};
use crate::tui::canvas::{Canvas, row, split};
use crate::tui::theme::Ink;
use crate::words::Choice;

impl Table<'_> {
    /// Returns how long the frame will stay true, if it will change by itself.
    pub(super) fn paint(&mut self, canvas: &mut Canvas) -> Option<Duration> {
        if let Some(page) = self.reviewing.as_ref().and_then(|review| review.try_recv().ok()) {
            (self.cover, self.reviewing) = (Some(Cover::Page(Box::new(page))), None);
        }
        // The company has a lock of its own, which is never taken inside the session's.
        let (banner, leads) =
            (self.viewer.company.as_ref().map(|company| company.banner()), self.viewer.leads());
        let live = self.session.lock();
        self.catch_up(&live);
        if let Some(cover) = &mut self.cover {
            cover.draw(canvas, &live);
            return None;
        }
        let moment = Moment::new(live.record(), live.steps());
        let (layout, up) =
            (Layout::new(canvas.area(), moment.header.seats.len()), self.viewer.is_up(&live));

        let solving = self.session.engine.solving();
        let status = match (live.unsaved(), solving, banner) {
            (Some(_), ..) => (" NOT BEING SAVED ".to_owned(), Ink::Focus),
            _ if self.reviewing.is_some() => ("reviewing...".into(), Ink::Key),
            (_, _, Some(banner)) => (banner, Ink::Key),
            (_, Some(percent), _) => (format!("todd is studying: {percent}%"), Ink::Faint),
            _ if moment.header.gods => ("the Gods are watching".into(), Ink::Gods),
            _ => (String::new(), Ink::Plain),
        };
        layout.surroundings(canvas, &moment, (&status.0, status.1), |seat| {
            match live.presence(seat) {
                Presence::Away(_) => "away",
                Presence::Minded => "AI",
                Presence::Here | Presence::Removed => "",
            }
        });

        let left =
            live.deadline().map(|end| end.saturating_duration_since(std::time::Instant::now()));
        let felt = Felt {
            choosing: up.then_some(&self.choosing),
            intent: live.pace().intent.and_then(|intent| match intent.decision.mv {
                Move::Roll(keep) | Move::Stay(keep) => Some(keep),
                _ => None,
            }),
            typing: match &self.dialog {
                Some(Dialog::Question(
                    Asking { question: Question::Faces(dice), decision, .. },
                    typed,
                )) => {
                    let keep =
                        if let Move::Roll(keep) = decision.mv { keep } else { Default::default() };
                    Some((keep, *dice, typed))
                }
                _ => None,
            },
            refusal: self.refusal.as_ref(),
            age: self.seen.map(|seen| seen.elapsed()),
            ending: live.is_over().then(|| ending(&live, leads)),
            aside: match (left, up && self.viewer.company.is_some()) {
                (Some(left), _) => format!(", {} s", left.as_secs()),
                (None, true) => ": you!".into(),
                (None, false) => String::new(),
            },
        };
        let moving = felt.draw(canvas, layout.felt, layout.large, &moment);

        let (above, keys) = match &self.dialog {
            Some(dialog) => dialog.draw(canvas, layout.log, &live),
            None => (layout.log, self.keys(&live, &canvas.look.keys, leads)),
        };
        let above = self.advice(canvas, above, &live);
        Layout::log(canvas, above, &moment, live.notes());
        canvas.keys(layout.footer, &keys);
        let ticking = left.is_some() || solving.is_some();
        if moving { Some(FRAME) } else { ticking.then_some(Duration::from_secs(1)) }
    }

    /// The hint or the coach's words, at the top of the log's area. Returns the rows left.
    fn advice(&self, canvas: &mut Canvas, area: Rect, live: &Live) -> Rect {
        let rest = if self.hint.is_empty() {
            live.coaching().map_or(area, |coaching| canvas.paragraph(area, coaching, Ink::Bold))
        } else {
            for (index, line) in self.hint.iter().take(9).enumerate() {
                canvas.text(
                    row(area, index),
                    line,
                    [Ink::Key, Ink::Bold].get(index).copied().unwrap_or(Ink::Plain),
                );
            }
            split(area, self.hint.len().min(9)).1
        };
        split(rest, usize::from(rest != area)).1
    }

    fn keys(&self, live: &Live, keys: &Keys, leads: bool) -> Vec<Key> {
        let (up, hosted, game) =
            (self.viewer.is_up(live), self.viewer.company.is_some(), live.game());
        let action = |action, what, shown: bool| shown.then(|| letter(keys.letter(action), what));
        let first = match () {
            () if up && game.thrown().is_some() => Some(("1-6", "choose")),
            () if up && game.offer().is_none() && live.view().by_hand() => {
                Some(("1-6", "type your throw"))
            }
            () if !live.is_over() && !live.awaits_person() && !hosted => Some(("any key", "hurry")),
            () => None,
        };
        [
            first.map(|(key, what)| (key.into(), what, None)),
            action(Action::Hint, "hint", up && self.viewer.hints),
            action(Action::Undo, "undo", live.header().manual),
            action(Action::Chat, "chat", hosted),
            action(Action::Log, "log", true),
            Some(letter('?', "help")),
            action(Action::Forfeit, "forfeit", up && live.lesson().is_none()),
            action(
                Action::Quit,
                if hosted || live.is_over() || live.lesson().is_some() {
                    "quit"
                } else {
                    "save and quit"
                },
                true,
            ),
            action(Action::Remove, "remove", hosted && leads),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

fn ending(live: &Live, leads: bool) -> (String, Vec<Choice>) {
    let choice = |action, _: &str, detail: &str| Choice {
        action,
        dice: 0,
        aside: None,
        detail: detail.into(),
        open: true,
        wins: false,
    };
    let (game, quit) = (live.game(), choice(Action::Quit, "Quit", ""));
    if live.lesson().is_some() {
        return (
            "That is the lesson.".into(),
            vec![choice(Action::Again, "Play", "a real game"), quit],
        );
    }
    let words = game.winner().map(|seat| {
        let (name, score) =
            (fit(live.header().name(seat), 20), commas(game.scorepad().scores()[seat]));
        let rounds = count(game.round() as usize, "round", "rounds");
        match game.scorepad().others(seat).next() {
            Some(_) => format!("{name} wins with {score}, in {rounds}."),
            None => format!("{name} wins, as the last player left."),
        }
    });
    let again = Choice {
        open: leads,
        ..choice(
            Action::Again,
            "Again",
            if leads { "a rematch" } else { "the host calls a rematch" },
        )
    };
    let review = choice(Action::Review, "Review", "luck, skill and the costliest moves");
    (
        words.or_else(|| live.halted().map(crate::words::halt)).unwrap_or_default(),
        vec![again, review, quit],
    )
}

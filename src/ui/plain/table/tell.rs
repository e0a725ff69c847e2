//! What is said without being asked: the viewer's own throws, and a line for anyone else's turn.

use super::Narrator;
use crate::app::words::{self, Commentary, exercise};
use crate::record::Moment;
use crate::session::{LiveGame, Told};
use crate::text::capital;

/// Steps told at one hold of the lock.
const BATCH: usize = 512;

/// How far the telling has got.
#[derive(Default)]
pub(super) struct Progress {
    told: Told,
    pub commentary: Commentary,
}

/// How things stood at a telling.
#[derive(Clone, Copy, Default)]
pub(super) struct GameStatus {
    /// Whether every step has been told.
    pub caught_up: bool,
    pub up: bool,
    pub over: bool,
    /// Whether the game waits for someone to sit in.
    pub waiting: bool,
}

impl Narrator<'_> {
    pub(super) fn welcome(&mut self) {
        let notices = self.table.viewer().notices();
        let live = self.table.session().lock();
        if let Some((brief, rest)) = self.table.viewer().heading(&live) {
            self.state.progress.told.steps = live.steps();
            let problem = self.table.viewer().drill().map(|drill| {
                format!("{} {}", exercise::problem(&live, drill), words::facing(live.game()))
            });
            drop(live);
            return self
                .out
                .say_all([format!("{}: {rest}.", capital(&brief))].into_iter().chain(problem));
        }
        let mut lines = words::welcome(live.record());
        self.state.progress.told = live.recap();
        lines.extend(notices);
        drop(live);
        lines.push(words::HOW_TO_GET_HELP.into());
        self.out.say_all(lines);
    }

    /// Says what is new, or some of it if there is much.
    pub(super) fn tell(&mut self) -> GameStatus {
        let live = self.table.session().lock();
        let mut lines = self.news(&live);
        lines.extend(
            self.table.room_state.iter().flat_map(|room_state| self.out.news_of_room(room_state)),
        );
        let caught_up = self.state.progress.told.steps >= live.steps();
        let up = self.table.viewer().is_up(&live);
        let over = live.is_over();
        let waiting = live.game().is_waiting();
        if caught_up && (up || over) && self.state.prompted != Some(live.version()) {
            let arrived = self.state.prompted.replace(live.version()).is_none();
            lines.extend(
                self.table
                    .viewer()
                    .lesson()
                    .map(|lesson| lesson.coach(live.record(), "To keep just the 1, type keep 1.")),
            );
            lines.extend(if over { self.result(&live) } else { self.situation(&live, arrived) });
        }
        drop(live);
        self.out.say_all(lines);
        GameStatus { caught_up, up, over, waiting }
    }

    fn news(&mut self, live: &LiveGame) -> Vec<String> {
        let Progress { told, commentary } = &mut self.state.progress;
        let is_own = |moment: &Moment| self.table.viewer().plays(live, moment.seat());
        let voices = self.context.is_attended() && self.context.prefs.voices;
        let news = live.news(told, BATCH);
        news.iter().flat_map(|news| commentary.tell(live.header(), news, is_own, voices)).collect()
    }

    fn result(&self, live: &LiveGame) -> Vec<String> {
        if let Some(lesson) = self.table.viewer().lesson() {
            return (lesson.is_last() && self.context.is_attended())
                .then(|| "Type home to set up a real game, or quit.".into())
                .into_iter()
                .collect();
        }
        if let Some((grade, lines)) =
            self.table.viewer().drill().and_then(|drill| exercise::marking(live, drill))
        {
            let said = lines.iter().fold(grade, |said, (label, text)| match *label {
                "" => format!("{said} {text}"),
                label => format!("{said}\n{label}: {text}"),
            });
            return said.lines().map(String::from).collect();
        }
        let mut lines = words::result(live);
        if self.context.is_attended() || self.table.viewer().hosted.is_some() {
            let next = self
                .table
                .controller
                .next_opponent(live)
                .map(|kind| format!("next to take on {}, ", capital(kind.word())));
            lines.push(format!("Type {}again, review, or quit.", next.unwrap_or_default()));
        }
        lines
    }
}

//! What is said without being asked: the viewer's own throws, and a line for anyone else's turn.

use super::Narrator;
use crate::house;
use crate::notice::Notice;
use crate::session::{LiveGame, News, Told};
use crate::text::{capital, list};
use crate::words::{self, TurnLine, exercise};

/// Steps told at one hold of the lock.
const BATCH: usize = 512;

/// How far the telling has got.
#[derive(Default)]
pub(super) struct Progress {
    told: Told,
    turn: TurnLine,
    /// Whether other seats' throws are told too.
    pub detail: bool,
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
        let hosted = self.table.viewer().hosted.as_ref();
        let notices = hosted.map(|hosted| hosted.notices()).unwrap_or_default();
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
        let header = live.header();
        let gods = if header.gods { " The Gods are watching." } else { "" };
        let mut lines = vec![
            format!("Farkle: {}.", house::summary(&header.rules)),
            format!(
                "{} play.{gods}",
                list(&live.record().names_in_order().collect::<Vec<_>>(), "and")
            ),
        ];
        self.state.progress.told = live.recap();
        // A game that is over gives the series with its result.
        let series = words::series(live.record()).filter(|_| live.game().winner().is_none());
        lines.extend(series.map(words::series_sentence));
        lines.extend(notices);
        lines.extend(
            words::real_dice(header.dice).filter(|_| header.is_scorepad()).map(String::from),
        );
        drop(live);
        lines.push("Type help to hear the commands.".into());
        self.out.say_all(lines);
    }

    /// Says what is new, or some of it if there is much.
    pub(super) fn tell(&mut self) -> GameStatus {
        let live = self.table.session().lock();
        let mut lines = self.news(&live);
        lines.extend(
            self.table.room_state.iter().flat_map(|room_state| self.out.news_of_room(room_state)),
        );
        let (caught_up, up, over) = (
            self.state.progress.told.steps >= live.steps(),
            self.table.viewer().is_up(&live),
            live.is_over(),
        );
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
        let (header, progress, mut lines) = (live.header(), &mut self.state.progress, Vec::new());
        for news in live.news(&mut progress.told, BATCH) {
            let moment = match news {
                News::Moment(moment) => moment,
                News::Notice(notice) => {
                    if matches!(notice, Notice::Rewrite(_)) {
                        progress.turn = TurnLine::default();
                    }
                    lines.push(words::notice(&notice));
                    continue;
                }
            };
            let then = header.as_of(moment.index);
            let (name, turn) = (then.name(moment.seat()), progress.turn.hear(header, &moment));
            let told = if progress.detail || self.table.viewer().plays(live, moment.seat()) {
                words::narrate(header, &moment)
            } else {
                lines.extend(turn.map(|line| format!("{name} {}.", line.text)));
                words::headlines(header, &moment)
            };
            lines.extend(told.into_iter().map(|line| line.text));
            let remark = words::remark(header, &moment)
                .filter(|_| self.context.is_attended() && self.context.prefs.voices);
            lines.extend(
                remark.map(|(seat, words)| format!("{} says: \"{words}\"", then.name(seat))),
            );
        }
        lines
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
        let mut lines: Vec<String> = live.halted().map(words::halt).into_iter().collect();
        lines.push(format!("Final scores: {}", words::standings(live.header(), live.game())));
        let story = words::story(live.record());
        lines.extend(story.into_iter().map(|(label, text)| format!("{label}: {text}.")));
        if live.header().is_scorepad() {
            lines.push("Type again, or quit. If that last entry was wrong, undo.".into());
        } else if self.context.is_attended() || self.table.viewer().hosted.is_some() {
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

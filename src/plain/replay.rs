//! A review and a replay in the line mode: stepped through by a person, or told whole to a pipe.

use super::Plain;
use crate::coach::{Analysis, AnalysisError, AnalysisView};
use crate::house;
use crate::record::Record;
use crate::solver::Advisor;
use crate::text::list;
use crate::words::{self, review};

const HOW: &str = "Enter goes forwards. Also: back (b), start, end, scores, chances, \
    mistake (m) for the next one, hint (h), play to play on from here, review, quit (q).";

pub(super) fn run(plain: &mut Plain, analysis: &Analysis, opening: AnalysisView) -> Option<usize> {
    let record = &analysis.record;
    let mut replay = LineReplay { plain, analysis, advisor: analysis.advisor(), at: 0 };
    if opening == AnalysisView::Review {
        replay.review();
        let question =
            "Type replay to step through it, mistake for the first one, or Enter to go back.";
        let answer = replay.plain.interactive.then(|| replay.plain.ask(question))??.to_lowercase();
        return match answer.as_str() {
            "r" | "replay" => replay.step_through("start"),
            "m" | "mistake" => replay.step_through("mistake"),
            _ => None,
        };
    }
    let names = list(&record.names().collect::<Vec<_>>(), "and");
    replay.plain.say(format!("{names}: {}.", house::summary(&record.header.rules)));
    if replay.plain.interactive {
        return replay.step_through("start");
    }
    tell(replay.plain, record, 0, record.steps().len());
    replay.plain.say(words::standings(&record.header, record.game()));
    None
}

fn tell(plain: &mut Plain, record: &Record, from: usize, to: usize) {
    for moment in record.history.moments(from).take(to - from) {
        if !plain.gone {
            plain
                .say_all(words::narrate(&record.header, &moment).into_iter().map(|line| line.text));
        }
    }
}

struct LineReplay<'a> {
    plain: &'a mut Plain,
    analysis: &'a Analysis,
    advisor: Advisor,
    /// How many steps have been told.
    at: usize,
}

impl LineReplay<'_> {
    fn review(&mut self) {
        let (record, found) = (&self.analysis.record, self.analysis.review());
        self.plain.say_all(review::review(record, found).spoken());
    }

    /// Obeys a `first` command, and then the person's.
    fn step_through(&mut self, first: &str) -> Option<usize> {
        self.analysis.review();
        self.plain.say(HOW);
        let mut line = first.to_owned();
        while !matches!(line.as_str(), "q" | "quit") {
            match self.obey(&line) {
                Ok(None) => {}
                Ok(from) => return from,
                Err(error) => self.plain.refuse(error),
            }
            let place = format!("Move {} of {}.", self.at, self.analysis.record.steps().len());
            line = self.plain.ask(place)?.to_lowercase();
        }
        None
    }

    fn obey(&mut self, command: &str) -> Result<Option<usize>, AnalysisError> {
        let (analysis, at) = (self.analysis, self.at);
        let (record, last) = (&analysis.record, analysis.record.steps().len());
        let view = record.history.view_at(at);
        match command {
            "" | "n" | "next" if at == last => self.plain.say("That was the last."),
            "" | "n" | "next" => self.go(at + 1),
            "b" | "back" => self.go(at.saturating_sub(1)),
            "start" => self.go(0),
            "end" => self.go(last),
            "m" | "mistake" => {
                self.at = analysis.next_mistake(at + 1)?;
                let game = record.history.view_at(self.at);
                self.plain.say_all(words::position(&record.header, game.game()));
                self.mark();
            }
            "s" | "scores" => self.plain.say(words::standings(&record.header, view.game())),
            "c" | "chances" => self.chances(),
            "h" | "hint" => {
                let (view, advice) = analysis.hint(&mut self.advisor, at)?;
                self.plain.say_all(words::position(&record.header, view.game()));
                self.plain.say_all(words::hint(&view, &advice));
            }
            "p" | "play" => return analysis.play_on(at).map(Some),
            "v" | "review" => self.review(),
            _ => self.plain.say(HOW),
        }
        Ok(None)
    }

    /// Tells the step that leads to a place, and the chances if it ended a turn.
    fn go(&mut self, to: usize) {
        let record = &self.analysis.record;
        self.at = to;
        tell(self.plain, record, to.saturating_sub(1), to);
        if record.history.last_moment(to).is_some_and(|last| last.ends_turn()) {
            self.chances();
        }
        self.mark();
    }

    fn chances(&mut self) {
        let record = &self.analysis.record;
        let chances = self.advisor.chances(&record.history.view_at(self.at));
        self.plain.say(format!("Chances: {}.", review::chances(record, &chances)));
    }

    fn mark(&mut self) {
        if let Some(mistake) = self.analysis.mistake_at(self.at) {
            let view = self.analysis.record.history.view_at(self.at);
            self.plain.say(format!("A mistake comes next. {}.", review::mistake(&mistake.graded)));
            let compared = review::comparison(&view, &mistake.graded);
            self.plain.say_all(compared.map(|(label, text)| format!("{label}: {text}")));
        }
    }
}

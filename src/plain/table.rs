//! A live game in the line mode.

use super::Plain;
use super::command::{Command, Question};
use crate::ai::review::Review;
use crate::console::Action;
use crate::house;
use crate::record::Record;
use crate::rules::{Dice, Move};
use crate::session::{Exit, Live, Session, Viewer};
use crate::solver::{Advisor, Patience};
use crate::table::{Decision, View};
use crate::text::{count, list};
use crate::words::{self, Situation};

/// Steps told at one hold of the lock.
const BATCH: usize = 512;

struct Table<'a> {
    plain: &'a mut Plain,
    session: &'a Session,
    viewer: &'a Viewer,
    advisor: Advisor,
    /// The steps and notes told so far.
    steps: usize,
    notes: u64,
    coached: String,
    /// The version of the game for which the person was last prompted, and the dice chosen in it.
    prompted: Option<u64>,
    keep: Option<Dice>,
}

pub(super) fn run(plain: &mut Plain, session: &Session, viewer: &Viewer) -> Exit {
    let _watch = session.watch(plain.console.waker());
    let advisor = Advisor::new(session.engine.clone(), Patience::Background);
    let mut table = Table {
        plain,
        session,
        viewer,
        advisor,
        steps: 0,
        notes: 0,
        coached: String::new(),
        prompted: None,
        keep: None,
    };
    table.welcome();
    loop {
        let (caught_up, up, over) = table.tell();
        let hosted = viewer.company.is_some();
        if table.plain.gone {
            return Exit::Quit;
        } else if !caught_up {
            continue;
        } else if viewer.moved_on() {
            return Exit::MovedOn;
        } else if over && !hosted && !table.plain.interactive {
            return Exit::Quit;
        }
        // A move typed out of turn waits for the turn, and what follows it waits behind it,
        // unless that is talk or a question.
        let keys = table.plain.keys;
        let ready = |(at, line): (usize, &String)| match Command::parse(line, &keys) {
            _ if up || over => true,
            Ok(Command::Do(Action::Quit, _)) => hosted && at == 0,
            command => {
                hosted && (viewer.seats == 0 || command.is_ok_and(|command| !command.needs_turn()))
            }
        };
        let next = table.plain.ahead.iter().enumerate().position(ready);
        match next.and_then(|at| table.plain.ahead.remove(at)) {
            Some(line) => {
                match Command::parse(&line, &keys).and_then(|command| table.obey(command)) {
                    Ok(Some(exit)) => return exit,
                    Ok(None) => {}
                    Err(reason) => table.refuse(&reason),
                }
            }
            None if table.plain.ended
                && (up
                    || over
                    || (hosted && viewer.seats != 0 && table.plain.ahead.is_empty())) =>
            {
                return Exit::Quit;
            }
            None => table.plain.wait(up || over || hosted),
        }
    }
}

impl Table<'_> {
    fn welcome(&mut self) {
        let notices =
            self.viewer.company.as_ref().map(|company| company.notices()).unwrap_or_default();
        let live = self.session.lock();
        let (header, len) = (&live.record.header, live.record.history.len());
        let names: Vec<&str> = live.record.names().collect();
        let gods = if header.gods { " The Gods are watching." } else { "" };
        let mut lines = vec![
            format!("Farkle: {}.", house::summary(&header.rules)),
            format!("{} play.{gods}", list(&names, "and")),
        ];
        // An AI may have moved already, so a game counts as resumed only by what was in its file.
        self.steps = if self.viewer.company.is_some() {
            len.saturating_sub(3)
        } else {
            live.resumed_at.saturating_sub(3)
        };
        if self.steps > 0 || header.scores.is_some() {
            lines.push(format!(
                "Scores: {}.",
                words::standings(header, live.record.history.view_at(self.steps).game()).join(", ")
            ));
        }
        lines.extend(
            notices.into_iter().filter(|notice| live.notes.iter().all(|note| note.text != *notice)),
        );
        drop(live);
        lines.push("Type help for the commands.".into());
        self.plain.say_all(lines);
    }

    /// Says what is new. Returns whether that was all, whether the viewer is up, and whether it is over.
    fn tell(&mut self) -> (bool, bool, bool) {
        let leads = self.viewer.leads();
        let live = self.session.lock();
        let (header, history) = (&live.record.header, &live.record.history);
        let mut lines = Vec::new();
        let mut notes = live
            .notes
            .iter()
            .filter(|note| note.number >= self.notes)
            .collect::<Vec<_>>()
            .into_iter()
            .peekable();
        let mut steps = history.walk(self.steps.min(history.len())).take(BATCH);
        loop {
            while let Some(note) = notes.next_if(|note| note.after <= self.steps) {
                lines.push(note.text.clone());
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
        if caught_up && (up || over) && self.prompted != Some(live.version) {
            (self.prompted, self.keep) = (Some(live.version), None);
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
        let mut lines: Vec<String> = live.halted.iter().cloned().collect();
        if live.lesson.is_none() {
            lines.push(format!(
                "Final scores: {}.",
                words::standings(&live.record.header, live.game()).join(", ")
            ));
        }
        if self.plain.interactive || self.viewer.company.is_some() {
            let again = if live.lesson.is_some() {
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

    fn chosen(&self, view: &View) -> Dice {
        self.keep.unwrap_or_else(|| view.game().all_that_score())
    }

    fn situation(&self, live: &Live) -> Vec<String> {
        let (header, keep) = (&live.record.header, self.chosen(live.view()));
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
        let situation = Situation::new(&live.record.header, live.view(), self.chosen(live.view()));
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
            live.record.header.name(live.game().seat()),
            list(&open.collect::<Vec<_>>(), "or")
        )
    }

    fn refuse(&mut self, reason: &str) {
        self.answer(vec![format!(
            "No: {}{}",
            reason,
            if reason.ends_with('?') { "" } else { "." }
        )]);
    }

    /// Says something, and asks again if the person is up.
    fn answer(&mut self, mut lines: Vec<String>) {
        let live = self.session.lock();
        lines.extend(
            (self.viewer.is_up(&live) && self.prompted == Some(live.version))
                .then(|| self.prompt(&live)),
        );
        drop(live);
        self.plain.say_all(lines);
    }

    fn restate(&mut self, mut lines: Vec<String>) {
        lines.extend(self.situation(&self.session.lock()));
        self.plain.say_all(lines);
    }

    fn obey(&mut self, command: Command) -> Result<Option<Exit>, String> {
        let live = self.session.lock();
        if command.needs_turn() && command != Command::Do(Action::Undo, None) {
            self.viewer.may_move(&live)?;
        }
        let (view, over) = (live.view().clone(), live.is_over());
        drop(live);
        let company = || self.viewer.company.as_ref().ok_or("that is for hosted tables");
        let (keep, offer) = (self.chosen(&view), view.game().offer().is_some());
        match command {
            Command::Nothing => self.answer(Vec::new()),
            Command::Ask(question) => self.question(question)?,
            Command::Say(text) => company()?.say(&text),
            Command::Remove(name) => company()?.remove(&name)?,
            Command::Keep(keep) => {
                view.game()
                    .pot_after(keep.unwrap_or(view.game().all_that_score()))
                    .map_err(|refusal| refusal.to_string())?;
                self.keep = keep;
                self.restate(Vec::new());
            }
            Command::Faces(_) if !view.by_hand() => {
                return Err("to choose dice, type keep and their faces".into());
            }
            Command::Faces(faces) => self.play(&view, Move::Roll(keep).into(), Some(faces))?,
            Command::Do(action, faces) => match action {
                Action::Roll => self.play(&view, Move::Roll(keep).into(), faces)?,
                Action::Invoke => self.play(&view, Decision::new(Move::Roll(keep), true), None)?,
                Action::Stay => self.play(&view, Move::Stay(keep).into(), None)?,
                Action::Take => self.play(&view, Move::Steal.into(), faces)?,
                Action::Gods if !offer && view.omen().is_some() => {
                    return Err("no pot is on offer; invoke prays for a roll".into());
                }
                Action::Gods => self.play(&view, Decision::new(Move::Steal, true), None)?,
                Action::Pass => self.play(&view, Move::Pass.into(), None)?,
                Action::Forfeit if self.confirm("Forfeit and leave the game? (yes or no)") => {
                    self.session.play(self.viewer, Move::Forfeit.into(), None)?
                }
                Action::Forfeit | Action::Chat | Action::Remove => self.answer(Vec::new()),
                Action::Hint => self.hint(&view)?,
                Action::Undo => self.undo()?,
                Action::Log => self.log(),
                Action::Again | Action::Review if !over => {
                    return Err("the game is not over yet".into());
                }
                Action::Again if !self.viewer.leads() => {
                    return Err("only the host calls a rematch".into());
                }
                Action::Again => return Ok(Some(Exit::Again)),
                Action::Review => self.review(),
                Action::Quit => return Ok(Some(Exit::Quit)),
            },
        }
        Ok(None)
    }

    fn confirm(&mut self, question: &str) -> bool {
        while let Some(line) = self.plain.ask(question) {
            if let Ok(answer) = crate::text::parse_switch(&line) {
                return answer;
            }
        }
        false
    }

    fn play(
        &mut self,
        view: &View,
        decision: Decision,
        mut faces: Option<Dice>,
    ) -> Result<(), String> {
        let dice = view.check(decision).map_err(|refused| refused.to_string())?;
        if let Some(warning) =
            self.viewer.tutor.then(|| words::tutor(&mut self.advisor, view, decision)).flatten()
        {
            self.plain.say(warning);
            match self
                .plain
                .ask("Go on (y), see the hint (h), or think again (n)?")
                .unwrap_or_default()
                .to_lowercase()
                .as_str()
            {
                "y" | "yes" | "go" | "go on" => {}
                "h" | "hint" => return self.hint(view),
                _ => {
                    self.answer(Vec::new());
                    return Ok(());
                }
            }
        }
        if dice > 0 && view.by_hand() && faces.is_none() {
            let Some(line) = self
                .plain
                .ask(format!("Throw {}, and type the faces.", count(dice, "die", "dice")))
            else {
                return Ok(());
            };
            faces =
                Some(line.parse().map_err(|refusal: crate::rules::Refusal| refusal.to_string())?);
        }
        self.session.play(self.viewer, decision, faces)
    }

    fn hint(&mut self, view: &View) -> Result<(), String> {
        if !self.viewer.hints {
            return Err("hints are off at this table".into());
        }
        let advice = self.advisor.advise(view);
        if let Some(Move::Roll(keep) | Move::Stay(keep)) =
            advice.moves.first().map(|best| best.decision.mv)
        {
            self.keep = Some(keep);
        }
        self.restate(words::hint(view.game(), &advice));
        Ok(())
    }

    fn undo(&mut self) -> Result<(), String> {
        let lines = self.session.update(|live| {
            live.undo()?;
            self.steps = live.record.history.len();
            let scores = words::standings(&live.record.header, live.game()).join(", ");
            let thrown = live.game().thrown().map(|throw| format!(" The throw is {throw}."));
            Ok::<_, String>(format!("Taken back. Scores: {scores}.{}", thrown.unwrap_or_default()))
        })?;
        self.plain.say(lines);
        Ok(())
    }

    fn log(&mut self) {
        let live = self.session.lock();
        let first = live.record.history.len().saturating_sub(12);
        let steps = (first..).zip(live.record.history.walk(first));
        let told = steps.flat_map(|(index, (view, step))| {
            words::narrate(&live.record.header, &view, step, index)
        });
        let lines = told.map(|line| line.text).collect();
        drop(live);
        self.answer(lines);
    }

    fn review(&mut self) {
        let record: Record = self.session.lock().record.clone();
        let review = Review::new(&record.history, &mut self.advisor);
        self.plain.say_all(
            words::review_chart(&record, &review)
                .into_iter()
                .chain(words::review(&record, &review)),
        );
    }

    fn question(&mut self, question: Question) -> Result<(), String> {
        let notices = self.viewer.company.as_ref().map(|company| company.notices());
        let live = self.session.lock();
        let (header, game) = (&live.record.header, live.game());
        let situation = || Situation::new(header, live.view(), self.chosen(live.view()));
        let lines = match question {
            Question::Scores => {
                vec![format!("Scores: {}.", words::standings(header, game).join(", "))]
            }
            Question::Pot | Question::Odds if game.winner().is_some() => {
                return Err("the game is over".into());
            }
            Question::Pot if game.thrown().is_none() && game.offer().is_none() => {
                vec!["Pot 0: nothing is thrown yet.".into()]
            }
            Question::Pot => {
                let dice = [("Held", game.held()), ("Thrown", game.thrown().unwrap_or_default())]
                    .into_iter()
                    .filter(|(_, dice)| !dice.is_empty());
                dice.map(|(label, dice)| format!("{label}: {dice}."))
                    .chain([format!("{}.", situation().pot)])
                    .collect()
            }
            Question::Odds => {
                let throws = situation()
                    .choices
                    .into_iter()
                    .filter(|choice| !matches!(choice.action, Action::Stay | Action::Pass));
                throws.map(|choice| format!("{}: {}.", choice.label, choice.detail)).collect()
            }
            Question::Rules => house::explain(&header.rules)
                .into_iter()
                .chain(header.gods.then(house::explain_gods).unwrap_or_default())
                .collect(),
            Question::Help => self.help(&live, notices),
            // Until the end, a local record holds the seed, and so the dice to come.
            Question::Record if header.hash.is_none() && game.winner().is_none() => {
                return Err("the record is shown when the game is over".into());
            }
            Question::Record => live.record.text().lines().map(String::from).collect(),
        };
        drop(live);
        self.answer(lines);
        Ok(())
    }

    fn help(&self, live: &Live, notices: Option<Vec<String>>) -> Vec<String> {
        let offered = words::actions(&live.record.header, self.viewer.hints, notices.is_some());
        let mut lines: Vec<String> = offered
            .map(|(action, about)| {
                format!("{} ({}): {about}.", action.word(), self.plain.keys.letter(action))
            })
            .collect();
        lines.insert(2, "keep 1 5: choose those dice, in place of all that score.".into());
        lines.extend(
            live.record.header.manual.then(|| {
                "With real dice, type the faces that fell: roll 1 5 2, or just 152.".into()
            }),
        );
        lines.push("Questions: scores, pot, odds, rules, record.".into());
        lines.extend(notices.unwrap_or_default());
        lines
    }
}

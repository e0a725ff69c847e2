//! What each command does.

use super::Table;
use crate::console::Action;
use crate::plain::command::Command;
use crate::rules::{Dice, Move};
use crate::session::Denial;
use crate::session::Exit;
use crate::table::{Decision, View};
use crate::text::count;
use crate::words::{self};

impl Table<'_> {
    pub(super) fn obey(&mut self, command: Command) -> Result<Option<Exit>, Denial> {
        let live = self.session.lock();
        if command.needs_turn() && command != Command::Do(Action::Undo, None) {
            self.viewer.may_move(&live)?;
        }
        let (view, over) = (live.view().clone(), live.is_over());
        drop(live);
        let company = || self.viewer.company.as_ref().ok_or(Denial::NotHosted);
        let (keep, offer) = (self.chosen(&view), view.game().offer().is_some());
        match command {
            Command::Nothing => self.answer(Vec::new()),
            Command::Ask(question) => self.question(question)?,
            Command::Say(text) => company()?.say(&text),
            Command::Remove(name) => company()?.remove(&name)?,
            Command::Keep(keep) => {
                view.game().pot_after(keep.unwrap_or(view.game().all_that_score()))?;
                self.keep = keep;
                self.restate(Vec::new());
            }
            Command::Faces(_) if !view.by_hand() => {
                return Err(Denial::FacesWithoutKeep);
            }
            Command::Faces(faces) => self.play(&view, Move::Roll(keep).into(), Some(faces))?,
            Command::Do(action, faces) => match action {
                Action::Roll => self.play(&view, Move::Roll(keep).into(), faces)?,
                Action::Invoke => self.play(&view, Decision::new(Move::Roll(keep), true), None)?,
                Action::Stay => self.play(&view, Move::Stay(keep).into(), None)?,
                Action::Take => self.play(&view, Move::Steal.into(), faces)?,
                Action::Gods if !offer && view.omen().is_some() => {
                    return Err(Denial::NoOfferToPrayFor);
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
                    return Err(Denial::NotOver);
                }
                Action::Again if !self.viewer.leads() => {
                    return Err(Denial::HostCallsRematch);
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
    ) -> Result<(), Denial> {
        let dice = view.check(decision)?;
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
            faces = Some(line.parse()?);
        }
        self.session.play(self.viewer, decision, faces)
    }

    fn hint(&mut self, view: &View) -> Result<(), Denial> {
        if !self.viewer.hints {
            return Err(Denial::HintsOff);
        }
        let advice = self.advisor.advise(view);
        self.keep = Some(advice.keep());
        self.restate(words::hint(view.game(), &advice));
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Denial> {
        let lines = self.session.update(|live| {
            live.undo()?;
            self.steps = live.steps();
            let scores = words::standings(live.header(), live.game()).join(", ");
            let thrown = live.game().thrown().map(|throw| format!(" The throw is {throw}."));
            Ok::<_, Denial>(format!("Taken back. Scores: {scores}.{}", thrown.unwrap_or_default()))
        })?;
        self.plain.say(lines);
        Ok(())
    }
}

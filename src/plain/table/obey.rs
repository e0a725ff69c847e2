//! From commands to the controller, and from its outcomes to lines.

use super::Narrator;
use crate::app::{ActionError, BlockingFrontEnd, Exit, Outcome, PendingQuestion};
use crate::coach::AnalysisView;
use crate::console::TableAction;
use crate::plain::command::{Command, CommandError};
use crate::store::Setting;
use crate::text::parse_switch;
use crate::words;
use crate::words::Question;

/// Whether a command leaves the table. An error is told to the person, who goes on.
type CommandResult = anyhow::Result<Option<Exit>>;

impl Narrator<'_> {
    pub(super) fn obey(&mut self, command: Command) -> CommandResult {
        if matches!(command, Command::Keep(_) | Command::Faces(_)) {
            self.viewer.may_move(&self.session.lock())?;
        }
        match command {
            Command::Nothing if self.session.lock().pace().is_waiting_for_solver => {
                self.session.engine.skip()
            }
            Command::Nothing => self.answer(Vec::new()),
            Command::Ask(query) => self.query(query)?,
            Command::Options | Command::Home | Command::Next
                if !self.plain.interactive && self.viewer.hosted.is_none() =>
            {
                return Err(CommandError::NotAttended.into());
            }
            Command::Options => {
                crate::plain::home::options(self.plain);
                self.controller.adopt(&self.plain.prefs, Setting::Tutor);
                self.answer(Vec::new());
            }
            Command::Home if self.viewer.hosted.is_some() => {
                return Err(CommandError::NoHomeWhileHosted.into());
            }
            Command::Home => return Ok(Some(Exit::Home)),
            Command::Next => {
                let next = self.controller.next_opponent(&self.session.lock());
                return Ok(Some(Exit::Next(next.ok_or(CommandError::NoNextOpponent)?)));
            }
            Command::Host(command, words) => self.viewer.send_command(command, &words)?,
            Command::Enter(action, mut text) => {
                self.controller.act(action, None)?;
                if text.is_empty() && self.plain.interactive {
                    text = self.plain.ask(words::field(action)).unwrap_or_default();
                }
                self.controller.enter(action, &text)?;
            }
            Command::Keep(keep) => {
                let game = self.controller.view().game();
                let keep = keep.unwrap_or(game.all_that_score());
                game.pot_after(keep)?;
                self.controller.choose(keep);
                self.restate(Vec::new());
            }
            Command::Faces(_) if !self.controller.view().by_hand() => {
                return Err(CommandError::FacesWithoutKeep.into());
            }
            Command::Faces(_) if self.controller.view().game().carry().is_some() => {
                return Err(ActionError::TakeOrRoll.into());
            }
            Command::Faces(faces) => return self.obey(Command::Do(TableAction::Roll, Some(faces))),
            Command::Do(action, faces) => {
                let outcome = self.controller.act(action, faces)?;
                return self.follow(outcome);
            }
        }
        Ok(None)
    }

    fn follow(&mut self, outcome: Outcome) -> CommandResult {
        match outcome {
            Outcome::Played => {}
            Outcome::Undone => self.taken_back(),
            Outcome::Ask(asking) => return self.put(asking),
            Outcome::Hint(advice) => {
                let view = self.controller.view();
                let position = words::position(self.session.lock().header(), view.game());
                self.restate([position, words::hint(view, &advice)].concat())
            }
            Outcome::Open(TableAction::Review) => {
                let from = self
                    .plain
                    .analysis(&self.viewer.analyses.analysis(self.session), AnalysisView::Review);
                return Ok(from.map(Exit::From));
            }
            Outcome::Open(_) => self.log(),
            Outcome::Leave(exit) => return Ok(Some(exit)),
            Outcome::Kept | Outcome::Answer(_) | Outcome::AskToLeave(_) => {}
        }
        Ok(None)
    }

    /// Asks the controller's question, and acts on the answer.
    fn put(&mut self, asking: PendingQuestion) -> CommandResult {
        let words =
            words::question(self.session.lock().header(), self.controller.view(), asking.question);
        let (sure, faces) = match asking.question {
            Question::Faces(_) => match self.plain.ask(words) {
                Some(line) => (true, Some(line.parse()?)),
                None => return Ok(None),
            },
            Question::Tutor { .. } => {
                let question = format!("{words}\nGo on (y), see the hint (h), or think again (n)?");
                match self.plain.ask(question).unwrap_or_default().to_lowercase().as_str() {
                    "h" | "hint" => return self.obey(Command::Do(TableAction::Hint, None)),
                    answer => (matches!(answer, "y" | "yes" | "go" | "go on"), None),
                }
            }
            Question::Forfeit | Question::RollAwayWin => {
                let mut answers =
                    std::iter::from_fn(|| self.plain.ask(format!("{words} (yes or no)")));
                (answers.find_map(|line| parse_switch(&line).ok()) == Some(true), None)
            }
        };
        if !sure {
            self.controller.cancel_pending();
            return self.obey(Command::Nothing);
        }
        let outcome = self.controller.confirm_pending(faces)?;
        self.follow(outcome)
    }

    fn taken_back(&mut self) {
        let live = self.session.lock();
        self.telling.rewind(live.steps());
        let scores = words::standings(live.header(), live.game());
        let thrown = live.game().thrown().map(|throw| format!(" The throw is {throw}."));
        drop(live);
        self.plain.say(format!("Taken back. {scores}{}", thrown.unwrap_or_default()));
    }
}

//! The questions at a table, their answers, and what those do.

use anyhow::Result;

use super::TableScreen;
use crate::app::model::table::{Gravity, Prompt, Question};
use crate::app::words::{self, Doubt};
use crate::app::{
    ActionError, Command, CommandId, Context, Exit, Keys, Next, Screen, TableAction, TableReply,
};
use crate::rules::Dice;
use crate::table::Decision;
use crate::text::parse_switch;

/// A move that waits for an answer. It holds only while the game stays at `version`.
#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub decision: Decision,
    /// Any faces of real dice that came with it.
    pub faces: Option<Dice>,
    pub version: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Asking {
    Doubt(Doubt, Intent),
    /// The faces of so many real dice.
    Faces(usize, Intent),
    Argument(CommandId),
    /// Whether to leave a hosted table.
    Leave,
}

impl TableScreen {
    pub(super) fn ask(&mut self, asking: Asking, context: &mut Context) -> Next {
        let model = &self.model;
        let prompt = match asking {
            Asking::Doubt(doubt, _) => {
                let text = words::doubt(&model.header, &model.view, doubt);
                Prompt::Question(question_about(doubt, text, &context.keys))
            }
            Asking::Faces(count, _) => Prompt::Faces { text: words::ask_for_faces(count), count },
            Asking::Argument(id) => {
                Prompt::Field(id.definition().argument.question().unwrap_or_default())
            }
            Asking::Leave => {
                let text = words::leaving(!context.is_guest).into();
                let question = yes_or_no(text, "Yes, leave", "No, play on");
                Prompt::Question(Question { is_about_a_move: false, ..question })
            }
        };
        self.asking = Some(asking);
        self.model.prompt = Some(prompt);
        context.reply_with(TableReply::Asked)
    }

    /// A question about a move goes when the game moves on. In the line mode it stays, since its answer
    /// may be on its way already, and must then be refused.
    pub(super) fn drop_old_prompt(&mut self, context: &Context) {
        if let Some(Asking::Doubt(_, intent) | Asking::Faces(_, intent)) = self.asking
            && intent.version != self.model.version
            && context.is_full_screen()
        {
            self.asking = None;
        }
        if self.asking.is_none() {
            self.model.prompt = None;
        }
    }

    pub(super) fn yes(&mut self, context: &mut Context) -> Result<Next> {
        match self.asking.take() {
            Some(Asking::Doubt(_, intent)) => self.play(intent, context),
            Some(Asking::Leave) => Ok(self.leave(Exit::Quit, context)),
            Some(Asking::Faces(..) | Asking::Argument(_)) | None => {
                Err(ActionError::MovedOn.into())
            }
        }
    }

    /// On the full screen a field stays open until its text is accepted.
    pub(super) fn fill(&mut self, text: &str, context: &mut Context) -> Result<Next> {
        match self.asking.take() {
            Some(Asking::Faces(_, intent)) => {
                self.play(Intent { faces: Some(text.parse()?), ..intent }, context)
            }
            Some(Asking::Argument(id)) => {
                let next = (id.definition().run)(self, text, context);
                if next.is_err() && context.is_full_screen() {
                    self.asking = Some(Asking::Argument(id));
                }
                next
            }
            Some(Asking::Doubt(..) | Asking::Leave) | None => Err(ActionError::MovedOn.into()),
        }
    }

    pub(super) fn answer_in_words(&mut self, line: &str, context: &mut Context) -> Result<Next> {
        let Some(Prompt::Question(question)) = &self.model.prompt else {
            return self.fill(line, context);
        };
        let word = if parse_switch(line).is_ok_and(|is_yes| is_yes) {
            "yes".into()
        } else {
            line.to_lowercase()
        };
        let is_no = parse_switch(line).is_ok_and(|is_yes| !is_yes);
        let answer = question.answers.iter().find(|answer| answer.words.contains(&word.as_str()));
        match answer {
            Some(answer) => self.update(answer.action.clone(), "", context),
            None if is_no || question.gravity == Gravity::Advice => {
                self.asking = None;
                Ok(context.reply_with(TableReply::Said(Vec::new())))
            }
            None => Ok(context.reply_with(TableReply::Asked)),
        }
    }
}

fn yes(label: &'static str) -> Command {
    Command::new(TableAction::Yes, label).letter('y').words(&["yes"])
}

fn no(label: &'static str) -> Command {
    Command::new(TableAction::No, label).letter('n')
}

fn yes_or_no(text: String, yes_label: &'static str, no_label: &'static str) -> Question {
    Question {
        spoken: format!("{text} (yes or no)"),
        text,
        answers: vec![yes(yes_label), no(no_label)],
        gravity: Gravity::Final,
        is_about_a_move: true,
    }
}

/// One of the table's commands as an answer. It has no key if a config has given it that of yes or no.
fn other_answer(word: &str, label: &'static str, keys: &Keys) -> Option<Command> {
    let id = CommandId::named(word)?;
    let answer = Command::new(TableAction::Run(id), label);
    Some(match keys.letter(word) {
        None | Some('y' | 'n') => answer,
        Some(letter) => answer.letter(letter),
    })
}

fn question_about(doubt: Doubt, text: String, keys: &Keys) -> Question {
    match doubt {
        Doubt::Forfeit => yes_or_no(text, "Yes, forfeit", "No, play on"),
        Doubt::RollAwayWin => {
            let mut question = yes_or_no(text, "Yes, roll", "No, go back");
            let stay = other_answer("stay", "Stay, and win", keys);
            if let Some(stay) = stay.filter(|stay| !stay.keys.is_empty()) {
                question.answers = vec![stay, yes("Yes, roll")];
            }
            Question { gravity: Gravity::Doubt, ..question }
        }
        Doubt::Tutor(_) => {
            let mut answers = vec![yes("go on").words(&["go", "go on"])];
            answers
                .extend(other_answer("hint", "hint", keys).map(|hint| hint.words(&["h", "hint"])));
            answers.push(no("think again"));
            let spoken = format!("{text}\nGo on (y), see the hint (h), or think again (n)?");
            Question { text, answers, spoken, gravity: Gravity::Advice, is_about_a_move: true }
        }
    }
}

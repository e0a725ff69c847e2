//! A live game in the line mode.

mod lines;
mod prompt;

use super::dialogue::Dialogue;
use crate::app::{Keys, Prompt, Reply, ScreenView, TableModel, TableReply};
pub(super) use lines::next_request;
use prompt::Prompter;

/// What has been said of a table.
#[derive(Default)]
pub(super) struct TableNarration {
    /// The version of the game for which the person was last prompted.
    prompted: Option<u64>,
    prompter: Prompter,
}

impl TableNarration {
    /// Answers the last line, says what is new, and prompts if the game has come to the person.
    pub fn tell(
        &mut self,
        out: &mut Dialogue,
        model: &TableModel,
        view: &ScreenView,
        is_uncovered: bool,
    ) {
        let keys = &view.context.keys;
        match &view.reply {
            Some(Reply::Table(reply)) => self.answer(out, reply, model, keys),
            Some(Reply::Refused(_)) => self.prompt_again(out, model, keys),
            _ if is_uncovered => self.prompt_again(out, model, keys),
            _ => {}
        }
        out.say_all(model.speech.unsaid.take());
        if let Some(room) = &model.room {
            let news = out.news_of_room(room);
            out.say_all(news);
        }
        let needs_a_line = model.is_up() || model.is_over();
        if needs_a_line && model.speech.is_caught_up && self.prompted != Some(model.version) {
            self.prompt(out, model, keys);
        }
    }

    fn answer(&mut self, out: &mut Dialogue, reply: &TableReply, model: &TableModel, keys: &Keys) {
        match reply {
            // The scores are said again, as they are to someone who has just come.
            TableReply::Rewritten => self.prompted = None,
            TableReply::Asked => match &model.prompt {
                Some(Prompt::Question(question)) => out.say(&question.spoken),
                Some(Prompt::Faces { text, .. }) => out.say(text),
                Some(Prompt::Field(label)) => out.say(label),
                None => {}
            },
            TableReply::Chosen(lines) => {
                out.say_all(lines);
                out.say_all(self.prompter.in_full(model, keys, false));
            }
            TableReply::Said(lines) => {
                out.say_all(lines);
                self.prompt_again(out, model, keys);
            }
            TableReply::Moved
            | TableReply::ShowLog
            | TableReply::ShowScores
            | TableReply::OpenChat => {}
        }
    }

    fn prompt(&mut self, out: &mut Dialogue, model: &TableModel, keys: &Keys) {
        let has_just_come = self.prompted.is_none();
        self.prompted = Some(model.version);
        if let Some(lesson) = model.exercise.as_ref().filter(|exercise| exercise.is_lesson) {
            out.say(&lesson.guidance);
        }
        match &model.end {
            Some(end) => out.say_all(&end.spoken),
            None => out.say_all(self.prompter.in_full(model, keys, has_just_come)),
        }
    }

    fn prompt_again(&mut self, out: &mut Dialogue, model: &TableModel, keys: &Keys) {
        if model.is_up() && self.prompted == Some(model.version) {
            out.say(self.prompter.in_brief(model, keys));
        }
    }
}

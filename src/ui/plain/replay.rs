//! A replay in the line mode: stepped through by a person, or told whole to a pipe.

use super::dialogue::Dialogue;
use crate::app::words::{self, review};
use crate::app::{
    Action, AnalysisAction, Command, Context, Input, Replay, Reply, Request, ScreenView,
};
use crate::record::Record;
use crate::text::list;

#[derive(Default)]
pub(super) struct ReplayNarration {
    /// How many steps had been played when the place was last said.
    at: Option<usize>,
    wants_prompt: bool,
}

/// "Enter goes forwards. Also: back (b), ..."
fn instructions(commands: &[Command]) -> String {
    let others = commands
        .iter()
        .filter(|command| !command.keys.contains(&Input::Enter))
        .filter_map(|command| {
            let letter = command.first_letter().map(|letter| format!(" ({letter})"));
            Some(format!("{}{}", command.words.first()?, letter.unwrap_or_default()))
        });
    format!("Enter goes forwards. Also: {}.", list(&others.collect::<Vec<_>>(), "and"))
}

impl ReplayNarration {
    pub fn tell(
        &mut self,
        out: &mut Dialogue,
        replay: &Replay,
        commands: &[Command],
        view: &ScreenView,
    ) {
        let record = &replay.analysis.record;
        let was_at = self.at.replace(replay.at);
        if was_at.is_none() {
            let names = list(&record.names_in_order().collect::<Vec<_>>(), "and");
            out.say(format!("{names}: {}.", words::rules::summary(&record.header.rules)));
            if !view.context.is_attended() {
                narrate(out, record, 0, record.steps().len());
                return out.say(words::standings(&record.header, record.game()));
            }
            out.say(instructions(commands));
        }
        if was_at.is_none() || matches!(view.reply, Some(Reply::Done)) {
            answer(out, replay, was_at == Some(replay.at));
        }
        if std::mem::take(&mut self.wants_prompt) || was_at.is_none() || view.reply.is_some() {
            out.say(format!("Move {} of {}.", replay.at, record.steps().len()));
        }
    }

    pub fn next_request(
        &mut self,
        dialogue: &mut Dialogue,
        commands: &[Command],
        context: &Context,
    ) -> Option<Request> {
        if !context.is_attended() {
            return Some(Action::Back.into());
        }
        let line = dialogue.next_line(None)?.to_lowercase();
        let is_meant = |command: &&Command| {
            command.has_word(&line, &context.keys)
                || (line.is_empty() && command.keys.contains(&Input::Enter))
        };
        let command = commands.iter().find(is_meant);
        self.wants_prompt = command.is_none();
        dialogue.say_all(command.is_none().then(|| instructions(commands)));
        Some(command?.action.clone().into())
    }
}

/// Says what the last action asked for.
fn answer(out: &mut Dialogue, replay: &Replay, is_at_same_step: bool) {
    let record = &replay.analysis.record;
    let at = replay.at;
    let view = record.history.view_at(at);
    let header = record.header.as_of(at);
    let chances = || format!("Chances: {}.", review::chances(&header, &replay.chances));
    match replay.last_action {
        AnalysisAction::Forwards if is_at_same_step => return out.say("That was the last."),
        AnalysisAction::Scores => return out.say(words::standings(&header, view.game())),
        AnalysisAction::Chances => return out.say(chances()),
        AnalysisAction::Hint => {
            return out.say_all(words::position(&header, &view).iter().chain(&replay.hint));
        }
        AnalysisAction::NextMistake => out.say_all(words::position(&header, &view)),
        _ => {
            narrate(out, record, at.saturating_sub(1), at);
            out.say_all(
                record.history.last_moment(at).is_some_and(|last| last.ends_turn()).then(chances),
            );
        }
    }
    if let Some(mistake) = replay.analysis.mistake_at(at) {
        out.say(format!("A mistake comes next. {}.", review::mistake(&mistake.graded)));
        out.say_all(
            review::comparison(&view, &mistake.graded)
                .map(|(label, text)| format!("{label}: {text}")),
        );
    }
}

fn narrate(out: &mut Dialogue, record: &Record, from: usize, to: usize) {
    for moment in record.history.moments(from).take(to - from) {
        if !out.gone {
            out.say_all(words::narrate(&record.header, &moment).into_iter().map(|line| line.text));
        }
    }
}

//! A scorepad in the line mode.

use super::dialogue::Dialogue;
use super::game_lines::{GameStatus, LineKind};
use crate::app::{
    Action, Awaited, Context, Reply, Request, ScorepadAction, ScorepadModel, TurnId, words,
};

/// What has been said of a scorepad.
#[derive(Default)]
pub(super) struct ScorepadNarration {
    is_welcomed: bool,
    /// How many of the log's sentences have been said.
    said: usize,
    /// The version of the game for which the person was last prompted.
    prompted: Option<u64>,
    /// How many rewrites there had been when the scores were last said.
    scores_said_at: Option<usize>,
    stakes: Option<String>,
    /// The round that was last named.
    round: u64,
    /// The turn that was in play when the line that is being typed was begun.
    line_begun_at: Option<TurnId>,
}

impl ScorepadNarration {
    pub fn tell(
        &mut self,
        out: &mut Dialogue,
        model: &ScorepadModel,
        reply: Option<&Reply>,
        is_uncovered: bool,
    ) {
        if !std::mem::replace(&mut self.is_welcomed, true) {
            out.say_all(&model.welcome);
        }
        out.say_all(&model.log[self.said..]);
        self.said = model.log.len();
        if let Some(room) = &model.room {
            let news = out.news_of_room(room);
            out.say_all(news);
        }

        let position = &model.position;
        let has_moved = self.prompted != Some(position.version);
        match (&model.question, model.awaited) {
            (Some(question), _) if reply.is_some() => {
                let takes_a_name = model
                    .offered()
                    .any(|listed| listed.command.action == ScorepadAction::OtherOwner(true).into());
                let answers =
                    if takes_a_name { "yes, no, or whose pot it was" } else { "yes or no" };
                out.say(format!("{question} ({answers})"));
            }
            (Some(_), _) => {}
            (None, Awaited::Nobody) if has_moved => {
                self.prompted = Some(position.version);
                out.say_all(&position.result);
                out.say(words::scorepad::AFTER_THE_END);
            }
            (None, Awaited::Viewer) if has_moved || reply.is_some() || is_uncovered => {
                self.prompt(out, model);
            }
            (None, _) => {}
        }
    }

    fn prompt(&mut self, out: &mut Dialogue, model: &ScorepadModel) {
        let position = &model.position;
        self.prompted = Some(position.version);
        if self.scores_said_at.replace(position.rewrites) != Some(position.rewrites) {
            out.say(&position.standings);
        }
        if std::mem::replace(&mut self.round, position.round) != position.round {
            out.say(words::scorepad::round(position.round));
        }
        if position.stakes.is_some() && position.stakes != self.stakes {
            self.stakes.clone_from(&position.stakes);
            out.say_all(&position.stakes);
        }
        out.say(&position.spoken_prompt);
    }

    pub fn next_request(
        &mut self,
        dialogue: &mut Dialogue,
        model: &ScorepadModel,
        context: &Context,
    ) -> Option<Request> {
        let Some(room) = &model.room else {
            return Some(Action::from(ScorepadAction::MovedOn).into());
        };
        let status = GameStatus {
            awaited: model.awaited,
            is_attended: context.is_attended(),
            is_hosted: model.is_hosted,
            // Nobody knows their points before they throw, so these were meant for a turn that someone
            // else has just written.
            holds_moves: model.awaited != Awaited::AnotherPerson,
            has_seat: !room.seats.is_empty(),
            has_join_request: room.has_join_request(),
        };
        let kind_of = |line: &str| match model.action_of(line, &context.keys) {
            _ if line.is_empty() => LineKind::Empty,
            Some(Action::Scorepad(action)) if action.is_last() => LineKind::Last,
            Some(Action::Scorepad(action)) if action.waits_for_turn() => LineKind::Move,
            Some(_) => LineKind::Talk,
            None => LineKind::Move,
        };
        let line = if model.question.is_some() {
            dialogue.next_line(None)
        } else {
            dialogue.next_game_line(status, kind_of)
        };
        let Some(line) = line else {
            // The wait has just ended, so any half-typed line was begun while this model was the latest.
            if dialogue.console.has_half_a_line() {
                self.line_begun_at = self.line_begun_at.or(model.turn());
            } else if dialogue.ahead.is_empty() {
                self.line_begun_at = None;
            }
            return None;
        };

        let begun_at = self.line_begun_at.take();
        if !line.is_empty() || model.question.is_some() {
            return Some(Action::from(ScorepadAction::Line(begun_at)).with(line));
        }
        if status.may_skip_solver() {
            return Some(Action::from(ScorepadAction::SkipSolver).into());
        }
        if model.awaited == Awaited::Viewer {
            self.prompt(dialogue, model);
        }
        None
    }
}

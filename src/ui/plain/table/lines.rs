//! Which typed line is taken next at a table, and what it asks for.

use super::tell::GameStatus;
use super::{Asked, Narrator};
use crate::app::words::Question;
use crate::app::{Action, ActionError, Exit, GameAction, Request, TableAction};
use crate::text::{parse_number, parse_switch};
use crate::ui::plain::command::CommandParser;
use crate::ui::plain::dialogue::no;
use crate::ui::plain::game_lines::{LineKind, Standing};

fn request(action: impl Into<Action>) -> Option<Request> {
    Some(action.into().into())
}

impl Narrator<'_> {
    pub(super) fn next_request(&mut self) -> Option<Request> {
        let GameStatus { caught_up, up, over, waiting } = self.state.status;
        let viewer = self.table.viewer();
        let hosted = viewer.hosted.is_some();
        let attended = self.context.is_attended();
        let has_real_dice = self.table.session().lock().header().dice.is_real();
        match self.state.asked {
            _ if !caught_up => return None,
            _ if self.table.room_state.is_none() => {
                return request(TableAction::Leave(Exit::MovedOn));
            }
            Some(asked) => {
                return self.out.next_line(None).and_then(|line| self.reply_to(asked, &line));
            }
            None if over && viewer.has_next_exercise() => {
                return request(TableAction::Leave(Exit::Again));
            }
            // With real dice a pipe is read on, since an entry may be changed or taken back.
            None if over && !hosted && !attended && !has_real_dice => {
                return request(TableAction::Leave(Exit::Quit));
            }
            None => {}
        }

        let parser = CommandParser::new(&self.context.keys);
        let standing = Standing {
            is_up: up,
            is_over: over,
            lacks_players: waiting,
            waits_for_solver: attended && self.table.session().lock().pace().is_waiting_for_solver,
            is_hosted: hosted,
            holds_moves: true,
            has_seat: !viewer.seats.is_empty(),
            has_join_request: self.table.has_join_request(),
        };
        let kind_of = |line: &str| match parser.parse(line) {
            Ok(None) => LineKind::Empty,
            Ok(Some(Request { action, .. })) => {
                if action == GameAction::Quit.into() || action == TableAction::End.into() {
                    LineKind::Last
                } else if action.waits_for_turn() {
                    LineKind::Move
                } else {
                    LineKind::Talk
                }
            }
            Err(_) => LineKind::Move,
        };
        let line = self.out.next_game_line(standing, kind_of)?;
        let is_points = self.table.controller.view().by_hand()
            && line.ends_with('0')
            && parse_number(&line).is_ok();
        let parsed = parser.parse(&line);
        // Any other line ends a script, as the win itself does where the program throws.
        let rewrites = |request: &Request| {
            [TableAction::Change.into(), GameAction::Undo.into()].contains(&request.action)
        };
        if over
            && !hosted
            && !attended
            && !matches!(&parsed, Ok(Some(request)) if rewrites(request))
        {
            return request(TableAction::Leave(Exit::Quit));
        }
        match parsed {
            Ok(Some(Request { action: Action::Table(TableAction::Enter(action)), text }))
                if text.is_empty() && attended =>
            {
                return request(action);
            }
            Ok(Some(request)) => return Some(request),
            Ok(None) if self.table.session().lock().pace().is_waiting_for_solver => {
                return request(TableAction::SkipSolver);
            }
            Ok(None) => self.answer(Vec::new()),
            Err(_) if is_points => self.answer(vec![no(ActionError::PointsForFaces)]),
            Err(error) => self.answer(vec![no(error)]),
        }
        None
    }

    fn reply_to(&mut self, asked: Asked, line: &str) -> Option<Request> {
        self.state.asked = None;
        let asking = match asked {
            Asked::Entry(action) => {
                return Some(Action::from(TableAction::Enter(action)).with(line));
            }
            Asked::Question(asking) => asking,
        };
        match (asking.question, line.to_lowercase().as_str(), parse_switch(line)) {
            (Question::Faces(_), ..) => match line.parse() {
                Ok(faces) => return request(TableAction::Confirm(Some(faces))),
                Err(refusal) => self.answer(vec![no(refusal)]),
            },
            (Question::Tutor(_), "h" | "hint", _) => return request(GameAction::Hint),
            (Question::Tutor(_), "go" | "go on", _) | (.., Ok(true)) => {
                return request(TableAction::Confirm(None));
            }
            (Question::Tutor(_), ..) | (.., Ok(false)) => self.answer(Vec::new()),
            (Question::Forfeit | Question::RollAwayWin, _, Err(_)) => self.put(asking),
        }
        None
    }
}

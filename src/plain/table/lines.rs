//! Which typed line is taken next at a table, and what it asks for.

use super::tell::GameStatus;
use super::{Asked, Narrator};
use crate::app::{Action, ActionError, Exit, Request, TableAction};
use crate::console::GameAction;
use crate::plain::command::CommandParser;
use crate::plain::dialogue::no;
use crate::text::{parse_number, parse_switch};
use crate::words::Question;

fn request(action: impl Into<Action>) -> Option<Request> {
    Some(action.into().into())
}

impl Narrator<'_> {
    pub(super) fn next_request(&mut self) -> Option<Request> {
        let (GameStatus { caught_up, up, over, waiting }, viewer) =
            (self.state.status, self.table.viewer());
        let (hosted, attended) = (viewer.hosted.is_some(), self.context.is_attended());
        let is_scorepad = self.table.session().lock().header().is_scorepad();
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

        // A yes or a no answers a request to join only if it is first in the queue. Behind a forfeit it
        // answers that question.
        if let Some(line) = self.out.ahead.front_mut().filter(|_| self.table.has_join_request())
            && let Ok(yes) = parse_switch(line)
        {
            *line = if yes { "admit" } else { "refuse" }.into();
        }

        // A move typed out of turn waits for the turn, and what follows it waits behind it, unless that
        // is talk or a question.
        let parser = CommandParser::new(&self.context.keys, is_scorepad);
        let is_waiting_for_solver =
            attended && self.table.session().lock().pace().is_waiting_for_solver;
        let is_ready = |(at, line): (usize, &String)| match parser
            .parse(line)
            .map(|request| request.map(|request| request.action))
        {
            _ if up || over || (waiting && !hosted) => true,
            Ok(None) if is_waiting_for_solver => true,
            Ok(Some(Action::Table(TableAction::End))) => hosted && at == 0,
            Ok(Some(action)) if action == GameAction::Quit.into() => {
                is_waiting_for_solver || (hosted && at == 0)
            }
            action => {
                hosted
                    && (viewer.seats.is_empty()
                        || action.is_ok_and(|action| {
                            action.is_none_or(|action| !action.waits_for_turn())
                        }))
            }
        };
        let Some(at) = self.out.ahead.iter().enumerate().position(is_ready) else {
            let has_nothing_queued =
                hosted && !viewer.seats.is_empty() && self.out.ahead.is_empty();
            self.out.gone |= self.out.ended && (up || over || waiting || has_nothing_queued);
            self.out.wait(up || over || waiting || hosted || is_waiting_for_solver, None);
            return None;
        };
        let line = self.out.take_line(at)?;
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
            && !is_scorepad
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
            (Question::Forfeit | Question::RollAwayWin | Question::OddPoints(_), _, Err(_)) => {
                self.put(asking)
            }
        }
        None
    }
}

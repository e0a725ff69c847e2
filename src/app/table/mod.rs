//! The screen of a live game.

mod commands;
mod controller;
mod pages;
mod request;
mod writing;

use std::sync::Arc;

use anyhow::Result;

pub(crate) use commands::{ListedCommand, TableFacts};
pub(crate) use controller::{Controller, Outcome, PendingQuestion};
pub(crate) use request::{Query, TableAction};

use super::game::{self, Act, Plan, people};
use super::{
    Action, ActionError, AnalysisScreen, Content, Context, Exit, GameOwner, Next, Printout, Reader,
    Reply, Right, RoomState, RoomStatus, Screen, Viewer,
};
use crate::app::{GameAction, words};
use crate::coach::AnalysisView;
use crate::record::Written;
use crate::session::{LiveGame, Session, Watch};
use crate::store::{Setting, Speed};

pub(crate) struct TableScreen {
    pub controller: Controller,
    /// `None` once a hosted table no longer has the viewer in this game. The front end then leaves,
    /// when it has told all that there is to tell.
    pub room_state: Option<RoomState>,
    /// `None` once the table has been left.
    owner: Option<Box<dyn GameOwner>>,
    /// The person's setting for the speed, when it was last looked at.
    speed: Speed,
    /// What is to be written once the question about it has been answered.
    planned: Option<Plan>,
    _watch: Watch,
}

impl TableScreen {
    pub fn new(
        session: &Arc<Session>,
        viewer: &Viewer,
        owner: impl GameOwner + 'static,
        context: &mut Context,
    ) -> Self {
        let mut controller = Controller::new(session, viewer, context.is_attended());
        // This keyboard's speed holds at a table that it hosts. A guest's menu starts from the table's.
        if context.is_guest {
            context.prefs.speed = session.lock().pace().speed;
        } else if context.is_full_screen() {
            controller.adopt(&context.prefs, Setting::Speed);
        }
        Self {
            controller,
            room_state: None,
            owner: Some(Box::new(owner)),
            speed: context.prefs.speed,
            planned: None,
            _watch: session.watch(context.waker.clone()),
        }
    }

    pub fn session(&self) -> &Arc<Session> {
        &self.controller.session
    }

    pub fn viewer(&self) -> &Viewer {
        &self.controller.viewer
    }

    pub fn has_join_request(&self) -> bool {
        self.room_state.as_ref().is_some_and(RoomState::has_join_request)
    }

    pub fn may(&self, right: Right) -> bool {
        self.room_state.as_ref().is_some_and(|room_state| room_state.may(right))
    }

    /// It takes the game's lock.
    pub fn commands(&self, context: &Context) -> Vec<ListedCommand> {
        self.facts(&self.session().lock(), context).commands(&context.keys)
    }

    pub fn facts(&self, live: &LiveGame, context: &Context) -> TableFacts {
        let viewer = self.viewer();
        let header = live.header();
        let rules = header.rules.settings();
        TableFacts {
            steal: rules.steal,
            piggyback: rules.piggyback,
            gods: header.gods,
            has_real_dice: header.dice.is_real(),
            has_hints: viewer.hints,
            is_attended: context.is_attended(),
            is_hosted: viewer.hosted.is_some(),
            leads: self.may(Right::RunTable),
            has_join_request: self.has_join_request(),
            changes_people: self.may(Right::ChangePeople)
                && viewer.exercise.is_none()
                && header.daily.is_none(),
            is_waiting: live.game().is_waiting(),
            is_exercise: viewer.exercise.is_some(),
            is_drill: viewer.drill().is_some(),
            is_up: viewer.is_up(live),
            throws_by_hand: viewer.is_up(live) && live.view().by_hand(),
            has_throw: live.game().thrown().is_some(),
            awaits_person: live.awaits_person(),
            is_waiting_for_solver: live.pace().is_waiting_for_solver,
            is_over: live.is_over(),
            may_end: self.may(Right::EndGame)
                && viewer.exercise.is_none()
                && live.record().may_end_early(),
            has_next_opponent: self.controller.next_opponent(live).is_some(),
        }
    }

    fn request(&mut self, request: TableAction, text: &str, context: &mut Context) -> Result<Next> {
        let session = self.session().clone();
        let is_hosted = self.viewer().hosted.is_some();
        let outcome = match request {
            TableAction::Do(GameAction::Quit, _) if is_hosted && context.is_full_screen() => {
                Outcome::AskToLeave(words::leaving(!context.is_guest))
            }
            TableAction::Do(action, faces) => self.controller.act(action, faces)?,
            TableAction::Faces(faces) => self.controller.roll_faces(faces)?,
            TableAction::Keep(keep) => self.controller.choose_keep(keep)?,
            TableAction::Mark(dice) => {
                self.controller.choose(dice);
                return Ok(Next::Stay);
            }
            TableAction::Enter(action) => return self.enter(action, text, context),
            TableAction::Change => return self.change(text, context),
            TableAction::End => return self.propose(Act::Write(Written::End), context),
            TableAction::CarryOut => return self.carry_out(context),
            TableAction::Confirm(faces) => self.controller.confirm_pending(faces)?,
            TableAction::Ask(query) => self.controller.check_query(query)?,
            TableAction::SkipSolver => {
                session.engine.skip();
                return Ok(Next::Stay);
            }
            TableAction::Help => return Ok(Next::open(self.help(context))),
            TableAction::Menu => return Ok(Next::open(self.menu(context))),
            TableAction::Rules => {
                let live = session.lock();
                let rules = words::rules::explain(&live.header().rules, live.header().gods);
                return Ok(Next::open(Reader::new("Rules", rules)));
            }
            TableAction::Record => {
                return Ok(Next::open(Printout(game::record_text(&session.lock())?)));
            }
            TableAction::NextOpponent => {
                self.viewer().check_attended(context)?;
                let next = self.controller.next_opponent(&session.lock());
                Outcome::Leave(Exit::Next(next.ok_or(ActionError::NoNextOpponent)?))
            }
            TableAction::Leave(Exit::Home) => {
                self.viewer().may_go_home(context)?;
                Outcome::Leave(Exit::Home)
            }
            TableAction::Leave(exit) => Outcome::Leave(exit),
        };
        Ok(match outcome {
            Outcome::Leave(exit) => self.leave(exit, context),
            Outcome::Open(GameAction::Review) => {
                let analysis = self.viewer().analyses.analysis(&session);
                let leave = |sequel, _: &mut Context| {
                    Ok(Next::back_with(TableAction::Leave(Exit::Into(sequel))))
                };
                let header = &analysis.record.header;
                let own = header
                    .people()
                    .find(|seat| self.viewer().seats.has(*seat))
                    .map(|seat| header.name(seat).to_owned());
                Next::open(
                    AnalysisScreen::new(analysis, AnalysisView::Review, leave, context)
                        .for_person(own),
                )
            }
            outcome => {
                context.reply = Some(Reply::Table(outcome));
                Next::Stay
            }
        })
    }

    fn leave(&mut self, exit: Exit, context: &mut Context) -> Next {
        game::leave(self.owner.take(), exit, self.session(), self.viewer(), context)
    }
}

impl Screen for TableScreen {
    fn content(&self, _: &Context) -> Content<'_> {
        Content::Table(self)
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        match action {
            Action::Table(request) => self.request(request, text, context),
            Action::People(action) => people::act(self.session(), self.viewer(), action, text),
            Action::Host(command) => {
                Ok(self.viewer().send_command(command, text).map(|()| Next::Stay)?)
            }
            Action::OpenOptions => {
                Ok(self.viewer().check_attended(context).map(|()| Next::open(self.options()))?)
            }
            Action::OpenChatHistory => Ok(Next::open(self.viewer().chat_history(context)?)),
            _ => Ok(Next::Stay),
        }
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        self.controller.adopt(&context.prefs, Setting::Tutor);
        if std::mem::replace(&mut self.speed, context.prefs.speed) != self.speed {
            self.controller.adopt(&context.prefs, Setting::Speed);
        }
        self.room_state = self.viewer().room_state();
        for room_state in self.room_state.iter() {
            self.controller.viewer.seats = room_state.seats;
        }
        let session = self.session().clone();
        self.controller.catch_up(&session.lock());
        self.controller.consult_tutor();
        Ok(if self.room_state.is_some() { Next::Stay } else { Next::Uncover })
    }

    fn close(&mut self, context: &mut Context) {
        self.leave(Exit::Gone, context);
    }

    fn room_status(&self) -> Option<RoomStatus> {
        Some(self.viewer().room_status(&self.session().lock(), self.room_state.as_ref()))
    }
}

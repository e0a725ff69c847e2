//! The screen of a game that is played with dice.
//!
//! [`TableScreen::refresh`] takes the game's lock once, and brings a [`TableModel`] up to date. A front end is
//! given only that model, and sends back commands, answers or lines.

mod after;
mod asking;
mod commands;
mod describe;
mod grammar;
mod pages;
mod play;
mod position;
#[cfg(test)]
mod tests;
mod writing;

use std::sync::Arc;

use anyhow::Result;

use asking::Asking;
use describe::Describer;
pub(crate) use grammar::{Line, parse_line, timing_of};
use play::Tutor;

use super::game::{self, Sight, people};
use super::{
    Action, Argument, ChangeWord, Content, Context, Exit, GameOwner, HostAction, Next,
    PeopleAction, Right, RoomStatus, Screen, Viewer,
};
use crate::app::Reply;
use crate::app::{CommandId, TableAction, TableModel, TableReply};
use crate::session::{Session, Watch};
use crate::solver::Advisor;
use crate::store::Speed;

pub(crate) struct TableScreen {
    session: Arc<Session>,
    viewer: Viewer,
    /// `None` once the table has been left.
    owner: Option<Box<dyn GameOwner>>,
    model: TableModel,
    describer: Describer,
    /// What the model's prompt is about.
    asking: Option<Asking>,
    /// What is to be written if the page that asks about it gets a yes.
    planned: Option<game::Plan>,
    advisor: Advisor,
    tutor: Tutor,
    /// The person's setting for the speed, when it was last looked at.
    speed: Speed,
    room_status: RoomStatus,
    _watch: Watch,
}

impl Context {
    /// Stays at a table, with this to tell its front end.
    fn reply_with(&mut self, reply: TableReply) -> Next {
        self.reply = Some(Reply::Table(reply));
        Next::Stay
    }
}

impl TableScreen {
    pub fn new(
        session: &Arc<Session>,
        viewer: &Viewer,
        owner: impl GameOwner + 'static,
        context: &mut Context,
    ) -> Self {
        let model = position::first_model(&session.lock(), viewer.hosted.is_some());
        // This keyboard's speed holds at a table that it hosts. A guest's menu starts from the table's.
        if context.is_guest {
            context.prefs.speed = model.pace.speed;
        }
        let table = Self {
            session: session.clone(),
            viewer: viewer.clone(),
            owner: Some(Box::new(owner)),
            model,
            describer: Describer::default(),
            asking: None,
            planned: None,
            advisor: Advisor::with(session.wait_for_solver).using(session.engine.clone()),
            tutor: Tutor::default(),
            speed: context.prefs.speed,
            room_status: RoomStatus::default(),
            _watch: session.watch(context.waker.clone()),
        };
        if !context.is_guest && context.is_full_screen() {
            table.set_pace();
        }
        table
    }

    /// Only the person who runs the table sets its speed.
    fn set_pace(&self) {
        if self.viewer.role().may(Right::RunTable) {
            self.session.update(|live| live.set_speed(self.speed));
        }
    }

    fn act(&mut self, action: TableAction, text: &str, context: &mut Context) -> Result<Next> {
        let game = self.model.view.game();
        match action {
            TableAction::Run(id) => return self.run(id, text, context),
            TableAction::Line if self.asking.is_some() => {
                return self.answer_in_words(text, context);
            }
            TableAction::Line => return self.obey_line(text, context),
            TableAction::Yes => return self.yes(context),
            TableAction::No => self.asking = None,
            TableAction::Fill => return self.fill(text, context),
            TableAction::CarryOut => return self.carry_out(context),
            TableAction::Toggle(place) => self.model.choosing.toggle(game, place)?,
            TableAction::CursorLeft => self.model.choosing.step_left(),
            TableAction::CursorRight => self.model.choosing.step_right(),
            TableAction::Choose(keep) => {
                self.asking = None;
                self.model.choosing.choose(keep);
            }
            TableAction::SkipMoment => self.session.hurry(false),
            TableAction::HurryAis => self.session.hurry(true),
            TableAction::Leave(exit) => return Ok(self.leave(exit, context)),
        }
        Ok(Next::Stay)
    }

    /// Carries out a command, or asks a person for its argument first.
    fn run(&mut self, id: CommandId, text: &str, context: &mut Context) -> Result<Next> {
        self.asking = None;
        let definition = id.definition();
        if matches!(definition.argument, Argument::Asked(_))
            && text.is_empty()
            && context.is_attended()
        {
            (definition.check)(self)?;
            return Ok(self.ask(Asking::Argument(id), context));
        }
        (definition.run)(self, text, context)
    }

    fn send(&self, command: HostAction, words: &str) -> Result<Next> {
        self.viewer.send_command(command, words)?;
        Ok(Next::Stay)
    }

    fn change_people(&self, verb: ChangeWord, text: &str) -> Result<Next> {
        people::act(&self.session, &self.viewer, PeopleAction::Typed(verb), text)
    }

    fn leave(&mut self, exit: Exit, context: &mut Context) -> Next {
        game::leave(self.owner.take(), exit, &self.session, &self.viewer, context)
    }
}

impl Screen for TableScreen {
    fn content(&self, _: &Context) -> Content<'_> {
        Content::Table(&self.model)
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        match action {
            Action::Table(action) => self.act(action, text, context),
            Action::Host(command) => self.send(command, text),
            Action::OpenChatHistory => Ok(Next::open(self.viewer.chat_history(context)?)),
            _ => Ok(Next::Stay),
        }
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        if std::mem::replace(&mut self.speed, context.prefs.speed) != self.speed {
            self.set_pace();
        }
        // The room's lock must not be taken inside the game's.
        let room = self.viewer.room_state();
        let mut notices = Vec::new();
        if self.describer.needs_welcome(context) {
            notices = self.viewer.notices();
            // What the full screen had asked is no longer in sight.
            self.asking = None;
        }
        if let Some(room) = &room {
            self.viewer.seats = room.seats;
        }

        let live = self.session.lock();
        let seen = room.clone().unwrap_or_default();
        let sight = Sight { live: &live, viewer: &self.viewer, room: &seen, context };
        let reading = self.describer.read(&mut self.model, &sight, notices);
        self.room_status = self.viewer.room_status(&live, room.as_ref());
        drop(live);

        self.model.room = room;
        Describer::work_out(&mut self.model, reading, self.session.engine.solving(), context);
        self.consult_tutor(context);
        self.drop_old_prompt(context);
        Ok(if self.model.room.is_some() { Next::Stay } else { Next::Uncover })
    }

    fn close(&mut self, context: &mut Context) {
        self.leave(Exit::Gone, context);
    }

    fn room_status(&self) -> Option<RoomStatus> {
        Some(self.room_status.clone())
    }
}

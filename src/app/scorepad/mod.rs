//! The screen of a game in which only the score is kept.
//!
//! [`ScorepadScreen::refresh`] takes the game's lock once, and brings a [`ScorepadModel`] up to date. A front
//! end is given only that model, and sends back keys or lines. Both are read by the one `grammar`.

mod commands;
mod describe;
mod grammar;
mod pages;

use std::sync::Arc;

use anyhow::Result;

use describe::Describer;

use super::game::{self, Act, Plan, Sight, people};
use super::{
    Action, ActionError, Content, Context, Exit, GameOwner, HostAction, Mode, Next, Printout,
    Reader, Request, RoomStatus, Screen, Viewer,
};
use crate::app::{Awaited, ScorepadAction, ScorepadModel, TurnId, Writing, model::draft::Draft};
use crate::app::{Input, words};
use crate::record::Written;
use crate::rules::Seat;
use crate::session::{Session, Watch};
use crate::text::parse_switch;

pub(crate) struct ScorepadScreen {
    session: Arc<Session>,
    viewer: Viewer,
    /// `None` once the scorepad has been left.
    owner: Option<Box<dyn GameOwner>>,
    model: ScorepadModel,
    describer: Describer,
    /// What a yes to the model's question does.
    on_yes: Option<OnYes>,
    /// The game's version after the last entry that was written here.
    own_version: u64,
    room_status: RoomStatus,
    _watch: Watch,
}

enum OnYes {
    CarryOut(Box<Plan>),
    Leave,
}

impl ScorepadScreen {
    pub fn new(
        session: &Arc<Session>,
        viewer: &Viewer,
        owner: impl GameOwner + 'static,
        context: &Context,
    ) -> Self {
        let room = viewer.room_state().unwrap_or_default();
        let notices = viewer.notices();
        let viewer = Viewer { seats: room.seats, ..viewer.clone() };
        let (describer, model) = Describer::begin(
            Sight { live: &session.lock(), viewer: &viewer, room: &room, context },
            notices,
        );
        Self {
            session: session.clone(),
            viewer,
            owner: Some(Box::new(owner)),
            own_version: model.position.version,
            model,
            describer,
            on_yes: None,
            room_status: RoomStatus::default(),
            _watch: session.watch(context.waker.clone()),
        }
    }

    fn act(&mut self, action: ScorepadAction, text: &str, context: &mut Context) -> Result<Next> {
        match action {
            ScorepadAction::Key(_) | ScorepadAction::Select(_) if self.on_yes.is_some() => {
                return Err(ActionError::AnswerFirst.into());
            }
            ScorepadAction::Key(Input::Enter) => return self.enter(context),
            ScorepadAction::Key(input) => {
                self.model.draft.key(input, self.session.lock().record())?;
            }
            ScorepadAction::Select(place) => self.model.draft.select(Some(place))?,
            ScorepadAction::Line(_) if self.on_yes.is_some() => {
                return self.answer_in_words(text, context);
            }
            ScorepadAction::Line(begun_at) => {
                let request = grammar::request(text, &self.model, &context.keys)?;
                return self.obey(request, begun_at, context);
            }
            ScorepadAction::Yes => return self.answer(true, context),
            ScorepadAction::No => return self.answer(false, context),
            ScorepadAction::OtherOwner(is_next) => self.offer_other_owner(is_next)?,
            ScorepadAction::Write(writing) => self.write(writing, text, None, context)?,
            ScorepadAction::Undo => {
                self.model.draft.clear_after("undo");
                game::undo(&self.session, &self.viewer)?;
            }
            ScorepadAction::Scores => {
                return Ok(Next::open(pages::scores(self.session.lock().record(), context)));
            }
            ScorepadAction::Log => {
                return Ok(Next::open(pages::log(self.session.lock().record(), context)));
            }
            ScorepadAction::Detail => context.note(self.describer.commentary.toggle_detail()),
            ScorepadAction::Help => {
                let notices = self.viewer.notices();
                return Ok(Next::open(pages::help(
                    &self.model,
                    self.session.lock().record(),
                    notices,
                    context,
                )));
            }
            ScorepadAction::Rules => {
                return Ok(Next::open(Reader::rules(&self.session.lock().header().rules, false)));
            }
            ScorepadAction::Menu => return Ok(Next::open(pages::menu(&self.model))),
            ScorepadAction::Record => {
                return Ok(Next::open(Printout(game::record_text(&self.session.lock())?)));
            }
            ScorepadAction::SkipSolver => self.session.engine.skip(),
            ScorepadAction::Again if self.model.awaited != Awaited::Nobody => {
                return Err(ActionError::NotOver.into());
            }
            ScorepadAction::Again if self.model.is_hosted => {
                self.viewer.send_command(HostAction::Again, "")?;
            }
            ScorepadAction::Again => return Ok(self.leave(Exit::Again, context)),
            ScorepadAction::Home => {
                self.viewer.may_go_home(context)?;
                return Ok(self.leave(Exit::Home, context));
            }
            ScorepadAction::Quit if self.model.is_hosted && context.is_full_screen() => {
                self.ask(words::leaving(!context.is_guest).into(), OnYes::Leave);
            }
            ScorepadAction::Quit => return Ok(self.leave(Exit::Quit, context)),
            ScorepadAction::MovedOn => return Ok(self.leave(Exit::MovedOn, context)),
        }
        Ok(Next::Stay)
    }

    /// Enter on the full screen. Text that is refused stays, to be mended.
    fn enter(&mut self, context: &mut Context) -> Result<Next> {
        let draft = &self.model.draft;
        if draft.text().trim().is_empty() || draft.only_finishes_a_word() {
            self.model.draft = Draft::default();
            return Ok(Next::Stay);
        }
        let begun_at = draft.begun_at;
        let request = describe::request_of_draft(&self.model, context);
        let next =
            request.map_err(Into::into).and_then(|request| self.obey(request, begun_at, context));
        match next {
            Ok(_) => self.model.draft = Draft::default(),
            Err(_) => self.model.draft.refuse(),
        }
        next
    }

    /// Carries out what was typed. `begun_at` is the turn that was in play when its typing began.
    fn obey(
        &mut self,
        Request { action, text }: Request,
        begun_at: Option<TurnId>,
        context: &mut Context,
    ) -> Result<Next> {
        let Action::Scorepad(ScorepadAction::Write(writing)) = action else {
            return self.update(action, &text, context);
        };
        self.write(writing, &text, begun_at, context)?;
        Ok(Next::Stay)
    }

    fn write(
        &mut self,
        writing: Writing,
        text: &str,
        begun_at: Option<TurnId>,
        context: &Context,
    ) -> Result<(), ActionError> {
        let room = self.viewer.room_state().unwrap_or_default();
        let live = self.session.lock();
        let record = live.record();
        let act = grammar::act(writing, text, self.model.draft.selected, record)?;
        let turn = TurnId::current(&live);
        let is_for_a_turn = matches!(act, Act::Write(Written::Step(_) | Written::Reset(_)));
        if let Some(meant) = begun_at.filter(|meant| is_for_a_turn && *meant != turn) {
            let name = record.header.name_even_if_set_aside(meant.seat).unwrap_or_default();
            return Err(ActionError::Overtaken(name.into()));
        }

        let mut plan = Plan::new(act, &live, &self.viewer, &room)?;
        // This terminal hands over only whole lines, so nobody can tell when the typing of one began.
        let may_be_overtaken =
            context.mode == Mode::Lines && !context.is_guest && live.version() != self.own_version;
        if let Some(last) = record.history.last_moment(live.steps()).filter(|_| may_be_overtaken)
            && act == Act::Write(Written::Step(last.step))
        {
            let doubt = words::questions::just_written(record.header.name(last.seat()));
            plan.question =
                Some(words::questions::write_anyway(&[doubt], record.header.name(turn.seat)));
        }
        drop(live);

        match plan.question_for(context.is_attended()) {
            Some(question) => self.ask(question.into(), OnYes::CarryOut(plan.into())),
            None => self.carry_out(plan)?,
        }
        Ok(())
    }

    fn carry_out(&mut self, plan: Plan) -> Result<(), ActionError> {
        self.own_version = plan.carry_out(&self.session, &self.viewer)?;
        Ok(())
    }

    fn ask(&mut self, question: String, on_yes: OnYes) {
        self.model.question = Some(question);
        self.on_yes = Some(on_yes);
    }

    fn asking(&self) -> Option<Act> {
        if let Some(OnYes::CarryOut(plan)) = &self.on_yes { Some(plan.act) } else { None }
    }

    fn answer(&mut self, is_yes: bool, context: &mut Context) -> Result<Next> {
        self.model.question = None;
        self.model.draft.clear_after(if is_yes { "yes" } else { "no" });
        match self.on_yes.take().filter(|_| is_yes) {
            Some(OnYes::CarryOut(plan)) => self.carry_out(*plan)?,
            Some(OnYes::Leave) => return Ok(self.leave(Exit::Quit, context)),
            None => {}
        }
        Ok(Next::Stay)
    }

    /// In the line mode, the question about a reset also takes the name of the pot's owner.
    fn answer_in_words(&mut self, line: &str, context: &mut Context) -> Result<Next> {
        if let Ok(is_yes) = parse_switch(line) {
            return self.answer(is_yes, context);
        }
        let is_a_name = !line.starts_with(|c: char| c.is_ascii_digit());
        let owner = self.session.lock().header().seat_called(line).filter(|_| is_a_name);
        match (self.asking(), owner) {
            (Some(Act::Write(Written::Reset(_))), Some(owner)) => self.ask_about_reset(owner)?,
            _ => return Err(ActionError::AnswerFirst.into()),
        }
        Ok(Next::Stay)
    }

    fn offer_other_owner(&mut self, is_next: bool) -> Result<(), ActionError> {
        let Some(OnYes::CarryOut(plan)) = &self.on_yes else { return Ok(()) };
        let game = plan.after.game();
        let mut others = game.scorepad().others(game.seat());
        let owner = if is_next { others.next() } else { others.last() };
        owner.map_or(Ok(()), |owner| self.ask_about_reset(owner))
    }

    fn ask_about_reset(&mut self, owner: Seat) -> Result<(), ActionError> {
        let room = self.viewer.room_state().unwrap_or_default();
        let plan = Plan::new(
            Act::Write(Written::Reset(Some(owner))),
            &self.session.lock(),
            &self.viewer,
            &room,
        )?;
        self.ask(plan.question.clone().unwrap_or_default(), OnYes::CarryOut(plan.into()));
        Ok(())
    }

    fn leave(&mut self, exit: Exit, context: &mut Context) -> Next {
        game::leave(self.owner.take(), exit, &self.session, &self.viewer, context)
    }
}

impl Screen for ScorepadScreen {
    fn content(&self, _: &Context) -> Content<'_> {
        Content::Scorepad(&self.model)
    }

    fn update(&mut self, action: Action, text: &str, context: &mut Context) -> Result<Next> {
        match action {
            Action::Scorepad(action) => self.act(action, text, context),
            Action::People(action) => people::act(&self.session, &self.viewer, action, text),
            Action::Host(command) => {
                self.viewer.send_command(command, text)?;
                Ok(Next::Stay)
            }
            Action::OpenOptions => {
                self.viewer.check_attended(context)?;
                Ok(Next::open(pages::options(&self.model)))
            }
            Action::OpenChatHistory => Ok(Next::open(self.viewer.chat_history(context)?)),
            _ => Ok(Next::Stay),
        }
    }

    fn refresh(&mut self, context: &mut Context) -> Result<Next> {
        let room = self.viewer.room_state();
        let seen = room.clone().unwrap_or_default();
        self.viewer.seats = seen.seats;
        let live = self.session.lock();
        // In the line mode the answer may be on its way already, and is then refused.
        let is_stale =
            matches!(&self.on_yes, Some(OnYes::CarryOut(plan)) if !plan.still_holds(&live));
        if is_stale && context.is_full_screen() {
            self.on_yes = None;
            self.model.question = None;
        }
        let asking = self.asking();
        let sight = Sight { live: &live, viewer: &self.viewer, room: &seen, context };
        self.describer.update(&mut self.model, sight, asking);
        self.room_status = self.viewer.room_status(&live, room.as_ref());
        self.model.room = room;
        Ok(if self.model.room.is_some() { Next::Stay } else { Next::Uncover })
    }

    fn close(&mut self, context: &mut Context) {
        self.leave(Exit::Gone, context);
    }

    fn room_status(&self) -> Option<RoomStatus> {
        Some(self.room_status.clone())
    }
}

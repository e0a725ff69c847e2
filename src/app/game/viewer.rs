//! Who is looking at a game, and what they may do there.

use std::sync::Arc;

use super::league_news::league_news;
use crate::app::words::exercise;
use crate::app::{
    ActionError, AnalysisCache, Context, HostAction, HostedTable, Lesson, Reader, Right, Role,
    RoomState, RoomStatus,
};
use crate::coach::Drill;
use crate::record::PeopleChange;
use crate::record::Record;
use crate::rules::{Refusal, Seat, SeatSet};
use crate::session::{BellRequest, LiveGame, Notice, Session};
use crate::store::Folders;

#[derive(Clone)]
pub(crate) struct Viewer {
    /// The seats that this viewer may play.
    pub seats: SeatSet,
    pub hints: bool,
    pub hosted: Option<Arc<dyn HostedTable>>,
    pub exercise: Option<Arc<Exercise>>,
    pub analyses: Arc<AnalysisCache>,
    /// Where the league is, if this game may set its records.
    pub league: Option<Folders>,
}

/// What the table is being used for, when it is not an ordinary game.
pub(crate) enum Exercise {
    Lesson(Lesson),
    Drill(Drill),
}

impl Viewer {
    /// The viewer of a local game, who plays for every person at this keyboard.
    pub fn local() -> Self {
        Self {
            seats: SeatSet::ALL,
            hints: true,
            hosted: None,
            exercise: None,
            analyses: Arc::default(),
            league: None,
        }
    }

    /// The records that a game which is over has set, for its story.
    pub fn league_news(&self, record: &Record) -> Vec<(&'static str, String)> {
        self.league.as_ref().map(|folders| league_news(folders, record)).unwrap_or_default()
    }

    /// The pupil in a lesson or a drill, who gets no hints.
    pub fn pupil(exercise: Exercise) -> Self {
        Self { hints: false, exercise: Some(exercise.into()), ..Self::local() }
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        if let Exercise::Lesson(lesson) = self.exercise.as_deref()? { Some(lesson) } else { None }
    }

    pub fn drill(&self) -> Option<&Drill> {
        if let Exercise::Drill(drill) = self.exercise.as_deref()? { Some(drill) } else { None }
    }

    /// The heading of a lesson or a drill, as a short label and its detail. `None` in an ordinary game.
    pub fn heading(&self, live: &LiveGame) -> Option<(String, String)> {
        Some(match self.exercise.as_deref()? {
            Exercise::Lesson(lesson) => {
                exercise::lesson_heading(lesson.number, lesson.of, lesson.title)
            }
            Exercise::Drill(drill) => exercise::drill_heading(live, drill),
        })
    }

    /// Whether another lesson or drill follows this one.
    pub fn has_next_exercise(&self) -> bool {
        self.exercise.is_some() && !self.lesson().is_some_and(Lesson::is_last)
    }

    pub fn plays(&self, live: &LiveGame, seat: Seat) -> bool {
        self.seats.has(seat) && live.header().is_person(seat)
    }

    pub fn own_seats(&self, live: &LiveGame) -> Vec<Seat> {
        live.header().people().filter(|seat| self.seats.has(*seat)).collect()
    }

    /// Whether the game is waiting for this viewer to move.
    pub fn is_up(&self, live: &LiveGame) -> bool {
        live.awaits_person() && self.plays(live, live.game().seat())
    }

    /// The latest reason to ring this viewer's bell: a request from the hosted table, or the start of their
    /// turn.
    fn call(&self, live: &LiveGame, room_state: &RoomState) -> Option<BellRequest> {
        let has_come = || match live.steps().checked_sub(1) {
            Some(last) => !self.plays(live, live.record().history.view_at(last).game().seat()),
            None => self.hosted.is_some(),
        };
        let turn = (self.is_up(live) && has_come())
            .then(|| BellRequest { at: live.pace().since, notice: Notice::YourTurn });
        turn.into_iter().chain(room_state.call.clone()).max_by_key(|call| call.at)
    }

    pub fn room_status(&self, live: &LiveGame, room_state: Option<&RoomState>) -> RoomStatus {
        RoomStatus {
            call: room_state.and_then(|room_state| self.call(live, room_state)),
            is_up: self.is_up(live),
            has_chat: self.hosted.is_some(),
        }
    }

    /// Lines about a hosted table, such as how to join it. It takes the room's lock.
    pub fn notices(&self) -> Vec<String> {
        self.hosted.as_ref().map(|hosted| hosted.notices()).unwrap_or_default()
    }

    pub fn chat_history(&self, context: &Context) -> Result<Reader, ActionError> {
        let room_state = self.hosted.as_ref().and_then(|hosted| hosted.room_state());
        Ok(Reader::chat_history(&room_state.ok_or(ActionError::NotHosted)?.chat_log, context))
    }

    /// Some commands mean nothing to a pipe at this keyboard.
    pub fn check_attended(&self, context: &Context) -> Result<(), ActionError> {
        if context.is_attended() || self.hosted.is_some() {
            Ok(())
        } else {
            Err(ActionError::NotAttended)
        }
    }

    pub fn may_go_home(&self, context: &Context) -> Result<(), ActionError> {
        if self.hosted.is_some() {
            Err(ActionError::NoHomeWhileHosted)
        } else {
            self.check_attended(context)
        }
    }

    pub fn may_move(&self, live: &LiveGame) -> Result<(), ActionError> {
        if self.is_up(live) {
            Ok(())
        } else if live.is_over() {
            Err(Refusal::GameOver.into())
        } else if live.game().is_waiting() {
            Err(Refusal::Waiting.into())
        } else {
            Err(ActionError::NotYourTurn(live.header().name(live.game().seat()).into()))
        }
    }

    /// `None` after the viewer has left this hosted game, for example for a rematch. In a local game the
    /// viewer always runs the table.
    pub fn room_state(&self) -> Option<RoomState> {
        let alone = || {
            Some(RoomState {
                role: Role::Host,
                own_seats: self.seats,
                seats: self.seats,
                ..RoomState::default()
            })
        };
        self.hosted.as_ref().map_or_else(alone, |hosted| hosted.room_state())
    }

    /// It takes the room's lock.
    pub fn role(&self) -> Role {
        self.room_state().unwrap_or_default().role
    }

    pub fn may_change_people(&self) -> Result<(), ActionError> {
        if self.exercise.is_some() {
            Err(ActionError::PeopleInExercise)
        } else {
            Ok(self.role().check(Right::ChangePeople)?)
        }
    }

    /// At a hosted table the change goes through the server, which knows who is there.
    pub fn change_people(
        &self,
        session: &Session,
        change: PeopleChange,
    ) -> Result<(), ActionError> {
        match &self.hosted {
            Some(hosted) => hosted.change_people(change).map_err(ActionError::Host),
            None => Ok(session.update(|live| live.change_people(&change))?),
        }
    }

    /// Checks that a command would reach a hosted table, and that the viewer has the right to it.
    pub fn may_send(&self, command: HostAction) -> Result<(), ActionError> {
        self.hosted.as_ref().ok_or(ActionError::NotHosted)?;
        Ok(self.role().check(command.right())?)
    }

    pub fn send_command(&self, command: HostAction, words: &str) -> Result<(), ActionError> {
        self.hosted
            .as_ref()
            .ok_or(ActionError::NotHosted)?
            .run(command, words)
            .map_err(ActionError::Host)
    }
}

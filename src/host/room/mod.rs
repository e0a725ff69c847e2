//! One table: the people at it, and its game once that has begun.
//!
//! Each has a lock of its own. Its game's lock may be taken inside that, and never the other way round.

mod game;
mod join_requests;
mod listing;
mod member;
mod room_state;
mod saved;
mod seating;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

pub(super) use listing::Listing;
pub(super) use member::Member;
pub(super) use seating::KeptSeat;

use super::code::CodeHash;
use super::game_options::GameOptions;
use super::service::Service;
use crate::app::{AnalysisCache, ChatLog};
use crate::coach::Analysis;
use crate::console::Waker;
use crate::session::{Notice, Session};
use crate::setup::{GameSetup, Series};
use crate::words;

/// The number of a host's own table. A standing server's begin at 1.
pub(super) const OWN_TABLE: u64 = 0;

#[derive(Clone)]
pub(super) struct SharedRoom(Arc<Mutex<Room>>);

impl SharedRoom {
    pub fn new(number: u64, service: &Arc<Service>) -> Self {
        let policy = &service.policy;
        Self(Arc::new_cyclic(|itself| {
            Mutex::new(Room {
                number,
                members: Vec::new(),
                last_leader: None,
                join_requests: Vec::new(),
                join_limits: join_requests::JoinLimits::default(),
                is_guarded: false,
                setup: policy.setup.clone(),
                choice: GameOptions::default(),
                hints: policy.hints,
                game: None,
                analyses: Arc::default(),
                series: Series::default(),
                last_game: None,
                talk: ChatLog::default(),
                record: policy.record.clone(),
                is_retrying: false,
                closed: false,
                service: service.clone(),
                itself: itself.clone(),
            })
        }))
    }

    pub fn lock(&self) -> MutexGuard<'_, Room> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The game before the one that a waiting room is for.
pub(super) struct LastGame {
    pub analysis: Arc<Analysis>,
    /// Its record's file, if it was saved.
    pub path: Option<PathBuf>,
}

pub(super) struct Room {
    pub number: u64,
    /// In seat order. The first is the table's host.
    pub members: Vec<Member>,
    last_leader: Option<String>,
    join_requests: Vec<join_requests::JoinRequest>,
    join_limits: join_requests::JoinLimits,
    /// Whether anyone new must be let in, as they must after a removal.
    is_guarded: bool,
    /// The next game, but for its people.
    pub setup: GameSetup,
    choice: GameOptions,
    pub hints: bool,
    pub game: Option<Arc<Session>>,
    pub analyses: Arc<AnalysisCache>,
    /// The games before that.
    pub series: Series,
    pub last_game: Option<LastGame>,
    /// The chat, and the news from between games.
    pub talk: ChatLog,
    /// Where the host wants the next game's record.
    record: Option<PathBuf>,
    /// Whether a thread is trying again to write what could not be saved.
    is_retrying: bool,
    pub closed: bool,
    pub service: Arc<Service>,
    itself: Weak<Mutex<Room>>,
}

impl Room {
    /// Where a visitor is among the members.
    pub fn place(&self, waker: &Waker) -> Option<usize> {
        self.members.iter().position(|member| member.waker().is_some_and(|own| own.is(waker)))
    }

    /// The code with which a visitor holds their place.
    pub fn code_of(&self, waker: &Waker) -> Option<CodeHash> {
        Some(self.members[self.place(waker)?].codes().last()?.hash)
    }

    /// Whether a member is the person at the server's own keyboard.
    pub fn is_owner(&self, place: usize) -> bool {
        self.number == OWN_TABLE && place == 0
    }

    /// If the host is away, how much longer the table waits before another runs it.
    pub fn succession(&self) -> Option<Duration> {
        let since = self.members.first()?.holder_away_since()?;
        Some(self.service.clock.until(since + self.service.policy.absence_limits.away))
    }

    /// Who runs the table: its host, or while the host is long away, the first person present.
    /// Someone let into the host's seat by name never does, and one let into another is the last choice.
    pub fn leader(&self) -> Option<usize> {
        let present = (1..self.members.len()).filter(|place| self.members[*place].is_here());
        let stand_in = present.min_by_key(|place| self.members[*place].is_lent());
        let host = self.members.first().filter(|host| !host.is_lent()).map(|_| 0);
        stand_in.filter(|_| self.succession() == Some(Duration::ZERO)).or(host)
    }

    /// Tells the table if it has passed into other hands, as it can by time alone.
    pub fn note_leader(&mut self) {
        let Some(leader) = self.leader() else { return };
        let name = self.members[leader].name();
        if self.last_leader.replace(name.clone()).is_some_and(|last| last != name) {
            self.call(leader, Notice::Leads(name));
            self.wake();
        }
    }

    pub fn wake(&self) {
        self.members.iter().for_each(Member::wake);
        self.join_requests.iter().for_each(|request| request.connection.waker.wake());
    }

    fn log(&self, event: &str) {
        self.service.log.event(&format!("table {}: {event}", self.number));
    }

    /// Tells the table, and the log.
    pub fn announce(&mut self, news: Notice) {
        self.log(&words::notice(&news));
        match &self.game {
            Some(game) if !news.is_chat() => game.update(|live| live.note(news)),
            _ => self.talk.push(news),
        }
    }

    /// Whether there is nothing here for anyone to come back to.
    pub fn is_spent(&self) -> bool {
        let has_quit = |member: &Member| !member.is_here() && !member.has_dropped();
        self.number != OWN_TABLE
            && (self.members.is_empty()
                || (self.shows_result() && self.members.iter().all(has_quit)))
    }

    /// Gives the table up for good. Its record stays.
    pub fn close(&mut self) {
        self.closed = true;
        self.wake();
        self.members.clear();
        self.join_requests.clear();
        self.game.take().map(|game| game.close());
        self.service.state.forget_table(self.number);
        self.log("closed");
    }
}

//! One table: the people at it, and its game once that has begun.
//!
//! Each room has its own lock. The game's lock may be taken while the room's is held, but never the
//! reverse.

mod game;
mod join_requests;
mod listing;
mod member;
mod people;
mod room_state;
mod saved;
mod seating;
mod waiting_list;

use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

pub(super) use listing::Listing;
pub(super) use member::Member;
pub(super) use seating::KeptSeat;
pub(super) use waiting_list::Listed;

use super::code::CodeHash;
use super::game_options::GameOptions;
use super::service::Service;
use crate::app::{AnalysisCache, ChatLog, Role, words};
use crate::coach::Analysis;
use crate::session::setup::GameSetup;
use crate::session::{Notice, Session, Waker};

/// The number of the one table of a host who plays at this keyboard. A standing server numbers its tables
/// from 1.
pub(super) const OWN_TABLE: u64 = 0;

#[derive(Clone)]
pub(super) struct SharedRoom(Arc<Mutex<Room>>);

impl SharedRoom {
    pub fn new(number: u64, service: &Arc<Service>) -> Self {
        let policy = &service.policy;
        let mut setup = policy.setup.clone();
        // People are seated as they come to the table.
        setup.seats.retain(|seat| !seat.is_person());
        Self(Arc::new_cyclic(|itself| {
            Mutex::new(Room {
                number,
                members: Vec::new(),
                last_leader: None,
                join_requests: Vec::new(),
                join_limits: join_requests::JoinLimits::default(),
                needs_approval: false,
                setup,
                choice: GameOptions::default(),
                hints: policy.hints,
                game: None,
                analyses: Arc::default(),
                last_game: None,
                chat_log: ChatLog::default(),
                record: policy.record.clone(),
                is_retrying: false,
                awaits_handover: false,
                closed: false,
                service: service.clone(),
                itself: itself.clone(),
            })
        }))
    }

    pub fn lock(&self) -> MutexGuard<'_, Room> {
        self.0.lock()
    }
}

/// The hashes of a visitor's own personal code, and of the first code of their place.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub own: CodeHash,
    pub first: CodeHash,
}

/// The previous game, which people in the waiting room can still review.
pub(super) struct LastGame {
    pub analysis: Arc<Analysis>,
    /// Its record's file, if it was saved.
    pub path: Option<PathBuf>,
}

pub(super) struct Room {
    pub number: u64,
    /// In the order in which they came. The first is the table's host.
    pub members: Vec<Member>,
    last_leader: Option<String>,
    join_requests: Vec<join_requests::JoinRequest>,
    join_limits: join_requests::JoinLimits,
    /// Whether newcomers need approval to join, as they do once someone has been removed.
    needs_approval: bool,
    /// The next game. During a game it has no seats and no series, since those are in the record.
    pub setup: GameSetup,
    pub choice: GameOptions,
    pub hints: bool,
    pub game: Option<Arc<Session>>,
    pub analyses: Arc<AnalysisCache>,
    pub last_game: Option<LastGame>,
    /// The chat, and the news from between games.
    pub chat_log: ChatLog,
    /// Where the host wants the next game's record.
    record: Option<PathBuf>,
    /// Whether a thread is trying again to write what could not be saved.
    is_retrying: bool,
    /// Whether a thread is waiting to announce a stand-in.
    awaits_handover: bool,
    pub closed: bool,
    pub service: Arc<Service>,
    itself: Weak<Mutex<Room>>,
}

impl Room {
    /// The index in `members` of the visitor who has this waker. Other methods call that index a `place`.
    pub fn place(&self, waker: &Waker) -> Option<usize> {
        self.members.iter().position(|member| member.waker().is_some_and(|own| own.is(waker)))
    }

    /// The codes by which a visitor holds their place.
    pub fn claim_of(&self, waker: &Waker) -> Option<Claim> {
        let codes = self.members[self.place(waker)?].codes();
        Some(Claim { own: codes.last()?.hash, first: codes.first()?.hash })
    }

    /// Whether a member is the person at the server's own keyboard.
    pub fn is_owner(&self, place: usize) -> bool {
        self.number == OWN_TABLE && place == 0
    }

    /// How long until another member runs the table in place of its absent host. `None` if the host is
    /// present.
    fn time_until_handover(&self) -> Option<Duration> {
        let since = self.members.first()?.holder_away_since()?;
        Some(self.service.clock.until(since + self.service.policy.absence_limits.away))
    }

    /// The index of the member who runs the table: its host, or the first person present once the host has
    /// been away too long. Someone let into the host's seat by name never runs it. A player is chosen before
    /// a watcher, and someone let into another seat by name is the last choice.
    pub fn leader(&self) -> Option<usize> {
        let present = (1..self.members.len()).filter(|place| self.members[*place].is_here());
        let stand_in = present.min_by_key(|place| {
            (self.members[*place].is_lent(), self.role_by_seat(*place) == Role::Watcher)
        });
        if stand_in.is_some() && self.time_until_handover() == Some(Duration::ZERO) {
            return stand_in;
        }
        let host = self.members.first()?;
        if host.is_lent() { None } else { Some(0) }
    }

    pub fn role(&self, place: usize) -> Role {
        match self.leader() {
            Some(0) if place == 0 => Role::Host,
            Some(leader) if place == leader => Role::StandIn,
            _ => self.role_by_seat(place),
        }
    }

    /// The role that a member has when they do not run the table.
    fn role_by_seat(&self, place: usize) -> Role {
        if self.game.is_some() && self.members[place].seats().is_empty() {
            Role::Watcher
        } else {
            Role::Guest
        }
    }

    /// Announces a change of leader, if there has been one. The passing of time alone can cause one.
    pub fn note_leader(&mut self) {
        let Some(leader) = self.leader() else { return };
        let name = self.members[leader].name();
        if self.last_leader.replace(name.clone()).is_some_and(|last| last != name) {
            self.call(leader, Notice::Leads(name));
            self.wake();
        }
    }

    /// Tells the game whether anyone is there to see it.
    pub fn note_watchers(&self) {
        if let Some(game) = &self.game {
            game.update(|live| live.set_watched(self.members.iter().any(Member::is_here)));
        }
    }

    /// While the host is away, has a thread announce the stand-in when the time comes.
    pub fn await_handover(&mut self) {
        let is_coming = self.time_until_handover().is_some_and(|wait| !wait.is_zero());
        if !is_coming || std::mem::replace(&mut self.awaits_handover, true) {
            return;
        }
        let itself = self.itself.clone();
        let check = move || {
            let table = SharedRoom(itself.upgrade()?);
            let mut room = table.lock();
            let wait = room.time_until_handover().filter(|wait| !wait.is_zero());
            room.awaits_handover = wait.is_some();
            room.note_leader();
            wait
        };
        std::thread::spawn(move || {
            while let Some(wait) = check() {
                std::thread::sleep(wait);
            }
        });
    }

    pub fn wake(&self) {
        for member in &self.members {
            member.wake();
        }
        for request in &self.join_requests {
            request.connection.waker.wake();
        }
    }

    fn log(&self, event: &str) {
        self.service.log.event(&format!("table {}: {event}", self.number));
    }

    /// Shows a notice to everyone at the table. Unless it is chat, it goes in the server's log too.
    pub fn announce(&mut self, news: Notice) {
        if !news.is_chat() {
            self.log(&words::notice(&news));
        }
        match &self.game {
            Some(game) if !news.is_chat() => game.update(|live| live.note(news)),
            _ => self.chat_log.push(news),
        }
    }

    /// Whether there is nothing here for anyone to come back to.
    pub fn is_abandoned(&self) -> bool {
        let has_quit = |member: &Member| !member.is_here() && !member.has_dropped();
        self.number != OWN_TABLE
            && (self.members.is_empty()
                || (self.shows_result() && self.members.iter().all(has_quit)))
    }

    /// Closes the table permanently, and deletes its saved state. Its game's record is kept.
    pub fn close(&mut self) {
        self.closed = true;
        self.wake();
        self.members.clear();
        self.join_requests.clear();
        if let Some(game) = self.game.take() {
            game.close();
        }
        self.service.state.forget_table(self.number);
        self.log("closed");
    }
}

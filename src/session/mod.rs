//! A live game: its record, its file, the AIs' pace, and whoever is looking at it.
//!
//! A [`Session`] is one lock round a [`LiveGame`] game. People move through a [`Controller`] on
//! their front end's thread; a dealer thread moves for the AIs. Both end in [`LiveGame::commit`], which
//! writes the step to the file before the lock is released, and so before anyone can see it.

mod ai_thread;
pub(crate) mod archive;
mod attendance;
mod clock;
mod controller;
mod correction;
mod denial;
mod drill;
mod front;
mod home;
mod hosted;
mod lesson;
mod live;
mod notice;
mod pace;
mod plan;
mod prefs;
mod saving;
mod series;
mod study;
mod viewer;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) use attendance::Presence;
pub(crate) use clock::Clock;
pub(crate) use controller::{Controller, Outcome, PendingQuestion, Question};
pub(crate) use denial::Denial;
pub(crate) use drill::Drill;
#[cfg(feature = "net")]
pub(crate) use front::{Button, Page, Reply};
pub(crate) use front::{Exit, FrontEnd};
pub(crate) use home::{HeadToHead, Home, HomeChoice};
pub(crate) use hosted::{BellRequest, Bookmark, ChatLog, HostCommand, HostedTable, RoomState};
pub(crate) use lesson::Lesson;
pub(crate) use live::LiveGame;
pub(crate) use notice::{Halt, Note, Notice};
pub(crate) use pace::{Pace, PendingMove, Speed};
pub(crate) use plan::{First, GameSetup, seat_bots};
pub(crate) use prefs::{Prefs, Setting, Theme, cycle};
pub(crate) use series::Series;
pub(crate) use study::{Analysis, AnalysisView};
pub(crate) use viewer::Viewer;
#[cfg(feature = "net")]
pub(crate) use {attendance::AbsenceLimits, live::GameUpdate};

use crate::ai::{Bot, BotOptions};
use crate::console::Waker;
use crate::solver::{Advisor, Engine, WaitForSolver};

pub(crate) struct Session {
    live: Mutex<LiveGame>,
    /// Wakes the dealer.
    changed: Condvar,
    pub engine: Arc<Engine>,
    /// That of hints and reviews, which keep nobody at the table waiting.
    wait_for_solver: WaitForSolver,
    study: Mutex<Option<KeptStudy>>,
}

/// The last look back at a game, which serves until the game moves or its rules are solved.
struct KeptStudy {
    version: u64,
    was_unsolved: bool,
    study: Arc<Analysis>,
}

impl Session {
    /// Starts the dealer. `bots` has an entry for each seat.
    pub fn start(live: LiveGame, bots: Vec<Option<Bot>>, bot_options: BotOptions) -> Arc<Self> {
        let engine = Engine::shared(&live.header().rules);
        let session = Arc::new(Self {
            live: Mutex::new(live),
            changed: Condvar::new(),
            engine,
            wait_for_solver: bot_options.wait_for_solver.max(WaitForSolver::InBackground),
            study: Mutex::default(),
        });
        let for_ais = session.clone();
        std::thread::spawn(move || ai_thread::run(&for_ais, &bots, bot_options));
        session
    }

    /// The game, to look at.
    pub fn lock(&self) -> MutexGuard<'_, LiveGame> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the game, and tells the dealer and everyone watching.
    pub fn update<T>(&self, change: impl FnOnce(&mut LiveGame) -> T) -> T {
        let mut live = self.lock();
        let result = change(&mut live);
        live.wake_watchers();
        self.changed.notify_one();
        result
    }

    pub fn advisor(&self) -> Advisor {
        Advisor::with(self.wait_for_solver).using(self.engine.clone())
    }

    /// The game so far, to look back on. Everyone at the table shares one.
    pub fn study(&self) -> Arc<Analysis> {
        let mut kept = self.study.lock().unwrap_or_else(PoisonError::into_inner);
        let live = self.lock();
        let version = live.version();
        let was_unsolved = self.engine.is_unsolved(&live.record().last_in_play());
        kept.take_if(|kept| (kept.version, kept.was_unsolved) != (version, was_unsolved));
        let is_open = live.attendance.waits.is_none();
        let new = || Analysis::new(live.record().clone(), is_open, self.wait_for_solver);
        kept.get_or_insert_with(|| KeptStudy { version, was_unsolved, study: new() }).study.clone()
    }

    /// Cuts short the moment on show, and with `onwards` the AIs' pauses up to a person's turn.
    pub fn hurry(&self, onwards: bool) {
        let mut live = self.lock();
        live.pace.skipped = true;
        live.pace.hurried |= onwards;
        self.changed.notify_one();
    }

    /// Wakes `waker` on every change, until the result is dropped.
    pub fn watch(&self, waker: Waker) -> Watch<'_> {
        self.lock().watchers.push(waker.clone());
        Watch { session: self, waker }
    }

    /// Stops the dealer and lets go of the file. Returns any last news of the file.
    pub fn close(&self) -> Option<Notice> {
        self.update(LiveGame::close)
    }
}

pub(crate) struct Watch<'a> {
    session: &'a Session,
    waker: Waker,
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.session.lock().watchers.retain(|watcher| !watcher.is(&self.waker));
    }
}

//! A live game: its record, its file, the AIs' pace, and whoever is looking at it.
//!
//! A [`Session`] is one lock round a [`Live`] game. People move through a [`Controller`] on
//! their front end's thread; a dealer thread moves for the AIs. Both end in [`Live::commit`], which
//! writes the step to the file before the lock is released, and so before anyone can see it.

pub(crate) mod archive;
mod attendance;
mod clock;
mod company;
mod controller;
mod correction;
mod dealer;
mod denial;
mod drill;
mod front;
mod home;
mod lesson;
mod live;
mod moment;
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
pub(crate) use company::{Bookmark, Call, Company, Scene, Talk, Wish};
pub(crate) use controller::{Asking, Controller, Outcome, Question};
pub(crate) use denial::Denial;
pub(crate) use drill::Drill;
#[cfg(feature = "net")]
pub(crate) use front::{Button, Page, Reply};
pub(crate) use front::{Exit, Front};
pub(crate) use home::{Begin, Home, Rivalry};
pub(crate) use lesson::Lesson;
pub(crate) use live::Live;
pub(crate) use moment::{Happening, Moment, Size, within_a_turn};
pub(crate) use notice::{Halt, Note, Notice};
pub(crate) use pace::{Intent, Pace, Speed};
pub(crate) use plan::{First, Plan, seat_bots};
pub(crate) use prefs::{Prefs, Setting, Theme, cycle};
pub(crate) use series::Series;
pub(crate) use study::{Opening, Study};
pub(crate) use viewer::Viewer;
#[cfg(feature = "net")]
pub(crate) use {attendance::Waits, live::Tidings};

use crate::ai::{Bot, Terms};
use crate::console::Waker;
use crate::solver::{Advisor, Engine, Patience};

pub(crate) struct Session {
    live: Mutex<Live>,
    /// Wakes the dealer.
    changed: Condvar,
    pub engine: Arc<Engine>,
    /// That of hints and reviews, which keep nobody at the table waiting.
    patience: Patience,
    study: Mutex<Option<KeptStudy>>,
}

/// The last look back at a game, which serves until the game moves or its rules are solved.
struct KeptStudy {
    version: u64,
    was_unsolved: bool,
    study: Arc<Study>,
}

impl Session {
    /// Starts the dealer. `bots` has an entry for each seat.
    pub fn start(live: Live, bots: Vec<Option<Bot>>, terms: Terms) -> Arc<Self> {
        let engine = Engine::shared(&live.header().rules);
        let session = Arc::new(Self {
            live: Mutex::new(live),
            changed: Condvar::new(),
            engine,
            patience: terms.patience.max(Patience::Background),
            study: Mutex::default(),
        });
        let dealt = session.clone();
        std::thread::spawn(move || dealer::deal(&dealt, &bots, terms));
        session
    }

    /// The game, to look at.
    pub fn lock(&self) -> MutexGuard<'_, Live> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the game, and tells the dealer and everyone watching.
    pub fn update<T>(&self, change: impl FnOnce(&mut Live) -> T) -> T {
        let mut live = self.lock();
        let result = change(&mut live);
        live.wake_watchers();
        self.changed.notify_one();
        result
    }

    pub fn advisor(&self) -> Advisor {
        Advisor::with(self.patience).using(self.engine.clone())
    }

    /// The game so far, to look back on. Everyone at the table shares one.
    pub fn study(&self) -> Arc<Study> {
        let mut kept = self.study.lock().unwrap_or_else(PoisonError::into_inner);
        let live = self.lock();
        let version = live.version();
        let was_unsolved = self.engine.is_unsolved(&live.record().last_in_play());
        kept.take_if(|kept| (kept.version, kept.was_unsolved) != (version, was_unsolved));
        let is_open = live.attendance.waits.is_none();
        let new = || Study::new(live.record().clone(), is_open, self.patience);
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
        self.update(Live::close)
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

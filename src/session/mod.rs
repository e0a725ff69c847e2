//! A live game: its record, its file, the AIs' pace, and whoever is looking at it.
//!
//! A [`Session`] is one lock round a [`Live`] game. People move through a [`Controller`] on
//! their front end's thread; a dealer thread moves for the AIs. Both end in [`Live::commit`], which
//! writes the step to the file before the lock is released, and so before anyone can see it.

pub(crate) mod archive;
mod attendance;
mod controller;
mod dealer;
mod denial;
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
mod viewer;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) use attendance::{Presence, Seats};
pub(crate) use controller::{Asking, Controller, Outcome, Question};
pub(crate) use denial::Denial;
#[cfg(feature = "net")]
pub(crate) use front::{Button, Page, Reply, Wish};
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
pub(crate) use viewer::Viewer;
#[cfg(feature = "net")]
pub(crate) use {attendance::Waits, live::Tidings, viewer::Company};

use crate::ai::review::Review;
use crate::ai::{Bot, Terms};
use crate::console::Waker;
use crate::record::Record;
use crate::solver::{Advisor, Engine, Patience};

pub(crate) struct Session {
    live: Mutex<Live>,
    /// Wakes the dealer.
    changed: Condvar,
    pub engine: Arc<Engine>,
    /// The last review, and the version of the game that it is of.
    review: Mutex<Option<(u64, Arc<Review>)>>,
}

impl Session {
    /// Starts the dealer. `bots` has an entry for each seat.
    pub fn start(live: Live, bots: Vec<Option<Bot>>, terms: Terms) -> Arc<Self> {
        let engine = Engine::shared(&live.header().rules);
        let session = Arc::new(Self {
            live: Mutex::new(live),
            changed: Condvar::new(),
            engine,
            review: Mutex::default(),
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

    /// The game so far and its review, which is worked out once however many ask for it.
    pub fn review(&self) -> (Record, Arc<Review>) {
        let mut kept = self.review.lock().unwrap_or_else(PoisonError::into_inner);
        let live = self.lock();
        let (record, version) = (live.record().clone(), live.version());
        drop(live);
        kept.take_if(|(of, _)| *of != version);
        let mut advisor = Advisor::new(self.engine.clone(), Patience::Background);
        let (_, review) = kept
            .get_or_insert_with(|| (version, Arc::new(Review::new(&record.history, &mut advisor))));
        (record, review.clone())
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

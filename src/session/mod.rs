//! One live game: a [`Table`](crate::table::Table), its record, its pace, and who is present.
//!
//! A [`Session`] is one lock round a [`LiveGame`]. People move from their front end's thread, and
//! another thread moves for the AIs. Both call [`LiveGame::play`], which writes the step to the file
//! before the lock is released, and so before anyone can see it.

mod ai_thread;
mod attendance;
mod clock;
mod error;
mod live_game;
mod new_names;
mod notes;
mod notice;
mod pace;
mod saving;
pub(crate) mod setup;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod waiting;
mod waker;

use std::sync::Arc;

use parking_lot::{Condvar, Mutex, MutexGuard};

pub(crate) use attendance::{AbsenceLimits, Presence};
pub(crate) use clock::Clock;
pub(crate) use error::{Halt, PlayError};
pub(crate) use live_game::{GameUpdate, LiveGame};
pub(crate) use new_names::NewNames;
pub(crate) use notes::{News, Note, Told};
pub(crate) use notice::{Alert, BellRequest, ChatTooLong, Notice};
pub(crate) use pace::{Pace, PendingMove};
pub(crate) use waker::{Wake, Waker};

use crate::ai::BotOptions;
use crate::session::setup::Programs;
use crate::solver::{Engine, WaitForSolver};

pub(crate) struct Session {
    live: Mutex<LiveGame>,
    /// Wakes the AI thread.
    changed: Condvar,
    pub programs: Programs,
    pub engine: Arc<Engine>,
    /// Whether hints and reviews wait for the solver. It is never `Yes`, so they keep nobody at the table waiting.
    pub wait_for_solver: WaitForSolver,
}

impl Session {
    /// Starts the AI thread.
    pub fn start(live: LiveGame, programs: Programs, bot_options: BotOptions) -> Arc<Self> {
        let engine = Engine::shared(&live.header().rules);
        let session = Arc::new(Self {
            live: Mutex::new(live),
            changed: Condvar::new(),
            programs,
            engine,
            wait_for_solver: bot_options.wait_for_solver.max(WaitForSolver::InBackground),
        });
        let for_ais = session.clone();
        std::thread::spawn(move || ai_thread::run(&for_ais, bot_options));
        session
    }

    /// Locks the game for reading. [`Self::update`] is for changes that other threads must notice.
    pub fn lock(&self) -> MutexGuard<'_, LiveGame> {
        self.live.lock()
    }

    /// Changes the game, and wakes the AI thread and everyone watching.
    pub fn update<T>(&self, change: impl FnOnce(&mut LiveGame) -> T) -> T {
        let mut live = self.lock();
        let result = change(&mut live);
        live.wake_all();
        self.changed.notify_one();
        result
    }

    /// Cuts short the moment being shown. With `onwards`, also skips the AIs' pauses until a person's turn.
    pub fn hurry(&self, onwards: bool) {
        let mut live = self.lock();
        live.pace.skipped = true;
        live.pace.hurried |= onwards;
        self.changed.notify_one();
    }

    /// Wakes `waker` on every change, until the result is dropped.
    pub fn watch(self: &Arc<Self>, waker: Waker) -> Watch {
        self.lock().wakers.push(waker.clone());
        Watch { session: self.clone(), waker }
    }

    /// Stops the AI thread, writes any seed that was held back, and releases the record's file. Returns any
    /// notice from the last save.
    pub fn close(&self) -> Option<Notice> {
        self.update(LiveGame::close)
    }
}

pub(crate) struct Watch {
    session: Arc<Session>,
    waker: Waker,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.session.lock().wakers.retain(|waker| !waker.is(&self.waker));
    }
}

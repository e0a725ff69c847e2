//! Every table of a server, and everyone connected. A host at their own keyboard has one table.
//!
//! The registry's lock guards only its lists. It may be taken while a table's lock is held, but no other
//! lock is taken, and nothing is waited for, while it is held. So a table that is stuck on its disk holds
//! up neither other tables nor the lobby.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::code::CodeHash;
use super::connection::Connection;
use super::error::{JoinError, NoSuchTable, ServerError};
use super::room::{Listing, OWN_TABLE, Room, SharedRoom};
use super::service::Service;
use crate::app::ChatLog;
use crate::files::FileError;
use crate::session::{Notice, Waker};

#[derive(Default)]
struct Lists {
    tables: BTreeMap<u64, (SharedRoom, Listing)>,
    /// The highest number that a table has had.
    numbered: u64,
    /// Everyone connected.
    visitors: Vec<Waker>,
    /// The visitors who are looking at the lobby.
    lobby: Vec<Waker>,
    /// The lobby's chat.
    chat_log: ChatLog,
}

impl Lists {
    fn wake_lobby(&self) {
        for waker in &self.lobby {
            waker.wake();
        }
    }
}

pub(super) struct Registry {
    pub service: Arc<Service>,
    lists: Mutex<Lists>,
    left: Condvar,
}

impl Registry {
    /// Restores the saved tables, or discards them if `fresh`.
    pub fn open(service: Service, fresh: bool) -> Result<Arc<Self>, ServerError> {
        let registry =
            Self { service: service.into(), lists: Mutex::default(), left: Condvar::new() };
        let Service { policy, state, log, .. } = &*registry.service;
        for (number, saved) in state.tables() {
            if (number == OWN_TABLE) == policy.headless {
                continue;
            } else if fresh || saved.as_ref().is_ok_and(|saved| saved.members.is_empty()) {
                state.forget_table(number);
                continue;
            }
            let table = SharedRoom::new(number, &registry.service);
            let restored = saved.and_then(|saved| table.lock().restore(saved));
            let listing = table.lock().listing();
            let mut lists = registry.lists();
            lists.numbered = lists.numbered.max(number);
            match restored {
                Ok(()) => {
                    log.event(&format!("table {number}: restored"));
                    lists.tables.insert(number, (table, listing));
                }
                Err(reason) if policy.headless => {
                    log.event(&format!("table {number}: not restored: {reason}"));
                }
                Err(reason) => {
                    return Err(ServerError::Restore(reason));
                }
            }
        }
        if !policy.headless {
            registry.seat_host()?;
        }
        Ok(Arc::new(registry))
    }

    /// Creates the host's own table unless it was restored, so that the host is its first member before any
    /// guest can arrive.
    fn seat_host(&self) -> Result<(), JoinError> {
        if let Ok(table) = self.table(OWN_TABLE) {
            table.lock().announce(Notice::TableRestored);
            return Ok(());
        }
        let table = SharedRoom::new(OWN_TABLE, &self.service);
        let mut room = table.lock();
        room.admit(self.service.policy.setup.people(), &Connection::local(Waker::nobody()))?;
        room.chat_log = ChatLog::default();
        let listing = room.listing();
        self.lists().tables.insert(OWN_TABLE, (table.clone(), listing));
        Ok(())
    }

    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.lists.lock()
    }

    pub fn table(&self, number: u64) -> Result<SharedRoom, NoSuchTable> {
        self.lists().tables.get(&number).map(|(table, _)| table.clone()).ok_or(NoSuchTable)
    }

    pub fn listings(&self) -> Vec<Listing> {
        self.lists().tables.values().map(|(_, listing)| listing.clone()).collect()
    }

    pub fn lobby_chat(&self) -> ChatLog {
        self.lists().chat_log.clone()
    }

    pub fn say_in_lobby(&self, line: Notice) {
        let mut lists = self.lists();
        lists.chat_log.push(line);
        lists.wake_lobby();
    }

    /// The table that a personal code belongs to. Every code is compared, even after a match, so that the
    /// time taken reveals nothing.
    pub fn find(&self, code: &CodeHash) -> Option<SharedRoom> {
        let lists = self.lists();
        let mut found = None;
        for (table, listing) in lists.tables.values() {
            for known in &listing.codes {
                if known.matches(code) {
                    found = Some(table);
                }
            }
        }
        found.cloned()
    }

    /// Changes a table, saves it, and wakes everyone who can see it. If nobody has a reason to come back,
    /// the table is closed instead of saved. If `change` fails, none of that is done.
    pub fn change<T, E: From<NoSuchTable>>(
        &self,
        table: &SharedRoom,
        change: impl FnOnce(&mut Room) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut room = table.lock();
        if room.closed {
            return Err(NoSuchTable.into());
        }
        let result = change(&mut room);
        // A refusal changes nothing, but a new table that has refused its first visitor must be cleared away.
        if result.is_err() && !room.members.is_empty() {
            return result;
        }
        room.note_leader();
        room.await_handover();
        room.note_watchers();
        if room.is_abandoned() && !self.service.is_closing() {
            room.close();
        } else {
            room.keep_saved();
        }
        room.wake();
        let listing = room.listing();
        let mut lists = self.lists();
        if room.closed {
            lists.tables.remove(&room.number);
        }
        if let Some((_, listed)) = lists.tables.get_mut(&room.number) {
            *listed = listing;
        }
        lists.wake_lobby();
        result
    }

    /// Makes an empty table. A full server makes room by closing the table that has been abandoned longest.
    /// Tables whose game is waiting for a lost connection are closed last.
    pub fn open_table(&self) -> Result<SharedRoom, JoinError> {
        let mut lists = self.lists();
        let now = self.service.clock.now();
        let most = self.service.policy.max_tables;
        if lists.tables.len() >= most {
            let yielding = lists.tables.values().filter_map(|(_, listing)| {
                let since = listing.evictable_at.filter(|time| *time <= now)?;
                Some((listing.is_awaited, since, listing.number))
            });
            let (.., number) = yielding.min().ok_or(JoinError::ServerFull(most))?;
            if let Some((table, _)) = lists.tables.remove(&number) {
                // On another thread, because closing takes that table's lock and may wait for the disk.
                std::thread::spawn(move || table.lock().close());
            }
        }
        lists.numbered = lists.numbered.saturating_add(1);
        let number = lists.numbered;
        let table = SharedRoom::new(lists.numbered, &self.service);
        lists.tables.insert(number, (table.clone(), Listing { number, ..Listing::default() }));
        Ok(table)
    }

    /// Counts a visitor as connected, until the result is dropped.
    pub fn register(&self, waker: Waker) -> VisitorGuard<'_> {
        self.lists().visitors.push(waker.clone());
        if self.service.is_closing() {
            waker.dismiss();
        }
        VisitorGuard { registry: self, waker }
    }

    /// Notes whether a visitor is to be woken by every change to the lobby.
    pub fn watch_lobby(&self, waker: &Waker, watching: bool) {
        let mut lists = self.lists();
        lists.lobby.retain(|other| !other.is(waker));
        if watching {
            lists.lobby.push(waker.clone());
        }
    }

    /// Sends everyone away, waits up to `timeout` for them to leave, and saves and closes every table.
    /// Returns whether any game is left unfinished, or an error if a table could not be saved.
    pub fn close(&self, timeout: Duration) -> Result<bool, FileError> {
        self.service.begin_closing();
        let mut lists = self.lists();
        for visitor in &lists.visitors {
            visitor.dismiss();
        }
        self.left.wait_while_for(&mut lists, |lists| !lists.visitors.is_empty(), timeout);
        let tables = lists.tables.clone();
        drop(lists);
        // Every table is tried, whatever becomes of the others.
        let results: Vec<_> =
            tables.values().map(|(table, _)| table.lock().save_and_close()).collect();
        let mut is_any_unfinished = false;
        for is_unfinished in results {
            is_any_unfinished |= is_unfinished?;
        }
        Ok(is_any_unfinished)
    }
}

pub(super) struct VisitorGuard<'a> {
    registry: &'a Registry,
    waker: Waker,
}

impl Drop for VisitorGuard<'_> {
    fn drop(&mut self) {
        self.registry.watch_lobby(&self.waker, false);
        self.registry.lists().visitors.retain(|other| !other.is(&self.waker));
        self.registry.left.notify_all();
    }
}

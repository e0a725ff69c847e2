//! Every table of a server. A host's own table is a club of one.
//!
//! One lock covers who sits where. Games have their own, which may be taken inside this one and
//! never the other way round, so a move at one table waits for nothing at another.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Invitation;
use super::code::Print;
use super::log::Log;
use super::room::Room;
use super::state::State;
use crate::ai::Terms;
use crate::console::Waker;
use crate::session::{Denial, Notice, Plan, Presence, Speed, Waits};
use crate::text::FileError;

/// The number of a host's own table. A standing server's begin at 1.
pub(super) const OWN_TABLE: u64 = 0;
/// How long a deserted game keeps its place when the server is full.
const KEPT: Duration = Duration::from_secs(3600);

/// What the server's owner has fixed for every table. Guests change none of it.
pub(crate) struct House {
    /// The rules and the Gods, the AIs with which a table opens, and the people at this keyboard.
    pub plan: Plan,
    pub headless: bool,
    pub hints: bool,
    pub speed: Speed,
    pub waits: Waits,
    pub terms: Terms,
    /// The folder for records, and the file for the first one.
    pub games: PathBuf,
    pub record: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct Floor {
    pub rooms: BTreeMap<u64, Room>,
    /// Everyone connected, with whether they are looking at the lobby.
    visitors: Vec<(Waker, bool)>,
    next_number: u64,
    record: Option<PathBuf>,
    pub closing: bool,
}

pub(super) struct Club {
    pub house: House,
    pub invitation: Invitation,
    pub log: Log,
    state: State,
    max_tables: usize,
    floor: Mutex<Floor>,
    left: Condvar,
    stale: Sender<u64>,
}

impl Club {
    pub fn open(
        house: House,
        invitation: Invitation,
        state: State,
        max_tables: usize,
        fresh: bool,
        log: Log,
    ) -> Result<Arc<Self>, String> {
        let (stale, to_save) = mpsc::channel();
        let mut floor = Floor { next_number: 1, record: house.record.clone(), ..Floor::default() };
        for (number, saved) in state
            .tables()
            .into_iter()
            .filter(|(number, _)| (*number != OWN_TABLE) == house.headless)
        {
            if fresh {
                state.forget_table(number);
                continue;
            }
            floor.next_number = floor.next_number.max(number.saturating_add(1));
            match saved.and_then(|saved| {
                Room::new(number, &house, log.clone(), stale.clone()).restore(saved, &house)
            }) {
                Ok(room) => {
                    log.event(&format!("table {number}: restored"));
                    floor.rooms.insert(number, room);
                }
                Err(reason) if house.headless => {
                    log.event(&format!("table {number}: not restored: {reason}"))
                }
                Err(reason) => {
                    return Err(format!(
                        "the saved table cannot go on: {reason}; --fresh gives it up"
                    ));
                }
            }
        }
        let club = Arc::new(Self {
            house,
            invitation,
            log,
            state,
            max_tables,
            floor: Mutex::new(floor),
            left: Condvar::new(),
            stale,
        });
        if !club.house.headless {
            club.seat_host().map_err(|denial| crate::words::denial(&denial))?;
        }
        // A game cannot save its table itself: its lock is taken inside the floor's.
        let keeper = Arc::downgrade(&club);
        std::thread::spawn(move || {
            for (number, club) in
                to_save.iter().filter_map(|number| Some((number, keeper.upgrade()?)))
            {
                if club.change(number, |_| Ok(())).is_ok() {
                    club.log.event(&format!("table {number}: saved again"));
                }
            }
        });
        Ok(club)
    }

    fn room(&self, number: u64) -> Room {
        Room::new(number, &self.house, self.log.clone(), self.stale.clone())
    }

    /// Makes sure of the host's own table, with the host first at it, before any guest can arrive.
    fn seat_host(&self) -> Result<(), Denial> {
        let mut floor = self.floor();
        let room = floor.rooms.entry(OWN_TABLE).or_insert_with(|| self.room(OWN_TABLE));
        if room.members.is_empty() {
            room.admit(self.house.plan.people.clone(), &Waker::nobody())?;
            room.talk.clear();
        } else {
            room.announce(Notice::TableRestored);
        }
        Ok(())
    }

    pub fn floor(&self) -> MutexGuard<'_, Floor> {
        self.floor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes a table, saves it, and wakes all who can see it. A table left empty is cleared away.
    pub fn change<T>(
        &self,
        number: u64,
        change: impl FnOnce(&mut Room) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        self.change_on(&mut self.floor(), number, change)
    }

    fn change_on<T>(
        &self,
        floor: &mut Floor,
        number: u64,
        change: impl FnOnce(&mut Room) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        let room = floor.rooms.get_mut(&number).ok_or(Denial::NoSuchTable)?;
        let result = change(room)?;
        let spent = room.members.is_empty()
            || (room.deserted().is_some() && room.game.is_some() && !room.is_playing());
        if spent && number != OWN_TABLE && !floor.closing {
            self.clear(floor, number);
        } else if let Some(room) = floor.rooms.get_mut(&number) {
            if let Err(reason) = self.state.save_table(number, &room.saved()) {
                room.announce(Notice::TableUnsaved(reason));
            }
            room.wake();
        }
        floor.visitors.iter().filter(|(_, in_lobby)| *in_lobby).for_each(|(waker, _)| waker.wake());
        Ok(result)
    }

    fn clear(&self, floor: &mut Floor, number: u64) {
        if let Some(game) = floor.rooms.remove(&number).and_then(|room| room.game) {
            game.session.close();
        }
        self.state.forget_table(number);
        self.log.event(&format!("table {number}: closed"));
    }

    /// Opens a table with its first guest. A full server gives up the one deserted longest, if it may.
    pub fn open_table(&self, name: &str, waker: &Waker) -> Result<u64, Denial> {
        let mut floor = self.floor();
        if floor.rooms.len() >= self.max_tables {
            let deserted = floor.rooms.values().filter_map(|room| {
                let wait = if room.is_playing() { KEPT } else { self.house.waits.away };
                Some((room.deserted().filter(|since| since.elapsed() >= wait)?, room.number))
            });
            let (_, number) = deserted.min().ok_or(Denial::ServerFull(self.max_tables))?;
            self.clear(&mut floor, number);
        }
        let number = floor.next_number;
        floor.next_number += 1;
        floor.rooms.insert(number, self.room(number));
        self.change_on(&mut floor, number, |room| room.admit(vec![name.to_owned()], waker))
            .map(|()| number)
    }

    pub fn start(&self, number: u64, waker: &Waker) -> Result<(), Denial> {
        let mut floor = self.floor();
        let path = floor.record.clone();
        self.change_on(&mut floor, number, |room| {
            self.leading(room, waker)?;
            if room.game.is_some() { Ok(()) } else { room.start(&self.house, path) }
        })?;
        floor.record = None;
        Ok(())
    }

    /// The visitor's place at a table, if they run it.
    pub fn leading(&self, room: &Room, waker: &Waker) -> Result<usize, Denial> {
        room.place(waker).filter(|place| *place == room.leader(&self.house)).ok_or(Denial::HostOnly)
    }

    /// The table at which a personal code has a place. Every code is compared, whatever matches.
    pub fn find(&self, print: &Print) -> Option<u64> {
        let floor = self.floor();
        let members = floor.rooms.values().flat_map(|room| {
            room.members.iter().map(|member| (room.number, member.print.matches(print)))
        });
        members.fold(None, |found, (number, matches)| if matches { Some(number) } else { found })
    }

    /// Gives a member's place to this visitor. An older connection of theirs loses it.
    pub fn reclaim(&self, number: u64, print: &Print, waker: &Waker) -> Result<String, Denial> {
        self.change(number, |room| {
            let member = room
                .members
                .iter_mut()
                .find(|member| member.print.matches(print))
                .ok_or(Denial::NoSuchCode)?;
            let (name, seats, before) = (
                member.name(),
                member.seats,
                std::mem::replace(&mut member.visit, Ok(waker.clone())),
            );
            room.set_presence(seats, Presence::Here);
            match before {
                Ok(older) => older.wake(),
                Err(_) => room.announce(Notice::Back(name.clone())),
            }
            Ok(name)
        })
    }

    /// The visitor has left a table, `for_good` or by dropping. Returns their code if a place is kept.
    pub fn depart(&self, number: u64, waker: &Waker, for_good: bool) -> Option<String> {
        // When the host of a single table leaves, the server closes.
        let owner = |room: &Room| room.number == OWN_TABLE && room.place(waker) == Some(0);
        let closing = self.floor().closing;
        let departed = self.change(number, |room| {
            let place = room.place(waker).ok_or(Denial::NoSuchTable)?;
            let (name, seats, now) =
                (room.members[place].name(), room.members[place].seats, Instant::now());
            let closing = closing || owner(room);
            let has_place = if room.game.is_some() {
                !seats.is_empty() && room.is_playing()
            } else {
                !for_good
            };
            if has_place || owner(room) {
                room.members[place].visit = Err(now);
                room.set_presence(seats, Presence::Away(now));
                let waits = room.game.is_some() && !closing;
                room.announce(Notice::Away(name, waits.then_some(self.house.waits.away)));
                return Ok(Some(room.members[place].code.clone()));
            }
            room.members.remove(place);
            room.announce(Notice::Leaves(name));
            Ok(None)
        });
        departed.ok().flatten()
    }

    /// Notes where a visitor is: in the lobby or not, or with `None`, gone.
    pub fn track(&self, waker: &Waker, in_lobby: Option<bool>) {
        let mut floor = self.floor();
        floor.visitors.retain(|(visitor, _)| !visitor.is(waker));
        floor.visitors.extend(in_lobby.map(|in_lobby| (waker.clone(), in_lobby)));
        self.left.notify_all();
    }

    /// Sends everyone away, waiting a little for their goodbyes, and closes the records.
    /// Returns whether any game is left unfinished, if all of those are saved.
    pub fn close(&self, patience: Duration) -> Result<bool, FileError> {
        let mut floor = self.floor();
        floor.closing = true;
        floor.visitors.iter().for_each(|(waker, _)| waker.wake());
        let waited =
            self.left.wait_timeout_while(floor, patience, |floor| !floor.visitors.is_empty());
        let floor = waited.unwrap_or_else(PoisonError::into_inner).0;
        let unfinished: Vec<&Room> =
            floor.rooms.values().filter(|room| room.is_playing()).collect();
        if !self.house.headless && unfinished.is_empty() {
            self.state.forget_table(OWN_TABLE);
        }
        for game in floor.rooms.values().flat_map(|room| &room.game) {
            game.session.close();
        }
        let save = |room: &&Room| {
            self.state.save_table(room.number, &room.saved())?;
            let unsaved =
                room.game.as_ref().and_then(|game| game.session.lock().unsaved().cloned());
            unsaved.map_or(Ok(()), Err)
        };
        // Every table is tried, whatever becomes of the others.
        unfinished.iter().map(save).fold(Ok(()), Result::and).map(|()| !unfinished.is_empty())
    }
}

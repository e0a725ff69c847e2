//! One visitor's handle on a table, used both in a game and in the waiting room.

use std::sync::Arc;

use super::pages;
use crate::app::{HostAction, HostedTable, RoomState};
use crate::host::error::{NoSuchTable, RoomError};
use crate::host::game_options::OptionsError;
use crate::host::registry::Registry;
use crate::host::room::{KeptSeat, Room, SharedRoom};
use crate::record::PeopleChange;
use crate::session::{Notice, Session, Waker};
use crate::text;

#[derive(Clone)]
pub(in crate::host) struct TableHandle {
    pub registry: Arc<Registry>,
    pub table: SharedRoom,
    pub waker: Waker,
}

impl TableHandle {
    /// Calls `look` with the locked room and the visitor's index among its members. `None` if the visitor
    /// is no longer a member.
    pub fn look<T>(&self, look: impl FnOnce(&Room, usize) -> T) -> Option<T> {
        let mut room = self.table.lock();
        room.note_leader();
        Some(look(&room, room.place(&self.waker)?))
    }

    /// Leaves the table, or withdraws a join request. Returns `Some` if a seat is kept for the visitor.
    pub fn leave(&self, for_good: bool) -> Option<KeptSeat> {
        self.registry
            .change(&self.table, |room| Ok::<_, NoSuchTable>(room.depart(&self.waker, for_good)))
            .ok()
            .flatten()
    }

    pub fn run(&self, command: HostAction, words: &str) -> Result<(), RoomError> {
        let run = |room: &mut Room| {
            let place = room.place(&self.waker).ok_or(NoSuchTable)?;
            run(room, place, command, words)
        };
        if !matches!(command, HostAction::Chat | HostAction::Nudge) {
            return self.registry.change(&self.table, run);
        }
        // Chat and nudges change neither the table's file nor its listing, so they skip `Registry::change`.
        let mut room = self.table.lock();
        run(&mut room)?;
        room.wake();
        Ok(())
    }
}

fn run(room: &mut Room, place: usize, command: HostAction, words: &str) -> Result<(), RoomError> {
    room.role(place).check(command.right())?;
    match command {
        HostAction::Chat => {
            let line = Notice::chat(room.members[place].name(), words)?;
            if let Some(line) = line {
                room.announce(line);
            }
        }
        HostAction::Nudge => room.nudge(place, words)?,
        HostAction::Admit | HostAction::Refuse => {
            room.answer(place, command == HostAction::Admit)?;
        }
        HostAction::Again => room.rematch(place)?,
        HostAction::Remove => room.remove(words, place)?,
        _ if room.game.is_some() => return Err(RoomError::Begun),
        HostAction::Start => room.start()?,
        HostAction::Add => room.add(words)?,
        HostAction::Hints if words.trim().is_empty() => room.hints = !room.hints,
        HostAction::Hints => room.hints = text::parse_switch(words).map_err(OptionsError::from)?,
        HostAction::Rules | HostAction::Target | HostAction::Gods => room.choose(command, words)?,
        // The visitor's own screen handles these, and they change nothing here.
        HostAction::Introduce
        | HostAction::Open
        | HostAction::Join
        | HostAction::Setup
        | HostAction::Review
        | HostAction::Record
        | HostAction::Back
        | HostAction::Quit => {}
    }
    Ok(())
}

/// A visitor at one of a table's games.
pub(in crate::host) struct TableAtGame {
    pub place: TableHandle,
    pub game: Arc<Session>,
}

impl HostedTable for TableAtGame {
    fn room_state(&self) -> Option<RoomState> {
        self.place.look(|room, place| {
            room.game.as_ref().filter(|game| Arc::ptr_eq(game, &self.game))?;
            Some(room.room_state(place))
        })?
    }

    fn notices(&self) -> Vec<String> {
        self.place.look(pages::notices).unwrap_or_default()
    }

    fn change_people(
        &self,
        change: PeopleChange,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        let TableHandle { registry, table, waker } = &self.place;
        Ok(registry.change(table, |room| {
            room.change_people(change, room.place(waker).ok_or(NoSuchTable)?)
        })?)
    }

    fn run(
        &self,
        command: HostAction,
        words: &str,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        Ok(self.place.run(command, words)?)
    }
}

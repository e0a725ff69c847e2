//! A table as one visitor meets it, from a game or from the waiting room.

use std::sync::Arc;

use super::pages;
use super::registry::Registry;
use super::room::{KeptSeat, Room, SharedRoom};
use crate::console::Waker;
use crate::session::{Company, Denial, Notice, Scene, Session, Wish};
use crate::text;

#[derive(Clone)]
pub(super) struct Place {
    pub registry: Arc<Registry>,
    pub table: SharedRoom,
    pub waker: Waker,
}

impl Place {
    /// Looks at the table and the visitor's place there, if they still have one.
    pub fn look<T>(&self, look: impl FnOnce(&Room, usize) -> T) -> Option<T> {
        let mut room = self.table.lock();
        room.note_leader();
        Some(look(&room, room.place(&self.waker)?))
    }

    /// Gives up the place, or the wait for one. Says if the place is kept for them.
    pub fn leave(&self, for_good: bool) -> Option<KeptSeat> {
        self.registry
            .change(&self.table, |room| Ok(room.depart(&self.waker, for_good)))
            .ok()
            .flatten()
    }

    pub fn grant(&self, wish: Wish, words: &str) -> Result<(), Denial> {
        let grant = |room: &mut Room| {
            let place = room.place(&self.waker).ok_or(Denial::NoSuchTable)?;
            grant(room, place, wish, words)
        };
        if !matches!(wish, Wish::Chat | Wish::Nudge) {
            return self.registry.change(&self.table, grant);
        }
        // Talk is neither saved nor listed.
        let mut room = self.table.lock();
        grant(&mut room).map(|()| room.wake())
    }
}

fn grant(room: &mut Room, place: usize, wish: Wish, words: &str) -> Result<(), Denial> {
    match wish {
        Wish::Chat => {
            let line = Notice::chat(room.members[place].name(), words)?;
            line.into_iter().for_each(|line| room.announce(line));
        }
        Wish::Nudge => room.nudge(place, words)?,
        Wish::Admit | Wish::Refuse => room.answer(place, wish == Wish::Admit)?,
        Wish::Again => room.rematch(place)?,
        _ if Some(place) != room.leader() => return Err(Denial::HostOnly),
        Wish::Remove => room.remove(words, place)?,
        _ if room.game.is_some() => return Err(Denial::Begun),
        Wish::Start => room.start()?,
        Wish::Add => room.add_bot(words)?,
        Wish::Hints if words.trim().is_empty() => room.hints = !room.hints,
        Wish::Hints => room.hints = text::parse_switch(words).map_err(Denial::Unreadable)?,
        Wish::Rules | Wish::Target | Wish::Gods => room.choose(wish, words)?,
        // These take a visitor somewhere else.
        Wish::Answer
        | Wish::Open
        | Wish::Join
        | Wish::Setup
        | Wish::Review
        | Wish::Record
        | Wish::Back
        | Wish::Quit => {}
    }
    Ok(())
}

/// A visitor at one of a table's games.
pub(super) struct Seated {
    pub place: Place,
    pub game: Arc<Session>,
}

impl Company for Seated {
    fn scene(&self) -> Option<Scene> {
        self.place.look(|room, place| {
            room.game.as_ref().filter(|game| Arc::ptr_eq(game, &self.game))?;
            Some(room.scene(place))
        })?
    }

    fn notices(&self) -> Vec<String> {
        self.place.look(pages::notices).unwrap_or_default()
    }

    fn grant(&self, wish: Wish, words: &str) -> Result<(), Denial> {
        self.place.grant(wish, words)
    }
}

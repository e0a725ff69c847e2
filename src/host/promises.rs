//! What docs/hosting.md promises about seats, checked after every step of random evenings.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::code::CodeHash;
use super::connection::Connection;
use super::error::{NoSuchTable, RoomError};
use super::offline::{self, AWAY};
use super::registry::Registry;
use super::room::{Room, SharedRoom};
use crate::app::{Controller, Viewer};
use crate::console::{GameAction, Waker};
use crate::session::{LiveGame, Presence, Session};
use crate::setup::Series;

const NAMES: [&str; 4] = ["Ann", "Bo", "Cy", "ann"];

/// A number picks one of the members or the codes that there are by then.
#[derive(Clone, Copy, Debug)]
enum Happening {
    Join(&'static str),
    /// A link dies, and the server is not told.
    Die(usize),
    Drop(usize),
    Quit(usize),
    Claim(usize),
    Answer(usize, bool),
    Remove(usize),
    Start,
    Finish,
    Rematch,
    Wait,
    Restart,
}

fn steps() -> impl Strategy<Value = Vec<Happening>> {
    let who = || 0..12usize;
    let step = prop_oneof![
        6 => prop::sample::select(&NAMES[..]).prop_map(Happening::Join),
        2 => who().prop_map(Happening::Die),
        2 => who().prop_map(Happening::Drop),
        1 => who().prop_map(Happening::Quit),
        3 => who().prop_map(Happening::Claim),
        6 => (who(), prop::bool::weighted(0.9)).prop_map(|(by, yes)| Happening::Answer(by, yes)),
        1 => who().prop_map(Happening::Remove),
        2 => Just(Happening::Start),
        2 => Just(Happening::Finish),
        2 => Just(Happening::Rematch),
        1 => Just(Happening::Wait),
        1 => Just(Happening::Restart),
    ];
    vec(step, 1..60)
}

/// A member, as the promises speak of them.
#[derive(Clone, Debug)]
struct SeatState {
    name: String,
    codes: Vec<String>,
    /// The number of the connection that has it.
    holder: Option<usize>,
    shown_code: Option<String>,
    wins: usize,
    is_watcher: bool,
}

struct RandomEvening {
    folder: tempfile::TempDir,
    registry: Arc<Registry>,
    /// Every connection so far, and whether its link is alive.
    connections: Vec<(Connection, bool)>,
    /// Every code so far, and the connection for which it was made.
    codes: Vec<(String, usize)>,
}

impl RandomEvening {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let registry = Registry::open(offline::service(folder.path()), false).unwrap();
        Self { folder, registry, connections: Vec::new(), codes: Vec::new() }
    }

    fn table(&self) -> Option<SharedRoom> {
        self.registry.table(self.registry.listings().first()?.number).ok()
    }

    /// A change that the table refuses is a step like any other.
    fn change<T, E: From<NoSuchTable>>(
        &self,
        change: impl FnOnce(&mut Room) -> Result<T, E>,
    ) -> bool {
        self.table().is_some_and(|table| self.registry.change(&table, change).is_ok())
    }

    fn connect(&mut self) -> Connection {
        let connection = Connection { waker: Waker::nobody(), liveness: Some(Arc::default()) };
        self.connections.push((connection.clone(), true));
        connection
    }

    fn number_of(&self, waker: &Waker) -> Option<usize> {
        self.connections.iter().position(|(known, _)| known.waker.is(waker))
    }

    fn seats(&self) -> Vec<SeatState> {
        let Some(table) = self.table() else { return Vec::new() };
        let room = table.lock();
        let series = match &room.game {
            Some(game) => Series::of(game.lock().record()),
            None => room.setup.series.clone(),
        };
        let seats = room.members.iter().map(|member| SeatState {
            name: member.name(),
            codes: member.codes().iter().map(|code| code.text.clone()).collect(),
            holder: member.waker().and_then(|waker| self.number_of(waker)),
            shown_code: member.shown_code().map(String::from),
            wins: series.wins(&member.name()),
            is_watcher: room.game.is_some() && member.seats().is_empty(),
        });
        seats.collect()
    }

    fn join(&mut self, name: &str) {
        let table = self.table().unwrap_or_else(|| self.registry.open_table().unwrap());
        let holder = table.lock().connection_of(name);
        if let Some(Connection { waker, liveness: Some(liveness) }) = holder {
            liveness.ask(Duration::ZERO);
            if self.connections[self.number_of(&waker).unwrap()].1 {
                liveness.beat();
            }
        }
        let connection = self.connect();
        self.change(|room| room.enter(name, &connection));
    }

    /// Waits until the game has nothing to do for an absent or a removed person, and returns it.
    fn settled_game(&self) -> Option<Arc<Session>> {
        let game = self.table()?.lock().game.clone()?;
        let is_settled = |live: &mut LiveGame| {
            let is_deserted =
                live.header().people().all(|seat| live.presence(seat) != Presence::Here);
            let seat = live.game().seat();
            let is_awaited = live.time_left(seat).is_some_and(|left| !left.is_zero());
            live.is_over() || live.awaits_person() || is_deserted || is_awaited
        };
        while !game.update(is_settled) {
            std::thread::yield_now();
        }
        Some(game)
    }

    /// Everyone who is asked to play forfeits.
    fn finish(&self) {
        let viewer = Viewer::local();
        while let Some(game) = self.settled_game().filter(|game| game.lock().awaits_person()) {
            let mut controller = Controller::new(&game, &viewer, false);
            controller
                .act(GameAction::Forfeit, None)
                .and_then(|_| controller.confirm_pending(None))
                .unwrap();
        }
    }

    /// Takes a step, and returns the seat that it may rightly take from its holder.
    fn take(&mut self, step: Happening, seats: &[SeatState]) -> Option<SeatState> {
        let seat = |pick: usize| seats.get(pick.checked_rem(seats.len())?).cloned();
        match step {
            Happening::Join(name) => self.join(name),
            Happening::Die(pick) => self.connections[seat(pick)?.holder?].1 = false,
            Happening::Drop(pick) | Happening::Quit(pick) => {
                let waker = &self.connections[seat(pick)?.holder?].0.waker;
                self.change(|room| {
                    Ok::<_, NoSuchTable>(room.depart(waker, matches!(step, Happening::Quit(_))))
                });
                return seat(pick);
            }
            Happening::Claim(pick) => {
                let code = self.codes[pick.checked_rem(self.codes.len())?].0.clone();
                let (hash, connection) = (CodeHash::of(&code), self.connect());
                let is_back = self.registry.find(&hash).is_some()
                    && self.change(|room| room.reclaim(&hash, &connection));
                let claimed = seats.iter().find(|seat| seat.codes.contains(&code));
                assert_eq!(is_back, claimed.is_some(), "a code works until it is ended");
                let now = self.seats().into_iter().find(|seat| seat.codes.contains(&code))?;
                assert_eq!(now.holder, Some(self.connections.len() - 1));
                assert_eq!(now.codes.last(), Some(&code), "a code ends the later ones");
                return claimed.cloned();
            }
            Happening::Answer(pick, yes) => {
                let by = pick.checked_rem(seats.len())?;
                self.change(|room| room.answer(by, yes));
            }
            Happening::Remove(pick) => {
                let removed = seat(pick)?;
                let by = self.table()?.lock().leader().filter(|by| seats[*by].holder.is_some())?;
                self.change(|room| room.remove(&removed.name, by)).then_some(())?;
                let theirs = CodeHash::of(removed.codes.last()?);
                assert!(self.registry.find(&theirs).is_none(), "a removal ends a person's code");
                return Some(removed);
            }
            Happening::Start => {
                _ = self.change(|room| if room.game.is_none() { room.start() } else { Ok(()) })
            }
            Happening::Finish => self.finish(),
            Happening::Rematch => {
                _ = self.change(|room| room.rematch(room.leader().ok_or(RoomError::NobodyAsks)?))
            }
            Happening::Wait => self.registry.service.clock.advance(Duration::from_secs(AWAY)),
            Happening::Restart => {
                self.registry.close(Duration::ZERO).unwrap();
                // The folder is locked for as long as the old server's parts live.
                let moved = tempfile::tempdir().unwrap();
                std::fs::rename(self.folder.path(), moved.path()).unwrap();
                std::fs::remove_file(moved.path().join("lock")).unwrap();
                self.registry = Registry::open(offline::service(moved.path()), false).unwrap();
                self.folder = moved;
                self.connections.iter_mut().for_each(|connection| connection.1 = false);
            }
        }
        None
    }

    fn check(&mut self, step: Happening) {
        let before = self.seats();
        let may_win = self.table().is_some_and(|table| table.lock().is_playing());
        let touched = self.take(step, &before).map(|seat| seat.name);
        self.settled_game();
        let after = self.seats();
        for seat in &after {
            let Some((code, holder)) = seat.shown_code.clone().zip(seat.holder) else { continue };
            match self.codes.iter().find(|(known, _)| *known == code) {
                Some((_, first)) => assert_eq!(*first, holder, "a code is shown to one connection"),
                None => self.codes.push((code, holder)),
            }
        }
        if let Some(table) = self.table() {
            let is_lent_the_lead = after[0].codes.len() > 1 && table.lock().leader() == Some(0);
            assert!(!is_lent_the_lead, "a name makes nobody the host");
        }
        let after: HashMap<_, _> = after.iter().map(|seat| (&seat.codes[0], seat)).collect();
        for was in &before {
            let is_touched = touched.as_ref() == Some(&was.name);
            let Some(now) = after.get(&was.codes[0]) else {
                let gave_up = matches!(step, Happening::Quit(_) | Happening::Remove(_))
                    && was.codes.len() == 1;
                let watched = was.is_watcher && (is_touched || matches!(step, Happening::Restart));
                // A finished table closes when the last person who had not quit it does.
                let is_abandoned = after.is_empty() && was.holder.is_none() && touched.is_some();
                assert!(
                    (gave_up && is_touched) || watched || is_abandoned,
                    "{was:?} lost the seat"
                );
                continue;
            };
            if was.holder.is_some_and(|holder| self.connections[holder].1) && !is_touched {
                assert_eq!(now.holder, was.holder, "a connection that answers keeps its seat");
            }
            if now.holder != was.holder && matches!(step, Happening::Answer(..)) {
                assert!(!was.codes.contains(now.codes.last().unwrap()), "a name gets a new code");
            }
            assert!(
                now.wins == was.wins || (may_win && now.wins == was.wins + 1),
                "{was:?} became {now:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_seat_belongs_to_the_person_who_sat_in_it(steps in steps()) {
        let mut evening = RandomEvening::new();
        steps.into_iter().for_each(|step| evening.check(step));
        evening.registry.close(Duration::ZERO).unwrap();
    }
}

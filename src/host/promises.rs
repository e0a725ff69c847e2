//! What docs/server.md promises about seats, checked after every step of random evenings, and after a stop
//! between any two writes to disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;

use super::code::CodeHash;
use super::connection::Connection;
use super::error::{NoSuchTable, RoomError};
use super::offline::{self, AWAY};
use super::properties::{GameCommand, game_command, settle, viewer_at};
use super::registry::Registry;
use super::room::{Room, SharedRoom};
use super::screens::table_handle::TableHandle;
use crate::app::{Role, Viewer};
use crate::files::{self, FileError};
use crate::record::DiceMode;
use crate::rules::SeatSet;
use crate::rules::arbitrary::runner;
use crate::session::setup::Series;
use crate::session::{Session, Waker};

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
    /// From whoever runs the table.
    Command(GameCommand),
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
        2 => who().prop_map(Happening::Remove),
        8 => game_command().prop_map(Happening::Command),
        8 => game_command().prop_filter("a move", |command| !matches!(command, GameCommand::Move(_))).prop_map(Happening::Command),
        4 => Just(Happening::Start),
        2 => Just(Happening::Finish),
        2 => Just(Happening::Rematch),
        1 => Just(Happening::Wait),
        1 => Just(Happening::Restart),
    ];
    vec(step, 1..90)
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
    seats: SeatSet,
}

thread_local! {
    /// The server's folder as it was just before and just after each write of a table's file.
    static STOPS: RefCell<Vec<tempfile::TempDir>> = RefCell::default();
}

fn copy_of_state(folder: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for part in ["tables", "games"] {
        fs::create_dir(copy.path().join(part)).unwrap();
        for file in fs::read_dir(folder.join(part)).into_iter().flatten().flatten() {
            fs::copy(file.path(), copy.path().join(part).join(file.file_name())).unwrap();
        }
    }
    copy
}

fn write_between_stops(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let folder = path.ancestors().nth(2).unwrap();
    STOPS.with_borrow_mut(|stops| stops.push(copy_of_state(folder)));
    files::write_best_effort(path, bytes);
    STOPS.with_borrow_mut(|stops| stops.push(copy_of_state(folder)));
    Ok(())
}

/// What must outlast a stop: the codes, the name and the seats of the host and of each player.
fn lasting(members: &[SeatState]) -> Vec<(&[String], &str, SeatSet)> {
    let kept =
        members.iter().enumerate().filter(|(place, member)| *place == 0 || !member.is_watcher);
    kept.map(|(_, member)| (&member.codes[..], &member.name[..], member.seats)).collect()
}

struct RandomEvening {
    folder: tempfile::TempDir,
    dice: DiceMode,
    registry: Arc<Registry>,
    /// Every connection so far, and whether its link is alive.
    connections: Vec<(Connection, bool)>,
    /// Every code so far, and the connection for which it was made.
    codes: Vec<(String, usize)>,
}

impl RandomEvening {
    fn open(folder: tempfile::TempDir, dice: DiceMode) -> Self {
        let mut service = offline::service(folder.path());
        service.policy.setup.dice = dice;
        service.policy.setup.rules = service.policy.setup.rules.with_target(1500).unwrap();
        service.state.replace = write_between_stops;
        let registry = Registry::open(service, false).unwrap();
        Self { folder, dice, registry, connections: Vec::new(), codes: Vec::new() }
    }

    /// Who is at the table of a server that starts from a stopped one's folder.
    fn seats_after(&self, stop: tempfile::TempDir) -> Vec<SeatState> {
        let restarted = Self::open(stop, self.dice);
        let seats = restarted.seats();
        if let Some(game) = restarted.table().and_then(|table| table.lock().game.clone()) {
            game.close();
        }
        seats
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
        let (series, winner) = match room.game.as_ref().map(|game| game.lock()) {
            Some(live) => (Series { winners: live.header().series.clone() }, live.game().winner()),
            None => (room.setup.series.clone(), None),
        };
        let seats = room.members.iter().map(|member| SeatState {
            name: member.name(),
            codes: member.codes().iter().map(|code| code.text.clone()).collect(),
            holder: member.waker().and_then(|waker| self.number_of(waker)),
            shown_code: member.shown_code().map(String::from),
            wins: series.wins(&member.name())
                + usize::from(winner.is_some_and(|seat| member.seats().has(seat))),
            is_watcher: room.game.is_some() && member.seats().is_empty(),
            seats: member.seats(),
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

    /// Waits until the game's AIs have nothing to do, and returns it.
    fn settled_game(&self) -> Option<Arc<Session>> {
        let game = self.table()?.lock().game.clone()?;
        settle(&game);
        Some(game)
    }

    /// Everyone who is asked to play forfeits.
    fn finish(&self) {
        while let Some(game) = self.settled_game().filter(|game| game.lock().awaits_person()) {
            assert!(GameCommand::Forfeit.give(&game, &Viewer::local(), ""));
        }
    }

    /// Gives a command as whoever runs the table. Returns the seat of anyone who is replaced by it.
    fn command(&self, command: GameCommand, seats: &[SeatState]) -> Option<SeatState> {
        let table = self.table()?;
        let leader = table.lock().leader()?;
        let waker = self.connections[seats[leader].holder?].0.waker.clone();
        let (game, viewer) =
            viewer_at(&TableHandle { registry: self.registry.clone(), table, waker })?;
        let before = game.lock().game().clone();
        let fresh_name = format!("Person {}", self.connections.len());
        let watcher =
            seats.iter().find(|seat| seat.is_watcher).filter(|_| command.seats_a_person());
        let role = viewer.role();
        if !command.give(&game, &viewer, watcher.map_or(&fresh_name, |watcher| &watcher.name)) {
            return None;
        }
        let is_anothers = |seat| {
            !seats[leader].seats.has(seat) && seats.iter().any(|other| other.seats.has(seat))
        };
        let takes_from_another = match command {
            GameCommand::Move(_) => false,
            GameCommand::Forfeit => is_anothers(before.seat()),
            GameCommand::Undo => before.winner().is_some_and(is_anothers),
            _ => true,
        };
        assert!(role == Role::Host || !takes_from_another, "a stand-in did {command:?}");
        let GameCommand::Replace(pick, _) = command else { return None };
        let replaced = before.scorepad().seats().nth(pick % before.scorepad().seats().len())?;
        seats.iter().find(|seat| seat.seats.has(replaced)).cloned()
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
                let hash = CodeHash::of(&code);
                let connection = self.connect();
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
                assert!(by == 0 || removed.codes.len() > 1, "a stand-in removed {removed:?}");
                let theirs = CodeHash::of(removed.codes.last()?);
                assert!(self.registry.find(&theirs).is_none(), "a removal ends a person's code");
                return Some(removed);
            }
            Happening::Command(command) => return self.command(command, seats),
            Happening::Start => {
                _ = self.change(|room| if room.game.is_none() { room.start() } else { Ok(()) });
            }
            Happening::Finish => self.finish(),
            Happening::Rematch => {
                _ = self.change(|room| room.rematch(room.leader().ok_or(RoomError::NobodyAsks)?));
            }
            Happening::Wait => self.registry.service.clock.advance(Duration::from_secs(AWAY)),
            Happening::Restart => {
                self.registry.close(Duration::ZERO).unwrap();
                // The folder is locked for as long as the old server's parts live.
                let moved = Self::open(copy_of_state(self.folder.path()), self.dice);
                self.registry = moved.registry;
                self.folder = moved.folder;
                for connection in self.connections.iter_mut() {
                    connection.1 = false;
                }
            }
        }
        None
    }

    /// Each member who has a seat is the person whom the record names for it.
    fn check_against_record(&self, members: &[SeatState]) {
        let Some(game) = self.settled_game() else { return };
        let header = game.lock().header().clone();
        for member in members {
            for seat in member.seats.iter() {
                assert!(header.is_person(seat) && header.name(seat) == member.name, "{member:?}");
                assert_eq!(members.iter().filter(|other| other.seats.has(seat)).count(), 1);
            }
        }
    }

    /// Wherever the server had stopped during a step, the step would be whole, or would not have happened.
    fn check_stops(&self, before: &[SeatState], after: &[SeatState]) {
        let stops = STOPS.take();
        let last = self.seats_after(copy_of_state(self.folder.path()));
        assert_eq!(lasting(&last), lasting(after), "a restart keeps the seats");
        for member in &last {
            assert!(after.iter().any(|own| own.codes == member.codes && own.wins == member.wins));
        }
        for stop in stops {
            let found = self.seats_after(stop);
            let found = lasting(&found);
            assert!(
                found == lasting(before) || found == lasting(after),
                "{found:?} from {before:?} to {after:?}"
            );
        }
    }

    fn check(&mut self, step: Happening) {
        let before = self.seats();
        let is_undo = matches!(step, Happening::Command(GameCommand::Undo));
        let may_win = is_undo || self.table().is_some_and(|table| table.lock().is_playing());
        let touched = self.take(step, &before).map(|seat| seat.name);
        self.settled_game();
        let after = self.seats();
        self.check_against_record(&after);
        self.check_stops(&before, &after);
        for newcomer in
            after.iter().filter(|seat| before.iter().all(|was| was.codes[0] != seat.codes[0]))
        {
            assert_eq!(newcomer.wins, 0, "{newcomer:?} came with wins");
        }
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
        for (place, was) in before.iter().enumerate() {
            let is_touched = touched.as_ref() == Some(&was.name);
            let Some(now) = after.get(&was.codes[0]) else {
                let gave_up = matches!(step, Happening::Quit(_) | Happening::Remove(_))
                    && was.codes.len() == 1;
                let is_replaced_in_absence =
                    is_touched && was.holder.is_none() && matches!(step, Happening::Command(_));
                let is_unseated =
                    was.is_watcher && (is_touched || matches!(step, Happening::Restart));
                let watched = place > 0 && (is_unseated || is_replaced_in_absence);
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
                now.wins == was.wins
                    || (may_win && now.wins == was.wins + 1)
                    || (is_undo && now.wins + 1 == was.wins),
                "{was:?} became {now:?}"
            );
        }
    }
}

#[test]
fn a_seat_belongs_to_the_person_who_sat_in_it() {
    let played = runner(200).run(&(steps(), any::<bool>()), |(steps, is_scorepad)| {
        let dice = if is_scorepad { DiceMode::Scorepad } else { DiceMode::Auto };
        let mut evening = RandomEvening::open(tempfile::tempdir().unwrap(), dice);
        STOPS.take();
        for step in steps {
            evening.check(step);
        }
        evening.registry.close(Duration::ZERO).unwrap();
        Ok(())
    });
    played.unwrap();
}

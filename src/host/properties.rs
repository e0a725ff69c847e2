//! A local table and a hosted one, given the same commands, have the same game and the same rematch.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use super::connection::Connection;
use super::offline;
use super::registry::Registry;
use super::screens::table_handle::{TableAtGame, TableHandle};
use crate::ai::{Bot, Kind};
use crate::app::{Act, HostAction, Plan, Viewer, undo};
use crate::record::{DiceMode, LastAct, Occupant, PeopleChange, Record, Written};
use crate::rules::arbitrary::runner;
use crate::rules::{Entry, Move, Rules, Seat, Settings};
use crate::session::setup::{Entrant, GameSetup, seated};
use crate::session::{LiveGame, Session, Waker};
use crate::table::Step;

/// A number picks one of the seats or the moves that there are by then.
#[derive(Clone, Copy, Debug)]
pub(super) enum GameCommand {
    Move(usize),
    Forfeit,
    Undo,
    Join(Newcomer),
    Rename(usize),
    SitOut(usize),
    SitIn(usize),
    Replace(usize, Newcomer),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Newcomer {
    Person,
    Ai(Kind),
}

pub(super) fn game_command() -> impl Strategy<Value = GameCommand> {
    let pick = || 0..60usize;
    let newcomer = || {
        let ais = [Kind::Timid, Kind::Steady].map(Newcomer::Ai);
        prop::sample::select([[Newcomer::Person; 2], ais].concat())
    };
    prop_oneof![
        24 => pick().prop_map(GameCommand::Move),
        1 => Just(GameCommand::Forfeit),
        3 => Just(GameCommand::Undo),
        2 => newcomer().prop_map(GameCommand::Join),
        2 => pick().prop_map(GameCommand::Rename),
        1 => pick().prop_map(GameCommand::SitOut),
        3 => pick().prop_map(GameCommand::SitIn),
        3 => (pick(), newcomer()).prop_map(|(seat, who)| GameCommand::Replace(seat, who)),
    ]
}

impl GameCommand {
    /// Returns whether it was obeyed. `name` is that of any person who comes, or the new one in a rename.
    pub fn give(self, session: &Session, viewer: &Viewer, name: &str) -> bool {
        let header = session.lock().header().clone();
        let seat = |pick: usize| Seat::new(pick % header.seats.len());
        let who = |newcomer| match newcomer {
            Newcomer::Person => Occupant::person(name).into(),
            Newcomer::Ai(kind) => {
                Entrant::ai(Bot::BuiltIn(kind)).occupant_among(&header.seats).into()
            }
        };
        let change = match self {
            Self::Move(pick) if header.is_scorepad() => {
                let entries =
                    [Entry::Farkle, Entry::Banked(500), Entry::Banked(900), Entry::FarkledOut];
                return write(session, viewer, entries[pick % entries.len()].into());
            }
            Self::Move(pick) => return session.update(|live| play(live, pick)),
            Self::Forfeit => return write(session, viewer, Written::Step(Step::of(Move::Forfeit))),
            Self::Undo => return undo(session, viewer).is_ok(),
            Self::Join(newcomer) => {
                PeopleChange::Join { who: who(newcomer), score: 0, after: Some(Seat::FIRST) }
            }
            Self::Rename(pick) => PeopleChange::Rename(seat(pick), name.into()),
            Self::SitOut(pick) => PeopleChange::SitOut(seat(pick)),
            Self::SitIn(pick) => PeopleChange::SitIn(seat(pick)),
            Self::Replace(pick, newcomer) => PeopleChange::Replace(seat(pick), who(newcomer)),
        };
        viewer.change_people(session, change).is_ok()
    }

    pub fn seats_a_person(self) -> bool {
        matches!(self, Self::Join(Newcomer::Person) | Self::Replace(_, Newcomer::Person))
    }
}

fn write(session: &Session, viewer: &Viewer, written: Written) -> bool {
    let room = viewer.room_state().unwrap_or_default();
    let viewer = Viewer { seats: room.seats, ..viewer.clone() };
    let plan = Plan::new(Act::Write(written), &session.lock(), &viewer, &room);
    plan.and_then(|plan| plan.carry_out(session, &viewer)).is_ok()
}

/// Makes a move for whichever person is to act.
fn play(live: &mut LiveGame, pick: usize) -> bool {
    let mut moves = live.game().moves();
    moves.retain(|mv| *mv != Move::Forfeit);
    live.awaits_person() && live.play(moves[pick % moves.len()].into(), None).is_ok()
}

/// Waits until the AIs have nothing to do.
pub(super) fn settle(session: &Session) {
    let is_settled = |live: &mut LiveGame| {
        let is_awaited = live.time_left(live.game().seat()).is_some_and(|left| !left.is_zero());
        live.is_over()
            || live.game().is_waiting()
            || live.awaits_person()
            || live.is_deserted()
            || is_awaited
    };
    while !session.update(is_settled) {
        std::thread::yield_now();
    }
}

/// A member's view of their table's game.
pub(super) fn viewer_at(place: &TableHandle) -> Option<(Arc<Session>, Viewer)> {
    let game = place.table.lock().game.clone()?;
    let hosted = TableAtGame { place: place.clone(), game: game.clone() };
    Some((game, Viewer { hosted: Some(Arc::new(hosted)), ..Viewer::local() }))
}

/// A record's lines, without those that only say when or where it was played.
fn facts(record: &Record) -> String {
    let is_fact = |line: &&str| {
        !["id ", "follows ", "date ", "ended ", "seed ", "hash ", "guests "]
            .iter()
            .any(|word| line.starts_with(word))
    };
    record.to_string().lines().filter(is_fact).join("\n").replace(" guest ", " player ")
}

/// The same people at two tables. Ann is the hosted one's host.
struct TwoTables {
    _folder: tempfile::TempDir,
    host: TableHandle,
    local: Option<Arc<Session>>,
}

impl TwoTables {
    fn new(dice: DiceMode) -> Self {
        let settings =
            Settings { target: 1500, head_start: vec![0, 200, 400], ..Settings::default() };
        let people = ["Ann", "Bo"].map(String::from).into();
        let setup = GameSetup {
            seats: seated(people, vec![Bot::BuiltIn(Kind::Steady)], &[]),
            rules: Rules::new(settings).unwrap(),
            dice,
            ..GameSetup::default()
        };
        let folder = tempfile::tempdir().unwrap();
        let mut service = offline::service(folder.path());
        service.policy.setup = setup.clone();
        let registry = Registry::open(service, false).unwrap();
        let host =
            TableHandle { table: registry.open_table().unwrap(), registry, waker: Waker::nobody() };
        let mut tables = Self { _folder: folder, host, local: None };
        tables.host.waker = tables.enter("Ann").waker;
        tables.enter("Bo");
        tables.start(&setup);
        tables
    }

    fn enter(&self, name: &str) -> TableHandle {
        let connection = Connection::local(Waker::nobody());
        self.host.registry.change(&self.host.table, |room| room.enter(name, &connection)).unwrap();
        TableHandle { waker: connection.waker, ..self.host.clone() }
    }

    /// Starts both games, the local one from `setup` and with the hosted one's dice.
    fn start(&mut self, setup: &GameSetup) {
        self.host.run(HostAction::Start, "").unwrap();
        let seed = viewer_at(&self.host).unwrap().0.lock().header().seed;
        let live = LiveGame::new(setup.record(seed).unwrap());
        let options = self.host.registry.service.policy.bot_options;
        if let Some(old) = self.local.replace(Session::start(live, setup.programs(), options)) {
            old.close();
        }
    }

    /// Returns whether the game was over, so that a rematch began instead.
    fn give(&mut self, command: GameCommand, fresh_name: &str) -> bool {
        let local = self.local.clone().unwrap();
        let (hosted, host) = viewer_at(&self.host).unwrap();
        settle(&local);
        settle(&hosted);
        let record = local.lock().record().clone();
        assert_eq!(facts(hosted.lock().record()), facts(&record));

        let is_undo = matches!(command, GameCommand::Undo);
        if record.game().winner().is_some() && !is_undo {
            self.host.run(HostAction::Again, "").unwrap();
            self.start(&GameSetup::rematch(&record, &local.programs));
            return true;
        }
        if let Some((LastAct::Step(index), _)) = record.last_act(false)
            && is_undo
            && record.steps()[index].is_seat_change()
        {
            return false;
        }
        // Someone who was replaced comes back before anyone new does.
        let watcher =
            host.room_state().unwrap().watchers.pop().filter(|_| command.seats_a_person());
        let newcomer =
            (command.seats_a_person() && watcher.is_none()).then(|| self.enter(fresh_name));
        let name = watcher.as_deref().unwrap_or(fresh_name);
        // Only with real dice does the host act for others.
        let actor = match command {
            GameCommand::Forfeit if !record.header.is_scorepad() => &Viewer::local(),
            _ => &host,
        };
        let is_obeyed = command.give(&local, &Viewer::local(), name);
        assert_eq!(command.give(&hosted, actor, name), is_obeyed, "{command:?} after\n{record}");
        if let Some(newcomer) = newcomer.filter(|_| !is_obeyed) {
            newcomer.leave(true);
        }
        false
    }
}

impl Drop for TwoTables {
    fn drop(&mut self) {
        _ = self.host.registry.close(Duration::ZERO);
        if let Some(local) = &self.local {
            local.close();
        }
    }
}

#[test]
fn a_local_table_and_a_hosted_one_have_the_same_game_and_the_same_rematch() {
    let rematches = Cell::new(0);
    let evening = (
        prop::sample::select(vec![DiceMode::Scorepad, DiceMode::Auto]),
        vec(game_command(), 1..80),
    );
    let played = runner(100).run(&evening, |(dice, commands)| {
        let mut tables = TwoTables::new(dice);
        // The last command only has the two compared once more.
        for (number, command) in commands.into_iter().chain([GameCommand::Undo]).enumerate() {
            let is_rematch = tables.give(command, &format!("Person {number}"));
            rematches.update(|count| count + usize::from(is_rematch));
        }
        Ok(())
    });
    played.unwrap();
    assert!(rematches.get() > 100, "only {} rematches", rematches.get());
}

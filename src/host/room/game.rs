//! A table's games: setting one up, beginning it, and calling for another.

use std::sync::Arc;

use itertools::Itertools;

use super::{LastGame, Member, Room, SharedRoom};
use crate::ai::{Bot, BotOptions, Kind};
use crate::app::{HostAction, Right};
use crate::files::FileError;
use crate::host::error::RoomError;
use crate::host::game_options::{GameOptions, OptionsError};
use crate::notice::Notice;
use crate::record::{Record, Saver};
use crate::rules::{MAX_SEATS, Seat, SeatSet};
use crate::session::{GameUpdate, LiveGame, Presence, Session};
use crate::setup::{Entrant, GameSetup, Programs, seated};
use crate::solver::WaitForSolver;
use crate::store::saved_games;

impl Room {
    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.lock().is_over())
    }

    /// Whether a game has ended, and no rematch has been called.
    pub fn shows_result(&self) -> bool {
        self.game.is_some() && !self.is_playing()
    }

    /// The name of every person at the table.
    pub fn people(&self) -> Vec<String> {
        self.members.iter().flat_map(|member| member.names.clone()).collect()
    }

    /// The names that the AIs will have in the next game.
    pub fn bot_names(&self) -> Vec<String> {
        let seats = seated(self.people(), self.setup.bots(), &[]);
        let seats = GameSetup { seats, ..self.setup.clone() }.occupants();
        seats.into_iter().filter(|seat| seat.bot.is_some()).map(|seat| seat.name).collect()
    }

    pub fn add_bot(&mut self, kind: &str) -> Result<(), RoomError> {
        if self.people().len() + self.setup.bots().len() >= MAX_SEATS {
            return Err(RoomError::NoSeatLeft);
        }
        // Only a built-in AI is accepted, never an `exec:` command, so a guest cannot run a program.
        let kind = if kind.trim().is_empty() { Kind::Todd } else { kind.parse()? };
        self.setup.seats.push(Entrant::ai(Bot::BuiltIn(kind)));
        Ok(())
    }

    /// Changes the next game's rules, target or Gods.
    pub fn choose(&mut self, command: HostAction, words: &str) -> Result<(), RoomError> {
        Ok(self.adopt(self.choice.clone().with(command, words)?)?)
    }

    pub(super) fn adopt(&mut self, choice: GameOptions) -> Result<(), OptionsError> {
        let setup = choice.apply(&self.service.policy.setup)?;
        (self.setup, self.choice) =
            (GameSetup { seats: self.setup.seats.clone(), ..setup }, choice);
        Ok(())
    }

    /// Seats as many members as fit, and starts the game. The rest watch.
    pub fn start(&mut self) -> Result<(), RoomError> {
        let (mut people, mut seats) = (Vec::new(), Vec::new());
        for member in &self.members {
            let fits = people.len() + member.names.len() + self.setup.bots().len() <= MAX_SEATS;
            let first = people.len();
            people.extend(member.names.iter().filter(|_| fits).cloned());
            seats.push((first..people.len()).map(Seat::new).collect());
        }
        let setup = GameSetup {
            seats: seated(people, self.setup.bots(), &[]),
            first: self.series.first(&self.setup.first),
            series: self.series.winners(),
            ..self.setup.clone()
        };
        if setup.seats.len() < 2 {
            return Err(RoomError::TooFewSeats);
        }
        let mut record = setup.record(None)?;
        record.header.hash = record.header.seed.map(|seed| seed.hash());
        let own: SeatSet = seats.first().copied().filter(|_| self.is_owner(0)).unwrap_or_default();
        record.header.guests = Some(record.header.people().collect::<SeatSet>().minus(own));
        let saver = match self.record.take() {
            Some(path) => saved_games::create_at(&path),
            None => Ok(self.service.new_record()),
        };
        self.members.iter_mut().zip(seats).for_each(|(member, seats)| member.seats = seats);
        self.log(&format!("a game begins: {}", record.names().join(", ")));
        let (header, warning) = (record.header.lines(), Notice::long_game(&setup.rules));
        self.start_session(record, saver, setup.programs(), &header, warning);
        Notice::absent_first(&setup).into_iter().for_each(|notice| self.announce(notice));
        Ok(())
    }

    /// Starts the session. `first` is written to the record before anything else.
    pub(super) fn start_session(
        &mut self,
        record: Record,
        saver: Result<Saver, FileError>,
        programs: Programs,
        first: &str,
        notice: Option<Notice>,
    ) {
        let policy = &self.service.policy;
        let is_usual = record.header.rules == policy.setup.rules;
        let wait_for_solver =
            if is_usual { policy.bot_options.wait_for_solver } else { WaitForSolver::No };
        let mut live = LiveGame::new(record).at_speed(policy.speed).saved(saver, first).hosted(
            policy.absence_limits,
            self.service.clock.clone(),
            self.listener(),
        );
        live.note(notice);
        live.set_presence(
            live.header().people().collect(),
            Presence::Away(self.service.clock.now()),
        );
        live.set_watched(self.members.iter().any(Member::is_here));
        self.members.iter().for_each(|member| live.set_presence(member.seats, member.presence()));
        self.analyses = Arc::default();
        self.game = Some(Session::start(
            live,
            programs,
            BotOptions { wait_for_solver, ..policy.bot_options },
        ));
    }

    fn listener(&self) -> impl Fn(GameUpdate) + Send + 'static {
        let (log, number, room) = (self.service.log.clone(), self.number, self.itself.clone());
        move |update| match (update, room.upgrade().map(SharedRoom)) {
            (GameUpdate::Won(winner), _) => log.event(&format!("table {number}: {winner} wins")),
            // The game's lock is held here, and the room's must not be taken inside it, so use another
            // thread.
            (GameUpdate::Resaved, Some(room)) => drop(std::thread::spawn(move || {
                let mut room = room.lock();
                if room.keep_saved() {
                    room.log("saved again");
                }
            })),
            (GameUpdate::Resaved, None) => {}
        }
    }

    /// Once a game is over, takes everyone back to the waiting room. If the member `by` is not the leader,
    /// this only asks the leader to do so.
    pub fn rematch(&mut self, by: usize) -> Result<(), RoomError> {
        if let Err(denied) = self.role(by).check(Right::RunTable) {
            let leader = self.leader().ok_or(denied)?;
            return self.ask(leader, Notice::AsksRematch(self.members[by].name()));
        }
        if let Some(game) = self.game.take_if(|game| game.lock().is_over()) {
            game.close();
            let (analysis, path) =
                (self.analyses.analysis(&game), game.lock().path().map(Into::into));
            self.series = self.series.clone().with(&analysis.record);
            let header = &analysis.record.header;
            let is_held = |seat| self.members.iter().any(|member| member.seats.has(seat));
            for seat in header.people().filter(|seat| !is_held(*seat)) {
                self.series.forget(header.name(seat));
            }
            self.last_game = Some(LastGame { analysis, path });
            self.announce(Notice::Rematch(self.members[by].name()));
        }
        Ok(())
    }
}

//! A table's games: setting one up, beginning it, and calling for another.

use std::sync::Arc;

use itertools::Itertools;

use super::{LastGame, Member, Room, SharedRoom};
use crate::ai::{Bot, BotOptions, Kind};
use crate::app::{HostAction, Right};
use crate::host::error::RoomError;
use crate::host::game_options::{GameOptions, OptionsError};
use crate::rules::{MAX_SEATS, Seat, SeatSet};
use crate::session::setup::{Entrant, GameSetup, Programs, Series};
use crate::session::{GameUpdate, LiveGame, Notice, Presence, Session};
use crate::solver::WaitForSolver;
use crate::store::saved_games;
use crate::text;

impl Room {
    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.lock().is_over())
    }

    /// Whether a game has ended, and no rematch has been called.
    pub fn shows_result(&self) -> bool {
        self.game.is_some() && !self.is_playing()
    }

    /// Seats an AI of a kind in the next game, or else a member who would only watch it.
    pub fn add(&mut self, who: &str) -> Result<(), RoomError> {
        if self.setup.seats.len() >= MAX_SEATS {
            return Err(RoomError::NoSeatLeft);
        }
        let who = text::clean(who);
        if !self.setup.has_person(&who)
            && let Some(place) = self.member_called(&who)
        {
            self.members[place].is_newcomer = false;
            let name = self.members[place].names.iter().find(|name| text::is_same(name, &who));
            self.seat_person(name.cloned().unwrap_or(who));
            return Ok(());
        }
        // Only a built-in AI is accepted, never an `exec:` command, so a guest cannot run a program.
        let kind = if who.is_empty() { Kind::Todd } else { who.parse()? };
        self.setup.seats.push(Entrant::ai(Bot::BuiltIn(kind)));
        Ok(())
    }

    /// Between games, seats those who have not had a seat yet, as far as there is room. They have no wins,
    /// whoever had their name before.
    pub(super) fn seat_newcomers(&mut self) {
        for place in 0..self.members.len() {
            let Member { names, is_newcomer, .. } = &mut self.members[place];
            if *is_newcomer
                && self.game.is_none()
                && self.setup.seats.len() + names.len() <= MAX_SEATS
            {
                *is_newcomer = false;
                for name in names.clone() {
                    self.setup.series.forget(&name);
                    self.seat_person(name);
                }
            }
        }
    }

    /// Seats a person after the other people.
    fn seat_person(&mut self, name: String) {
        let place =
            self.setup.seats.iter().rposition(Entrant::is_person).map_or(0, |last| last + 1);
        self.setup.seats.insert(place, Entrant::person(name));
    }

    /// Changes the next game's rules, target or Gods.
    pub fn choose(&mut self, command: HostAction, words: &str) -> Result<(), RoomError> {
        Ok(self.adopt(self.choice.clone().with(command, words)?)?)
    }

    pub(super) fn adopt(&mut self, choice: GameOptions) -> Result<(), OptionsError> {
        let game = choice.apply(&self.service.policy.setup)?;
        self.setup = game.with_players_of(self.setup.clone());
        self.choice = choice;
        Ok(())
    }

    /// Starts the game that has been set up. Members who have no seat in it watch.
    pub fn start(&mut self) -> Result<(), RoomError> {
        if self.setup.seats.len() < 2 {
            return Err(RoomError::TooFewSeats);
        }
        let setup = self.setup.clone();
        let mut record = setup.record(None)?;
        record.header.hash = record.header.seed.map(|seed| seed.hash());
        record.holds_seed_back = setup.dice.is_real();
        let mut guests = SeatSet::NONE;
        for (index, entrant) in setup.seats.iter().enumerate() {
            if entrant.is_person()
                && let Some(place) = self.member_called(&entrant.name)
            {
                self.members[place].tenures.push(index);
                if !self.is_owner(place) {
                    guests = guests.with(Seat::new(index));
                }
            }
        }
        record.header.guests = Some(guests);
        let saver = match self.record.take() {
            Some(path) => saved_games::create_at(&path),
            None => Ok(self.service.new_record()),
        };
        self.log(&format!("a game begins: {}", record.names().join(", ")));
        let header = record.to_string();
        let mut live = LiveGame::new(record).saved(saver, &header);
        live.note(Notice::long_game(&setup.rules));
        self.start_session(live, setup.programs());
        if let Some(notice) = Notice::absent_first(&setup) {
            self.announce(notice);
        }
        Ok(())
    }

    /// From here until the rematch, the record says who plays.
    pub(super) fn start_session(&mut self, live: LiveGame, programs: Programs) -> Arc<Session> {
        self.setup.seats.clear();
        self.setup.series = Series::default();
        let policy = &self.service.policy;
        let is_usual = live.header().rules == policy.setup.rules;
        let wait_for_solver =
            if is_usual { policy.bot_options.wait_for_solver } else { WaitForSolver::No };
        let clock = &self.service.clock;
        let mut live = live.at_speed(policy.speed).hosted(
            policy.absence_limits,
            clock.clone(),
            self.listener(),
        );
        live.set_presence(live.header().people().collect(), Presence::Away(clock.now()));
        live.set_watched(self.members.iter().any(Member::is_here));
        let tenures = live.header().tenures();
        for member in &mut self.members {
            member.follow_record(&tenures);
            live.set_presence(member.seats(), member.presence());
        }
        self.analyses = Arc::default();
        let session =
            Session::start(live, programs, BotOptions { wait_for_solver, ..policy.bot_options });
        self.game.insert(session).clone()
    }

    fn listener(&self) -> impl Fn(GameUpdate) + Send + 'static {
        let log = self.service.log.clone();
        let number = self.number;
        let room = self.itself.clone();
        move |update| match update {
            GameUpdate::Won(winner) => log.event(&format!("table {number}: {winner} wins")),
            GameUpdate::Resaved => {
                let Some(room) = room.upgrade().map(SharedRoom) else { return };
                // The game's lock is held here, and the room's must not be taken inside it, so use
                // another thread.
                std::thread::spawn(move || {
                    let mut room = room.lock();
                    if room.keep_saved() {
                        room.log("saved again");
                    }
                });
            }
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
            let path = game.lock().path().map(Into::into);
            self.last_game = Some(LastGame { analysis: self.analyses.analysis(&game), path });
            self.setup = self.setup_after(&game);
            self.follow_record();
            self.seat_newcomers();
            self.announce(Notice::Rematch(self.members[by].names[0].clone()));
        }
        Ok(())
    }

    /// The rematch of a game under the table's own choice of rules, without those who have left the table.
    pub(super) fn setup_after(&self, game: &Session) -> GameSetup {
        let mut rematch = GameSetup::rematch(game.lock().record(), &game.programs);
        for name in rematch.people() {
            let has_played =
                |member: &Member| !member.tenures.is_empty() && member.is_called(&name);
            if !self.members.iter().any(has_played) {
                rematch.remove_person(&name);
                rematch.series.forget(&name);
            }
        }
        self.setup.clone().with_players_of(rematch)
    }
}

//! One table: the people at it, and its game once that has begun.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use super::House;
use super::code::{self, Print};
use super::log::Log;
use super::state::{SavedGame, SavedMember, SavedTable};
use crate::ai::{Bot, Kind};
use crate::console::Waker;
use crate::record::{Record, Resumed, Saver};
use crate::rules::MAX_SEATS;
use crate::session::{
    Denial, Live, Notice, Plan, Presence, Seats, Series, Session, Tidings, archive, seat_bots,
};
use crate::table::Seed;
use crate::text::{self, FileError};
use crate::words;

/// The most people at a table, watchers included.
const MAX_MEMBERS: usize = 48;
const TALK: usize = 30;

pub(super) struct Member {
    /// One name, or several for a host who shares the keyboard.
    pub names: Vec<String>,
    pub code: String,
    pub print: Print,
    /// Their seats in the game.
    pub seats: Seats,
    /// The connection that is theirs now, or when they lost it.
    pub visit: Result<Waker, Instant>,
}

pub(super) struct Hosted {
    pub session: Arc<Session>,
    pub hash: String,
    seed: Seed,
}

pub(super) struct Room {
    pub number: u64,
    /// In seat order. The first is the table's host.
    pub members: Vec<Member>,
    pub bots: Vec<Bot>,
    pub hints: bool,
    pub game: Option<Hosted>,
    /// The games before that.
    pub series: Series,
    /// What has been said while waiting for a game.
    pub talk: VecDeque<Notice>,
    pub log: Log,
    /// Takes its number when its file must be written again.
    stale: Sender<u64>,
}

impl Member {
    pub fn name(&self) -> String {
        text::list(&self.names, "and")
    }

    pub fn is(&self, waker: &Waker) -> bool {
        self.visit.as_ref().is_ok_and(|visit| visit.is(waker))
    }
}

impl Room {
    pub fn new(number: u64, house: &House, log: Log, stale: Sender<u64>) -> Self {
        Self {
            number,
            members: Vec::new(),
            bots: house.plan.bots.clone(),
            hints: house.hints,
            game: None,
            series: Series::default(),
            talk: VecDeque::new(),
            log,
            stale,
        }
    }

    /// A new table as it was saved, with everyone away.
    pub fn restore(self, saved: SavedTable, house: &House) -> Result<Self, String> {
        let member = |saved: SavedMember| {
            let names =
                saved.names.iter().map(|name| text::stored_name(name)).collect::<Result<_, _>>()?;
            Ok(Member {
                names,
                print: Print::of(&saved.code),
                code: saved.code,
                seats: saved.seats,
                visit: Err(Instant::now()),
            })
        };
        let mut commands =
            house.plan.bots.iter().filter(|bot| matches!(bot, Bot::Exec(_))).cloned();
        let bots = saved.bots.iter().filter_map(|kind| {
            kind.parse::<Kind>().map(Bot::BuiltIn).ok().or_else(|| commands.next())
        });
        let members = saved.members.into_iter().map(member).collect::<Result<_, String>>()?;
        let mut room = Self { members, bots: bots.collect(), hints: saved.hints, ..self };
        if let Some(game) = saved.game {
            let (resumed, seed) = (Resumed::open(&game.record)?, Seed::parse(&game.seed)?);
            if resumed.record.header.hash != Some(seed.hash()) {
                return Err(format!("{} is not this table's game", text::path(&game.record)));
            }
            let bots = seat_bots(&resumed.record.header, &house.plan.bots)?;
            let (mut record, saver, torn) = resumed.begin()?;
            let revealed = record.header.seed.replace(seed).is_some();
            let first = record.reveal().filter(|_| !revealed).unwrap_or_default();
            room.deal(house, record, Ok(saver), bots, &first, torn.then_some(Notice::HalfWritten));
        }
        Ok(room)
    }

    pub fn saved(&self) -> SavedTable {
        let member = |member: &Member| SavedMember {
            names: member.names.clone(),
            code: member.code.clone(),
            seats: member.seats,
        };
        SavedTable {
            format: 1,
            members: self.members.iter().map(member).collect(),
            bots: self.bots.iter().map(|bot| bot.word().to_owned()).collect(),
            hints: self.hints,
            game: self.game.as_ref().and_then(|game| {
                let record = std::path::absolute(game.session.lock().path()?).ok()?;
                Some(SavedGame { record, seed: game.seed.to_string() })
            }),
        }
    }

    pub fn place(&self, waker: &Waker) -> Option<usize> {
        self.members.iter().position(|member| member.is(waker))
    }

    /// Who runs the table: its host, or while the host is long away, the first person present.
    pub fn leader(&self, house: &House) -> usize {
        let long_away = |member: &Member| {
            member.visit.as_ref().is_err_and(|since| since.elapsed() >= house.waits.away)
        };
        let present = || self.members.iter().position(|member| member.visit.is_ok());
        self.members.first().filter(|host| long_away(host)).and_then(|_| present()).unwrap_or(0)
    }

    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.session.lock().is_over())
    }

    /// If nobody is here, since when.
    pub fn deserted(&self) -> Option<Instant> {
        self.members
            .iter()
            .map(|member| member.visit.as_ref().err().copied())
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .max()
    }

    pub fn wake(&self) {
        self.members.iter().flat_map(|member| &member.visit).for_each(Waker::wake);
    }

    /// Tells the table, and the log.
    pub fn announce(&mut self, news: Notice) {
        self.log.event(&format!("table {}: {}", self.number, words::notice(&news)));
        match &self.game {
            Some(game) => game.session.update(|live| live.note(news)),
            None => self.talk.push_back(news),
        }
        self.talk.drain(..self.talk.len().saturating_sub(TALK));
    }

    pub fn admit(&mut self, names: Vec<String>, waker: &Waker) -> Result<(), Denial> {
        if self.members.len() >= MAX_MEMBERS {
            return Err(Denial::TableFull(MAX_MEMBERS));
        }
        let seated = self
            .game
            .as_ref()
            .map(|game| game.session.lock().record().names().map(String::from).collect::<Vec<_>>());
        let mut taken =
            self.members.iter().flat_map(|member| &member.names).chain(seated.iter().flatten());
        if let Some(name) =
            taken.find(|taken| names.iter().any(|name| name.to_lowercase() == taken.to_lowercase()))
        {
            return Err(Denial::NameTaken(name.clone()));
        }
        let code = code::generate().map_err(Denial::Failed)?;
        let member = Member {
            names,
            print: Print::of(&code),
            code,
            seats: Seats::default(),
            visit: Ok(waker.clone()),
        };
        let news =
            if self.game.is_some() { Notice::Watches } else { Notice::SitsDown }(member.name());
        self.members.push(member);
        self.announce(news);
        Ok(())
    }

    pub fn set_presence(&self, seats: Seats, presence: Presence) {
        if let Some(game) = &self.game {
            game.session.update(|live| live.set_presence(seats, presence));
        }
    }

    /// Sends away a guest, or before a game an AI, named by `who` or numbered as in the list.
    pub fn remove(&mut self, who: &str, by: usize) -> Result<(), Denial> {
        let who = text::clean(who).to_lowercase();
        let names: Vec<String> = self
            .members
            .iter()
            .map(Member::name)
            .chain(self.bot_names().into_iter().filter(|_| self.game.is_none()))
            .collect();
        let number = who.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let numbered = number.and_then(|number| match self.game {
            Some(_) => self.members.iter().position(|member| member.seats.has(number)),
            None => (number < names.len()).then_some(number),
        });
        // The start of a name will do, if only one begins so.
        let mut begun = (0..names.len())
            .filter(|at| !who.is_empty() && names[*at].to_lowercase().starts_with(&who));
        let only = begun.next().filter(|_| begun.next().is_none());
        let place = names.iter().position(|name| name.to_lowercase() == who).or(numbered).or(only);
        match place.ok_or(Denial::NoSuchGuest(who))? {
            place if place >= self.members.len() => {
                drop(self.bots.remove(place - self.members.len()))
            }
            place if place == by => return Err(Denial::RemovingOneself),
            // A stand-in could otherwise take the table from a host who has only dropped.
            _ if by != 0 && self.game.is_some() => {
                return Err(Denial::OnlyStandingIn);
            }
            place => {
                let member = self.members.remove(place);
                self.set_presence(member.seats, Presence::Removed);
                self.announce(Notice::Removed(member.name()));
                member.visit.iter().for_each(Waker::wake);
            }
        }
        Ok(())
    }

    pub fn bot_names(&self) -> Vec<String> {
        let people: Vec<String> =
            self.members.iter().flat_map(|member| member.names.clone()).collect();
        let seats = Plan { people, bots: self.bots.clone(), ..Plan::default() }.seats();
        seats.into_iter().filter(|seat| seat.bot.is_some()).map(|seat| seat.name).collect()
    }

    pub fn add_bot(&mut self, kind: &str) -> Result<(), Denial> {
        if self.members.iter().map(|member| member.names.len()).sum::<usize>() + self.bots.len()
            >= MAX_SEATS
        {
            return Err(Denial::NoSeatLeft);
        }
        // Only a kind is read here, never a command.
        let kind = if kind.trim().is_empty() {
            Kind::Todd
        } else {
            kind.parse().map_err(|unknown| Denial::Unreadable(format!("{unknown}")))?
        };
        self.bots.push(Bot::BuiltIn(kind));
        Ok(())
    }

    /// Seats as many as there is room for, and begins. `path` is where the host wants the record.
    pub fn start(&mut self, house: &House, path: Option<PathBuf>) -> Result<(), Denial> {
        let (mut people, mut seats) = (Vec::new(), Vec::new());
        for member in &self.members {
            let fits = people.len() + member.names.len() + self.bots.len() <= MAX_SEATS;
            let first = people.len();
            people.extend(member.names.iter().filter(|_| fits).cloned());
            seats.push((first..people.len()).collect());
        }
        let first = self.series.first(&house.plan.first);
        let plan = Plan { people, bots: self.bots.clone(), first, ..house.plan.clone() };
        if plan.seats().len() < 2 {
            return Err(Denial::TooFewSeats);
        }
        let mut record = plan.record(None).map_err(Denial::Failed)?;
        record.header.hash = record.header.seed.map(|seed| seed.hash());
        let saver = match path {
            Some(path) => archive::create_at(&path),
            None => Ok(archive::create(&house.games)),
        };
        self.members.iter_mut().zip(seats).for_each(|(member, seats)| member.seats = seats);
        self.log.event(&format!(
            "table {}: a game begins: {}",
            self.number,
            record.names().collect::<Vec<_>>().join(", ")
        ));
        let (header, warning) = (record.header.lines(), Notice::long_game(&plan.rules));
        self.deal(house, record, saver, plan.seat_bots(), &header, warning);
        Ok(())
    }

    /// Starts the session. `first` is written to the record before anything else.
    fn deal(
        &mut self,
        house: &House,
        record: Record,
        saver: Result<Saver, FileError>,
        bots: Vec<Option<Bot>>,
        first: &str,
        notice: Option<Notice>,
    ) {
        let Some(seed) = record.header.seed else { return };

        let (log, stale, number) = (self.log.clone(), self.stale.clone(), self.number);
        let hear = move |tidings: Tidings| match tidings {
            Tidings::Won(winner) => log.event(&format!("table {number}: {winner} wins")),
            Tidings::Resaved => _ = stale.send(number),
        };
        let mut live = Live::new(record)
            .at_speed(house.speed)
            .in_series(self.series.clone())
            .saved(saver, first)
            .hosted(house.waits, hear);
        live.note(Notice::Sealed(seed.hash()));
        live.note(notice);
        // A seat that no member has is that of a guest who was removed.
        live.set_presence(live.header().people().collect(), Presence::Removed);
        for member in &self.members {
            live.set_presence(
                member.seats,
                member
                    .visit
                    .as_ref()
                    .map_or_else(|since| Presence::Away(*since), |_| Presence::Here),
            );
        }
        self.talk.clear();
        self.game = Some(Hosted {
            session: Session::start(live, bots, house.terms),
            hash: seed.hash(),
            seed,
        });
    }
}

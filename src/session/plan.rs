//! The choices that make a new game.

use crate::ai::{Bot, Kind};
use crate::record::{Header, Record, Seat};
use crate::rules::{Points, Rules};
use crate::table::Seed;
use crate::text::{MAX_NAME, capital, io_reason};

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub people: Vec<String>,
    pub bots: Vec<Bot>,
    pub rules: Rules,
    /// The preset or the file that the rules came from.
    pub rules_name: String,
    pub gods: bool,
    pub manual: bool,
    /// The scorepad of a game begun on paper.
    pub scores: Option<Vec<Points>>,
    pub marked_in: Option<Vec<bool>>,
}

/// One person against the strongest AI.
impl Default for Plan {
    fn default() -> Self {
        Self {
            people: vec![Self::unnamed(0)],
            bots: vec![Bot::BuiltIn(Kind::Todd)],
            rules: Rules::default(),
            rules_name: "original".into(),
            gods: false,
            manual: false,
            scores: None,
            marked_in: None,
        }
    }
}

impl Plan {
    /// The name of a person who has not given one.
    pub fn unnamed(seat: usize) -> String {
        format!("Player {}", seat + 1)
    }

    /// People first, then AIs. A name that is taken gets a number.
    pub fn seats(&self) -> Vec<Seat> {
        let bots = self.bots.iter().map(|bot| {
            let name =
                if let Bot::BuiltIn(kind) = bot { capital(kind.word()) } else { "Bot".into() };
            Seat { name, bot: Some(bot.word().into()) }
        });
        let mut seats: Vec<Seat> = Vec::new();
        for mut seat in self.people.iter().map(Seat::person).chain(bots) {
            let stem: String = seat.name.chars().take(MAX_NAME - 3).collect();
            for number in 2.. {
                if seats.iter().all(|other| other.name != seat.name) {
                    break;
                }
                seat.name = format!("{} {number}", stem.trim_end());
            }
            seats.push(seat);
        }
        seats
    }

    /// Who plays each seat, if not a person.
    pub fn seat_bots(&self) -> Vec<Option<Bot>> {
        self.people.iter().map(|_| None).chain(self.bots.iter().cloned().map(Some)).collect()
    }

    /// The header, without a seed or a date.
    pub fn header(&self) -> Header {
        // On paper, whoever has a score is nearly always in.
        let scored =
            self.scores.as_ref().map(|scores| scores.iter().map(|score| *score > 0).collect());
        Header {
            gods: self.gods,
            manual: self.manual,
            scores: self.scores.clone(),
            marked_in: self.marked_in.clone().or(scored),
            ..Header::new(self.rules.clone(), self.seats())
        }
    }

    /// Why this makes no game, if it does not.
    pub fn check(&self) -> Result<(), String> {
        self.header().start().map(drop)
    }

    /// A game that begins now, with fresh dice unless a seed is given.
    pub fn record(&self, seed: Option<Seed>) -> Result<Record, String> {
        let seed = seed
            .map_or_else(Seed::random, Ok)
            .map_err(|error| format!("no random numbers: {}", io_reason(&error)))?;
        let date = jiff::Zoned::now().strftime("%Y-%m-%d %H:%M:%S").to_string();
        Record::new(Header { seed: Some(seed), date: Some(date), ..self.header() })
    }
}

/// Who plays each seat of a saved game. A record names no command, so `exec` seats take theirs,
/// in order, from those in `given`.
pub(crate) fn seat_bots(header: &Header, given: &[Bot]) -> Result<Vec<Option<Bot>>, String> {
    let mut commands = given.iter().filter(|bot| matches!(bot, Bot::Exec(_))).cloned();
    let bot = |seat: &Seat| {
        match seat.bot.as_deref() {
        None => Ok(None),
        Some(kind) if kind == "exec" || kind.starts_with("exec:") => commands.next().map(Some).ok_or_else(|| {
            format!("{} is a program, and a record never runs one: give its command again with --ai exec:COMMAND", seat.name)
        }),
        Some(kind) => kind.parse::<Kind>().map(|kind| Some(Bot::BuiltIn(kind))).map_err(|unknown| unknown.to_string()),
    }
    };
    header.seats.iter().map(bot).collect()
}

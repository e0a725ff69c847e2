//! The choices that make a new game.

mod series;

use itertools::Itertools;

use crate::ai::{Bot, Kind, UnknownKind};
use crate::record::{DiceMode, Header, Occupant, Record, StartError};
use crate::rules::{Rules, Score, Seat, Settings};
use crate::table::{NoRandomness, Seed};
use crate::text::{MAX_NAME, NameError, capital, is_same, list, quote};
pub(crate) use series::Series;

/// Why a game cannot be set up, or its players cannot be seated again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetupError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Seed(#[from] NoRandomness),
    #[error(transparent)]
    Kind(#[from] UnknownKind),
    #[error("{} is not playing; give {}, or random", quote(name), list(players, "or"))]
    FirstNotPlaying { name: String, players: Vec<String> },
    #[error(
        "{0} is a program, and a record never runs one: give its command again with --ai exec:COMMAND"
    )]
    NoCommand(String),
}

/// Who throws first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum First {
    /// The first seat.
    #[default]
    Usual,
    Random,
    /// The player with this name. If they are not at the table, the first seat throws first.
    Named(String),
}

impl First {
    /// Reads a name, or `random`.
    pub fn parse(text: &str) -> Result<Self, NameError> {
        let name = crate::text::name(text)?;
        Ok(if name == "random" { Self::Random } else { Self::Named(name) })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GameSetup {
    pub people: Vec<String>,
    pub bots: Vec<Bot>,
    /// The AIs' places in the order of play, counted from 0. Any other AIs sit after the people.
    pub bot_places: Vec<usize>,
    pub rules: Rules,
    /// The name or the path that the rules came from.
    pub rules_name: String,
    pub first: First,
    pub gods: bool,
    pub dice: DiceMode,
    /// The scorepad of a game begun on paper.
    pub scores: Option<Vec<Score>>,
    pub marked_in: Option<Vec<bool>>,
    /// The winner of each earlier game of the series.
    pub series: Vec<String>,
}

/// One person against the strongest AI.
impl Default for GameSetup {
    fn default() -> Self {
        Self {
            people: vec![Self::unnamed(0)],
            bots: vec![Bot::BuiltIn(Kind::Todd)],
            bot_places: Vec::new(),
            rules: Rules::default(),
            rules_name: "original".into(),
            first: First::Usual,
            gods: false,
            dice: DiceMode::Auto,
            scores: None,
            marked_in: None,
            series: Vec::new(),
        }
    }
}

impl GameSetup {
    /// A setup with the rules of a game and its players as they sit now. `began_with` is the bot that each
    /// seat had when the game was opened.
    pub fn like(record: &Record, began_with: &[Option<Bot>]) -> Self {
        let (header, seats) = (&record.header, || record.game().scorepad().in_order());
        let bots: Vec<Option<Bot>> =
            seats().map(|seat| bot_in_seat(header, began_with, seat)).collect();
        Self {
            people: seats()
                .filter(|seat| header.is_person(*seat))
                .map(|seat| header.name(seat).to_owned())
                .collect(),
            bot_places: bots.iter().positions(Option::is_some).collect(),
            bots: bots.into_iter().flatten().collect(),
            rules: reseated(&header.rules, seats()),
            gods: header.gods,
            dice: header.dice,
            ..Self::default()
        }
    }

    /// Takes a person's seat away, and keeps the order of the rest. A first throw that was theirs passes on.
    pub fn remove_person(&mut self, name: &str) {
        let (seats, Some(seat)) = (self.seats(), self.seat_named(name)) else { return };
        if matches!(&self.first, First::Named(first) if is_same(first, name)) {
            self.first = First::Named(seats[(seat.index() + 1) % seats.len()].name.clone());
        }
        self.rules = reseated(&self.rules, Seat::all(seats.len()).filter(|other| *other != seat));
        self.people.retain(|person| !is_same(person, name));
        self.bot_places.iter_mut().for_each(|place| *place -= usize::from(*place > seat.index()));
    }

    /// If someone else has the new name, the two are one person, who needs only one seat.
    pub fn rename_person(&mut self, old: &str, new: &str) {
        if !is_same(old, new) && self.people.iter().any(|name| is_same(name, new)) {
            return self.remove_person(old);
        }
        let first = if let First::Named(name) = &mut self.first { Some(name) } else { None };
        self.people
            .iter_mut()
            .chain(first)
            .filter(|name| is_same(name, old))
            .for_each(|name| new.clone_into(name));
    }

    /// Drops the scores and the marks that were copied from paper.
    pub fn clear_scorepad(&mut self) {
        (self.scores, self.marked_in) = (None, None);
    }

    /// The name of a person who has not given one.
    pub fn unnamed(index: usize) -> String {
        format!("Player {}", index + 1)
    }

    /// The name of whoever sits at the keyboard.
    pub fn person(&self) -> String {
        self.people.first().cloned().unwrap_or_else(|| Self::unnamed(0))
    }

    /// Puts something for each person and for each AI into the order of play.
    fn in_order<T>(
        &self,
        people: impl IntoIterator<Item = T>,
        bots: impl IntoIterator<Item = T>,
    ) -> Vec<T> {
        let (mut people, mut bots) = (people.into_iter(), bots.into_iter());
        let next = |place| match self.bot_places.contains(&place) {
            true => bots.next().or_else(|| people.next()),
            false => people.next().or_else(|| bots.next()),
        };
        (0..).map_while(next).collect()
    }

    /// In the order of play. A name that is taken gets a number, and people have the first claim.
    pub fn seats(&self) -> Vec<Occupant> {
        let mut seats: Vec<Occupant> = Vec::new();
        for seat in self.people.iter().map(Occupant::person).chain(self.bots.iter().map(occupant)) {
            seats.push(numbered_apart(seat, &seats));
        }
        let bots = seats.split_off(self.people.len());
        self.in_order(seats, bots)
    }

    fn seat_named(&self, name: &str) -> Option<Seat> {
        let seats = self.seats();
        Seat::all(seats.len()).find(|seat| is_same(&seats[*seat].name, name))
    }

    /// Fails if `first` names someone who is not at the table.
    pub fn check_first(&self, first: &First) -> Result<(), SetupError> {
        match first {
            First::Named(name) if self.seat_named(name).is_none() => {
                let players = self.seats().into_iter().map(|seat| seat.name).collect();
                Err(SetupError::FirstNotPlaying { name: name.clone(), players })
            }
            _ => Ok(()),
        }
    }

    /// Whoever is named to throw first, if they are not at the table.
    pub fn absent_first(&self) -> Option<&str> {
        let First::Named(name) = &self.first else { return None };
        self.seat_named(name).is_none().then_some(name)
    }

    /// The bot in each seat, or `None` for a person.
    pub fn seat_bots(&self) -> Vec<Option<Bot>> {
        self.in_order(self.people.iter().map(|_| None), self.bots.iter().cloned().map(Some))
    }

    /// The header, without a seed or a date.
    pub fn header(&self) -> Header {
        // Unless told otherwise, assume that everyone with a positive score is "in", as is nearly always
        // true.
        let scored =
            self.scores.as_ref().map(|scores| scores.iter().map(|score| *score > 0).collect());
        Header {
            first: if let First::Named(name) = &self.first {
                self.seat_named(name).unwrap_or(Seat::FIRST)
            } else {
                Seat::FIRST
            },
            gods: self.gods,
            dice: self.dice,
            scores: self.scores.clone(),
            marked_in: self.marked_in.clone().or(scored),
            series: self.series.clone(),
            ..Header::new(self.rules.clone(), self.seats())
        }
    }

    /// Checks that a game can start from this setup.
    pub fn check(&self) -> Result<(), SetupError> {
        Ok(self.header().start().map(drop)?)
    }

    /// A game that begins now, with fresh dice unless a seed is given.
    pub fn record(&self, seed: Option<Seed>) -> Result<Record, SetupError> {
        let mut header = self.header().begun_now(seed)?;
        if let (First::Random, Some(seed)) = (&self.first, header.seed) {
            // Use a hash of the seed, so that the choice reveals nothing about the dice.
            let seats = header.all_seats().count().max(1) as u64;
            header.first = Seat::new((seed.child(0).number() % seats) as usize);
        }
        Ok(Record::new(header)?)
    }
}

/// The rules for a game whose players had `seats` before, in this order. Each keeps their head start.
fn reseated(rules: &Rules, seats: impl Iterator<Item = Seat>) -> Rules {
    let old = &rules.settings().head_start;
    if old.is_empty() {
        return rules.clone();
    }
    let head_start = seats.map(|seat| old.get(seat.index()).copied().unwrap_or(0)).collect();
    Rules::new(Settings { head_start, ..rules.settings().clone() })
        .unwrap_or_else(|_| rules.clone())
}

/// An AI under its usual name.
pub(crate) fn occupant(bot: &Bot) -> Occupant {
    let name = if let Bot::BuiltIn(kind) = bot { capital(kind.word()) } else { "Bot".into() };
    Occupant { name, bot: Some(bot.word().into()) }
}

/// Adds a number to a name that one of the `others` has.
pub(crate) fn numbered_apart(mut seat: Occupant, others: &[Occupant]) -> Occupant {
    let stem: String = seat.name.chars().take(MAX_NAME - 3).collect();
    for number in 2.. {
        if others.iter().all(|other| !is_same(&other.name, &seat.name)) {
            break;
        }
        seat.name = format!("{} {number}", stem.trim_end());
    }
    seat
}

/// The bot that has a seat now. Only a built-in one can have come since the game was opened with `began_with`.
pub(crate) fn bot_in_seat(header: &Header, began_with: &[Option<Bot>], seat: Seat) -> Option<Bot> {
    let kind = header.seats[seat].bot.as_ref()?;
    kind.parse().ok().map(Bot::BuiltIn).or_else(|| began_with.get(seat.index())?.clone())
}

/// The bot in each seat of a saved game, or `None` for a person. A record does not store commands, so the
/// `exec` seats take theirs from `given`, in order.
pub(crate) fn seat_bots(header: &Header, given: &[Bot]) -> Result<Vec<Option<Bot>>, SetupError> {
    let mut commands = given.iter().filter(|bot| matches!(bot, Bot::Exec(_))).cloned();
    let bot = |seat: &Occupant| match seat.bot.as_deref() {
        None => Ok(None),
        Some(kind) if kind == "exec" || kind.starts_with("exec:") => {
            commands.next().map(Some).ok_or_else(|| SetupError::NoCommand(seat.name.clone()))
        }
        Some(kind) => Ok(Some(Bot::BuiltIn(kind.parse::<Kind>()?))),
    };
    header.seats.iter().map(bot).collect()
}

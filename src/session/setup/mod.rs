//! The choices that make a new game.

mod entrant;
mod programs;
mod series;

use itertools::Itertools;

use crate::ai::{Bot, Kind, UnknownKind};
use crate::house;
use crate::record::{DiceMode, GameId, Header, MAX_SERIES, Occupant, Record, StartError};
use crate::rules::{Rules, Score, Seat, Settings};
use crate::store::saved_rules;
use crate::table::{NoRandomness, Seed};
use crate::text::{NameError, is_same, list, quote};
pub(crate) use entrant::{Entrant, EntrantId, seated};
pub(crate) use programs::Programs;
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
    /// In the order of play.
    pub seats: Vec<Entrant>,
    pub rules: Rules,
    /// The name or the path that the rules came from.
    pub rules_name: String,
    pub first: First,
    pub gods: bool,
    pub dice: DiceMode,
    /// The scorepad of a game begun on paper.
    pub scores: Option<Vec<Score>>,
    pub marked_in: Option<Vec<bool>>,
    /// The earlier games of the series.
    pub series: Series,
    /// The last of those, if the league is to decide who won them.
    pub follows: Option<GameId>,
}

/// One person against the strongest AI.
impl Default for GameSetup {
    fn default() -> Self {
        Self {
            seats: vec![Entrant::person(Self::unnamed(0)), Entrant::ai(Bot::BuiltIn(Kind::Todd))],
            rules: Rules::default(),
            rules_name: "original".into(),
            first: First::Usual,
            gods: false,
            dice: DiceMode::Auto,
            scores: None,
            marked_in: None,
            series: Series::default(),
            follows: None,
        }
    }
}

impl GameSetup {
    /// The game that follows another: its rules, its players as they sit now, and its series. The first
    /// throw passes to the next seat.
    pub fn rematch(record: &Record, programs: &Programs) -> Self {
        let header = &record.header;
        let head_starts = &header.rules.settings().head_start;
        let entrant = |seat: Seat| Entrant {
            bot: programs.bot_in(header, seat),
            head_start: Some(head_starts.get(seat.index()).copied().unwrap_or(0)),
            ..Entrant::person(header.name(seat))
        };
        let pad = record.game().scorepad();
        Self {
            seats: pad.in_order().map(entrant).collect(),
            rules: header.rules.clone(),
            first: First::Named(header.name(pad.neighbour(header.first)).into()),
            gods: header.gods,
            dice: header.dice,
            series: Series::of(record),
            ..Self::default()
        }
    }

    /// This game, with the seats, the first throw and the series of another.
    pub fn with_players_of(self, other: Self) -> Self {
        Self { seats: other.seats, first: other.first, series: other.series, ..self }
    }

    /// What people call the rules: the name under which they are saved, or else the preset's that they match.
    pub fn rules_title(&self) -> &str {
        if saved_rules::is_saved(&self.rules_name) {
            &self.rules_name
        } else {
            house::name(&self.rules)
        }
    }

    /// The people's names.
    pub fn people(&self) -> Vec<String> {
        self.seats.iter().filter(|seat| seat.is_person()).map(|seat| seat.name.clone()).collect()
    }

    pub fn bots(&self) -> Vec<Bot> {
        self.seats.iter().filter_map(|seat| seat.bot.clone()).collect()
    }

    /// The AIs' places, as [`seated`] takes them. None are needed if the AIs all sit after the people.
    pub fn bot_places(&self) -> Vec<usize> {
        if self.seats.is_sorted_by_key(|seat| !seat.is_person()) {
            Vec::new()
        } else {
            self.seats.iter().positions(|seat| !seat.is_person()).collect()
        }
    }

    /// Seats other people among the same AIs.
    pub fn set_people(&mut self, people: Vec<String>) {
        self.seats = seated(people, self.bots(), &self.bot_places());
    }

    /// Leaves one AI, of this kind. It sits where the first one did.
    pub fn set_opponent(&mut self, kind: Kind) {
        let mut opponent = Entrant::ai(Bot::BuiltIn(kind));
        let place = self.seats.iter().position(|seat| !seat.is_person());
        opponent.head_start = place.and_then(|place| self.seats[place].head_start);
        self.seats.retain(Entrant::is_person);
        self.seats.insert(place.unwrap_or(self.seats.len()), opponent);
    }

    /// Takes a seat away, and keeps the order of the rest. A first throw that was its own passes on.
    pub fn remove_seat(&mut self, place: usize) {
        let occupants = self.occupants();
        if matches!(&self.first, First::Named(first) if is_same(first, &occupants[place].name)) {
            self.first = First::Named(occupants[(place + 1) % occupants.len()].name.clone());
        }
        self.seats.remove(place);
    }

    pub fn remove_person(&mut self, name: &str) {
        if let Some(place) = self.seats.iter().position(|seat| seat.is_person_called(name)) {
            self.remove_seat(place);
        }
    }

    pub fn has_person(&self, name: &str) -> bool {
        self.seats.iter().any(|seat| seat.is_person_called(name))
    }

    /// If someone else has the new name, the two are one person, who needs only one seat.
    pub fn rename_person(&mut self, old: &str, new: &str) {
        if !is_same(old, new) && self.has_person(new) {
            return self.remove_person(old);
        }
        for seat in self.seats.iter_mut().filter(|seat| seat.is_person_called(old)) {
            seat.name = new.into();
        }
        if matches!(&self.first, First::Named(first) if is_same(first, old)) {
            self.first = First::Named(new.into());
        }
    }

    /// Drops the scores and the marks that were copied from paper.
    pub fn clear_scorepad(&mut self) {
        self.scores = None;
        self.marked_in = None;
    }

    /// The name of a person who has not given one.
    pub fn unnamed(index: usize) -> String {
        format!("Player {}", index + 1)
    }

    /// The name of whoever sits at the keyboard.
    pub fn person(&self) -> String {
        self.people().into_iter().next().unwrap_or_else(|| Self::unnamed(0))
    }

    /// The seats as a record would have them. A name that is taken gets a number, and people have the
    /// first claim.
    pub fn occupants(&self) -> Vec<Occupant> {
        let people_first: Vec<usize> =
            (0..self.seats.len()).sorted_by_key(|place| !self.seats[*place].is_person()).collect();
        let mut named = Vec::new();
        for place in &people_first {
            named.push(self.seats[*place].occupant_among(&named));
        }
        let in_order = people_first.into_iter().zip(named).sorted_by_key(|(place, _)| *place);
        in_order.map(|(_, occupant)| occupant).collect()
    }

    fn seat_named(&self, name: &str) -> Option<Seat> {
        let seats = self.occupants();
        Seat::all(seats.len()).find(|seat| is_same(&seats[*seat].name, name))
    }

    /// Fails if `first` names someone who is not at the table.
    pub fn check_first(&self, first: &First) -> Result<(), SetupError> {
        match first {
            First::Named(name) if self.seat_named(name).is_none() => {
                let players = self.occupants().into_iter().map(|seat| seat.name).collect();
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

    pub fn programs(&self) -> Programs {
        let bots = Seat::all(self.seats.len()).zip(&self.seats);
        let programs = bots.filter_map(|(seat, entrant)| match &entrant.bot {
            Some(program @ Bot::Exec(_)) => Some((seat, program.clone())),
            Some(Bot::BuiltIn(_)) | None => None,
        });
        Programs(programs.collect())
    }

    /// Rules give head starts by the order of the seats, but in a series each player keeps their own.
    fn rules_as_seated(&self) -> Rules {
        let settings = self.rules.settings();
        let is_rematch = self.seats.iter().any(|seat| seat.head_start.is_some());
        if settings.head_start.is_empty() || !is_rematch {
            return self.rules.clone();
        }
        let head_start = self.seats.iter().map(|seat| seat.head_start.unwrap_or(0)).collect();
        Rules::new(Settings { head_start, ..settings.clone() })
            .unwrap_or_else(|_| self.rules.clone())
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
            series: self.series.winners.iter().tail(MAX_SERIES).cloned().collect(),
            follows: self.follows,
            ..Header::new(self.rules_as_seated(), self.occupants())
        }
    }

    /// Checks that a game can start from this setup.
    pub fn check(&self) -> Result<(), SetupError> {
        self.header().start()?;
        Ok(())
    }

    /// A game that begins now, with fresh dice unless a seed is given.
    pub fn record(&self, seed: Option<Seed>) -> Result<Record, SetupError> {
        let mut header = self.header().begun_now(seed)?;
        if self.first == First::Random
            && let Some(seed) = header.seed
        {
            // Use a hash of the seed, so that the choice reveals nothing about the dice.
            let seats = header.all_seats().count().max(1) as u64;
            header.first = Seat::new((seed.child(0).number() % seats) as usize);
        }
        Ok(Record::new(header)?)
    }
}

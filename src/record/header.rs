//! A record's header: the rules, the players and the starting position.

use super::StartError;
use super::identity::GameId;
use super::occupant::{Arrival, Occupant, SetAside};
use crate::rules::{Game, Rules, Score, Scorepad, Seat, SeatSet};
use crate::table::{NoRandomness, Seed, View};
use crate::text::{Date, DateTime, find_name, parse_time};

/// Who throws the people's dice. An AI's are always the program's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "program", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum DiceMode {
    /// The program throws
    #[default]
    Auto,
    /// People throw real dice, and type the faces
    Manual,
    /// People throw real dice, and type only each turn's points
    Scorepad,
}

impl DiceMode {
    pub fn is_real(self) -> bool {
        self != Self::Auto
    }

    /// A mode for a property test. Half of all seeds have the program throw.
    #[cfg(test)]
    pub fn by_seed(seed: u64) -> Self {
        use DiceMode::*;
        [Scorepad, Auto, Manual, Auto, Auto, Manual][seed as usize % 6]
    }
}

/// The lines of a record that come before its moves, with the seats as they are now.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// `None` in a record that was typed, or saved by version 1.0.0.
    pub id: Option<GameId>,
    pub rules: Rules,
    pub seats: Vec<Occupant>,
    /// How the seats have changed since the start, in order.
    pub arrivals: Vec<Arrival>,
    /// Those who came after a win that a change has brought forward, the latest first.
    pub set_aside: Vec<SetAside>,
    /// The winner of each earlier game of the series.
    pub series: Vec<String>,
    /// The game of which this one is the rematch.
    pub follows: Option<GameId>,
    /// The scorepad at the start, if the game did not begin on a blank one.
    pub scores: Option<Vec<Score>>,
    pub marked_in: Option<Vec<bool>>,
    /// The seat that throws first.
    pub first: Seat,
    pub gods: bool,
    pub dice: DiceMode,
    /// Whether the seed deals duplicate dice, as it does in a daily game since version 2.0.0.
    pub is_duplicate: bool,
    pub seed: Option<Seed>,
    /// At a hosted table, the seed's hash. The seed itself is then written only at the end.
    pub hash: Option<String>,
    /// At a hosted table, the seats of those who joined over SSH. `None` if the record has no `guests` line.
    pub guests: Option<SeatSet>,
    pub date: Option<String>,
    /// How many of the first steps were copied from another game, and not played in this one.
    pub given: usize,
    pub daily: Option<Daily>,
    /// When the game was last won, in local time. Its line follows the moves.
    pub ended: Option<String>,
}

/// One attempt at the daily game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Daily {
    pub date: Date,
    /// Whether this is a retry. Only the first attempt counts.
    pub again: bool,
}

impl Daily {
    /// The seed depends only on the date, so everyone gets the same dice that day.
    pub fn seed(self) -> Seed {
        Seed::of_words(&format!("farkle daily {}", self.date))
    }
}

impl Header {
    pub fn new(rules: Rules, seats: Vec<Occupant>) -> Self {
        Self {
            id: None,
            rules,
            seats,
            arrivals: Vec::new(),
            set_aside: Vec::new(),
            series: Vec::new(),
            follows: None,
            scores: None,
            marked_in: None,
            first: Seat::FIRST,
            gods: false,
            dice: DiceMode::Auto,
            is_duplicate: false,
            seed: None,
            hash: None,
            guests: None,
            date: None,
            given: 0,
            daily: None,
            ended: None,
        }
    }

    /// Dates the header now, and gives it an id and `seed`, or a random seed if that is `None`.
    pub fn begun_now(self, seed: Option<Seed>) -> Result<Self, NoRandomness> {
        let seed = Seed::or_random(seed)?;
        let date = crate::text::local_time();
        Ok(Self { id: Some(GameId::random()?), seed: Some(seed), date: Some(date), ..self })
    }

    /// When the game began, if its `date` can be read.
    pub fn began_at(&self) -> Option<DateTime> {
        parse_time(self.date.as_ref()?)
    }

    /// Whether this is a daily game that was begun before its day.
    pub fn is_early_daily(&self) -> bool {
        self.daily.zip(self.began_at()).is_some_and(|(daily, began)| began.date() < daily.date)
    }

    pub fn is_scorepad(&self) -> bool {
        self.dice == DiceMode::Scorepad
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.seats[seat].name
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.seats[seat].bot.is_none()
    }

    /// If a hosted game's record has no `guests` line, every seat but the first is taken to be a guest.
    pub fn is_guest(&self, seat: Seat) -> bool {
        self.guests.map_or(self.hash.is_some() && seat != Seat::FIRST, |guests| guests.has(seat))
    }

    /// Finds a seat by its player's name, a prefix of the name, or its number.
    pub fn seat_called(&self, name: &str) -> Option<Seat> {
        let names: Vec<&str> = self.seats.iter().map(|seat| seat.name.as_str()).collect();
        find_name(&names, name, |seat| (seat < names.len()).then_some(seat)).map(Seat::new)
    }

    pub fn all_seats(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        Seat::all(self.seats.len())
    }

    /// The seats that people play.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.all_seats().filter(|seat| self.is_person(*seat))
    }

    /// The table before the first move, or why the header does not make a game.
    /// Call it only on a header with no `arrivals`.
    pub fn start(&self) -> Result<View, StartError> {
        if self.gods && self.dice.is_real() {
            return Err(StartError::GodsWithRealDice);
        }
        if self.gods && self.is_duplicate {
            return Err(StartError::GodsWithDuplicateDice);
        }
        let seats = self.seats.len();
        let mut game = Game::new(self.rules.clone(), seats)?;
        if self.scores.is_some() || self.marked_in.is_some() {
            let scores = self.scores.clone().unwrap_or_else(|| game.scorepad().scores().to_vec());
            let marks = self.marked_in.clone().unwrap_or_else(|| vec![false; seats]);
            if scores.len() != seats {
                return Err(StartError::Scores { given: scores.len(), seats });
            }
            if marks.len() != seats {
                return Err(StartError::Marks { given: marks.len(), seats });
            }
            let pad = Scorepad::new(&scores.into_iter().zip(marks).collect::<Vec<_>>())?;
            game = Game::from_scorepad(self.rules.clone(), pad)?;
        }
        if self.first.index() >= seats {
            return Err(StartError::NoSuchFirst { first: self.first, seats });
        }
        let by_hand = self.dice.is_real().then(|| self.people().collect());
        Ok(View::new(game.begun_by(self.first), self.gods, by_hand))
    }
}

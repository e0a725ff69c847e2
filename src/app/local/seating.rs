//! The seats of a game that is being set up, as a list that can be added to and rearranged.

use crate::ai::{Bot, Kind};
use crate::rules::MAX_SEATS;
use crate::setup::{First, GameSetup};
use crate::text::{self, NameError, is_same};

/// Stays with a seat when it is moved or renamed.
pub(super) type SeatId = usize;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sitter {
    Person(String),
    Ai(Bot),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum SeatingError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("{0} is playing already")]
    Taken(String),
    #[error("a table has at most {MAX_SEATS} seats")]
    Full,
}

pub(super) struct Seating {
    pub seats: Vec<(SeatId, Sitter)>,
    next_id: SeatId,
    /// The seat of an AI that is there only because its person had nobody else to play.
    stand_in: Option<SeatId>,
}

impl Seating {
    pub fn of(setup: &GameSetup) -> Self {
        let mut people = setup.people.iter().cloned().map(Sitter::Person);
        let sitters = setup
            .seat_bots()
            .into_iter()
            .filter_map(|bot| bot.map(Sitter::Ai).or_else(|| people.next()));
        let seats: Vec<(SeatId, Sitter)> = sitters.enumerate().collect();
        let ai = seats.iter().find(|seat| matches!(seat.1, Sitter::Ai(_))).map(|seat| seat.0);
        Self {
            next_id: seats.len(),
            stand_in: ai.filter(|_| setup.people.len() == 1 && seats.len() == 2),
            seats,
        }
    }

    /// Writes these seats into a setup. Whoever was to throw first stays so only if they are still there.
    pub fn apply_to(&self, setup: &mut GameSetup) {
        (setup.people, setup.bots, setup.bot_places) = Default::default();
        for (place, (_, sitter)) in self.seats.iter().enumerate() {
            match sitter {
                Sitter::Person(name) => setup.people.push(name.clone()),
                Sitter::Ai(bot) => {
                    setup.bots.push(bot.clone());
                    setup.bot_places.push(place);
                }
            }
        }
        if setup.absent_first().is_some() {
            setup.first = First::Usual;
        }
    }

    fn place(&self, id: SeatId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.0 == id)
    }

    fn insert(&mut self, place: usize, sitter: Sitter) -> Result<(), SeatingError> {
        if self.seats.len() >= MAX_SEATS {
            return Err(SeatingError::Full);
        }
        self.seats.insert(place, (self.next_id, sitter));
        self.next_id += 1;
        Ok(())
    }

    /// A name that no seat but `own` has.
    fn free_name(&self, typed: &str, own: Option<SeatId>) -> Result<String, SeatingError> {
        let name = text::name(typed)?;
        let mut others = self.seats.iter().filter(|seat| Some(seat.0) != own);
        match others.any(|seat| matches!(&seat.1, Sitter::Person(other) if is_same(other, &name))) {
            true => Err(SeatingError::Taken(name)),
            false => Ok(name),
        }
    }

    /// Seats a person after the other people, or in the place of one who has no name yet. Returns the
    /// AI that has left, if it was only standing in for a second person.
    pub fn add_person(&mut self, typed: &str) -> Result<Option<Bot>, SeatingError> {
        let person = Sitter::Person(self.free_name(typed, None)?);
        if let Some(unnamed) =
            self.seats.iter_mut().find(|seat| seat.1 == Sitter::Person(GameSetup::unnamed(0)))
        {
            unnamed.1 = person;
            return Ok(None);
        }
        let last = self.seats.iter().rposition(|seat| matches!(seat.1, Sitter::Person(_)));
        self.insert(last.map_or(0, |place| place + 1), person)?;
        let stand_in = self.stand_in.take_if(|_| last.is_some()).and_then(|id| self.remove(id));
        Ok(if let Some(Sitter::Ai(bot)) = stand_in { Some(bot) } else { None })
    }

    pub fn add_ai(&mut self, kind: Kind) -> Result<(), SeatingError> {
        self.stand_in = None;
        self.insert(self.seats.len(), Sitter::Ai(Bot::BuiltIn(kind)))
    }

    pub fn rename(&mut self, id: SeatId, typed: &str) -> Result<(), SeatingError> {
        self.set(id, Sitter::Person(self.free_name(typed, Some(id))?));
        Ok(())
    }

    /// An AI that has been chosen is no stand-in.
    pub fn set(&mut self, id: SeatId, sitter: Sitter) {
        self.stand_in.take_if(|stand_in| *stand_in == id);
        self.place(id).inspect(|place| self.seats[*place].1 = sitter);
    }

    pub fn remove(&mut self, id: SeatId) -> Option<Sitter> {
        Some(self.seats.remove(self.place(id)?).1)
    }

    /// Moves a seat one place earlier with -1, or later with 1.
    pub fn shift(&mut self, id: SeatId, step: isize) {
        if let Some(place) = self.place(id) {
            let other = place.saturating_add_signed(step).min(self.seats.len() - 1);
            self.seats.swap(place, other);
        }
    }
}

//! Adding to and rearranging the seats of a game that is being set up.

use crate::ai::{Bot, Kind};
use crate::rules::MAX_SEATS;
use crate::session::setup::{Entrant, EntrantId, GameSetup};
use crate::text::{self, NameError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum SeatingError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("{0} is playing already")]
    Taken(String),
    #[error("a table has at most {MAX_SEATS} seats")]
    Full,
}

/// A setup's seats, while a form changes them.
pub(super) struct SeatEditor<'a> {
    pub seats: &'a mut Vec<Entrant>,
    /// The AI that is there only because its person had nobody else to play.
    pub filler: &'a mut Option<EntrantId>,
}

/// The AI of a setup that is one person against one AI.
pub(super) fn filler(setup: &GameSetup) -> Option<EntrantId> {
    let ai = setup.seats.iter().find(|seat| !seat.is_person())?;
    (setup.people().len() == 1 && setup.seats.len() == 2).then_some(ai.id)
}

impl SeatEditor<'_> {
    fn place(&self, id: EntrantId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.id == id)
    }

    fn insert(&mut self, place: usize, entrant: Entrant) -> Result<(), SeatingError> {
        if self.seats.len() >= MAX_SEATS {
            return Err(SeatingError::Full);
        }
        self.seats.insert(place, entrant);
        Ok(())
    }

    /// A name that no seat but `own` has.
    fn free_name(&self, typed: &str, own: Option<EntrantId>) -> Result<String, SeatingError> {
        let name = text::name(typed)?;
        if self.seats.iter().any(|seat| Some(seat.id) != own && seat.is_person_called(&name)) {
            Err(SeatingError::Taken(name))
        } else {
            Ok(name)
        }
    }

    /// Seats a person after the other people, or in the place of one who has no name yet. Returns the
    /// AI that has left, if it was only filling in for a second person.
    pub fn add_person(&mut self, typed: &str) -> Result<Option<Entrant>, SeatingError> {
        let name = self.free_name(typed, None)?;
        let unnamed = GameSetup::unnamed(0);
        if let Some(seat) = self.seats.iter_mut().find(|seat| seat.is_person_called(&unnamed)) {
            seat.name = name;
            return Ok(None);
        }
        let last = self.seats.iter().rposition(Entrant::is_person);
        self.insert(last.map_or(0, |place| place + 1), Entrant::person(name))?;
        if last.is_some()
            && let Some(filler) = self.filler.take()
        {
            return Ok(self.remove(filler));
        }
        Ok(None)
    }

    pub fn add_ai(&mut self, kind: Kind) -> Result<(), SeatingError> {
        *self.filler = None;
        self.insert(self.seats.len(), Entrant::ai(Bot::BuiltIn(kind)))
    }

    pub fn rename(&mut self, id: EntrantId, typed: &str) -> Result<(), SeatingError> {
        self.set(id, Entrant::person(self.free_name(typed, Some(id))?));
        Ok(())
    }

    /// An AI that has been chosen is no longer a filler.
    pub fn set(&mut self, id: EntrantId, entrant: Entrant) {
        if *self.filler == Some(id) {
            *self.filler = None;
        }
        if let Some(place) = self.place(id) {
            self.seats[place] = Entrant { id, ..entrant };
        }
    }

    pub fn remove(&mut self, id: EntrantId) -> Option<Entrant> {
        Some(self.seats.remove(self.place(id)?))
    }

    /// Moves a seat one place earlier with -1, or later with 1.
    pub fn shift(&mut self, id: EntrantId, step: isize) {
        if let Some(place) = self.place(id) {
            let other = place.saturating_add_signed(step).min(self.seats.len() - 1);
            self.seats.swap(place, other);
        }
    }
}

//! Whoever is in a seat, and their coming to it.

use crate::rules::Seat;

/// The person or AI in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Occupant {
    pub name: String,
    /// The kind of AI, or `None` for a person. This is only a label: a record never holds a command to run.
    pub bot: Option<String>,
}

impl Occupant {
    pub fn person(name: impl Into<String>) -> Self {
        Self { name: name.into(), bot: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Participant {
    pub occupant: Occupant,
    /// Whether they play over SSH.
    pub is_guest: bool,
}

impl From<Occupant> for Participant {
    fn from(occupant: Occupant) -> Self {
        Self { occupant, is_guest: false }
    }
}

/// Someone's coming to a seat, with what is needed to take it back.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub step: usize,
    pub seat: Seat,
    /// Who had the seat until then. `None` for a new seat.
    pub former: Option<Participant>,
}

/// An arrival that does not count for now.
#[derive(Clone, Debug)]
pub(crate) struct SetAside {
    pub step: usize,
    pub seat: Seat,
    pub who: Participant,
}

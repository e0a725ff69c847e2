//! The identity of a player across games, for the statistics.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::record::{Header, Participant};
use crate::rules::Seat;
use crate::text::{capital, folded};

/// Tells apart players of one name: a person may be called Todd, and a guest may share a local player's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// A person at this machine.
    Local,
    /// A person who joined a hosted table over SSH.
    Guest,
    Ai,
}

/// Two ids are equal if their roles are equal and their names match by [`is_same`](crate::text::is_same).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "(String, Role)", into = "(String, Role)")]
pub(crate) struct PlayerId {
    pub name: String,
    pub role: Role,
    folded: String,
}

impl PlayerId {
    pub fn new(name: &str, role: Role) -> Self {
        Self { name: name.into(), role, folded: folded(name) }
    }

    pub fn in_seat(header: &Header, seat: Seat) -> Self {
        Self::of(&header.participant(seat))
    }

    /// All AIs of one kind are one player, whatever they were called at the table.
    pub fn of(who: &Participant) -> Self {
        match &who.occupant.bot {
            Some(kind) => Self::new(&capital(kind), Role::Ai),
            None if who.is_guest => Self::new(&who.occupant.name, Role::Guest),
            None => Self::new(&who.occupant.name, Role::Local),
        }
    }

    pub fn is_ai(&self) -> bool {
        self.role == Role::Ai
    }

    fn identity(&self) -> (&str, Role) {
        (&self.folded, self.role)
    }
}

impl From<(String, Role)> for PlayerId {
    fn from((name, role): (String, Role)) -> Self {
        Self::new(&name, role)
    }
}

impl From<PlayerId> for (String, Role) {
    fn from(who: PlayerId) -> Self {
        (who.name, who.role)
    }
}

impl PartialEq for PlayerId {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for PlayerId {}

impl Hash for PlayerId {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl Ord for PlayerId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for PlayerId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

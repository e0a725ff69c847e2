//! Everyone at a table as the waiting room lists them, and finding one of them by name or number.

use super::{Member, Room};
use crate::host::error::RoomError;
use crate::text;

/// A line of the waiting room's list.
pub(in crate::host) struct Listed {
    pub name: String,
    /// The index of the member. `None` for an AI.
    pub member: Option<usize>,
    /// The index among the next game's seats. `None` for a watcher.
    pub seat: Option<usize>,
}

impl Room {
    /// The names in the waiting room's list: the next game's seats, and then those who will watch it.
    pub fn waiting_list(&self) -> Vec<Listed> {
        let seated = self.setup.seats.iter().zip(self.setup.occupants()).enumerate();
        let seated = seated.map(|(seat, (entrant, occupant))| Listed {
            name: occupant.name,
            member: self.member_called(&entrant.name).filter(|_| entrant.is_person()),
            seat: Some(seat),
        });
        let mut list: Vec<Listed> = seated.collect();
        for (place, member) in self.members.iter().enumerate() {
            for name in member.names.iter().filter(|name| !self.setup.has_person(name)) {
                list.push(Listed { name: name.clone(), member: Some(place), seat: None });
            }
        }
        list
    }

    /// Whoever `who` means, by name or by number as listed on screen. Only before a game can it be an AI.
    pub(super) fn named(&self, who: &str) -> Result<Listed, RoomError> {
        let who = text::clean(who);
        let mut list = self.waiting_list();
        let names: Vec<&str> = list.iter().map(|listed| listed.name.as_str()).collect();
        let numbered = |number| match self.game {
            Some(_) => {
                let has_it =
                    |member: &Member| member.seats().iter().any(|seat| seat.index() == number);
                let place = self.members.iter().position(has_it)?;
                list.iter().position(|listed| listed.member == Some(place))
            }
            None => (number < names.len()).then_some(number),
        };
        let index = text::find_name(&names, &who, numbered).ok_or(RoomError::NoSuchGuest(who))?;
        Ok(list.swap_remove(index))
    }
}

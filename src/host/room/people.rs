//! Changing who plays in the middle of a hosted game, so that the seats and the members stay matched.

use super::Room;
use crate::app::Right;
use crate::host::error::{JoinError, RoomError};
use crate::record::{Participant, PeopleChange};
use crate::rules::Seat;
use crate::text::is_same;

impl Room {
    /// `by` is the index of the member who asks.
    pub fn change_people(&mut self, mut change: PeopleChange, by: usize) -> Result<(), RoomError> {
        self.role(by).check(Right::ChangePeople)?;
        let game = self.game.clone().ok_or(RoomError::NotBegun)?;
        let seated: Vec<String> = game.lock().record().names().map(String::from).collect();
        let comer = match &mut change {
            PeopleChange::Join { who, .. } | PeopleChange::Replace(_, who) => {
                self.member_for(who, &seated)?
            }
            PeopleChange::Rename(seat, name) => {
                let is_theirs =
                    self.member_called(name).is_some() && !is_same(name, &seated[*seat]);
                if is_theirs {
                    return Err(JoinError::NameTaken(name.clone()).into());
                }
                None
            }
            PeopleChange::SitOut(_)
            | PeopleChange::SitIn(_)
            | PeopleChange::Remove(_)
            | PeopleChange::EarlierWins { .. } => None,
        };
        game.update(|live| live.change_people(&change))?;
        self.log(change.line().trim_end());
        match change {
            PeopleChange::Join { who, .. } => self.give_seat(Seat::new(seated.len()), comer, who),
            PeopleChange::Replace(seat, who) => {
                let former = self.members.iter().position(|member| member.seats.has(seat));
                former.inspect(|place| {
                    self.members[*place].seats = self.members[*place].seats.without(seat)
                });
                self.give_seat(seat, comer, who);
                former.inspect(|place| self.release(*place, &seated[seat]));
            }
            PeopleChange::Rename(seat, name) => {
                let holders = self.members.iter_mut().filter(|member| member.seats.has(seat));
                let own = holders
                    .flat_map(|member| &mut member.names)
                    .find(|own| is_same(own, &seated[seat]));
                own.into_iter().for_each(|own| own.clone_from(&name));
                self.series.rename(&seated[seat], &name);
            }
            PeopleChange::SitOut(_)
            | PeopleChange::SitIn(_)
            | PeopleChange::Remove(_)
            | PeopleChange::EarlierWins { .. } => {}
        }
        // The host's name may have changed, which is no change of leader.
        self.last_leader = None;
        Ok(())
    }

    /// The member who would play for a newcomer, whose name and role are made to match. That is the
    /// watcher of that name, or else the person at the server's own keyboard. `None` for an AI.
    fn member_for(
        &self,
        who: &mut Participant,
        seated: &[String],
    ) -> Result<Option<usize>, RoomError> {
        let name = who.occupant.name.clone();
        match self.member_called(&name) {
            _ if seated.iter().any(|taken| is_same(taken, &name)) => {
                Err(JoinError::NameTaken(name).into())
            }
            Some(_) if who.occupant.bot.is_some() => Err(JoinError::NameTaken(name).into()),
            None if who.occupant.bot.is_some() => Ok(None),
            Some(place) if self.members[place].is_watching() && !self.is_owner(place) => {
                (who.occupant.name, who.is_guest) = (self.members[place].name(), true);
                Ok(Some(place))
            }
            None | Some(0) if self.is_owner(0) => Ok(Some(0)),
            _ => Err(RoomError::NoSuchWatcher(name)),
        }
    }

    fn give_seat(&mut self, seat: Seat, place: Option<usize>, who: Participant) {
        let Some(member) = place.map(|place| &mut self.members[place]) else { return };
        member.seats = member.seats.with(seat);
        member.names.extend((!member.is_called(&who.occupant.name)).then_some(who.occupant.name));
    }

    /// Someone whose seat has been taken over stays to watch, if they have a screen to themselves.
    fn release(&mut self, place: usize, name: &str) {
        let member = &mut self.members[place];
        if member.names.len() > 1 {
            member.names.retain(|own| !is_same(own, name));
        } else if !member.is_here() {
            self.unseat(place);
        }
    }
}

//! Changing who plays in the middle of a hosted game.
//!
//! The record says who has each seat, and a member says only which of the record's players they are. So a
//! change takes effect with the one line that the record gets, wherever the server is stopped.

use super::Room;
use crate::app::Right;
use crate::host::code::looks_like_a_code;
use crate::host::error::{JoinError, RoomError};
use crate::record::{Header, Participant, PeopleChange};
use crate::text::is_same;

impl Room {
    /// `by` is the index of the member who asks.
    pub fn change_people(&mut self, mut change: PeopleChange, by: usize) -> Result<(), RoomError> {
        self.role(by).check(Right::ChangePeople)?;
        let game = self.game.clone().ok_or(RoomError::NotBegun)?;
        let header = game.lock().header().clone();
        match &mut change {
            PeopleChange::Join { who, .. } | PeopleChange::Replace(_, who) => {
                if let Some(place) = self.member_for(who, &header)? {
                    // The file gets the tenure first. It counts only once the record has it too.
                    self.members[place].tenures.push(header.tenures().len());
                    self.keep_saved();
                }
            }
            PeopleChange::Rename(seat, name) => {
                if looks_like_a_code(name) {
                    return Err(RoomError::NameLikeCode);
                }
                if self.member_called(name).is_some() && !is_same(name, header.name(*seat)) {
                    return Err(JoinError::NameTaken(name.clone()).into());
                }
            }
            PeopleChange::SitOut(_)
            | PeopleChange::SitIn(_)
            | PeopleChange::Remove(_)
            | PeopleChange::EarlierWins { .. } => {}
        }
        let changed = game.update(|live| live.change_people(&change));
        self.follow_record();
        if let Err(refusal) = changed {
            // The file must lose any tenure that it has just got, or that would be the next newcomer's.
            self.keep_saved();
            return Err(refusal.into());
        }
        self.log(change.line().trim_end());
        self.drop_absent_watchers();
        // The host's name may have changed, which is no change of leader.
        self.last_leader = None;
        Ok(())
    }

    /// Gives every member the seats and the names that the game's record has for them.
    pub(super) fn follow_record(&mut self) {
        let tenures = self.game.as_ref().map(|game| game.lock().header().tenures());
        for member in &mut self.members {
            member.follow_record(tenures.as_deref().unwrap_or_default());
        }
    }

    /// Someone with no seat in the game has no place to come back to, unless it is their table.
    pub(super) fn drop_absent_watchers(&mut self) {
        for place in (1..self.members.len()).rev() {
            if self.members[place].seats().is_empty() && !self.members[place].is_here() {
                self.unseat(place);
            }
        }
    }

    /// The member who would play for a newcomer, whose name and role are made to match. That is the
    /// watcher of that name, or else the person at the server's own keyboard. `None` for an AI.
    fn member_for(
        &self,
        who: &mut Participant,
        header: &Header,
    ) -> Result<Option<usize>, RoomError> {
        let name = who.occupant.name.clone();
        match self.member_called(&name) {
            _ if header.seats.iter().any(|taken| is_same(&taken.name, &name)) => {
                Err(JoinError::NameTaken(name).into())
            }
            Some(_) if who.occupant.bot.is_some() => Err(JoinError::NameTaken(name).into()),
            None if who.occupant.bot.is_some() => Ok(None),
            Some(place) if self.members[place].is_watching() && !self.is_owner(place) => {
                who.occupant.name = self.members[place].name();
                who.is_guest = true;
                Ok(Some(place))
            }
            None | Some(0) if self.is_owner(0) => Ok(Some(0)),
            _ => Err(RoomError::NoSuchWatcher(name)),
        }
    }
}

//! What the people at a table see and hear of each other.

use std::time::Duration;

use super::{Member, Room};
use crate::app::{Right, RoomState};
use crate::host::error::RoomError;
use crate::rules::SeatSet;
use crate::session::{BellRequest, Notice};

/// The least time between two nudges of one person.
const NUDGE_INTERVAL: Duration = Duration::from_secs(10);

impl Room {
    pub fn room_state(&self, place: usize) -> RoomState {
        let invitation = &self.service.invitation;
        let role = self.role(place);
        let own_seats = self.members[place].seats();
        let banner = match &self.members[place] {
            _ if self.is_owner(place) && invitation.open => "hosting, open to the network".into(),
            _ if self.is_owner(place) => "hosting, loopback only".into(),
            member if member.seats().is_empty() => "watching".into(),
            member => {
                member.shown_code().map_or("a guest".into(), |code| format!("your code {code}"))
            }
        };
        // Pin the ssh command only during a game, since the waiting room already shows it at the top.
        let awaited = self.members.iter().find(|member| member.has_dropped());
        let pinned =
            awaited.filter(|_| role.may(Right::RunTable) && self.game.is_some()).map(|member| {
                Notice::Awaited {
                    name: member.name(),
                    command: invitation.command(&invitation.code),
                }
            });
        let request = self.request_for(place).map(|at| &self.join_requests[at]);
        let ring = request.filter(|request| request.rings).map(|request| &request.call);
        let call = ring.into_iter().chain(&self.members[place].call).max_by_key(|call| call.at);
        RoomState {
            banner,
            role,
            own_seats,
            seats: if role.may(Right::KeepScore) && self.is_scorepad() {
                SeatSet::ALL
            } else {
                own_seats
            },
            watchers: self
                .members
                .iter()
                .filter(|member| role.may(Right::ChangePeople) && member.is_watching())
                .map(Member::name)
                .collect(),
            pinned: request.map(|request| request.call.notice.clone()).or(pinned),
            chat_log: self.chat_log.clone(),
            call: call.cloned(),
        }
    }

    pub(super) fn is_scorepad(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.lock().header().is_scorepad())
    }

    /// Announces a notice to the table, and rings the bell of the member at `place`.
    pub(super) fn call(&mut self, place: usize, notice: Notice) {
        self.announce(notice.clone());
        self.members[place].call = Some(BellRequest { at: self.service.clock.now(), notice });
    }

    /// As [`Self::call`], at another member's request. Fails if members have rung this person too recently.
    pub(super) fn ask(&mut self, place: usize, notice: Notice) -> Result<(), RoomError> {
        let member = &self.members[place];
        let now = self.service.clock.now();
        if member
            .call
            .as_ref()
            .is_some_and(|call| call.notice.is_chat() && now < call.at + NUDGE_INTERVAL)
        {
            return Err(RoomError::JustCalled(member.name()));
        }
        self.call(place, notice);
        Ok(())
    }

    /// Rings the member who is named, or else whoever the table is waiting for.
    pub fn nudge(&mut self, by: usize, who: &str) -> Result<(), RoomError> {
        let seat =
            self.game.as_ref().filter(|_| self.is_playing()).map(|game| game.lock().game().seat());
        let place = match seat {
            _ if !who.is_empty() => self.named(who)?.member,
            Some(seat) => self.members.iter().position(|member| member.seats().has(seat)),
            None => self.leader(),
        };
        let is_here = |place: &usize| self.members.get(*place).is_some_and(Member::is_here);
        let place =
            place.filter(|place| *place != by && is_here(place)).ok_or(RoomError::NobodyToNudge)?;
        let name = self.members[by].name();
        let whom = self.members[place].name();
        self.ask(place, Notice::Nudge { name, whom })
    }
}

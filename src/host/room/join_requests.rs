//! Join requests. A visitor must be let in to take a member's seat by name, or to join a table from which
//! someone has been removed.

use std::time::{Duration, Instant};

use super::Room;
use crate::app::Right;
use crate::host::connection::Connection;
use crate::host::error::{JoinError, RoomError};
use crate::session::{BellRequest, Notice, Waker};
use crate::text::is_same;

/// How long a refused visitor must wait to ask again. Other requests ring no bell during that time.
const REFUSAL_COOLDOWN: Duration = Duration::from_secs(300);
/// The least time between two bells for join requests. Letting someone in ends the wait.
const BELL_INTERVAL: Duration = Duration::from_secs(60);

pub(super) struct JoinRequest {
    pub name: String,
    pub connection: Connection,
    pub call: BellRequest,
    /// Whether the request rings the bell. It is shown either way.
    pub rings: bool,
}

/// Rate limits that keep join requests from being a nuisance.
#[derive(Default)]
pub(super) struct JoinLimits {
    /// The requests that were refused, each with the time at which the refusal expires.
    refused: Vec<(JoinRequest, Instant)>,
    quiet_until: Option<Instant>,
}

impl Room {
    /// The connection of the member with this name. Ping it before [`Self::enter`], to learn if it is dead.
    pub fn connection_of(&self, name: &str) -> Option<Connection> {
        self.members[self.member_called(name)?].connection().cloned()
    }

    /// Seats a visitor, or queues a join request for them. Giving a member's name requests that member's
    /// seat, which is allowed only if the member is away or their connection has failed to answer a ping.
    pub fn enter(&mut self, name: &str, connection: &Connection) -> Result<(), JoinError> {
        let asks: fn(String) -> Notice = match self.member_called(name) {
            Some(place) if self.is_owner(place) => return Err(JoinError::NameTaken(name.into())),
            Some(place) if self.members[place].answers() => {
                return Err(JoinError::NameInUse(self.members[place].name()));
            }
            Some(_) => Notice::AsksForSeat,
            None if self.needs_approval => {
                self.has_room_for(name)?;
                Notice::AsksToJoin
            }
            None => return self.admit_guest(name, connection),
        };
        let now = self.service.clock.now();
        self.join_limits.refused.retain(|(_, until)| now < *until);
        let is_theirs = |request: &JoinRequest| {
            is_same(&request.name, name) || request.connection.waker.is(&connection.waker)
        };
        if let Some((_, until)) =
            self.join_limits.refused.iter().find(|(request, _)| is_theirs(request))
        {
            return Err(JoinError::StillRefused(*until - now));
        }
        let rings = self.join_limits.quiet_until.is_none_or(|until| until <= now);
        if rings {
            self.join_limits.quiet_until = Some(now + BELL_INTERVAL);
        }
        let notice = asks(name.into());
        self.service.log.repeatable(&format!(
            "table {}: {}",
            self.number,
            crate::app::words::notice(&notice)
        ));
        let call = BellRequest { at: now, notice };
        self.join_requests.push(JoinRequest {
            name: name.into(),
            connection: connection.clone(),
            call,
            rings,
        });
        Ok(())
    }

    fn admit_guest(&mut self, name: &str, connection: &Connection) -> Result<(), JoinError> {
        self.has_room_for(name)?;
        self.admit(vec![name.into()], connection)
    }

    /// The indices of the members who can answer a request. That is the table's leader, but when the host
    /// is absent, or the host's seat is the one requested, any other player can answer a request for a
    /// seat.
    fn answerers(&self, request: &JoinRequest) -> impl Iterator<Item = usize> {
        let claimed = self.member_called(&request.name);
        let has_host = claimed != Some(0)
            && self.members.first().is_some_and(|host| host.is_here() && !host.is_lent());
        (0..self.members.len()).filter(move |place| {
            let member = &self.members[*place];
            let may_answer = match claimed {
                Some(claimed) if !has_host => {
                    *place != claimed && self.role_by_seat(*place).may(Right::LetBackIn)
                }
                _ => self.role(*place).may(Right::RunTable),
            };
            member.is_here() && may_answer
        })
    }

    /// The index of the first join request that the member at `place` can answer.
    pub(super) fn request_for(&self, place: usize) -> Option<usize> {
        self.join_requests
            .iter()
            .position(|request| self.answerers(request).any(|other| other == place))
    }

    /// The names of those who can answer this visitor's join request, or `None` if the visitor has no
    /// request.
    pub fn asked_by(&self, waker: &Waker) -> Option<Vec<String>> {
        let request =
            self.join_requests.iter().find(|request| request.connection.waker.is(waker))?;
        Some(self.answerers(request).map(|place| self.members[place].name()).collect())
    }

    pub fn answer(&mut self, by: usize, yes: bool) -> Result<(), RoomError> {
        let request = self.join_requests.remove(self.request_for(by).ok_or(RoomError::NobodyAsks)?);
        let name = request.name.clone();
        let connection = request.connection.clone();
        connection.waker.wake();
        self.join_limits.quiet_until = None;
        match self.member_called(&name) {
            _ if !yes => {
                let until = self.service.clock.now() + REFUSAL_COOLDOWN;
                self.join_limits.quiet_until = Some(until);
                self.join_limits.refused.push((request, until));
                self.announce(Notice::TurnedAway(name));
            }
            // The member's connection has come back to life since the request was made.
            Some(place) if self.members[place].answers() => {
                self.announce(Notice::StillHere(self.members[place].name()));
            }
            Some(place) => self.lend(place, &connection)?,
            None => self.admit_guest(&name, &connection)?,
        }
        Ok(())
    }

    /// Drops the join requests for which `ended` is true, and wakes the visitors who made them.
    pub(super) fn end_requests(&mut self, ended: impl Fn(&JoinRequest) -> bool) {
        for request in self.join_requests.extract_if(.., |request| ended(request)) {
            request.connection.waker.wake();
        }
    }
}

//! Asking to come in: for a seat that was one's own, or at a table from which someone was removed.

use std::time::{Duration, Instant};

use super::Room;
use crate::app::BellRequest;
use crate::console::Waker;
use crate::host::connection::Connection;
use crate::host::error::{JoinError, RoomError};
use crate::session::Notice;
use crate::text::is_same;

/// How long a refusal holds, and keeps the bell quiet.
const REFUSAL: Duration = Duration::from_secs(300);
/// The least time between two rings, unless someone is let in.
const QUIET: Duration = Duration::from_secs(60);

pub(super) struct JoinRequest {
    pub name: String,
    pub connection: Connection,
    pub call: BellRequest,
    /// One that does not ring is still shown.
    pub rings: bool,
}

/// What keeps knocking from being a nuisance.
#[derive(Default)]
pub(super) struct JoinLimits {
    /// The knocks that were turned away, and until when each refusal holds.
    refused: Vec<(JoinRequest, Instant)>,
    quiet_until: Option<Instant>,
}

impl Room {
    /// The connection of the member who has a name, to be asked whether it answers before [`Self::enter`].
    pub fn connection_of(&self, name: &str) -> Option<Connection> {
        self.members[self.member_called(name)?].connection().cloned()
    }

    /// Seats a visitor, or has them wait for a yes. A member's name asks for that member's seat,
    /// if they are away or their connection has been found silent.
    pub fn enter(&mut self, name: &str, connection: &Connection) -> Result<(), JoinError> {
        let asks: fn(String) -> Notice = match self.member_called(name) {
            Some(place) if self.is_owner(place) => return Err(JoinError::NameTaken(name.into())),
            Some(place) if self.members[place].answers() => {
                return Err(JoinError::NameInUse(self.members[place].name()));
            }
            Some(_) => Notice::AsksForSeat,
            None if self.is_guarded => self.has_room_for(name).map(|()| Notice::AsksToJoin)?,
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
            self.join_limits.quiet_until = Some(now + QUIET);
        }
        let notice = asks(name.into());
        self.service.log.repeatable(&format!(
            "table {}: {}",
            self.number,
            crate::words::notice(&notice)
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

    /// Who can let someone in: the host, or for a seat any other player if the host is not there.
    fn answerers(&self, request: &JoinRequest) -> impl Iterator<Item = usize> {
        let claimed = self.member_called(&request.name);
        let has_host = claimed != Some(0)
            && self.members.first().is_some_and(|host| host.is_here() && !host.is_lent());
        (0..self.members.len()).filter(move |place| {
            let member = &self.members[*place];
            let plays = self.game.is_none() || !member.seats.is_empty();
            member.is_here()
                && match claimed {
                    Some(claimed) if !has_host => *place != claimed && plays,
                    _ => Some(*place) == self.leader(),
                }
        })
    }

    /// The first knock that is a member's to answer.
    pub(super) fn request_for(&self, place: usize) -> Option<usize> {
        self.join_requests
            .iter()
            .position(|request| self.answerers(request).any(|other| other == place))
    }

    /// If a visitor is waiting for a yes, the names of those who can give it.
    pub fn asked_by(&self, waker: &Waker) -> Option<Vec<String>> {
        let request =
            self.join_requests.iter().find(|request| request.connection.waker.is(waker))?;
        Some(self.answerers(request).map(|place| self.members[place].name()).collect())
    }

    pub fn answer(&mut self, by: usize, yes: bool) -> Result<(), RoomError> {
        let request = self.join_requests.remove(self.request_for(by).ok_or(RoomError::NobodyAsks)?);
        let (name, connection) = (request.name.clone(), request.connection.clone());
        connection.waker.wake();
        self.join_limits.quiet_until = None;
        match self.member_called(&name) {
            _ if !yes => {
                let until = self.service.clock.now() + REFUSAL;
                self.join_limits.quiet_until = Some(until);
                self.join_limits.refused.push((request, until));
                self.announce(Notice::TurnedAway(name));
            }
            // The connection that was silent has spoken again since the knock.
            Some(place) if self.members[place].answers() => {
                self.announce(Notice::StillHere(self.members[place].name()));
            }
            Some(place) => self.lend(place, &connection)?,
            None => self.admit_guest(&name, &connection)?,
        }
        Ok(())
    }

    /// Sends away those who wait, if `ended` says that their wait has.
    pub(super) fn end_requests(&mut self, ended: impl Fn(&JoinRequest) -> bool) {
        self.join_requests
            .extract_if(.., |request| ended(request))
            .for_each(|request| request.connection.waker.wake());
    }
}

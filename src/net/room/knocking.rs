//! Asking to come in: for a seat that was one's own, or at a table from which someone was removed.

use super::Room;
use crate::console::Waker;
use crate::session::{Call, Denial, Notice};

pub(super) struct Knock {
    pub name: String,
    pub waker: Waker,
    pub call: Call,
}

impl Room {
    /// Seats a visitor, or has them wait for a yes. A name that is in use is taken to be theirs if
    /// its member is away, or if they `insist`: a connection can be dead long before that is known.
    pub fn enter(&mut self, name: &str, waker: &Waker, insist: bool) -> Result<(), Denial> {
        let asks: fn(String) -> Notice = match self.member_called(name) {
            Some(place) if self.is_owner(place) => return Err(Denial::NameTaken(name.into())),
            Some(place) if !self.members[place].is_here() => Notice::AsksForSeat,
            Some(_) if insist => Notice::ClaimsSeat,
            Some(place) => return Err(Denial::NameInUse(self.members[place].name())),
            None if self.is_guarded => self.has_room_for(name).map(|()| Notice::AsksToJoin)?,
            None => return self.admit(vec![name.into()], waker),
        };
        let notice = asks(name.into());
        self.log(&crate::words::notice(&notice));
        let call = Call { at: self.service.clock.now(), notice };
        self.knocks.push(Knock { name: name.into(), waker: waker.clone(), call });
        Ok(())
    }

    /// Who can let someone in: the host, or for a seat any other player if the host is not there.
    fn answerers(&self, knock: &Knock) -> impl Iterator<Item = usize> {
        let claimed = self.member_called(&knock.name);
        let has_host =
            claimed != Some(0) && self.members.first().is_some_and(|host| host.is_here());
        (0..self.members.len()).filter(move |place| {
            let member = &self.members[*place];
            let plays = self.game.is_none() || !member.seats.is_empty();
            member.is_here()
                && match claimed {
                    Some(claimed) if !has_host => *place != claimed && plays,
                    _ => *place == self.leader(),
                }
        })
    }

    /// The first knock that is a member's to answer.
    pub(super) fn knock_for(&self, place: usize) -> Option<usize> {
        self.knocks.iter().position(|knock| self.answerers(knock).any(|other| other == place))
    }

    /// If a visitor is waiting for a yes, the names of those who can give it.
    pub fn asked_by(&self, waker: &Waker) -> Option<Vec<String>> {
        let knock = self.knocks.iter().find(|knock| knock.waker.is(waker))?;
        Some(self.answerers(knock).map(|place| self.members[place].name()).collect())
    }

    pub fn answer(&mut self, by: usize, yes: bool) -> Result<(), Denial> {
        let Knock { name, waker, .. } =
            self.knocks.remove(self.knock_for(by).ok_or(Denial::NobodyKnocks)?);
        waker.wake();
        match self.member_called(&name) {
            _ if !yes => self.announce(Notice::TurnedAway(name)),
            Some(place) => self.reseat(place, &waker),
            None => self.admit(vec![name], &waker)?,
        }
        Ok(())
    }

    /// Sends away those who wait, if `ended` says that their wait has.
    pub(super) fn end_knocks(&mut self, ended: impl Fn(&Knock) -> bool) {
        self.knocks.extract_if(.., |knock| ended(knock)).for_each(|knock| knock.waker.wake());
    }
}

//! Joining a table, leaving it, and being removed from it.

use super::member::MemberStatus;
use super::{Listed, Member, Room};
use crate::app::Right;
use crate::host::code::{self, CodeHash};
use crate::host::connection::Connection;
use crate::host::error::{JoinError, RoomError};
use crate::record::PeopleChange;
use crate::rules::SeatSet;
use crate::session::{Notice, Presence, Waker};
use crate::text;

/// The most people at a table, watchers included.
const MAX_MEMBERS: usize = 48;

/// A seat that is kept for someone who has left, so that they can come back.
pub(in crate::host) struct KeptSeat {
    /// Their personal code, if it was made for the connection that left.
    pub code: Option<String>,
}

impl Room {
    pub(super) fn member_called(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.is_called(name))
    }

    /// Checks that a newcomer can join: the table is not full, and no AI has their name. The caller checks
    /// the members' names.
    pub(super) fn has_room_for(&self, name: &str) -> Result<(), JoinError> {
        let seats = match &self.game {
            Some(game) => game.lock().header().seats.clone(),
            None => self.setup.occupants(),
        };
        if self.members.len() >= MAX_MEMBERS {
            Err(JoinError::TableFull(MAX_MEMBERS))
        } else if seats.iter().any(|seat| seat.bot.is_some() && text::is_same(&seat.name, name)) {
            Err(JoinError::NameTaken(name.into()))
        } else {
            Ok(())
        }
    }

    pub fn admit(&mut self, names: Vec<String>, connection: &Connection) -> Result<(), JoinError> {
        let code = code::generate()?;
        self.end_requests(|request| names.iter().any(|name| text::is_same(name, &request.name)));
        let member = Member::new(names, code.into(), connection.clone());
        let name = member.name();
        let news = if self.game.is_some() { Notice::Watches(name) } else { Notice::SitsDown(name) };
        for name in &member.names {
            self.set_earlier_wins(name, 0);
        }
        self.members.push(member);
        self.seat_newcomers();
        self.announce(news);
        Ok(())
    }

    /// Has the record of the game say how many earlier games count for whoever has a name.
    pub(super) fn set_earlier_wins(&self, name: &str, wins: usize) {
        let Some(game) = &self.game else { return };
        game.update(|live| {
            let theirs = live.header().series.iter().filter(|winner| text::is_same(winner, name));
            if theirs.count() != wins {
                // It is refused only if the game has been stopped. A rematch forgets a newcomer's wins too.
                _ = live.change_people(&PeopleChange::EarlierWins { name: name.into(), wins });
            }
        });
    }

    /// Gives a visitor the place that their personal code belongs to, and returns the member's name. Codes
    /// issued for that place after this one are revoked.
    pub fn reclaim(
        &mut self,
        code: &CodeHash,
        connection: &Connection,
    ) -> Result<String, JoinError> {
        let found = |(place, member): (usize, &Member)| Some((place, member.code_number(code)?));
        let (place, number) =
            self.members.iter().enumerate().find_map(found).ok_or(JoinError::NoSuchCode)?;
        self.members[place].return_to(number);
        self.reseat(place, connection);
        Ok(self.members[place].name())
    }

    /// Lends a member's place to a visitor who asked for it by name, and issues them a code of their own.
    pub(super) fn lend(&mut self, place: usize, connection: &Connection) -> Result<(), JoinError> {
        let code = code::generate()?;
        self.members[place].lend(code.into(), self.service.clock.now());
        self.reseat(place, connection);
        Ok(())
    }

    /// Attaches a member's place to `connection`. Any earlier connection loses the place, and join requests
    /// for it are dropped.
    fn reseat(&mut self, place: usize, connection: &Connection) {
        let member = &mut self.members[place];
        let name = member.name();
        let seats = member.seats();
        let was_here = member.is_here();
        member.wake();
        member.status = MemberStatus::Here(connection.clone());
        member.call = None;
        self.set_presence(seats, Presence::Here);
        self.end_requests(|request| text::is_same(&request.name, &name));
        if !was_here {
            self.announce(Notice::Back(name));
        }
    }

    /// Handles a visitor's leaving: on purpose if `for_good`, and otherwise by a lost connection. Returns
    /// `Some` if their place is kept for them.
    pub fn depart(&mut self, waker: &Waker, for_good: bool) -> Option<KeptSeat> {
        self.end_requests(|request| request.connection.waker.is(waker));
        let place = self.place(waker)?;
        let name = self.members[place].name();
        let seats = self.members[place].seats();
        // Someone who was let in by name cannot give away the seat of its first holder.
        let for_good = for_good && !self.members[place].is_lent();
        let is_watcher = self.game.is_some() && seats.is_empty();
        let has_place =
            if is_watcher { place == 0 && !for_good } else { self.is_playing() || !for_good };
        if !has_place && !self.is_owner(place) {
            self.unseat(place);
            self.announce(Notice::Leaves(name));
            return None;
        }
        let now = self.service.clock.now();
        self.members[place].status =
            if for_good { MemberStatus::Quit(now) } else { MemberStatus::Dropped(now) };
        self.set_presence(seats, Presence::Away(now));
        // The server closes when its owner leaves, so no wait is announced for them.
        let is_minded = self.is_playing() && !is_watcher && !self.is_scorepad();
        let waits = is_minded && !self.service.is_closing() && !self.is_owner(place);
        self.announce(Notice::Away(name, waits.then_some(self.service.policy.absence_limits.away)));
        Some(KeptSeat { code: self.members[place].shown_code().map(String::from) })
    }

    /// Removes a guest, or before a game an AI. `by` is the index of the member who asks.
    pub fn remove(&mut self, who: &str, by: usize) -> Result<(), RoomError> {
        let Listed { member, seat, .. } = self.named(who)?;
        let Some(place) = member else {
            if let Some(seat) = seat {
                self.setup.remove_seat(seat);
            }
            self.seat_newcomers();
            return Ok(());
        };
        if place == by {
            return Err(RoomError::RemovingOneself);
        }
        if self.members[place].is_lent() {
            self.take_back(place);
            return Ok(());
        }
        self.role(by).check(Right::RemovePerson)?;
        self.announce(Notice::Removed(self.members[place].name()));
        self.forfeit(self.members[place].seats());
        let member = self.unseat(place);
        self.end_requests(|request| member.is_called(&request.name));
        member.wake();
        self.needs_approval = true;
        Ok(())
    }

    /// Takes seats out of the game at once.
    pub(super) fn forfeit(&self, seats: SeatSet) {
        let Some(game) = &self.game else { return };
        game.update(|live| {
            for seat in seats.iter() {
                // It is refused if the seat is out already, or the game is over.
                _ = live.change_people(&PeopleChange::Remove(seat));
            }
            live.set_presence(seats, Presence::Away(self.service.clock.now()));
        });
    }

    /// Removes a member, along with their codes and their wins in the series.
    pub(super) fn unseat(&mut self, place: usize) -> Member {
        let member = self.members.remove(place);
        for name in &member.names {
            self.setup.remove_person(name);
            self.setup.series.forget(name);
        }
        self.seat_newcomers();
        member
    }

    /// Removes whoever was let into a seat by name. The seat waits for its original holder again.
    fn take_back(&mut self, place: usize) {
        let member = &mut self.members[place];
        let since = member.holder_away_since().unwrap_or(self.service.clock.now());
        let name = member.name();
        let seats = member.seats();
        member.wake();
        member.return_to(0);
        member.status = MemberStatus::Dropped(since);
        self.set_presence(seats, Presence::Away(since));
        self.announce(Notice::TakenBack(name));
        self.needs_approval = true;
    }

    fn set_presence(&self, seats: SeatSet, presence: Presence) {
        if let Some(game) = &self.game {
            game.update(|live| live.set_presence(seats, presence));
        }
    }
}

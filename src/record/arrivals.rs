//! Who has had each seat: those who began the game, and those who came later.

use std::borrow::Cow;

use super::occupant::{Arrival, SetAside};
use super::{Header, Occupant, Participant};
use crate::rules::{Seat, SeatSet};
use crate::text::is_same;

/// One player's time in a seat.
#[derive(Clone, Debug)]
pub(crate) struct Tenure {
    pub seat: Seat,
    /// The name that they have now.
    pub name: String,
    /// Whether nobody has taken over from them.
    pub is_current: bool,
}

impl Header {
    pub fn participant(&self, seat: Seat) -> Participant {
        Participant {
            occupant: self.seats[seat].clone(),
            is_guest: self.is_person(seat) && self.is_guest(seat),
        }
    }

    /// The header as it was after the first `steps` steps.
    pub fn as_of(&self, steps: usize) -> Cow<'_, Self> {
        let mut header = Cow::Borrowed(self);
        if self.arrivals.last().is_some_and(|arrival| arrival.step >= steps) {
            header.to_mut().take_back_arrivals(steps);
        }
        header
    }

    /// Everyone who has played, and their seats: first those who have the seats now, by seat, and then
    /// those who were replaced.
    pub fn participants(&self) -> Vec<(Seat, Participant)> {
        let mut all: Vec<_> = self.all_seats().map(|seat| (seat, self.participant(seat))).collect();
        for arrival in &self.arrivals {
            let Some(former) = &arrival.former else { continue };
            let former = (arrival.seat, former.clone());
            if !all.contains(&former) {
                all.push(former);
            }
        }
        all
    }

    /// Those who began the game, by seat, and then everyone who came later, in order, even if their coming
    /// is set aside. Only an undo takes one off the list, so until then an index always means one player.
    pub fn tenures(&self) -> Vec<Tenure> {
        let mut header = self.clone();
        header.restore_arrivals();
        let mut latest_first: Vec<(Seat, String)> = Vec::new();
        while let Some(&Arrival { step, seat, .. }) = header.arrivals.last() {
            latest_first.push((seat, header.name(seat).into()));
            header.take_back_arrivals(step);
        }
        latest_first.extend(header.all_seats().rev().map(|seat| (seat, header.name(seat).into())));

        let mut taken = SeatSet::NONE;
        let mut tenures = Vec::new();
        for (seat, name) in latest_first {
            tenures.push(Tenure { seat, name, is_current: !taken.has(seat) });
            taken = taken.with(seat);
        }
        tenures.reverse();
        tenures
    }

    /// Returns a function that says which of [`Self::participants`] had a seat at the step with an index.
    pub fn participant_finder(&self) -> impl Fn(Seat, usize) -> usize + use<> {
        let all = self.participants();
        let tenure = |arrival: &Arrival| {
            let former = (arrival.seat, arrival.former.clone()?);
            Some((arrival.seat, arrival.step, all.iter().position(|each| *each == former)?))
        };
        let tenures: Vec<_> = self.arrivals.iter().filter_map(tenure).collect();
        move |seat, step| {
            let tenure =
                tenures.iter().find(|(theirs, until, _)| *theirs == seat && step <= *until);
            tenure.map_or(seat.index(), |(.., index)| *index)
        }
    }

    /// Gives each of some occupants a new name, all at once, so that two can swap. It holds wherever they
    /// have sat, and for their wins in the series.
    pub fn rename(&mut self, names: &[(Occupant, String)]) {
        let formers = self.arrivals.iter_mut().filter_map(|arrival| arrival.former.as_mut());
        let set_aside = self.set_aside.iter_mut().map(|arrival| &mut arrival.who);
        let unseated = formers.chain(set_aside).map(|who| &mut who.occupant);
        for occupant in self.seats.iter_mut().chain(unseated) {
            if let Some((_, name)) = names.iter().find(|(old, _)| old == occupant) {
                occupant.name.clone_from(name);
            }
        }
        for winner in &mut self.series {
            if let Some((_, name)) = names.iter().find(|(old, _)| is_same(winner, &old.name)) {
                winner.clone_from(name);
            }
        }
    }

    /// Those who have the seats, those who were replaced, and those whose coming is set aside.
    pub(super) fn everyone(&self) -> impl Iterator<Item = &Occupant> {
        let formers = self.arrivals.iter().filter_map(|arrival| arrival.former.as_ref());
        let set_aside = self.set_aside.iter().map(|arrival| &arrival.who);
        self.seats.iter().chain(formers.chain(set_aside).map(|who| &who.occupant))
    }

    /// Makes everyone a person at this keyboard.
    pub(super) fn forget_guests(&mut self) {
        self.guests = None;
        for former in self.arrivals.iter_mut().filter_map(|arrival| arrival.former.as_mut()) {
            former.is_guest = false;
        }
    }

    pub(super) fn take_back_arrivals(&mut self, steps: usize) {
        while let Some(Arrival { seat, former, .. }) =
            self.arrivals.pop_if(|arrival| arrival.step >= steps)
        {
            match former {
                Some(former) => self.seat(seat, former),
                None => {
                    self.seats.pop();
                }
            }
        }
    }

    /// As [`Self::take_back_arrivals`], but [`Self::restore_arrivals`] can bring them back.
    pub(super) fn set_aside_arrivals(&mut self, steps: usize) {
        while let Some(&Arrival { step, seat, .. }) = self.arrivals.last()
            && step >= steps
        {
            self.set_aside.push(SetAside { step, seat, who: self.participant(seat) });
            self.take_back_arrivals(step);
        }
    }

    pub(super) fn restore_arrivals(&mut self) {
        while let Some(SetAside { step, seat, who }) = self.set_aside.pop() {
            self.arrive(step, seat, who);
        }
    }

    /// The name of whoever has a seat, or would have it if their joining were not set aside.
    pub fn name_even_if_set_aside(&self, seat: Seat) -> Option<&str> {
        let latecomer = || self.set_aside.iter().find(|arrival| arrival.seat == seat);
        let occupant = self.seats.get(seat.index()).or_else(|| Some(&latecomer()?.who.occupant))?;
        Some(&occupant.name)
    }

    /// Seats someone who comes at the step with this index. `seat` may be the one after the last.
    pub(super) fn arrive(&mut self, step: usize, seat: Seat, who: Participant) {
        let former = (seat.index() < self.seats.len()).then(|| self.participant(seat));
        self.arrivals.push(Arrival { step, seat, former });
        self.seat(seat, who);
    }

    /// `seat` may be the one after the last.
    fn seat(&mut self, seat: Seat, who: Participant) {
        if self.guests.is_some() || who.is_guest || self.hash.is_some() {
            let guests: SeatSet = self.people().filter(|seat| self.is_guest(*seat)).collect();
            self.guests = Some(if who.is_guest { guests.with(seat) } else { guests.without(seat) });
        }
        match self.seats.get_mut(seat.index()) {
            Some(occupant) => *occupant = who.occupant,
            None => self.seats.push(who.occupant),
        }
    }
}

//! Who has played in a game: those who began it, and those who came later.

use std::borrow::Cow;

use super::error::{BadSeatChange, SeatChangeFault};
use super::read::MAX_SERIES;
use super::{Header, Occupant, Record, Written};
use crate::rules::{Move, Refusal, Score, Seat, SeatChange, SeatSet};
use crate::table::{Step, TableError};
use crate::text::{self, commas, is_same};

/// The most joins and replacements in one game. It bounds the work of finding who played a step.
const MAX_ARRIVALS: usize = 1000;

/// A change of who plays, with the names that the rules do without.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PeopleChange {
    Join {
        who: Participant,
        score: Score,
        after: Option<Seat>,
    },
    /// It holds for the whole game, and is no step of it.
    Rename(Seat, String),
    SitOut(Seat),
    SitIn(Seat),
    Replace(Seat, Participant),
    Remove(Seat),
    /// How many of the series' earlier games were won by whoever has this name. It is no step of the game.
    EarlierWins {
        name: String,
        wins: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Participant {
    pub occupant: Occupant,
    /// Whether they play over SSH.
    pub is_guest: bool,
}

impl From<Occupant> for Participant {
    fn from(occupant: Occupant) -> Self {
        Self { occupant, is_guest: false }
    }
}

/// Someone's coming to a seat, with what is needed to take it back.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    step: usize,
    seat: Seat,
    /// Who had the seat until then. `None` for a new seat.
    former: Option<Participant>,
}

/// One player's time in a seat.
#[derive(Clone, Debug)]
pub(crate) struct Tenure {
    pub seat: Seat,
    /// The name that they have now.
    pub name: String,
    /// Whether nobody has taken over from them.
    pub is_current: bool,
}

/// An arrival that does not count for now.
#[derive(Clone, Debug)]
pub(crate) struct SetAside {
    step: usize,
    seat: Seat,
    who: Participant,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PeopleError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("{0} is taken in this game: choose another name")]
    NameTaken(String),
    #[error("seats change hands at most {} times in a game", commas(MAX_ARRIVALS as u64))]
    TooManyArrivals,
    #[error("the daily game is for one person against Todd")]
    Daily,
    #[error("a series has at most {MAX_SERIES} earlier games")]
    LongSeries,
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
        for former in
            self.arrivals.iter().filter_map(|arrival| Some((arrival.seat, arrival.former.clone()?)))
        {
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

    /// Gives a new name to whoever has `old`, wherever they have sat, and to their wins in the series.
    pub fn rename(&mut self, old: &Occupant, name: &str) {
        let formers = self
            .arrivals
            .iter_mut()
            .filter_map(|arrival| Some(&mut arrival.former.as_mut()?.occupant));
        let set_aside = self.set_aside.iter_mut().map(|arrival| &mut arrival.who.occupant);
        let theirs = self
            .seats
            .iter_mut()
            .chain(formers)
            .chain(set_aside)
            .filter(|occupant| *occupant == old);
        let wins = self.series.iter_mut().filter(|winner| is_same(winner, &old.name));
        for own in theirs.map(|occupant| &mut occupant.name).chain(wins) {
            name.clone_into(own);
        }
    }

    /// Makes everyone a person at this keyboard.
    pub(super) fn forget_guests(&mut self) {
        self.guests = None;
        for former in self.arrivals.iter_mut().flat_map(|arrival| &mut arrival.former) {
            former.is_guest = false;
        }
    }

    pub(super) fn take_back_arrivals(&mut self, steps: usize) {
        while let Some(Arrival { seat, former, .. }) =
            self.arrivals.pop_if(|arrival| arrival.step >= steps)
        {
            match former {
                Some(former) => self.seat(seat, former),
                None => _ = self.seats.pop(),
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
    fn arrive(&mut self, step: usize, seat: Seat, who: Participant) {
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

impl Record {
    /// Adds a change of seats, unless it is refused. A join or a replacement needs the `newcomer`'s name, which
    /// other changes ignore. A newcomer that is an AI is written as a bot of the kind `exec`.
    ///
    /// ```
    /// use farkle::record::Record;
    /// use farkle::rules::{Seat, SeatChange};
    ///
    /// let mut record = Record::parse(b"farkle 1\nplayer Ann\nplayer Bo\n")?;
    /// let join = SeatChange::Join { after: None, score: 500, is_ai: false };
    /// assert!(record.change_seats(join, None).is_err());
    /// record.change_seats(join, Some("Cy"))?;
    /// record.change_seats(SeatChange::SitOut(Seat::FIRST), None)?;
    /// assert!(record.to_string().ends_with("join with 500 player Cy\nsit out 1\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn change_seats(
        &mut self,
        change: SeatChange,
        newcomer: Option<&str>,
    ) -> Result<(), BadSeatChange> {
        let who = |is_ai: bool| -> Result<Participant, SeatChangeFault> {
            let name = text::name(newcomer.unwrap_or_default()).map_err(SeatChangeFault::Name)?;
            Ok(Occupant { name, bot: is_ai.then(|| "exec".into()) }.into())
        };
        let named = match change {
            SeatChange::Join { after, score, is_ai } => {
                PeopleChange::Join { who: who(is_ai)?, score, after }
            }
            SeatChange::Replace { seat, is_ai } => PeopleChange::Replace(seat, who(is_ai)?),
            SeatChange::SitOut(seat) => PeopleChange::SitOut(seat),
            SeatChange::SitIn(seat) => PeopleChange::SitIn(seat),
            SeatChange::Remove(seat) => PeopleChange::Remove(seat),
        };
        Ok(self.change_people(&named).map_err(SeatChangeFault::People)?)
    }

    /// Makes a change, unless it is refused. A refusal changes nothing.
    pub(crate) fn change_people(&mut self, change: &PeopleChange) -> Result<(), PeopleError> {
        if self.header.daily.is_some() {
            return Err(PeopleError::Daily);
        }
        let (seat_change, who) = match *change {
            PeopleChange::Rename(seat, ref name) => return self.rename(seat, name),
            PeopleChange::EarlierWins { ref name, wins } => {
                return self.set_earlier_wins(name, wins);
            }
            PeopleChange::Remove(seat) => (SeatChange::Remove(seat), None),
            PeopleChange::SitOut(seat) => (SeatChange::SitOut(seat), None),
            PeopleChange::SitIn(seat) => (SeatChange::SitIn(seat), None),
            PeopleChange::Join { ref who, score, after } => {
                (SeatChange::Join { after, score, is_ai: who.occupant.bot.is_some() }, Some(who))
            }
            PeopleChange::Replace(seat, ref who) => {
                (SeatChange::Replace { seat, is_ai: who.occupant.bot.is_some() }, Some(who))
            }
        };
        if let Some(name) = who.map(|who| &who.occupant.name) {
            if self.names().any(|taken| is_same(taken, name)) {
                return Err(PeopleError::NameTaken(name.clone()));
            }
            if self.header.arrivals.len() == MAX_ARRIVALS {
                return Err(PeopleError::TooManyArrivals);
            }
        }
        let index = self.history.len();
        let step = Step::of(Move::Seating(seat_change));
        self.add_line(Written::Step(step), step)?;
        if let Some(who) = who {
            let seat = match seat_change {
                SeatChange::Replace { seat, .. } => seat,
                _ => Seat::new(self.header.seats.len()),
            };
            self.header.arrive(index, seat, who.clone());
        }
        Ok(())
    }

    fn set_earlier_wins(&mut self, name: &str, wins: usize) -> Result<(), PeopleError> {
        let mut series = self.header.series.clone();
        series.retain(|winner| !is_same(winner, name));
        if wins > MAX_SERIES - series.len() {
            return Err(PeopleError::LongSeries);
        }
        series.resize(series.len() + wins, name.into());
        self.header.series = series;
        Ok(())
    }

    /// The seats that were removed, at the step with index `first` or after it.
    pub(crate) fn removed_since(&self, first: usize) -> Vec<Seat> {
        self.steps().iter().skip(first).filter_map(Step::removed).collect()
    }

    /// The name of someone who has been replaced counts as taken, since an undo may bring them back.
    fn rename(&mut self, seat: Seat, name: &str) -> Result<(), PeopleError> {
        let old = self
            .header
            .seats
            .get(seat.index())
            .ok_or(TableError::from(Refusal::NotPlaying))?
            .clone();
        let formers = self
            .header
            .arrivals
            .iter()
            .filter_map(|arrival| Some(&arrival.former.as_ref()?.occupant));
        if self
            .header
            .seats
            .iter()
            .chain(formers)
            .chain(self.header.set_aside.iter().map(|arrival| &arrival.who.occupant))
            .any(|other| *other != old && is_same(&other.name, name))
        {
            return Err(PeopleError::NameTaken(name.into()));
        }
        self.header.rename(&old, name);
        Ok(())
    }

    /// The change that the step with this index made, if it changed the seats.
    pub(super) fn people_change_at(&self, step: usize) -> Option<PeopleChange> {
        let Move::Seating(change) = self.steps()[step].mv else { return None };
        let after_it = || self.header.as_of(step + 1);
        Some(match change {
            SeatChange::Join { after, score, .. } => {
                let header = after_it();
                PeopleChange::Join {
                    who: header.participant(header.all_seats().next_back()?),
                    score,
                    after,
                }
            }
            SeatChange::SitOut(seat) => PeopleChange::SitOut(seat),
            SeatChange::SitIn(seat) => PeopleChange::SitIn(seat),
            SeatChange::Remove(seat) => PeopleChange::Remove(seat),
            SeatChange::Replace { seat, .. } => {
                PeopleChange::Replace(seat, after_it().participant(seat))
            }
        })
    }

    /// The players' names, in order round the table.
    pub(crate) fn names_in_order(&self) -> impl Iterator<Item = &str> {
        self.game().scorepad().in_order().map(|seat| self.header.name(seat))
    }
}

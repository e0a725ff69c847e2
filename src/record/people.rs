//! Changing who plays in a recorded game.

use super::error::{BadSeatChange, SeatChangeFault};
use super::limits::{MAX_ARRIVALS, MAX_SERIES};
use super::{Occupant, Participant, PeopleError, Record, Written};
use crate::rules::{Move, Refusal, Score, Seat, SeatChange};
use crate::table::{Step, TableError};
use crate::text::{self, is_same};

/// A line of a record about the people in it, with their names.
///
/// The rules know only seats. So those lines that move someone come to a [`SeatChange`], which is the step
/// that the game plays, and the others leave the game as it is.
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
        let Some(old) = self.header.seats.get(seat.index()).cloned() else {
            return Err(TableError::from(Refusal::NotPlaying).into());
        };
        if self.header.everyone().any(|other| *other != old && is_same(&other.name, name)) {
            return Err(PeopleError::NameTaken(name.into()));
        }
        self.header.rename(&[(old, name.into())]);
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

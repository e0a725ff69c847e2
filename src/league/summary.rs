//! All that statistics, practice and the daily game need to know of one saved game.

use serde::{Deserialize, Serialize};

use super::PlayerId;
use crate::coach::{Habit, Mistake, Performance, Review};
use crate::record::Record;
use crate::rules::{Event, Points, Seat};
use crate::solver::{Advisor, Engine};
use crate::text::{self, Date};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub best_turn: Points,
    pub steals: u64,
    pub tries: u64,
    /// How many of the player's farkles led to a reset.
    pub resets: u64,
    /// How often each face fell.
    pub faces: [u64; 6],
}

impl Counts {
    /// Counts one of the player's own events.
    fn note(&mut self, event: &Event) {
        match *event {
            Event::Threw { dice, steal, .. } => {
                self.tries += u64::from(steal);
                for (face, seen) in (1..).zip(&mut self.faces) {
                    *seen += dice.count(face) as u64;
                }
            }
            Event::Stole { .. } => self.steals += 1,
            Event::Reset { .. } => self.resets += 1,
            Event::Turn { .. }
            | Event::Kept { .. }
            | Event::HotDice { .. }
            | Event::Stayed { .. }
            | Event::Farkled { .. }
            | Event::Overshot { .. }
            | Event::ThirdFarkle { .. }
            | Event::FarkledOut { .. }
            | Event::Shortfall { .. }
            | Event::Carried { .. }
            | Event::Offered { .. }
            | Event::NoOffer { .. }
            | Event::Passed { .. }
            | Event::StealFailed { .. }
            | Event::Corrected { .. }
            | Event::Amended { .. }
            | Event::Joined { .. }
            | Event::SatOut { .. }
            | Event::SatIn { .. }
            | Event::Replaced { .. }
            | Event::Removed { .. }
            | Event::Forfeited { .. }
            | Event::LastRound { .. }
            | Event::Ended { .. }
            | Event::Won { .. } => {}
        }
    }

    pub fn add(&mut self, more: &Self) {
        *self = Self {
            best_turn: self.best_turn.max(more.best_turn),
            steals: self.steals + more.steals,
            tries: self.tries + more.tries,
            resets: self.resets + more.resets,
            faces: std::array::from_fn(|face| self.faces[face] + more.faces[face]),
        };
    }
}

/// One player's part in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ParticipantSummary {
    pub who: PlayerId,
    /// Whether they gave up their seat to someone else, so that the game is neither won nor lost for them.
    pub was_replaced: bool,
    pub counts: Counts,
    /// `None` for an AI, and until the game has been analysed.
    pub performance: Option<Performance>,
    /// The step index and the habit of each of the player's mistakes, the costliest first.
    pub mistakes: Vec<(usize, Habit)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// For each of `Header::participants`.
    pub seats: Vec<ParticipantSummary>,
    /// An index into `seats`.
    pub winner: Option<usize>,
    /// Whether it began on a blank scorepad, with dice that nobody had seen.
    pub is_fair: bool,
    pub is_hosted: bool,
    /// The month in which it began, as `2026-12`.
    pub month: Option<String>,
    /// Whether the analysis used the estimate because the rules were not solved yet, and so should be redone.
    pub awaits_solve: bool,
    /// The date of a daily game, if this is the first try at it.
    daily: Option<String>,
    /// Whether it is a daily game that was played out, with no forfeit, on its own day.
    pub keeps_streak: bool,
}

impl Summary {
    /// A summary with the counts but no analysis. Steps copied from another game are skipped, since
    /// that game counts them.
    pub fn of(record: &Record) -> Self {
        let header = &record.header;
        let participants = header.participants();
        let participant_at = header.participant_finder();
        let mut counts = vec![Counts::default(); participants.len()];
        record.history.for_each_event(record.given(), |step, event| {
            if let Event::Threw { seat, .. }
            | Event::Stole { seat, .. }
            | Event::Reset { seat, .. } = event
            {
                counts[participant_at(seat, step)].note(&event);
            }
        });
        for turn in record.history.turns(record.given()) {
            let best = &mut counts[participant_at(turn.seat, turn.step)].best_turn;
            *best = turn.points.try_into().unwrap_or(0).max(*best);
        }
        let part = |(index, counts): (usize, Counts)| ParticipantSummary {
            who: PlayerId::of(&participants[index].1),
            was_replaced: index >= header.seats.len(),
            counts,
            // Nobody's decisions are seen on a scorepad, so it needs no analysis.
            performance: header.is_scorepad().then(Performance::default),
            mistakes: Vec::new(),
        };
        let is_retry = header.daily.is_some_and(|daily| daily.again);
        Self {
            seats: counts.into_iter().enumerate().map(part).collect(),
            winner: record.game().winner().map(Seat::index),
            is_fair: record.start().game().is_blank() && header.given == 0 && !is_retry,
            is_hosted: header.hash.is_some(),
            month: header
                .date
                .as_ref()
                .and_then(|date| Some(date.get(.."YYYY-MM".len())?.to_owned())),
            awaits_solve: false,
            daily: header.daily.filter(|_| !is_retry).map(|daily| daily.date.to_string()),
            keeps_streak: keeps_streak(record),
        }
    }

    /// The player and the date, if this is a first attempt at a daily game.
    pub fn first_try(&self) -> Option<(&PlayerId, Date)> {
        Some((&self.seats.first()?.who, text::parse_date(self.daily.as_ref()?).ok()?))
    }

    pub fn is_analysed(&self) -> bool {
        self.seats.iter().all(|part| part.who.is_ai() || part.performance.is_some())
    }

    /// Grades the people in `record`, which must be the game that this summarises.
    pub fn analyse(&mut self, record: &Record, advisor: &mut Advisor) {
        // Checked before the review, since a solve may finish while the review is half done.
        self.awaits_solve =
            Engine::shared(&record.header.rules).is_unsolved(&record.last_in_play());
        let review = Review::new(record, advisor);
        let mistakes = Mistake::costliest_first(review.mistakes.iter().collect());
        for (index, part) in self.seats.iter_mut().enumerate().filter(|(_, part)| !part.who.is_ai())
        {
            let own = mistakes.iter().filter(|mistake| mistake.participant == index);
            part.mistakes = own.map(|mistake| (mistake.step, mistake.graded.habit)).collect();
            part.performance = Some(review.performances[index].clone());
        }
    }
}

/// A record that does not say when it ended is taken to have ended on the day that it began.
fn keeps_streak(record: &Record) -> bool {
    let header = &record.header;
    let day = |time: &String| text::parse_date(time.split(' ').next()?).ok();
    let began = header.date.as_ref();
    let ended = header.ended.as_ref().or(header.date.as_ref());
    let is_on = |date| [began, ended].iter().all(|time| time.and_then(day) == Some(date));
    header.daily.is_some_and(|daily| is_on(daily.date))
        && record.game().winner().is_some()
        && record.forfeited().next().is_none()
}

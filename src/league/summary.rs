//! All that statistics, practice and the daily game need to know of one saved game.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::PlayerId;
use crate::coach::{Habit, Mistake, Performance, Review};
use crate::record::{GameId, Record};
use crate::rules::{Event, Points, Score, Seat};
use crate::solver::{Advisor, Engine};
use crate::text::{Date, DateTime, parse_offset};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub turns: u64,
    /// The turns that banked nothing, and what the others banked in all.
    pub farkles: u64,
    pub banked: Points,
    pub best_turn: Points,
    pub best_steal: Points,
    /// The most that the player was behind in a game that they won.
    pub comeback: Points,
    /// The most that one reset took from them.
    pub worst_reset: Points,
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
            Event::Stole { pot, .. } => {
                self.steals += 1;
                self.best_steal = self.best_steal.max(pot);
            }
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

    fn note_turn(&mut self, points: Score) {
        let banked = points.max(0).unsigned_abs();
        self.turns += 1;
        self.farkles += u64::from(banked == 0);
        self.banked = self.banked.saturating_add(banked);
        self.best_turn = self.best_turn.max(banked);
    }

    /// What a turn banks on average, with a farkle as 0. `None` before the first turn.
    pub fn average_turn(&self) -> Option<Points> {
        self.banked.saturating_add(self.turns / 2).checked_div(self.turns)
    }

    pub fn add(&mut self, more: &Self) {
        *self = Self {
            turns: self.turns + more.turns,
            farkles: self.farkles + more.farkles,
            banked: self.banked.saturating_add(more.banked),
            best_turn: self.best_turn.max(more.best_turn),
            best_steal: self.best_steal.max(more.best_steal),
            comeback: self.comeback.max(more.comeback),
            worst_reset: self.worst_reset.max(more.worst_reset),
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
    /// What an AI was called at the table, where that is not just its kind.
    ai_name: Option<String>,
    /// The score of their seat, at the end of the record.
    pub score: Score,
    /// Whether they gave up their seat to someone else, so that the game is neither won nor lost for them.
    pub was_replaced: bool,
    pub counts: Counts,
    /// `None` for an AI, and until the game has been analysed.
    pub performance: Option<Performance>,
    /// The step index and the habit of each of the player's mistakes, the costliest first.
    pub mistakes: Vec<(usize, Habit)>,
}

impl ParticipantSummary {
    /// Their name at that table.
    pub fn name(&self) -> &str {
        self.ai_name.as_ref().unwrap_or(&self.who.name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// For each of `Header::participants`.
    pub seats: Vec<ParticipantSummary>,
    /// An index into `seats`.
    pub winner: Option<usize>,
    /// Whether anyone has played in it. In a game with people, one of them must have.
    pub is_begun: bool,
    /// Whether it was a whole game, with dice that nobody had seen. One with real dice may have begun on paper.
    pub is_fair: bool,
    pub is_hosted: bool,
    /// As [`Record::time`] gives it.
    pub time: Option<DateTime>,
    /// The seconds by which that time is ahead of UTC, if the record says.
    pub offset: Option<i32>,
    pub round: u64,
    /// The game of which it is the rematch.
    pub follows: Option<GameId>,
    /// The first name of each of `seats` that a line of the record has renamed.
    pub renamed: Vec<(usize, String)>,
    /// Whether the analysis used the estimate because the rules were not solved yet, and so should be redone.
    pub awaits_solve: bool,
    /// The date of a daily game, if this is the first try at it since its day came.
    daily: Option<Date>,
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
            if let Event::Reset { before, .. } = &event {
                for (seat, score) in header.all_seats().zip(before) {
                    let worst = &mut counts[participant_at(seat, step)].worst_reset;
                    *worst = Points::try_from(*score).unwrap_or(0).max(*worst);
                }
            }
        });
        for turn in record.history.turns(record.given()) {
            counts[participant_at(turn.seat, turn.step)].note_turn(turn.points);
        }
        let winner = record.game().winner();
        if let Some(winner) = winner {
            counts[winner].comeback = comeback(record, winner, &participant_at);
        }
        let part = |(index, counts): (usize, Counts)| {
            let (seat, participant) = &participants[index];
            let who = PlayerId::of(participant);
            ParticipantSummary {
                ai_name: Some(participant.occupant.name.clone()).filter(|name| *name != who.name),
                who,
                score: record.game().scorepad().score(*seat),
                was_replaced: index >= header.seats.len(),
                counts,
                // Nobody's decisions are seen on a scorepad, so it needs no analysis.
                performance: header.is_scorepad().then(Performance::default),
                mistakes: Vec::new(),
            }
        };
        let is_whole =
            header.given == 0 && (record.start().game().is_blank() || header.dice.is_real());
        let is_practice = header.daily.is_some_and(|daily| daily.again) || header.is_early_daily();
        Self {
            seats: counts.into_iter().enumerate().map(part).collect(),
            winner: winner.map(Seat::index),
            is_begun: winner.is_some() || is_begun(record),
            is_fair: is_whole && !is_practice,
            is_hosted: header.hash.is_some(),
            time: record.time(),
            offset: header.ended.as_deref().filter(|_| winner.is_some()).and_then(parse_offset),
            round: record.game().round(),
            follows: header.follows,
            renamed: record.renamed_participants(),
            awaits_solve: false,
            daily: header.daily.filter(|_| !is_practice).map(|daily| daily.date),
            keeps_streak: keeps_streak(record),
        }
    }

    /// Its time in UTC. A time that names no zone is taken to be `usual_offset` seconds ahead of that.
    pub fn time_in_utc(&self, usual_offset: i32) -> Option<DateTime> {
        let offset = SignedDuration::from_secs(self.offset.unwrap_or(usual_offset).into());
        Some(self.time?.saturating_sub(offset))
    }

    /// The player and the date, if this is a first attempt at a daily game.
    pub fn first_try(&self) -> Option<(&PlayerId, Date)> {
        Some((&self.seats.first()?.who, self.daily?))
    }

    /// The winner, if the game counts as won and lost.
    pub fn counted_winner(&self) -> Option<&ParticipantSummary> {
        self.seats.get(self.winner.filter(|_| self.is_fair)?)
    }

    /// Those who have the seats at the end of the record.
    pub fn seated(&self) -> impl Iterator<Item = &ParticipantSummary> {
        self.seats.iter().filter(|part| !part.was_replaced)
    }

    pub fn has_player(&self, who: &PlayerId) -> bool {
        self.seats.iter().any(|part| part.who == *who)
    }

    /// Whether its grades are known, and will not change.
    pub fn is_graded(&self) -> bool {
        self.is_analysed() && !self.awaits_solve
    }

    pub fn is_analysed(&self) -> bool {
        self.seats.iter().all(|part| part.who.is_ai() || part.performance.is_some())
    }

    /// Grades the people in `record`, which must be the game that this summarises.
    pub fn analyse(&mut self, record: &Record, advisor: &mut Advisor) {
        // Checked before the review, since a solve may finish while the review is half done.
        self.awaits_solve =
            Engine::shared(&record.header.rules).is_unsolved(&record.last_in_play());
        let review = Review::without_praise(record, advisor);
        let mistakes = Mistake::costliest_first(review.mistakes.iter().collect());
        for (index, part) in self.seats.iter_mut().enumerate().filter(|(_, part)| !part.who.is_ai())
        {
            let own = mistakes.iter().filter(|mistake| mistake.participant == index);
            part.mistakes = own.map(|mistake| (mistake.step, mistake.graded.habit)).collect();
            part.performance = Some(review.performances[index].clone());
        }
    }
}

/// The most that the winner was behind, while they had their seat.
fn comeback(
    record: &Record,
    winner: Seat,
    participant_at: impl Fn(Seat, usize) -> usize,
) -> Points {
    let first = record.given();
    let mut most: Score = 0;
    for (step, (view, _)) in (first..).zip(record.history.walk(first)) {
        let pad = view.game().scorepad();
        if winner.index() < pad.scores().len() && participant_at(winner, step) == winner.index() {
            most = most.max(pad.lead(winner).saturating_neg());
        }
    }
    most.unsigned_abs()
}

fn is_begun(record: &Record) -> bool {
    let header = &record.header;
    let has_people = header.people().next().is_some();
    record.history.walk(record.given()).any(|(view, step)| {
        !step.is_seat_change()
            && (!has_people || step.is_written() || header.is_person(view.game().seat()))
    })
}

/// A record that does not say when it ended is taken to have ended on the day that it began.
fn keeps_streak(record: &Record) -> bool {
    let header = &record.header;
    let days = [header.began_at(), record.time()].map(|time| time.map(DateTime::date));
    header.daily.is_some_and(|daily| days == [Some(daily.date); 2])
        && record.game().winner().is_some()
        && record.forfeited().next().is_none()
}

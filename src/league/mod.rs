//! What the saved games add up to.

mod daily_result;
mod favour;
mod highlights;
mod player_id;
mod records;
mod summary;

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

pub(crate) use daily_result::{DailyOutcome, DailyResult};
pub(crate) use favour::Favour;
pub(crate) use highlights::{Feat, Highlights, TurningPoint};
pub(crate) use player_id::{PlayerId, Role};
pub(crate) use records::{Best, RecordKind};
pub(crate) use summary::{Counts, Summary};

use crate::coach::{Habit, Performance};
use crate::record::Header;
use crate::text::Date;

/// One player over all their games.
#[derive(Default)]
pub(crate) struct Career {
    pub games: u64,
    pub wins: u64,
    /// The wins that an even share of each game comes to.
    pub expected: f64,
    /// How many games in a row they have won, up to their latest.
    pub wins_in_a_row: u64,
    /// How many saved games they are in, finished or not.
    pub appearances: u64,
    pub counts: Counts,
    /// How many games each other player won that this one was in.
    lost_to: HashMap<PlayerId, u64>,
    /// For each game that has been analysed, oldest first.
    pub performances: Vec<Performance>,
}

/// How many of a person's latest graded games show which way their play is going.
const RECENT: usize = 5;

/// How many of them show which habits they have now.
const HABIT_GAMES: usize = 10;

impl Career {
    /// The games in which they made a decision, oldest first.
    pub fn graded_games(&self) -> impl Iterator<Item = &Performance> {
        self.performances.iter().filter(|game| game.decisions > 0)
    }

    /// The latest of those.
    pub fn recent_performances(&self) -> Vec<&Performance> {
        self.graded_games().tail(HABIT_GAMES).collect()
    }

    /// Their habits in those games, the costliest first.
    pub fn costliest_habits(&self) -> Vec<Habit> {
        let recent: Performance = self.recent_performances().into_iter().sum();
        recent.habits().into_iter().map(|(habit, ..)| habit).collect()
    }

    pub fn performance(&self) -> Performance {
        self.performances.iter().sum()
    }

    /// `Less` if their latest games have a better grade than the earlier ones. `None` with too few games.
    pub fn trend(&self) -> Option<Ordering> {
        let graded: Vec<&Performance> = self.graded_games().collect();
        if graded.len() < 2 * RECENT {
            return None;
        }
        let (earlier, latest) = graded.split_at(graded.len() - RECENT);
        let grade = |games: &[&Performance]| games.iter().copied().sum::<Performance>().grade();
        Some(grade(latest)?.cmp(&grade(earlier)?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Period {
    AllTime,
    ThisYear,
    ThisMonth,
}

impl Period {
    pub fn has(self, game: &Summary, today: Date) -> bool {
        let is_this_year = game.time.is_some_and(|time| time.year() == today.year());
        match self {
            Self::AllTime => true,
            Self::ThisYear => is_this_year,
            Self::ThisMonth => {
                is_this_year && game.time.is_some_and(|time| time.month() == today.month())
            }
        }
    }
}

/// One person's games against one opponent.
pub(crate) struct HeadToHead {
    pub opponent: String,
    pub won: u64,
    pub lost: u64,
}

#[derive(Default)]
pub(crate) struct Stats {
    pub games: usize,
    pub finished: usize,
    /// How many finished games count as neither won nor lost, since [`Summary::is_fair`] is false.
    pub set_up: usize,
    pub players: HashMap<PlayerId, Career>,
    /// Those who have stopped coming. They are in no table and hold no record, but their games count.
    left_out: Vec<PlayerId>,
    pub records: BTreeMap<RecordKind, Best>,
    /// Each person's finished first attempts at the daily game, and whether each counts towards their streak.
    dailies: HashMap<(PlayerId, Date), bool>,
    /// How many daily games one player has won against another.
    daily_wins: HashMap<(PlayerId, PlayerId), u64>,
}

impl Stats {
    /// Adds up `games`, which must be given oldest first, each with a number to know it by.
    pub fn of<'a>(
        games: impl Iterator<Item = (usize, &'a Summary)>,
        left_out: &[PlayerId],
    ) -> Self {
        let mut stats = Self { left_out: left_out.to_vec(), ..Self::default() };
        for (number, game) in games {
            stats.add(game);
            if game.counted_winner().is_some() {
                stats.note_records(number, game);
            }
        }
        stats
    }

    fn add(&mut self, game: &Summary) {
        self.games += 1;
        self.finished += usize::from(game.winner.is_some());
        self.set_up += usize::from(game.winner.is_some() && !game.is_fair);
        if game.winner.is_some()
            && let Some((who, day)) = game.first_try()
        {
            self.dailies.entry((who.clone(), day)).or_insert(game.keeps_streak);
        }
        let seats = game.seated().count();
        for (seat, part) in game.seats.iter().enumerate() {
            let career = entry(&mut self.players, &part.who);
            career.counts.add(&part.counts);
            career.performances.extend(part.performance.clone());
            // A record can seat two spellings of one name, or two AIs of a kind. The game counts once.
            let is_first = game.seats[..seat].iter().all(|earlier| earlier.who != part.who);
            career.appearances += u64::from(is_first);
            let Some(winner) = game.counted_winner() else { continue };
            if !is_first || part.was_replaced {
                continue;
            }
            career.games += 1;
            career.expected += 1.0 / seats as f64;
            if winner.who == part.who {
                career.wins += 1;
                career.wins_in_a_row += 1;
            } else {
                career.wins_in_a_row = 0;
                *entry(&mut career.lost_to, &winner.who) += 1;
                if game.first_try().is_some() {
                    *self.daily_wins.entry((winner.who.clone(), part.who.clone())).or_default() +=
                        1;
                }
            }
        }
    }

    fn note_records(&mut self, number: usize, game: &Summary) {
        for part in &game.seats {
            if part.who.is_ai() || self.is_left_out(&part.who) {
                continue;
            }
            let (who, career) =
                self.players.get_key_value(&part.who).expect("the game has been added");
            for kind in RecordKind::ALL {
                let value = kind.value(&part.counts, career.wins_in_a_row);
                if value > self.records.get(&kind).map_or(0, |best| best.value) {
                    self.records.insert(
                        kind,
                        Best { kind, value, who: who.clone(), time: game.time, game: number },
                    );
                }
            }
        }
    }

    pub fn is_left_out(&self, who: &PlayerId) -> bool {
        self.left_out.contains(who)
    }

    pub fn people_by_name(&self) -> Vec<(&PlayerId, &Career)> {
        self.players.iter().filter(|(who, _)| !who.is_ai()).sorted_by_key(|(who, _)| *who).collect()
    }

    /// The people who are not left out, those with most wins first. Of two with as many, the one who was expected to win fewer leads.
    pub fn league(&self) -> Vec<(&PlayerId, &Career)> {
        let mut people = self.people_by_name();
        people.retain(|(who, _)| !self.is_left_out(who));
        let order = |career: &Career| (Reverse(career.wins), career.games == 0);
        people.sort_by(|(_, a), (_, b)| {
            order(a).cmp(&order(b)).then(a.expected.total_cmp(&b.expected))
        });
        people
    }

    /// How often one player won a game that another was in.
    fn wins(&self, winner: &PlayerId, loser: &PlayerId) -> u64 {
        let lost_to = self.players.get(loser).and_then(|career| career.lost_to.get(winner));
        lost_to.copied().unwrap_or(0)
    }

    /// Everyone whom a player has beaten or lost to, with those wins and losses. The most played come first.
    pub fn rivals(&self, who: &PlayerId) -> Vec<(&PlayerId, u64, u64)> {
        let results =
            self.players.keys().map(|other| (other, self.wins(who, other), self.wins(other, who)));
        let met = results.filter(|(other, won, lost)| won + lost > 0 && !self.is_left_out(other));
        met.sorted_by_key(|&(other, won, lost)| (Reverse(won + lost), other)).collect()
    }

    /// The first person's wins and losses against each other seat of a game, leaving out those with
    /// neither.
    pub fn head_to_heads(&self, header: &Header) -> Vec<HeadToHead> {
        let Some(own) = header.people().next() else { return Vec::new() };
        let who = |seat| PlayerId::in_seat(header, seat);
        let against = |other| HeadToHead {
            opponent: header.name(other).into(),
            won: self.wins(&who(own), &who(other)),
            lost: self.wins(&who(other), &who(own)),
        };
        header
            .all_seats()
            .filter(|seat| *seat != own)
            .unique_by(|seat| who(*seat))
            .map(against)
            .filter(|games| games.won + games.lost > 0)
            .collect()
    }

    /// Whether the first person of a game has ever beaten another of its seats, in more than a daily game.
    pub fn has_beaten(&self, header: &Header) -> bool {
        let Some(own) = header.people().next() else { return false };
        let own = PlayerId::in_seat(header, own);
        header.all_seats().any(|seat| {
            let other = PlayerId::in_seat(header, seat);
            self.wins(&own, &other)
                > self.daily_wins.get(&(own.clone(), other)).copied().unwrap_or(0)
        })
    }

    pub fn has_played(&self, who: &PlayerId, day: Date) -> bool {
        self.dailies.contains_key(&(who.clone(), day))
    }

    /// How many days in a row a person has finished the daily game, up to today. If today's game is
    /// not played yet, the count ends at yesterday.
    pub fn streak(&self, who: &PlayerId, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        days.skip(usize::from(!self.has_played(who, today)))
            .take_while(|day| self.dailies.get(&(who.clone(), *day)) == Some(&true))
            .count()
    }
}

/// A player's entry in a map. Unlike `HashMap::entry`, it copies the name only the first time.
fn entry<'a, T: Default>(map: &'a mut HashMap<PlayerId, T>, who: &PlayerId) -> &'a mut T {
    if !map.contains_key(who) {
        map.insert(who.clone(), T::default());
    }
    map.get_mut(who).expect("it is there now")
}

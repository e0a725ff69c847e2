//! Habits, counted from saved games.

use std::collections::{BTreeMap, HashMap};

use crate::record::{History, Record, Seat};
use crate::rules::{Event, Points};
use crate::text::{commas, count, fit, percent};

/// How many head-to-head results between AIs are listed.
const AI_PAIRS: usize = 6;

/// A name, and whether it is an AI's. A person may be called Todd.
type Who = (String, bool);

fn who(seat: &Seat) -> Who {
    (seat.name.clone(), seat.bot.is_some())
}

#[derive(Clone, Copy, Default)]
struct Habits {
    games: u64,
    wins: u64,
    best_turn: Points,
    steals: u64,
    tries: u64,
    /// Farkles of theirs that came back as a reset.
    resets: u64,
}

#[derive(Default)]
pub(crate) struct Stats {
    games: usize,
    finished: usize,
    players: HashMap<Who, Habits>,
    /// How often the first won a game that the second was in.
    beat: HashMap<(Who, Who), u64>,
    /// For people and for AIs, how often each face fell.
    faces: [[u64; 6]; 2],
}

impl Stats {
    pub fn of(record: &Record) -> Self {
        let who: Vec<Who> = record.header.seats.iter().map(who).collect();
        let winner = record.game().winner();
        let mut stats =
            Self { games: 1, finished: usize::from(winner.is_some()), ..Self::default() };
        let mut habits =
            vec![Habits { games: stats.finished as u64, ..Habits::default() }; who.len()];
        let mut view = record.history.view_at(0);
        for step in record.steps() {
            History::again(&mut view, *step, &mut |event| match event {
                Event::Threw { seat, dice, steal } => {
                    habits[seat].tries += u64::from(steal);
                    (1..)
                        .zip(&mut stats.faces[usize::from(who[seat].1)])
                        .for_each(|(face, seen)| *seen += dice.count(face) as u64);
                }
                Event::Stayed { seat, pot, .. } => {
                    habits[seat].best_turn = habits[seat].best_turn.max(pot)
                }
                Event::Stole { seat, .. } => habits[seat].steals += 1,
                Event::Reset { seat, .. } => habits[seat].resets += 1,
                Event::Won { seat, .. } => habits[seat].wins = 1,
                _ => {}
            });
        }
        if let Some(winner) = winner {
            let losers = who.iter().filter(|other| **other != who[winner]);
            stats.beat = losers.map(|loser| ((who[winner].clone(), loser.clone()), 1)).collect();
        }
        who.into_iter().zip(habits).for_each(|(who, habits)| stats.add(who, habits));
        stats
    }

    fn add(&mut self, who: Who, more: Habits) {
        let sum = self.players.entry(who).or_default();
        *sum = Habits {
            games: sum.games + more.games,
            wins: sum.wins + more.wins,
            best_turn: sum.best_turn.max(more.best_turn),
            steals: sum.steals + more.steals,
            tries: sum.tries + more.tries,
            resets: sum.resets + more.resets,
        };
    }

    pub fn plus(mut self, other: Self) -> Self {
        (self.games, self.finished) = (self.games + other.games, self.finished + other.finished);
        other.players.into_iter().for_each(|(who, habits)| self.add(who, habits));
        other.beat.into_iter().for_each(|(pair, wins)| *self.beat.entry(pair).or_default() += wins);
        self.faces
            .as_flattened_mut()
            .iter_mut()
            .zip(other.faces.as_flattened())
            .for_each(|(sum, seen)| *sum += seen);
        self
    }

    /// How often one player won a game that another was in.
    pub fn wins(&self, winner: &Seat, loser: &Seat) -> u64 {
        self.beat.get(&(who(winner), who(loser))).copied().unwrap_or(0)
    }

    pub fn lines(&self) -> Vec<String> {
        let name =
            |(name, bot): &Who| format!("{}{}", fit(name, 18), if *bot { " (AI)" } else { "" });
        let mut lines = vec![format!(
            "{}, {} finished.",
            count(self.games, "saved game", "saved games"),
            commas(self.finished as u64)
        )];
        lines.extend([String::new(), "Players".to_owned()]);
        let mut players: Vec<_> = self.players.iter().collect();
        players.sort_by_key(|(who, habits)| (std::cmp::Reverse(habits.wins), *who));
        for (who, habits) in players {
            let [games, wins, best, steals, tries] =
                [habits.games, habits.wins, habits.best_turn, habits.steals, habits.tries]
                    .map(commas);
            let rate = (habits.games > 0)
                .then(|| format!(" ({})", percent(habits.wins as f64 / habits.games as f64)));
            let (rate, resets) =
                (rate.unwrap_or_default(), count(habits.resets as usize, "reset", "resets"));
            lines.push(format!(
                "- {}: won {wins} of {games}{rate}, best turn {best}, \
                 stole {steals} of {tries}, farkled into {resets}.",
                name(who)
            ));
        }

        let mut pairs: BTreeMap<(&Who, &Who), [u64; 2]> = BTreeMap::new();
        for ((winner, loser), wins) in &self.beat {
            pairs.entry((winner.min(loser), winner.max(loser))).or_default()
                [usize::from(winner > loser)] = *wins;
        }
        if !pairs.is_empty() {
            lines.extend([String::new(), "Head to head".to_owned()]);
            // People's rivalries come first, and the longest of each sort.
            let mut pairs: Vec<_> = pairs.into_iter().collect();
            pairs.sort_by_key(|((one, other), wins)| {
                (one.1 && other.1, std::cmp::Reverse(wins[0] + wins[1]))
            });
            let shown =
                pairs.iter().filter(|((one, other), _)| !(one.1 && other.1)).count() + AI_PAIRS;
            lines.extend(pairs.iter().take(shown).map(|((one, other), wins)| {
                format!(
                    "- {} against {}: won {}, lost {}.",
                    name(one),
                    name(other),
                    commas(wins[0]),
                    commas(wins[1])
                )
            }));
            lines.extend(
                (pairs.len() > shown)
                    .then(|| format!("- and {} more between AIs.", pairs.len() - shown)),
            );
        }

        lines.extend([String::new(), "How often each face fell, from 1 to 6".to_owned()]);
        for (label, faces) in ["People", "AIs"].into_iter().zip(self.faces) {
            let all: u64 = faces.iter().sum();
            let shares = faces.map(|seen| format!("{:.1}%", 100.0 * seen as f64 / all as f64));
            lines
                .extend((all > 0).then(|| {
                    format!("- {label}, in {} dice: {}.", commas(all), shares.join(", "))
                }));
        }
        lines
    }
}

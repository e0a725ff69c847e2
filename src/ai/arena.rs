//! Many games between AIs, on all cores.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;

use super::{Bot, BotOptions};
use crate::files::FileError;
use crate::gods::seeded_table;
use crate::record::{Header, Record, StartError};
use crate::table::{Player, Seed, TURN_CAP, TableError};

/// How many different reasons for a forfeit are kept. A broken bot could give a new one in every game.
const COMPLAINTS: usize = 20;
/// The most batches into which the games are divided.
const BATCHES: u64 = 1000;
/// The standard deviations either side of the mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_964;

pub(crate) struct Arena {
    /// The bots, the rules and the Gods. It seats no people.
    pub header: Header,
    /// The AI in each of its seats.
    pub bots: Vec<Bot>,
    pub games: u64,
    pub seed: Seed,
    pub bot_options: BotOptions,
    /// Where to save every game.
    pub records: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Results, with bots in the order in which they were named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub wins: Vec<u64>,
    pub unfinished: u64,
    pub turns: u64,
    /// How many games were forfeited, keyed by the bot's index and the reason.
    pub complaints: BTreeMap<(usize, String), u64>,
}

impl Tally {
    fn plus(mut self, other: Self) -> Self {
        self.wins.resize(self.wins.len().max(other.wins.len()), 0);
        for (sum, wins) in self.wins.iter_mut().zip(other.wins) {
            *sum += wins;
        }
        self.unfinished += other.unfinished;
        self.turns += other.turns;
        for (complaint, count) in other.complaints {
            *self.complaints.entry(complaint).or_default() += count;
        }
        while self.complaints.len() > COMPLAINTS {
            self.complaints.pop_last();
        }
        self
    }
}

/// Wilson's 95% interval for a rate.
pub(crate) fn interval(wins: u64, games: u64) -> [f64; 2] {
    let z = Z_95;
    let n = games as f64;
    let rate = wins as f64 / n;
    let half = z * (rate * (1.0 - rate) / n + z * z / (4.0 * n * n)).sqrt();
    let centre = rate + z * z / (2.0 * n);
    let scale = 1.0 + z * z / n;
    [centre - half, centre + half].map(|bound| (bound / scale).clamp(0.0, 1.0))
}

impl Arena {
    /// Plays every game, calling `progress` with the size of each finished batch. A game's dice and seating
    /// depend only on the seed and the game's number, so the result is the same on any number of threads.
    pub fn run(&self, progress: impl Fn(u64) + Sync) -> Result<Tally, ArenaError> {
        let Self { header, bots, .. } = self;
        let start = header.start()?;
        if let Some(folder) = &self.records {
            std::fs::create_dir_all(folder).map_err(FileError::at(folder))?;
        }
        let seats = bots.len();
        let players =
            || bots.iter().map(|bot: &Bot| bot.player(self.bot_options)).collect::<Vec<_>>();
        let play = |players: &mut Vec<Box<dyn Player>>, number: u64| -> Result<Tally, ArenaError> {
            let shift = (number % seats as u64) as usize;
            let seed = self.seed.child(number);
            let mut table = seeded_table(start.clone(), &seed);
            let mut steps = Vec::new();
            let mut tally = Tally { wins: vec![0; seats], ..Tally::default() };
            players.rotate_left(shift);
            let winner = table.run_watched(players, TURN_CAP, |seat, step, complaint| {
                if self.records.is_some() {
                    steps.push(step);
                }
                if let Some(complaint) = complaint {
                    tally.complaints.insert(((seat.index() + shift) % seats, complaint), 1);
                }
            });
            players.rotate_right(shift);
            match winner {
                Some(seat) => tally.wins[(seat.index() + shift) % seats] = 1,
                None => tally.unfinished = 1,
            }
            tally.turns = table.game().turns();
            if let Some(folder) = &self.records {
                let mut header = Header { seed: Some(seed), ..header.clone() };
                header.seats.rotate_left(shift);
                let mut record = Record::new(header)?;
                for step in steps {
                    record.push(step)?;
                }
                let path = folder.join(format!("game-{:06}.farkle", number + 1));
                let written = std::fs::File::create_new(&path)
                    .and_then(|mut file| file.write_all(record.to_string().as_bytes()));
                written.map_err(FileError::at(&path))?;
            }
            Ok(tally)
        };
        // With `par_bridge`, `map_init` makes one set of players for each thread, which matters when they
        // are programs. Games go out in batches, or the threads would spend their time asking for more
        // quick games.
        let batch = self.games.div_ceil(BATCHES);
        let play_batch = |players: &mut Vec<Box<dyn Player>>, first: u64| {
            let end = self.games.min(first + batch);
            let mut sum = Tally::default();
            for number in first..end {
                sum = sum.plus(play(players, number)?);
            }
            progress(end - first);
            Ok(sum)
        };
        (0..self.games)
            .step_by(batch as usize)
            .par_bridge()
            .map_init(players, play_batch)
            .try_reduce(Tally::default, |sum, tally| Ok(sum.plus(tally)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_matches_a_worked_example() {
        // The roots of (81/263 - p)^2 = 1.96^2 p (1 - p) / 263.
        let [low, high] = super::interval(81, 263);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4);
    }
}

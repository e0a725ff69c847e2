//! Adding people's grades and mistakes to the summaries, which takes some milliseconds a game.

use std::sync::Arc;

use rayon::prelude::*;

use super::summaries::{Entry, Summaries};
use crate::rules::Game;
use crate::solver::{Advisor, Engine};

/// How many games are graded between writes of the cache, so that an interruption loses little work.
const BATCH: usize = 500;

/// `solve` is called once for each rule set that is not solved yet, and may block until it is solved.
/// `progress` is told how many games are done, and how many there are to do.
pub(super) fn grade(
    summaries: &mut Summaries,
    mut solve: impl FnMut(&Game),
    progress: impl Fn(usize, usize),
) {
    let is_due =
        |entry: &Entry| !entry.is_deleted && entry.summary.is_begun && !entry.summary.is_graded();
    let mut due: Vec<usize> =
        (0..summaries.entries.len()).filter(|at| is_due(&summaries.entries[*at])).collect();
    // The rules of the latest games are the first to be solved.
    due.sort_by_key(|at| std::cmp::Reverse(summaries.entries[*at].summary.time));
    let mut offered: Vec<Arc<Engine>> = Vec::new();
    for (done, batch) in due.chunks(BATCH).enumerate() {
        let mut games = Vec::new();
        for &at in batch {
            let cached = &summaries.entries[at];
            let Ok((entry, record)) = Entry::read(&cached.path, false) else { continue };
            let engine = Engine::shared(&record.header.rules);
            let game = record.last_in_play();
            if engine.is_unsolved(&game) && !offered.iter().any(|known| Arc::ptr_eq(known, &engine))
            {
                solve(&game);
                offered.push(engine.clone());
            }
            let has_best_estimate = cached.summary.is_analysed() && engine.is_unsolved(&game);
            // A game that has moved on meanwhile is left for next time.
            if entry.stamp == cached.stamp && !has_best_estimate {
                games.push((at, entry.summary, record));
            }
        }
        if games.is_empty() {
            continue;
        }
        progress(done * BATCH, due.len());
        games.par_iter_mut().for_each_init(Advisor::impatient, |advisor, (_, summary, record)| {
            summary.analyse(record, advisor);
        });
        for (at, summary, _) in games {
            summaries.entries[at].summary = summary;
        }
        summaries.save();
    }
}

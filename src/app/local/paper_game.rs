//! Adding a finished game that was kept on paper.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use crate::record::{DiceMode, GameId, Header, Occupant, Record, Written};
use crate::rules::{MAX_POINTS, MAX_SEATS, Points, Rules, Score, Settings};
use crate::store::{Folders, saved_games};
use crate::text::{self, Date, commas, count, folded};

pub(super) fn check_date(date: Date) -> Result<()> {
    ensure!(date <= text::today(), "{date} has not come yet");
    Ok(())
}

pub(super) fn check_names(names: &[String]) -> Result<()> {
    ensure!((2..=MAX_SEATS).contains(&names.len()), "a game has from 2 to {MAX_SEATS} players");
    match names.iter().duplicates_by(|name| folded(name)).next() {
        Some(name) => bail!("{name} is there twice"),
        None => Ok(()),
    }
}

/// Saves a game of which only the final scores are known. Returns its file, and who won.
pub(crate) fn add(
    folders: &Folders,
    date: Date,
    names: &[String],
    scores: Vec<Score>,
) -> Result<(PathBuf, String)> {
    check_date(date)?;
    check_names(names)?;
    ensure!(
        scores.len() == names.len(),
        "{} for {} players: each needs one",
        count(scores.len(), "score", "scores"),
        names.len()
    );
    ensure!(
        scores.iter().all(|score| score.unsigned_abs() < MAX_POINTS),
        "a score is under {}",
        commas(MAX_POINTS)
    );
    let [winner] = scores.iter().zip(names).max_set_by_key(|(score, _)| **score)[..] else {
        bail!("the highest score wins, and here it is shared");
    };
    let (&highest, winner) = winner;
    ensure!(highest > 0, "the winner needs a score above 0");

    // A record cannot begin on a winning score. So this one begins short of its target, and is ended there.
    let usual = Settings::default();
    let target: Points = (highest.unsigned_abs() + 1).next_multiple_of(1000).max(usual.target);
    let lowest_score = scores.iter().copied().fold(0, Score::min);
    let rules = Rules::new(Settings { target, lowest_score, ..usual })?;
    // Today's game comes after any that were played here earlier today.
    let time = if date == text::today() { text::precise_local_time() } else { date.to_string() };
    let mut record = Record::new(Header {
        id: Some(GameId::random()?),
        date: Some(date.to_string()),
        ended: Some(time),
        dice: DiceMode::Scorepad,
        marked_in: Some(scores.iter().map(|score| *score > 0).collect()),
        scores: Some(scores),
        ..Header::new(rules, names.iter().map(Occupant::person).collect())
    })?;
    record.write(Written::End)?;
    let mut saver = saved_games::create(&folders.games(), "");
    saver.append(&record.to_string())?;
    saver.sync()?;
    Ok((saver.path().to_owned(), winner.clone()))
}

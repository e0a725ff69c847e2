//! `replay`, `games` and `stats`: the saved games.

use std::path::Path;

use rayon::prelude::*;

use super::{User, args, output};
use crate::ai::protocol;
use crate::record::Record;
use crate::session::archive;
use crate::stats::Stats;
use crate::text::{self, FileError};
use crate::words;

pub(super) fn replay(user: &User, args: &args::Replay) -> Result<(), String> {
    let file = user.record(args.file.as_ref())?;
    let record = Record::open(&file)?;
    let proof = args
        .verify
        .then(|| record.verify())
        .transpose()
        .map_err(|reason| FileError::new(&file, reason))?;
    if args.json {
        let mut position = protocol::position(record.game());
        position["pot"] = record.pot().into();
        position["names"] = record.names().collect();
        return output::lines([position.to_string()]);
    }
    match proof {
        Some(proof) => output::lines([proof]),
        None => {
            args.look.front(user, &user.config()?, false)?.replay(&record);
            Ok(())
        }
    }
}

/// Reads every saved game on all cores, newest first. A damaged one goes to `skipped`.
pub(super) fn each<T: Send>(
    user: &User,
    read: impl Fn(&Path, &Record) -> T + Sync,
    mut skipped: impl FnMut(String),
) -> Result<Vec<T>, String> {
    let paths = archive::all(user.folders()?)?;
    let read: Vec<_> =
        paths.par_iter().map(|path| Record::open(path).map(|record| read(path, &record))).collect();
    Ok(read
        .into_iter()
        .filter_map(|game| game.map_err(|reason| skipped(format!("skipped {reason}"))).ok())
        .collect())
}

/// "won by Ann", "unfinished".
pub(super) fn state(record: &Record) -> String {
    match (record.game().winner(), &record.header.hash) {
        (Some(seat), _) => format!("won by {}", text::fit(record.header.name(seat), 14)),
        (None, Some(_)) => "hosted, unfinished".into(),
        (None, None) => "unfinished".into(),
    }
}

pub(super) const NONE: &str = "There are no saved games yet.";

pub(super) fn list(user: &User) -> Result<(), String> {
    let entry = |path: &Path, record: &Record| {
        let command = match (record.game().winner(), &record.header.hash) {
            (Some(_), _) => "review",
            (None, Some(_)) => "replay",
            (None, None) => "--resume",
        };
        let date = record.header.date.as_ref().map(|date| format!("{date}  ")).unwrap_or_default();
        format!(
            "{date}{}, {}\n    farkle {command} {}",
            state(record),
            words::game_summary(record),
            output::shell_word(path)
        )
    };
    let games = each(user, entry, |reason| output::warn(&reason))?;
    let last = if games.is_empty() {
        NONE
    } else {
        "Any of these can also be stepped through with: farkle replay FILE"
    };
    output::lines(games.iter().map(String::as_str).chain([last]))
}

pub(super) fn stats(user: &User) -> Result<(), String> {
    output::lines(stats_lines(user, |reason| output::warn(&reason))?)
}

pub(super) fn stats_lines(user: &User, skipped: impl FnMut(String)) -> Result<Vec<String>, String> {
    let stats = each(user, |_, record| Stats::of(record), skipped)?
        .into_par_iter()
        .reduce_with(Stats::plus);
    Ok(stats.map_or(vec![NONE.to_owned()], |stats| stats.lines()))
}

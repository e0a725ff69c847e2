//! `replay`, `games` and `stats`: the saved games.

use rayon::prelude::*;

use super::{Home, args, output};
use crate::ai::protocol;
use crate::record::Record;
use crate::session::archive;
use crate::stats::Stats;
use crate::text::{self, FileError};
use crate::words;

pub(super) fn replay(home: &Home, args: &args::Replay) -> Result<(), String> {
    let file = home.record(args.file.as_ref())?;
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
            args.look.front(&home.config()?)?.replay(&record);
            Ok(())
        }
    }
}

/// Reads every saved game on all cores, newest first. A damaged one is named and skipped.
fn each<T: Send>(
    home: &Home,
    read: impl Fn(&std::path::Path, &Record) -> T + Sync,
) -> Result<Vec<T>, String> {
    let paths = archive::all(home.folders()?)?;
    let read: Vec<_> =
        paths.par_iter().map(|path| Record::open(path).map(|record| read(path, &record))).collect();
    Ok(read
        .into_iter()
        .filter_map(|game| game.map_err(|reason| output::warn(&format!("skipped {reason}"))).ok())
        .collect())
}

const NONE: &str = "There are no saved games yet. Play one with: farkle";

pub(super) fn list(home: &Home) -> Result<(), String> {
    let games = each(home, |path, record| {
        let (state, command) = match (record.game().winner(), &record.header.hash) {
            (Some(seat), _) => {
                (format!("won by {}", text::fit(record.header.name(seat), 14)), "review")
            }
            (None, Some(_)) => ("hosted, unfinished".into(), "replay"),
            (None, None) => ("unfinished".into(), "--resume"),
        };
        let date = record.header.date.as_ref().map(|date| format!("{date}  ")).unwrap_or_default();
        format!(
            "{date}{state}, {}\n    farkle {command} {}",
            words::game_summary(record),
            output::shell_word(path)
        )
    })?;
    let last = if games.is_empty() {
        NONE
    } else {
        "Any of these can also be stepped through with: farkle replay FILE"
    };
    output::lines(games.iter().map(String::as_str).chain([last]))
}

pub(super) fn stats(home: &Home) -> Result<(), String> {
    let stats = each(home, |_, record| Stats::of(record))?.into_par_iter().reduce_with(Stats::plus);
    output::lines(stats.map_or(vec![NONE.to_owned()], |stats| stats.lines()))
}

//! `replay` and `games`: the saved games.

use std::path::Path;

use anyhow::Result;

use super::{User, args, output};
use crate::ai::protocol;
use crate::app::words;
use crate::coach::{Analysis, AnalysisView};
use crate::files::FileError;
use crate::record::Record;
use crate::solver::WaitForSolver;
use crate::store::{deleted_games, saved_games};
use crate::text;

pub(super) fn replay(user: &User, args: &args::ReplayArgs) -> Result<()> {
    let (file, record) = user.record(args.file.as_deref())?;
    let proof = args
        .verify
        .then(|| record.verify())
        .transpose()
        .map_err(|reason| FileError::new(&file, reason))?;
    if args.json {
        let mut position = protocol::position(record.view());
        position["pot"] = record.pot().into();
        position["names"] = record.names_in_order().collect();
        return output::lines([position.to_string()]);
    }
    match proof {
        Some(proof) => output::lines([proof]),
        None => {
            let analysis =
                Analysis::new(record, true, user.wait_for_solver.max(WaitForSolver::InBackground));
            super::play::analysis(user, &args.display, analysis, AnalysisView::Replay)
        }
    }
}

pub(super) fn games(user: &User, args: &args::GamesArgs) -> Result<()> {
    match (&args.delete, &args.restore) {
        (Some(game), _) => {
            output::lines([words::deleted(&deleted_games::delete(user.folders()?, game)?)])
        }
        (_, Some(game)) => {
            let path = deleted_games::restore(user.folders()?, game)?;
            output::lines([format!("It is among the saved games again: {}", text::path(&path))])
        }
        (None, None) => list(user),
    }
}

fn list(user: &User) -> Result<()> {
    let entry = |path: &Path, record: &Record| {
        let command = match (record.game().winner(), &record.header.hash) {
            (Some(_), _) => "review",
            (None, Some(_)) => "replay",
            (None, None) => "--resume",
        };
        let date = record.header.date.as_ref().map(|date| format!("{date}  ")).unwrap_or_default();
        format!(
            "{date}{}, {}\n    farkle {command} {}",
            words::game_state(record),
            words::game_summary(record),
            text::shell_word(path)
        )
    };
    let games = saved_games::each(user.folders()?, entry, |reason| {
        output::warn(&format!("skipped {reason}"));
    })?;
    let last = if games.is_empty() {
        words::NO_GAMES
    } else {
        "Any of these can also be stepped through with: farkle replay FILE"
    };
    let deleted = deleted_games::list(user.folders()?);
    let deleted = deleted.iter().map(|aside| format!("Deleted, until {}", words::restoring(aside)));
    output::lines(games.into_iter().chain([last.into()]).chain(deleted))
}

//! `replay`, `games`, `backup` and `import`: the saved games.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{User, args, output};
use crate::ai::protocol;
use crate::app::words::{self, saved_game};
use crate::app::{importing, paper_game};
use crate::coach::{Analysis, AnalysisView};
use crate::files::FileError;
use crate::solver::WaitForSolver;
use crate::store::backup::Backup;
use crate::store::{deleted_games, games_csv};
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
            super::play::analysis(user, analysis, AnalysisView::Replay)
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
        (None, None) if args.add => add(user, args),
        (None, None) if args.csv => {
            let ledger = user.ledger()?;
            output::warn_of(&ledger.damaged);
            output::print(games_csv(&ledger)?)
        }
        (None, None) => list(user),
    }
}

fn add(user: &User, args: &args::GamesArgs) -> Result<()> {
    let scores =
        text::parse_scores(&args.scores.join(" "), Some(args.player.len())).context("--scores")?;
    let date = args.date.unwrap_or_else(text::today);
    let (path, winner) = paper_game::add(user.folders()?, date, &args.player, scores)?;
    output::lines(saved_game::added(&winner, date, &path))
}

pub(super) fn backup(user: &User, path: &Path) -> Result<()> {
    let folders = user.folders()?;
    let bar = output::progress_bar("Backing up", 0);
    let backup = Backup::gather(folders, user.config_file().as_deref())?;
    backup.save(folders, path, output::moving(&bar))?;
    drop(bar);
    output::lines([words::backup::saved(&backup, path)])
}

pub(super) fn import(user: &User, paths: &[PathBuf]) -> Result<()> {
    let bar = output::progress_bar("Importing", 0);
    let imported =
        importing::import(user.folders()?, user.config.as_deref(), paths, output::moving(&bar))?;
    drop(bar);
    output::lines(imported.lines())
}

fn list(user: &User) -> Result<()> {
    let ledger = user.ledger()?;
    output::warn_of(&ledger.damaged);
    let mut lines = Vec::new();
    for game in &ledger.games {
        let summary = &game.summary;
        let command = match summary.winner {
            Some(_) => "review",
            None if summary.is_hosted => "replay",
            None => "--resume",
        };
        let time =
            summary.time.map(|_| format!("{}  ", saved_game::time(summary))).unwrap_or_default();
        lines.push(format!(
            "{time}{}, {}",
            saved_game::state(summary),
            saved_game::scores(summary)
        ));
        lines.push(format!("    farkle {command} {}", text::shell_word(&game.path)));
        for copy in game.copies.iter().filter(|copy| copy.differs) {
            lines.push(format!(
                "    A copy that differs does not count: {}",
                text::shell_word(&copy.path)
            ));
        }
    }
    lines.push(if ledger.games.is_empty() {
        words::NO_GAMES.into()
    } else {
        "Any of these can also be stepped through with: farkle replay FILE".into()
    });
    lines.extend(
        ledger
            .deleted
            .iter()
            .map(|game| format!("Deleted, until {}", words::restoring(&game.path))),
    );
    output::lines(lines)
}

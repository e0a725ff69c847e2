//! Bringing in backups and single records.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::renaming;
use crate::app::Config;
use crate::app::words::backup::{Imported, Left, Own};
use crate::files::{self, FileError};
use crate::league::Stats;
use crate::record::read_bytes;
use crate::store::backup::{Backup, Item, Kind};
use crate::store::merging::{self, IncomingGame};
use crate::store::{Folders, Ledger, PrefChoices, Rename, Renames, saved_rules};

/// How every zip file begins, and no record does.
const ZIP_MARK: &[u8] = b"PK";

/// Merges backups and records with what is here. Every file is read and checked before anything changes.
/// `config` is the config's file, if that is not the usual one. `progress` is told how much is done.
pub(crate) fn import(
    folders: &Folders,
    config: Option<&Path>,
    paths: &[PathBuf],
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Imported, FileError> {
    let mut imported = Imported::default();
    let mut games = Vec::new();
    let mut packed_games = Vec::new();
    let mut others = Vec::new();
    for path in paths {
        let mut file = BufReader::new(File::open(path).map_err(FileError::at(path))?);
        if !file.fill_buf().map_err(FileError::at(path))?.starts_with(ZIP_MARK) {
            games.push(IncomingGame::new(path, read_bytes(file, path)?, false)?);
            continue;
        }
        let backup = Backup::unpack(file, path)?;
        imported.left.extend(backup.strays.into_iter().map(Left::Stray));
        for item in backup.items {
            match item.kind {
                Kind::Game | Kind::DeletedGame => packed_games.push(item),
                Kind::Rules | Kind::Renames | Kind::Config | Kind::Settings => others.push(item),
            }
        }
    }

    // Reading the games, writing them and summing them up each take about a third of the time.
    progress(0, 3);
    let read = |item: Item| {
        IncomingGame::new(item.name.as_ref(), item.bytes, item.kind == Kind::DeletedGame)
    };
    for game in packed_games.into_par_iter().map(read).collect::<Vec<_>>() {
        match game {
            Ok(game) => games.push(game),
            Err(error) => imported.left.push(Left::Damaged(error)),
        }
    }
    let before = Ledger::counted(folders)?.stats();
    let mut renames = Vec::new();
    for item in others.iter().filter(|item| item.kind == Kind::Renames) {
        match Renames::parse(&item.bytes, item.name.as_ref()) {
            Ok(theirs) => {
                let ours = Renames::open(folders)?;
                imported.left.extend(theirs.undone_by(&ours).cloned().map(Left::UndoneHere));
                imported.left.extend(ours.undone_by(&theirs).cloned().map(Left::UndoneThere));
                renames.extend(add_renames(folders, ours, &theirs, &before)?);
            }
            Err(error) => imported.left.push(Left::Damaged(error)),
        }
    }
    let merged = merging::merge(folders, games, |done, all| progress(all + done, 3 * all))?;
    imported.games = merged.into_iter().counts();
    imported.renames = renames.len();
    // The rules come first, since a config may name them.
    others.sort_by_key(|item| item.kind != Kind::Rules);
    let config = config.map_or_else(|| folders.config_file(), PathBuf::from);
    for item in &others {
        add_own_file(folders, &config, item, &mut imported)?;
    }

    let after = Ledger::counted(folders)?.stats();
    for rename in renames.iter().filter(|rename| !after.players.contains_key(&rename.from)) {
        renaming::rename_at_home(folders, &rename.from, &rename.to);
    }
    Ok(imported)
}

/// Adds another machine's renames, and leaves out those whom it has left out, unless they have played here.
fn add_renames(
    folders: &Folders,
    mut ours: Renames,
    theirs: &Renames,
    here: &Stats,
) -> Result<Vec<Rename>, FileError> {
    let add = |ours: &mut Renames| {
        let is_new = |who: &&_| !here.players.contains_key(*who) && !ours.left_out().contains(who);
        let left_out: Vec<_> = theirs.left_out().iter().filter(is_new).collect();
        for who in &left_out {
            ours.set_left_out(who, true);
        }
        (ours.add_all(theirs), left_out.len())
    };
    let (renames, left_out) = add(&mut ours);
    if renames.is_empty() && left_out == 0 {
        return Ok(renames);
    }
    Renames::change(folders, |ours| Ok(add(ours).0))
}

/// Adds saved rules, the config or the settings, unless this machine has its own.
fn add_own_file(
    folders: &Folders,
    config: &Path,
    item: &Item,
    imported: &mut Imported,
) -> Result<(), FileError> {
    let (own, path, is_sound): (_, _, fn(&Path) -> bool) = match item.kind {
        // A config that opens names no program to run, and no rules that are missing.
        Kind::Config => (Own::Config, config.to_owned(), |path| Config::open(path).is_ok()),
        Kind::Settings => {
            (Own::Settings, folders.settings(), |path| PrefChoices::remembered(path).is_ok())
        }
        Kind::Rules => {
            let is_name = |name: &&str| saved_rules::saved_name(name).as_deref() == Ok(name);
            let Some(name) = item.name.strip_suffix(".toml").filter(is_name) else {
                imported.left.push(Left::Stray(item.name.clone()));
                return Ok(());
            };
            // They may be based on others that are still to come, so they are checked only when they are played.
            (Own::Rules(name.into()), folders.rules().join(&item.name), |_| true)
        }
        Kind::Game | Kind::DeletedGame | Kind::Renames => return Ok(()),
    };
    if path.symlink_metadata().is_ok() {
        if fs::read(&path).ok().as_ref() != Some(&item.bytes) {
            imported.left.push(Left::Clash(own));
        }
    } else if files::create_checked(&path, &item.bytes, is_sound)? {
        imported.own_files.push(own);
    } else {
        imported.left.push(Left::Unusable(own));
    }
    Ok(())
}

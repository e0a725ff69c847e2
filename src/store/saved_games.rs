//! The saved games in the user's data folder.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Ledger;
use crate::files::FileError;
use crate::record::{Record, Resumed, Saver};
use crate::stats::Summary;
use crate::store::Folders;
use crate::{files, text};

/// How many games the list of recent ones holds.
const RECENT: usize = 20;

/// A saver for a game that begins now. Its name is the time, and then `mark`.
/// The time is UTC, so that names sort in any time zone.
pub(crate) fn create(folder: &Path, mark: &str) -> Saver {
    let time = crate::text::utc_time("%F-%H%M%SZ");
    Saver::near(&folder.join(format!("{time}{mark}.farkle")))
}

/// A new file at a path that the user chose. A path that is wrong is their error; a disk that
/// will not take the file is not, and is tried again at each move.
pub(crate) fn create_at(path: &Path) -> Result<Saver, FileError> {
    match Saver::create(path) {
        Ok(saver) => Ok(saver),
        Err(error) => match error.kind() {
            ErrorKind::AlreadyExists => Err(FileError::new(
                path,
                "it exists, and is never overwritten; to go on with a game, use --resume",
            )),
            ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory => {
                Err(FileError::at(path)(error))
            }
            _ => Ok(Saver::near(path)),
        },
    }
}

/// The games last played and not finished, wherever they are saved. With this list, starting a
/// game never looks through the folder.
fn recent(folders: &Folders) -> Vec<PathBuf> {
    let bytes =
        File::open(folders.data.join("recent")).and_then(|file| text::read_bounded(&file, 1 << 20));
    String::from_utf8_lossy(&bytes.ok().flatten().unwrap_or_default())
        .lines()
        .map(PathBuf::from)
        .collect()
}

/// Puts a game at the head of the recent ones, or takes it off.
pub(crate) fn note(folders: &Folders, path: &Path, unfinished: bool) {
    let Ok(path) = std::path::absolute(path) else { return };
    let others = recent(folders).into_iter().filter(|other| *other != path);
    let list = unfinished.then(|| path.clone()).into_iter().chain(others).take(RECENT);
    let lines: String = list.filter_map(|path| Some(format!("{}\n", path.to_str()?))).collect();
    files::write_best_effort(&folders.data.join("recent"), lines.as_bytes());
}

/// The latest game that can be resumed and is `wanted`, looking past the recent ones if `thorough`.
pub(crate) fn unfinished(
    folders: &Folders,
    thorough: bool,
    wanted: impl Fn(&Record) -> bool,
) -> Option<Resumed> {
    let open = |(path, game): (PathBuf, Summary)| {
        (game.winner.is_none() && !game.is_hosted).then_some(path)
    };
    let rest = std::iter::once_with(|| Ledger::counted(folders).map(|ledger| ledger.games));
    let rest = rest.take(usize::from(thorough)).flatten().flatten().filter_map(open);
    let mut games =
        recent(folders).into_iter().chain(rest).filter_map(|path| Resumed::open(&path).ok());
    games.find(|game| {
        game.record.game().winner().is_none()
            && game.record.header.hash.is_none()
            && wanted(&game.record)
    })
}

//! The saved games in the user's data folder.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::record::{Record, Resumed, Saver};
use crate::store::{self, Folders};
use crate::text::{self, FileError};

/// How many games the list of recent ones holds.
const RECENT: usize = 20;

/// A saver for a game that begins now. Its name is in UTC, so that names sort in any time zone.
pub(crate) fn create(folder: &Path) -> Saver {
    Saver::near(
        &folder.join(jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%SZ.farkle").to_string()),
    )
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

/// Every file in the games folder, newest first. An empty one is left by a full disk, and no game.
pub(crate) fn all(folders: &Folders) -> Result<Vec<PathBuf>, FileError> {
    let entries = match fs::read_dir(folders.games()) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(FileError::at(&folders.games()))?,
    };
    let paths = entries
        .flatten()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0))
        .collect();
    paths.sort_unstable_by(|a, b| b.as_os_str().cmp(a.as_os_str()));
    Ok(paths)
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
    store::jot(&folders.data.join("recent"), lines.as_bytes());
}

/// The latest game that can be resumed and is `wanted`, looking past the recent ones if `thorough`.
pub(crate) fn unfinished(
    folders: &Folders,
    thorough: bool,
    wanted: impl Fn(&Record) -> bool,
) -> Option<Resumed> {
    let rest = std::iter::once_with(|| all(folders).unwrap_or_default())
        .take(usize::from(thorough))
        .flatten();
    let mut games =
        recent(folders).into_iter().chain(rest).filter_map(|path| Resumed::open(&path).ok());
    games.find(|game| {
        game.record.game().winner().is_none()
            && game.record.header.hash.is_none()
            && wanted(&game.record)
    })
}

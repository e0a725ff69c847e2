//! Adding games from elsewhere to those that are here.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::game_file::{self, Identity};
use super::summaries::Summaries;
use super::{Folders, saved_games};
use crate::files::{self, FileError};
use crate::record::{GameId, Moves, Record};

/// The most characters that are kept of a file's name, which must fit any file system.
const MAX_NAME: usize = 60;

/// A record from elsewhere, which has been read and found sound.
pub(crate) struct IncomingGame {
    name: String,
    bytes: Vec<u8>,
    is_deleted: bool,
    is_unfinished: bool,
    identity: Identity,
    moves: Moves,
}

impl IncomingGame {
    /// `path` is used in errors, and its last part is the name that the game would like.
    pub fn new(path: &Path, bytes: Vec<u8>, is_deleted: bool) -> Result<Self, FileError> {
        let (record, moves) = Record::with_moves(&bytes, path)?;
        Ok(Self {
            name: safe_name(path),
            bytes,
            is_deleted,
            is_unfinished: record.game().winner().is_none(),
            identity: Identity::of(&record, &moves),
            moves,
        })
    }
}

/// A name that is a plain file's on every system.
fn safe_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let safe = |c: char| if c.is_alphanumeric() || "-_ ()".contains(c) { c } else { '_' };
    let stem: String = stem.chars().take(MAX_NAME).map(safe).collect();
    // Windows takes short names such as CON and LPT1 for devices.
    let is_device = stem.is_ascii()
        && ["con", "prn", "aux", "nul", "com", "lpt"].iter().any(|device| {
            stem.to_ascii_lowercase().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
                == *device
        });
    if stem.is_empty() || is_device {
        format!("game{stem}.farkle")
    } else {
        format!("{stem}.farkle")
    }
}

/// What became of a game from elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Merged {
    Added,
    /// It is longer than the copy that is here, or differs from it, and lies beside that.
    AddedBeside,
    /// It was deleted elsewhere and is not known here, so it is among the deleted games.
    AddedAsDeleted,
    HereAlready,
    DeletedHere,
    NoMoves,
}

struct KnownFile {
    path: PathBuf,
    identity: Identity,
    is_deleted: bool,
}

impl KnownFile {
    fn is_copy_of(&self, game: &IncomingGame) -> bool {
        if !game.identity.is_from_header || self.identity.version == game.identity.version {
            return true;
        }
        game_file::open(&self.path)
            .is_ok_and(|(_, moves)| moves.begin_with(&game.moves) || game.moves.begin_with(&moves))
    }
}

/// Adds each game that is new, or longer than its copy here. No file is changed or replaced. `progress` is
/// told how many are done.
pub(crate) fn merge(
    folders: &Folders,
    mut games: Vec<IncomingGame>,
    progress: impl Fn(usize, usize),
) -> Result<Vec<Merged>, FileError> {
    let mut known: HashMap<GameId, Vec<KnownFile>> = HashMap::new();
    for entry in Summaries::open(folders, |_, _| ())?.entries {
        let file =
            KnownFile { path: entry.path, identity: entry.identity, is_deleted: entry.is_deleted };
        known.entry(file.identity.id).or_default().push(file);
    }
    // Of several copies of a game, only the one that counts is added.
    games.sort_by_key(|game| {
        (game.is_deleted, std::cmp::Reverse(game.identity.version), game.name.len())
    });
    let all = games.len();
    let mut outcomes = Vec::new();
    for (done, game) in games.into_iter().enumerate() {
        progress(done, all);
        let files = known.entry(game.identity.id).or_default();
        let copies: Vec<&KnownFile> = files.iter().filter(|file| file.is_copy_of(&game)).collect();
        let best_here =
            copies.iter().filter(|file| !file.is_deleted).map(|file| file.identity.version).max();
        let outcome = match best_here {
            _ if game.identity.version.lines == 0 => Merged::NoMoves,
            None if copies.is_empty() && game.is_deleted => Merged::AddedAsDeleted,
            None if copies.is_empty() => Merged::Added,
            None if !game.is_deleted => Merged::DeletedHere,
            Some(best) if !game.is_deleted && best < game.identity.version => Merged::AddedBeside,
            _ => Merged::HereAlready,
        };
        if matches!(outcome, Merged::Added | Merged::AddedBeside | Merged::AddedAsDeleted) {
            let folder = if game.is_deleted { folders.deleted() } else { folders.games() };
            let path = write_new(&folder, &game)?;
            if outcome == Merged::AddedBeside {
                saved_games::note(folders, &path, game.is_unfinished);
            }
            files.push(KnownFile { path, identity: game.identity, is_deleted: game.is_deleted });
        }
        outcomes.push(outcome);
    }
    Ok(outcomes)
}

/// It does not wait for the disk, which would take minutes over thousands of games. A file that a power cut
/// leaves short is a shorter copy, which the same import puts right.
fn write_new(folder: &Path, game: &IncomingGame) -> Result<PathBuf, FileError> {
    let path = files::free_path(folder, game.name.as_ref());
    let failed = FileError::at(&path);
    files::make_folder(folder).map_err(failed)?;
    let mut file = File::create_new(&path).map_err(failed)?;
    if let Err(error) = file.write_all(&game.bytes) {
        _ = fs::remove_file(&path);
        return Err(failed(error));
    }
    Ok(path)
}

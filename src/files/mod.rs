//! Reading and writing files safely, whatever they hold.

mod error;
mod folder;
mod key;
mod loose_toml;
mod sync;
mod toml_file;
mod typed_value;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) use error::{FileError, io_reason};
pub(crate) use folder::{folder_of, free_path, is_in_folder, make_folder};
pub(crate) use key::normal_key;
pub(crate) use sync::{SyncedFile, sync_folder};
pub(crate) use toml_file::{Spelling, TomlFile};
pub(crate) use typed_value::TypedValue;

/// Replaces a file atomically, even in a power cut, and creates its folder if need be. A symbolic link is
/// followed. The file keeps its permissions, and a new one is its owner's alone.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    swap_in(path, bytes, Care::Durable).map_err(FileError::at(path))
}

/// As [`replace`], but only the owner can read the file, whoever could before.
pub(crate) fn replace_secret(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    swap_in(path, bytes, Care::Secret).map_err(FileError::at(path))
}

/// As [`replace`], for files that can be lost without harm: it does not sync, and ignores errors.
pub(crate) fn write_best_effort(path: &Path, bytes: &[u8]) {
    _ = swap_in(path, bytes, Care::BestEffort);
}

/// Writes a file where there is none, unless `check` refuses it. That is given the path of a draft in the
/// same folder.
pub(crate) fn create_checked(
    path: &Path,
    bytes: &[u8],
    check: impl FnOnce(&Path) -> bool,
) -> Result<bool, FileError> {
    let create = || {
        make_folder(folder_of(path))?;
        let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
        draft.as_file_mut().write_all(bytes)?;
        let is_sound = check(draft.path());
        if is_sound {
            sync::sync(draft.as_file())?;
            draft.persist_noclobber(path).map_err(|failure| failure.error)?;
        }
        Ok(is_sound)
    };
    create().map_err(FileError::at(path))
}

/// Moves a file, even to another file system, and creates its new folder if need be.
pub(crate) fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    make_folder(folder_of(to))?;
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            swap_in(to, &fs::read(from)?, Care::Durable)?;
            fs::remove_file(from)
        }
        moved => moved,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    BestEffort,
    Durable,
    Secret,
}

fn swap_in(path: &Path, bytes: &[u8], care: Care) -> io::Result<()> {
    let path = link_target(path);
    make_folder(folder_of(&path))?;
    let mut draft = tempfile::NamedTempFile::new_in(folder_of(&path))?;
    // Write through the plain `File`, whose errors do not mention the temporary file's name.
    draft.as_file_mut().write_all(bytes)?;
    if let Ok(old) = fs::metadata(&path)
        && care != Care::Secret
    {
        // Some file systems have no permissions to set.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    if care != Care::BestEffort {
        sync::sync(draft.as_file())?;
    }
    draft.persist(&path).map_err(|failure| failure.error)?;
    if care != Care::BestEffort {
        sync_folder(&path);
    }
    Ok(())
}

/// The file that a path leads to, which need not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let dangling = |_| fs::read_link(path).map(|target| folder_of(path).join(target));
    fs::canonicalize(path).or_else(dangling).unwrap_or_else(|_| path.to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_is_followed_and_its_target_keeps_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let target = folder.path().join("target");
        symlink("target", &link).unwrap();
        replace(&link, b"first").unwrap();
        fs::set_permissions(&target, PermissionsExt::from_mode(0o644)).unwrap();
        replace(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"second");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o644);
    }
}

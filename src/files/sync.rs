//! Getting what has been written on to the disk itself, so that a power cut does not lose it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, LazyLock, Weak};

/// Waits until a file's contents are on the disk. A file system that cannot sync is not an error.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        result => result,
    }
}

/// Syncs the folder that contains `path`, so that the file's name is on the disk. Errors are ignored, since
/// not every system can sync a folder.
pub(crate) fn sync_folder(path: &Path) {
    _ = File::open(super::folder_of(path)).and_then(|folder| folder.sync_all());
}

/// A file to sync, and its path if the file is new, so that its folder is synced too.
type SyncRequest = (Weak<File>, Option<PathBuf>);

/// Has another thread [`sync`] a file, so that no frame waits for the disk. A file that is closed
/// by then is left alone, and errors are left for its owner's own last sync to find.
pub(crate) fn sync_soon(file: &Arc<File>, new_path: Option<&Path>) {
    static REQUESTS: LazyLock<Sender<SyncRequest>> = LazyLock::new(|| {
        let (sender, requests) = mpsc::channel::<SyncRequest>();
        std::thread::spawn(move || {
            while let Ok(first) = requests.recv() {
                // One sync serves all the requests that came for a file while the disk was busy.
                let (files, paths): (Vec<_>, Vec<_>) =
                    [first].into_iter().chain(requests.try_iter()).unzip();
                let mut done = std::collections::HashSet::new();
                let distinct = files.iter().filter(|file| done.insert(file.as_ptr()));
                distinct.filter_map(Weak::upgrade).for_each(|file| _ = sync(&file));
                paths.iter().flatten().for_each(|path| sync_folder(path));
            }
        });
        sender
    });
    _ = REQUESTS.send((Arc::downgrade(file), new_path.map(Path::to_owned)));
}

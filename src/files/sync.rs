//! Getting what has been written on to the disk itself, so that a power cut does not lose it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock, Weak};

use itertools::Itertools;
use parking_lot::Mutex;

/// Waits until a file's contents are on the disk. A file system that cannot sync is not an error.
pub(super) fn sync(file: &File) -> io::Result<()> {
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

/// An open file that remembers whether any sync of it has failed. The system reports a failed write only
/// once, to whoever asks first, so a later sync that succeeds proves nothing.
pub(crate) struct SyncedFile {
    pub file: File,
    /// Held during a sync, so that none ends while another is about to learn of a failure.
    turn: Mutex<()>,
    has_failed: AtomicBool,
}

/// A file to sync, and its path if the file is new, so that its folder is synced too.
type SyncRequest = (Weak<SyncedFile>, Option<PathBuf>);

impl SyncedFile {
    pub fn new(file: File) -> Arc<Self> {
        Arc::new(Self { file, turn: Mutex::new(()), has_failed: AtomicBool::new(false) })
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(SeqCst)
    }

    /// Waits for the disk. [`Self::has_failed`] then says whether it has everything.
    pub fn sync(&self) {
        let _turn = self.turn.lock();
        if sync(&self.file).is_err() {
            self.has_failed.store(true, SeqCst);
        }
    }

    /// Has another thread sync, so that no frame waits for the disk. A file that is closed by then is
    /// left alone.
    pub fn sync_soon(self: &Arc<Self>, new_path: Option<&Path>) {
        static REQUESTS: LazyLock<Sender<SyncRequest>> = LazyLock::new(|| {
            let (sender, requests) = mpsc::channel();
            std::thread::spawn(move || serve(&requests));
            sender
        });
        _ = REQUESTS.send((Arc::downgrade(self), new_path.map(Path::to_owned)));
    }
}

fn serve(requests: &Receiver<SyncRequest>) {
    while let Ok(first) = requests.recv() {
        // One sync serves all the requests that came for a file while the disk was busy.
        let (files, paths): (Vec<_>, Vec<_>) =
            [first].into_iter().chain(requests.try_iter()).unzip();
        for file in files.iter().unique_by(|file| file.as_ptr()).filter_map(Weak::upgrade) {
            file.sync();
        }
        for path in paths.iter().flatten() {
            sync_folder(path);
        }
    }
}

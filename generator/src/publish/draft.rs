//! The hidden folder beside the output in which the next one is made.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// The file that a running build holds locked in its draft.
const LOCK: &str = "building.lock";

/// Dropping it throws the work away.
pub(super) struct Draft {
    folder: TempDir,
    _lock: File,
}

impl Draft {
    /// Opens one in `parent`, and removes those that killed builds of this output left there.
    pub(super) fn open(parent: &Path, output_name: &str) -> io::Result<Self> {
        let prefix = format!(".{output_name}.sysmobench-");
        sweep(parent, &prefix);
        let folder = tempfile::Builder::new()
            .prefix(&prefix)
            .tempdir_in(parent)?;
        // The lock gets its name only once it is held, or a sweep could take it first.
        let lock = File::create(folder.path().join("new.lock"))?;
        // Where the file system has no locks, no sweep can get one either, so none takes the draft.
        lock.lock().ok();
        fs::rename(folder.path().join("new.lock"), folder.path().join(LOCK))?;
        Ok(Self {
            folder,
            _lock: lock,
        })
    }

    /// Where the new output is written.
    pub(super) fn output(&self) -> PathBuf {
        self.folder.path().join("output")
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        empty(self.folder.path());
    }
}

fn sweep(parent: &Path, prefix: &str) {
    for sibling in parent.read_dir().into_iter().flatten().flatten() {
        let is_idle =
            || File::open(sibling.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if sibling.file_name().to_string_lossy().starts_with(prefix) && is_idle() {
            empty(&sibling.path());
            fs::remove_dir_all(sibling.path()).ok();
        }
    }
}

/// Removes all but the lock, by which a later sweep still knows the draft if this is cut short.
fn empty(draft: &Path) {
    for folder in draft.read_dir().into_iter().flatten().flatten() {
        if folder.file_name() != LOCK {
            fs::remove_dir_all(folder.path()).ok();
        }
    }
}

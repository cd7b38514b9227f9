//! Locks on files, by which commands take turns.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// Opens or makes a file for [`lock`]. Windows would not lock one that is open for appending only.
pub(crate) fn open_to_lock(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false).open(path)
}

/// Holds the file until it is dropped. If another command has it, says `waiting` and waits. On a
/// file system that has no locks, as clusters' often do not, the command goes on without one.
pub(crate) fn lock(file: File, waiting: &str) -> io::Result<File> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            eprintln!("{waiting}");
            file.lock()?;
        }
        Err(TryLockError::Error(error)) if !means_no_locks(&error) => return Err(error),
        _ => {}
    }
    Ok(file)
}

fn means_no_locks(error: &io::Error) -> bool {
    // NFS may lack its lock service, and locks no folder.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::io::Errno;
        if let Some(Errno::NOLCK | Errno::BADF | Errno::NOTSUP) = Errno::from_io_error(error) {
            return true;
        }
    }
    error.kind() == io::ErrorKind::Unsupported
}

//! Keeps commands that share a data folder out of each other's way.

use std::fs::{self, File};

use anyhow::{Context, Result};

use super::Data;
use crate::store::files;
use crate::terminal::exit::fault;

/// Holds the user's folder, or a part of it, against other commands, until it is dropped or the
/// process ends.
pub(crate) struct Lock {
    _file: File,
}

impl Data {
    /// Waits until no other command is using the user's folder.
    pub(crate) fn lock(&self) -> Result<Lock> {
        self.lock_file(".cache/lock", &self.user.to_string())
    }

    /// Waits until no other command is adding to this cell. Other cells are not held up.
    pub(crate) fn lock_cell(&self, entry: &str, system: &str) -> Result<Lock> {
        let what = format!("{entry}/{system}");
        self.lock_file(&format!(".cache/cells/{what}"), &what)
    }

    pub(super) fn lock_file(&self, relative: &str, what: &str) -> Result<Lock> {
        let (path, ignore) = (self.path(relative)?, self.path(".cache/.gitignore")?);
        if !ignore.exists() {
            files::write_atomically(&ignore, "*\n")?;
        }
        let waiting = format!("Waiting for another command to finish with {what}");
        let locked = fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| files::lock(files::open_to_lock(&path)?, &waiting));
        let context = || format!("cannot lock {}", path.display());
        let _file = locked.map_err(fault).with_context(context)?;
        Ok(Lock { _file })
    }
}

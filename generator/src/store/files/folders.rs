//! Lists a folder, and makes one that is named after the time.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use anyhow::{Context, Result};

use crate::terminal::exit::fault;

/// The time in UTC, as stored files give it.
pub(crate) fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

/// What a folder holds, in order.
pub(crate) fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || folder.read_dir()?.map(|it| Ok(it?.path())).collect();
    let listed: io::Result<Vec<_>> = list();
    let mut paths = listed.with_context(|| format!("cannot list {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// A new folder, named from the date and the time in UTC as digits. If another command has taken
/// this second, it is the next free one.
pub(crate) fn new_dated_folder(parent: &Path, name: fn(&str, &str) -> String) -> Result<PathBuf> {
    let failed = |error| fault(error).context(format!("cannot write in {}", parent.display()));
    fs::create_dir_all(parent).map_err(failed)?;
    let mut time = SystemTime::now();
    loop {
        let mut digits = humantime::format_rfc3339_seconds(time).to_string();
        digits.retain(|c| c.is_ascii_digit());
        let folder = parent.join(name(&digits[..8], &digits[8..]));
        match fs::create_dir(&folder) {
            Err(it) if it.kind() == io::ErrorKind::AlreadyExists => time += Duration::from_secs(1),
            made => return made.map(|()| folder).map_err(failed),
        }
    }
}

//! Writes files. A failure here is the machine's fault, not the input's.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::terminal::exit::fault;

/// Replaces a file in one step: a reader, or a crash, meets either the old one or the new one.
pub(crate) fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    in_folder(path, |folder| {
        // Unlike a temporary file's own, these permissions are those of any new file.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder, create)?;
        file.write_all(content.as_ref())?;
        file.as_file().sync_all()?;
        // On Windows `persist` fails if the path is long, or if somebody has the old file open.
        fs::rename(file.into_temp_path(), path)
    })
}

/// Writes a file, and the folders above it, in a place that nobody reads yet.
pub(crate) fn write_new(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    in_folder(path, |_| fs::write(path, content))
}

/// Puts `new` at `target`, and whatever was there next to where `new` was.
pub(crate) fn swap(new: &Path, target: &Path) -> io::Result<()> {
    if !target.exists() {
        return fs::rename(new, target);
    }
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, new, CWD, target, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    swap_in_steps(new, target)
}

/// Without an exchange there is a moment with no target. The old one waits under a name that no
/// sweep removes.
fn swap_in_steps(new: &Path, target: &Path) -> io::Result<()> {
    let beside = new.parent().unwrap_or(new);
    let old = beside.with_added_extension("previous");
    // Whatever is there was left by a swap that was cut short, and is older than the target.
    fs::remove_dir_all(&old).ok();
    fs::rename(target, &old)?;
    match fs::rename(new, target) {
        Ok(()) => fs::rename(&old, new),
        Err(error) => fs::rename(&old, target).and(Err(error)),
    }
}

fn in_folder(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    let folder = parent.unwrap_or(Path::new("."));
    let written = fs::create_dir_all(folder).and_then(|()| write(folder));
    written.map_err(|error| fault(error).context(format!("cannot write {}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swap_that_was_cut_short_does_not_stop_the_next() {
        let top = tempfile::tempdir().unwrap();
        let path = |name: &str| top.path().join(name);
        for folder in ["work/new", "target", "work.previous"] {
            write_new(&path(folder).join("file"), folder).unwrap();
        }
        swap_in_steps(&path("work/new"), &path("target")).unwrap();
        let read = |name| fs::read_to_string(path(name)).unwrap();
        assert_eq!(read("target/file"), "work/new");
        assert_eq!(read("work/new/file"), "target");
        assert!(!path("work.previous").exists());
    }

    #[test]
    fn a_file_with_a_long_path_is_replaced_while_it_is_being_read() {
        let top = tempfile::tempdir().unwrap();
        let folder = top.path().join("a".repeat(130)).join("b".repeat(130));
        let path = folder.join("file");
        write_atomically(&path, "old").unwrap();
        let reader = fs::File::open(&path).unwrap();
        write_atomically(&path, "new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read_to_string(path).unwrap(), "new");
        assert_eq!(folder.read_dir().unwrap().count(), 1);
    }
}

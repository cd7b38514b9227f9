//! Runs programs in the checkout, saying what it runs, and copies folders.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// The top of the checkout.
pub(crate) fn root() -> PathBuf {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.ancestors().nth(2).unwrap_or(manifest).to_owned()
}

/// Cargo's target folder, wherever it has been configured to be. This program runs from in there.
pub(crate) fn target() -> PathBuf {
    let own = env::current_exe().ok();
    let folder = own.as_deref().and_then(|own| own.ancestors().nth(2));
    folder.map_or_else(|| root().join("target"), Path::to_owned)
}

/// A program that runs at the top of the checkout. The arguments are split at spaces.
pub(crate) fn command(program: impl AsRef<OsStr>, args: &str) -> Command {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).current_dir(root());
    command
}

pub(crate) trait Run {
    /// Runs to the end, and fails unless the program succeeds. Its output is progress.
    fn run(&mut self) -> Result<()>;

    /// [`Self::run`], for a program that answers "no" by the exit status 1.
    fn passes(&mut self) -> Result<bool>;

    /// What the program prints, if it exists and succeeds.
    fn answer(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let (line, status) = announced(self)?;
        ensure!(status.success(), "`{line}` failed with {status}");
        Ok(())
    }

    fn passes(&mut self) -> Result<bool> {
        let (line, status) = announced(self)?;
        ensure!(
            matches!(status.code(), Some(0 | 1)),
            "`{line}` failed with {status}"
        );
        Ok(status.success())
    }

    fn answer(&mut self) -> Option<String> {
        let output = self
            .output()
            .ok()
            .filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// Says what it runs, and runs it. A harness may get hundreds of schedules, which are not all shown.
fn announced(command: &mut Command) -> Result<(String, ExitStatus)> {
    const SHOWN: usize = 16;
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let mut words = Vec::from_iter(words.map(OsStr::to_string_lossy));
    if words.len() > SHOWN {
        words.splice(SHOWN.., ["...".into()]);
    }
    let line = words.join(" ");
    eprintln!("$ {line}");
    let program = command.get_program().display().to_string();
    let status = command.status();
    Ok((
        line,
        status.with_context(|| format!("cannot run `{program}`; is it installed?"))?,
    ))
}

/// Every file under a folder, by its path from there. A folder that does not exist has none.
pub(crate) fn read_tree(folder: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for found in WalkDir::new(folder).into_iter().filter(|_| folder.exists()) {
        let path = found?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(folder)?.to_owned(), fs::read(&path)?);
        }
    }
    Ok(files)
}

/// Copies the files of one folder into another.
pub(crate) fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    for (name, content) in read_tree(from)? {
        let path = to.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(to))
            .and_then(|()| fs::write(&path, content));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

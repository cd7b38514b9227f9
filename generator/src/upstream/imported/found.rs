//! A spec in the original benchmark's folders, and the careful reading of those.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use board::Tokens;
use task::Submission;

use crate::store::{MAX_SPEC_BYTES, files};

/// A spec that was found, with what is known of how it came about.
pub(crate) struct FoundSpec {
    pub(super) model: String,
    pub(super) system: String,
    /// Its place among the original benchmark's folders, such as `batch_20260418_130530/spin/run_1`.
    pub(super) origin: String,
    pub(super) files: Submission,
    pub(super) tokens: Option<Tokens>,
    pub(super) seconds: Option<f64>,
}

/// A spec, with the cfg of the same name and the modules that it needs. The folders come from other
/// people, so none may be a link to some other file.
pub(super) fn read_spec(spec: &Path) -> Result<Submission> {
    let read = |name: &str| {
        let path = spec.with_file_name(name);
        ensure!(!path.is_symlink(), "{} is a link", path.display());
        if !path.exists() {
            return Ok(None);
        }
        ensure!(path.is_file(), "{} is not a file", path.display());
        files::read_limited(&path, MAX_SPEC_BYTES).map(Some)
    };
    let stem = spec.file_stem().unwrap_or_default().to_string_lossy();
    Submission::from_folder(&stem, read)?
        .with_context(|| format!("{} is not a file", spec.display()))
}

/// What a folder holds, or nothing if it is no folder that can be listed.
pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    files::children(folder).unwrap_or_default()
}

pub(super) fn specs_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = children(folder);
    paths.retain(|path| is_spec(path) && !name(path).starts_with('.'));
    paths
}

pub(super) fn is_spec(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "tla")
}

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

pub(super) fn unless_faulty<T>(place: &Path, read: Result<T>) -> Option<T> {
    let warn = |error: &_| eprintln!("warning: {} is left out: {error:#}", place.display());
    read.inspect_err(warn).ok()
}

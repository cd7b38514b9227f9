//! Specs from the original benchmark's batch folders and spec archives, filed as runs and scored
//! anew. None of the scores stored beside them is kept.

mod archive;
mod batches;
mod filing;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use board::Tokens;

use crate::store::files;
use crate::store::{Data, MAX_SPEC_BYTES, SpecFiles};
pub(crate) use filing::file_and_score;

/// A spec that was found, with what is known of how it came about.
pub(crate) struct Found {
    model: String,
    system: String,
    /// Its place among the original benchmark's folders, such as `batch_20260418_130530/spin/run_1`.
    origin: String,
    files: SpecFiles,
    tokens: Option<Tokens>,
    seconds: Option<f64>,
}

/// The specs in a batch folder, in an archive, or in a folder or checkout that holds them.
/// Whatever cannot be read is a warning, and costs only itself.
pub(crate) fn find(folder: &Path, data: &Data) -> Result<Vec<Found>> {
    let folder = folder.canonicalize()?;
    let mut found = batches::find(&folder);
    found.extend(archive::find(&folder, &data.system_ids()?));
    Ok(found)
}

/// A spec, with the cfg of the same name if there is one. The folders come from other people, so
/// neither may be a link to some other file.
fn read_spec(spec: &Path) -> Result<SpecFiles> {
    let read = |path: &Path| {
        ensure!(!path.is_symlink(), "{} is a link", path.display());
        ensure!(path.is_file(), "{} is not a file", path.display());
        files::read_limited(path, MAX_SPEC_BYTES)
    };
    let beside = |path: PathBuf| path.exists().then(|| read(&path)).transpose();
    Ok(SpecFiles {
        spec: read(spec)?,
        config: beside(spec.with_extension("cfg"))?,
        binding: beside(spec.with_file_name(phases::BINDING_FILE))?,
    })
}

/// What a folder holds, or nothing if it is no folder that can be listed.
fn children(folder: &Path) -> Vec<PathBuf> {
    files::children(folder).unwrap_or_default()
}

fn specs_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = children(folder);
    paths.retain(|path| is_spec(path) && !name(path).starts_with('.'));
    paths
}

fn is_spec(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "tla")
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn unless_faulty<T>(place: &Path, read: Result<T>) -> Option<T> {
    let warn = |error: &_| eprintln!("warning: {} is left out: {error:#}", place.display());
    read.inspect_err(warn).ok()
}

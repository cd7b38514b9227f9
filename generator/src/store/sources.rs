//! Gets a system's source for its prompt: from a folder, or from the pinned git commit by way of a
//! cache. Each file is checked against its pinned hash.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use task::{Repository, SourceFile, Task};
use tempfile::TempDir;

use crate::store::Data;
use crate::store::{files, tasks};
use crate::terminal::exit::fault;

/// The task's source files, or only the one with this path.
pub(crate) fn chosen<'a>(task: &'a Task, only: Option<&str>) -> Result<&'a [SourceFile]> {
    let all = task.source_files();
    let Some(path) = only else { return Ok(all) };
    let found = all.iter().find(|file| file.path == path);
    found.map(std::slice::from_ref).with_context(|| {
        let known = Vec::from_iter(all.iter().map(|file| &*file.path)).join(", ");
        format!("`{path}` is not a source file of the task (they are {known})")
    })
}

/// The source section of the `direct_call` prompt.
pub(crate) fn section(
    task: &Task,
    files: &[SourceFile],
    data: &Data,
    folder: Option<&Path>,
) -> Result<String> {
    let mut clone = None;
    let mut parts = Vec::new();
    for file in files {
        check_path(file)?;
        let text = match folder {
            Some(folder) => from_folder(folder, file, task.repository())?,
            None => from_commit(data, file, task.repository(), &mut clone)?,
        };
        let (file, text) = patched(task, data, file, &text)?;
        parts.push(file.excerpt(&text));
    }
    Ok(parts.join("\n\n"))
}

/// Applies a fork's patches to a copy of the pinned source. No file changes unless all of them apply.
pub(crate) fn patch_in_place(task: &Task, data: &Data, folder: &Path) -> Result<()> {
    let mut changed = Vec::new();
    for file in task.source_files() {
        check_path(file)?;
        let pinned = from_folder(folder, file, task.repository())?;
        let (_, text) = patched(task, data, file, &pinned)?;
        changed.extend((text != pinned).then(|| (folder.join(&file.path), text)));
    }
    changed
        .iter()
        .try_for_each(|(path, text)| files::write_atomically(path, text))
}

/// The pinned text of a file with the task's patches, if it is a fork.
fn patched(
    task: &Task,
    data: &Data,
    file: &SourceFile,
    text: &str,
) -> Result<(SourceFile, String)> {
    let patches = task.fork.iter().flat_map(|fork| &fork.patches);
    task::fork::patched_source(file, text, patches).map_err(tasks::locate(data, task.id()))
}

fn check_path(file: &SourceFile) -> Result<()> {
    ensure!(
        files::stays_inside(&file.path),
        "the source file {} is not a path inside the repository",
        file.path
    );
    Ok(())
}

/// One hash for source files: that of `sha256sum`'s listing of them.
pub(crate) fn hash(files: &[SourceFile]) -> String {
    let lines = files
        .iter()
        .map(|file| format!("{}  {}\n", file.sha256, file.path));
    sha256(lines.collect::<String>().as_bytes())
}

fn from_folder(folder: &Path, file: &SourceFile, repository: &Repository) -> Result<String> {
    let path = folder.join(&file.path);
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    pinned_text(&bytes, file).with_context(|| {
        format!(
            "{} is not the pinned version; check out {}",
            path.display(),
            repository.commit
        )
    })
}

/// A file's pinned text from a checkout or, without one, from the cache if it is there.
pub(super) fn at_hand(
    task: &Task,
    file: &SourceFile,
    data: &Data,
    folder: Option<&Path>,
) -> Result<Option<String>> {
    check_path(file)?;
    match folder {
        Some(folder) => from_folder(folder, file, task.repository()).map(Some),
        None => from_cache(data, file),
    }
}

fn from_cache(data: &Data, file: &SourceFile) -> Result<Option<String>> {
    let bytes = fs::read(cache_path(data, file)?).ok();
    Ok(bytes.and_then(|bytes| pinned_text(&bytes, file).ok()))
}

fn cache_path(data: &Data, file: &SourceFile) -> Result<PathBuf> {
    files::check_name("a hash", &file.sha256)?;
    data.path(&format!(".cache/sources/{}", file.sha256))
}

fn from_commit(
    data: &Data,
    file: &SourceFile,
    repository: &Repository,
    clone: &mut Option<TempDir>,
) -> Result<String> {
    if let Some(text) = from_cache(data, file)? {
        return Ok(text);
    }
    let Repository { url, commit, .. } = repository;
    let advice = || {
        format!(
            "cannot get {} from {url} at {commit}; pass a checkout as --source-dir",
            file.path
        )
    };
    let clone = match clone {
        Some(clone) => clone,
        None => clone.insert(fetch(repository).with_context(advice)?),
    };
    let object = format!("FETCH_HEAD:{}", file.path);
    let bytes = git(clone.path(), &["cat-file", "blob", &object]).with_context(advice)?;
    let text = pinned_text(&bytes, file).with_context(|| format!("{} at {commit}", file.path))?;
    let _lock = data.lock()?;
    files::write_atomically(&cache_path(data, file)?, bytes)?;
    Ok(text)
}

/// Fetches one commit without its files, which git then gets as they are asked for.
fn fetch(repository: &Repository) -> Result<TempDir> {
    let Repository { url, commit, .. } = repository;
    eprintln!("Fetching {url} at {commit}");
    let clone = TempDir::new().map_err(fault)?;
    git(clone.path(), &["init", "--bare", "--quiet"])?;
    git(clone.path(), &["remote", "add", "--", "origin", url])?;
    let fetch = ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "--"];
    git(clone.path(), &[&fetch[..], &["origin", commit]].concat())?;
    Ok(clone)
}

fn git(folder: &Path, args: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("git")
        .args(args)
        .env("GIT_DIR", folder)
        .env("GIT_ALLOW_PROTOCOL", "https:ssh:file")
        .env("GIT_TERMINAL_PROMPT", "0")
        .stdin(Stdio::null())
        .output()
        .context("cannot run git")?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(output.stdout)
}

/// The file's text, if it is the pinned one. A checkout on Windows may have changed its line ends.
fn pinned_text(bytes: &[u8], file: &SourceFile) -> Result<String> {
    let (text, found) = (files::decode(bytes)?, sha256(bytes));
    let is_pinned = [&found, &sha256(text.as_bytes())]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(&file.sha256));
    ensure!(
        is_pinned,
        "its SHA-256 is {found}, but task.yaml has {}",
        file.sha256
    );
    Ok(text)
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

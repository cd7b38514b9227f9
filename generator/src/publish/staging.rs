//! Builds the output beside its final place and swaps it in, so that a build that fails or is
//! killed leaves the last one whole. Only what an earlier build wrote is ever deleted.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::draft::Draft;
use super::parts::{self, Part, Parts};
use crate::store::files::{self, FORMAT};
use crate::store::sources::sha256;
use crate::terminal::exit::fault;

/// The file in the output that lists what the build wrote there.
const MANIFEST: &str = ".sysmobench.json";

/// Far more than a board at every limit would need.
const MAX_MANIFEST_BYTES: u64 = 1 << 30;

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// Its files and its folders.
    paths: BTreeSet<String>,
    #[serde(default)]
    parts: Parts,
}

/// An output folder in the making. Dropping it throws the work away.
pub(crate) struct Staging {
    target: PathBuf,
    old: Manifest,
    progress: Mutex<Progress>,
    draft: Draft,
    _turn: File,
}

#[derive(Default)]
struct Progress {
    /// The keys of the parts that the last output has already.
    kept: BTreeSet<String>,
    made: Parts,
}

impl Staging {
    /// Starts a build of `out`, which must be absent, empty or the output of an earlier one.
    pub(crate) fn begin(out: &Path) -> Result<Self> {
        let context = || format!("cannot write to {}", out.display());
        let target = resolve(out).with_context(context)?;
        let is_above_us = dunce::canonicalize(".").is_ok_and(|here| here.starts_with(&target));
        ensure!(
            !is_above_us,
            "--out is replaced whole, so it cannot be the working folder or hold it"
        );
        let (parent, name) = target
            .parent()
            .zip(target.file_name())
            .with_context(context)?;
        let _turn = take_turn(parent).map_err(fault).with_context(context)?;
        let old = read_manifest(&target)?;
        let draft = Draft::open(parent, &name.to_string_lossy());
        Ok(Self {
            draft: draft.map_err(fault).with_context(context)?,
            target,
            old,
            progress: Mutex::default(),
            _turn,
        })
    }

    /// Adds files that follow from `inputs` alone. `make` gives their paths and their texts, and
    /// is called only if the last output does not have them.
    pub(crate) fn add<Files: Iterator<Item = (String, String)>>(
        &self,
        inputs: &impl Serialize,
        make: impl FnOnce() -> Result<Files>,
    ) -> Result<()> {
        let key = parts::key(inputs)?;
        let progress = || self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        if self.has_intact(&key) {
            progress().kept.insert(key);
        } else {
            let part = Part::write(&self.draft.output(), make()?)?;
            progress().made.insert(key, part);
        }
        Ok(())
    }

    /// Has `write_rest` complete the output, from `inputs` and the files that were added, and puts
    /// it in place. If the last output is just what that would give, it is left as it is.
    pub(crate) fn finish(
        mut self,
        inputs: &impl Serialize,
        write_rest: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        let progress = self
            .progress
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let Progress { kept, mut made } = std::mem::take(progress);
        let keys: BTreeSet<_> = kept.iter().chain(made.keys()).collect();
        let key_of_rest = parts::key(&(keys, inputs))?;
        if made.is_empty() && self.has_intact(&key_of_rest) {
            return Ok(());
        }
        let (output, target) = (self.draft.output(), self.target.clone());
        let failed = |error| fault(error).context(format!("cannot replace {}", target.display()));
        self.old.parts.retain(|key, _| kept.contains(key));
        let mut kept_paths = self.old.parts.values().flat_map(|part| &part.paths);
        (kept_paths.try_for_each(|path| carry_over(&target.join(path), &output.join(path))))
            .map_err(|error| failed(error.into()))?;
        made.append(&mut self.old.parts);
        write_rest(&output)?;
        self.swap_in(made, key_of_rest).map_err(failed)
    }

    fn has_intact(&self, key: &str) -> bool {
        let part = self.old.parts.get(key);
        part.is_some_and(|part| part.is_intact(&self.target))
    }

    /// Files that somebody added to the old output, such as `CNAME` or `.git`, are carried over.
    fn swap_in(&self, mut parts: Parts, key_of_rest: String) -> Result<()> {
        let output = self.draft.output();
        let paths = paths_under(&output)?;
        let in_parts: BTreeSet<_> = parts.values().flat_map(|part| &part.paths).collect();
        let is_rest = |path: &&String| !in_parts.contains(path) && output.join(path).is_file();
        let rest = Part::read(&output, paths.iter().filter(is_rest).cloned().collect())?;
        parts.insert(key_of_rest, rest);
        let manifest = Manifest {
            format: FORMAT,
            paths,
            parts,
        };
        let mut file = io::BufWriter::new(File::create(output.join(MANIFEST))?);
        serde_json::to_writer(&mut file, &manifest)?;
        io::Write::flush(&mut file)?;
        drop((file, manifest));
        if self.target.exists() {
            for path in paths_under(&self.target)?.difference(&self.old.paths) {
                carry_over(&self.target.join(path), &output.join(path))?;
            }
        }
        Ok(files::swap(&output, &self.target)?)
    }
}

/// Builds into one parent folder take turns, or one could replace the files that another keeps.
fn take_turn(parent: &Path) -> io::Result<File> {
    let file = if cfg!(windows) {
        // A folder cannot be locked there.
        let name = sha256(parent.as_os_str().as_encoded_bytes());
        files::open_to_lock(&std::env::temp_dir().join(format!("sysmobench-{name}.lock")))?
    } else {
        File::open(parent)?
    };
    let place = parent.display();
    files::lock(
        file,
        &format!("Waiting for another build in {place} to finish"),
    )
}

/// The absolute path, without links, once the folders above it exist.
fn resolve(out: &Path) -> io::Result<PathBuf> {
    let out = std::path::absolute(out)?;
    match out.parent().zip(out.file_name()) {
        Some((parent, name)) if !out.exists() => {
            fs::create_dir_all(parent)?;
            Ok(dunce::canonicalize(parent)?.join(name))
        }
        _ => dunce::canonicalize(out),
    }
}

fn read_manifest(target: &Path) -> Result<Manifest> {
    let file = target.join(MANIFEST);
    if file.exists() {
        return files::from_json(&files::read_limited(&file, MAX_MANIFEST_BYTES)?)
            .with_context(|| file.display().to_string());
    }
    let is_free = !target.exists()
        || target
            .read_dir()
            .is_ok_and(|mut names| names.next().is_none());
    ensure!(
        is_free,
        "{} is not the output of a build, and is left as it is; give --out a new or empty folder",
        target.display()
    );
    Ok(Manifest::default())
}

/// Every file and folder, by its path from `top`, with `/` between the parts on any system.
fn paths_under(top: &Path) -> Result<BTreeSet<String>> {
    let relative = |found: walkdir::Result<walkdir::DirEntry>| {
        let path = found?.into_path();
        let name = path.strip_prefix(top)?.to_str();
        Ok(name
            .with_context(|| format!("{} is not a UTF-8 name", path.display()))?
            .replace(std::path::MAIN_SEPARATOR, "/"))
    };
    WalkDir::new(top)
        .min_depth(1)
        .into_iter()
        .map(relative)
        .collect()
}

/// Links rather than moves, so that the old output stays whole until the swap.
fn carry_over(from: &Path, to: &Path) -> io::Result<()> {
    if from.symlink_metadata()?.is_dir() {
        return fs::create_dir_all(to);
    }
    if to.symlink_metadata().is_ok() {
        return Ok(());
    }
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

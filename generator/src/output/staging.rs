//! Builds the output beside its final place and swaps it in, so that a build that fails or is
//! killed leaves the last one whole. Only what an earlier build wrote is ever deleted.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::parts::{Part, Parts, Records};
use crate::exit::fault;
use crate::files::{self, FORMAT};

/// The file in the output that lists what the build wrote there.
const MANIFEST: &str = ".sysmobench.json";

/// Far more than a board at every limit would need.
const MAX_MANIFEST_BYTES: u64 = 1 << 30;

/// The file that a running build holds locked in its workshop.
const LOCK: &str = "building.lock";

/// The new output, in the workshop.
const OUTPUT: &str = "output";

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    format: u32,
    paths: BTreeSet<String>,
    #[serde(default)]
    parts: Records,
}

/// An output folder in the making. Dropping it throws the work away.
pub(crate) struct Staging {
    target: PathBuf,
    /// A hidden sibling of the target, which holds the new output.
    workshop: TempDir,
    parts: Parts,
    _lock: File,
}

impl Staging {
    /// Starts a build of `out`, which must be absent, empty or the output of an earlier one.
    pub(crate) fn begin(out: &Path) -> Result<Self> {
        let context = || format!("cannot write to {}", out.display());
        let target = resolve(out).with_context(context)?;
        let is_above_us = std::env::current_dir().is_ok_and(|here| here.starts_with(&target));
        ensure!(
            !is_above_us,
            "--out is replaced whole, so it cannot be the working folder or hold it"
        );
        let old = read_manifest(&target)?;
        let (parent, name) = target
            .parent()
            .zip(target.file_name())
            .with_context(context)?;
        let prefix = format!(".{}.sysmobench-", name.display());
        sweep(parent, &prefix);
        let open = || {
            let workshop = tempfile::Builder::new()
                .prefix(&prefix)
                .tempdir_in(parent)?;
            // The lock gets its name only once it is held, or a sweep could take it first.
            let lock = File::create(workshop.path().join("new.lock"))?;
            lock.lock()?;
            fs::rename(workshop.path().join("new.lock"), workshop.path().join(LOCK))?;
            fs::create_dir(workshop.path().join(OUTPUT))?;
            io::Result::Ok((workshop, lock))
        };
        let (workshop, _lock) = open().map_err(fault).with_context(context)?;
        Ok(Self {
            parts: Parts::new(target.clone(), old.parts, workshop.path().join(OUTPUT)),
            target,
            workshop,
            _lock,
        })
    }

    /// The folder to write the output in.
    pub(crate) fn output(&self) -> PathBuf {
        self.workshop.path().join(OUTPUT)
    }

    /// Adds files that follow from `inputs` alone. `make` is called only if the last output does
    /// not have them already.
    pub(crate) fn part(
        &self,
        inputs: &impl Serialize,
        make: impl FnOnce(&mut Part) -> Result<()>,
    ) -> Result<()> {
        self.parts.add(inputs, make)
    }

    /// Puts the new output in place. Files that somebody added to the old one, such as `CNAME` or
    /// `.git`, are carried over.
    pub(crate) fn finish(mut self) -> Result<()> {
        // Two builds take turns here, or one would carry the other's files over as somebody's.
        let turn = self.target.parent().and_then(|it| File::open(it).ok());
        let _turn = turn.filter(|folder| folder.lock().is_ok());
        let (output, old) = (self.output(), read_manifest(&self.target)?);
        let parts = self.parts.take_records();
        let replace = || {
            let manifest = Manifest {
                format: FORMAT,
                paths: paths_under(&output)?,
                parts,
            };
            files::write_new(&output.join(MANIFEST), files::to_json(&manifest)?)?;
            if self.target.exists() {
                for path in paths_under(&self.target)?.difference(&old.paths) {
                    carry_over(&self.target.join(path), &output.join(path))?;
                }
            }
            Ok(crate::files::swap(&output, &self.target)?)
        };
        let replaced: Result<()> = replace();
        replaced
            .map_err(fault)
            .with_context(|| format!("cannot replace {}", self.target.display()))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        empty(self.workshop.path());
    }
}

/// The absolute path, without links, once the folders above it exist.
fn resolve(out: &Path) -> io::Result<PathBuf> {
    let out = std::path::absolute(out)?;
    match out.parent().zip(out.file_name()) {
        Some((parent, name)) if !out.exists() => {
            fs::create_dir_all(parent)?;
            Ok(parent.canonicalize()?.join(name))
        }
        _ => out.canonicalize(),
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

/// Removes the workshops of builds that were killed.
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

/// Removes all but the lock, by which a later sweep still knows the workshop if this is cut short.
fn empty(workshop: &Path) {
    for folder in workshop.read_dir().into_iter().flatten().flatten() {
        if folder.file_name() != LOCK {
            fs::remove_dir_all(folder.path()).ok();
        }
    }
}

/// Every file and folder, by its path from `top`.
fn paths_under(top: &Path) -> Result<BTreeSet<String>> {
    let relative = |found: walkdir::Result<walkdir::DirEntry>| {
        let path = found?.into_path();
        let name = path.strip_prefix(top)?.to_str();
        Ok(name
            .with_context(|| format!("{} is not a UTF-8 name", path.display()))?
            .to_owned())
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

//! Groups of files that the new output takes over from the last one, if they would be made from the
//! same inputs and nobody has touched them since.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufWriter};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::files::write_new;

/// What an output says of its parts, by the hash of their inputs.
pub(super) type Records = BTreeMap<String, Record>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    paths: Vec<String>,
    /// Of the files' contents, one after the other.
    sha256: String,
}

/// The parts of the last output, and those of the new one so far.
pub(super) struct Parts {
    old_folder: PathBuf,
    new_folder: PathBuf,
    old: Records,
    new: Mutex<Records>,
}

/// A part that is being made.
pub(crate) struct Part<'a> {
    folder: &'a Path,
    paths: Vec<String>,
    hasher: Sha256,
}

impl Part<'_> {
    /// `path` is from the top of the output.
    pub(crate) fn write(&mut self, path: String, content: &str) -> Result<()> {
        write_new(&self.folder.join(&path), content)?;
        self.hasher.update(content);
        self.hasher.update(length(content.len() as u64));
        self.paths.push(path);
        Ok(())
    }
}

impl Parts {
    pub(super) fn new(old_folder: PathBuf, old: Records, new_folder: PathBuf) -> Self {
        Self {
            old_folder,
            new_folder,
            old,
            new: Mutex::default(),
        }
    }

    /// Calls `make`, unless the last output has the part. What it writes must follow from `inputs`.
    pub(super) fn add(
        &self,
        inputs: &impl Serialize,
        make: impl FnOnce(&mut Part) -> Result<()>,
    ) -> Result<()> {
        let key = key_of(inputs)?;
        let record = match self.old.get(&key).filter(|record| self.take_over(record)) {
            Some(record) => record.clone(),
            None => {
                let mut part = Part {
                    folder: &self.new_folder,
                    paths: Vec::new(),
                    hasher: Sha256::new(),
                };
                make(&mut part)?;
                Record {
                    paths: part.paths,
                    sha256: format!("{:x}", part.hasher.finalize()),
                }
            }
        };
        let mut records = self.new.lock().unwrap_or_else(PoisonError::into_inner);
        records.insert(key, record);
        Ok(())
    }

    pub(super) fn take_records(&mut self) -> Records {
        std::mem::take(self.new.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Links the files first and checks them second, since another build may replace the old ones.
    fn take_over(&self, record: &Record) -> bool {
        let (mut linked, mut hasher) = (Vec::new(), Sha256::new());
        let outcome = record.paths.iter().try_for_each(|path| {
            let file = linked.push_mut(self.link(Path::new(path))?);
            let bytes = io::copy(&mut fs::File::open(file)?, &mut hasher)?;
            hasher.update(length(bytes));
            io::Result::Ok(())
        });
        let is_intact = outcome.is_ok() && format!("{:x}", hasher.finalize()) == record.sha256;
        if !is_intact {
            // Writing through a link would change the last output.
            for file in linked {
                fs::remove_file(file).ok();
            }
        }
        is_intact
    }

    fn link(&self, path: &Path) -> io::Result<PathBuf> {
        let (old, new) = (self.old_folder.join(path), self.new_folder.join(path));
        let is_inside = path
            .components()
            .all(|it| matches!(it, Component::Normal(_)));
        if !is_inside || !old.symlink_metadata()?.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        new.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::hard_link(old, &new).map(|()| new)
    }
}

/// The code that makes a part is one of its inputs.
fn key_of(inputs: &impl Serialize) -> Result<String> {
    let code = (env!("WRITER_FINGERPRINT"), cfg!(feature = "pages"));
    let mut hasher = BufWriter::new(Sha256::new());
    serde_json::to_writer(&mut hasher, &(code, inputs))?;
    let hasher = hasher
        .into_inner()
        .map_err(io::IntoInnerError::into_error)?;
    Ok(format!("{:x}", hasher.finalize()))
}

/// What follows each file in the hash, so that text cannot move from one file to the next unseen.
fn length(bytes: u64) -> [u8; 8] {
    bytes.to_le_bytes()
}

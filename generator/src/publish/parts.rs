//! Groups of files that need not be made again, because the last output made them from the same
//! inputs and nobody has touched them since.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::store::files::{stays_inside, write_new};

/// The parts of an output, each by the [`key`] of its inputs.
pub(super) type Parts = BTreeMap<String, Part>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Part {
    /// From the top of the output.
    pub(super) paths: Vec<String>,
    /// Of the files' contents and lengths.
    sha256: String,
}

impl Part {
    /// The part that these files are now.
    pub(super) fn read(folder: &Path, paths: Vec<String>) -> io::Result<Self> {
        let sha256 = hash(folder, &paths)?;
        Ok(Self { paths, sha256 })
    }

    /// Writes files, given by their paths and their texts.
    pub(super) fn write(
        folder: &Path,
        files: impl Iterator<Item = (String, String)>,
    ) -> Result<Self> {
        let write = |(path, text)| write_new(&folder.join(&path), text).map(|()| path);
        Ok(Self::read(
            folder,
            files.map(write).collect::<Result<_>>()?,
        )?)
    }

    pub(super) fn is_intact(&self, folder: &Path) -> bool {
        hash(folder, &self.paths).is_ok_and(|found| found == self.sha256)
    }
}

/// A hash of what a part is made from. The code that makes it is among that.
pub(super) fn key(inputs: &impl Serialize) -> Result<String> {
    let code = (env!("WRITER_FINGERPRINT"), cfg!(feature = "pages"));
    let mut hasher = BufWriter::new(Sha256::new());
    serde_json::to_writer(&mut hasher, &(code, inputs))?;
    let hasher = hasher.into_inner().map_err(|error| error.into_error())?;
    Ok(format!("{:x}", hasher.finalize()))
}

fn hash(folder: &Path, paths: &[String]) -> io::Result<String> {
    let mut hasher = Sha256::new();
    for path in paths {
        let file = folder.join(path);
        if !stays_inside(path) || !file.symlink_metadata()?.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let length = io::copy(&mut File::open(file)?, &mut hasher)?;
        hasher.update(length.to_le_bytes());
    }
    Ok(format!("{:x}", hasher.finalize()))
}

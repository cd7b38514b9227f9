//! Specs from the original benchmark's batch folders and spec archives, filed as runs and scored
//! anew. None of the scores stored beside them is kept.

mod archive;
mod batches;
mod filing;
mod found;

use std::path::Path;

use anyhow::Result;

use crate::store::Data;
pub(crate) use filing::file_and_score;
use found::FoundSpec;

/// The specs in a batch folder, in an archive, or in a folder or checkout that holds them.
/// Whatever cannot be read is a warning, and costs only itself.
pub(crate) fn find(folder: &Path, data: &Data) -> Result<Vec<FoundSpec>> {
    let folder = dunce::canonicalize(folder)?;
    let mut found = batches::find(&folder);
    found.extend(archive::find(&folder, &data.system_ids()?));
    Ok(found)
}

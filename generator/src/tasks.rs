//! Loads a task from the data folder, and says where a faulty one lives.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use phases::Task;

use crate::data::Data;

pub(crate) fn load(data: &Data, id: &str) -> Result<Task> {
    from_files(data, id, &data.system_files(id)?)
}

/// [`load`], for a caller that has the files already.
pub(crate) fn from_files(data: &Data, id: &str, files: &BTreeMap<String, String>) -> Result<Task> {
    Task::load(id, files).map_err(|error| anyhow!("{}/{error}", data.system_origin(id)))
}

//! Loads a task from the data folder, and says where a faulty one lives.

use anyhow::{Result, anyhow};
use phases::Task;

use crate::data::Data;

pub(crate) fn load(data: &Data, id: &str) -> Result<Task> {
    let files = data.system_files(id)?;
    Task::load(id, &files).map_err(|error| anyhow!("{}/{error}", data.system_origin(id)))
}

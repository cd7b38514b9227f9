//! Loads a task from the data folder, and says where a faulty one lives.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use task::{InputError, Task};

use crate::store::Data;

pub(crate) fn load(data: &Data, id: &str) -> Result<Task> {
    from_files(data, id, &data.system_files(id)?)
}

/// [`load`], for a caller that has the files already.
pub(crate) fn from_files(data: &Data, id: &str, files: &BTreeMap<String, String>) -> Result<Task> {
    let task = Task::load(id, files).map_err(locate(data, id))?;
    // The built-in tasks have been proved, and a user's may not have been.
    if data.is_own_system(id) {
        phases::check_recorded_types(&task).map_err(locate(data, id))?;
    }
    Ok(task)
}

/// [`load`], for a caller that scores nothing, and so need not wait for the traces.
pub(crate) fn load_without_traces(data: &Data, id: &str) -> Result<Task> {
    let files = data.system_files_outside(id, Some("traces"))?;
    Task::load_without_traces(id, &files).map_err(locate(data, id))
}

/// [`load`], for a caller that goes on to prove the task, and lists all of its faults.
pub(crate) fn load_to_prove(data: &Data, id: &str) -> Result<Task> {
    Task::load(id, &data.system_files(id)?).map_err(locate(data, id))
}

fn locate(data: &Data, id: &str) -> impl Fn(InputError) -> anyhow::Error {
    move |error| anyhow!("{}/{error}", data.system_origin(id))
}

//! Loads a task from the data folder, and says where a faulty one lives.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use task::fork::{self, RECORDED_FOLDERS};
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
    let files = data.system_files_outside(id, &["traces"])?;
    Task::load_without_traces(id, &files).map_err(locate(data, id))
}

/// [`load`], for a caller that goes on to prove the task, and lists all of its faults.
pub(crate) fn load_to_prove(data: &Data, id: &str) -> Result<Task> {
    Task::load(id, &data.system_files(id)?).map_err(locate(data, id))
}

/// A fork that is about to be recorded, whatever traces it has now.
pub(crate) fn load_unrecorded_fork(data: &Data, id: &str) -> Result<Task> {
    let files = data.system_files_outside(id, &RECORDED_FOLDERS)?;
    ensure!(
        data.forked_system(id).is_some(),
        "`{id}` is a system; name a fork, as {id}.<fork>"
    );
    Task::load_unrecorded(id, &files).map_err(locate(data, id))
}

/// Puts the task's folder before an error's file, or its system's if a fork inherits that file.
pub(super) fn locate(data: &Data, id: &str) -> impl Fn(InputError) -> anyhow::Error {
    move |error| {
        let inherited = data
            .forked_system(id)
            .filter(|_| !fork::is_own_file(&error.file));
        anyhow!("{}/{error}", data.system_origin(inherited.unwrap_or(id)))
    }
}

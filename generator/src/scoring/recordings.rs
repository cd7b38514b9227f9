//! Sets folders of fresh recordings against a task: to choose a fork's traces, or to test a reference.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use phases::Unfit;

use crate::store::forks::{read_traces, traces_in};
use crate::store::{Data, tasks};

/// How many traces are in memory at once while a reference is tested.
const BATCH: usize = 20;

/// A result, or why the task fell short.
type Finding<T> = Result<Result<T, String>>;

/// Gives a fork its traces, examples and starts from the recordings in `folder`, and lists its new files.
pub(crate) fn choose(data: &Data, id: &str, folder: &Path) -> Finding<Vec<String>> {
    let task = tasks::load_unrecorded_fork(data, id)?;
    let candidates = read_traces(folder, &names(folder)?)?;
    match phases::choose_recordings(task, &candidates) {
        Ok(files) => {
            data.store_recording(id, &files)?;
            Ok(Ok(files.into_keys().collect()))
        }
        Err(Unfit::TooPoor(cause)) => Ok(Err(cause)),
        Err(Unfit::Input(error)) => Err(anyhow!("{}/{error}", folder.display())),
    }
}

/// Compares a task's reference with every step of the recordings in `folder`, and counts the steps.
pub(crate) fn replay(data: &Data, id: &str, folder: &Path) -> Finding<usize> {
    let mut task = tasks::load_without_traces(data, id)?;
    let mut steps = 0;
    for batch in names(folder)?.chunks(BATCH) {
        let read = task.with_traces(&read_traces(folder, batch)?);
        task = read.map_err(|error| anyhow!("{}/{error}", folder.display()))?;
        match phases::replay_reference(&task) {
            Ok(count) => steps += count,
            Err(fault) => return Ok(Err(format!("{}/{fault}", folder.display()))),
        }
    }
    Ok(Ok(steps))
}

fn names(folder: &Path) -> Result<Vec<String>> {
    let names = traces_in(folder)?;
    ensure!(
        !names.is_empty(),
        "{} has no .ndjson file",
        folder.display()
    );
    Ok(names)
}

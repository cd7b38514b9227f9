//! Makes a fork's task out of many recordings of the patched code: it chooses those to score, those
//! to show, and where the searches of P4 start.

mod choice;
mod mutants;
mod starts;

use std::collections::BTreeMap;

use task::fork::{RECORDING_FILE, Recording};
use task::{InputError, Task};

use crate::patches::{deciding_windows, replay_reference};

/// Why no fork came of the recordings.
#[derive(Debug)]
pub enum Unfit {
    /// A recording cannot be read.
    Input(InputError),
    /// They cannot show every patch, or prove every property.
    TooPoor(String),
}

/// The files to add to a fork's folder, by their paths there: `traces/`, `examples/` and
/// `recording.yaml`. The `task` is that of [`Task::load_unrecorded`], and `candidates` are
/// recordings by their file names.
pub fn choose_recordings(
    task: Task,
    candidates: &BTreeMap<String, String>,
) -> Result<BTreeMap<String, String>, Unfit> {
    let mut starts = starts::wanted(&task);
    let mut task = task.with_traces(candidates).map_err(Unfit::Input)?;
    let no_fork = || Unfit::TooPoor("it is not a fork".to_owned());
    let fork = task.fork.as_ref().ok_or_else(no_fork)?;
    let digest = fork.digest.clone();
    replay_reference(&task).map_err(|fault| Unfit::TooPoor(fault.to_string()))?;
    let deciding =
        deciding_windows(&task, fork, &task.traces).map_err(|halt| Unfit::TooPoor(halt.cause()))?;
    let mutants = mutants::caught(&task, fork);
    let choice = choice::choose(&task, fork, &deciding, &mutants).map_err(Unfit::TooPoor)?;

    let traces = std::mem::take(&mut task.traces);
    let mut finder = starts::Finder {
        task,
        traces: &traces,
        scored: choice.scored,
        examples: choice.examples.iter().map(|(trace, _)| *trace).collect(),
    };
    finder
        .complete(&mut starts, &mutants)
        .map_err(Unfit::TooPoor)?;

    let mut files =
        BTreeMap::from([(RECORDING_FILE.to_owned(), Recording::text(&digest, &starts))]);
    for trace in finder.scored.iter().map(|&at| &traces[at]) {
        let text = candidates[&trace.file].clone();
        files.insert(format!("traces/{}", trace.name()), text);
    }
    for (position, steps) in choice.examples {
        let trace = &traces[position];
        let left_out = trace.states.get(steps + 1);
        let kept = left_out.map_or(usize::MAX, |state| state.line as usize - 1);
        let lines = candidates[&trace.file].split_inclusive('\n').take(kept);
        files.insert(format!("examples/{}", trace.name()), lines.collect());
    }
    Ok(files)
}

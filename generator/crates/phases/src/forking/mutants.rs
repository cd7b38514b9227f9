//! Finds where recordings catch the system's mutants. Its authors aimed those at rare branches and
//! at each property, so they show which recordings a fork should keep, and where to search from.

use rustc_hash::FxHashMap;
use task::fork::Fork;
use task::mutants::Mutant;
use task::trace::decode;
use task::{Submission, Task};
use tla_check::{Symbols, Value};

use crate::machine::Machine;
use crate::patches::{Window, is_exact, subject, windows};

/// How many windows that catch one mutant are noted in one trace.
const NOTED: usize = 2;

/// A recorded state: the position of its trace, and its line.
pub(super) type Place = (usize, u32);

/// One of the system's mutants, made of the fork's reference.
pub(super) struct Caught {
    pub(super) spec: Submission,
    pub(super) violates: Vec<String>,
    /// States in which it does not do what the real code did next.
    pub(super) places: Vec<Place>,
}

/// The mutants whose edits still apply, with their places in the task's traces.
pub(super) fn caught(task: &Task, fork: &Fork) -> Vec<Caught> {
    let symbols = Symbols::new();
    let all_windows = Vec::from_iter(task.traces.iter().map(|trace| windows(trace, &symbols)));
    let catch = |mutant: &Mutant| {
        let spec = mutant.apply(task.reference()).ok()?;
        let subject = subject(task, &spec, &symbols).ok()?;
        let (mut machines, mut places) = (FxHashMap::default(), Vec::new());
        for (position, (trace, windows)) in task.traces.iter().zip(&all_windows).enumerate() {
            let constants: Vec<Value> = decode(&trace.constants, &symbols);
            let machine = machines
                .entry(constants)
                .or_insert_with(|| Machine::new(&subject, &trace.constants));
            let machine = machine.as_ref().ok()?;
            let may_differ = |action| {
                let name = task.contract().action(action).0;
                mutant.loses.is_empty() || mutant.loses.iter().any(|lost| lost.text == name)
            };
            let is_wrong = |it: &&Window| may_differ(it.call.action) && !is_exact(machine, it);
            for window in windows.iter().filter(is_wrong).take(NOTED) {
                places.push((position, trace.states[window.state].line));
            }
        }
        Some(Caught {
            spec: spec.clone(),
            violates: mutant.violates.iter().map(ToString::to_string).collect(),
            places,
        })
    };
    fork.mutants.iter().filter_map(catch).collect()
}

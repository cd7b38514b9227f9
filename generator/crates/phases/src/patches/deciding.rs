//! Finds a fork's deciding windows: the recorded calls whose outcome one patch alone changes.
//!
//! A call decides a patch if the system's reference rules out what was recorded, the reference with
//! only that patch agrees with the fork's, and the fork's without it agrees with the system's. So
//! where two patches both matter, the call decides neither.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use task::Task;
use task::fork::{Fork, patched_reference};
use task::trace::{Call, Trace, decode};
use tla_check::{Symbols, Value};

use super::windows::{Window, allows, outcomes, subject, windows};
use crate::machine::{Halt, Machine, State, States};

/// A call that decides a patch.
pub(crate) struct Deciding<'t> {
    /// The patch's position in the fork.
    pub(crate) patch: usize,
    /// The trace's position, and that of the state before the call in it.
    pub(crate) trace: usize,
    pub(crate) state: usize,
    pub(crate) call: &'t Call,
    /// Calls with the same constants, state and arguments have the same number.
    pub(crate) situation: usize,
    /// The observations that each reference reaches. The fork's first is the recorded one.
    pub(crate) fork: Vec<Vec<Json>>,
    pub(crate) original: Vec<Vec<Json>>,
}

/// The deciding windows of all the fork's patches in these traces, in the order of the traces.
pub(crate) fn deciding_windows<'t>(
    task: &Task,
    fork: &Fork,
    traces: &'t [Trace],
) -> Result<Vec<Deciding<'t>>, Halt> {
    // The system's reference, the fork's, and for each patch one with it alone and one without it.
    let mut specs = vec![fork.original.clone(), task.reference().clone()];
    for patch in &fork.patches {
        let others = fork.patches.iter().filter(|it| it.id.text != patch.id.text);
        specs.push(patched_reference(&fork.original, [patch])?);
        specs.push(patched_reference(&fork.original, others)?);
    }
    let symbols = Symbols::new();
    let subjects = specs.iter().map(|spec| subject(task, spec, &symbols));
    let subjects: Vec<_> = subjects.collect::<Result<_, _>>()?;

    let mut by_constants = FxHashMap::default();
    let (mut found, mut situations) = (Vec::new(), FxHashMap::default());
    for (position, trace) in traces.iter().enumerate() {
        let constants: Vec<Value> = decode(&trace.constants, &symbols);
        if !by_constants.contains_key(&constants) {
            let machines = subjects.iter().map(|it| Machine::new(it, &trace.constants));
            by_constants.insert(constants.clone(), machines.collect::<Result<Vec<_>, _>>()?);
        }
        for window in windows(trace, &symbols) {
            let Some((patch, fork, original)) = decided(&by_constants[&constants], &window)? else {
                continue;
            };
            let action = window.call.action;
            let situation = (constants.clone(), window.pre, action, window.args);
            let next_number = situations.len();
            let itf = |state: &State| state.iter().map(Value::to_itf).collect();
            let others = fork.iter().filter(|it| Some(*it) != window.post.as_ref());
            let recorded_first = window.post.iter().chain(others);
            found.push(Deciding {
                patch,
                trace: position,
                state: window.state,
                call: window.call,
                situation: *situations.entry(situation).or_insert(next_number),
                fork: recorded_first.map(itf).collect(),
                original: original.iter().map(itf).collect(),
            });
        }
    }
    Ok(found)
}

/// The patch that a call decides, if any, with the outcomes of the fork and of the original.
fn decided(machines: &[Machine], window: &Window) -> Result<Option<(usize, States, States)>, Halt> {
    let original = outcomes(&machines[0], window)?;
    let Some(original) = original.filter(|it| !allows(it, window)) else {
        return Ok(None);
    };
    let Some(fork) = outcomes(&machines[1], window)?.filter(|it| allows(it, window)) else {
        return Ok(None);
    };
    for (patch, pair) in machines[2..].chunks(2).enumerate() {
        if outcomes(&pair[0], window)?.as_ref() == Some(&fork)
            && outcomes(&pair[1], window)?.as_ref() == Some(&original)
        {
            return Ok(Some((patch, fork, original)));
        }
    }
    Ok(None)
}

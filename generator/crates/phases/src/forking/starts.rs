//! Finds where a fork's searches start. Some of a system's start from states of its traces, which
//! the fork does not have, so each gets as many states from the fork's own.
//!
//! A state will do if, from it alone, the reference finishes a small search and earns every property
//! of those bounds. Of the states that are tried, those with the largest searches are kept.

use std::cmp::Reverse;

use board::Verdict;
use task::Task;
use task::fork::{Starts, starts_in_a_trace};
use task::formulas::Formula;
use task::properties::Start;
use task::trace::Trace;
use tla_check::Symbols;

use crate::Builtin;
use crate::score::{Extent, score_to};

/// The most observations that a search from one state may have.
const OBSERVATIONS: usize = 3_000;
/// How many states that will do are compared for each one that is kept.
const COMPARED: usize = 3;
/// The most states that are tried for one set of bounds.
const TRIED: usize = 150;

/// The system's starts, for each set of bounds that needs others.
pub(super) fn wanted(task: &Task) -> Starts {
    let bounds = task
        .properties
        .bounds
        .iter()
        .filter(|(_, it)| starts_in_a_trace(it));
    bounds
        .map(|(name, it)| (name.clone(), it.start.clone()))
        .collect()
}

/// Replaces each of the `starts` that is in a trace. It leaves the task with other traces and starts.
pub(super) fn choose(
    task: &mut Task,
    traces: &[Trace],
    mut starts: Starts,
) -> Result<Starts, String> {
    for (name, starts) in &mut starts {
        let count = starts.len();
        starts.retain(|start| matches!(start, Start::Init(_)));
        let count = count - starts.len();
        let bounds = task
            .properties
            .bounds
            .get_index_of(name)
            .expect("one of the task's");
        let candidates = candidates(task, bounds, traces).into_iter().take(TRIED);
        let tried = candidates.filter_map(|(trace, line)| {
            Some((search_size(task, bounds, trace, line)?, trace, line))
        });
        let mut fit = Vec::from_iter(tried.take(count * COMPARED));
        if fit.is_empty() {
            return Err(format!(
                "from no recorded state does the reference earn the properties of the bounds `{name}`"
            ));
        }
        fit.sort_by_key(|(size, ..)| Reverse(*size));
        starts.extend(
            fit.iter()
                .take(count)
                .map(|(_, trace, line)| start(trace, *line)),
        );
    }
    Ok(starts)
}

/// The recorded states that are inside the bounds and are no witness yet, so that a search has
/// something to reach. Neighbours are alike, so they come in a scattered order.
fn candidates<'t>(task: &Task, bounds: usize, traces: &'t [Trace]) -> Vec<(&'t Trace, u32)> {
    let (symbols, constants) = (Symbols::new(), &task.bounds_constants[bounds]);
    let Ok(oracle) = task.oracle(constants, &symbols) else {
        return Vec::new();
    };
    let witnesses = Vec::from_iter(properties(task, bounds).map(Formula::Witness));
    let mut found = Vec::new();
    for trace in traces
        .iter()
        .filter(|it| task::same_values(&it.constants, constants))
    {
        for (recorded, state) in trace.observations(&symbols) {
            let holds = |formula| oracle.holds(formula, &[], &state) == Ok(true);
            if holds(Formula::Constraint(bounds)) {
                let is_witness = witnesses.iter().all(|witness| holds(*witness));
                found.push((
                    is_witness,
                    (found.len() as u32).reverse_bits(),
                    trace,
                    recorded.line,
                ));
            }
        }
    }
    found.sort_by_key(|&(is_witness, scattered, ..)| (is_witness, scattered));
    Vec::from_iter(found.into_iter().map(|(_, _, trace, line)| (trace, line)))
}

/// The observations of the search from this state, if the reference earns all of its properties.
fn search_size(task: &mut Task, bounds: usize, trace: &Trace, line: u32) -> Option<u64> {
    // Without the rest of the trace, the witnesses must be reached on the way or in the search.
    let mut beginning = trace.clone();
    beginning.states.retain(|state| state.line <= line);
    task.traces = vec![beginning];
    task.properties.bounds[bounds].start = vec![start(trace, line)];
    let task = &*task;
    let extent = Extent {
        runtime: false,
        conformance: false,
        properties: &|name| {
            properties(task, bounds).any(|at| task.properties.list[at].name.text == name)
        },
        observations: OBSERVATIONS,
        ..Extent::FULL
    };
    let reports = score_to(extent, task, task.reference(), &Builtin, &mut |_| {})
        .invariants
        .properties;
    let earns_all = reports.iter().all(|it| it.outcome.verdict == Verdict::Pass);
    let size = reports.iter().map(|it| it.observations).max();
    earns_all.then_some(size.unwrap_or(0))
}

/// The positions of the properties that have these bounds.
fn properties(task: &Task, bounds: usize) -> impl Iterator<Item = usize> {
    let all = &task.properties;
    (0..all.list.len())
        .filter(move |&at| all.bounds.get_index_of(&all.list[at].bounds.text) == Some(bounds))
}

fn start(trace: &Trace, line: u32) -> Start {
    let trace = trace.name().to_owned();
    Start::Recorded { trace, line }
}

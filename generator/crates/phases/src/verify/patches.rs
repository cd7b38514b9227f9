//! Checks that a system's patches apply, and that a fork can tell reading from reciting.

use board::{PatchVerdict, PropertyReport};
use rustc_hash::FxHashSet;
use task::Task;
use task::fork::{Fork, RECORDING_FILE, patched_reference, starts_in_a_trace};
use task::properties::{Expect, Property};
use task::trace::Trace;

use super::conclusion::Conclusion;
use crate::Engine;
use crate::evidence::described;
use crate::limits::{DECIDING_WINDOWS, OBSERVATIONS};
use crate::machine::{Halt, Subject};
use crate::patches::deciding_windows;
use crate::score::Extent;

/// Each of a system's patches, on its own, leaves its reference a spec.
pub(super) fn apply(task: &Task, _: &dyn Engine) -> Conclusion {
    let faults = task.patches.iter().filter_map(|patch| {
        let fault = match patched_reference(task.reference(), [patch]) {
            Ok(spec) => {
                let problem = described(&Subject::new(task, &spec).err()?[0]);
                patch.error(patch.id.line, &format!("breaks the reference: {problem}"))
            }
            Err(fault) => fault,
        };
        Some(fault.to_string())
    });
    Conclusion::new(faults.collect(), format!("{} patches", task.patches.len()))
}

/// The scored traces decide each patch often enough, and the examples show it.
pub(super) fn are_shown(task: &Task, _: &dyn Engine) -> Conclusion {
    let fork = fork_of(task);
    let counts = |traces: &[Trace]| {
        let mut situations = vec![FxHashSet::default(); fork.patches.len()];
        for window in deciding_windows(task, fork, traces)? {
            situations[window.patch].insert(window.situation);
        }
        Ok::<_, Halt>(Vec::from_iter(situations.iter().map(FxHashSet::len)))
    };
    let (scored, shown) = match (counts(&task.traces), counts(&task.examples)) {
        (Ok(scored), Ok(shown)) => (scored, shown),
        (Err(halt), _) | (_, Err(halt)) => return Conclusion::fault(halt.cause()),
    };
    let (mut faults, mut notes) = (Vec::new(), Vec::new());
    for (patch, (scored, shown)) in fork.patches.iter().zip(scored.into_iter().zip(shown)) {
        let id = &patch.id;
        if scored < DECIDING_WINDOWS {
            faults.push(format!(
                "traces/: `{id}` has {scored} deciding windows, and needs {DECIDING_WINDOWS}"
            ));
        }
        if shown == 0 {
            faults.push(format!(
                "examples/: no window decides `{id}`, so `trace_based` would not show it"
            ));
        }
        notes.push(format!("{id} {scored} and {shown}"));
    }
    let note = notes.join(", ");
    Conclusion::new(faults, note)
}

/// The system's reference recites each patch, and loses a mark for it.
pub(super) fn are_recited(task: &Task, engine: &dyn Engine) -> Conclusion {
    let fork = fork_of(task);
    let extent = Extent {
        compares: false,
        explains: false,
        ..Extent::CONFORMANCE
    };
    let report = extent.score(task, &fork.original, engine);
    let mut faults = Vec::new();
    if report.patches.is_empty() {
        faults.extend(report.conformance.outcome.reason.clone());
    }
    for patch in &report.patches {
        let id = &patch.patch.id;
        let mut lost = report
            .conformance
            .actions
            .iter()
            .filter(|it| !it.outcome.verdict.scores());
        let deciding = patch.window.as_ref().map(|window| &window.action);
        if patch.verdict != PatchVerdict::Recited {
            faults.push(format!("`{id}` has the verdict `{}`", patch.verdict.name()));
        } else if !lost.any(|action| Some(&action.name) == deciding) {
            faults.push(format!("reciting `{id}` costs no mark"));
        }
    }
    let note = format!("its P3 is {:.3}", report.p3.unwrap_or(0.0));
    Conclusion::new(faults, note)
}

fn fork_of(task: &Task) -> &Fork {
    task.fork.as_ref().expect("only a fork has this check")
}

/// In each search that starts in the fork's traces, some mutant of the system violates its property.
/// Those starts were found by machine, and are of no use if nothing can go wrong from them.
pub(super) fn starts_expose(task: &Task, engine: &dyn Engine) -> Conclusion {
    let (mut faults, mut exposed, mut all) = (Vec::new(), 0, 0);
    let properties = &task.properties;
    let bounds = properties.bounds.iter();
    for (name, _) in bounds.filter(|(_, it)| starts_in_a_trace(it)) {
        let is_own = |it: &&Property| it.bounds.text == *name && it.expect == Expect::Holds;
        let own = properties.list.iter().filter(is_own);
        let tried = Vec::from_iter(
            own.filter_map(|property| is_violated_by_a_mutant(task, property, engine)),
        );
        if !tried.is_empty() && !tried.contains(&true) {
            faults.push(format!(
                "{RECORDING_FILE}: from the starts of `{name}`, no mutant violates its property"
            ));
        }
        exposed += tried.iter().filter(|it| **it).count();
        all += tried.len();
    }
    let note = format!("for {exposed} of the {all} properties that start there and have a mutant");
    Conclusion::new(faults, note)
}

/// None if no mutant that should violate the property applies to the fork's reference.
fn is_violated_by_a_mutant(task: &Task, property: &Property, engine: &dyn Engine) -> Option<bool> {
    let name = &property.name.text;
    let mutants = fork_of(task).mutants.iter();
    let aimed = mutants.filter(|it| it.violates.iter().any(|it| it.text == *name));
    let specs = Vec::from_iter(aimed.filter_map(|mutant| mutant.apply(task.reference()).ok()));
    let extent = Extent {
        properties: &|other| other == name,
        observations: OBSERVATIONS / 10,
        ..Extent::PROPERTIES
    };
    let violates = |spec| {
        let reports = extent.score(task, spec, engine).invariants.properties;
        reports.iter().any(PropertyReport::is_violated)
    };
    (!specs.is_empty()).then(|| specs.iter().any(violates))
}

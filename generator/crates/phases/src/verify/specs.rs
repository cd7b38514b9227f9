//! Scores the specs whose results a task promises: the reference, its rewrite, the controls and the
//! mutants.

use board::{ActionReport, Basis, Outcome, Problem, PropertyReport, Report, Verdict};
use task::error::quoted;
use task::mutants::{self, Mutant, MutantKind};
use task::text::listed;
use task::{Submission, Task};

use super::conclusion::Conclusion;
use crate::evidence::described;
use crate::machine::Subject;
use crate::score::Extent;
use crate::{Engine, limits};

pub(super) fn reference(task: &Task, engine: &dyn Engine) -> Conclusion {
    let mut conclusion = full_marks(task, task.reference(), engine);
    if let Ok(subject) = Subject::new(task, task.reference()) {
        let declared = subject.spec.variables.iter().map(|variable| &variable.name);
        let hidden = quoted(declared.filter(|name| !task.contract().variables.contains_key(*name)));
        if !hidden.is_empty() {
            let fault = format!("the reference has the hidden variables {hidden}");
            conclusion.faults.push(fault);
        }
    }
    conclusion
}

pub(super) fn hidden_rewrite(task: &Task, engine: &dyn Engine) -> Conclusion {
    full_marks(task, &task.hidden_rewrite(), engine)
}

pub(super) fn controls(task: &Task, engine: &dyn Engine) -> Conclusion {
    if task.traces.is_empty() {
        return Conclusion::no_traces();
    }
    let mut controls = Vec::from_iter(task.controls().into_iter().map(|(id, _, spec)| (id, spec)));
    if !controls.iter().any(|(id, _)| *id == "allow-everything") {
        controls.push(("allow-any-step", task.allow_any_step()));
    }
    let mut faults = Vec::new();
    for (id, spec) in &controls {
        let report = Extent::CONFORMANCE.score(task, spec, engine);
        faults.extend(unscorable(&report).iter().map(|it| format!("{id}: {it}")));
        for ActionReport { name, outcome, .. } in &report.conformance.actions {
            if outcome.verdict != Verdict::Fail {
                faults.push(format!(
                    "{id} does not fail `{name}`; the action needs a forbidden step"
                ));
            }
        }
    }
    Conclusion::new(faults, listed(controls.iter().map(|(id, _)| id)))
}

pub(super) fn mutant(task: &Task, mutant: &Mutant, engine: &dyn Engine) -> Conclusion {
    let submission = match mutant.apply(task.reference()) {
        Ok(submission) => submission,
        Err(error) => return Conclusion::fault(error),
    };
    let extent = Extent {
        runtime: false,
        conformance: mutant.kind != MutantKind::Faulty && !task.traces.is_empty(),
        properties: &|name| mutant.violates.iter().any(|violated| violated.text == name),
        observations: limits::OBSERVATIONS / 10,
        ..Extent::FULL
    };
    let report = extent.score(task, &submission, engine);
    let mut faults = unscorable(&report);
    if extent.conformance {
        faults.extend(wrong_promise(mutant));
        let actions = report.conformance.actions.iter();
        faults.extend(actions.filter_map(|it| wrong_mark(mutant, it)));
    } else if mutant.kind == MutantKind::Faulty && mutant.violates.is_empty() {
        faults.push("a `faulty` mutant needs `violates`".to_owned());
    }
    faults.extend(report.invariants.properties.iter().filter_map(not_violated));
    let place = format!("{}:{}", mutants::FILE, mutant.name.line);
    let faults = faults.iter().map(|fault| format!("{place}: {fault}"));
    Conclusion::new(faults.collect(), mutant.description.trim())
}

fn full_marks(task: &Task, submission: &Submission, engine: &dyn Engine) -> Conclusion {
    // Templates are judged only through a translation.
    let extent = Extent {
        properties: &|name| task.properties.names().any(|it| it.text == name),
        ..Extent::FULL
    };
    let report = extent.score(task, submission, engine);
    let mut faults = unscorable(&report);
    for error in &report.runtime.errors {
        faults.push(format!("P2: {}", described(error)));
    }
    for action in &report.runtime.actions {
        if !action.outcome.verdict.scores() {
            let reason = reason(&action.outcome, action.error.as_ref());
            faults.push(format!("P2 `{}`: {reason}", action.name));
        }
    }
    for action in &report.conformance.actions {
        if !action.outcome.verdict.scores() {
            faults.push(format!("P3 `{}`: {}", action.name, first_finding(action)));
        }
    }
    let mut largest = 0;
    for property in &report.invariants.properties {
        largest = property.observations.max(largest);
        // The reference must be searched to the end, so `bounded` is not enough.
        if property.outcome.verdict != Verdict::Pass {
            let reason = reason(&property.outcome, property.error.as_ref());
            faults.push(format!("P4 `{}`: {reason}", property.name));
        }
    }
    let note = format!("the largest search has {largest} observations");
    Conclusion::new(faults, note)
}

/// What kept a spec from being judged at all.
fn unscorable(report: &Report) -> Vec<String> {
    let first_of_p1 = report.syntax.errors.iter().take(1);
    let errors = first_of_p1.chain(&report.conformance.errors);
    let mut faults: Vec<_> = errors.map(described).collect();
    if faults.is_empty() {
        let is_stopped = |outcome: &&Outcome| match outcome.verdict {
            Verdict::ToolError => true,
            Verdict::NotRun => outcome.reason.is_some() && report.could_earn(outcome),
            _ => false,
        };
        let stopped = report.outcomes().into_iter().find(is_stopped);
        faults.extend(stopped.map(|it| reason(it, None)));
    }
    faults
}

fn wrong_promise(mutant: &Mutant) -> Option<String> {
    match (mutant.kind, mutant.loses.len()) {
        (MutantKind::Strict | MutantKind::Loose, 1)
        | (MutantKind::Textbook | MutantKind::Merged, 1..) => None,
        (MutantKind::Strict | MutantKind::Loose, _) => {
            Some("`loses` must name exactly one action".to_owned())
        }
        _ => Some("`loses` must name an action".to_owned()),
    }
}

fn wrong_mark(mutant: &Mutant, action: &ActionReport) -> Option<String> {
    let name = &action.name;
    let must_lose = mutant.loses.iter().any(|lost| lost.text == *name);
    let misses_a_window = action.windows_passed < action.windows;
    // The walks may find that an edit reaches further than the recordings show.
    let first = action.findings.first();
    let rests_on_reference = first.is_some_and(|finding| finding.basis == Basis::Reference);
    match (must_lose, action.outcome.verdict.scores(), mutant.kind) {
        (false, false, _) if rests_on_reference => None,
        (false, false, _) => Some(format!(
            "`{name}` loses its mark too. {}",
            first_finding(action)
        )),
        (true, true, _) => Some(format!(
            "`{name}` keeps its mark: no window, forbidden step or comparison catches the edit"
        )),
        (true, _, MutantKind::Strict) if !misses_a_window => Some(format!(
            "`{name}` is not too strict: it passes every window"
        )),
        (true, _, MutantKind::Loose) if misses_a_window => Some(format!(
            "`{name}` is not merely too loose. {}",
            first_finding(action)
        )),
        _ => None,
    }
}

fn not_violated(property: &PropertyReport) -> Option<String> {
    let (name, found) = (
        &property.name,
        reason(&property.outcome, property.error.as_ref()),
    );
    let fault = format!("`{name}` has no counterexample within a tenth of the budget ({found})");
    (!property.is_violated()).then_some(fault)
}

fn first_finding(action: &ActionReport) -> String {
    let Some(finding) = action.findings.first() else {
        return reason(&action.outcome, None);
    };
    let first = finding.transitions.first();
    let place = first.map(|it| format!(" See traces/{}:{}.", it.trace, it.line));
    format!("{}{}", finding.summary, place.unwrap_or_default())
}

fn reason(outcome: &Outcome, error: Option<&Problem>) -> String {
    error
        .map(described)
        .or(outcome.reason.clone())
        .unwrap_or_else(|| "it holds".to_owned())
}

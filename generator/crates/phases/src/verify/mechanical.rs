//! Finds out whether a task catches the mechanical mutants of its reference. A mutant is scored
//! only as far as its first lost mark, the cheapest part first.

use board::Report;
use task::mutants::MechanicalMutant;
use task::trace::decode;
use task::{Submission, Task};

use super::branches::shortened;
use super::conclusion::Conclusion;
use crate::Engine;
use crate::machine::{Machine, Subject};
use crate::score::Extent;

/// What becomes of a spec that has the reference's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    MissesWindow,
    /// It takes every recorded step, but loses a mark of P3 all the same.
    FailsAudit,
    /// It loses a mark of P2 or P4 only.
    FailsSearch,
    Survives,
    /// The tool failed on it, for this reason.
    Unjudged(String),
}

pub fn fate(task: &Task, spec: &Submission, engine: &dyn Engine) -> Fate {
    let conformance = Extent {
        explains: false,
        ..Extent::CONFORMANCE
    };
    let searches = Extent {
        conformance: false,
        // Templates are judged only through a translation.
        properties: &|name| task.properties.names().any(|it| it.text == name),
        ..Extent::FULL
    };
    let unless_unjudged = |report: &Report, fate| match report.tool_failure() {
        Some(reason) => Fate::Unjudged(reason.to_owned()),
        None => fate,
    };
    if !task.traces.is_empty() {
        if misses_a_window(task, spec) {
            return Fate::MissesWindow;
        }
        let report = conformance.score(task, spec, engine);
        if report.p3 != Some(1.0) {
            return unless_unjudged(&report, Fate::FailsAudit);
        }
    }
    let report = searches.score(task, spec, engine);
    match [report.p2, report.p4] == [Some(1.0); 2] {
        true => Fate::Survives,
        false => unless_unjudged(&report, Fate::FailsSearch),
    }
}

/// The mutation score and the survivors, from each mutant's fate.
pub fn mutation_score(mutants: &[MechanicalMutant], fates: &[Fate]) -> Conclusion {
    let count = |wanted: Fate| fates.iter().filter(|fate| **fate == wanted).count();
    let [windows, audit, searches] =
        [Fate::MissesWindow, Fate::FailsAudit, Fate::FailsSearch].map(count);
    let (caught, all) = (windows + audit + searches, fates.len());
    let mut conclusion = Conclusion::passed(format!(
        "{caught} of {all} lose a mark ({windows} by a window, {audit} by the rest of P3, {searches} by P2 or P4)"
    ));
    for (mutant, fate) in mutants.iter().zip(fates) {
        let new = if mutant.new.is_empty() {
            "nothing".to_owned()
        } else {
            format!("`{}`", mutant.new)
        };
        let edit = format!(
            "{}.tla:{}:{}, in {}: {new} for `{}` ({})",
            mutant.submission.module(),
            mutant.line,
            mutant.column,
            mutant.definition,
            shortened(&mutant.old),
            mutant.mutation.name(),
        );
        match fate {
            Fate::Survives => conclusion.remarks.push(format!("survives: {edit}")),
            Fate::Unjudged(cause) => conclusion
                .faults
                .push(format!("not judged: {edit}: {cause}")),
            _ => {}
        }
    }
    conclusion
}

/// Whether the spec certainly misses a recorded window. Most mutants miss one of the first few, and
/// this stops there, which P3 does not. Any doubt is left for P3 to settle.
fn misses_a_window(task: &Task, spec: &Submission) -> bool {
    let Ok(subject) = Subject::new(task, spec) else {
        return false;
    };
    task.traces.iter().any(|trace| {
        let machine = Machine::new(&subject, &trace.constants).ok();
        let Some(machine) = machine.filter(|it| !it.has_hidden_variables()) else {
            return false;
        };
        let mut state = machine.initial[0].clone();
        let mut recordings = trace.observations(&subject.symbols);
        recordings.any(|(recorded, post)| {
            let Some(call) = &recorded.call else {
                return false;
            };
            let args: Vec<_> = decode(&call.args, &subject.symbols);
            let outcome = machine.reaches(call.action, &args, [&state], &post);
            state = machine.reset(&state, &post);
            outcome.map_or_else(|halt| halt.problem().is_some(), |is_taken| !is_taken)
        })
    })
}

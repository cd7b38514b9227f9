//! Turns what a search found into the report on a property.

use board::{Outcome, PropertyReport, Verdict};
use task::Task;
use task::formulas::Formula;
use task::properties::{Claim, Expect};
use task::text::one_line;

use super::request::{Decided, Decision, Search, is_witness};
use crate::conformance::Replay;
use crate::reads;

/// The name under which a state that is not of the contract's types costs a mark.
pub(crate) const TYPES: &str = "Contract types";

/// What is said of a property before anything is decided.
pub(super) fn undecided(task: &Task, index: usize) -> PropertyReport {
    let property = &task.properties.list[index];
    let is_liveness = matches!(property.claim, Claim::LeadsTo(_));
    let formulas = [Formula::Claim(index)]
        .into_iter()
        .chain(is_liveness.then_some(Formula::Whenever(index)));
    PropertyReport {
        name: property.name.text.clone(),
        kind: property.kind(),
        meaning: one_line(&property.meaning),
        formula: property.formula(),
        reads: reads::names(
            &task.formulas.spec,
            formulas.map(|it| task.formulas.root(it)),
        ),
        expect_violated: property.expect == Expect::Violated,
        ..PropertyReport::default()
    }
}

pub(super) fn property(
    index: usize,
    decision: Decision,
    search: &Search,
    replay: &Replay,
) -> PropertyReport {
    let mut report = undecided(replay.task, index);
    let is_found = decision.is_witnessed && !is_witness_given(index, search);
    let fail = |reason: &str| Outcome::because(Verdict::Fail, reason);
    report.observations = decision.observations as u64;
    report.outcome = match decision.result {
        Decided::Violated(behaviour) => {
            report.counterexample = behaviour;
            match report.expect_violated {
                true => Outcome::because(Verdict::Pass, "violated, as it is by the real code"),
                false => fail("violated"),
            }
        }
        Decided::Halted(halt, behaviour) => {
            (report.error, report.counterexample) = (halt.problem(), behaviour);
            halt.outcome()
        }
        _ if report.expect_violated => fail("it holds of the spec, but the real code violates it"),
        _ if is_found || is_witnessed_in_traces(index, replay) => Verdict::Pass.into(),
        _ => {
            let witness = one_line(&replay.task.properties.list[index].witness.text);
            fail(&format!(
                "vacuous: the spec never reaches a state with `{witness}`"
            ))
        }
    };
    report
}

/// Keeping the types earns nothing, so they have a report only where they are broken.
pub(super) fn types(decision: Decision, task: &Task) -> Option<PropertyReport> {
    let Decided::IllTyped(evidence) = decision.result else {
        return None;
    };
    let (variable, counterexample) = evidence.unzip();
    let variable = variable.and_then(|at| task.contract().variables.get_index(at));
    let reason = variable.map_or("violated".to_owned(), |(name, _)| {
        format!("`{name}` leaves its type")
    });
    Some(PropertyReport {
        name: TYPES.to_owned(),
        meaning: "Each observed variable is always of the type that the contract gives it."
            .to_owned(),
        formula: variable.map_or_else(String::new, |(name, it)| {
            format!("[]({name} \\in {})", one_line(&it.type_in_words()))
        }),
        reads: Vec::from_iter(variable.map(|(name, _)| name.clone())),
        outcome: Outcome::because(Verdict::Fail, reason),
        observations: decision.observations as u64,
        counterexample,
        ..PropertyReport::default()
    })
}

/// Whether the search was handed the witness, in a starting point that the spec did not reach.
fn is_witness_given(property: usize, search: &Search) -> bool {
    let mut given = search.starts.iter().filter(|origin| !origin.is_own);
    given.any(|origin| {
        is_witness(
            property,
            search.machine,
            &search.machine.observe(&origin.state),
        )
    })
}

fn is_witnessed_in_traces(property: usize, replay: &Replay) -> bool {
    replay.traces.iter().any(|followed| {
        let mut points = followed.points.iter().take_while(|point| point.is_unbroken);
        points.any(|point| is_witness(property, followed.machine, &point.observation))
    })
}

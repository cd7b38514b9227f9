//! Looks for a disjunct of `Next` that takes no action of the contract, and yet changes an observed
//! variable. P4 leaves such a step out, and the spec's own cfg may never show it to P2.

use board::{ActionReport, Basis, Cause, Finding, Outcome, Transition, Verdict};
use tla_check::Action;

use super::place::Place;
use super::walked::Walked;
use crate::limits;
use crate::machine::State;

const SUMMARY: &str = "The spec allows an impossible step: `Next` changes an observed variable by a step that is no action of the contract.";

/// A lost mark under the name `Next`, if there is such a step where the spec is compared.
pub(super) fn step(walked: &Walked) -> Option<ActionReport> {
    let machine = walked.machine;
    let end = machine.spent() + limits::COMPARISON_STEPS;
    let disjuncts = Vec::from_iter(machine.actions.others.iter().filter(|it| !it.is_idle()));
    let has_work = |_: &_| !disjuncts.is_empty() && machine.spent() < end;
    for (stop, from) in walked.compared().take_while(has_work) {
        let pre = walked.observation(stop);
        let is_stray = |post: &State| {
            *post != machine.mask(&pre) && machine.call_between(0, from, &pre, post).is_none()
        };
        for &disjunct in &disjuncts {
            let steps = machine.observed_steps([disjunct], from).unwrap_or_default();
            if let Some(post) = steps.into_iter().find(is_stray) {
                return Some(report(walked, stop, disjunct, &post));
            }
        }
    }
    None
}

fn report(walked: &Walked, stop: usize, disjunct: &Action, post: &State) -> ActionReport {
    let (machine, place) = (walked.machine, Place::Walked { walked, stop });
    let (trace, line) = place.line().unwrap_or_default();
    let location = machine.subject.locate(disjunct.site());
    let transition = Transition {
        trace: trace.to_owned(),
        line,
        pre: machine.name_observation(&walked.observation(stop)),
        got: Some(machine.name_observation(post)),
        way: Some(place.way()),
        ..Transition::default()
    };
    let finding = Finding {
        cause: Cause::OutsideContract,
        basis: Basis::Reference,
        summary: SUMMARY.to_owned(),
        location: Some(location.clone()),
        suspects: vec![location.clone()],
        source: None,
        count: 1,
        transitions: vec![transition],
    };
    let reason = "has a step that is no action of the contract";
    ActionReport {
        name: "Next".to_owned(),
        location: Some(location),
        outcome: Outcome::because(Verdict::Fail, reason),
        findings: vec![finding],
        ..ActionReport::default()
    }
}

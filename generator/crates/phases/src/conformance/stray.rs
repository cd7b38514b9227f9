//! Looks for a disjunct of `Next` that takes no action of the contract, and yet changes an observed
//! variable. P4 leaves such a step out, and the spec's own cfg may never show it to P2.

use board::{ActionReport, Basis, Cause, Finding, Outcome, Transition, Verdict};

use super::place::Place;
use super::walked::Walked;
use crate::limits;

/// A lost mark under the name `Next`, if there is such a step where the spec is compared.
pub(super) fn step(walked: &Walked) -> Option<ActionReport> {
    let machine = walked.machine;
    let end = machine.spent() + limits::COMPARISON_STEPS;
    let disjuncts: Vec<_> = machine
        .actions
        .others
        .iter()
        .filter(|it| !it.is_idle())
        .collect();
    let mut stops = walked
        .compared()
        .take_while(|_| !disjuncts.is_empty() && machine.spent() < end);
    stops.find_map(|(stop, from)| {
        let pre = walked.observation(stop);
        let is_stray = |post: &_| *post != machine.mask(&pre) && machine.call_between(0, from, &pre, post).is_none();
        let (disjunct, post) = disjuncts.iter().find_map(|&disjunct| {
            let mut steps = machine.observed_steps([disjunct], from).ok()?.into_iter();
            Some((disjunct, steps.find(is_stray)?))
        })?;
        let place = Place::Walked { walked, stop };
        let (trace, line) = place.line().unwrap_or_default();
        let location = machine.subject.locate(disjunct.site());
        let finding = Finding {
            cause: Cause::OutsideContract,
            basis: Basis::Reference,
            summary: "The spec allows an impossible step: `Next` changes an observed variable by a step that is no action of the contract.".to_owned(),
            location: Some(location.clone()),
            suspects: vec![location.clone()],
            source: None,
            count: 1,
            transitions: vec![Transition {
                trace: trace.to_owned(), line, args: board::Named::new(),
                pre: machine.name_observation(&pre), expected: None, got: Some(machine.name_observation(&post)),
                reads: Vec::new(), way: Some(place.way()),
            }],
        };
        Some(ActionReport {
            name: "Next".to_owned(),
            location: Some(location),
            outcome: Outcome::because(Verdict::Fail, "has a step that is no action of the contract"),
            findings: vec![finding],
            ..ActionReport::default()
        })
    })
}

//! Rebuilds a counterexample. The search keeps only fingerprints, so this walks the behaviour
//! again, and then finds the action behind each step.

use std::ops::ControlFlow::{Break, Continue};

use super::outcome::{Step, Trace};
use super::plan::Plan;
use super::reads::EVERYTHING;
use crate::error::{Error, Result};
use crate::liveness::Lasso;
use crate::split::Action;
use crate::value::Value;

/// The states with these fingerprints. There are fewer only if a `VIEW` or a register makes the
/// second walk differ from the first.
pub(super) fn states(plan: &Plan, fingerprints: &[u64]) -> Vec<Vec<Value>> {
    let mut states: Vec<Vec<Value>> = Vec::new();
    for (level, &wanted) in (1..).zip(fingerprints) {
        let (before, mut found) = (states.last().map(Vec::as_slice), None);
        let visit = |state: &[Value]| {
            let is_admitted = || {
                plan.admits(before, state, level, EVERYTHING)
                    .unwrap_or(false)
            };
            if !is_admitted()
                || !plan
                    .fingerprint(before, state, level)
                    .is_ok_and(|it| it == wanted)
            {
                return Continue(());
            }
            found = Some(state.to_vec());
            Break(())
        };
        let mut evaluator = plan.evaluator(level - 1);
        let result = match before {
            Some(before) => evaluator.successors(&plan.next, &[], before, visit),
            None => evaluator.initial_states(&plan.init, visit),
        };
        match (result, found) {
            (Ok(()), Some(state)) => states.push(state),
            _ => break,
        }
    }
    states
}

pub(super) fn trace(plan: &Plan, states: Vec<Vec<Value>>, loops_to: Option<usize>) -> Trace {
    let actions = match states.len() {
        0 | 1 => Vec::new(),
        _ => plan.model.actions(&plan.next, &[]),
    };
    let name = |(level, pair): (u32, &[Vec<Value>])| {
        let leads_there = |action: &&Action| {
            let mut is_found = false;
            let result = plan
                .evaluator(level)
                .action_successors(action, &pair[0], |next| {
                    is_found = next == pair[1];
                    if is_found { Break(()) } else { Continue(()) }
                });
            result.is_ok() && is_found
        };
        Some(
            actions
                .iter()
                .find(leads_there)
                .map_or(plan.next.name(), Action::name)
                .to_owned(),
        )
    };
    let names: Vec<_> = [None]
        .into_iter()
        .chain((1..).zip(states.windows(2)).map(name))
        .collect();
    let steps = names
        .into_iter()
        .zip(states)
        .map(|(action, state)| Step { action, state });
    Trace {
        variables: plan.model.variables().to_vec(),
        steps: steps.collect(),
        loops_to,
    }
}

/// The states of a lasso with no state twice in a row, and the position at which its loop starts.
pub(super) fn without_stuttering(
    Lasso {
        mut path,
        mut cycle,
    }: Lasso,
) -> (Vec<u32>, usize) {
    cycle.dedup();
    if cycle.len() > 1 && cycle.first() == cycle.last() {
        cycle.pop();
    }
    path.extend(cycle.first());
    path.dedup();
    let start = path.len() - 1;
    path.extend(&cycle[1..]);
    (path, start)
}

/// Shows each state as the record that the `ALIAS` makes of it and its successor.
pub(super) fn apply_alias(plan: &Plan, trace: &mut Trace) -> Result<()> {
    let (Some(alias), Some(last)) = (&plan.alias, trace.steps.len().checked_sub(1)) else {
        return Ok(());
    };
    let mut records = Vec::new();
    for (at, step) in trace.steps.iter().enumerate() {
        let next = if at < last {
            at + 1
        } else {
            trace.loops_to.unwrap_or(last)
        };
        let mut evaluator = plan.evaluator(at as u32 + 1);
        records.push(evaluator.evaluate_step(alias, &[], &step.state, &trace.steps[next].state)?);
    }
    let fields = |record: &Value| -> Option<(Vec<String>, Vec<Value>)> {
        let entries = record.entries()?.into_iter();
        entries
            .map(|(key, value)| Some((key.as_str()?.to_owned(), value)))
            .collect()
    };
    let rows: Option<Vec<_>> = records.iter().map(fields).collect();
    let rows = rows
        .filter(|rows| rows.iter().all(|row| row.0 == rows[0].0))
        .ok_or_else(|| {
            Error::fault("it must be a record with the same fields in every state").at(alias.span())
        })?;
    for (step, (names, values)) in trace.steps.iter_mut().zip(rows) {
        (trace.variables, step.state) = (names, values);
    }
    Ok(())
}

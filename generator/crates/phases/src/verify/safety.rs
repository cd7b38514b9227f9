//! Checks each safety property against what the real code did: every recorded state and step. The
//! searches of P4 are small, so a property can hold of the reference there and still be untrue.

use task::formulas::Formula;
use task::properties::{Claim, Expect, Property};
use task::trace::Trace;
use task::{InputError, Task};
use tla_check::Symbols;

use super::conclusion::Conclusion;
use crate::Engine;

/// A recorded state in which a property fails.
struct Breach {
    place: String,
    /// Whether the run had by then taken an action that the property's bounds switch off.
    is_out_of_bounds: bool,
}

pub(super) fn check(task: &Task, _: &dyn Engine) -> Conclusion {
    if task.traces.is_empty() {
        return Conclusion::no_traces();
    }
    let traces = || task.traces.iter().chain(&task.examples);
    let states: usize = traces().map(|trace| trace.states.len()).sum();
    let mut conclusion = Conclusion::passed(format!("{states} states"));
    for (index, property) in task.properties.list.iter().enumerate() {
        if property.expect == Expect::Violated || matches!(property.claim, Claim::LeadsTo(_)) {
            continue;
        }
        let breaches = traces().map(|trace| first_breach(task, index, property, trace));
        let breaches = match breaches.collect::<Result<Vec<_>, _>>() {
            Ok(breaches) => breaches.into_iter().flatten(),
            Err(error) => {
                conclusion.faults.push(error.to_string());
                continue;
            }
        };
        let Some(breach) = breaches.min_by_key(|it| it.is_out_of_bounds) else {
            continue;
        };
        let (place, name) = (breach.place, &property.name);
        let (list, rest) = match breach.is_out_of_bounds {
            true => (
                &mut conclusion.remarks,
                ", after an action that its bounds disable",
            ),
            false => (
                &mut conclusion.faults,
                "; mend the property, or give it `expect: violated`",
            ),
        };
        list.push(format!("{place}: the real code violates `{name}`{rest}"));
    }
    conclusion
}

fn first_breach(
    task: &Task,
    index: usize,
    property: &Property,
    trace: &Trace,
) -> Result<Option<Breach>, InputError> {
    let symbols = Symbols::new();
    let oracle = task.oracle(&trace.constants, &symbols)?;
    let disabled = &task.properties.bounds[&property.bounds.text].disabled;
    let (claim, mut before, mut is_out_of_bounds) = (Formula::Claim(index), None, false);
    for (state, values) in trace.observations(&symbols) {
        let place = || format!("{}:{}", trace.file, state.line);
        if let Some(call) = &state.call {
            let (action, _) = task.contract().action(call.action);
            is_out_of_bounds |= disabled.iter().any(|off| off.text == action);
        }
        let holds = match (&property.claim, before.replace(values.clone())) {
            (Claim::Always(_), _) => oracle.holds(claim, &[], &values),
            // A step that changes nothing satisfies every step property.
            (_, Some(before)) if before != values => {
                oracle.holds_for_step(claim, &[], &before, &values)
            }
            _ => Ok(true),
        };
        let in_state =
            |error: InputError| error.with_hints([format!("the state is at {}", place())]);
        if !holds.map_err(in_state)? {
            return Ok(Some(Breach {
                place: place(),
                is_out_of_bounds,
            }));
        }
    }
    Ok(None)
}

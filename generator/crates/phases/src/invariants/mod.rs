//! P4: which of the task's properties hold of the machine, and not merely because it does nothing.

mod graph;
mod liveness;
mod passed;
mod request;
mod search;
mod verdicts;

use board::{InvariantsReport, Outcome, PropertyReport, Verdict};

use self::request::Origin;
pub(crate) use self::request::{Decided, Decision, Search};
pub(crate) use self::search::decide;
pub(crate) use self::verdicts::TYPES;

use crate::conformance::Replay;
use crate::machine::{Halt, Machine};
use crate::marks;
use task::error::quoted;
use task::formulas::Formula;
use task::properties::{Bounds, Claim, Start};

pub(crate) fn judge(
    replay: &Replay,
    is_wanted: &dyn Fn(&str) -> bool,
    observations: usize,
    engine: &dyn Fn(&Search) -> Vec<Decision>,
    announce: &mut dyn FnMut(&str),
) -> InvariantsReport {
    let all = &replay.task.properties;
    let (mut reports, mut types) = (Vec::new(), None);
    // Hidden state that is too large once is so in every search, and each would take long to find that.
    let mut stop = replay
        .halt
        .clone()
        .filter(|it| matches!(it, Halt::Tool(_) | Halt::Hidden(_)));
    for (index, (name, bounds)) in all.bounds.iter().enumerate() {
        let wanted = all.list.iter().enumerate().filter(|(_, property)| {
            property.bounds.text == *name && is_wanted(&property.name.text)
        });
        let mut properties: Vec<_> = wanted.map(|(at, _)| at).collect();
        let machine = replay.machines.with(&replay.task.bounds_constants[index]);
        let actions = enabled_actions(machine, bounds);
        properties.retain(|&at| {
            let unmapped = unmapped(at, machine, &actions);
            let is_judged = unmapped.is_none();
            reports.extend(unmapped.map(|report| (at, report)));
            is_judged
        });
        if properties.is_empty() {
            continue;
        }
        announce(&format!("searching within the bounds `{name}`"));
        let search = Search {
            machine,
            bounds: index,
            actions,
            starts: starts(replay, machine, bounds),
            properties,
            checks_types: types.is_none() && is_wanted(TYPES),
            observations,
        };
        let mut decisions = match &stop {
            Some(halt) => search.all(Decided::Halted(halt.clone(), None)),
            _ if search.starts.is_empty() => {
                let reason = "the spec cannot follow the traces to where this search starts";
                search.all(Decided::Halted(Halt::NotRun(reason.to_owned()), None))
            }
            _ => engine(&search),
        };
        stop = stop.or_else(|| {
            decisions.iter().find_map(|it| match &it.result {
                Decided::Halted(halt @ Halt::Hidden(_), _) => Some(halt.clone()),
                _ => None,
            })
        });
        types = types.or(decisions
            .pop()
            .and_then(|it| verdicts::types(it, replay.task)));
        let decided = search.properties.iter().zip(decisions);
        reports.extend(
            decided.map(|(&at, decision)| (at, verdicts::property(at, decision, &search, replay))),
        );
    }
    reports.sort_by_key(|(at, _)| *at);
    let mut properties: Vec<_> = reports.into_iter().map(|(_, report)| report).collect();
    let templates = all.templates.iter().filter(|it| is_wanted(&it.name.text));
    properties.extend(templates.map(|template| template.untranslated()));
    properties.extend(types);
    InvariantsReport {
        outcome: marks::summarise(properties.iter().map(|it| &it.outcome), "properties"),
        properties,
    }
}

/// The report on a property that needs a variable which the binding does not map.
fn unmapped(index: usize, machine: &Machine, actions: &[usize]) -> Option<PropertyReport> {
    let task = machine.subject.task;
    let mut needed = vec![Formula::Claim(index), Formula::Witness(index)];
    if let Claim::LeadsTo(_) = task.properties.list[index].claim {
        needed.push(Formula::Whenever(index));
    }
    for &action in actions {
        let parameters = 0..task.contract().actions[action].parameters.len();
        needed.extend(parameters.map(|at| Formula::Domain(action, at)));
    }
    let lacking = machine.subject.lacks_for(&needed);
    let reason = format!("the binding does not map {}", quoted(&lacking));
    (!lacking.is_empty()).then(|| PropertyReport {
        outcome: Outcome::because(Verdict::NotRun, reason),
        ..verdicts::undecided(task, index)
    })
}

fn enabled_actions(machine: &Machine, bounds: &Bounds) -> Vec<usize> {
    let names = machine.subject.task.contract().action_names().enumerate();
    let enabled = names.filter(|&(action, name)| {
        machine.missing(action).is_none() && !bounds.disabled.iter().any(|off| off.text == name)
    });
    enabled.map(|(action, _)| action).collect()
}

/// A spec without hidden variables starts from a recorded state even if it missed a window on the
/// way, so that one fault is not counted again here. Hidden values exist only along an unbroken way.
fn starts(replay: &Replay, machine: &Machine, bounds: &Bounds) -> Vec<Origin> {
    let mut origins = Vec::new();
    for start in &bounds.start {
        let (states, place, is_own) = match start {
            Start::Init(_) => (&machine.initial, None, true),
            Start::Recorded { trace, line } => {
                let followed = replay.traces.iter().filter(|it| it.trace.name() == trace);
                let mut points = followed.flat_map(|followed| &followed.points);
                match points.find(|point| point.recorded.line == *line) {
                    Some(point) if point.is_unbroken || !machine.has_hidden_variables() => (
                        &point.arrived,
                        Some(format!("{trace}:{line}")),
                        point.is_unbroken,
                    ),
                    _ => continue,
                }
            }
        };
        origins.extend(states.iter().map(|state| Origin {
            state: state.clone(),
            place: place.clone(),
            is_own,
        }));
    }
    origins
}

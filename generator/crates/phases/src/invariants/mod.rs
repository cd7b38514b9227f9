//! P4: which of the task's properties hold of the machine, and not merely because it does nothing.

mod graph;
mod liveness;
mod search;

use board::{Behaviour, InvariantsReport, Outcome, PropertyReport, Verdict};

pub(crate) use self::search::decide;

use crate::conformance::Replay;
use crate::machine::{Halt, Machine, State};
use crate::marks;
use task::error::quoted;
use task::formulas::Formula;
use task::properties::{Bounds, Claim, Start};
use task::text::one_line;

/// One exploration, shared by the properties that have the same bounds.
pub(crate) struct Search<'a> {
    pub(crate) machine: &'a Machine<'a>,
    pub(crate) bounds: usize,
    /// The contract's actions that the spec has and the bounds leave on.
    pub(crate) actions: Vec<usize>,
    pub(crate) starts: Vec<Origin>,
    pub(crate) properties: Vec<usize>,
    /// The budget of distinct observations.
    pub(crate) observations: usize,
}

/// A state that a search starts from, with its trace and line unless it is an initial one.
pub(crate) struct Origin {
    pub(crate) state: State,
    pub(crate) place: Option<String>,
    /// Whether the spec gets there from `Init` by itself.
    is_own: bool,
}

/// What a search found out about one property.
#[derive(Clone)]
pub(crate) struct Decision {
    pub(crate) result: Decided,
    pub(crate) is_witnessed: bool,
    pub(crate) observations: usize,
}

#[derive(Clone)]
pub(crate) enum Decided {
    Holds,
    HoldsWithinBudget,
    Violated(Option<Behaviour>),
    /// With the way to the state in which the search stopped, where there is one.
    Halted(Halt, Option<Behaviour>),
}

pub(crate) fn judge(
    replay: &Replay,
    is_wanted: &dyn Fn(&str) -> bool,
    observations: usize,
    engine: &dyn Fn(&Search) -> Vec<Decision>,
    announce: &mut dyn FnMut(&str),
) -> InvariantsReport {
    let all = &replay.task.properties;
    let mut reports = Vec::new();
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
            observations,
        };
        let decisions = match &replay.halt {
            // Starting points and witnesses depend on the replay.
            Some(halt @ Halt::Tool(_)) => search.all(Decided::Halted(halt.clone(), None)),
            _ if search.starts.is_empty() => {
                let reason = "the spec cannot follow the traces to where this search starts";
                search.all(Decided::Halted(Halt::NotRun(reason.to_owned()), None))
            }
            _ => engine(&search),
        };
        let decided = search.properties.iter().zip(decisions);
        reports.extend(decided.map(|(&at, decision)| (at, report(at, decision, &search, replay))));
    }
    reports.sort_by_key(|(at, _)| *at);
    let mut properties: Vec<_> = reports.into_iter().map(|(_, report)| report).collect();
    let templates = all.templates.iter().filter(|it| is_wanted(&it.name.text));
    properties.extend(templates.map(|template| template.untranslated()));
    InvariantsReport {
        outcome: marks::summarise(properties.iter().map(|it| &it.outcome), "properties"),
        properties,
    }
}

impl<'a> Search<'a> {
    /// The claim of the property at this position.
    pub(crate) fn claim(&self, at: usize) -> &'a Claim {
        &self.machine.subject.task.properties.list[self.properties[at]].claim
    }

    /// The same result for each property, reached without a search.
    pub(crate) fn all(&self, result: Decided) -> Vec<Decision> {
        let decision = Decision {
            result,
            is_witnessed: false,
            observations: 0,
        };
        vec![decision; self.properties.len()]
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
    let property = &task.properties.list[index];
    (!lacking.is_empty()).then(|| PropertyReport {
        name: property.name.text.clone(),
        kind: property.kind(),
        outcome: Outcome::because(Verdict::NotRun, reason),
        observations: 0,
        error: None,
        counterexample: None,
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

fn is_witness(property: usize, machine: &Machine, observation: &State) -> bool {
    machine
        .oracle
        .holds(Formula::Witness(property), &[], observation)
        == Ok(true)
}

fn report(index: usize, decision: Decision, search: &Search, replay: &Replay) -> PropertyReport {
    let property = &replay.task.properties.list[index];
    let is_found = decision.is_witnessed && !is_witness_given(index, search);
    let is_vacuous = || !is_found && !is_witnessed_in_traces(index, replay);
    let (outcome, error, counterexample) = match decision.result {
        Decided::Violated(behaviour) => {
            (Outcome::because(Verdict::Fail, "violated"), None, behaviour)
        }
        Decided::Halted(halt, behaviour) => (halt.outcome(), halt.problem(), behaviour),
        _ if is_vacuous() => {
            let witness = one_line(&property.witness.text);
            let reason = format!("vacuous: the spec never reaches a state with `{witness}`");
            (Outcome::because(Verdict::Fail, reason), None, None)
        }
        Decided::Holds => (Verdict::Pass.into(), None, None),
        Decided::HoldsWithinBudget => (
            Outcome::because(Verdict::Bounded, "no fault within the budget"),
            None,
            None,
        ),
    };
    PropertyReport {
        name: property.name.text.clone(),
        kind: property.kind(),
        outcome,
        observations: decision.observations as u64,
        error,
        counterexample,
    }
}

fn is_witnessed_in_traces(property: usize, replay: &Replay) -> bool {
    replay.traces.iter().any(|followed| {
        let mut points = followed.points.iter().take_while(|point| point.is_unbroken);
        points.any(|point| is_witness(property, followed.machine, &point.observation))
    })
}

//! Carries the spec along each trace, to learn which of its states stand for each recorded one.

use std::rc::Rc;

use task::Task;
use task::trace::{Recorded, Trace, decode};

use super::carrier::Carrier;
use crate::machine::{Halt, Machine, Machines, State, States};

/// The spec's way through all of a task's traces.
pub(crate) struct Replay<'a> {
    pub(crate) task: &'a Task,
    pub(crate) machines: &'a Machines<'a>,
    pub(crate) traces: Vec<Followed<'a>>,
    /// Why the replay stopped early, if it did.
    pub(crate) halt: Option<Halt>,
}

/// The spec's way through one trace.
pub(crate) struct Followed<'a> {
    pub(crate) trace: &'a Trace,
    pub(crate) machine: &'a Machine<'a>,
    pub(crate) points: Vec<Point<'a>>,
}

/// One recorded state.
pub(crate) struct Point<'a> {
    pub(crate) recorded: &'a Recorded,
    pub(crate) observation: State,
    /// The spec's states for it, as the last action left them.
    pub(crate) arrived: States,
    /// Those, and what silent steps reach from them.
    pub(crate) candidates: Rc<States>,
    /// Whether the spec took the window that ends here.
    pub(crate) is_reached: bool,
    /// Whether it took every window up to here, so that this is a state of one of its behaviours.
    pub(crate) is_unbroken: bool,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(task: &'a Task, machines: &'a Machines<'a>) -> Self {
        let mut carrier = Carrier::new(task.contract().actions.len());
        let mut traces = Vec::new();
        let halt = task.traces.iter().try_for_each(|trace| {
            let machine = machines.with(&trace.constants);
            let mut points = Vec::new();
            let outcome = follow(&mut carrier, machine, trace, &mut points);
            traces.push(Followed {
                trace,
                machine,
                points,
            });
            outcome
        });
        Self {
            task,
            machines,
            traces,
            halt: halt.err(),
        }
    }
}

fn follow<'a>(
    carrier: &mut Carrier,
    machine: &Machine,
    trace: &'a Trace,
    points: &mut Vec<Point<'a>>,
) -> Result<(), Halt> {
    let (symbols, is_mapped) = (&machine.subject.symbols, machine.is_mapped());
    for (recorded, observation) in trace.observations(symbols) {
        let (before, shown) = (points.last(), machine.mask(&observation));
        let mut arrived = match before.zip(recorded.call.as_ref()) {
            // A step that the spec neither has nor could show leaves it where it was.
            Some((before, call))
                if is_mapped
                    && machine.missing(call.action).is_some()
                    && machine.mask(&before.observation) == shown =>
            {
                before.arrived.clone()
            }
            Some((before, call)) => {
                let args: Vec<_> = decode(&call.args, symbols);
                carrier.take(machine, call.action, &args, &before.candidates, &shown)?
            }
            None => machine.initial.clone(),
        };
        let is_reached = !arrived.is_empty();
        if let Some(before) = before.filter(|_| !is_reached && !is_mapped) {
            let reset = |state: &State| machine.reset(state, &observation);
            arrived.extend(before.arrived.iter().map(reset));
        }
        let point = Point {
            recorded,
            observation,
            candidates: carrier.settle(machine, arrived.clone())?,
            arrived,
            is_reached,
            is_unbroken: is_reached && before.is_none_or(|before| before.is_unbroken),
        };
        points.push(point);
        // A map cannot be run backwards, so there is no state to reset a bound spec to.
        if is_mapped && !is_reached {
            break;
        }
    }
    Ok(())
}

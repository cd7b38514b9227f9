//! Carries the spec along each trace, to learn which of its states stand for each recorded one.

use std::rc::Rc;

use task::Task;
use task::trace::{Call, Recorded, Trace, decode};
use tla_check::Value;

use crate::limits;
use crate::machine::{Halt, Machine, Machines, State, States, stop_if};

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
        let mut carrier = Carrier {
            runaways: vec![false; task.contract().actions.len()],
            spent: 0,
        };
        let mut traces = Vec::new();
        let halt = task.traces.iter().try_for_each(|trace| {
            let machine = machines.with(&trace.constants);
            let mut points = Vec::new();
            let outcome = carrier.follow(machine, trace, &mut points);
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

struct Carrier {
    /// The actions that have used up a call's budget, and are not tried again.
    runaways: Vec<bool>,
    spent: u64,
}

impl Carrier {
    fn follow<'a>(
        &mut self,
        machine: &Machine,
        trace: &'a Trace,
        points: &mut Vec<Point<'a>>,
    ) -> Result<(), Halt> {
        for (recorded, observation) in trace.observations(&machine.subject.symbols) {
            let spent_before = machine.spent();
            let (before, shown) = (points.last(), machine.mask(&observation));
            let is_bound = machine.is_mapped();
            let mut arrived = match before.zip(recorded.call.as_ref()) {
                // A step that the spec neither has nor could show leaves it where it was.
                Some((before, call))
                    if is_bound
                        && machine.missing(call.action).is_some()
                        && machine.mask(&before.observation) == shown =>
                {
                    before.arrived.clone()
                }
                Some((before, call)) => self.take(machine, call, &before.candidates, &shown)?,
                None => machine.initial.clone(),
            };
            let is_reached = !arrived.is_empty();
            if let Some(before) = before.filter(|_| !is_reached && !is_bound) {
                arrived.extend(
                    before
                        .arrived
                        .iter()
                        .map(|state| machine.reset(state, &observation)),
                );
            }
            let point = Point {
                recorded,
                observation,
                candidates: Rc::new(machine.after_silent_steps(arrived.clone())?),
                arrived,
                is_reached,
                is_unbroken: is_reached && before.is_none_or(|before| before.is_unbroken),
            };
            points.push(point);
            self.spent += machine.spent() - spent_before;
            super::check_budget(self.spent)?;
            // A map cannot be run backwards, so there is no state to reset a bound spec to.
            if is_bound && !is_reached {
                break;
            }
        }
        Ok(())
    }

    /// The states that the call reaches and that show the recorded `post`.
    fn take(
        &mut self,
        machine: &Machine,
        call: &Call,
        candidates: &States,
        post: &[Value],
    ) -> Result<States, Halt> {
        let mut reached = States::default();
        if self.runaways[call.action] {
            return Ok(reached);
        }
        let enough = if machine.has_hidden_variables() {
            limits::CANDIDATES + 1
        } else {
            1
        };
        let args: Vec<_> = decode(&call.args, &machine.subject.symbols);
        let outcome = machine.successors(call.action, &args, candidates, |next| {
            if machine.shows(next, post) {
                reached.insert(next.into());
            }
            stop_if(reached.len() >= enough)
        });
        match outcome {
            Ok(()) if reached.len() > limits::CANDIDATES => Err(Halt::hidden_state_too_large()),
            Ok(()) => Ok(reached),
            // The error is met again, and reported, when the window is decided.
            Err(halt) if halt.problem().is_some() => {
                self.runaways[call.action] = matches!(halt, Halt::Runaway(_));
                Ok(States::default())
            }
            // Without hidden values there is nothing to carry, so another engine can still decide.
            Err(Halt::Tool(_)) if !machine.has_hidden_variables() => Ok(candidates
                .iter()
                .map(|state| machine.reset(state, post))
                .collect()),
            Err(halt) => Err(halt),
        }
    }
}

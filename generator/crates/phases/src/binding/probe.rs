//! Runs the spec a short way through its binding, for what the text alone does not show: whether a
//! fixed argument acts as a guard, which other disjuncts are visible, and whether the map fits.

use task::InputError;
use task::formulas::Formula;
use tla_check::Value;

use super::Binding;
use super::assemble::{LISTED, Narrowed};
use super::file::{FILE, refusal};
use crate::limits;
use crate::machine::{Halt, Machine, States, Store, Subject};

#[derive(Default)]
pub(super) struct Seen {
    /// For each unlisted disjunct, whether it changed an observation.
    pub(super) is_visible: Vec<bool>,
    pub(super) doubts: Vec<InputError>,
}

pub(super) fn run(
    binding: &Binding,
    narrowed: &[Narrowed],
    subject: &Subject,
) -> Result<Seen, InputError> {
    let (task, bound) = (subject.task, binding.subject(subject));

    // A spec that cannot start is no fault of the binding's form, and P3 says why it cannot.
    let Ok(machine) = Machine::new(&bound, &task.constants) else {
        return Ok(Seen::default());
    };
    let mut probe = Probe {
        binding,
        machine: &machine,
        store: Store::new(limits::RUNTIME_BYTES),
        seen: Seen {
            is_visible: vec![false; binding.unlisted.len()],
            doubts: Vec::new(),
        },
    };
    let (mut states, mut at) = (machine.initial.clone(), 0);
    while at < states.len().min(limits::PROBED_STATES)
        && machine.spent() < limits::RUNTIME_STEPS
        && !probe.store.is_full()
    {
        let state = states[at].clone();
        probe.check_types(&state);
        if let Some(listed) = probe.successors(LISTED, &state) {
            for narrowed in narrowed {
                probe.check_whole(narrowed, &state, &listed)?;
            }
            states.extend(listed);
        }
        states.extend(probe.silent_successors(&state));
        at += 1;
    }
    Ok(probe.seen)
}

struct Probe<'a> {
    binding: &'a Binding,
    machine: &'a Machine<'a>,
    store: Store,
    seen: Seen,
}

impl Probe<'_> {
    /// None after an error. One in the spec's own text is for the phases to report.
    fn successors(&mut self, definition: &str, state: &[Value]) -> Option<States> {
        let halt: Halt = match self.machine.reached_by(definition, state, &mut self.store) {
            Ok(reached) => return Some(reached).filter(|_| !self.store.is_full()),
            Err(halt) => halt,
        };
        let problem = halt.problem()?;
        let place = problem.location.filter(|place| place.file == FILE)?;
        let message = format!("in a state that the spec reaches, {}", problem.message);
        self.doubt(refusal(place.line, message));
        None
    }

    fn silent_successors(&mut self, state: &[Value]) -> States {
        let (mut silent, observation) = (States::default(), self.machine.observe(state));
        for (at, unlisted) in self.binding.unlisted.iter().enumerate() {
            let reached = self.successors(&unlisted.definition, state);
            for next in reached.unwrap_or_default() {
                if self.machine.shows(&next, &observation) {
                    silent.insert(next);
                } else {
                    self.seen.is_visible[at] = true;
                }
            }
        }
        silent
    }

    fn check_whole(
        &mut self,
        narrowed: &Narrowed,
        state: &[Value],
        listed: &States,
    ) -> Result<(), InputError> {
        let whole = self.successors(&narrowed.definition, state);
        if whole.is_none_or(|whole| whole.is_subset(listed)) {
            return Ok(());
        }
        let item = &narrowed.item;
        let message = format!(
            "`{item}` fixes an argument for which `Next` has other values, and no action takes those: a binding cannot add a guard"
        );
        Err(refusal(item.line, message).with_hints(["write `_` for that argument"]))
    }

    fn check_types(&mut self, state: &[Value]) {
        let (machine, observation) = (self.machine, self.machine.observe(state));
        let variables = machine.contract().variables.iter();
        for (at, (name, variable)) in variables.enumerate() {
            let (map, formula) = (&self.binding.map, Formula::HasType(at));
            if let Some(line) = map.lines[at]
                && machine.subject.lacks_for(&[formula]).is_empty()
                && machine.oracle.holds(formula, &[], &observation) != Ok(true)
            {
                let (value, set) = (&observation[at], variable.type_in_words());
                let message = format!(
                    "in a state that the spec reaches, the map gives `{name} = {value}`, which is not of the type `{set}`"
                );
                self.doubt(refusal(line, message));
            }
        }
    }

    /// Keeps the first for each line.
    fn doubt(&mut self, doubt: InputError) {
        if self.seen.doubts.iter().all(|it| it.line != doubt.line) {
            self.seen.doubts.push(doubt);
        }
    }
}

//! The one machine that P3 and P4 judge: the contract's actions as the spec defines them, plus the
//! silent steps of its `Next`, under one choice of the task's constants.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

use board::{Location, Named, Outcome, Problem, Verdict};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::Value as Json;
use tla_check::{Action, Evaluator, Model, Operator, Value};

use crate::binding::Map;
use crate::error::quoted;
use crate::subject::Subject;
use crate::task::manifest::Contract;
use crate::task::oracle::Oracle;
use crate::task::same_values;
use crate::{InputError, evidence, limits};

/// The values of all the spec's variables, or of the observed ones in the contract's order. Through
/// a binding, a state of the spec is followed by its observation.
pub(crate) type State = Rc<[Value]>;
/// Distinct states, in the order in which they were found.
pub(crate) type States = IndexSet<State, FxBuildHasher>;

type Visit<'a> = dyn FnMut(&[Value]) -> ControlFlow<()> + 'a;

/// Why a check could not go on.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// The spec cannot be evaluated.
    Error(Box<Problem>),
    /// One call used up its whole budget. It counts as an error, and is not worth repeating.
    Runaway(Box<Problem>),
    /// The spec breaks a rule without which the check means nothing.
    NotRun(String),
    /// The tool or the task is at fault.
    Tool(String),
}

impl Halt {
    pub(crate) fn hidden_state_too_large() -> Self {
        Self::NotRun("hidden state too large".to_owned())
    }

    pub(crate) fn unsupported(cause: &str) -> Self {
        Self::Tool(format!("{cause}; try `--engine tlc`"))
    }

    pub(crate) fn problem(&self) -> Option<Problem> {
        match self {
            Self::Error(problem) | Self::Runaway(problem) => Some((**problem).clone()),
            Self::NotRun(_) | Self::Tool(_) => None,
        }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self {
            Self::Error(_) | Self::Runaway(_) => {
                Outcome::because(Verdict::Fail, "evaluation error")
            }
            Self::NotRun(reason) => Outcome::because(Verdict::NotRun, reason),
            Self::Tool(reason) => Outcome::because(Verdict::ToolError, reason),
        }
    }
}

impl From<InputError> for Halt {
    fn from(error: InputError) -> Self {
        Self::Tool(format!("the task is at fault: {error}"))
    }
}

/// A machine for each choice of constants that the task uses.
pub(crate) struct Machines<'s> {
    machines: Vec<(&'s [Json], Machine<'s>)>,
}

impl<'s> Machines<'s> {
    /// Fails if the spec does not speak the contract's vocabulary or starts anywhere else.
    pub(crate) fn new(subject: &'s Subject) -> Result<Self, Halt> {
        let task = subject.task;
        let recorded = task.traces.iter().map(|trace| &trace.constants);
        let mut machines: Vec<(&[Json], _)> = Vec::new();
        for constants in recorded.chain(&task.bounds_constants) {
            if !machines
                .iter()
                .any(|(known, _)| same_values(known, constants))
            {
                machines.push((constants, Machine::new(subject, constants)?));
            }
        }
        Ok(Self { machines })
    }

    pub(crate) fn with(&self, constants: &[Json]) -> &Machine<'s> {
        let found = self
            .machines
            .iter()
            .find(|(known, _)| same_values(known, constants));
        &found.expect("built for every trace and all bounds").1
    }

    /// Any one of them, for what does not depend on the constants.
    pub(crate) fn any(&self) -> &Machine<'s> {
        &self.machines[0].1
    }
}

pub(crate) struct Machine<'s> {
    pub(crate) subject: &'s Subject<'s>,
    pub(crate) oracle: Oracle<'s>,
    pub(crate) initial: States,
    /// The disjuncts of `Next` that call no action of the contract.
    others: Vec<Action>,
    /// Those that do.
    pub(crate) callers: Vec<Action>,
    model: Model,
    /// The values of the spec's constants, apart from those in its cfg.
    pub(crate) values: Vec<(String, Value)>,
    observed: Vec<usize>,
    /// A binding's formula for each observed variable. Empty without a binding.
    map: Vec<Operator>,
    /// For each action of the contract, its definition or why it is missing.
    actions: Vec<Result<Operator, String>>,
    spent: Cell<u64>,
}

impl<'s> Machine<'s> {
    pub(crate) fn new(subject: &'s Subject, constants: &[Json]) -> Result<Self, Halt> {
        let contract = subject.task.contract();
        let (own, count) = (subject.spec.variables.len(), contract.variables.len());
        let observed = match subject.binding {
            Some(_) => (own..own + count).collect(),
            None => subject.observed().map_err(|missing| {
                let missing = quoted(missing);
                Halt::NotRun(format!(
                    "the spec lacks the contract's variables {missing}, and has no binding"
                ))
            })?,
        };
        let oracle = Oracle::new(contract, subject.formulas(), constants, &subject.symbols)?;
        let values = subject.values(&oracle.constants)?;
        let model = subject.model(&subject.hidden_constants(), &values, &subject.symbols)?;
        let (actions, callers, others) = match subject.binding {
            Some(binding) => {
                let (actions, others) = binding.steps(subject.task, &model);
                (actions, Vec::new(), others)
            }
            None => Self::steps(contract, &model),
        };
        let mapped = (0..count).filter(|_| subject.binding.is_some());
        let mut machine = Self {
            actions,
            callers,
            others,
            subject,
            oracle,
            initial: States::default(),
            map: Vec::from_iter(mapped.filter_map(|at| model.operator(&Map::definition(at)))),
            model,
            values,
            observed,
            spent: Cell::new(0),
        };
        machine.initial = machine.initial_states()?;
        Ok(machine)
    }

    /// The contract's actions, the disjuncts of `Next` that call one, and the other disjuncts.
    fn steps(
        contract: &Contract,
        model: &Model,
    ) -> (Vec<Result<Operator, String>>, Vec<Action>, Vec<Action>) {
        let names: Vec<_> = contract.action_names().collect();
        let next = model.operator("Next").filter(|next| next.arity() == 0);
        let disjuncts = next.map_or_else(Vec::new, |next| model.actions(&next, &names));
        let actions = contract.actions.iter().map(|(name, action)| {
            let operator = model
                .operator(name)
                .ok_or(format!("it does not define `{name}`"))?;
            if operator.arity() != action.parameters.len() {
                let (wanted, found) = (action.signature(name), operator.arity());
                return Err(format!(
                    "the contract has `{wanted}`, but its `{name}` takes {found} arguments"
                ));
            }
            let is_called = disjuncts.iter().any(|it| it.calls().contains(name));
            is_called
                .then_some(operator)
                .ok_or(format!("its `Next` does not call `{name}`"))
        });
        let actions = actions.collect();
        let (callers, others) = disjuncts.into_iter().partition(|it| calls_any(it, &names));
        (actions, callers, others)
    }

    pub(crate) fn has_hidden_variables(&self) -> bool {
        self.subject.binding.is_some() || self.model.variables().len() > self.observed.len()
    }

    pub(crate) fn may_step_silently(&self) -> bool {
        self.has_hidden_variables() && !self.others.is_empty()
    }

    pub(crate) fn unassigned_constants(&self) -> Vec<&str> {
        self.model.unassigned_constants()
    }

    /// Why the machine lacks this action, if it does.
    pub(crate) fn missing(&self, action: usize) -> Option<&str> {
        self.actions[action].as_ref().err().map(String::as_str)
    }

    /// The evaluation steps used so far.
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(crate) fn observe(&self, state: &[Value]) -> State {
        self.observed.iter().map(|&at| state[at].clone()).collect()
    }

    /// A recorded observation as the spec can show it: what a binding does not map is `FALSE`.
    pub(crate) fn mask(&self, recorded: &State) -> State {
        if self.subject.shows_all() {
            return recorded.clone();
        }
        let shown = |(at, value): (usize, &Value)| match self.subject.shows(at) {
            true => value.clone(),
            false => Value::from(false),
        };
        recorded.iter().enumerate().map(shown).collect()
    }

    /// Whether the observed variables of `state` have the values in `observation`.
    pub(crate) fn shows(&self, state: &[Value], observation: &[Value]) -> bool {
        self.observed
            .iter()
            .zip(observation)
            .all(|(&at, value)| state[at] == *value)
    }

    /// `state` with its hidden values kept and its observed ones replaced.
    pub(crate) fn reset(&self, state: &[Value], observation: &[Value]) -> State {
        let mut state = state.to_vec();
        for (&at, value) in self.observed.iter().zip(observation) {
            state[at] = value.clone();
        }
        state.into()
    }

    pub(crate) fn name_observation(&self, observation: &[Value]) -> Named {
        let variables = &self.subject.task.contract().variables;
        let mut named = evidence::named(variables.keys(), observation);
        named.retain(|name, _| {
            variables
                .get_index_of(name)
                .is_some_and(|at| self.subject.shows(at))
        });
        named
    }

    pub(crate) fn name_state(&self, state: &[Value]) -> Named {
        evidence::named(self.model.variables(), state)
    }

    pub(crate) fn name_arguments(&self, action: usize, args: &[Value]) -> Named {
        evidence::named(
            self.subject.task.contract().actions[action]
                .parameters
                .keys(),
            args,
        )
    }

    /// Visits the states that the action reaches from any of `states`. A missing one reaches none.
    pub(crate) fn successors<'a>(
        &self,
        action: usize,
        args: &[Value],
        states: impl IntoIterator<Item = &'a State>,
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let Ok(operator) = &self.actions[action] else {
            return Ok(());
        };
        let mut flow = ControlFlow::Continue(());
        for state in states {
            self.each_state(
                |evaluator, visit| evaluator.successors(operator, args, self.own(state), visit),
                |next| {
                    flow = visit(next);
                    flow
                },
            )?;
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The states that a definition without parameters reaches.
    pub(crate) fn reached_by(&self, definition: &str, state: &[Value]) -> Result<States, Halt> {
        let mut reached = States::default();
        if let Some(operator) = self.model.operator(definition) {
            self.each_state(
                |evaluator, visit| evaluator.successors(&operator, &[], self.own(state), visit),
                |next| {
                    reached.insert(next.into());
                    stop_if(false)
                },
            )?;
        }
        Ok(reached)
    }

    /// The first false conjunct of a disabled action.
    pub(crate) fn why_disabled(
        &self,
        action: usize,
        args: &[Value],
        state: &[Value],
    ) -> Option<tla_syntax::Span> {
        let operator = self.actions[action].as_ref().ok()?;
        self.run(|evaluator| evaluator.why_disabled(operator, args, self.own(state)))
            .ok()?
    }

    /// `states`, which share one observation, and all that a few silent steps reach from them.
    pub(crate) fn after_silent_steps(&self, mut states: States) -> Result<States, Halt> {
        if !self.may_step_silently() {
            return Ok(states);
        }
        let mut done = 0;
        for _ in 0..limits::SILENT_STEPS {
            let known = states.len();
            for at in done..known {
                let reached = self.silent_successors(&states[at])?;
                states.extend(reached);
                if states.len() > limits::CANDIDATES {
                    return Err(Halt::hidden_state_too_large());
                }
            }
            done = known;
        }
        Ok(states)
    }

    fn silent_successors(&self, state: &[Value]) -> Result<States, Halt> {
        let observation = self.observe(state);
        let mut all = States::default();
        for other in &self.others {
            let mut reached = States::default();
            let outcome = self.each_state(
                |evaluator, visit| evaluator.action_successors(other, self.own(state), visit),
                |next| {
                    if self.shows(next, &observation) {
                        reached.insert(next.into());
                    }
                    stop_if(reached.len() > limits::CANDIDATES)
                },
            );
            match outcome {
                Ok(()) => all.extend(reached),
                // It is no action of the contract, so its errors cost it in P2 and nowhere else.
                Err(Halt::Error(_)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(all)
    }

    fn initial_states(&self) -> Result<States, Halt> {
        let name = self.subject.binding.map_or("Init", |it| &it.init);
        let init = self.model.operator(name).filter(|init| init.arity() == 0);
        let init =
            init.ok_or_else(|| Halt::NotRun("the spec does not define `Init`".to_owned()))?;
        let expected = self.mask(&self.oracle.initial()?.into());
        let (mut states, mut stray) = (States::default(), None);
        self.each_state(
            |evaluator, visit| evaluator.initial_states(&init, visit),
            |state| {
                states.insert(state.into());
                stray = (!self.shows(state, &expected)).then(|| self.observe(state));
                stop_if(stray.is_some() || states.len() > limits::CANDIDATES)
            },
        )?;
        let at_init = |message| wrong_init(message, self.subject.definition(name));
        match stray {
            Some(stray) => Err(at_init(self.describe_stray_start(&stray, &expected))),
            None if states.is_empty() => Err(at_init("`Init` allows no state".to_owned())),
            None if states.len() > limits::CANDIDATES => Err(Halt::hidden_state_too_large()),
            None => Ok(states),
        }
    }

    fn describe_stray_start(&self, stray: &[Value], expected: &[Value]) -> String {
        let names = self.subject.task.contract().variables.keys();
        let differences = names
            .zip(stray.iter().zip(expected))
            .filter(|(_, (got, wanted))| got != wanted);
        let differences = differences.map(|(name, (got, wanted))| {
            format!("`Init` allows `{name} = {got}`, where the contract starts with `{wanted}`")
        });
        differences.collect::<Vec<_>>().join("; ")
    }

    /// The values of the spec's own variables.
    fn own<'v>(&self, state: &'v [Value]) -> &'v [Value] {
        &state[..state.len() - self.map.len()]
    }

    /// Visits the states that `search` finds, each with its observation if there is a binding.
    fn each_state(
        &self,
        search: impl FnOnce(&mut Evaluator, &mut Visit) -> Result<(), tla_check::Error>,
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        if self.map.is_empty() {
            return self.run(|evaluator| search(evaluator, &mut visit));
        }
        let mut outcome = Ok(());
        let mut observe = |state: &[Value]| {
            let values = self.map.iter();
            let values = values.map(|formula| self.run(|it| it.evaluate(formula, &[], state)));
            match values.collect::<Result<Vec<_>, _>>() {
                Ok(observation) => visit(&[state, &observation].concat()),
                Err(halt) => {
                    outcome = Err(halt);
                    ControlFlow::Break(())
                }
            }
        };
        self.run(|evaluator| search(evaluator, &mut observe))?;
        outcome
    }

    fn run<T>(
        &self,
        work: impl FnOnce(&mut Evaluator) -> Result<T, tla_check::Error>,
    ) -> Result<T, Halt> {
        let mut spent = 0;
        let result = self.subject.evaluate(&self.model, &mut spent, work);
        self.spent.set(self.spent() + spent);
        result
    }
}

pub(crate) fn calls_any(action: &Action, names: &[&str]) -> bool {
    action
        .calls()
        .iter()
        .any(|name| names.contains(&name.as_str()))
}

pub(crate) fn stop_if(condition: bool) -> ControlFlow<()> {
    if condition {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

fn wrong_init(message: String, location: Option<Location>) -> Halt {
    Halt::Error(Box::new(evidence::problem(message, location)))
}

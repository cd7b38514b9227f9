//! Sets a machine up: finds the contract's actions in the spec or its binding, and checks `Init`.

use std::cell::Cell;

use serde_json::Value as Json;
use task::error::quoted;
use task::manifest::Contract;
use task::oracle::Oracle;
use tla_check::{Action, Model, Operator, Value};

use super::{Halt, Machine, States, calls_any, stop_if};
use crate::binding::Map;
use crate::limits;
use crate::subject::Subject;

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
        let at_init = |message: String| Halt::error(message, self.subject.definition(name));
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
}

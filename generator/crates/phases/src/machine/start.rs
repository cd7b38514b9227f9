//! Sets a machine up: finds the contract's actions in the spec or its binding, and checks `Init`.

use std::cell::Cell;

use serde_json::Value as Json;
use task::error::quoted;

use task::oracle::Oracle;
use task::same_values;
use tla_check::Value;

use super::{Halt, Machine, States, Store, Subject, stop_if};

use crate::{limits, reads};

/// A machine for each choice of constants that the task uses.
pub(crate) struct Machines<'s> {
    machines: Vec<(&'s [Json], Machine<'s>)>,
}

impl<'s> Machines<'s> {
    /// Fails if the spec does not speak the contract's vocabulary or starts anywhere else.
    pub(crate) fn new(subject: &'s Subject) -> Result<Self, Halt> {
        let choices = subject.task.choices_of_constants().into_iter();
        let machines = choices.map(|constants| Ok((constants, Machine::new(subject, constants)?)));
        Ok(Self {
            machines: machines.collect::<Result<_, Halt>>()?,
        })
    }

    pub(crate) fn with(&self, constants: &[Json]) -> &Machine<'s> {
        let mut all = self.machines.iter();
        let found = all.find(|(known, _)| same_values(known, constants));
        &found.expect("built for every choice of the task").1
    }

    /// Any one of them, for what does not depend on the constants.
    pub(crate) fn any(&self) -> &Machine<'s> {
        &self.machines[0].1
    }
}

impl<'s> Machine<'s> {
    pub(crate) fn new(subject: &'s Subject, constants: &[Json]) -> Result<Self, Halt> {
        let contract = subject.task.contract();
        let (own, count) = (subject.spec.variables.len(), contract.variables.len());
        let map = subject.vocabulary.map();
        let observed: Vec<usize> = match map.is_empty() {
            false => (own..own + count).collect(),
            true => subject.observed().map_err(|missing| {
                let missing = quoted(missing);
                Halt::NotRun(format!(
                    "the spec lacks the contract's variables {missing}, and has no binding"
                ))
            })?,
        };
        let oracle = Oracle::new(contract, subject.formulas(), constants, &subject.symbols)?;
        let values = subject.values(&oracle.constants)?;
        let model = subject.model(&subject.hidden_constants(), &values, &subject.symbols)?;
        let hidden: Vec<usize> = (0..own)
            .filter(|at| map.is_empty() && !observed.contains(at))
            .collect();
        let leaves_hidden = |name: &str| {
            let spec = &subject.spec;
            let written = spec
                .definition(name)
                .map(|def| reads::written(spec, spec[def].body));
            written.is_some_and(|written: Vec<_>| hidden.iter().any(|at| !written.contains(at)))
        };
        let mut machine = Self {
            is_completed_by_next: contract.action_names().map(leaves_hidden).collect(),
            actions: subject.vocabulary.actions(subject.task, &model),
            subject,
            oracle,
            initial: States::default(),
            map: Vec::from_iter(map.iter().filter_map(|name| model.operator(name))),
            model,
            values,
            observed,
            spent: Cell::new(0),
        };
        machine.initial = machine.initial_states()?;
        Ok(machine)
    }

    /// Another machine like this one, to be watched.
    pub(crate) fn again(&self) -> Result<Self, Halt> {
        let values = self.oracle.constants.iter().map(|(_, value)| value);
        Self::new(self.subject, &Vec::from_iter(values.map(Value::to_itf)))
    }

    fn initial_states(&self) -> Result<States, Halt> {
        let name = self.subject.vocabulary.init();
        let init = self.model.operator(name).filter(|init| init.arity() == 0);
        let init =
            init.ok_or_else(|| Halt::NotRun("the spec does not define `Init`".to_owned()))?;
        let expected = self.mask(&self.oracle.initial()?.into());
        let (mut states, mut stray) = (States::default(), None);
        let mut store = Store::new(limits::CARRIED_BYTES / 10);
        self.each_state(
            |evaluator, visit| evaluator.initial_states(&init, visit),
            |state| {
                states.insert(store.keep(state));
                stray = (!self.shows(state, &expected)).then(|| self.observe(state));
                stop_if(stray.is_some() || states.len() > limits::CANDIDATES || store.is_full())
            },
        )?;
        let at_init = |message: String| {
            let problem = crate::evidence::problem(message, self.subject.definition(name));
            Halt::WrongStart(Box::new(problem))
        };
        match stray {
            Some(stray) => Err(at_init(self.describe_stray_start(&stray, &expected))),
            None if states.is_empty() => Err(at_init("`Init` allows no state".to_owned())),
            None => self.check_size(&states, &store).map(|()| states),
        }
    }

    fn describe_stray_start(&self, stray: &[Value], expected: &[Value]) -> String {
        let names = self.contract().variables.keys();
        let differences = names
            .zip(stray.iter().zip(expected))
            .filter(|(_, (got, wanted))| got != wanted);
        let differences = differences.map(|(name, (got, wanted))| {
            let got = got.abridged();
            format!("`Init` allows `{name} = {got}`, where the contract starts with `{wanted}`")
        });
        differences.collect::<Vec<_>>().join("; ")
    }
}

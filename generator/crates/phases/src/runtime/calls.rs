//! Finds the arguments with which a step of the spec's own model calls an action of the contract.
//! P2 runs whole disjuncts of `Next`, but a reader needs to know who took each step.

use std::cell::Cell;

use board::Named;
use task::oracle::Oracle;
use tla_check::{Evaluator, Value};

use super::setup::Setup;
use crate::{evidence, limits};

pub(super) struct Calls<'a> {
    setup: &'a Setup<'a>,
    /// The contract's domains under the constants of the spec's own cfg.
    oracle: Oracle<'a>,
    steps_left: Cell<u64>,
}

impl<'a> Calls<'a> {
    /// None unless the spec has the contract's variables and constants.
    pub(super) fn new(setup: &'a Setup) -> Option<Self> {
        setup.observed.first()?;
        let task = setup.subject.task;
        let mut evaluator = Evaluator::new(&setup.model, limits::NAMING_STEPS);
        let values = task.contract().constants.keys().filter_map(|name| {
            let value = evaluator.evaluate(&setup.model.operator(name)?, &[], &[]);
            Some((name.clone(), value.ok()?))
        });
        let oracle = task.oracle_of_values(values.collect(), &setup.symbols);
        Some(Self {
            setup,
            oracle: oracle.ok()?,
            steps_left: Cell::new(evaluator.steps_left()),
        })
    }

    /// The first arguments in the domains with which the action of this name takes the step.
    pub(super) fn arguments(&self, name: &str, pre: &[Value], post: &[Value]) -> Option<Named> {
        self.steps_left.get().checked_sub(1)?;
        let (setup, contract) = (self.setup, self.setup.subject.task.contract());
        let (action, _, declared) = contract.actions.get_full(name)?;
        let operator = setup.model.operator(name)?;
        let observation = Vec::from_iter(setup.observed.iter().map(|&at| pre[at].clone()));
        let choices = self.oracle.arguments(action, &observation).ok()?;

        let listing = choices.len() as u64;
        let steps = self.steps_left.get().saturating_sub(listing);
        let mut evaluator = Evaluator::new(&setup.model, steps);
        let found = choices.into_iter().find(|args| {
            let holds = evaluator.evaluate_step(&operator, args, pre, post);
            holds.is_ok_and(|it| it.as_bool() == Some(true))
        });
        self.steps_left.set(evaluator.steps_left());
        Some(evidence::named(declared.parameters.keys(), &found?))
    }
}

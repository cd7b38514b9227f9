//! The steps of a spec's `Next`, as opposed to those of the actions that it calls.

use std::ops::ControlFlow;

use tla_check::{Action, Operator, Value};

use super::{Halt, Machine, State, States, stop_if};
use crate::limits;

impl Machine<'_> {
    /// The observations that these disjuncts of `Next` reach from any of `states`.
    pub(crate) fn observed_steps<'d>(
        &self,
        disjuncts: impl IntoIterator<Item = &'d Action>,
        states: &States,
    ) -> Result<States, Halt> {
        let (mut reached, mut parts) = (States::default(), 0);
        for disjunct in disjuncts {
            for state in states {
                self.disjunct_successors(disjunct, state, |next| {
                    if reached.insert(self.observe(next)) {
                        parts += super::weight(&reached[reached.len() - 1]);
                    }
                    stop_if(parts > limits::COLLECTED_PARTS)
                })?;
            }
        }
        Ok(reached)
    }

    /// Whether any disjunct of `Next` reaches this observation.
    pub(crate) fn next_takes(&self, states: &States, observation: &State) -> bool {
        let callers = self.actions.callers.iter().flatten();
        let steps = |disjunct| self.observed_steps([disjunct], states).ok();
        let mut all = callers.chain(&self.actions.others).filter_map(steps);
        all.any(|steps| steps.contains(observation))
    }

    /// A call within the contract's domains that leads from `states`, which show `pre`, to `post`.
    /// The action `first` is tried before the others.
    pub(crate) fn call_between(
        &self,
        first: usize,
        states: &States,
        pre: &State,
        post: &State,
    ) -> Option<(usize, Vec<Value>)> {
        let count = self.actions.of_contract.len();
        (first..count).chain(0..first).find_map(|action| {
            let leads_there =
                |args: &Vec<_>| matches!(self.reaches(action, args, states, post), Ok(true));
            let mut choices = self.oracle.arguments(action, pre).ok()?.into_iter();
            Some((action, choices.find(leads_there)?))
        })
    }

    /// The steps of an action that leaves hidden variables to `Next`: those of `Next` that satisfy it.
    pub(super) fn completed_successors(
        &self,
        action: usize,
        operator: &Operator,
        args: &[Value],
        state: &State,
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let mut outcome = Ok(false);
        for caller in &self.actions.callers[action] {
            self.disjunct_successors(caller, state, |next| {
                let holds = self.run(|it| it.evaluate_step(operator, args, state, next));
                outcome = holds.map(|it| it.as_bool() == Some(true) && visit(next).is_break());
                stop_if(!matches!(outcome, Ok(false)))
            })?;
            if outcome.clone()? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn disjunct_successors(
        &self,
        disjunct: &Action,
        state: &[Value],
        visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        self.each_state(
            |evaluator, visit| evaluator.action_successors(disjunct, self.own(state), visit),
            visit,
        )
    }
}

//! An action that is asked about every step from a state: that of a `[][A]_v` in a property, or of
//! a fairness condition. Listing its successors once is quicker than evaluating it for each step.
//!
//! The action is a relation between the values of its operands, which are the variables that it
//! mentions. Those of an instance count as they are, not as the expressions that replace them.
//! A step is known by the sum of the terms that its changed operands add to a fingerprint.
//! Whenever anything fails here, the action is evaluated as usual, which reports any error.

use std::ops::ControlFlow::{Break, Continue};

use super::plan::Plan;
use super::reads::{is_due, reads};
use crate::compile::Inputs;
use crate::eval::Closure;
use crate::value::{Value, absorb, state_term};

/// An action that takes more steps to list, or has more successors, is not listed again.
const MAX_STEPS: u64 = 200_000;
const MAX_SUCCESSORS: usize = 256;

/// How many lists are remembered. Many states of a spec stand for one state of its abstraction.
const CACHE_SLOTS: usize = 1 << 8;

/// The operands of all the relations, by their numbers as variables.
pub(super) struct Operands<'a> {
    plan: &'a Plan<'a>,
    /// The variables of instances, each with the expression that replaces it and what that reads.
    mappings: Vec<(usize, Closure<'a>, u64)>,
    /// In the state at hand. One that cannot be evaluated is unset.
    values: Vec<Value>,
    /// For the step at hand: those that change, each with its term.
    changes: Vec<(usize, u64)>,
}

pub(super) struct Relation<'a> {
    action: Closure<'a>,

    operands: Vec<usize>,
    /// For each variable, whether it is among them.
    is_operand: Vec<bool>,
    is_mapped: bool,
    /// Recent lists of steps, each with the hash of the operands' values from which they start.
    lists: Vec<(Option<u64>, Vec<u64>)>,
    /// The position of the list for the state at hand.
    current: usize,
}

impl<'a> Operands<'a> {
    pub(super) fn new(plan: &'a Plan<'a>) -> Operands<'a> {
        Operands {
            plan,
            mappings: Vec::new(),
            values: vec![Value::UNSET; plan.model.program.assignable()],
            changes: Vec::new(),
        }
    }

    /// `None` if the action depends on more than its operands.
    pub(super) fn relation(&mut self, action: Closure<'a>) -> Option<Relation<'a>> {
        let program = &self.plan.model.program;
        let inputs = Inputs::of_action(action.node, program).filter(|it| it.slots.is_empty())?;
        let operands: Vec<usize> = inputs.variables.iter().map(|&it| it as usize).collect();
        let own = program.variables.len();
        for &variable in operands.iter().filter(|&&it| it >= own) {
            let expression = Closure::root(program.mapping(variable - own)?);
            Inputs::of(expression.node, program)?;
            if self.mappings.iter().all(|it| it.0 != variable) {
                (self.mappings).push((variable, expression, reads(&expression, program)));
            }
        }
        let is_mapped = operands.iter().any(|&it| it >= own);
        let slots = if is_mapped || operands.len() < own {
            CACHE_SLOTS
        } else {
            1
        };
        Some(Relation {
            action,
            is_operand: (0..self.values.len())
                .map(|it| operands.contains(&it))
                .collect(),
            operands,
            is_mapped,
            lists: vec![(None, Vec::new()); slots],
            current: 0,
        })
    }

    pub(super) fn start_from(&mut self, state: &[Value]) {
        self.values[..state.len()].clone_from_slice(state);
        for &(variable, expression, _) in &self.mappings {
            let value = expression.value(&mut self.plan.machine(state, MAX_STEPS));
            self.values[variable] = value.unwrap_or(Value::UNSET);
        }
    }

    /// Moves on to a step that changes the variables in `changed`. `None` if that fails.
    pub(super) fn step_to(&mut self, next: &[Value], changed: u64) -> Option<()> {
        self.changes.clear();
        for (variable, value) in next.iter().enumerate() {
            if *value != self.values[variable] {
                self.changes.push((variable, self.term(variable, value)?));
            }
        }
        for &(variable, expression, _) in self.mappings.iter().filter(|it| is_due(it.2, changed)) {
            let value = expression.value(&mut self.plan.machine(next, MAX_STEPS));
            self.changes
                .push((variable, self.term(variable, &value.ok()?)?));
        }
        Some(())
    }

    /// What an operand's next value adds to a step. `None` if either value is missing, or if TLC
    /// would refuse to compare them.
    #[inline]
    fn term(&self, variable: usize, next: &Value) -> Option<u64> {
        let now = &self.values[variable];
        if now.is_unset() || next.is_unset() {
            return None;
        }
        let is_equal = now.equals(next).ok()?;
        Some(if is_equal {
            0
        } else {
            state_term(variable, next.digest())
        })
    }
}

impl Relation<'_> {
    /// Lists the steps from the state that is to be expanded. `None` if that cannot be done.
    pub(super) fn start_from(&mut self, state: &[Value], all: &Operands) -> Option<()> {
        let digests = self.operands.iter().map(|&it| all.values[it].digest());
        let hash = (self.lists.len() > 1).then(|| digests.fold(0, absorb));
        self.current = hash.map_or(0, |hash| hash as usize % CACHE_SLOTS);
        let (known, list) = &mut self.lists[self.current];
        if hash.is_some() && *known == hash {
            return Some(());
        }
        *known = hash;
        list.clear();
        let mut visit = |next: &[Value]| {
            let add = |sum: u64, &it: &usize| Some(sum.wrapping_add(all.term(it, &next[it])?));
            match self.operands.iter().try_fold(0, add) {
                Some(step) if list.len() < MAX_SUCCESSORS => {
                    list.push(step);
                    Continue(())
                }
                _ => Break(()),
            }
        };
        let mut machine = all.plan.machine(state, MAX_STEPS);
        let flow = self
            .action
            .assignments(&mut machine, &all.values, &mut visit);
        flow.ok()?.continue_value()
    }

    /// Whether the action is enabled, unless that depends on the instance that asks.
    pub(super) fn is_enabled(&self) -> Option<bool> {
        (!self.is_mapped).then_some(!self.lists[self.current].1.is_empty())
    }

    /// Whether the action holds on the step at hand.
    #[inline]
    pub(super) fn holds(&self, all: &Operands) -> bool {
        let own = (all.changes.iter()).filter(|it| self.is_operand[it.0]);
        let step = own.fold(0, |sum: u64, it| sum.wrapping_add(it.1));
        self.lists[self.current].1.contains(&step)
    }
}

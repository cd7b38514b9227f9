//! Evaluates a model's operators in states that the caller supplies, within a budget of steps.
//! A state is a slice with one value for each variable, in the model's order.

use std::ops::ControlFlow;

use smallvec::SmallVec;
use tla_syntax::Span;

use crate::compile::{Node, Operator};
use crate::error::{Error, Result};
use crate::eval::{Env, Machine, Slot};
use crate::model::Model;
use crate::split::Action;
use crate::value::Value;

/// Cheap to make: use a second one inside a callback.
pub struct Evaluator<'m> {
    model: &'m Model,
    steps: u64,
    level: u32,
}

impl<'m> Evaluator<'m> {
    pub fn new(model: &'m Model, steps: u64) -> Evaluator<'m> {
        Evaluator {
            model,
            steps,
            level: 1,
        }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps
    }

    /// Sets what `TLCGet("level")` gives: the position of the state in its behaviour, from 1.
    pub(crate) fn set_level(&mut self, level: u32) {
        self.level = level;
    }

    /// A constant expression needs no state: pass an empty one.
    pub fn evaluate(
        &mut self,
        operator: &Operator,
        args: &[Value],
        state: &[Value],
    ) -> Result<Value> {
        self.evaluate_step(operator, args, state, &[])
    }

    pub fn evaluate_step(
        &mut self,
        operator: &Operator,
        args: &[Value],
        state: &[Value],
        next: &[Value],
    ) -> Result<Value> {
        self.call(operator, args, state, |machine, node, env| {
            machine.set_next(next);
            machine.eval(node, env)
        })
    }

    /// The truth of a state predicate. A value that is not a Boolean is an error.
    pub fn holds(&mut self, operator: &Operator, args: &[Value], state: &[Value]) -> Result<bool> {
        self.call(operator, args, state, |machine, node, env| {
            machine.truth(node, env)
        })
    }

    /// A state may be visited more than once.
    pub fn initial_states(
        &mut self,
        init: &Operator,
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<()> {
        self.call(init, &[], &[], |machine, node, env| {
            machine.level = 0;
            machine.initial_states(node, env, &mut visit)
        })
    }

    /// A state may be visited more than once.
    pub fn successors(
        &mut self,
        operator: &Operator,
        args: &[Value],
        state: &[Value],
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<()> {
        self.call(operator, args, state, |machine, node, env| {
            machine.successors(node, env, &mut visit)
        })
    }

    pub fn action_successors(
        &mut self,
        action: &Action,
        state: &[Value],
        visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<()> {
        self.successors(&action.operator, &[], state, visit)
    }

    /// The first false conjunct on the branch that came furthest, or `None` if there is a successor.
    pub fn why_disabled(
        &mut self,
        operator: &Operator,
        args: &[Value],
        state: &[Value],
    ) -> Result<Option<Span>> {
        self.call(operator, args, state, |machine, node, env| {
            machine.why_disabled(node, env)
        })
    }

    /// The first `ASSUME` that is false.
    pub fn failed_assumption(&mut self) -> Result<Option<Span>> {
        for assumption in &self.model.program.assumptions {
            let holds = self.run(&[], |machine| {
                machine.level = 0;
                machine.truth(assumption, &Env::ROOT)
            });
            if !holds? {
                return Ok(Some(assumption.span));
            }
        }
        Ok(None)
    }

    /// Whether a state satisfies every `CONSTRAINT`.
    pub fn within_constraints(&mut self, state: &[Value]) -> Result<bool> {
        self.all_hold(&self.model.constraints, state, &[])
    }

    /// Whether a step satisfies every `ACTION_CONSTRAINT`.
    pub fn within_action_constraints(&mut self, state: &[Value], next: &[Value]) -> Result<bool> {
        self.all_hold(&self.model.action_constraints, state, next)
    }

    fn all_hold(
        &mut self,
        formulas: &Result<Vec<Operator>>,
        state: &[Value],
        next: &[Value],
    ) -> Result<bool> {
        let formulas = formulas.as_ref().map_err(Error::clone)?;
        if formulas.is_empty() {
            return Ok(true);
        }
        self.run(state, |machine| {
            machine.set_next(next);
            formulas.iter().try_fold(true, |all, it| {
                Ok(all && machine.truth(&it.node, &Env::ROOT)?)
            })
        })
    }

    fn call<T>(
        &mut self,
        operator: &Operator,
        args: &[Value],
        state: &[Value],
        work: impl FnOnce(&mut Machine, &Node, &Env) -> Result<T>,
    ) -> Result<T> {
        if args.len() != operator.arity() {
            let (name, arity, given) = (operator.name(), operator.arity(), args.len());
            let error = Error::fault(format!("`{name}` takes {arity} arguments, not {given}"));
            return Err(error.at(operator.span()));
        }
        let slots: SmallVec<[Slot; 4]> = args.iter().map(Slot::Value).collect();
        self.run(state, |machine| {
            work(machine, &operator.node, &Env::ROOT.with_arguments(&slots))
        })
    }

    pub(crate) fn run<T>(
        &mut self,
        state: &[Value],
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let mut machine = Machine::new(&self.model.program, &self.model.runtime, state, self.steps);
        machine.level = self.level;
        let result = work(&mut machine);
        self.steps = machine.steps;
        result
    }
}

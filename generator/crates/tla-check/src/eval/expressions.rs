//! The two dispatchers: the value of an expression, and the truth of a formula.
//! Formulas have their own, so that a guard builds no values.

use std::ops::ControlFlow::{Break, Continue};

use super::memory::Use;
use super::operands::boolean;
use super::peek::is_ordered;
use super::question::Question;
use super::scopes::not_an_operator;
use super::{Env, Machine};
use crate::compile::{Native, Node, Op};
use crate::error::{Error, Result};
use crate::value::Value;

impl Machine<'_> {
    #[inline]
    pub(crate) fn eval(&mut self, node: &Node, env: &Env) -> Result<Value> {
        match self.peek(node, env) {
            Some(value) => Ok(value.clone()),
            None => self.compute(node, env),
        }
    }

    /// Lends the value of an expression, which spares a copy if it is already at hand.
    #[inline(always)]
    pub(super) fn with<T>(
        &mut self,
        node: &Node,
        env: &Env,
        work: impl FnOnce(&mut Self, &Value) -> Result<T>,
    ) -> Result<T> {
        let computed;
        let value = match self.peek(node, env) {
            Some(value) => value,
            None => {
                computed = (self.compute(node, env)).or_else(|it| self.unbuilt(node, env, it))?;
                &computed
            }
        };
        work(self, value)
    }

    #[inline(always)]
    fn compute(&mut self, node: &Node, env: &Env) -> Result<Value> {
        if node.cache.is_due() {
            return self.recall(node, env, Use::Value, |this| this.compute_afresh(node, env));
        }
        self.compute_afresh(node, env)
    }

    #[inline(never)]
    fn compute_afresh(&mut self, node: &Node, env: &Env) -> Result<Value> {
        self.step(node, |this| this.dispatch(node, env))
    }

    #[inline(always)]
    fn dispatch(&mut self, node: &Node, env: &Env) -> Result<Value> {
        let args = &*node.args;
        match &node.op {
            Op::Value(value) => Ok(value.clone()),
            Op::Bound(place) => Ok(env.value(*place).clone()),
            Op::Variable(variable) => self.variable(*variable),
            Op::Slot(place) => self.force(*place, env),
            Op::Hoisted(cache) => self.hoisted(node, cache, env),
            Op::Mapped { variable, module }
                if self.primed && !self.sees_through_instance(*module) =>
            {
                self.variable(*variable)
                    .or_else(|_| self.eval(node.body(), env))
            }
            Op::If => self.chosen(args, env).and_then(|it| self.eval(it, env)),
            Op::Call(_) | Op::CallSlot(_) | Op::Let | Op::Case | Op::Mapped { .. } => {
                self.value_inside(node, env)
            }
            Op::Prime => self.primed(|this| this.eval(&args[0], env)),
            Op::Table(table) => self.look_up(table, args, env),
            Op::Watched(point, watcher) => self.watched(*point, watcher, node.body(), env),
            Op::Fault(error) => Err(error.clone()),
            Op::Native(Native::Arithmetic(operation)) => self.arithmetic(*operation, args, env),
            Op::Native(Native::Sequence(operation)) => self.on_sequence(*operation, args, env),
            Op::Native(Native::Collection(operation)) => self.on_collection(*operation, args, env),
            Op::Native(Native::Fold(fold)) => self.fold(*fold, args, env),
            Op::Native(Native::Tool(tool)) => self.tool(*tool, args, env),

            Op::Choose(patterns) => self.choose(node, patterns, env),
            Op::Set => self.set_of(args, env),
            Op::Filter(patterns) => self.filter(node, patterns, env),
            Op::Map(patterns) => self.map(node, patterns, env),
            Op::Union => self.union(&args[0], &args[1], env),
            Op::Intersect => self.intersect(&args[0], &args[1], env),
            Op::Difference => self.restrict(&args[0], &args[1], false, env),
            Op::BigUnion => self.big_union(&args[0], env),
            Op::PowerSet | Op::Product | Op::FunctionSet | Op::RecordSet(_) | Op::Range => {
                self.whole_set(node, env)
            }
            Op::Sequences | Op::Infinite(_) => self.infinite_set(node, env),

            Op::Variables(_) => self.eval(node.body(), env),
            Op::Tuple | Op::Record(_) => self.structure(node, env),
            Op::Function(patterns) => self.function(node, patterns, env),
            Op::Recursive => self.in_recursion(node, env, Self::eval),
            Op::Apply => self.application(node, env, Question::Value),
            Op::Domain => self.domain(&args[0], env),
            Op::Except => self.except(args, env),

            Op::Lambda | Op::Update => Err(not_an_operator()),
            Op::Fair(_) | Op::Always | Op::Eventually | Op::LeadsTo => Err(Error::fault(
                "a temporal formula has no value in a state or a step",
            )),
            _ => self.decide(node, env).map(Value::from),
        }
    }

    #[inline(never)]
    fn value_inside(&mut self, node: &Node, env: &Env) -> Result<Value> {
        self.open(node, env, Self::eval)
    }

    #[inline(never)]
    fn truth_inside(&mut self, node: &Node, env: &Env) -> Result<bool> {
        self.open(node, env, Self::truth)
    }

    #[inline(never)]
    fn look_up(&mut self, table: &Value, arguments: &[Node], env: &Env) -> Result<Value> {
        let key = Value::tuple(self.parts(arguments, env)?);
        table.get(&key).cloned().ok_or_else(|| {
            let key = key.abridged();
            Error::fault(format!(
                "the configuration gives no value for the arguments {key}"
            ))
        })
    }

    #[inline]
    pub(crate) fn truth(&mut self, node: &Node, env: &Env) -> Result<bool> {
        if node.cache.is_due() {
            return self.recall_truth(node, env, Use::Value, |this| this.truth_afresh(node, env));
        }
        self.truth_afresh(node, env)
    }

    /// `truth`, which costs no step if the formula compares two values at hand.
    #[inline(always)]
    pub(super) fn holds(&mut self, formula: &Node, env: &Env) -> Result<bool> {
        match self.peek_truth(formula, env) {
            Some(truth) => Ok(truth),
            None => self.truth(formula, env),
        }
    }

    /// `truth`, for the body of a binder: its first operand settles it for most elements.
    #[inline(always)]
    pub(super) fn test(&mut self, body: &Node, env: &Env) -> Result<bool> {
        match self.peek_start(body, env) {
            Some(truth) => Ok(truth),
            None => self.truth(body, env),
        }
    }

    #[inline(never)]
    fn truth_afresh(&mut self, node: &Node, env: &Env) -> Result<bool> {
        self.step(node, |this| this.connective(node, env))
    }

    /// `truth`, for a caller that has already paid for the step.
    #[inline(never)]
    fn decide(&mut self, node: &Node, env: &Env) -> Result<bool> {
        self.connective(node, env)
    }

    #[inline(always)]
    fn connective(&mut self, node: &Node, env: &Env) -> Result<bool> {
        let args = &*node.args;
        Ok(match &node.op {
            Op::And => !self.any_is(false, args, env)?,
            Op::Or | Op::Switch(_) => self.any_is(true, args, env)?,
            Op::Not => !self.holds(&args[0], env)?,
            Op::Implies => !self.holds(&args[0], env)? || self.holds(&args[1], env)?,
            Op::Equivalent => self.truth(&args[0], env)? == self.truth(&args[1], env)?,
            Op::Equal | Op::NotEqual => self.equal(args, env)? == matches!(node.op, Op::Equal),
            Op::Less | Op::AtMost | Op::Greater | Op::AtLeast => self.compare(node, env)?,
            Op::In | Op::NotIn => self.is_in(args, env)? == matches!(node.op, Op::In),
            Op::Subseteq => self.is_subset(&args[0], &args[1], env)?,
            Op::Forall(patterns) => !self.witness(false, node, patterns, env)?,
            Op::Exists(patterns) => self.witness(true, node, patterns, env)?,
            Op::Unchanged => self.is_unchanged(&args[0], env)?,
            Op::BoxAction => self.truth(&args[0], env)? || self.is_unchanged(&args[1], env)?,
            Op::AngleAction => self.truth(&args[0], env)? && !self.is_unchanged(&args[1], env)?,
            Op::Enabled(holder) => self.is_enabled(&args[0], *holder, env)?,
            Op::Call(_) | Op::CallSlot(_) | Op::Let | Op::If | Op::Case => {
                self.truth_inside(node, env)?
            }
            _ => self.with(node, env, |_, value| boolean(value))?,
        })
    }

    #[inline]
    fn any_is(&mut self, wanted: bool, formulas: &[Node], env: &Env) -> Result<bool> {
        for formula in formulas {
            if self.holds(formula, env)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn equal(&mut self, sides: &[Node], env: &Env) -> Result<bool> {
        self.with(&sides[0], env, |this, left| {
            this.with(&sides[1], env, |_, right| left.equals(right))
        })
    }

    #[inline(never)]
    fn is_in(&mut self, sides: &[Node], env: &Env) -> Result<bool> {
        self.with(&sides[0], env, |this, it| this.contains(&sides[1], env, it))
    }

    #[inline(never)]
    fn compare(&mut self, node: &Node, env: &Env) -> Result<bool> {
        let left = self.integer(&node.args[0], env)?;
        let right = self.integer(&node.args[1], env)?;
        Ok(is_ordered(&node.op, left, right))
    }

    /// Whether the body of a quantifier has this truth value for some binding.
    #[inline(never)]
    fn witness(
        &mut self,
        wanted: bool,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
    ) -> Result<bool> {
        let body = node.body();
        let flow = self.each_binding(node, patterns, env, |this, values| {
            let is_witness = this.test(body, &env.bind(values))? == wanted;
            Ok(if is_witness { Break(()) } else { Continue(()) })
        })?;
        Ok(flow.is_break())
    }
}

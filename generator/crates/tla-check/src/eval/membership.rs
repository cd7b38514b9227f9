//! Membership. In a huge or infinite set it is decided from the set's expression, and asking
//! about a value of the wrong kind is an error wherever it is one in TLC.

use std::ops::ControlFlow::{Break, Continue};

use super::binders::unpack;
use super::memory::Use;
use super::operands::{boolean, domain_of, expected, set};
use super::question::Question;
use super::scopes::is_indirect;
use super::symbolic::{form_of, has_form, is_member, stranger};
use super::{Env, Machine};
use crate::compile::{Node, Op, Shape};
use crate::error::{Error, Result};
use crate::value::{Repr, Value};

/// A set, ready for tests of membership.
pub(super) enum Container<'n> {
    Whole(Value),
    /// With the reason, if an attempt to build it has failed.
    Expression(&'n Node, Option<Error>),
}

impl Machine<'_> {
    #[inline]
    pub(super) fn contains(&mut self, node: &Node, env: &Env, value: &Value) -> Result<bool> {
        match self.peek(node, env) {
            Some(whole) if !self.is_symbolic(node, env) => is_member(whole, value),
            _ => self.contains_all(node, env, std::slice::from_ref(value)),
        }
    }

    /// A constant stays symbolic even once it has been built for another use: otherwise which
    /// tests are errors would depend on what a worker happened to evaluate before.
    #[inline]
    fn is_symbolic(&self, node: &Node, env: &Env) -> bool {
        node.shape == Shape::Set
            && (matches!(node.op, Op::Hoisted(_)) || self.peek(node, env).is_none())
    }

    fn contains_all(&mut self, node: &Node, env: &Env, values: &[Value]) -> Result<bool> {
        let container = self.container(node, env)?;
        self.spend(values.len())?;
        for value in values {
            if !self.has(&container, env, value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub(super) fn container<'n>(&mut self, node: &'n Node, env: &Env) -> Result<Container<'n>> {
        if self.is_symbolic(node, env) || matches!(node.op, Op::Range | Op::Set | Op::Domain) {
            return Ok(Container::Expression(node, None));
        }
        match self.eval(node, env) {
            Ok(whole) => Ok(Container::Whole(whole)),
            // A literal of mixed kinds cannot be sorted, but TLC can still search it.
            Err(error) if error.is_unbounded() || is_faulty_constant(node, &error) => {
                Ok(Container::Expression(node, Some(error)))
            }
            Err(error) => Err(error),
        }
    }

    #[inline]
    pub(super) fn has(&mut self, container: &Container, env: &Env, value: &Value) -> Result<bool> {
        match container {
            Container::Whole(whole) => is_member(whole, value),
            Container::Expression(node, failure) => {
                let test = |this: &mut Self| {
                    this.step(node, |this| {
                        this.by_structure(node, env, value, failure.as_ref())
                    })
                };
                match node.cache.is_due() {
                    true => self.recall_truth(node, env, Use::Contains(value), test),
                    false => test(self),
                }
            }
        }
    }

    #[inline(never)]
    fn by_structure(
        &mut self,
        node: &Node,
        env: &Env,
        value: &Value,
        failure: Option<&Error>,
    ) -> Result<bool> {
        let args = &*node.args;
        match (&node.op, value.repr()) {
            (Op::Infinite(universe), _) => has_form(form_of(*universe), &[], value),
            (Op::Range, _) => {
                let range = self.integer(&args[0], env)?..=self.integer(&args[1], env)?;
                match value.as_int() {
                    Some(number) => Ok(range.contains(&number)),
                    None if range.is_empty() => Ok(false),
                    None => stranger(value, "integers"),
                }
            }
            (Op::Set, _) => self.any(args, |this, it| {
                this.with(it, env, |_, it| it.equals(value))
            }),
            (Op::Domain, _) => boolean(&self.ask(&args[0], env, value, Question::IsKey)?),
            (Op::Apply, _) => boolean(&self.application(node, env, Question::Contains(value))?),
            (Op::PowerSet, Repr::Set(items)) => self.contains_all(&args[0], env, &items.values),
            (Op::PowerSet, _) => Err(expected("a set", value)),
            (Op::Sequences, Repr::Sequence(items)) => {
                self.contains_all(&args[0], env, &items.values)
            }
            (Op::Sequences, _) => stranger(value, "sequences"),
            (Op::Product, Repr::Sequence(items)) => self.in_each(args, env, &items.values),
            (Op::Product, Repr::Map(items)) if items.keys()[0].as_int().is_some() => Ok(false),
            (Op::Product, _) => stranger(value, "tuples"),
            (Op::RecordSet(names), Repr::Map(items)) if items.keys()[0].as_str().is_some() => {
                Ok(items.has_domain(names) && self.in_each(args, env, &items.values)?)
            }
            (Op::RecordSet(_), Repr::Sequence(items)) if items.values.is_empty() => Ok(false),
            (Op::RecordSet(_), _) => stranger(value, "records"),
            (Op::FunctionSet, Repr::Sequence(items) | Repr::Map(items)) => Ok(self
                .is_domain(&args[0], env, value)?
                && self.contains_all(&args[1], env, &items.values)?),
            (Op::FunctionSet, _) => stranger(value, "functions"),
            (Op::Union, _) => {
                // TLC asks the listed side first, which decides whether a test is an error.
                let swap = usize::from(args[0].shape == Shape::Set && args[1].shape != Shape::Set);
                Ok(self.contains(&args[swap], env, value)?
                    || self.contains(&args[1 - swap], env, value)?)
            }
            (Op::Intersect | Op::Difference, _) => Ok(self.contains(&args[0], env, value)?
                && self.contains(&args[1], env, value)? == matches!(node.op, Op::Intersect)),
            (Op::Filter(patterns), _) => Ok(self.contains(&args[0], env, value)?
                && self.truth(&args[1], &env.bind(unpack(patterns[0], value)?))?),
            (Op::BigUnion, _) => self.in_some_member(&args[0], env, value),
            _ if is_indirect(node, env) => self.contains_inside(node, env, value),
            _ => match failure {
                Some(error) => Err(error.clone().out_of_reach()),
                None => is_member(&self.eval(node, env)?, value),
            },
        }
    }

    #[inline(never)]
    fn contains_inside(&mut self, node: &Node, env: &Env, value: &Value) -> Result<bool> {
        self.open(node, env, |this, node, env| this.contains(node, env, value))
    }

    fn any(
        &mut self,
        nodes: &[Node],
        mut test: impl FnMut(&mut Self, &Node) -> Result<bool>,
    ) -> Result<bool> {
        for node in nodes {
            if test(self, node)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether each value is in the set at its own position.
    pub(super) fn in_each(&mut self, sets: &[Node], env: &Env, values: &[Value]) -> Result<bool> {
        if sets.len() != values.len() {
            return Ok(false);
        }
        for (node, value) in sets.iter().zip(values) {
            if !self.contains(node, env, value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_domain(&mut self, node: &Node, env: &Env, function: &Value) -> Result<bool> {
        let wanted = self.eval(node, env).map_err(Error::enumerated)?;
        if let (Some(items), Some(keys)) = (function.as_sequence(), wanted.items())
            && items.len() == keys.values.len()
            && keys.counts_from_one()
        {
            return set(&wanted).map(|_| true);
        }
        wanted.equals(&domain_of(function)?)
    }

    /// Membership in the `UNION` of a family.
    fn in_some_member(&mut self, family: &Node, env: &Env, value: &Value) -> Result<bool> {
        self.step(family, |this| match &family.op {
            Op::Set => this.any(&family.args, |this, it| this.contains(it, env, value)),
            Op::Map(patterns) => {
                let flow = this.each_binding(family, patterns, env, |this, values| {
                    let is_found = this.contains(family.body(), &env.bind(values), value)?;
                    Ok(if is_found { Break(()) } else { Continue(()) })
                })?;
                Ok(flow.is_break())
            }
            _ if is_indirect(family, env) => this.open(family, env, |this, it, env| {
                this.in_some_member(it, env, value)
            }),
            _ => match this.eval(family, env)? {
                members if members.may_be_symbolic() => (set(&members)?.iter())
                    .try_fold(false, |any, it| Ok(any || is_member(it, value)?)),
                members => is_member(&this.union_of(&members)?, value),
            },
        })
    }
}

pub(super) fn is_faulty_constant(node: &Node, error: &Error) -> bool {
    matches!(node.op, Op::Hoisted(_)) && error.is_invalid()
}

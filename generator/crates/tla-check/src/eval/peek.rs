//! Reads what is already at hand, without copying it and at no cost in steps. Most guards and
//! operands are of this kind. `None` means only that the expression needs evaluating.

use super::symbolic::is_member;
use super::{Env, Machine, Slot};
use crate::compile::shortcut::{Comparison, Path, Shortcut, Source, Test};
use crate::compile::{Arithmetic, Native, Node, Op, Place, Sequence};
use crate::value::Value;

impl<'a> Machine<'a> {
    /// The value of an expression that only names one, or a part of one, without copying it.
    #[inline(always)]
    pub(super) fn peek<'e>(&self, node: &'e Node, env: &'e Env<'e>) -> Option<&'e Value>
    where
        'a: 'e,
    {
        match &node.op {
            Op::Value(value) => Some(value),
            Op::Bound(place) => Some(env.value(*place)),
            Op::Variable(variable) => self.lent_state().get(*variable as usize),
            Op::Mapped { variable, .. } => self.peek_mapped(*variable),
            Op::Hoisted(cache) => cache.get()?.as_ref().ok(),
            Op::Slot(place) => self.peek_slot(*place, env),
            _ => match &node.shortcut {
                Shortcut::Path(path) => self.peek_path(path, self.lent_state(), env),
                _ => None,
            },
        }
    }

    /// The state from which variables are read, unless that is the next one, which may change.
    #[inline(always)]
    fn lent_state(&self) -> &'a [Value] {
        if self.primed { &[] } else { self.current }
    }

    #[inline(always)]
    fn peek_mapped(&self, variable: u32) -> Option<&'a Value> {
        (self.mapped.get(variable as usize)).filter(|value| !self.primed && !value.is_unset())
    }

    #[inline(always)]
    fn peek_slot<'e>(&self, place: Place, env: &'e Env<'e>) -> Option<&'e Value> {
        match env.slot(place).0 {
            Slot::Value(value) => Some(value),
            Slot::Lazy(node, _, cache) => cache.first(self.stamp(node.level)),
            _ => None,
        }
    }

    #[inline(never)]
    fn peek_source<'e>(
        &self,
        source: &'e Source,
        state: &'e [Value],
        env: &'e Env<'e>,
    ) -> Option<&'e Value>
    where
        'a: 'e,
    {
        match source {
            Source::Slot(place) => self.peek_slot(*place, env),
            Source::Path(path) => self.peek_path(path, state, env),
            Source::Mapped(variable) => self.peek_mapped(*variable),
            Source::Hoisted(cache) => cache.get()?.as_ref().ok(),
            Source::Value(value) => Some(value),
            Source::Variable(variable) => state.get(*variable as usize),
            Source::Bound(place) => Some(env.value(*place)),
        }
    }

    #[inline(never)]
    fn peek_path<'e>(
        &self,
        path: &'e Path,
        state: &'e [Value],
        env: &'e Env<'e>,
    ) -> Option<&'e Value>
    where
        'a: 'e,
    {
        self.follow(path, state, env)
    }

    #[inline(always)]
    fn follow<'e>(&self, path: &'e Path, state: &'e [Value], env: &'e Env<'e>) -> Option<&'e Value>
    where
        'a: 'e,
    {
        let mut value = match &path.whole {
            Source::Variable(variable) => state.get(*variable as usize)?,
            Source::Bound(place) => env.value(*place),
            Source::Slot(place) => self.peek_slot(*place, env)?,
            other => self.peek_source(other, state, env)?,
        };
        for leg in &path.legs {
            let key = match &leg.key {
                Some(Source::Value(key)) => key,
                Some(key) => self.peek_source(key, state, env)?,
                None => {
                    value = value.as_sequence()?.first()?;
                    continue;
                }
            };
            value = value.get_near(key, &leg.position)?;
        }
        Some(value)
    }

    #[inline(always)]
    pub(super) fn peek_integer(&self, node: &Node, env: &Env) -> Option<i32> {
        match node.op {
            Op::Native(Native::Sequence(Sequence::Len)) => {
                Some(self.peek(node.body(), env)?.as_sequence()?.len() as i32)
            }
            Op::Native(Native::Arithmetic(sign @ (Arithmetic::Add | Arithmetic::Subtract))) => {
                self.peek_sum(sign, &node.args, env)
            }
            _ => self.peek(node, env)?.as_int(),
        }
    }

    #[inline(never)]
    fn peek_sum(&self, sign: Arithmetic, terms: &[Node], env: &Env) -> Option<i32> {
        let term = |at: usize| match terms.get(at)? {
            len if matches!(len.op, Op::Native(Native::Sequence(Sequence::Len))) => {
                self.peek_integer(len, env)
            }
            other => self.peek(other, env)?.as_int(),
        };
        match sign {
            Arithmetic::Add => term(0)?.checked_add(term(1)?),
            _ => term(0)?.checked_sub(term(1)?),
        }
    }

    /// The truth of a comparison of two values at hand, unless it is an error.
    #[inline(always)]
    pub(super) fn peek_truth(&self, node: &Node, env: &Env) -> Option<bool> {
        match (&node.shortcut, &node.op) {
            (Shortcut::Test(test), _) => self.peek_test(test, env),
            (_, Op::Less | Op::AtMost | Op::Greater | Op::AtLeast) => self.peek_order(node, env),
            _ => None,
        }
    }

    #[inline(never)]
    fn peek_test(&self, test: &Test, env: &Env) -> Option<bool> {
        self.outcome(test, env)
    }

    #[inline(always)]
    fn outcome(&self, test: &Test, env: &Env) -> Option<bool> {
        let state = match self.primed && self.next.is_complete() {
            true => self.next.values(),
            false => self.lent_state(),
        };
        let left = self.follow(&test.left, state, env)?;
        let right = match &test.right {
            Source::Value(value) => value,
            other => self.peek_source(other, state, env)?,
        };
        let holds = match test.comparison {
            Comparison::Equal => left.equals_at_a_glance(right)?,
            Comparison::In => is_member(right, left).ok()?,
            Comparison::Less => left.as_int()? < right.as_int()?,
            Comparison::AtMost => left.as_int()? <= right.as_int()?,
        };
        Some(holds != test.is_negated)
    }

    #[inline(never)]
    fn peek_order(&self, node: &Node, env: &Env) -> Option<bool> {
        let left = self.peek_integer(&node.args[0], env)?;
        Some(is_ordered(
            &node.op,
            left,
            self.peek_integer(&node.args[1], env)?,
        ))
    }

    /// How many of the first conjuncts of a conjunction are seen to hold. `None` if the one after
    /// those is seen not to.
    #[inline(always)]
    pub(super) fn peek_conjuncts(&self, conjunction: &Node, env: &Env) -> Option<usize> {
        match &conjunction.shortcut {
            Shortcut::Tests(tests) => self.peek_tests(tests, env),
            _ => Some(0),
        }
    }

    #[inline(never)]
    fn peek_tests(&self, tests: &[Test], env: &Env) -> Option<usize> {
        for (passed, test) in tests.iter().enumerate() {
            match self.outcome(test, env) {
                Some(true) => {}
                Some(false) => return None,
                None => return Some(passed),
            }
        }
        Some(tests.len())
    }

    /// The truth of a formula that the comparisons at its start settle, or that is one.
    #[inline]
    pub(super) fn peek_start(&self, node: &Node, env: &Env) -> Option<bool> {
        let is_implication = matches!(node.op, Op::Implies);
        let start = if is_implication { &node.args[0] } else { node };
        let holds = match start.op {
            Op::And => match self.peek_conjuncts(start, env) {
                Some(passed) => (passed == start.args.len()).then_some(true)?,
                None => false,
            },
            _ => self.peek_truth(start, env)?,
        };
        match is_implication {
            true => (!holds).then_some(true),
            false => Some(holds),
        }
    }
}

#[inline(always)]
pub(super) fn is_ordered(op: &Op, left: i32, right: i32) -> bool {
    match op {
        Op::Less => left < right,
        Op::AtMost => left <= right,
        Op::Greater => left > right,
        _ => left >= right,
    }
}

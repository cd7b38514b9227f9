//! Reads what is already at hand, without copying it and at no cost in steps. Most guards and
//! operands are of this kind. `None` means only that the expression needs evaluating.

use super::{Env, Machine, Slot};
use crate::compile::{Native, Node, Op, Sequence};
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
            Op::Variable(variable) if !self.primed => self.current.get(*variable as usize),
            Op::Hoisted(cache) => cache.get()?.as_ref().ok(),
            Op::Slot(place) => match env.slot(*place).0 {
                Slot::Value(value) => Some(value),
                Slot::Lazy(node, _, cache) => cache.first(self.stamp(node.level)),
                _ => None,
            },
            Op::Apply | Op::Native(Native::Sequence(Sequence::Head)) => self.peek_inside(node, env),
            _ => None,
        }
    }

    fn peek_inside<'e>(&self, node: &'e Node, env: &'e Env<'e>) -> Option<&'e Value>
    where
        'a: 'e,
    {
        match &*node.args {
            [function, key] => {
                (self.peek(function, env)?).get_near(self.peek(key, env)?, &key.cache.position)
            }
            _ => self.peek(node.args.first()?, env)?.as_sequence()?.first(),
        }
    }

    #[inline(always)]
    pub(super) fn peek_integer(&self, node: &Node, env: &Env) -> Option<i32> {
        match node.op {
            Op::Native(Native::Sequence(Sequence::Len)) => {
                Some(self.peek(node.body(), env)?.as_sequence()?.len() as i32)
            }
            _ => self.peek(node, env)?.as_int(),
        }
    }

    /// The truth of a comparison of two values at hand, unless it takes a look inside them.
    #[inline(always)]
    pub(super) fn peek_truth(&self, node: &Node, env: &Env) -> Option<bool> {
        use Op::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
        match (&node.op, &*node.args) {
            (Equal | NotEqual, [left, right]) => {
                let (left, right) = (self.peek(left, env)?, self.peek(right, env)?);
                Some(left.equals_at_a_glance(right)? == matches!(node.op, Equal))
            }
            (Less | AtMost | Greater | AtLeast, [left, right]) => {
                self.peek_order(&node.op, left, right, env)
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn peek_order(&self, op: &Op, left: &Node, right: &Node, env: &Env) -> Option<bool> {
        Some(is_ordered(
            op,
            self.peek_integer(left, env)?,
            self.peek_integer(right, env)?,
        ))
    }

    /// The truth of a formula that a false comparison at its start settles, or that is one.
    #[inline]
    pub(super) fn peek_start(&self, node: &Node, env: &Env) -> Option<bool> {
        match node.op {
            Op::And => (!self.peek_truth(node.args.first()?, env)?).then_some(false),
            Op::Implies => (!self.peek_truth(&node.args[0], env)?).then_some(true),
            _ => self.peek_truth(node, env),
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

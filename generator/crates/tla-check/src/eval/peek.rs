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
        let whole = self.peek(node.args.first()?, env)?;
        let Some(key) = node.args.get(1) else {
            return whole.as_sequence()?.first();
        };
        let position = whole.position_near(self.peek(key, env)?, &key.cache.position)?;
        whole.range()?.get(position)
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
        let (Op::Equal | Op::NotEqual, [left, right]) = (&node.op, &*node.args) else {
            return None;
        };
        let (left, right) = (self.peek(left, env)?, self.peek(right, env)?);
        Some(left.equals_at_a_glance(right)? == matches!(node.op, Op::Equal))
    }
}

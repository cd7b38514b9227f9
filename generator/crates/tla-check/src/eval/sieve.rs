//! Passes over the records of a set that a binder has no use for. In `\E m \in messages : m.type =
//! "vote" /\ ...`, most fail the first test, which takes only a look at one field.

use std::cell::Cell;

use super::{Env, Machine};
use crate::compile::shortcut::{Comparison, Leg, Shortcut, Source};
use crate::compile::{Node, Op};
use crate::value::Value;

/// A smaller set is not worth setting a sieve up for.
const FEWEST_ELEMENTS: usize = 3;

/// Holds back the records or tuples that have another value than `wanted` in this field.
pub(super) struct Sieve<'n> {
    field: &'n Value,
    position: &'n Cell<u32>,
    wanted: Value,
}

impl Sieve<'_> {
    /// How many of the elements, from the first, are held back.
    #[inline(never)]
    pub(super) fn holds_back(&self, elements: &[Value]) -> usize {
        let is_held_back = |element: &&Value| {
            let found = element.get_near(self.field, self.position);
            found.is_some_and(|it| it.equals_at_a_glance(&self.wanted) == Some(false))
        };
        elements.iter().take_while(is_held_back).count()
    }
}

impl Machine<'_> {
    /// The sieve for a binder of one name that runs through these elements, if its body starts with
    /// such a test. For a `\A`, that is the start of an implication.
    #[inline]
    pub(super) fn sieve<'n>(
        &self,
        binder: &'n Node,
        elements: &[Value],
        env: &Env,
    ) -> Option<Sieve<'n>> {
        if elements.len() < FEWEST_ELEMENTS || elements[0].items().is_none() || self.blame.is_wanted
        {
            return None;
        }
        let mut start = match (&binder.op, &*binder.args) {
            (Op::Exists(patterns) | Op::Filter(patterns) | Op::Choose(patterns), [_, body])
                if patterns[0].is_none() =>
            {
                body
            }
            (Op::Forall(patterns), [_, body])
                if patterns[0].is_none() && matches!(body.op, Op::Implies) =>
            {
                &body.args[0]
            }
            _ => return None,
        };
        while matches!(start.op, Op::And) {
            start = start.args.first()?;
        }
        let Shortcut::Test(test) = &start.shortcut else {
            return None;
        };
        match (&test.left.whole, &*test.left.legs) {
            (
                Source::Bound(place),
                [
                    Leg {
                        key: Some(Source::Value(field)),
                        position,
                    },
                ],
            ) if place.up == 0 && test.comparison == Comparison::Equal && !test.is_negated => {
                // What depends on the element is not at hand without one.
                let unbound = [Value::UNSET];
                let scope = env.bind(&unbound);
                let wanted = self
                    .peek(&start.args[1], &scope)
                    .filter(|it| !it.is_unset())?
                    .clone();
                Some(Sieve {
                    field,
                    position,
                    wanted,
                })
            }
            _ => None,
        }
    }
}

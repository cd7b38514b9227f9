//! Sets that are computed from other sets.

use std::ops::ControlFlow::{Break, Continue};

use super::elements::Elements;
use super::operands::set;
use super::symbolic::is_member;
use super::{Env, Machine, Parts};
use crate::compile::{Node, Op, Shape};
use crate::error::{Error, Result};
use crate::value::{Comparer, Kind, Value};

/// A set of up to this many elements is run through without a look at its form.
const FEW: u64 = 64;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn set_of(&mut self, elements: &[Node], env: &Env) -> Result<Value> {
        let elements = self.parts(elements, env)?;
        self.built(Comparer::strictly(|comparer| comparer.set(elements))?)
    }

    #[inline(never)]
    pub(super) fn union(&mut self, left: &Node, right: &Node, env: &Env) -> Result<Value> {
        let left = self.eval(left, env)?;
        if let (Some(items), Op::Set, [only]) = (left.items_if(Kind::Set), &right.op, &*right.args)
        {
            let element = self.part(only, env)?;
            return self.built(Comparer::strictly(|it| it.with_element(items, &element))?);
        }
        let right = self.eval(right, env)?;
        set(&left).and(set(&right))?;
        self.built(Comparer::strictly(|comparer| {
            comparer.union(&left, &right)
        })?)
    }

    /// Runs through the side that can be listed, and tests membership in the other.
    #[inline(never)]
    pub(super) fn intersect(&mut self, left: &Node, right: &Node, env: &Env) -> Result<Value> {
        if left.shape == Shape::Set && right.shape != Shape::Set {
            return self.restrict(right, left, true, env);
        }
        match self.restrict(left, right, true, env) {
            Err(error) if error.is_unbounded() => self.restrict(right, left, true, env),
            result => result,
        }
    }

    /// The elements of `base` whose membership in `other` is as wanted.
    #[inline(never)]
    pub(super) fn restrict(
        &mut self,
        base: &Node,
        other: &Node,
        wanted: bool,
        env: &Env,
    ) -> Result<Value> {
        let elements = self.elements(base, env)?;
        if matches!(other.op, Op::Set) && elements.total() > 0 {
            let written = self.parts(&other.args, env)?;
            // An element can be compared with all the others, so no error is missed.
            if let (Elements::Listed(items, _), [only], false) = (&elements, &written[..], wanted)
                && let Some(position) = only.place_among(&items.values)
            {
                return self.built(items.without(position));
            }
            return self.select(elements, None, |this, element| {
                this.spend(written.len())?;
                let is_in = (written.iter())
                    .try_fold(false, |any, it| Ok::<_, Error>(any || it.equals(element)?))?;
                Ok(is_in == wanted)
            });
        }
        let other = self.container(other, env)?;
        self.select(elements, None, |this, it| {
            Ok(this.has(&other, env, it)? == wanted)
        })
    }

    #[inline(never)]
    pub(super) fn big_union(&mut self, family: &Node, env: &Env) -> Result<Value> {
        let family = self.eval(family, env)?;
        self.union_of(&family)
    }

    pub(super) fn union_of(&mut self, family: &Value) -> Result<Value> {
        let mut all = Parts::default();
        for member in set(family)? {
            self.spend(set(member)?.len())?;
            set(member)?
                .iter()
                .try_for_each(|it| all.push(it.clone()))?;
        }
        self.built(Comparer::strictly(|comparer| comparer.set(all.values))?)
    }

    #[inline(never)]
    pub(super) fn is_subset(&mut self, left: &Node, right: &Node, env: &Env) -> Result<bool> {
        let elements = self.elements(left, env).map_err(Error::enumerated)?;
        // Within a set of the same form, the outermost elements speak for all.
        let form = match elements.total() > FEW {
            true => self.symbolic(right, env).ok().flatten(),
            false => None,
        };
        if let Some(whole) = form
            && let Some(extremes) = whole.as_symbolic().and_then(|it| elements.extremes(it.0))
        {
            return (extremes.iter()).try_fold(true, |all, it| Ok(all && is_member(&whole, it)?));
        }
        let right = self.container(right, env)?;
        let flow = self.each_element(elements, |this, element| {
            Ok(if this.has(&right, env, element)? {
                Continue(())
            } else {
                Break(())
            })
        })?;
        Ok(flow.is_continue())
    }
}

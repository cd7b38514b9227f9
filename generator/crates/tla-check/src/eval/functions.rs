//! Functions, records and tuples: building, applying and updating them.
//! A recursive or infinite function is applied point by point, from its expression.

use std::ops::ControlFlow::Continue;

use super::binders::unpack;
use super::elements::Elements;
use super::env::Memo;
use super::membership::is_faulty_constant;
use super::operands::{expected, range};
use super::scopes::is_indirect;
use super::{Env, Machine, Parts, Slot, check_count};
use crate::compile::{Node, Op, Shape};
use crate::error::{Error, Result};
use crate::value::{Comparer, Repr, Value};

pub(super) fn domain_of(function: &Value) -> Result<Value> {
    function
        .domain()
        .ok_or_else(|| expected("a function", function))
}

#[inline]
pub(super) fn value_at<'v>(function: &'v Value, key: &Value) -> Result<&'v Value> {
    function
        .get(key)
        .ok_or_else(|| outside_domain(function, key))
}

#[cold]
fn outside_domain(function: &Value, key: &Value) -> Error {
    let whole = function.described();
    Error::fault(match (&function.0, key.as_str()) {
        (Repr::Map(_), Some(field)) => format!("{whole} has no field \"{field}\""),
        (Repr::Map(_) | Repr::Sequence(_), _) => {
            format!("{} is not in the domain of {whole}", key.abridged())
        }
        _ => format!(
            "{whole} is not a function, so it has no value at {}",
            key.abridged()
        ),
    })
}

impl Machine<'_> {
    /// A tuple or a record.
    #[inline(never)]
    pub(super) fn structure(&mut self, node: &Node, env: &Env) -> Result<Value> {
        let values = self.parts(&node.args, env)?;
        self.built(match &node.op {
            Op::Record(names) => Value::over(names, values),
            _ => Value::tuple(values),
        })
    }

    #[inline(never)]
    pub(super) fn domain(&mut self, function: &Node, env: &Env) -> Result<Value> {
        let domain = self.with(function, env, |_, function| domain_of(function))?;
        self.built(domain)
    }

    #[inline(never)]
    pub(super) fn function(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
    ) -> Result<Value> {
        let keys = match node.heads() {
            [domain] => self.elements(domain, env)?,
            domains => self.product(domains, env)?,
        };
        check_count(keys.total())?;
        let domain = match &keys {
            Elements::Range(range) if *range.start() == 1 => None,
            _ => self.collect(keys.clone())?.items().cloned(),
        };
        let keys = domain
            .clone()
            .map_or(keys, |items| Elements::Listed(items, 0));
        let mut values = Parts::for_about(keys.total());
        let _ = self.each_element(keys, |this, key| {
            let value = this
                .at_key(node, patterns, env, key)
                .map_err(Error::in_part)?;
            values.push(value).map(Continue)
        })?;
        self.built(match domain {
            Some(domain) => Value::over(&domain, values.values),
            None => Value::tuple(values.values),
        })
    }

    /// The body of a function constructor at a key of its domain.
    #[inline]
    fn at_key(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
        key: &Value,
    ) -> Result<Value> {
        if let [pattern] = patterns {
            return self.eval(node.body(), &env.bind(unpack(*pattern, key)?));
        }
        let mut values = Vec::new();
        for (pattern, part) in patterns
            .iter()
            .zip(unpack(Some(patterns.len() as u32), key)?)
        {
            values.extend_from_slice(unpack(*pattern, part)?);
        }
        self.eval(node.body(), &env.bind(&values))
    }

    #[inline(never)]
    pub(super) fn application(&mut self, function: &Node, key: &Node, env: &Env) -> Result<Value> {
        self.with(key, env, |this, key| this.apply(function, env, key))
    }

    fn apply(&mut self, function: &Node, env: &Env, key: &Value) -> Result<Value> {
        if let Some(whole) = self.peek(function, env) {
            return value_at(whole, key).cloned();
        }
        if self.is_lazy(function, env, [Shape::Function, Shape::Recursive]) {
            return self.apply_lazily(function, env, key, None);
        }
        match self.eval(function, env) {
            Ok(whole) => value_at(&whole, key).cloned(),
            Err(error) if error.is_unbounded() || is_faulty_constant(function, &error) => {
                self.apply_lazily(function, env, key, Some(error))
            }
            Err(error) => Err(error),
        }
    }

    #[inline(never)]
    fn apply_lazily(
        &mut self,
        function: &Node,
        env: &Env,
        key: &Value,
        failure: Option<Error>,
    ) -> Result<Value> {
        let apply = |this: &mut Self, node: &Node, env: &Env| this.apply(node, env, key);
        self.step(function, |this| match &function.op {
            Op::Function(patterns) => this.at_checked_key(function, patterns, env, key),
            Op::Recursive => this.in_recursion(function, env, apply),
            Op::Slot(place) if let (Slot::Recursion(body, memo), frame) = env.slot(*place) => {
                let point = (this.stamp(body.level), key.clone());
                if let Some(known) = memo.borrow().get(&point) {
                    return Ok(known.clone());
                }
                let value = this.apply(body, frame, key)?;
                check_count(memo.borrow().len() as u64)?;
                memo.borrow_mut().insert(point, value.clone());
                Ok(value)
            }
            Op::Record(names) if let Ok(at) = names.values.binary_search(key) => {
                this.eval(&function.args[at], env)
            }
            _ if is_indirect(function, env) => this.open(function, env, apply),
            _ => match failure {
                Some(error) => Err(error.out_of_reach()),
                None => value_at(&this.eval(function, env)?, key).cloned(),
            },
        })
    }

    fn at_checked_key(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
        key: &Value,
    ) -> Result<Value> {
        let parts = unpack(Some(patterns.len() as u32).filter(|&it| it > 1), key)?;
        for (domain, part) in node.heads().iter().zip(parts) {
            if !self.contains(domain, env, part)? {
                let key = key.abridged();
                return Err(Error::fault(format!(
                    "{key} is not in the domain of this function"
                )));
            }
        }
        self.at_key(node, patterns, env, key)
    }

    /// Hands on the constructor of a recursive function, in the frame that lets it call itself.
    #[inline(never)]
    pub(super) fn in_recursion(
        &mut self,
        node: &Node,
        env: &Env,
        inside: impl FnOnce(&mut Self, &Node, &Env) -> Result<Value>,
    ) -> Result<Value> {
        let memo = Memo::default();
        inside(
            self,
            node.body(),
            &env.with_slots(&[Slot::Recursion(node.body(), &memo)]),
        )
    }

    #[inline(never)]
    pub(super) fn except(&mut self, args: &[Node], env: &Env) -> Result<Value> {
        let mut function = self.part(&args[0], env)?;
        for update in &args[1..] {
            if let Some(updated) = self.update(&function, update.heads(), update.body(), env)? {
                function = updated;
            }
        }
        Ok(function)
    }

    /// `None` if nothing changes, as for a key outside the domain.
    fn update(
        &mut self,
        old: &Value,
        path: &[Node],
        new: &Node,
        env: &Env,
    ) -> Result<Option<Value>> {
        let Some((key, rest)) = path.split_first() else {
            let new = self.part(new, &env.bind(std::slice::from_ref(old)))?;
            return Ok(Some(new).filter(|new| !new.is_identical(old)));
        };
        let values = range(old)?;
        let position = self.with(key, env, |_, key| match old.position(key) {
            None => check_key_kind(old, key).map(|()| None),
            found => Ok(found),
        })?;
        let Some(position) = position else {
            return Ok(None);
        };
        match self.update(&values[position], rest, new, env)? {
            Some(new) => self.built(old.replaced(position, new)).map(Some),
            None => Ok(None),
        }
    }
}

#[cold]
fn check_key_kind(function: &Value, key: &Value) -> Result<()> {
    match &function.0 {
        Repr::Map(items) => Comparer::strictly(|it| it.search(items.keys(), key)).map(|_| ()),
        _ if key.as_int().is_some() || range(function)?.is_empty() => Ok(()),
        _ => Err(outside_domain(function, key)),
    }
}

//! Functions, records and tuples: building and updating them.

use std::ops::ControlFlow::Continue;

use super::binders::unpack;
use super::elements::Elements;
use super::operands::{domain_of, outside_domain, range};
use super::{Env, Machine, Parts, check_count};
use crate::compile::{Node, Op};
use crate::error::Result;
use crate::value::{Comparer, Repr, Value};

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
            let value = this.at_key(patterns, env, key, |this, env| this.part(node.body(), env))?;
            values.push(value).map(Continue)
        })?;
        self.built(match domain {
            Some(domain) => Value::over(&domain, values.values),
            None => Value::tuple(values.values),
        })
    }

    /// Hands on the scope of a function constructor's body at a key of its domain.
    #[inline]
    pub(super) fn at_key<T>(
        &mut self,
        patterns: &[Option<u32>],
        env: &Env,
        key: &Value,
        inside: impl FnOnce(&mut Self, &Env) -> Result<T>,
    ) -> Result<T> {
        let mut flattened = Vec::new();
        let values = match patterns {
            [pattern] => unpack(*pattern, key)?,
            _ => {
                for (pattern, part) in patterns
                    .iter()
                    .zip(unpack(Some(patterns.len() as u32), key)?)
                {
                    flattened.extend_from_slice(unpack(*pattern, part)?);
                }
                &flattened
            }
        };
        inside(self, &env.bind(values))
    }

    #[inline(never)]
    pub(super) fn except(&mut self, args: &[Node], env: &Env) -> Result<Value> {
        let mut function = self.part(&args[0], env)?;
        for update in &args[1..] {
            if let Some((position, new)) =
                self.change(&function, update.heads(), update.body(), env)?
            {
                function = self.built(function.replaced(position, new))?;
            }
        }
        Ok(function)
    }

    /// `None` if nothing changes, as for a key outside the domain.
    #[inline]
    pub(super) fn update(
        &mut self,
        old: &Value,
        path: &[Node],
        new: &Node,
        env: &Env,
    ) -> Result<Option<Value>> {
        if path.is_empty() {
            let new = self.part(new, &env.bind(std::slice::from_ref(old)))?;
            return Ok(Some(new).filter(|new| new != old));
        }
        match self.change(old, path, new, env)? {
            Some((position, new)) => self.built(old.clone().replaced(position, new)).map(Some),
            None => Ok(None),
        }
    }

    /// The position that the first key of the path picks, and the new value there.
    fn change(
        &mut self,
        function: &Value,
        path: &[Node],
        new: &Node,
        env: &Env,
    ) -> Result<Option<(usize, Value)>> {
        let (values, last) = (range(function)?, &path[0].cache.position);
        let position = self.with(&path[0], env, |_, key| {
            match function
                .position_near(key, last)
                .filter(|&at| at < values.len())
            {
                None => check_key_kind(function, key).map(|()| None),
                found => Ok(found),
            }
        })?;
        let Some(position) = position else {
            return Ok(None);
        };
        let new = self.update(&values[position], &path[1..], new, env)?;
        Ok(new.map(|new| (position, new)))
    }
}

#[cold]
fn check_key_kind(function: &Value, key: &Value) -> Result<()> {
    match function.repr() {
        Repr::Map(items) => Comparer::strictly(|it| it.search(items.keys(), key)).map(|_| ()),
        _ if key.as_int().is_some() || range(function)?.is_empty() => Ok(()),
        _ => Err(outside_domain(function, key)),
    }
}

//! Operands of the kind that an operator needs, or the error that says what came instead.

use super::{Env, Machine};
use crate::compile::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Repr, Value};

#[cold]
pub(super) fn expected(kind: &str, found: &Value) -> Error {
    Error::fault(format!("expected {kind}, but found {}", found.described()))
}

#[inline]
pub(super) fn boolean(value: &Value) -> Result<bool> {
    value.as_bool().ok_or_else(|| expected("a Boolean", value))
}

#[inline]
pub(super) fn set(value: &Value) -> Result<&[Value]> {
    value.as_set().ok_or_else(|| not_listed(value))
}

/// The error for a value whose elements are needed, and are not at hand.
#[cold]
pub(super) fn not_listed(value: &Value) -> Error {
    match value.as_symbolic() {
        None => expected("a set", value),
        Some(_) if value.is_finite() == Some(true) => Error::new(ErrorKind::ValueTooLarge),
        Some(_) => Error::new(ErrorKind::Infinite),
    }
}

#[inline]
pub(super) fn sequence(value: &Value) -> Result<&[Value]> {
    value
        .as_sequence()
        .ok_or_else(|| expected("a sequence", value))
}

/// The values of a function.
#[inline]
pub(super) fn range(value: &Value) -> Result<&[Value]> {
    value.range().ok_or_else(|| expected("a function", value))
}

impl Machine<'_> {
    #[inline]
    pub(super) fn integer(&mut self, node: &Node, env: &Env) -> Result<i32> {
        if let Some(number) = self.peek_integer(node, env) {
            return Ok(number);
        }
        let value = self.eval(node, env)?;
        (value.as_int()).ok_or_else(|| expected("an integer", &value).at(node.span))
    }

    /// A value that will be kept inside another.
    #[inline]
    pub(super) fn part(&mut self, node: &Node, env: &Env) -> Result<Value> {
        (self.eval(node, env)).or_else(|error| self.unbuilt(node, env, error))
    }

    pub(super) fn parts(&mut self, nodes: &[Node], env: &Env) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            values.push(self.part(node, env)?);
        }
        Ok(values)
    }
}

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
pub(super) fn outside_domain(function: &Value, key: &Value) -> Error {
    let whole = function.described();
    Error::fault(match (function.repr(), key.as_str()) {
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

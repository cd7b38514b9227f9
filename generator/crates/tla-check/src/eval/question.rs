//! What can be wanted of a function at one key, and the answer when the function is at hand.

use smallvec::{SmallVec, smallvec};

use super::operands::{domain_of, value_at};
use super::symbolic::is_member;
use crate::error::Result;
use crate::value::{Repr, Value};

/// What is wanted of a function at a key.
#[derive(Clone, Copy)]
pub(super) enum Question<'v> {
    Value,
    /// Whether the value there, which may be an infinite set, has this element.
    Contains(&'v Value),
    IsKey,
    /// Something of the function that stands there, at a further key.
    At(&'v Value, &'v Question<'v>),
}

impl<'v> Question<'v> {
    #[inline]
    pub(super) fn answer(self, function: &Value, key: &Value) -> Result<Value> {
        match (self, function.repr()) {
            (Question::IsKey, Repr::Sequence(_)) if key.as_int().is_some() => {
                Ok(Value::from(function.position(key).is_some()))
            }
            (Question::IsKey, _) => is_member(&domain_of(function)?, key).map(Value::from),
            _ => self.of_value(value_at(function, key)?),
        }
    }

    /// The answer, given the value that stands at the key.
    #[inline]
    pub(super) fn of_value(self, value: &Value) -> Result<Value> {
        match self {
            Question::Value => Ok(value.clone()),
            Question::Contains(element) => is_member(value, element).map(Value::from),
            Question::IsKey => Ok(Value::from(true)),
            Question::At(key, rest) => rest.answer(value, key),
        }
    }

    /// All the keys, from the first, and what is wanted at the last.
    pub(super) fn path(mut self, first: &'v Value) -> (SmallVec<[&'v Value; 4]>, Question<'v>) {
        let mut keys = smallvec![first];
        while let Question::At(key, rest) = self {
            keys.push(key);
            self = *rest;
        }
        (keys, self)
    }

    /// Hands on the question that leads through these further keys to this one.
    pub(super) fn behind<T>(self, keys: &[&Value], ask: &mut dyn FnMut(Question) -> T) -> T {
        match keys.split_last() {
            Some((last, earlier)) => Question::At(last, &self).behind(earlier, ask),
            None => ask(self),
        }
    }
}

//! What can be wanted of a function at one key, and the answer when the function is at hand.

use super::operands::{domain_of, is_listed, value_at};
use crate::error::Result;
use crate::value::{Repr, Value};

/// What is wanted of a function at a key.
#[derive(Clone, Copy)]
pub(super) enum Question<'v> {
    Value,
    /// Whether the value there, which may be an infinite set, has this element.
    Contains(&'v Value),
    IsKey,
}

impl Question<'_> {
    #[inline]
    pub(super) fn answer(self, function: &Value, key: &Value) -> Result<Value> {
        let truth = match (self, &function.0) {
            (Question::Value, _) => return value_at(function, key).cloned(),
            (Question::Contains(element), _) => is_listed(value_at(function, key)?, element)?,
            (Question::IsKey, Repr::Sequence(_)) if key.as_int().is_some() => {
                function.position(key).is_some()
            }
            (Question::IsKey, _) => is_listed(&domain_of(function)?, key)?,
        };
        Ok(Value::from(truth))
    }
}

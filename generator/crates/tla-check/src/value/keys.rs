//! Finds a key among those of a function.

use std::cell::Cell;

use super::{Kind, Repr, Value};

/// Among this many values, a scan of their digests beats a binary search.
const FEW: usize = 64;

impl Value {
    /// The value of a function, record or sequence at a key.
    #[inline]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.range()?.get(self.position(key)?)
    }

    pub(crate) fn domain(&self) -> Option<Value> {
        match self.repr() {
            Repr::Map(items) => items.domain.clone().map(Value::of),
            Repr::Sequence(items) => {
                let indices = (1..).take(items.values.len()).map(Value::from);
                Some(Value::sorted_set(indices.collect()))
            }
            _ => None,
        }
    }

    /// The key at a position of a function.
    pub(crate) fn key(&self, position: usize) -> Value {
        match self.items_if(Kind::Map) {
            Some(items) => items.keys()[position].clone(),
            None => Value::from(position as i32 + 1),
        }
    }

    /// Where a key stands in a function.
    #[inline]
    pub(crate) fn position(&self, key: &Value) -> Option<usize> {
        match self.items_if(Kind::Map) {
            Some(items) => key.place_among(items.keys()),
            None => self.index(key),
        }
    }

    /// `position`, for a caller that tends to ask for the same key of similar functions.
    /// That of an integer may lie beyond the end of a sequence.
    #[inline(always)]
    pub(crate) fn position_near(&self, key: &Value, last: &Cell<u32>) -> Option<usize> {
        let Some(domain) = &self.heap.as_ref()?.domain else {
            let index = key.as_int().filter(|_| self.kind() == Kind::Sequence)?;
            return Some((index as usize).wrapping_sub(1));
        };
        let guess = last.get() as usize;
        if domain.values.get(guess) == Some(key) {
            return Some(guess);
        }
        (key.place_among(&domain.values)).inspect(|&position| last.set(position as u32))
    }

    /// `get`, for such a caller.
    #[inline(always)]
    pub(crate) fn get_near(&self, key: &Value, last: &Cell<u32>) -> Option<&Value> {
        let position = self.position_near(key, last)?;
        self.heap.as_ref()?.values.get(position)
    }

    #[inline(always)]
    fn index(&self, key: &Value) -> Option<usize> {
        let position = (key.as_int()? as usize).wrapping_sub(1);
        (position < self.as_sequence()?.len()).then_some(position)
    }

    /// Where this value stands among the elements of a set.
    #[inline(never)]
    pub(crate) fn place_among(&self, sorted: &[Value]) -> Option<usize> {
        match sorted.len() <= FEW {
            true => sorted.iter().position(|it| it == self),
            false => sorted.binary_search(self).ok(),
        }
    }

    /// Whether this value is among the elements of a set, if their digests show that. A value that
    /// is missing may yet be one that TLC refuses to compare with them.
    #[inline]
    pub(crate) fn is_among_at_a_glance(&self, sorted: &[Value]) -> Option<bool> {
        if sorted.len() > FEW {
            return None;
        }
        if sorted.contains(self) {
            return Some(true);
        }
        let is_alike = |it: &Value| it.kind() == self.kind() && it.kind() < Kind::Model;
        let is_comparable = match sorted {
            [] => true,
            [only] => is_alike(only),
            [first, .., last] => is_alike(first) && is_alike(last),
        };
        (is_comparable || self.is_untyped_model_value()).then_some(false)
    }
}

//! Builds sets, sequences and functions, and reads what a value holds.

use std::rc::Rc;

use super::{Comparer, Items, Kind, Repr, Value};

impl Value {
    pub fn set(items: impl IntoIterator<Item = Value>) -> Value {
        Comparer::default().set(items.into_iter().collect())
    }

    pub fn sequence(items: impl IntoIterator<Item = Value>) -> Value {
        Value::tuple(items.into_iter().collect())
    }

    /// Of two pairs with the same key, the first counts.
    pub fn function(pairs: impl IntoIterator<Item = (Value, Value)>) -> Value {
        Comparer::default().function(pairs.into_iter().collect())
    }

    pub fn as_str(&self) -> Option<&str> {
        match self.repr() {
            Repr::String(name) => Some(&name.text),
            _ => None,
        }
    }

    /// The elements, in order.
    #[inline]
    pub fn as_set(&self) -> Option<&[Value]> {
        Some(&self.items_if(Kind::Set)?.values)
    }

    #[inline]
    pub fn as_sequence(&self) -> Option<&[Value]> {
        Some(&self.items_if(Kind::Sequence)?.values)
    }

    /// The keys and values of a function, record or sequence, in the order of the keys.
    pub fn entries(&self) -> Option<Vec<(Value, Value)>> {
        let values = self.range()?.iter().cloned().enumerate();
        Some(values.map(|(at, value)| (self.key(at), value)).collect())
    }

    pub(crate) fn sorted_set(elements: Vec<Value>) -> Value {
        Value::of(Items::set(elements))
    }

    pub(crate) fn tuple(items: Vec<Value>) -> Value {
        Value::of(Items::list(Kind::Sequence, items))
    }

    /// The function that takes the elements of `domain`, in order, to `values`.
    pub(crate) fn over(domain: &Rc<Items>, values: Vec<Value>) -> Value {
        if domain.counts_from_one() {
            return Value::tuple(values);
        }
        Value::of(Items::map(domain.clone(), values))
    }

    /// The number of its parts, through every level.
    #[inline]
    pub fn weight(&self) -> u32 {
        self.summary().0
    }

    /// The values of a function, in the order of its keys.
    #[inline]
    pub(crate) fn range(&self) -> Option<&[Value]> {
        match self.kind() {
            Kind::Sequence | Kind::Map => Some(&self.heap.as_ref()?.values),
            _ => None,
        }
    }
}

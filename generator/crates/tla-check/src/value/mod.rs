//! TLA+ values: immutable, in one normal form, and cheap to clone and to hash.
//! The evaluator works on the expressions of infinite and huge sets, as far as it can.

mod algebra;
mod codec;
mod hash;
mod interner;
mod itf;
mod order;
mod print;
mod renaming;
mod symbolic;
mod symbols;

use std::cell::Cell;
use std::rc::Rc;

pub(crate) use codec::{Decoder, Encoder};
pub(crate) use hash::{absorb, fingerprint_of, mix, state_term};
pub use interner::Interner;
pub use itf::ItfError;
pub(crate) use order::Comparer;
pub(crate) use renaming::{Renamer, Renaming};
pub(crate) use symbolic::Form;
pub(crate) use symbols::Name;
pub use symbols::Symbols;

/// A value. Its order is TLC's, extended to pairs that TLC refuses to compare.
/// Values that meet must take their strings from one [`Symbols`].
#[derive(Clone)]
pub struct Value(pub(crate) Repr);

#[derive(Clone)]
pub(crate) enum Repr {
    /// A variable that has no value yet. It never leaves the evaluator.
    Unset,
    Bool(bool),
    Int(i32),
    String(Name),
    Model(Name),
    /// Sorted, without repeats.
    Set(Rc<Items>),
    /// Every function whose domain is `1..n`, the empty one included.
    Sequence(Rc<Items>),
    /// Every other function, records included.
    Map(Rc<Items>),
    /// A set that is not built: the number of its [`Form`], then its operands.
    Symbolic(Rc<Items>),
}

/// The parts of a set or function, with a summary that is computed once.
pub(crate) struct Items {
    hash: u64,
    /// The number of parts through every level.
    pub(crate) weight: u32,
    pub(crate) nesting: u16,
    /// What may occur at some level: model values, symbolic sets.
    contents: u8,
    pub(crate) values: Box<[Value]>,
    /// The domain of a map, as a set. Maps with one domain usually share it.
    domain: Option<Rc<Items>>,
}

impl Items {
    /// The keys of a map; empty for a set or a sequence.
    pub(crate) fn keys(&self) -> &[Value] {
        self.domain.as_ref().map_or(&[], |domain| &domain.values)
    }

    #[inline]
    pub(crate) fn is_like(&self, other: &Items) -> bool {
        self.hash == other.hash
    }

    pub(crate) fn has_domain(&self, keys: &Rc<Items>) -> bool {
        self.domain
            .as_ref()
            .is_some_and(|domain| domain.is_like(keys))
    }

    /// Whether this set is `1..n`.
    pub(crate) fn counts_from_one(&self) -> bool {
        let mut numbered = self.values.iter().zip(1..);
        numbered.all(|(key, index)| key.as_int() == Some(index))
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value(Repr::Bool(truth))
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Value {
        Value(Repr::Int(number))
    }
}

impl Value {
    pub(crate) const UNSET: Value = Value(Repr::Unset);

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

    pub fn as_bool(&self) -> Option<bool> {
        match self.0 {
            Repr::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i32> {
        match self.0 {
            Repr::Int(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.0 {
            Repr::String(name) => Some(name.text()),
            _ => None,
        }
    }

    /// The elements, in order.
    pub fn as_set(&self) -> Option<&[Value]> {
        match &self.0 {
            Repr::Set(items) => Some(&items.values),
            _ => None,
        }
    }

    pub fn as_sequence(&self) -> Option<&[Value]> {
        match &self.0 {
            Repr::Sequence(items) => Some(&items.values),
            _ => None,
        }
    }

    /// The keys and values of a function, record or sequence, in the order of the keys.
    pub fn entries(&self) -> Option<Vec<(Value, Value)>> {
        let values = self.range()?.iter().cloned().enumerate();
        Some(values.map(|(at, value)| (self.key(at), value)).collect())
    }

    /// The value of a function, record or sequence at a key.
    #[inline]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.range()?.get(self.position(key)?)
    }

    pub(crate) fn sorted_set(elements: Vec<Value>) -> Value {
        Value(Repr::Set(Items::set(elements)))
    }

    pub(crate) fn tuple(items: Vec<Value>) -> Value {
        Value(Repr::Sequence(Items::function(None, items)))
    }

    /// The function that takes the elements of `domain`, in order, to `values`.
    pub(crate) fn over(domain: &Rc<Items>, values: Vec<Value>) -> Value {
        if domain.counts_from_one() {
            return Value::tuple(values);
        }
        Value(Repr::Map(Items::function(Some(domain.clone()), values)))
    }

    pub(crate) fn is_unset(&self) -> bool {
        matches!(self.0, Repr::Unset)
    }

    #[inline]
    pub(crate) fn items(&self) -> Option<&Rc<Items>> {
        match &self.0 {
            Repr::Set(items) | Repr::Sequence(items) | Repr::Map(items) => Some(items),
            _ => None,
        }
    }

    /// The number of its parts, through every level.
    pub fn weight(&self) -> u32 {
        self.summary().0
    }

    /// The values of a function, in the order of its keys.
    #[inline]
    pub(crate) fn range(&self) -> Option<&[Value]> {
        match &self.0 {
            Repr::Sequence(items) | Repr::Map(items) => Some(&items.values),
            _ => None,
        }
    }

    pub(crate) fn domain(&self) -> Option<Value> {
        match &self.0 {
            Repr::Map(items) => items.domain.clone().map(|keys| Value(Repr::Set(keys))),
            Repr::Sequence(items) => {
                let indices = (1..).take(items.values.len()).map(Value::from);
                Some(Value::sorted_set(indices.collect()))
            }
            _ => None,
        }
    }

    /// The key at a position of a function.
    pub(crate) fn key(&self, position: usize) -> Value {
        match &self.0 {
            Repr::Map(items) => items.keys()[position].clone(),
            _ => Value::from(position as i32 + 1),
        }
    }

    /// Where a key stands in a function.
    #[inline]
    pub(crate) fn position(&self, key: &Value) -> Option<usize> {
        match &self.0 {
            Repr::Map(items) => find(items.keys(), key),
            _ => self.index(key),
        }
    }

    /// `position`, for a caller that tends to ask for the same key of similar functions.
    #[inline(always)]
    pub(crate) fn position_near(&self, key: &Value, last: &Cell<u32>) -> Option<usize> {
        let Repr::Map(items) = &self.0 else {
            return self.index(key);
        };
        let guess = last.get() as usize;
        if items
            .keys()
            .get(guess)
            .is_some_and(|it| it.is_same_name(key) || it.is_identical(key))
        {
            return Some(guess);
        }
        find(items.keys(), key).inspect(|&position| last.set(position as u32))
    }

    /// `get`, for such a caller.
    #[inline(always)]
    pub(crate) fn get_near(&self, key: &Value, last: &Cell<u32>) -> Option<&Value> {
        match (&self.0, &key.0) {
            (Repr::Map(items), _) => items.values.get(self.position_near(key, last)?),
            (Repr::Sequence(items), Repr::Int(index)) => {
                items.values.get((*index as usize).wrapping_sub(1))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn index(&self, key: &Value) -> Option<usize> {
        let position = (key.as_int()? as usize).wrapping_sub(1);
        (position < self.as_sequence()?.len()).then_some(position)
    }

    /// The common case of `is_identical`, which takes no table of jumps.
    #[inline(always)]
    fn is_same_name(&self, other: &Value) -> bool {
        match &other.0 {
            Repr::String(name) => matches!(&self.0, Repr::String(own) if own.is(name)),
            Repr::Model(name) => matches!(&self.0, Repr::Model(own) if own.is(name)),
            _ => false,
        }
    }

    /// Whether the two are the same scalar or the same allocation.
    #[inline]
    pub(crate) fn is_identical(&self, other: &Value) -> bool {
        match (&self.0, &other.0) {
            (Repr::Bool(a), Repr::Bool(b)) => a == b,
            (Repr::Int(a), Repr::Int(b)) => a == b,
            (Repr::String(a), Repr::String(b)) | (Repr::Model(a), Repr::Model(b)) => a.is(b),
            (Repr::Set(a), Repr::Set(b))
            | (Repr::Sequence(a), Repr::Sequence(b))
            | (Repr::Map(a), Repr::Map(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// Among this many keys, a scan beats a binary search.
const SHORT_DOMAIN: usize = 16;

#[inline(never)]
fn find(keys: &[Value], key: &Value) -> Option<usize> {
    if keys.len() <= SHORT_DOMAIN {
        let digest = key.digest();
        return match key.0 {
            Repr::String(_) | Repr::Model(_) => keys
                .iter()
                .position(|it| it.is_same_name(key))
                .or_else(|| keys.binary_search(key).ok()),
            _ => keys.iter().position(|it| it.digest() == digest),
        };
    }
    keys.binary_search(key).ok()
}

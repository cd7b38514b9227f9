//! The order of values, and the pairs that TLC refuses to compare.
//! One comparison serves both: it is total, and it notes the first such pair that it meets.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Items, Repr, Value};
use crate::error::{Error, Result};

/// Compares values, and remembers a pair that TLC would not have compared.
#[derive(Default)]
pub(crate) struct Comparer {
    clash: Option<Error>,
    /// Rust's own `==` and `<` have no use for the message.
    quiet: bool,
}

impl Comparer {
    /// The result of `work`, unless it compared values of different kinds.
    #[inline]
    pub(crate) fn strictly<T>(work: impl FnOnce(&mut Comparer) -> T) -> Result<T> {
        let mut comparer = Comparer::default();
        let result = work(&mut comparer);
        comparer.clash.map_or(Ok(result), Err)
    }

    #[inline]
    pub(crate) fn order(&mut self, left: &Value, right: &Value) -> Ordering {
        match (&left.0, &right.0) {
            (Repr::Int(a), Repr::Int(b)) => a.cmp(b),
            (Repr::String(a), Repr::String(b)) => a.order(b),
            (Repr::Model(a), Repr::Model(b)) if a.family() == b.family() => a.order(b),
            _ => self.order_others(left, right),
        }
    }

    fn order_others(&mut self, left: &Value, right: &Value) -> Ordering {
        match (&left.0, &right.0) {
            (Repr::Bool(a), Repr::Bool(b)) => a.cmp(b),
            (Repr::Set(a), Repr::Set(b))
            | (Repr::Sequence(a), Repr::Sequence(b))
            | (Repr::Map(a), Repr::Map(b)) => self.order_items(a, b),
            (Repr::Sequence(a), Repr::Map(b)) | (Repr::Map(a), Repr::Sequence(b)) => {
                let length = a.values.len();
                length.cmp(&b.values.len()).then_with(|| {
                    let mut keys = (0..length).map(|at| self.order(&left.key(at), &right.key(at)));
                    keys.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
                })
            }
            (Repr::Symbolic(a), Repr::Symbolic(b)) => {
                let order = self.order_items(a, b);
                let forms = left.as_symbolic().zip(right.as_symbolic());
                if order.is_ne() && !forms.is_some_and(|(a, b)| a.0.is_comparable_with(b.0)) {
                    self.note_clash(left, right);
                }
                order
            }
            (Repr::Model(a), Repr::Model(b)) => {
                if a.family() != 0 && b.family() != 0 {
                    self.note_clash(left, right);
                }
                a.order(b)
            }
            _ => {
                if !left.is_untyped_model_value() && !right.is_untyped_model_value() {
                    self.note_clash(left, right);
                }
                left.kind_rank().cmp(&right.kind_rank())
            }
        }
    }

    /// Shorter first, then by keys, then by values. Equal hashes are trusted, as for states.
    #[inline]
    fn order_items(&mut self, left: &Rc<Items>, right: &Rc<Items>) -> Ordering {
        if left.hash == right.hash {
            return Ordering::Equal;
        }
        (left.values.len().cmp(&right.values.len()))
            .then_with(|| match (&left.domain, &right.domain) {
                (Some(a), Some(b)) if a.hash != b.hash => self.order_slices(&a.values, &b.values),
                _ => Ordering::Equal,
            })
            .then_with(|| self.order_slices(&left.values, &right.values))
    }

    #[inline]
    fn order_slices(&mut self, left: &[Value], right: &[Value]) -> Ordering {
        for (a, b) in left.iter().zip(right) {
            let order = self.order(a, b);
            if order.is_ne() {
                return order;
            }
        }
        Ordering::Equal
    }

    #[cold]
    fn note_clash(&mut self, left: &Value, right: &Value) {
        if self.quiet || self.clash.is_some() {
            return;
        }
        let (left, right) = (left.described(), right.described());
        let hint = "only an untyped model value can be compared with values of every kind; \
                    declare a sentinel as a CONSTANT and set it to itself in the configuration";
        let error = Error::fault(format!("cannot compare {left} with {right}"));
        self.clash = Some(error.with_hint(hint));
    }
}

impl Value {
    /// TLA+'s `=`, with TLC's errors.
    #[inline]
    pub(crate) fn equals(&self, other: &Value) -> Result<bool> {
        match self.equals_at_a_glance(other) {
            Some(is_equal) => Ok(is_equal),
            None => self.equals_in_depth(other),
        }
    }

    #[inline(always)]
    pub(crate) fn equals_at_a_glance(&self, other: &Value) -> Option<bool> {
        match (&self.0, &other.0) {
            (Repr::Int(a), Repr::Int(b)) => Some(a == b),
            (Repr::String(a), Repr::String(b)) => Some(a.is(b)),
            (Repr::Model(a), Repr::Model(b)) if a.family() == b.family() => Some(a.is(b)),
            (Repr::Set(a), Repr::Set(b)) | (Repr::Sequence(a), Repr::Sequence(b)) => {
                let is_as_long = a.values.len() == b.values.len();
                (!is_as_long || a.hash == b.hash).then_some(is_as_long)
            }
            (Repr::Bool(a), Repr::Bool(b)) => Some(a == b),
            (Repr::Map(a), Repr::Map(b)) if a.hash == b.hash => Some(true),
            (Repr::Model(name), Repr::Int(_) | Repr::String(_) | Repr::Map(_))
            | (Repr::Int(_) | Repr::String(_) | Repr::Map(_), Repr::Model(name)) => {
                (name.family() == 0).then_some(false)
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn equals_in_depth(&self, other: &Value) -> Result<bool> {
        Comparer::strictly(|comparer| comparer.order(self, other).is_eq())
    }

    pub(crate) fn is_untyped_model_value(&self) -> bool {
        matches!(&self.0, Repr::Model(name) if name.family() == 0)
    }

    fn kind_rank(&self) -> u8 {
        match self.0 {
            Repr::Unset => 0,
            Repr::Model(_) => 1,
            Repr::Bool(_) => 2,
            Repr::Int(_) => 3,
            Repr::String(_) => 4,
            Repr::Sequence(_) | Repr::Map(_) => 5,
            Repr::Set(_) => 6,
            Repr::Symbolic(_) => 7,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        let mut comparer = Comparer {
            clash: None,
            quiet: true,
        };
        comparer.order(self, other)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.digest() == other.digest() && self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

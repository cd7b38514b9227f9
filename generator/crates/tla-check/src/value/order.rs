//! The order of values, and the pairs that TLC refuses to compare.
//! One comparison serves both: it is total, and it notes the first such pair that it meets.

use std::cmp::Ordering;

use super::{Items, Kind, Repr, Value};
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
        match (left.as_int(), right.as_int()) {
            _ if left == right => Ordering::Equal,
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.order_unequal(left, right),
        }
    }

    /// For two values that are not equal. Collections go by length, then by their first difference.
    fn order_unequal<'v>(&mut self, mut left: &'v Value, mut right: &'v Value) -> Ordering {
        while left.kind() == right.kind()
            && let (Some(a), Some(b)) = (&left.heap, &right.heap)
        {
            match (left.kind(), &a.name, &b.name) {
                (Kind::String, Some(a), Some(b)) => return a.order(b),
                (Kind::Model, Some(a), Some(b)) if a.family == b.family => return a.order(b),
                (Kind::Model | Kind::Symbolic, ..) => break,
                _ if a.values.len() != b.values.len() => {
                    return a.values.len().cmp(&b.values.len());
                }
                _ => {}
            }
            match a.first_difference(b) {
                Some(parts) => (left, right) = parts,
                None => return Ordering::Equal,
            }
        }
        match (left.as_int(), right.as_int()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.order_others(left, right),
        }
    }

    #[inline(never)]
    fn order_others(&mut self, left: &Value, right: &Value) -> Ordering {
        match (left.repr(), right.repr()) {
            (Repr::Bool(a), Repr::Bool(b)) => a.cmp(&b),

            (Repr::Sequence(a), Repr::Map(b)) | (Repr::Map(a), Repr::Sequence(b)) => {
                let length = a.values.len();
                length.cmp(&b.values.len()).then_with(|| {
                    let mut keys = (0..length).map(|at| self.order(&left.key(at), &right.key(at)));
                    keys.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
                })
            }
            (Repr::Symbolic(a), Repr::Symbolic(b)) => {
                let order = (a.values.len().cmp(&b.values.len())).then_with(|| {
                    a.first_difference(b)
                        .map_or(Ordering::Equal, |(a, b)| self.order(a, b))
                });
                let forms = left.as_symbolic().zip(right.as_symbolic());
                if order.is_ne() && !forms.is_some_and(|(a, b)| a.0.is_comparable_with(b.0)) {
                    self.note_clash(left, right);
                }
                order
            }
            (Repr::Model(a), Repr::Model(b)) => {
                if a.family != b.family && a.family != 0 && b.family != 0 {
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

impl Items {
    /// The first keys that differ, or else the first values.
    #[inline(always)]
    fn first_difference<'v>(&'v self, other: &'v Items) -> Option<(&'v Value, &'v Value)> {
        let (left, right) = match (&self.domain, &other.domain) {
            (Some(a), Some(b)) if a.digest != b.digest => (&a.values, &b.values),
            _ => (&self.values, &other.values),
        };
        left.iter().zip(right).find(|(a, b)| a != b)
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
        let is_plain = self == other
            || self.kind() == other.kind() && self.kind() < Kind::Model
            || self.is_untyped_model_value()
            || other.is_untyped_model_value()
            || self.differs_plainly(other);
        is_plain.then_some(self == other)
    }

    /// For two values that are not equal: whether they first differ in parts of one kind.
    #[inline(never)]
    fn differs_plainly(&self, other: &Value) -> bool {
        match (self.repr(), other.repr()) {
            (Repr::Set(a), Repr::Set(b))
            | (Repr::Sequence(a), Repr::Sequence(b))
            | (Repr::Map(a), Repr::Map(b)) => {
                a.values.len() != b.values.len()
                    || (a.first_difference(b))
                        .is_some_and(|(a, b)| a.equals_at_a_glance(b).is_some())
            }
            (Repr::Model(a), Repr::Model(b)) => a.family == b.family,
            _ => false,
        }
    }

    #[inline(never)]
    fn equals_in_depth(&self, other: &Value) -> Result<bool> {
        Comparer::strictly(|comparer| comparer.order(self, other).is_eq())
    }

    fn kind_rank(&self) -> u8 {
        match self.repr() {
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

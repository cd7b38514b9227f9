//! How a value is laid out: a digest that tells it from every other value, and a pointer to its
//! parts if it has any. Equality, hashing and most look-ups read the digest alone.

use std::num::NonZeroU64;
use std::rc::Rc;

/// A value. Its order is TLC's, extended to pairs that TLC refuses to compare.
/// Values that meet must take their strings from one [`crate::Symbols`].
#[derive(Clone)]
pub struct Value {
    /// The [`Kind`] in the low bits. Above it is an integer itself, or the hash of anything larger.
    digest: NonZeroU64,
    pub(super) heap: Option<Rc<Items>>,
}

const KIND_BITS: u32 = 3;

/// The digests of the kind `Simple`.
const UNSET: NonZeroU64 = NonZeroU64::new(1 << KIND_BITS).unwrap();
const FALSE: u64 = 2 << KIND_BITS;
const TRUE: u64 = 3 << KIND_BITS;

/// Set in the digest of a typed model value, such as `t_1`.
const TYPED: u64 = 1 << KIND_BITS;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A Boolean, or no value at all.
    Simple,
    Int,
    String,
    Model,
    Set,
    Sequence,
    Map,
    Symbolic,
}

/// A value, taken apart for a `match`.
#[derive(Clone, Copy)]
pub(crate) enum Repr<'a> {
    /// A variable that has no value yet. It never leaves the evaluator.
    Unset,
    Bool(bool),
    Int(i32),
    String(&'a Name),
    Model(&'a Name),
    /// Sorted, without repeats.
    Set(&'a Rc<Items>),
    /// Every function whose domain is `1..n`, the empty one included.
    Sequence(&'a Rc<Items>),
    /// Every other function, records included.
    Map(&'a Rc<Items>),
    /// A set that is not built: the number of its form, then its operands.
    Symbolic(&'a Rc<Items>),
}

/// The parts of a set or function, with a summary that is computed once. A string or model value
/// has a name in their place: with one type of pointer, a copy of a value need not ask its kind.
#[derive(Clone, Default)]
pub(crate) struct Items {
    pub(super) digest: u64,
    /// The number of parts through every level.
    pub(crate) weight: u32,
    pub(crate) nesting: u16,
    /// What may occur at some level: model values, symbolic sets.
    pub(super) contents: u8,
    pub(crate) values: Box<[Value]>,
    /// The domain of a map, as a set. Maps with one domain usually share it.
    pub(super) domain: Option<Rc<Items>>,
    pub(super) name: Option<Rc<Name>>,
}

pub(crate) struct Name {
    /// Its place in the order of names.
    pub(super) rank: u32,
    /// The `t` of a typed model value such as `t_1`, or 0.
    pub(super) family: u8,
    pub(super) text: Box<str>,
}

impl Kind {
    /// The digest of a value of this kind. The top bits of the hash are lost.
    #[inline]
    pub(super) fn digest(self, hash: u64) -> u64 {
        add_to_digest(self as u64, hash)
    }
}

/// The digest for a hash that is greater by `term`.
#[inline]
pub(super) fn add_to_digest(digest: u64, term: u64) -> u64 {
    digest.wrapping_add(term << KIND_BITS)
}

impl Items {
    /// The keys of a map; empty for a set or a sequence.
    #[inline]
    pub(crate) fn keys(&self) -> &[Value] {
        self.domain.as_ref().map_or(&[], |domain| &domain.values)
    }

    pub(crate) fn has_domain(&self, keys: &Items) -> bool {
        (self.domain.as_ref()).is_some_and(|domain| domain.digest == keys.digest)
    }

    /// Whether this set is `1..n`.
    pub(crate) fn counts_from_one(&self) -> bool {
        let mut numbered = self.values.iter().zip(1..);
        numbered.all(|(key, index)| key.as_int() == Some(index))
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Value {
        Value::new(if truth { TRUE } else { FALSE }, None)
    }
}

impl From<i32> for Value {
    #[inline]
    fn from(number: i32) -> Value {
        Value::new(Kind::Int.digest(i64::from(number) as u64), None)
    }
}

impl Value {
    pub(crate) const UNSET: Value = Value {
        digest: UNSET,
        heap: None,
    };

    #[inline]
    fn new(digest: u64, heap: Option<Rc<Items>>) -> Value {
        let digest = NonZeroU64::new(digest).unwrap_or(UNSET);
        Value { digest, heap }
    }

    #[inline]
    pub(crate) fn of(items: Rc<Items>) -> Value {
        Value::new(items.digest, Some(items))
    }

    /// The model value that has this string for its name.
    pub(super) fn to_model_value(&self) -> Value {
        let is_typed = self.name().is_some_and(|name| name.family != 0);
        let hash = self.digest() >> KIND_BITS;
        let digest = Kind::Model.digest(hash) & !TYPED | if is_typed { TYPED } else { 0 };
        Value::new(digest, self.heap.clone())
    }

    /// Values with one digest are taken to be equal, as are states with one fingerprint.
    #[inline]
    pub(crate) fn digest(&self) -> u64 {
        self.digest.get()
    }

    #[inline]
    pub(crate) fn kind(&self) -> Kind {
        match self.digest() % (1 << KIND_BITS) {
            0 => Kind::Simple,
            1 => Kind::Int,
            2 => Kind::String,
            3 => Kind::Model,
            4 => Kind::Set,
            5 => Kind::Sequence,
            6 => Kind::Map,
            _ => Kind::Symbolic,
        }
    }

    #[inline]
    pub(crate) fn repr(&self) -> Repr<'_> {
        let repr = match self.kind() {
            Kind::Simple => self.as_bool().map(Repr::Bool),
            Kind::Int => self.as_int().map(Repr::Int),
            Kind::String => self.name().map(Repr::String),
            Kind::Model => self.name().map(Repr::Model),
            Kind::Set => self.heap.as_ref().map(Repr::Set),
            Kind::Sequence => self.heap.as_ref().map(Repr::Sequence),
            Kind::Map => self.heap.as_ref().map(Repr::Map),
            Kind::Symbolic => self.heap.as_ref().map(Repr::Symbolic),
        };
        repr.unwrap_or(Repr::Unset)
    }

    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        matches!(self.digest(), FALSE | TRUE).then_some(self.digest() == TRUE)
    }

    #[inline]
    pub fn as_int(&self) -> Option<i32> {
        (self.kind() == Kind::Int).then_some((self.digest() >> KIND_BITS) as i32)
    }

    #[inline]
    pub(crate) fn is_unset(&self) -> bool {
        self.digest == UNSET
    }

    #[inline]
    pub(crate) fn is_untyped_model_value(&self) -> bool {
        self.kind() == Kind::Model && self.digest() & TYPED == 0
    }

    #[inline]
    pub(super) fn name(&self) -> Option<&Name> {
        self.heap.as_ref()?.name.as_deref()
    }

    /// The parts of a set or function.
    #[inline]
    pub(crate) fn items(&self) -> Option<&Rc<Items>> {
        let is_collection = matches!(self.kind(), Kind::Set | Kind::Sequence | Kind::Map);
        self.heap.as_ref().filter(|_| is_collection)
    }

    #[inline]
    pub(crate) fn items_if(&self, kind: Kind) -> Option<&Rc<Items>> {
        self.heap.as_ref().filter(|_| self.kind() == kind)
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Value {}

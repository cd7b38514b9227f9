//! Digests and fingerprints. A collection's hash is a sum over its parts, computed when it is
//! built, so an update costs one term, and renaming model values needs no sorting.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::repr::add_to_digest;
use super::{Items, Kind, Value};

/// Where each sum starts.
pub(super) const SEED: u64 = 0x4528_21e6_38d0_1377;
const KEY: u64 = 0x9e37_79b9_7f4a_7c15;

/// The bits of [`Items::contents`].
const HAS_MODEL_VALUE: u8 = 1;
const HAS_SYMBOLIC: u8 = 2;

/// A bijection in which every bit of the input affects every bit of the output.
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Extends the hash of a list by one more word.
#[inline]
pub(crate) fn absorb(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * u128::from(KEY);
    (product as u64 ^ (product >> 64) as u64).wrapping_add(SEED)
}

#[inline]
pub(super) fn entry_term(key: u64, value: u64) -> u64 {
    mix(key.wrapping_mul(KEY).rotate_left(23).wrapping_add(value))
}

/// What a variable adds to the fingerprint of a state, and an item to the hash of a sequence.
#[inline]
pub(crate) fn state_term(position: usize, digest: u64) -> u64 {
    entry_term(SEED.wrapping_add(position as u64), digest)
}

/// The fingerprint of a state, which is also the hash of a sequence.
#[inline]
pub(crate) fn fingerprint_of(state: &[Value]) -> u64 {
    let terms = state.iter().enumerate();
    let terms = terms.map(|(at, value)| state_term(at, value.digest()));
    terms.fold(SEED, u64::wrapping_add)
}

impl Items {
    pub(super) fn set(elements: Vec<Value>) -> Rc<Items> {
        let terms = elements.iter().map(|element| mix(element.digest()));
        let hash = terms.fold(SEED, u64::wrapping_add);
        Items::summarize(Kind::Set, hash, None, elements)
    }

    /// A sequence, or a symbolic set.
    pub(super) fn list(kind: Kind, items: Vec<Value>) -> Rc<Items> {
        Items::summarize(kind, fingerprint_of(&items), None, items)
    }

    pub(super) fn map(domain: Rc<Items>, values: Vec<Value>) -> Rc<Items> {
        let terms = domain.values.iter().zip(&values);
        let terms = terms.map(|(key, value)| entry_term(key.digest(), value.digest()));
        let hash = terms.fold(SEED, u64::wrapping_add);
        Items::summarize(Kind::Map, hash, Some(domain), values)
    }

    #[inline]
    fn summarize(
        kind: Kind,
        hash: u64,
        domain: Option<Rc<Items>>,
        values: Vec<Value>,
    ) -> Rc<Items> {
        let (mut weight, mut nesting, mut contents) = match &domain {
            Some(keys) => (u64::from(keys.weight), keys.nesting - 1, keys.contents),
            None if kind == Kind::Symbolic => (1, 0, HAS_SYMBOLIC),
            None => (1, 0, 0),
        };
        for (more, deeper, content) in values.iter().map(Value::summary) {
            weight += u64::from(more);
            nesting = nesting.max(deeper);
            contents |= content;
        }
        Rc::new(Items {
            digest: kind.digest(hash),
            weight: u32::try_from(weight).unwrap_or(u32::MAX),
            nesting: nesting.saturating_add(1),
            contents,
            values: values.into_boxed_slice(),
            domain,
            name: None,
        })
    }

    /// Counts one more part in the summary, with its term in the hash.
    #[inline]
    fn note(&mut self, part: &Value, term: u64) {
        let (weight, nesting, contents) = part.summary();
        self.digest = add_to_digest(self.digest, term);
        self.weight = self.weight.saturating_add(weight);
        self.nesting = self.nesting.max(nesting.saturating_add(1));
        self.contents |= contents;
    }

    /// The reverse, except that the nesting and the contents stay as upper bounds.
    #[inline]
    fn forget(&mut self, weight: u32, term: u64) {
        self.digest = add_to_digest(self.digest, term.wrapping_neg());
        self.weight = self.weight.saturating_sub(weight);
    }

    /// The same summary and domain, for other values.
    #[inline]
    pub(super) fn with_values(&self, values: Box<[Value]>) -> Items {
        Items {
            values,
            domain: self.domain.clone(),
            name: None,
            ..*self
        }
    }

    /// The set of `elements`, which are this set's and the added ones.
    pub(super) fn with_added(&self, elements: Vec<Value>, added: &[&Value]) -> Value {
        let mut items = self.with_values(elements.into_boxed_slice());
        for element in added {
            items.note(element, mix(element.digest()));
        }
        Value::of(Rc::new(items))
    }

    /// This set without the element at a position.
    pub(crate) fn without(&self, position: usize) -> Value {
        let (before, after) = (&self.values[..position], &self.values[position + 1..]);
        let mut items = self.with_values(before.iter().chain(after).cloned().collect());
        let element = &self.values[position];
        items.forget(element.weight(), mix(element.digest()));
        Value::of(Rc::new(items))
    }

    /// Puts another value at one position of a function.
    #[inline]
    fn replace(&mut self, position: usize, new: Value) {
        let key = self.keys().get(position).map(Value::digest);
        let term = |value: &Value| match key {
            Some(key) => entry_term(key, value.digest()),
            None => state_term(position, value.digest()),
        };
        let old = &self.values[position];
        self.forget(old.weight(), term(old));
        self.note(&new, term(&new));
        self.values[position] = new;
    }
}

impl Value {
    /// A hash of the whole value. It takes constant time, and is the same on every platform.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        mix(self.digest())
    }

    /// A function with another value at one position. It is copied only if it is shared.
    pub(crate) fn replaced(self, position: usize, new: Value) -> Value {
        let Some(mut items) = self.heap else {
            return self;
        };
        Rc::make_mut(&mut items).replace(position, new);
        Value::of(items)
    }

    /// The weight, the nesting and the contents.
    #[inline]
    pub(super) fn summary(&self) -> (u32, u16, u8) {
        match &self.heap {
            Some(it) if self.kind() >= Kind::Set => (it.weight, it.nesting, it.contents),
            _ => (1, 0, HAS_MODEL_VALUE * u8::from(self.kind() == Kind::Model)),
        }
    }

    #[inline]
    pub(super) fn has_model_values(&self) -> bool {
        self.summary().2 & HAS_MODEL_VALUE != 0
    }

    #[inline]
    pub(crate) fn may_be_symbolic(&self) -> bool {
        self.summary().2 & HAS_SYMBOLIC != 0
    }
}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.fingerprint());
    }
}

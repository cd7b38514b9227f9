//! Fingerprints. A collection's is a sum over its parts, computed when it is built, so an update
//! costs one term, and renaming model values needs no sorting.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Items, Repr, Value};

const BOOL: u64 = 0x243f_6a88_85a3_08d3;
const INT: u64 = 0x1319_8a2e_0370_7344;
const MODEL: u64 = 0xa409_3822_299f_31d0;
pub(super) const SET: u64 = 0x082e_fa98_ec4e_6c89;
pub(super) const FUNCTION: u64 = 0x4528_21e6_38d0_1377;
const SYMBOLIC: u64 = 0xc0ac_29b7_c97c_50dd;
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
    (product as u64 ^ (product >> 64) as u64).wrapping_add(FUNCTION)
}

#[inline]
pub(super) fn entry_term(key: u64, value: u64) -> u64 {
    mix(key.wrapping_mul(KEY).rotate_left(23).wrapping_add(value))
}

#[inline]
pub(super) fn index_hash(position: usize) -> u64 {
    INT.wrapping_add(position as u64 + 1)
}

/// What a variable adds to the fingerprint of a state.
#[inline]
pub(crate) fn state_term(variable: usize, digest: u64) -> u64 {
    entry_term(index_hash(variable), digest)
}

/// The fingerprint of a state, which is also the hash of a sequence.
#[inline]
pub(crate) fn fingerprint_of(state: &[Value]) -> u64 {
    let terms = state.iter().enumerate();
    let terms = terms.map(|(at, value)| state_term(at, value.digest()));
    terms.fold(FUNCTION, u64::wrapping_add)
}

#[inline]
fn sum_map(keys: &[Value], values: &[Value]) -> u64 {
    let terms = keys.iter().zip(values);
    let terms = terms.map(|(key, value)| entry_term(key.digest(), value.digest()));
    terms.fold(FUNCTION, u64::wrapping_add)
}

#[inline]
fn sum_set(elements: &[Value]) -> u64 {
    let terms = elements.iter().map(|element| mix(element.digest()));
    terms.fold(SET, u64::wrapping_add)
}

impl Items {
    pub(super) fn set(elements: Vec<Value>) -> Rc<Items> {
        Items::summarize(sum_set(&elements), None, elements)
    }

    pub(super) fn function(domain: Option<Rc<Items>>, values: Vec<Value>) -> Rc<Items> {
        let hash = match &domain {
            Some(domain) => sum_map(&domain.values, &values),
            None => fingerprint_of(&values),
        };
        Items::summarize(hash, domain, values)
    }

    #[inline]
    fn summarize(hash: u64, domain: Option<Rc<Items>>, values: Vec<Value>) -> Rc<Items> {
        let (mut weight, mut nesting, mut contents) = match &domain {
            Some(keys) => (u64::from(keys.weight), keys.nesting - 1, keys.contents),
            None => (1, 0, 0),
        };
        for (more, deeper, content) in values.iter().map(Value::summary) {
            weight += u64::from(more);
            nesting = nesting.max(deeper);
            contents |= content;
        }
        Rc::new(Items {
            hash,
            weight: u32::try_from(weight).unwrap_or(u32::MAX),
            nesting: nesting.saturating_add(1),
            contents,
            values: values.into_boxed_slice(),
            domain,
        })
    }

    /// This function with another value at one position.
    fn replaced(&self, position: usize, new: Value) -> Rc<Items> {
        let old = &self.values[position];
        let key = (self.keys().get(position)).map_or(index_hash(position), Value::digest);
        let hash = self.hash.wrapping_sub(entry_term(key, old.digest()));
        let (weight, nesting, contents) = new.summary();
        let mut items = Items {
            hash: hash.wrapping_add(entry_term(key, new.digest())),
            weight: (self.weight.saturating_sub(old.weight())).saturating_add(weight),
            nesting: self.nesting.max(nesting.saturating_add(1)),
            contents: self.contents | contents,
            values: self.values.clone(),
            domain: self.domain.clone(),
        };
        items.values[position] = new;
        Rc::new(items)
    }
}

impl Value {
    /// A hash of the whole value. It takes constant time, and is the same on every platform.
    pub fn fingerprint(&self) -> u64 {
        mix(self.digest())
    }

    /// The set of `elements`, which are this set's and the added ones.
    pub(super) fn with_added(&self, elements: Vec<Value>, added: &[&Value]) -> Value {
        let (weight, nesting, contents) = self.summary();
        let mut items = Items {
            hash: self.digest(),
            weight,
            nesting,
            contents,
            values: elements.into_boxed_slice(),
            domain: None,
        };
        for element in added {
            let (weight, nesting, contents) = element.summary();
            items.hash = items.hash.wrapping_add(mix(element.digest()));
            items.weight = items.weight.saturating_add(weight);
            items.nesting = items.nesting.max(nesting.saturating_add(1));
            items.contents |= contents;
        }
        Value(Repr::Set(Rc::new(items)))
    }

    /// A function with another value at one position.
    pub(crate) fn replaced(&self, position: usize, new: Value) -> Value {
        match &self.0 {
            Repr::Sequence(items) => Value(Repr::Sequence(items.replaced(position, new))),
            Repr::Map(items) => Value(Repr::Map(items.replaced(position, new))),
            _ => self.clone(),
        }
    }

    #[inline]
    pub(crate) fn digest(&self) -> u64 {
        match &self.0 {
            Repr::Unset => 0,
            Repr::Bool(truth) => BOOL.wrapping_add(u64::from(*truth)),
            Repr::Int(number) => INT.wrapping_add_signed(i64::from(*number)),
            Repr::String(name) => name.hash(),
            Repr::Model(name) => name.hash() ^ MODEL,
            Repr::Set(items) | Repr::Sequence(items) | Repr::Map(items) => items.hash,
            Repr::Symbolic(items) => items.hash ^ SYMBOLIC,
        }
    }

    /// The weight, the nesting and the contents.
    #[inline]
    pub(crate) fn summary(&self) -> (u32, u16, u8) {
        match &self.0 {
            Repr::Set(it) | Repr::Sequence(it) | Repr::Map(it) => {
                (it.weight, it.nesting, it.contents)
            }
            Repr::Symbolic(it) => (it.weight, it.nesting, it.contents | HAS_SYMBOLIC),
            Repr::Model(_) => (1, 0, HAS_MODEL_VALUE),
            _ => (1, 0, 0),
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
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.fingerprint());
    }
}

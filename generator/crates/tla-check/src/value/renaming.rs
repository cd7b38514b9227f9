//! The fingerprints that a state would have under each of many renamings of its model values.
//! A collection's follow from those of its parts, and states share most parts, so they are cached.

use std::rc::Rc;

use super::hash::{FUNCTION, SET, entry_term, index_hash, mix};
use super::{Items, Name, Repr, Value};

/// The cache holds about this many digests, and at most this many values.
const CACHED_DIGESTS: usize = 1 << 20;
const CACHED_VALUES: usize = 1 << 12;

/// The model values that a renaming moves, each with its image.
pub(crate) type Renaming = Vec<(Name, Name)>;

pub(crate) struct Renamer {
    renamings: Vec<Renaming>,
    /// A value's own digest, and its digest under each renaming.
    cache: Vec<Option<(u64, Rc<[u64]>)>>,
}

impl Renamer {
    pub(crate) fn new(renamings: Vec<Renaming>) -> Renamer {
        let slots = (CACHED_DIGESTS / renamings.len().max(1)).clamp(1, CACHED_VALUES);
        let cache = vec![None; slots];
        Renamer { renamings, cache }
    }

    /// The fingerprint of a state under each renaming.
    pub(crate) fn fingerprints(&mut self, state: &[Value]) -> Vec<u64> {
        let mut sums = vec![FUNCTION; self.renamings.len()];
        for (at, value) in state.iter().enumerate() {
            self.add(&mut sums, value, |_, it| entry_term(index_hash(at), it));
        }
        sums
    }

    /// Adds to each renaming's sum a term made of its position and the value's digest under it.
    fn add(&mut self, sums: &mut [u64], value: &Value, term: impl Fn(usize, u64) -> u64) {
        let sums = sums.iter_mut().enumerate();
        if !value.has_model_values() {
            let digest = value.digest();
            return sums.for_each(|(at, sum)| *sum = sum.wrapping_add(term(at, digest)));
        }
        for ((at, sum), &digest) in sums.zip(&*self.digests(value)) {
            *sum = sum.wrapping_add(term(at, digest));
        }
    }

    fn digests(&mut self, value: &Value) -> Rc<[u64]> {
        let slot = (value.fingerprint() % self.cache.len() as u64) as usize;
        if let Some((_, digests)) = self.cache[slot]
            .as_ref()
            .filter(|it| it.0 == value.digest())
        {
            return digests.clone();
        }
        let digests: Rc<[u64]> = match &value.0 {
            Repr::Set(items) => self.of_set(items).into(),
            Repr::Sequence(items) => self.fingerprints(&items.values).into(),
            Repr::Map(items) => self.of_map(items).into(),
            _ => (self.renamings.iter())
                .map(|it| value.renamed(it).digest())
                .collect(),
        };
        self.cache[slot] = Some((value.digest(), digests.clone()));
        digests
    }

    fn of_set(&mut self, items: &Items) -> Vec<u64> {
        let mut sums = vec![SET; self.renamings.len()];
        for element in &items.values {
            self.add(&mut sums, element, |_, it| mix(it));
        }
        sums
    }

    fn of_map(&mut self, items: &Items) -> Vec<u64> {
        let mut sums = vec![FUNCTION; self.renamings.len()];
        for (key, value) in items.keys().iter().zip(&items.values) {
            let keys = self.digests(key);
            self.add(&mut sums, value, |at, it| entry_term(keys[at], it));
        }
        sums
    }

    /// The least of a state's renamings.
    pub(crate) fn least(&self, state: &[Value]) -> Option<Vec<Value>> {
        let rename = |renaming: &Renaming| state.iter().map(|it| it.renamed(renaming)).collect();
        self.renamings.iter().map(rename).min()
    }
}

impl Value {
    fn renamed(&self, renaming: &Renaming) -> Value {
        let part = |value: &Value| value.renamed(renaming);
        match &self.0 {
            _ if !self.has_model_values() => self.clone(),
            Repr::Model(name) => {
                let pair = renaming.iter().find(|(from, _)| from.is(name));
                Value(Repr::Model(pair.map_or(name, |(_, to)| to).clone()))
            }
            Repr::Set(items) => Value::set(items.values.iter().map(part)),
            Repr::Sequence(items) => Value::sequence(items.values.iter().map(part)),
            Repr::Map(items) => {
                let keys = items.keys().iter().map(part);
                Value::function(keys.zip(items.values.iter().map(part)))
            }
            _ => self.clone(),
        }
    }
}

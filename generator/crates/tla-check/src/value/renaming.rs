//! The fingerprints that a state would have under each of many renamings of its model values.
//! A hash is a sum over parts, so those of a successor follow from its parent's and the few parts
//! in which the two differ.

use super::hash::{SEED, entry_term, fingerprint_of, mix, state_term};
use super::repr::add_to_digest;
use super::{Items, Kind, Repr, Value};

/// The cache holds about this many digests, and at most this many values.
const CACHED_DIGESTS: usize = 1 << 20;
const CACHED_VALUES: usize = 1 << 12;

/// The model values that a renaming moves, each with its image.
pub(crate) type Renaming = Vec<(Value, Value)>;

/// A row is a list of numbers, one for each renaming.
pub(crate) struct Renamer {
    renamings: Vec<Renaming>,
    /// The digests of recent values, and in `cached_rows` their digests under the renamings.
    cached: Vec<u64>,
    cached_rows: Vec<u64>,
    /// The rows that are being computed, those of inner parts last.
    stack: Vec<u64>,
    /// The own fingerprint of the latest parent, and its row.
    parent: Option<(u64, Vec<u64>)>,
}

/// Whether a part joins a sum or leaves it, as a factor.
const ADD: u64 = 1;
const REMOVE: u64 = u64::MAX;

impl Renamer {
    pub(crate) fn new(renamings: Vec<Renaming>) -> Renamer {
        let slots = (CACHED_DIGESTS / renamings.len().max(1)).clamp(1, CACHED_VALUES);
        let slots = 1 << slots.ilog2();
        Renamer {
            cached: vec![0; slots],
            cached_rows: vec![0; slots * renamings.len()],
            stack: Vec::new(),
            parent: None,
            renamings,
        }
    }

    /// The fingerprint of a state under each renaming. `parent` is any state that is much like it.
    pub(crate) fn fingerprints(&mut self, state: &[Value], parent: &[Value]) -> &[u64] {
        let fingerprint = fingerprint_of(parent);
        let known = self.parent.take().filter(|it| it.0 == fingerprint);
        let row = known.map(|it| it.1).unwrap_or_else(|| {
            self.stack.clear();
            self.push_constant(SEED);
            for (at, value) in parent.iter().enumerate() {
                self.add_item(ADD, at, value, None);
            }
            self.stack.clone()
        });
        self.stack.clone_from(&row);
        self.parent = Some((fingerprint, row));
        self.change_items(parent, state);
        &self.stack
    }

    /// The least of a state's renamings.
    pub(crate) fn least(&self, state: &[Value]) -> Option<Vec<Value>> {
        let rename = |renaming: &Renaming| state.iter().map(|it| it.renamed(renaming)).collect();
        self.renamings.iter().map(rename).min()
    }

    fn push_constant(&mut self, number: u64) {
        (self.stack).extend(std::iter::repeat_n(number, self.renamings.len()));
    }

    /// Pushes the row of a value's digests. `similar` may share most of its parts.
    #[inline]
    fn push(&mut self, value: &Value, similar: Option<&Value>) {
        let width = self.renamings.len();
        let slot = value.fingerprint() as usize & (self.cached.len() - 1);
        if !value.has_model_values() {
            self.push_constant(value.digest());
        } else if self.cached[slot] == value.digest() {
            (self.stack).extend_from_slice(&self.cached_rows[slot * width..][..width]);
        } else {
            self.push_afresh(value, similar);
            self.cached[slot] = value.digest();
            let row = &self.stack[self.stack.len() - width..];
            self.cached_rows[slot * width..][..width].copy_from_slice(row);
        }
    }

    #[inline(never)]
    fn push_afresh(&mut self, value: &Value, similar: Option<&Value>) {
        let Some(items) = value.items() else {
            let images = self.renamings.iter().map(|it| value.renamed(it).digest());
            return self.stack.extend(images);
        };
        let has_same_keys =
            |old: &Items| (items.domain.as_ref()).is_none_or(|it| old.has_domain(it));
        let similar = similar.filter(|it| {
            it.items_if(value.kind())
                .is_some_and(|it| has_same_keys(it))
        });
        match similar {
            Some(old) => self.push(old, None),
            None => self.push_constant(value.kind().digest(SEED)),
        }
        let old = similar
            .and_then(Value::items)
            .map_or(&[][..], |it| &it.values);
        self.push_constant(0);
        match value.kind() {
            Kind::Set => self.change_elements(old, &items.values),
            Kind::Sequence => self.change_items(old, &items.values),
            _ => self.change_entries(items.keys(), old, &items.values),
        }
        self.merge(add_to_digest);
    }

    /// Pops a row, and joins it to the one below.
    #[inline]
    fn merge(&mut self, join: impl Fn(u64, u64) -> u64) {
        let (width, top) = (
            self.renamings.len(),
            self.stack.len() - self.renamings.len(),
        );
        let (below, popped) = self.stack[top - width..].split_at_mut(width);
        for (number, &other) in below.iter_mut().zip(&*popped) {
            *number = join(*number, other);
        }
        self.stack.truncate(top);
    }

    /// Adds to the sums on top what it takes to go from one set to another.
    fn change_elements(&mut self, mut old: &[Value], mut new: &[Value]) {
        while let (Some(a), Some(b)) = (old.first(), new.first())
            && a == b
        {
            (old, new) = (&old[1..], &new[1..]);
        }
        while let (Some((a, old_rest)), Some((b, new_rest))) = (old.split_last(), new.split_last())
            && a == b
        {
            (old, new) = (old_rest, new_rest);
        }
        for (sign, elements) in [(REMOVE, old), (ADD, new)] {
            for element in elements {
                self.push(element, None);
                self.merge(|sum, it| sum.wrapping_add(mix(it).wrapping_mul(sign)));
            }
        }
    }

    /// The same for sequences, and for states.
    fn change_items(&mut self, old: &[Value], new: &[Value]) {
        for at in (0..old.len().max(new.len())).filter(|&at| old.get(at) != new.get(at)) {
            if let Some(item) = old.get(at) {
                self.add_item(REMOVE, at, item, None);
            }
            if let Some(item) = new.get(at) {
                self.add_item(ADD, at, item, old.get(at));
            }
        }
    }

    fn add_item(&mut self, sign: u64, at: usize, item: &Value, similar: Option<&Value>) {
        self.push(item, similar);
        self.merge(|sum, it| sum.wrapping_add(state_term(at, it).wrapping_mul(sign)));
    }

    /// The same for maps with these keys, of which the old one may be missing.
    fn change_entries(&mut self, keys: &[Value], old: &[Value], new: &[Value]) {
        for at in (0..new.len()).filter(|&at| old.get(at) != new.get(at)) {
            if let Some(value) = old.get(at) {
                self.add_entry(REMOVE, &keys[at], value, None);
            }
            self.add_entry(ADD, &keys[at], &new[at], old.get(at));
        }
    }

    fn add_entry(&mut self, sign: u64, key: &Value, value: &Value, similar: Option<&Value>) {
        self.push(key, None);
        self.push(value, similar);
        self.merge(entry_term);
        self.merge(|sum, term| sum.wrapping_add(term.wrapping_mul(sign)));
    }
}

impl Value {
    fn renamed(&self, renaming: &Renaming) -> Value {
        let part = |value: &Value| value.renamed(renaming);
        match self.repr() {
            _ if !self.has_model_values() => self.clone(),
            Repr::Model(_) => {
                let pair = renaming.iter().find(|(from, _)| from == self);
                pair.map_or(self, |(_, to)| to).clone()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Symbols;

    #[test]
    fn a_fingerprint_by_difference_is_that_of_the_renamed_state() {
        let symbols = Symbols::new();
        let [a, b, c] = ["a", "b", "c"].map(|name| symbols.model_value(name));
        let pairs = |pairs: &[(&Value, &Value)]| {
            Vec::from_iter(pairs.iter().map(|&(from, to)| (from.clone(), to.clone())))
        };
        let renamings = vec![
            pairs(&[(&a, &b), (&b, &a)]),
            pairs(&[(&a, &b), (&b, &c), (&c, &a)]),
        ];
        let mut values = vec![
            a.clone(),
            Value::from(1),
            Value::set([]),
            Value::sequence([]),
        ];
        for size in 1..=3 {
            let parts = || values.iter().rev().take(size).cloned().chain([b.clone()]);
            let keys = [a.clone(), b.clone(), c.clone()];
            let map = Value::function(keys.into_iter().zip(parts().cycle()));
            values.extend([Value::set(parts()), Value::sequence(parts()), map]);
        }
        for (old, new) in values
            .iter()
            .flat_map(|old| values.iter().map(move |new| (old, new)))
        {
            let (parent, state) = ([c.clone(), old.clone()], [c.clone(), new.clone()]);
            let renamed = |it| fingerprint_of(&state.clone().map(|value| value.renamed(it)));
            let expected: Vec<u64> = renamings.iter().map(renamed).collect();
            let mut renamer = Renamer::new(renamings.clone());
            assert_eq!(
                renamer.fingerprints(&state, &parent),
                expected,
                "{old} to {new}"
            );
        }
    }
}

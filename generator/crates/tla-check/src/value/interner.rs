//! Stores equal values once, and counts the memory that they take. The count depends on the values
//! alone, so a limit on it binds at the same point on every machine.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Items, Repr, Value};

/// What is counted for a collection or a string besides its parts, and for each part.
const HEADER_BYTES: u64 = 112;
const PART_BYTES: u64 = 16;

#[derive(Default)]
pub struct Interner {
    known: FxHashSet<Value>,
    bytes: u64,
}

impl Interner {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// An equal value, all of whose parts are shared with those kept before.
    pub fn keep(&mut self, value: &Value) -> Value {
        let is_computed = matches!(value.repr(), Repr::String(name) if name.rank().is_none());
        if value.items().is_none() && !is_computed {
            return value.clone();
        }
        if let Some(known) = self.known.get(value) {
            return known.clone();
        }
        let kept = match value.items() {
            Some(items) => Value::of(self.parts(items)),
            None => value.clone(),
        };
        // The table of strings holds each text twice.
        self.bytes += HEADER_BYTES + value.as_str().map_or(0, |text| 2 * text.len() as u64);
        self.known.insert(kept.clone());
        kept
    }

    fn parts(&mut self, items: &Items) -> Rc<Items> {
        self.bytes += PART_BYTES * items.values.len() as u64;
        let keys = items.domain.clone().map(|keys| self.keep(&Value::of(keys)));
        Rc::new(Items {
            values: items.values.iter().map(|part| self.keep(part)).collect(),
            domain: keys.and_then(|keys| keys.items().cloned()),
            name: None,
            ..*items
        })
    }
}

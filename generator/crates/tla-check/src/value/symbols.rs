//! The table of strings and model values.
//! TLC orders them by first appearance in the sources, which decides what `CHOOSE` picks.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tla_syntax::{Config, Spec};

use super::repr::Name;
use super::{Items, Kind, Value, mix};

/// A handle on a table. Clones share it, and models that share it can exchange values.
#[derive(Clone, Default)]
pub struct Symbols(Rc<RefCell<Table>>);

#[derive(Default)]
struct Table {
    by_text: FxHashMap<Box<str>, Value>,
    by_rank: Vec<Value>,
    /// The bytes of names that may still be added before the next sweep.
    room: usize,
}

/// A sweep leaves room for as many bytes as it keeps, so sweeps cost little, and for this many more.
const SPARE_BYTES: usize = 1 << 20;

impl Table {
    fn add_unranked(&mut self, text: &str) -> Value {
        self.room = match self.room.checked_sub(footprint(text)) {
            Some(room) => room,
            None => self.sweep() + SPARE_BYTES,
        };
        let name = new_string(text, UNRANKED);
        self.by_text.insert(text.into(), name.clone());
        name
    }

    /// Drops the names that only `by_text` holds, and gives the bytes of the others.
    /// Otherwise a spec that computes a string in each state would keep them all.
    #[cold]
    fn sweep(&mut self) -> usize {
        self.by_text.retain(|_, name| {
            name.heap
                .as_ref()
                .is_some_and(|it| Rc::strong_count(it) > 1)
        });
        self.by_text.keys().map(|text| footprint(text)).sum()
    }
}

/// About how many bytes a name takes in the table, which holds its text twice.
fn footprint(text: &str) -> usize {
    size_of::<(Box<str>, Value, Items, Name)>() + 2 * text.len()
}

/// Strings that no source mentions come last, in alphabetical order, so that their order does
/// not depend on which was computed first.
const UNRANKED: u32 = u32::MAX;

impl Symbols {
    pub fn new() -> Symbols {
        Symbols::default()
    }

    /// A table that orders the strings of this spec as TLC does.
    pub fn for_spec(spec: &Spec, config: &Config) -> Symbols {
        let symbols = Symbols::new();
        symbols.rank(spec, config);
        symbols
    }

    pub fn string(&self, text: &str) -> Value {
        let mut table = self.0.borrow_mut();
        let known = table.by_text.get(text).cloned();
        known.unwrap_or_else(|| table.add_unranked(text))
    }

    pub fn model_value(&self, name: &str) -> Value {
        self.string(name).to_model_value()
    }

    pub fn record<'a>(&self, fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        let fields = fields.into_iter();
        Value::function(fields.map(|(name, value)| (self.string(name), value)))
    }

    pub(crate) fn rank(&self, spec: &Spec, config: &Config) {
        let mut table = self.0.borrow_mut();
        for text in config.strings.iter().chain(&spec.strings) {
            if !table.by_text.contains_key(text.as_str()) {
                let name = new_string(text, table.by_rank.len() as u32);
                table.by_text.insert(text.as_str().into(), name.clone());
                table.by_rank.push(name);
            }
        }
    }

    pub(super) fn ranked(&self) -> Vec<Value> {
        self.0.borrow().by_rank.clone()
    }
}

fn new_string(text: &str, rank: u32) -> Value {
    let step = |hash: u64, byte| mix(hash.wrapping_add(u64::from(byte) + 1));
    let family = match text.as_bytes() {
        [family, b'_', _, ..] => *family,
        _ => 0,
    };
    Value::of(Rc::new(Items {
        digest: Kind::String.digest(text.bytes().fold(0xbe54_66cf_34e9_0c6c, step)),
        name: Some(Rc::new(Name {
            rank,
            family,
            text: text.into(),
        })),
        ..Items::default()
    }))
}

impl Name {
    #[inline]
    pub(super) fn rank(&self) -> Option<u32> {
        Some(self.rank).filter(|&rank| rank != UNRANKED)
    }

    #[inline]
    pub(super) fn order(&self, other: &Name) -> Ordering {
        (self.rank.cmp(&other.rank)).then_with(|| self.text.cmp(&other.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_computed_string_lasts_only_while_a_value_holds_it() {
        let symbols = Symbols::new();
        let held = symbols.string("held");
        for number in 0..100_000 {
            symbols.string(&number.to_string());
        }
        assert!(symbols.0.borrow().by_text.len() < 20_000);
        assert!(
            symbols
                .0
                .borrow()
                .by_text
                .contains_key(held.as_str().unwrap())
        );
    }
}

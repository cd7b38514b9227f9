//! Scopes: a chain of frames on the Rust stack, so binding a name allocates nothing.
//! Arguments are passed by name, as in TLC, and cached while the state that they read stands.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;

use crate::compile::{Node, Place};
use crate::value::Value;

#[derive(Clone, Copy)]
pub(crate) struct Env<'a> {
    values: &'a [Value],
    slots: &'a [Slot<'a>],
    parent: Option<&'a Env<'a>>,
}

pub(crate) enum Slot<'a> {
    Value(&'a Value),
    /// An expression, with its scope; for a `LET` name that is the slot's own frame.
    Lazy(&'a Node, Option<&'a Env<'a>>, Cache),
    /// A parameter that is passed on: another slot, and the frame that holds it.
    Alias(&'a Slot<'a>, &'a Env<'a>),
    /// A recursive function as its own body sees it, with the points computed so far.
    Recursion(&'a Node, &'a Memo),
}

/// The values of an expression, each with the stamp of the state in which it was computed.
/// Few expressions have more than one, and the first never moves, so it can be lent.
#[derive(Default)]
pub(crate) struct Cache {
    first: OnceCell<(u64, Value)>,
    later: Cell<Option<Box<(u64, Value)>>>,
    uses: Cell<u32>,
    /// While it has no value: a stamp, and the fingerprint of the expression with its inputs then.
    pub(super) key: Cell<(u64, u64)>,
}

/// By the stamp, the number of keys, and the key or the tuple of them.
pub(crate) type Memo = RefCell<FxHashMap<(u64, usize, Value), Value>>;

impl Cache {
    #[inline]
    pub(super) fn of(stamp: u64, value: Value) -> Cache {
        Cache {
            first: OnceCell::from((stamp, value)),
            later: Cell::new(None),
            uses: Cell::new(0),
            key: Cell::default(),
        }
    }

    #[inline]
    pub(super) fn first(&self, stamp: u64) -> Option<&Value> {
        self.first
            .get()
            .filter(|entry| entry.0 == stamp)
            .map(|entry| &entry.1)
    }

    #[inline]
    pub(super) fn later(&self, stamp: u64) -> Option<Value> {
        let entry = self.later.take()?;
        let value = (entry.0 == stamp).then(|| entry.1.clone());
        self.later.set(Some(entry));
        value
    }

    #[inline]
    pub(super) fn put(&self, stamp: u64, value: Value) {
        if let Err(entry) = self.first.set((stamp, value)) {
            self.later.set(Some(Box::new(entry)));
        }
    }

    /// How often the expression has been used without being computed, this time included.
    pub(super) fn count_use(&self) -> u32 {
        self.uses.set(self.uses.get().saturating_add(1));
        self.uses.get()
    }
}

impl<'a> Env<'a> {
    pub(crate) const ROOT: Env<'a> = Env {
        values: &[],
        slots: &[],
        parent: None,
    };

    #[inline]
    pub(crate) fn bind(&'a self, values: &'a [Value]) -> Env<'a> {
        Env {
            values,
            slots: &[],
            parent: Some(self),
        }
    }

    #[inline]
    pub(crate) fn with_slots(&'a self, slots: &'a [Slot<'a>]) -> Env<'a> {
        Env {
            values: &[],
            slots,
            parent: Some(self),
        }
    }

    /// The scope of a call. One without arguments has no frame of its own.
    #[inline]
    pub(crate) fn with_arguments(&'a self, slots: &'a [Slot<'a>]) -> Env<'a> {
        if slots.is_empty() {
            *self
        } else {
            self.with_slots(slots)
        }
    }

    #[inline]
    pub(crate) fn up(&'a self, mut frames: u32) -> &'a Env<'a> {
        // A counted loop would be unrolled, in each of the many places where this is inlined.
        let mut env = self;
        while frames > 0
            && let Some(parent) = env.parent
        {
            (env, frames) = (parent, frames - 1);
        }
        env
    }

    #[inline]
    pub(super) fn value(&'a self, place: Place) -> &'a Value {
        &self.up(place.up).values[place.index as usize]
    }

    /// A slot that is not an alias, and the frame that holds it.
    #[inline]
    pub(super) fn slot(&'a self, place: Place) -> (&'a Slot<'a>, &'a Env<'a>) {
        let frame = self.up(place.up);
        match &frame.slots[place.index as usize] {
            Slot::Alias(slot, frame) => (slot, frame),
            slot => (slot, frame),
        }
    }

    #[inline]
    pub(super) fn alias(&'a self, place: Place) -> Slot<'a> {
        match self.slot(place) {
            (Slot::Value(value), _) => Slot::Value(value),
            (slot, frame) => Slot::Alias(slot, frame),
        }
    }

    /// The expression in a slot and its scope, unless the slot holds a value.
    #[inline]
    pub(crate) fn expression(&'a self, place: Place) -> Option<(&'a Node, &'a Env<'a>)> {
        match self.slot(place) {
            (Slot::Value(_) | Slot::Alias(..), _) => None,
            (Slot::Lazy(node, scope, _), frame) => Some((node, scope.unwrap_or(frame))),
            (Slot::Recursion(node, _), frame) => Some((node, frame)),
        }
    }
}

//! Scopes: a chain of frames on the Rust stack, so binding a name allocates nothing.
//! Arguments are passed by name, as in TLC, and cached while the state that they read stands.

use std::cell::RefCell;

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
    /// A recursive function as its own body sees it, with the points computed so far.
    Recursion(&'a Node, &'a Memo),
}

/// A value, and the stamp of the state in which it was computed.
pub(crate) struct Cache(RefCell<(u64, Value)>);

pub(crate) type Memo = RefCell<FxHashMap<(u64, Value), Value>>;

impl Cache {
    pub(crate) fn empty() -> Cache {
        Cache(RefCell::new((0, Value::UNSET)))
    }

    #[inline]
    pub(super) fn get(&self, stamp: u64) -> Option<Value> {
        let entry = self.0.borrow();
        (entry.0 == stamp).then(|| entry.1.clone())
    }

    #[inline]
    pub(super) fn put(&self, stamp: u64, value: Value) {
        *self.0.borrow_mut() = (stamp, value);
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
    pub(crate) fn up(&'a self, frames: u32) -> &'a Env<'a> {
        (0..frames).fold(self, |env, _| env.parent.unwrap_or(env))
    }

    #[inline]
    pub(super) fn value(&'a self, place: Place) -> &'a Value {
        &self.up(place.up).values[place.index as usize]
    }

    /// A slot, and the frame that holds it.
    #[inline]
    pub(super) fn slot(&'a self, place: Place) -> (&'a Slot<'a>, &'a Env<'a>) {
        let frame = self.up(place.up);
        (&frame.slots[place.index as usize], frame)
    }

    /// The expression in a slot and its scope, unless the slot holds a value.
    #[inline]
    pub(crate) fn expression(&'a self, place: Place) -> Option<(&'a Node, &'a Env<'a>)> {
        match self.slot(place) {
            (Slot::Value(_), _) => None,
            (Slot::Lazy(node, scope, _), frame) => Some((node, scope.unwrap_or(frame))),
            (Slot::Recursion(node, _), frame) => Some((node, frame)),
        }
    }
}

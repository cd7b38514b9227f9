//! What a model keeps between evaluations: its clock, its registers and the search's counts.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use tla_syntax::Span;

use super::room::Room;
use crate::value::Value;

/// What outlasts one evaluation.
#[derive(Default)]
pub(crate) struct Runtime {
    /// The source of stamps, which tell whether a cached argument is still valid.
    clock: Cell<u64>,
    /// How many values the expressions have room to remember.
    pub(super) remembered: Cell<usize>,
    /// A constant that finds no room here is computed again whenever it is needed.
    pub(crate) constants: Room,
    pub(crate) registers: Registers,
    /// The output of `Print`.
    pub(crate) printed: RefCell<Vec<String>>,
}

impl Runtime {
    /// Stamps are even, so that the odd ones can stand for the primed view.
    #[inline]
    pub(super) fn tick(&self) -> u64 {
        self.clock.set(self.clock.get() + 2);
        self.clock.get()
    }
}

#[derive(Default)]
pub(crate) struct Registers {
    pub(crate) values: RefCell<BTreeMap<Value, Value>>,
    pub(crate) room: Room,
    pub(super) cached: RefCell<BTreeMap<(Span, Value), Value>>,
    /// Absent unless an exhaustive search keeps them up to date.
    pub(crate) counts: Cell<Option<Counts>>,
    /// Whether the spec has called `TLCSet("exit", TRUE)`.
    pub(crate) wants_exit: Cell<bool>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) generated: u64,
    pub(crate) distinct: u64,
    pub(crate) queue: u64,
    pub(crate) diameter: u64,
}

impl Counts {
    /// No clock may affect a result, so no time passes.
    pub(super) fn fields(self) -> [(&'static str, Value); 5] {
        let Counts {
            generated,
            distinct,
            queue,
            diameter,
        } = self;
        let fields = [
            ("generated", generated),
            ("distinct", distinct),
            ("queue", queue),
            ("diameter", diameter.max(1)),
            ("duration", 0),
        ];
        fields.map(|(name, count)| (name, Value::from(i32::try_from(count).unwrap_or(i32::MAX))))
    }
}

//! The evaluator. A machine reads one state and builds the next, within a budget of steps.
//! Its methods are spread over these modules by the kind of expression that they handle.

mod actions;
mod arithmetic;
mod binders;
mod closure;
mod collections;
mod conjuncts;
mod elements;
mod env;
mod expressions;
mod forms;
mod functions;
mod graphs;
mod membership;
mod memory;
mod next;
mod operands;
mod peek;
mod points;
mod question;
mod registers;
mod room;
mod scopes;
mod sequences;
mod sets;
mod sieve;
mod specialize;
mod symbolic;
mod tools;
mod watched;

use std::cell::{Cell, RefCell};

use tla_syntax::{Level, Span};

pub(crate) use actions::Sink;
pub(crate) use closure::{Closure, Scopes};
pub(crate) use env::{Cache, Env, Slot};
pub(crate) use registers::Counts;
pub(crate) use specialize::Specializer;

use crate::compile::memo::ALLOCATION_WORTH;
use crate::compile::{Node, Program};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_DEPTH, MAX_ELEMENTS, MAX_NESTING, MAX_WEIGHT};
use crate::value::Value;

/// What outlasts one evaluation.
#[derive(Default)]
pub(crate) struct Runtime {
    /// The source of stamps, which tell whether a cached argument is still valid.
    clock: Cell<u64>,
    /// How many values the expressions have room to remember.
    remembered: Cell<usize>,
    /// A constant that finds no room here is computed again whenever it is needed.
    pub(crate) constants: room::Room,
    pub(crate) registers: registers::Registers,
    /// The output of `Print`.
    pub(crate) printed: RefCell<Vec<String>>,
}

pub(crate) struct Machine<'a> {
    program: &'a Program,
    runtime: &'a Runtime,
    current: &'a [Value],
    /// The values in `current` of the variables of instances, by their numbers, if they are known.
    mapped: &'a [Value],
    next: next::NextState,
    /// Whether variables are read from `next`: under a prime, and while initial states are built.
    primed: bool,
    goal: Goal,
    pub(crate) steps: u64,
    /// How many of the steps spent were not taken, since their results were remembered, less the
    /// work that costs no step.
    saved: i64,
    depth: u32,
    /// The stamp of `current`.
    epoch: u64,
    /// The stamp of `current` and `next` together.
    version: u64,
    /// The position of `current` in its behaviour, from 1; 0 if there is no state yet.
    pub(crate) level: u32,
    /// How many random choices have been made.
    draws: u64,
    blame: Blame,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Value,
    Initial,
    Successors,
    /// An `ENABLED`, with the instantiated module that holds it, if any does.
    Enabled(Option<u32>),
}

/// The false conjunct on the branch that has come furthest.
#[derive(Clone, Copy, Default)]
struct Blame {
    /// Whether anyone will ask, so that a false guard must be looked into.
    is_wanted: bool,
    /// The conjuncts that hold on the branch at hand.
    passed: u32,
    /// The conjunct that was false last.
    latest: Span,
    furthest: Option<(u32, Span)>,
}

impl Runtime {
    /// Stamps are even, so that the odd ones can stand for the primed view.
    #[inline]
    fn tick(&self) -> u64 {
        self.clock.set(self.clock.get() + 2);
        self.clock.get()
    }
}

impl<'a> Machine<'a> {
    pub(crate) fn new(
        program: &'a Program,
        runtime: &'a Runtime,
        current: &'a [Value],
        steps: u64,
    ) -> Machine<'a> {
        Machine {
            program,
            runtime,
            current,
            mapped: &[],
            next: next::NextState::default(),
            primed: false,
            goal: Goal::Value,
            steps,
            saved: 0,
            depth: 0,
            epoch: runtime.tick(),
            version: runtime.tick(),
            level: 0,
            draws: 0,
            blame: Blame::default(),
        }
    }

    pub(crate) fn set_next(&mut self, next: &[Value]) {
        self.next = next::NextState::given(next);
        self.version = self.runtime.tick();
    }

    /// The value of a variable, in the state from which variables are read.
    #[inline(always)]
    fn read(&self, variable: u32) -> Option<&Value> {
        match self.primed {
            true => self.next.get(variable),
            false => self.current.get(variable as usize),
        }
    }

    /// What must be unchanged for a cached value of this level to be used again.
    #[inline]
    fn stamp(&self, level: Level) -> u64 {
        match level {
            Level::Constant => 1,
            Level::State if !self.primed => self.epoch,
            _ => self.version + u64::from(self.primed),
        }
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<()> {
        match self.steps.checked_sub(steps as u64) {
            Some(left) => {
                self.steps = left;
                Ok(())
            }
            None => Err(self.out_of_steps()),
        }
    }

    #[cold]
    fn out_of_steps(&mut self) -> Error {
        self.steps = 0;
        Error::new(ErrorKind::OutOfSteps)
    }

    /// Runs one step of the evaluation of a node, and places any error that has no place yet.
    #[inline(always)]
    fn step<T>(&mut self, node: &Node, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.steps == 0 || self.depth == MAX_DEPTH {
            return Err(self.exhausted().at(node.span));
        }
        self.steps -= 1;
        self.depth += 1;
        let result = crate::stack::at_depth(self.depth, || work(self));
        self.depth -= 1;
        result.map_err(|error| error.at(node.span))
    }

    #[cold]
    fn exhausted(&mut self) -> Error {
        if self.steps == 0 {
            return self.out_of_steps();
        }
        Error::new(ErrorKind::RecursionTooDeep)
            .with_hint("a recursion may never reach its base case")
    }

    /// Pays for a collection that has just been built, and holds it to the limits.
    #[inline]
    fn built(&mut self, value: Value) -> Result<Value> {
        if let Some(items) = value.items() {
            self.spend(items.values.len())?;
            self.saved -= ALLOCATION_WORTH;
            if items.values.len() > MAX_ELEMENTS || items.weight > MAX_WEIGHT {
                return Err(Error::new(ErrorKind::ValueTooLarge));
            }
            if items.nesting > MAX_NESTING {
                return Err(Error::new(ErrorKind::ValueTooDeep));
            }
        }
        Ok(value)
    }
}

fn check_count(elements: u64) -> Result<()> {
    if elements > MAX_ELEMENTS as u64 {
        Err(Error::new(ErrorKind::ValueTooLarge))
    } else {
        Ok(())
    }
}

/// The parts of a collection in the making, held to the limits as they come.
#[derive(Default)]
struct Parts {
    values: Vec<Value>,
    weight: u64,
}

impl Parts {
    fn for_about(count: u64) -> Parts {
        Parts {
            values: Vec::with_capacity(count.min(1024) as usize),
            weight: 0,
        }
    }

    #[inline]
    fn push(&mut self, value: Value) -> Result<()> {
        self.weight += u64::from(value.weight());
        if self.weight > u64::from(MAX_WEIGHT) {
            return Err(Error::new(ErrorKind::ValueTooLarge));
        }
        self.values.push(value);
        Ok(())
    }
}

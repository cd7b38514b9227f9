//! The state of one evaluation, and how it pays for its steps.

use tla_syntax::{Level, Span};

use super::Runtime;
use super::next::NextState;
use crate::compile::memo::ALLOCATION_WORTH;
use crate::compile::{Node, Program};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_DEPTH, MAX_ELEMENTS, MAX_NESTING, MAX_WEIGHT};
use crate::value::Value;

pub(crate) struct Machine<'a> {
    pub(super) program: &'a Program,
    pub(super) runtime: &'a Runtime,
    pub(super) current: &'a [Value],
    /// The values in `current` of the variables of instances, by their numbers, if they are known.
    pub(super) mapped: &'a [Value],
    pub(super) next: NextState,
    /// Whether variables are read from `next`: under a prime, and while initial states are built.
    pub(super) primed: bool,
    pub(super) goal: Goal,
    pub(crate) steps: u64,
    /// How many of the steps spent were not taken, since their results were remembered, less the
    /// work that costs no step.
    pub(super) saved: i64,
    pub(super) depth: u32,
    /// The stamp of `current`.
    pub(super) epoch: u64,
    /// The stamp of `current` and `next` together.
    pub(super) version: u64,
    /// The position of `current` in its behaviour, from 1; 0 if there is no state yet.
    pub(crate) level: u32,
    /// How many random choices have been made.
    pub(super) draws: u64,
    pub(super) blame: Blame,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Value,
    Initial,
    Successors,
    /// An `ENABLED`, with the instantiated module that holds it, if any does.
    Enabled(Option<u32>),
}

/// The false conjunct on the branch that has come furthest.
#[derive(Clone, Copy, Default)]
pub(super) struct Blame {
    /// Whether anyone will ask, so that a false guard must be looked into.
    pub(super) is_wanted: bool,
    /// The conjuncts that hold on the branch at hand.
    pub(super) passed: u32,
    /// The conjunct that was false last.
    pub(super) latest: Span,
    pub(super) furthest: Option<(u32, Span)>,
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
            next: NextState::default(),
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
        self.next = NextState::given(next);
        self.version = self.runtime.tick();
    }

    /// The value of a variable, in the state from which variables are read.
    #[inline(always)]
    pub(super) fn read(&self, variable: u32) -> Option<&Value> {
        match self.primed {
            true => self.next.get(variable),
            false => self.current.get(variable as usize),
        }
    }

    /// What must be unchanged for a cached value of this level to be used again.
    #[inline]
    pub(super) fn stamp(&self, level: Level) -> u64 {
        match level {
            Level::Constant => 1,
            Level::State if !self.primed => self.epoch,
            _ => self.version + u64::from(self.primed),
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<()> {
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
    pub(super) fn step<T>(
        &mut self,
        node: &Node,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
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
    pub(super) fn built(&mut self, value: Value) -> Result<Value> {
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

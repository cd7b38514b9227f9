//! What is seen of a watched evaluation: which conditions held, and what each expression gave.

use std::cell::{Cell, RefCell};

use tla_syntax::Span;

use crate::value::Value;

/// What to watch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    /// The conditions, with nothing evaluated that an unwatched evaluation would skip.
    Branches,
    Conditions,
    ConditionsAndValues,
}

/// A watched expression.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A formula that is neither a conjunction nor a disjunction.
    Condition,
    Junction,
    /// The guards that follow one another in an action, taken together.
    Guards,
    Value,
    /// A conjunct that gives variables their next values. It is seen as `TRUE` when it is reached.
    Assignment,
}

/// One evaluation of a point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sighting {
    /// The position among [`Watcher::points`].
    pub point: u32,
    pub value: Value,
    /// Tells apart the ways of getting that value: how close two compared integers were, or which
    /// operands of a junction held.
    pub detail: u32,
}

/// Gives the value that an evaluation is to have in place of its own, if any.
type Replacement = Box<dyn Fn(&Sighting) -> Option<Value>>;

/// What has been seen of one model's evaluation.
#[derive(Default)]
pub struct Watcher {
    pub(super) points: RefCell<Vec<Point>>,
    pub(crate) sightings: RefCell<Vec<Sighting>>,
    pub(crate) replacement: RefCell<Option<Replacement>>,
    /// Whether the operands that a junction does not need are evaluated all the same.
    pub(crate) looks_ahead: bool,
    /// Whether the operands that a junction did not need are seen too.
    pub(crate) sees_ahead: bool,
    /// Set while an operand is evaluated that its junction did not need.
    pub(crate) is_looking_ahead: Cell<bool>,
}

impl Watcher {
    pub fn points(&self) -> Vec<Point> {
        self.points.borrow().clone()
    }

    /// What was seen since the last call, in the order in which the evaluations ended.
    pub fn take(&self) -> Vec<Sighting> {
        self.sightings.take()
    }

    /// Changes what evaluations give, from now on.
    pub fn replace(&self, replacement: Option<Replacement>) {
        self.replacement.replace(replacement);
    }
}

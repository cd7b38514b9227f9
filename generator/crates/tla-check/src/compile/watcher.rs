//! What is seen of a watched evaluation: which conditions held, and what each expression gave.

use std::cell::{Cell, RefCell};

use tla_syntax::Span;

use crate::value::Value;

/// What to watch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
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
    /// An `UNCHANGED` of an action. It is seen as `TRUE` when it is reached.
    Unchanged,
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

/// What has been seen of one model's evaluation.
#[derive(Default)]
pub struct Watcher {
    pub(super) points: RefCell<Vec<Point>>,
    pub(crate) sightings: RefCell<Vec<Sighting>>,
    pub(crate) replacement: RefCell<Option<(Sighting, Value)>>,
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

    /// From now on, an evaluation that would be this sighting gives the other value instead.
    pub fn replace(&self, replacement: Option<(Sighting, Value)>) {
        self.replacement.replace(replacement);
    }
}

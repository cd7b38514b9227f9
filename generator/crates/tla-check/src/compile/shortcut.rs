//! The commonest expressions, flattened: paths such as `log[p][i].term`, and
//! comparisons of them. Following one visits no other node.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::Place;
use crate::error::Result;
use crate::value::Value;

#[derive(Clone)]
pub(crate) enum Shortcut {
    None,
    Path(Rc<Path>),
    /// The node is this test.
    Test(Rc<Test>),
    /// The node is a conjunction that starts with these.
    Tests(Rc<[Test]>),
}

/// Where a value may be at hand.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Source {
    Value(Value),
    Variable(u32),
    Bound(Place),
    Slot(Place),
    Mapped(u32),
    Hoisted(Rc<OnceCell<Result<Value>>>),
    Path(Rc<Path>),
}

/// A part of a value.
#[derive(Clone)]
pub(crate) struct Path {
    pub(crate) whole: Source,
    pub(crate) legs: Box<[Leg]>,
}

#[derive(Clone)]
pub(crate) struct Leg {
    /// Absent for the `Head` of a sequence.
    pub(crate) key: Option<Source>,
    /// Where the key was last found.
    pub(crate) position: Cell<u32>,
}

#[derive(Clone)]
pub(crate) struct Test {
    pub(crate) left: Path,
    pub(crate) right: Source,
    pub(crate) comparison: Comparison,
    pub(crate) is_negated: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    Less,
    AtMost,
    In,
}

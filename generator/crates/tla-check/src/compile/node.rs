//! The compiled form of an expression: names are slots, library operators are native, and
//! constant parts are marked to be computed once.

use std::cell::OnceCell;
use std::rc::Rc;

use tla_syntax::{Level, Span};

use super::shortcut::Shortcut;
use super::{Native, NodeCache, Place, Watcher};
use crate::error::{Error, Result};
use crate::value::{Items, Value};

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) op: Op,
    pub(crate) args: Rc<[Node]>,
    pub(crate) span: Span,
    /// The highest level that any argument in the spec can give this expression.
    pub(crate) level: Level,
    /// The level when every parameter is a constant.
    pub(crate) own_level: Level,
    pub(crate) shape: Shape,
    pub(crate) shortcut: Shortcut,
    pub(crate) cache: NodeCache,
}

/// Whether an expression is better taken apart than computed whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    #[default]
    Plain,
    /// A function constructor, which can be applied at one point.
    Function,
    /// A recursive function, which is always applied point by point.
    Recursive,
    /// A set that may be huge or infinite, such as `SUBSET S` or `Nat`.
    Set,
    /// A set of such sets.
    Family,
}

/// For each bound of a binder, the length of its tuple pattern if it has one.
/// The binder's arguments are its domains and then its body.
pub(crate) type Patterns = Box<[Option<u32>]>;

#[derive(Clone)]
pub(crate) struct Call {
    /// The index among the program's definitions.
    pub(crate) definition: u32,
    /// For an operator made by `LET`: how many frames up its scope is.
    pub(crate) up: Option<u32>,
    /// A part of the definition's body that stands in for the whole.
    pub(crate) part: Option<Rc<Node>>,
}

/// The tag is a byte of its own, which is quicker to dispatch on.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Op {
    Value(Value),
    Variable(u32),
    /// A bound name, which always has a value.
    Bound(Place),
    /// A parameter or a `LET` name, evaluated when it is needed.
    Slot(Place),
    /// An operator parameter, applied to the arguments.
    CallSlot(Place),
    Call(Call),
    Lambda,
    /// The arguments are the definitions without parameters, then the body.
    Let,
    /// A closed constant expression.
    Hoisted(Rc<OnceCell<Result<Value>>>),
    /// A variable of an instantiated module, as the expression that replaces it. An `ENABLED`
    /// inside that module treats it as a variable of its own, with this index.
    Mapped {
        variable: u32,
        module: u32,
    },
    /// The entries that the configuration gives to a constant operator.
    Table(Value),
    Fault(Error),
    Native(Native),
    /// Its argument, as the point with this number.
    Watched(u32, Rc<Watcher>),

    And,
    Or,
    /// An `Or` of conjunctions that each start by comparing the same path with a value, as
    /// `pc[p] = "label"` does. It lists those values. Only the specialiser makes one.
    Switch(Rc<[Value]>),
    Not,
    Implies,
    Equivalent,
    If,
    /// Guards and values in turn, then the value of `OTHER` if there is one.
    Case,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Subseteq,
    Forall(Patterns),
    Exists(Patterns),
    Choose(Patterns),

    Set,
    Filter(Patterns),
    Map(Patterns),
    Union,
    Intersect,
    Difference,
    BigUnion,
    PowerSet,
    Product,
    FunctionSet,
    RecordSet(Rc<Items>),
    Range,
    Sequences,
    Infinite(Universe),

    Tuple,
    /// The arguments are in the order of the field names.
    Record(Rc<Items>),
    Function(Patterns),
    /// A function in a frame whose one slot is the function itself.
    Recursive,
    Apply,
    Domain,
    /// The function, then its updates.
    Except,
    /// The path, then the new value, in a frame that binds `@`.
    Update,

    Prime,
    Unchanged,
    /// Its argument, which is a tuple of these variables, as bits. Only the specialiser makes one.
    Variables(u64),
    /// With the module that holds it, unless that is the root.
    Enabled(Option<u32>),
    BoxAction,
    AngleAction,

    /// The arguments are `ENABLED <<A>>_v` and `<<A>>_v`.
    Fair(Fairness),
    Always,
    Eventually,
    LeadsTo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Universe {
    Nat,
    Int,
    Strings,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fairness {
    /// Taken again and again, unless it is disabled again and again.
    Weak,
    /// Taken again and again, unless it is disabled from some point on.
    Strong,
}

impl Node {
    pub(crate) fn constant(value: Value, span: Span) -> Node {
        Node {
            op: Op::Value(value),
            args: Rc::default(),
            span,
            level: Level::Constant,
            own_level: Level::Constant,
            shape: Shape::Plain,
            shortcut: Shortcut::None,
            cache: NodeCache::default(),
        }
    }

    /// A node with this one's place and levels.
    pub(crate) fn like(&self, op: Op, args: impl Into<Rc<[Node]>>) -> Node {
        let args = args.into();
        Node {
            shortcut: Shortcut::of(&op, &args),
            op,
            args,
            cache: NodeCache::default(),
            ..*self
        }
    }

    /// The last argument: the body of a binder, a `LET` or a wrapper.
    #[inline]
    pub(crate) fn body(&self) -> &Node {
        &self.args[self.args.len() - 1]
    }

    /// All arguments but the last: the domains of a binder, or the definitions of a `LET`.
    #[inline]
    pub(crate) fn heads(&self) -> &[Node] {
        &self.args[..self.args.len() - 1]
    }

    /// Whether the argument at this position is evaluated inside a frame that this node makes.
    pub(crate) fn has_frame_at(&self, position: usize) -> bool {
        use Op::*;
        match self.op {
            Let | Lambda | Recursive => true,
            Forall(_) | Exists(_) | Choose(_) | Filter(_) | Map(_) | Function(_) | Update => {
                position + 1 == self.args.len()
            }
            _ => false,
        }
    }

    /// Whether this is a constant that is written as one name. TLC takes such a one for its value.
    pub(crate) fn is_constant_name(&self) -> bool {
        match self.op {
            Op::Hoisted(_) => self.body().is_constant_name(),
            Op::Value(_) | Op::Call(_) => self.args.is_empty() && self.level == Level::Constant,
            _ => false,
        }
    }

    /// This node with another body.
    pub(crate) fn with_body(&self, body: Node) -> Node {
        let args: Vec<Node> = self.heads().iter().cloned().chain([body]).collect();
        self.like(self.op.clone(), args)
    }
}

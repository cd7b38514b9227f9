//! Turns a resolved spec and its configuration into a program.
//! What cannot be evaluated compiles to a fault, which matters only if it is reached.

mod compiler;
mod expression;
mod facts;
mod flatten;
mod frames;
mod inputs;
mod library;
mod locals;
mod meanings;
pub(crate) mod memo;
mod native;
mod node;
mod program;
pub(crate) mod shortcut;
mod watch;
mod watcher;

pub(crate) use frames::Place;
pub(crate) use meanings::{no_value, undefined};
pub(crate) use memo::{Inputs, NodeCache};
pub(crate) use native::{Arithmetic, Collection, Edges, Fold, Graph, Native, Sequence, Tool};
pub use node::Fairness;
pub(crate) use node::{Call, Node, Op, Patterns, Shape, Universe};
pub use program::Operator;
pub(crate) use program::Program;
pub(crate) use watch::watch;
pub use watcher::{Point, Role, Sighting, Watch, Watcher};

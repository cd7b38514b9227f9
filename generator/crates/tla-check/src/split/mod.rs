//! Takes formulas apart. Each part keeps the calls, `LET`s and quantifiers that it stood in.

mod actions;
mod specification;

use std::rc::Rc;

use crate::compile::{Call, Node, Op};
pub use actions::Action;
pub(crate) use actions::actions;
pub(crate) use specification::{Behaviours, specification};

/// Definitions are followed this deep at most, which ends a recursion.
const MAX_CALLS: usize = 64;

/// A call that runs only a part of its definition.
fn call_of_part(node: &Node, call: &Call, part: Node) -> Node {
    let part = Some(Rc::new(part));
    node.like(Op::Call(Call { part, ..*call }), node.args.clone())
}

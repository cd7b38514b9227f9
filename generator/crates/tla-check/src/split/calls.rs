//! How a formula is followed into the definitions that it calls.

use std::rc::Rc;

use crate::compile::{Call, Node, Op};

/// Definitions are followed this deep at most, which ends a recursion.
pub(super) const MAX_CALLS: usize = 64;

/// A call that runs only a part of its definition.
pub(super) fn call_of_part(node: &Node, call: &Call, part: Node) -> Node {
    let part = Some(Rc::new(part));
    node.like(Op::Call(Call { part, ..*call }), node.args.clone())
}

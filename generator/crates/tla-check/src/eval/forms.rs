//! The forms of expression that the specialiser looks for, and those that it makes of them.

use tla_syntax::Level;

use crate::compile::{Native, Node, Op, Place, Sequence};
use crate::value::Value;

/// The most nodes of an expression that is copied to each use of its name.
const MAX_PATH: usize = 9;
/// So many disjuncts in a row that test the same path become a switch.
const FEWEST_CASES: usize = 3;

/// Whether an expression is a name, or picks a part of one, as `Head(queue[p]).sender` does.
pub(super) fn is_path(node: &Node) -> bool {
    match node.op {
        Op::Value(_) | Op::Variable(_) | Op::Bound(_) | Op::Slot(_) => true,
        Op::Apply | Op::Native(Native::Sequence(Sequence::Head)) => node.args.iter().all(is_path),
        _ => false,
    }
}

/// Whether an expression costs next to nothing to evaluate again: it is a name, or a short path
/// through values that are at hand.
pub(super) fn is_plain(node: &Node) -> bool {
    fn cost(node: &Node) -> usize {
        match node.op {
            Op::Slot(_) => MAX_PATH,
            _ => 1 + node.args.iter().map(cost).sum::<usize>(),
        }
    }
    is_path(node) && cost(node) <= MAX_PATH
}

/// A plain expression, with the frames that it refers to at other distances.
pub(super) fn moved(node: &Node, distance: &impl Fn(u32) -> u32) -> Node {
    let far = |Place { up, index }| Place {
        up: distance(up),
        index,
    };
    let op = match &node.op {
        Op::Bound(place) => Op::Bound(far(*place)),
        Op::Slot(place) => Op::Slot(far(*place)),
        op => op.clone(),
    };
    let args: Vec<Node> = node.args.iter().map(|it| moved(it, distance)).collect();
    node.like(op, args)
}

/// A conjunction or disjunction, into which those of its parts that are actions of the same kind
/// are merged. Any other part stays whole, so that its value can be remembered.
pub(super) fn junction(node: &Node, op: Op, parts: Vec<Node>) -> Node {
    let mut flat = Vec::with_capacity(parts.len());
    for part in parts {
        match (&op, &part.op) {
            (Op::And, Op::And) | (Op::Or, Op::Or | Op::Switch(_))
                if part.level == Level::Action =>
            {
                flat.extend_from_slice(&part.args);
            }
            _ => flat.push(part),
        }
    }
    if matches!(op, Op::And) || node.level != Level::Action {
        return node.like(op, flat);
    }
    let test_alike = |a: &Node, b: &Node| {
        subject(a)
            .zip(subject(b))
            .is_some_and(|(a, b)| is_same_path(a.0, b.0))
    };
    let group = |run: &[Node]| match run.len() >= FEWEST_CASES {
        true => vec![
            node.like(
                Op::Switch(
                    run.iter()
                        .filter_map(|it| Some(subject(it)?.1.clone()))
                        .collect(),
                ),
                run,
            ),
        ],
        false => run.to_vec(),
    };
    node.like(
        op,
        flat.chunk_by(test_alike)
            .flat_map(group)
            .collect::<Vec<_>>(),
    )
}

/// The operand of an `UNCHANGED`, marked if it only lists variables.
pub(super) fn subscript(node: Node) -> Node {
    fn variables(node: &Node) -> Option<u64> {
        match node.op {
            Op::Variable(variable) => 1_u64.checked_shl(variable),
            Op::Tuple => (node.args.iter()).try_fold(0, |all, it| Some(all | variables(it)?)),
            _ => None,
        }
    }
    match variables(&node) {
        Some(all) => node.like(Op::Variables(all), [node.clone()]),
        None => node,
    }
}

/// The path that a conjunction starts by comparing with a value, and that value.
fn subject(conjunction: &Node) -> Option<(&Node, &Value)> {
    let first = conjunction
        .args
        .first()
        .filter(|_| matches!(conjunction.op, Op::And))?;
    match (&first.op, &*first.args) {
        (
            Op::Equal,
            [
                path,
                Node {
                    op: Op::Value(label),
                    ..
                },
            ],
        ) if is_path(path) => Some((path, label)),
        _ => None,
    }
}

fn is_same_path(left: &Node, right: &Node) -> bool {
    let is_same_step = match (&left.op, &right.op) {
        (Op::Value(a), Op::Value(b)) => a == b,
        (Op::Variable(a), Op::Variable(b)) => a == b,
        (Op::Bound(a), Op::Bound(b)) | (Op::Slot(a), Op::Slot(b)) => a == b,
        (Op::Apply, Op::Apply) | (Op::Native(_), Op::Native(_)) => true,
        _ => false,
    };
    is_same_step && (left.args.iter().zip(right.args.iter())).all(|(a, b)| is_same_path(a, b))
}

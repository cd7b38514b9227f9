//! Rewrites a program so that its evaluation can be watched. One that is not rewritten pays
//! nothing for this.

use std::rc::Rc;

use tla_syntax::Level;

use super::{Node, Op, Point, Program, Role, Shape, Watch, Watcher};
use crate::value::Value;

/// How an expression is used by the one around it.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Formula,
    /// As a field, as the new value of an `EXCEPT`, or as the next value of a variable.
    Written,
    Other,
}

pub(crate) fn watch(program: &mut Program, what: Watch) -> Rc<Watcher> {
    let rewriter = Rewriter {
        // A name that is first evaluated while looking ahead may be needed later, and is not evaluated again.
        watcher: Rc::new(Watcher {
            looks_ahead: what != Watch::Branches,
            sees_ahead: what == Watch::ConditionsAndValues,
            ..Watcher::default()
        }),
        what,
    };
    for definition in program.definitions.iter_mut().filter(|it| !it.is_library) {
        definition.body = (definition.body.take()).map(|body| rewriter.rewrite(&body, Use::Other));
    }
    rewriter.watcher
}

struct Rewriter {
    watcher: Rc<Watcher>,
    what: Watch,
}

impl Rewriter {
    fn rewrite(&self, node: &Node, usage: Use) -> Node {
        let rewritten = match node.op {
            // These are taken apart to find the variables in them, or are computed only once.
            Op::Prime | Op::Unchanged | Op::Enabled(_) | Op::Mapped { .. } | Op::Hoisted(_) => {
                node.clone()
            }
            _ => {
                let args = node.args.iter().enumerate();
                let args = args.map(|(at, arg)| self.rewrite(arg, use_of(node, at)));
                node.like(
                    node.op.clone(),
                    self.with_guards_grouped(node, args.collect()),
                )
            }
        };
        let assigns = match node.op {
            Op::Equal | Op::In | Op::Subseteq => matches!(node.args[0].op, Op::Prime),
            _ => matches!(node.op, Op::Unchanged),
        };
        if assigns && self.what == Watch::ConditionsAndValues {
            let reached = Node::constant(Value::from(true), node.span);
            return node.like(
                Op::And,
                [self.watched(reached, Role::Assignment), rewritten],
            );
        }
        match self.role(node, usage) {
            Some(role) => self.watched(rewritten, role),
            None => rewritten,
        }
    }

    fn role(&self, node: &Node, usage: Use) -> Option<Role> {
        use Op::*;
        let role = match node.op {
            _ if node.level > Level::State => return None,
            And | Or if node.args.len() > 1 => return Some(Role::Junction),
            And | Or | Lambda | Update => return None,
            Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | NotIn | Subseteq => {
                Role::Condition
            }
            _ if usage == Use::Formula => Role::Condition,
            _ if usage == Use::Written => Role::Value,
            // Each of these may name a variable that is assigned or kept elsewhere.
            Variable(_) | Mapped { .. } | Slot(_) | Bound(_) | Tuple | Apply => return None,
            Call(_) if node.args.is_empty() => return None,
            _ if node.shape == Shape::Plain => Role::Value,
            _ => return None,
        };
        (role == Role::Condition || self.what == Watch::ConditionsAndValues).then_some(role)
    }

    /// Makes one junction of each run of guards, so that it is seen when one alone is false.
    fn with_guards_grouped(&self, node: &Node, args: Vec<Node>) -> Vec<Node> {
        if !matches!(node.op, Op::And) || node.level <= Level::State {
            return args;
        }
        let group = |run: &[Node]| match run {
            [only] => only.clone(),
            _ => {
                let (level, own_level) = (Level::State, Level::State);
                self.watched(
                    Node {
                        level,
                        own_level,
                        ..node.like(Op::And, run)
                    },
                    Role::Guards,
                )
            }
        };
        let are_guards = |left: &Node, right: &Node| left.level.max(right.level) <= Level::State;
        args.chunk_by(are_guards).map(group).collect()
    }

    fn watched(&self, node: Node, role: Role) -> Node {
        let mut points = self.watcher.points.borrow_mut();
        points.push(Point {
            span: node.span,
            role,
        });
        let op = Op::Watched(points.len() as u32 - 1, self.watcher.clone());
        Node {
            shape: Shape::Plain,
            ..node.like(op, [node.clone()])
        }
    }
}

fn use_of(parent: &Node, position: usize) -> Use {
    let is_last = position + 1 == parent.args.len();
    match parent.op {
        Op::And | Op::Or | Op::Not | Op::Implies | Op::Equivalent => Use::Formula,
        Op::If if position == 0 => Use::Formula,
        Op::Case if position.is_multiple_of(2) && !is_last => Use::Formula,
        Op::Forall(_) | Op::Exists(_) | Op::Choose(_) | Op::Filter(_) if is_last => Use::Formula,
        Op::Record(_) => Use::Written,
        Op::Update if is_last => Use::Written,
        Op::Equal if is_last && parent.level > Level::State => Use::Written,
        _ => Use::Other,
    }
}

//! Splits a next-state action into its disjuncts, and names each after its definition.

use std::collections::BTreeSet;

use tla_syntax::Span;

use super::{MAX_CALLS, call_of_part};
use crate::compile::{Call, Node, Op, Operator, Program};

/// Splitting stops at this many actions, since nested disjunctions can multiply.
const MAX_ACTIONS: usize = 10_000;

/// One disjunct of a next-state action.
#[derive(Clone, Debug)]
pub struct Action {
    span: Span,
    calls: Vec<String>,
    pub(crate) operator: Operator,
}

impl Action {
    /// The innermost definition that holds it. Disjuncts of one definition share the name.
    pub fn name(&self) -> &str {
        self.operator.name()
    }

    /// The whole definition if the action is all of it, or else the disjunct.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The definitions on the way to it and all that it calls, sorted.
    pub fn calls(&self) -> &[String] {
        &self.calls
    }
}

struct Splitter<'a> {
    program: &'a Program,
    opaque: &'a [&'a str],
    /// The definitions entered on the way to the node at hand.
    entered: Vec<&'a Call>,
    fallback_name: &'a str,
    count: usize,
}

struct Leaf {
    name: String,
    span: Span,
    calls: Vec<String>,
    node: Node,
}

pub(crate) fn actions(program: &Program, next: &Operator, opaque: &[&str]) -> Vec<Action> {
    let mut splitter = Splitter {
        program,
        opaque,
        entered: Vec::new(),
        fallback_name: next.name(),
        count: 0,
    };
    let leaves = splitter.split(&next.node, next.span()).into_iter();
    let action = |leaf: Leaf| Action {
        span: leaf.span,
        calls: leaf.calls,
        operator: Operator::new(&leaf.name, next.arity(), leaf.node),
    };
    leaves.map(action).collect()
}

impl<'a> Splitter<'a> {
    fn split(&mut self, node: &'a Node, span: Span) -> Vec<Leaf> {
        let rewrap = |leaves: Vec<Leaf>, wrap: &dyn Fn(Node) -> Node| {
            let leaves = leaves.into_iter();
            leaves
                .map(|leaf| Leaf {
                    node: wrap(leaf.node),
                    ..leaf
                })
                .collect()
        };
        match &node.op {
            _ if self.count >= MAX_ACTIONS => vec![self.leaf(node, span)],
            Op::Or => node
                .args
                .iter()
                .flat_map(|it| self.split(it, it.span))
                .collect(),
            Op::And if node.args.len() == 1 => self.split(node.body(), span),
            Op::Hoisted(_) => self.split(node.body(), span),
            Op::Exists(_) | Op::Let => {
                rewrap(self.split(node.body(), span), &|it| node.with_body(it))
            }
            Op::Call(call) if self.may_enter(call) => {
                let (callee, body) = (self.program.callee(call), self.program.body(call));
                self.entered.push(call);
                let leaves = match self.opaque.contains(&callee.name.as_str()) {
                    true => vec![self.leaf(body, callee.span)],
                    false => self.split(body, callee.span),
                };
                self.entered.pop();
                rewrap(leaves, &|part| call_of_part(node, call, part))
            }
            _ => vec![self.leaf(node, span)],
        }
    }

    fn may_enter(&self, call: &Call) -> bool {
        let is_open = self
            .entered
            .iter()
            .any(|it| it.definition == call.definition);
        !is_open && self.entered.len() < MAX_CALLS && !self.program.callee(call).is_library
    }

    fn leaf(&mut self, node: &Node, span: Span) -> Leaf {
        self.count += 1;
        let name = |definition: &u32| self.program.definitions[*definition as usize].name.clone();
        let mut called = called_by(self.program, node);
        called.extend(self.entered.iter().map(|call| call.definition));
        let innermost = self.entered.last().map(|call| name(&call.definition));
        Leaf {
            name: innermost.unwrap_or_else(|| self.fallback_name.to_owned()),
            span,
            calls: called
                .iter()
                .map(name)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            node: node.clone(),
        }
    }
}

fn called_by(program: &Program, root: &Node) -> BTreeSet<u32> {
    let (mut called, mut pending) = (BTreeSet::new(), vec![root]);
    while let Some(node) = pending.pop() {
        pending.extend(node.args.iter());
        if let Op::Call(call) = &node.op
            && called.insert(call.definition)
        {
            pending.push(program.body(call));
        }
    }
    called
}

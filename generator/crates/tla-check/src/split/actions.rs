//! Splits a next-state action into its disjuncts, and names each after its definition.

use std::collections::BTreeSet;

use tla_syntax::Span;

use super::calls::{MAX_CALLS, call_of_part};
use crate::compile::{Call, Node, Op, Operator, Program};

/// Splitting stops at this many actions, since nested disjunctions can multiply.
const MAX_ACTIONS: usize = 10_000;

/// One disjunct of a next-state action.
#[derive(Clone, Debug)]
pub struct Action {
    span: Span,
    site: Span,
    is_idle: bool,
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

    /// Where the next-state action has it: the call, if it is a whole definition.
    pub fn site(&self) -> Span {
        self.site
    }

    /// Whether its text leaves every variable as it is.
    pub fn is_idle(&self) -> bool {
        self.is_idle
    }

    /// The definitions on the way to it and all that it calls, sorted.
    pub fn calls(&self) -> &[String] {
        &self.calls
    }
}

struct Splitter<'a> {
    program: &'a Program,
    opaque: &'a [&'a str],
    enters_conjunctions: bool,
    /// The definitions entered on the way to the node at hand.
    entered: Vec<&'a Call>,
    fallback_name: &'a str,
    count: usize,
}

struct Leaf {
    name: String,
    span: Span,
    site: Span,
    calls: Vec<String>,
    node: Node,
}

pub(crate) fn actions(
    program: &Program,
    next: &Operator,
    opaque: &[&str],
    enters_conjunctions: bool,
) -> Vec<Action> {
    let mut splitter = Splitter {
        program,
        opaque,
        enters_conjunctions,
        entered: Vec::new(),
        fallback_name: next.name(),
        count: 0,
    };
    let leaves = splitter.split(&next.node, next.span()).into_iter();
    let action = |leaf: Leaf| Action {
        span: leaf.span,
        site: leaf.site,
        is_idle: is_idle(program, &leaf.node),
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
            Op::And if let Some(at) = self.only_caller(node) => {
                let with_part = |part| {
                    let mut args = node.args.to_vec();
                    args[at] = part;
                    node.like(Op::And, args)
                };
                rewrap(self.split(&node.args[at], node.args[at].span), &with_part)
            }
            Op::Hoisted(_) => self.split(node.body(), span),
            Op::Exists(_) | Op::Let => {
                rewrap(self.split(node.body(), span), &|it| node.with_body(it))
            }
            Op::Call(call) if self.may_enter(call) => {
                let (callee, body) = (self.program.callee(call), self.program.body(call));
                self.entered.push(call);
                let mut leaves = match self.opaque.contains(&callee.name.as_str()) {
                    true => vec![self.leaf(body, callee.span)],
                    false => self.split(body, callee.span),
                };
                self.entered.pop();
                if let [whole] = &mut leaves[..]
                    && whole.site == body.span
                {
                    whole.site = node.span;
                }
                rewrap(leaves, &|part| call_of_part(node, call, part))
            }
            _ => vec![self.leaf(node, span)],
        }
    }

    /// The position of the one conjunct that calls an opaque definition, if conjunctions are entered.
    fn only_caller(&self, node: &Node) -> Option<usize> {
        let is_opaque = |definition: u32| {
            self.opaque
                .contains(&self.program.definitions[definition as usize].name.as_str())
        };
        let calls = |&at: &usize| {
            self.enters_conjunctions
                && called_by(self.program, &node.args[at])
                    .into_iter()
                    .any(is_opaque)
        };
        let mut callers = (0..node.args.len()).filter(calls);
        callers.next().filter(|_| callers.next().is_none())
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
            site: node.span,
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

/// Whether each prime is that of an `x' = x`.
fn is_idle(program: &Program, root: &Node) -> bool {
    let (mut called, mut pending) = (BTreeSet::new(), vec![root]);
    while let Some(node) = pending.pop() {
        match (&node.op, &*node.args) {
            (Op::Equal, [next, now])
                if let (Op::Prime, Op::Variable(kept)) = (&next.op, &now.op)
                    && matches!(next.body().op, Op::Variable(it) if it == *kept) =>
            {
                continue;
            }
            (Op::Prime, _) => return false,
            (Op::Call(call), _) if call.part.is_some() || called.insert(call.definition) => {
                pending.push(program.body(call))
            }
            _ => {}
        }
        pending.extend(node.args.iter());
    }
    true
}

//! Takes formulas apart: a specification into its three kinds of conjunct, and `Next` into its
//! actions. Each part keeps the calls, `LET`s and quantifiers that it stood in.

use std::collections::BTreeSet;
use std::rc::Rc;

use tla_syntax::{Level, Span};

use crate::compile::{Call, Node, Op, Operator, Program};
use crate::error::{Error, Result};

/// Definitions are followed this deep at most, which ends a recursion.
const MAX_CALLS: usize = 64;
/// Splitting stops at this many actions, since nested disjunctions can multiply.
const MAX_ACTIONS: usize = 10_000;

pub(crate) struct Behaviours {
    pub(crate) init: Option<Operator>,
    pub(crate) next: Option<Operator>,
    /// The other temporal conjuncts.
    pub(crate) fairness: Option<Node>,
}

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

/// A call that runs only a part of its definition.
fn call_of_part(node: &Node, call: &Call, part: Node) -> Node {
    let part = Some(Rc::new(part));
    node.like(Op::Call(Call { part, ..*call }), node.args.clone())
}

#[derive(Default)]
struct Conjuncts {
    init: Vec<Node>,
    next: Vec<Node>,
    fairness: Vec<Node>,
}

pub(crate) fn specification(program: &Program, formula: &Operator) -> Result<Behaviours> {
    let Conjuncts {
        init,
        mut next,
        fairness,
    } = conjuncts(program, &formula.node, 0)?;
    if let Some(second) = next.get(1) {
        let error = Error::fault("a specification can have only one conjunct `[][Next]_vars`");
        return Err(error.at(innermost(program, second).span));
    }
    let all = |nodes: Vec<Node>| match nodes.len() {
        0 | 1 => nodes.into_iter().next(),
        _ => Some(formula.node.like(Op::And, nodes)),
    };
    let operator = |node: Node| {
        let inner = innermost(program, &node);
        let (name, span) = match &inner.op {
            Op::Call(call) => (
                program.callee(call).name.as_str(),
                program.callee(call).span,
            ),
            _ => (formula.name(), inner.span),
        };
        Operator::new(name, 0, Node { span, ..node })
    };
    Ok(Behaviours {
        init: all(init).map(operator),
        next: next.pop().map(operator),
        fairness: all(fairness),
    })
}

/// A part, without the calls and `LET`s that were put back around it.
fn innermost<'a>(program: &'a Program, node: &'a Node) -> &'a Node {
    match &node.op {
        Op::Call(call) if call.part.is_some() => innermost(program, program.body(call)),
        Op::Let => innermost(program, node.body()),
        _ => node,
    }
}

fn conjuncts(program: &Program, node: &Node, calls: usize) -> Result<Conjuncts> {
    let mut found = Conjuncts::default();
    let rewrap = |inner: Conjuncts, wrap: &dyn Fn(Node) -> Node| {
        let each = |parts: Vec<Node>| parts.into_iter().map(wrap).collect();
        Conjuncts {
            init: each(inner.init),
            next: each(inner.next),
            fairness: each(inner.fairness),
        }
    };
    match &node.op {
        _ if node.own_level <= Level::State && node.level < Level::Temporal => {
            found.init.push(node.clone())
        }
        Op::And => {
            for conjunct in node.args.iter() {
                let inner = conjuncts(program, conjunct, calls)?;
                found.init.extend(inner.init);
                found.next.extend(inner.next);
                found.fairness.extend(inner.fairness);
            }
        }
        Op::Let => {
            found = rewrap(conjuncts(program, node.body(), calls)?, &|it| {
                node.with_body(it)
            })
        }
        Op::Call(call) if calls < MAX_CALLS => {
            let inner = conjuncts(program, program.body(call), calls + 1)?;
            found = rewrap(inner, &|part| call_of_part(node, call, part));
        }
        Op::Always if matches!(node.body().op, Op::BoxAction) => {
            found.next.push(node.body().args[0].clone())
        }
        Op::Always if node.body().level <= Level::State => {
            let error = Error::fault("a specification cannot have a conjunct `[]P`");
            return Err(error
                .with_hint("check P as an INVARIANT instead")
                .at(node.span));
        }
        Op::Fault(error) => return Err(error.clone().at(node.span)),
        _ if node.level == Level::Temporal => found.fairness.push(node.clone()),
        _ => {
            let error = Error::fault("an action in a specification must stand in `[][...]_vars`");
            return Err(error.at(node.span));
        }
    }
    Ok(found)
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

//! Splits a `SPECIFICATION` into its initial predicate, its next-state action and its fairness.

use tla_syntax::Level;

use super::calls::{MAX_CALLS, call_of_part};
use crate::compile::{Node, Op, Operator, Place, Program};
use crate::error::{Error, Result};

pub(crate) struct Behaviours {
    pub(crate) init: Option<Operator>,
    pub(crate) next: Option<Operator>,
    /// The other temporal conjuncts.
    pub(crate) fairness: Option<Node>,
    /// The initial conjuncts that are the names of constants.
    pub(crate) constants: Vec<Node>,
}

#[derive(Default)]
struct Conjuncts {
    init: Vec<Node>,
    next: Vec<Node>,
    fairness: Vec<Node>,
    /// Parameters and `LET` names that stand for temporal formulas, which their frame's maker splits.
    names: Vec<Place>,
}

impl Conjuncts {
    fn add(&mut self, other: Conjuncts) {
        self.init.extend(other.init);
        self.next.extend(other.next);
        self.fairness.extend(other.fairness);
        self.names.extend(other.names);
    }
}

pub(crate) fn specification(program: &Program, formula: &Operator) -> Result<Behaviours> {
    let Conjuncts {
        init,
        mut next,
        fairness,
        ..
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
        constants: (init.iter())
            .filter(|it| innermost(program, it).is_constant_name())
            .cloned()
            .collect(),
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
            names: inner.names,
        }
    };
    match &node.op {
        _ if node.own_level <= Level::State && node.level < Level::Temporal => {
            found.init.push(node.clone())
        }
        Op::And => {
            for conjunct in node.args.iter() {
                found.add(conjuncts(program, conjunct, calls)?);
            }
        }
        Op::Slot(place) if calls < MAX_CALLS => found.names.push(*place),
        Op::Let => {
            let mut inner = conjuncts(program, node.body(), calls)?;
            let (mut outer, mut followed) = (Vec::new(), calls);
            while let Some(Place { up, index }) = inner.names.pop() {
                followed += 1;
                match up.checked_sub(1) {
                    Some(up) => outer.push(Place { up, index }),
                    None => inner.add(conjuncts(program, &node.args[index as usize], followed)?),
                }
            }
            inner.names = outer;
            found = rewrap(inner, &|it| node.with_body(it));
        }
        Op::Call(call) if calls < MAX_CALLS => {
            let inner = conjuncts(program, program.body(call), calls + 1)?;
            found = rewrap(inner, &|part| call_of_part(node, call, part));
            for Place { up, index } in std::mem::take(&mut found.names) {
                match up.checked_sub(1) {
                    Some(up) => found.names.push(Place {
                        up: up + call.up.unwrap_or(0),
                        index,
                    }),
                    None => found.add(conjuncts(program, &node.args[index as usize], calls + 1)?),
                }
            }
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

//! Expressions with a scope that outlives one evaluation.
//! A temporal formula is taken apart once, and its parts are then evaluated in every state.

use std::ops::ControlFlow;

use typed_arena::Arena;

use super::{Cache, Env, Machine, Sink, Slot, Specializer};
use crate::compile::{Node, Op, Program};
use crate::error::Result;
use crate::value::Value;

/// An expression, and the scope that gives its names a meaning.
#[derive(Clone, Copy)]
pub(crate) struct Closure<'a> {
    pub(crate) node: &'a Node,
    env: &'a Env<'a>,
}

/// The memory of the scopes.
#[derive(Default)]
pub(crate) struct Scopes<'a> {
    frames: Arena<Env<'a>>,
    slots: Arena<Slot<'a>>,
    values: Arena<Value>,
    nodes: Arena<Node>,
}

impl Scopes<'_> {
    pub(crate) fn keep(&self, node: Node) -> &Node {
        self.nodes.alloc(node)
    }
}

impl<'a> Closure<'a> {
    pub(crate) fn root(node: &'a Node) -> Closure<'a> {
        Closure {
            node,
            env: &Env::ROOT,
        }
    }

    pub(crate) fn argument(self, index: usize) -> Closure<'a> {
        Closure {
            node: &self.node.args[index],
            ..self
        }
    }

    pub(crate) fn arguments(self) -> impl Iterator<Item = Closure<'a>> {
        self.node
            .args
            .iter()
            .map(move |node| Closure { node, ..self })
    }

    pub(crate) fn truth(self, machine: &mut Machine) -> Result<bool> {
        machine.truth(self.node, self.env)
    }

    pub(crate) fn value(self, machine: &mut Machine) -> Result<Value> {
        machine.eval(self.node, self.env)
    }

    /// Visits the ways to satisfy an action, as [`Machine::assignments`] does.
    pub(crate) fn assignments<'m>(
        self,
        machine: &mut Machine<'m>,
        mapped: &'m [Value],
        visit: &mut Sink,
    ) -> Result<ControlFlow<()>> {
        machine.assignments(self.node, self.env, mapped, visit)
    }

    /// The same formula, made quicker to evaluate.
    pub(crate) fn specialized(
        self,
        specializer: &mut Specializer,
        scopes: &'a Scopes<'a>,
    ) -> Closure<'a> {
        let node = specializer.specialize(self.node, self.env);
        node.map_or(self, |node| Closure::root(scopes.keep(node)))
    }

    /// What a call, a `LET` or a name stands for.
    pub(crate) fn unfolded(
        self,
        program: &'a Program,
        scopes: &'a Scopes<'a>,
    ) -> Option<Closure<'a>> {
        let Closure { node, env } = self;
        let lazy = |nodes: &'a [Node], scope| -> &'a [Slot<'a>] {
            let slots = nodes.iter().map(|it| match (&it.op, scope) {
                (Op::Slot(place), Some(_)) => env.alias(*place),
                _ => Slot::Lazy(it, scope, Cache::default()),
            });
            scopes.slots.alloc_extend(slots)
        };
        let (node, env) = match &node.op {
            Op::Call(call) => {
                let outer = call.up.map_or(&Env::ROOT, |up| env.up(up));
                (
                    program.body(call),
                    outer.with_arguments(lazy(&node.args, Some(env))),
                )
            }
            Op::CallSlot(place) => {
                let (body, outer) = super::scopes::lambda_in(*place, env).ok()?;
                (body, outer.with_arguments(lazy(&node.args, Some(env))))
            }
            Op::Let => (node.body(), env.with_slots(lazy(node.heads(), None))),
            Op::Slot(place) => env.expression(*place).map(|(node, env)| (node, *env))?,
            _ => return None,
        };
        Some(Closure {
            node,
            env: scopes.frames.alloc(env),
        })
    }

    /// The body of a quantifier, once for each binding.
    pub(crate) fn instances(
        self,
        patterns: &[Option<u32>],
        machine: &mut Machine,
        scopes: &'a Scopes<'a>,
    ) -> Result<Vec<Closure<'a>>> {
        let instance = |values| Closure {
            node: self.node.body(),
            env: scopes
                .frames
                .alloc(self.env.bind(scopes.values.alloc_extend(values))),
        };
        let bindings = machine.bindings(self.node, patterns, self.env)?;
        Ok(bindings.into_iter().map(instance).collect())
    }
}

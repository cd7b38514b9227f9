//! Compiles definitions, and the calls that reach them or whatever has replaced them.

use std::rc::Rc;

use tla_syntax::{DefId, DefKind, ExprId, Level, Span, Spec, Symbol};

use super::facts::{Facts, infer};
use super::frames::Frames;
use super::meanings::{Meaning, Meanings};
use super::shortcut::Shortcut;
use super::{Native, Node, NodeCache, Op, Place, Shape, Tool};
use crate::error::Error;
use crate::value::Symbols;

/// An operation and its arguments, which are not yet a node.
pub(super) type Operation = (Op, Vec<Node>);

pub(super) struct Compiler<'a> {
    pub(super) spec: &'a Spec,
    pub(super) meanings: &'a Meanings,
    pub(super) symbols: &'a Symbols,
    pub(super) facts: Vec<Facts>,
    pub(super) frames: Frames,
    /// The module of the definition at hand.
    module: &'a str,
    /// The modules that have been given a number. The root is the first.
    modules: Vec<&'a str>,
    pub(super) bodies: Vec<Option<Node>>,
    /// The variables of instantiated modules, in the order of their numbers.
    pub(super) mapped: Vec<DefId>,
    pub(super) is_sequential: bool,
    /// TLC refuses a spec with a number that it cannot hold, even one that is never used.
    pub(super) bad_number: Option<Error>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(spec: &'a Spec, meanings: &'a Meanings, symbols: &'a Symbols) -> Self {
        Compiler {
            spec,
            meanings,
            symbols,
            facts: infer(spec, meanings),
            frames: Frames::new(spec),
            module: &spec.name,
            modules: vec![&spec.name],
            bodies: vec![None; spec.defs.len()],
            mapped: Vec::new(),
            is_sequential: false,
            bad_number: None,
        }
    }

    pub(super) fn define(&mut self, id: DefId) {
        let def = &self.spec[id];
        self.module = &def.module;
        let mut body = self.with_parameters(&def.params, |this| this.definition(id));
        // TLC computes a constant definition once, even a random one.
        if def.params.is_empty() && body.level == Level::Constant {
            body = hoisted(body);
        }
        self.bodies[id.index()] = Some(body);
    }

    pub(super) fn assumption(&mut self, body: ExprId) -> Node {
        self.module = &self.spec.name;
        self.expression(body)
    }

    /// The arity of a name of the root module, and a call of it on the slots of one frame.
    pub(super) fn entry(&mut self, symbol: Symbol) -> Option<(usize, Node)> {
        let spec = self.spec;
        let (arity, span, meaning) = match symbol {
            Symbol::Variable(_) => return None,
            Symbol::Constant(id) => (
                spec[id].arity,
                spec[id].span,
                self.meanings.of_constant(id)?,
            ),
            Symbol::Def(id) => (
                spec[id].params.len(),
                spec[id].span,
                self.meanings.of_def(id),
            ),
        };
        let facts = match meaning {
            Meaning::Def(def) => self.facts[spec[*def].body.index()],
            Meaning::Op(..) => Facts::default(),
        };
        let slot = |index| (Op::Slot(Place { up: 0, index }), Vec::new());
        let arguments = (0..arity as u32).map(|index| node(slot(index), span, Facts::default()));
        let call = self.call(meaning, arguments.collect());
        Some((arity, node(call, span, facts)))
    }

    pub(super) fn definition(&mut self, id: DefId) -> Node {
        let def = &self.spec[id];
        if !(def.recursive && def.kind == DefKind::Function) {
            return self.expression(def.body);
        }
        let parts = self.with_itself(id, |this| this.parts(def.body));
        let (span, facts) = (self.spec[def.body].span, self.facts[def.body.index()]);
        let function = node(parts, span, facts);
        Node {
            shape: Shape::Recursive,
            ..function.like(Op::Recursive, [function.clone()])
        }
    }

    pub(super) fn call_on(&mut self, meaning: &Meaning, arguments: &[ExprId]) -> Operation {
        let is_constant = |&it: &ExprId| self.spec[it].level == Level::Constant;
        let is_cached = arguments.first().is_some_and(is_constant);
        let arguments = self.all(arguments);
        let (mut op, arguments) = self.call(meaning, arguments);
        let is_level =
            |key: &Node| matches!(&key.op, Op::Value(key) if key.as_str() == Some("level"));
        // Extending `TLCExt` brings in calls of `TLCGet` and `TLCSet`, which are not yet uses.
        let is_use = self.module != "TLCExt";
        match &mut op {
            Op::Native(Native::Tool(tool @ Tool::Cache)) if !is_cached => *tool = Tool::Identity,
            Op::Native(Native::Tool(Tool::Get | Tool::GetOrDefault | Tool::Set)) => {
                self.is_sequential |= is_use && !is_level(&arguments[0]);
            }
            Op::Call(call) => {
                let def = &self.spec[DefId(call.definition)];
                self.is_sequential |= def.module == "TLCExt" && def.name == "TLCGetAndSet";
            }
            _ => {}
        }
        (op, arguments)
    }

    fn call(&mut self, meaning: &Meaning, mut arguments: Vec<Node>) -> Operation {
        let (op, arity) = match meaning {
            Meaning::Op(op, arity) => (op.clone(), *arity),
            Meaning::Def(id) => self.callee(*id),
        };
        if arguments.len() < arity {
            return (out_of_scope(), Vec::new());
        }
        arguments.drain(..arguments.len() - arity);
        (op, arguments)
    }

    /// Marks a use of a variable of an instantiated module.
    pub(super) fn mapped(&mut self, id: DefId, usage: ExprId, call: Operation) -> Operation {
        let (def, facts) = (&self.spec[id], self.facts[usage.index()]);
        if def.kind != DefKind::VariableSubstitution {
            return call;
        }
        let variable = self.spec.variables.len() as u32 + intern(&mut self.mapped, id);
        let module = intern(&mut self.modules, &def.module);
        let call = node(call, self.spec[usage].span, facts);
        (Op::Mapped { variable, module }, vec![call])
    }

    /// An `ENABLED` in the module at hand.
    pub(super) fn enabled(&mut self) -> Op {
        Op::Enabled(Some(intern(&mut self.modules, self.module)).filter(|&module| module != 0))
    }
}

pub(super) fn node((op, arguments): Operation, span: Span, facts: Facts) -> Node {
    Node {
        shortcut: Shortcut::of(&op, &arguments),
        op,
        args: arguments.into(),
        span,
        level: facts.level,
        own_level: facts.own_level,
        shape: facts.shape,
        cache: NodeCache::default(),
    }
}

/// A constant expression, wrapped so that it is computed only once.
pub(super) fn hoisted(node: Node) -> Node {
    use Op::{Fault, Hoisted, Infinite, Lambda};
    if matches!(
        node.op,
        Op::Value(_) | Fault(_) | Infinite(_) | Lambda | Hoisted(_)
    ) {
        return node;
    }
    let mut wrapper = node.like(Hoisted(Rc::default()), []);
    // A constant function is worth computing whole, since that happens only once.
    if node.shape == Shape::Function {
        wrapper.shape = Shape::Plain;
    }
    wrapper.args = Rc::new([node]);
    wrapper
}

fn intern<T: PartialEq>(known: &mut Vec<T>, item: T) -> u32 {
    let position = known.iter().position(|other| *other == item);
    position.unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    }) as u32
}

pub(super) fn out_of_scope() -> Op {
    Op::Fault(Error::unsupported(
        "a reference into the middle of another definition",
    ))
}

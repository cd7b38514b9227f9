//! Compiles expressions: gives each local name a place in a frame, and hoists closed constants.
//! A frame is made by each binder, each `LET` and each call with arguments.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tla_syntax::{
    Bound, Builtin, DefId, DefKind, ExprId, ExprKind, Level, LocalId, Pattern, Span, Spec, StrId,
    Symbol, Update,
};

use super::facts::{Facts, infer};
use super::meanings::{Meaning, Meanings, integer};
use super::{Call, Native, Node, Op, Patterns, Place, Shape, Tool, Universe};
use crate::error::Error;
use crate::eval::Site;
use crate::liveness::Fairness;
use crate::value::{Symbols, Value};

/// Where a name lives. Frames are counted from the outermost, which is 1.
#[derive(Clone, Copy)]
enum Home {
    Bound {
        frame: u32,
        index: u32,
    },
    Slot {
        frame: u32,
        index: u32,
    },
    /// A `LET` operator with parameters, which is called in the scope that ends at this frame.
    Scope {
        frame: u32,
    },
}

type Parts = (Op, Vec<Node>);

pub(super) struct Compiler<'a> {
    spec: &'a Spec,
    meanings: &'a Meanings,
    symbols: &'a Symbols,
    facts: Vec<Facts>,
    locals: Vec<Option<Home>>,
    nested: FxHashMap<DefId, Home>,
    /// The number of frames around the expression at hand.
    frames: u32,
    /// The outermost frame that the expression at hand refers to.
    outermost: u32,
    module: &'a str,
    modules: Vec<&'a str>,
    pub(super) bodies: Vec<Option<Node>>,
    pub(super) mapped: Vec<DefId>,
    pub(super) sets_registers: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(spec: &'a Spec, meanings: &'a Meanings, symbols: &'a Symbols) -> Self {
        Compiler {
            spec,
            meanings,
            symbols,
            facts: infer(spec, meanings),
            locals: vec![None; spec.locals.len()],
            nested: FxHashMap::default(),
            frames: 0,
            outermost: u32::MAX,
            module: &spec.name,
            modules: vec![&spec.name],
            bodies: vec![None; spec.defs.len()],
            mapped: Vec::new(),
            sets_registers: false,
        }
    }

    pub(super) fn define(&mut self, id: DefId) {
        let def = &self.spec[id];
        self.module = &def.module;
        let mut body = self.with_parameters(&def.params, |this| this.definition(id));
        // TLC computes a constant definition once, even a random one.
        if self.frames == 0 && def.params.is_empty() && body.level == Level::Constant {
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

    fn definition(&mut self, id: DefId) -> Node {
        let def = &self.spec[id];
        if !(def.recursive && def.kind == DefKind::Function) {
            return self.expression(def.body);
        }
        self.frames += 1;
        let (frame, index) = (self.frames, 0);
        let outer = self.nested.insert(id, Home::Slot { frame, index });
        let parts = self.parts(def.body);
        match outer {
            Some(home) => self.nested.insert(id, home),
            None => self.nested.remove(&id),
        };
        self.frames -= 1;
        let function = node(
            parts,
            self.spec[def.body].span,
            self.facts[def.body.index()],
        );
        Node {
            shape: Shape::Recursive,
            ..function.like(Op::Recursive, [function.clone()])
        }
    }

    fn expression(&mut self, id: ExprId) -> Node {
        let outer = std::mem::replace(&mut self.outermost, u32::MAX);
        let facts = self.facts[id.index()];
        let node = node(self.parts(id), self.spec[id].span, facts);
        let is_closed = self.outermost > self.frames;
        self.outermost = self.outermost.min(outer);
        if is_closed && facts.level == Level::Constant && !facts.has_effect {
            return hoisted(node);
        }
        node
    }

    fn all(&mut self, ids: &[ExprId]) -> Vec<Node> {
        ids.iter().map(|&id| self.expression(id)).collect()
    }

    fn parts(&mut self, id: ExprId) -> Parts {
        let (spec, meanings) = (self.spec, self.meanings);
        let leaf = |op| (op, Vec::new());
        match &spec[id].kind {
            ExprKind::Bool(truth) => leaf(Op::Value(Value::from(*truth))),
            ExprKind::Int(number) => leaf(integer(*number).map_or_else(Op::Fault, Op::Value)),
            ExprKind::String(text) => leaf(Op::Value(self.string(*text))),
            ExprKind::Variable(variable) => leaf(Op::Variable(variable.0)),
            ExprKind::Constant(constant, arguments) => match meanings.of_constant(*constant) {
                Some(meaning) => self.call_on(meaning, arguments),
                None => leaf(Op::Fault(crate::model::no_value(&spec[*constant].name))),
            },
            ExprKind::Local(local, arguments) => self.local(*local, arguments),
            ExprKind::Call(def, arguments) => {
                let call = self.call_on(meanings.of_call(spec, *def, spec[id].span), arguments);
                self.mapped(*def, id, call)
            }
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, id),
            ExprKind::Lambda(parameters, body) => {
                let body = self.with_parameters(parameters, |this| this.expression(*body));
                (Op::Lambda, vec![body])
            }
            ExprKind::And(items) => (Op::And, self.all(items)),
            ExprKind::Or(items) => (Op::Or, self.all(items)),
            ExprKind::If(condition, yes, no) => (Op::If, self.all(&[*condition, *yes, *no])),
            kind @ ExprKind::Case(..) => (Op::Case, self.all(&kind.children())),
            ExprKind::Let(defs, body) => self.let_in(defs, *body),
            ExprKind::Forall(bounds, body) => self.binder(Op::Forall, bounds, *body),
            ExprKind::Exists(bounds, body) => self.binder(Op::Exists, bounds, *body),
            ExprKind::Map(bounds, body) => self.binder(Op::Map, bounds, *body),
            ExprKind::Function(bounds, body) => self.binder(Op::Function, bounds, *body),
            ExprKind::Choose(bound, body) => {
                self.binder(Op::Choose, std::slice::from_ref(bound), *body)
            }
            ExprKind::Filter(bound, body) => {
                self.binder(Op::Filter, std::slice::from_ref(bound), *body)
            }
            ExprKind::TemporalForall(..) | ExprKind::TemporalExists(..) => leaf(Op::Fault(
                Error::fault("`\\EE` and `\\AA` cannot be model-checked"),
            )),
            ExprKind::Set(items) => (Op::Set, self.all(items)),
            ExprKind::Tuple(items) => (Op::Tuple, self.all(items)),
            ExprKind::Product(items) => (Op::Product, self.all(items)),
            ExprKind::FunctionSet(from, to) => (Op::FunctionSet, self.all(&[*from, *to])),
            ExprKind::Apply(function, key) => (Op::Apply, self.all(&[*function, *key])),
            ExprKind::Field(record, name) => {
                let key = Node::constant(self.string(*name), spec[id].span);
                (Op::Apply, vec![self.expression(*record), key])
            }
            ExprKind::Record(fields) => self.record(Op::Record, fields),
            ExprKind::RecordSet(fields) => self.record(Op::RecordSet, fields),
            ExprKind::Except(base, updates) => {
                let mut arguments = vec![self.expression(*base)];
                arguments.extend(updates.iter().map(|update| self.update(update)));
                (Op::Except, arguments)
            }
            ExprKind::Unsupported(construct) => leaf(Op::Fault(Error::unsupported(construct))),
        }
    }

    fn string(&self, text: StrId) -> Value {
        self.symbols.string(&self.spec[text])
    }

    /// Compiles something inside a new frame whose entries are these names.
    fn in_frame<T>(
        &mut self,
        names: &[LocalId],
        home: fn(u32, u32) -> Home,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.frames += 1;
        for (index, name) in (0..).zip(names) {
            self.locals[name.index()] = Some(home(self.frames, index));
        }
        let result = inside(self);
        self.frames -= 1;
        result
    }

    fn with_parameters<T>(&mut self, names: &[LocalId], inside: impl FnOnce(&mut Self) -> T) -> T {
        if names.is_empty() {
            return inside(self);
        }
        self.in_frame(names, |frame, index| Home::Slot { frame, index }, inside)
    }

    fn with_bound(&mut self, names: &[LocalId], body: ExprId) -> Node {
        let home = |frame, index| Home::Bound { frame, index };
        self.in_frame(names, home, |this| this.expression(body))
    }

    /// How far up a frame is from here, noting that the expression at hand depends on it.
    fn reach(&mut self, frame: u32) -> u32 {
        self.outermost = self.outermost.min(frame);
        self.frames - frame
    }

    fn place(&mut self, frame: u32, index: u32) -> Place {
        let up = self.reach(frame);
        Place { up, index }
    }

    fn local(&mut self, local: LocalId, arguments: &[ExprId]) -> Parts {
        let op = match self.locals[local.index()] {
            Some(Home::Bound { frame, index }) => Op::Bound(self.place(frame, index)),
            Some(Home::Slot { frame, index }) if arguments.is_empty() => {
                Op::Slot(self.place(frame, index))
            }
            Some(Home::Slot { frame, index }) => Op::CallSlot(self.place(frame, index)),
            _ => out_of_scope(),
        };
        (op, self.all(arguments))
    }

    fn call_on(&mut self, meaning: &Meaning, arguments: &[ExprId]) -> Parts {
        let arguments = self.all(arguments);
        let call = self.call(meaning, arguments);
        self.sets_registers |=
            self.module != "TLCExt" && matches!(call.0, Op::Native(Native::Tool(Tool::Set)));
        call
    }

    fn call(&mut self, meaning: &Meaning, mut arguments: Vec<Node>) -> Parts {
        let (op, arity) = match meaning {
            Meaning::Op(op, arity) => (op.clone(), *arity),
            Meaning::Def(id) => {
                let call = |up| {
                    let (definition, part) = (id.0, None);
                    (
                        Op::Call(Call {
                            definition,
                            up,
                            part,
                        }),
                        self.spec[*id].params.len(),
                    )
                };
                match self.nested.get(id) {
                    Some(&Home::Slot { frame, index }) => (Op::Slot(self.place(frame, index)), 0),
                    Some(&Home::Scope { frame }) => {
                        self.outermost = self.outermost.min(frame);
                        call(Some(self.frames - frame))
                    }
                    _ if self.spec[*id].nested => (out_of_scope(), 0),
                    _ => call(None),
                }
            }
        };
        if arguments.len() < arity {
            return (out_of_scope(), Vec::new());
        }
        arguments.drain(..arguments.len() - arity);
        (op, arguments)
    }

    /// Marks a use of a variable of an instantiated module.
    fn mapped(&mut self, id: DefId, usage: ExprId, call: Parts) -> Parts {
        let (def, facts) = (&self.spec[id], self.facts[usage.index()]);
        if def.kind != DefKind::Substitution || facts.own_level != Level::State {
            return call;
        }
        let variable = self.spec.variables.len() as u32 + intern(&mut self.mapped, id);
        let module = intern(&mut self.modules, &def.module);
        let call = node(call, self.spec[usage].span, facts);
        (Op::Mapped { variable, module }, vec![call])
    }

    fn let_in(&mut self, defs: &[DefId], body: ExprId) -> Parts {
        let spec = self.spec;
        let (values, operators): (Vec<DefId>, Vec<DefId>) =
            defs.iter().partition(|&&def| spec[def].params.is_empty());
        self.frames += 1;
        let frame = self.frames;
        let slots = (0..).map(|index| Home::Slot { frame, index });
        self.nested.extend(values.iter().copied().zip(slots));
        self.nested
            .extend(operators.iter().map(|&def| (def, Home::Scope { frame })));
        for &def in &operators {
            let body = self.with_parameters(&spec[def].params, |this| this.definition(def));
            self.bodies[def.index()] = Some(body);
        }
        let mut arguments: Vec<Node> = values.iter().map(|&def| self.definition(def)).collect();
        arguments.push(self.expression(body));
        self.frames -= 1;
        for def in defs {
            self.nested.remove(def);
        }
        (Op::Let, arguments)
    }

    fn binder(&mut self, op: fn(Patterns) -> Op, bounds: &[Bound], body: ExprId) -> Parts {
        let Some(domains) = bounds
            .iter()
            .map(|it| it.domain)
            .collect::<Option<Vec<_>>>()
        else {
            return (Op::Fault(unbounded(&op(Patterns::default()))), Vec::new());
        };
        let mut arguments = self.all(&domains);
        let names = bounds.iter().flat_map(|bound| bound.pattern.locals());
        arguments.push(self.with_bound(&names.copied().collect::<Vec<_>>(), body));
        let patterns = bounds.iter().map(|bound| match &bound.pattern {
            Pattern::Name(_) => None,
            Pattern::Tuple(names) => Some(names.len() as u32),
        });
        (op(patterns.collect()), arguments)
    }

    fn record(
        &mut self,
        op: fn(Rc<crate::value::Items>) -> Op,
        fields: &[(StrId, ExprId)],
    ) -> Parts {
        let mut fields: Vec<_> = fields.iter().map(|it| (self.string(it.0), it.1)).collect();
        fields.sort();
        let (names, values): (Vec<Value>, Vec<ExprId>) = fields.into_iter().unzip();
        match Value::set(names).items() {
            Some(names) if names.values.len() == values.len() => {
                (op(names.clone()), self.all(&values))
            }
            _ => (
                Op::Fault(Error::fault("a field is named twice")),
                Vec::new(),
            ),
        }
    }

    fn update(&mut self, update: &Update) -> Node {
        let mut arguments = self.all(&update.path);
        let value = self.with_bound(update.old.as_slice(), update.value);
        let (span, facts) = (value.span, self.facts[update.value.index()]);
        arguments.push(value);
        node((Op::Update, arguments), span, facts)
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], id: ExprId) -> Parts {
        let op = match builtin {
            Builtin::Booleans => Op::Value(Value::set([false, true].map(Value::from))),
            Builtin::Strings => Op::Infinite(Universe::Strings),
            Builtin::Not => Op::Not,
            Builtin::Implies => Op::Implies,
            Builtin::Equivalent => Op::Equivalent,
            Builtin::Equal => Op::Equal,
            Builtin::NotEqual => Op::NotEqual,
            Builtin::In => Op::In,
            Builtin::NotIn => Op::NotIn,
            Builtin::Subseteq => Op::Subseteq,
            Builtin::Union => Op::Union,
            Builtin::Intersect => Op::Intersect,
            Builtin::Difference => Op::Difference,
            Builtin::PowerSet => Op::PowerSet,
            Builtin::BigUnion => Op::BigUnion,
            Builtin::Domain => Op::Domain,
            Builtin::Prime => Op::Prime,
            Builtin::Unchanged => Op::Unchanged,
            Builtin::Enabled => self.enabled(),
            Builtin::BoxAction => Op::BoxAction,
            Builtin::AngleAction => Op::AngleAction,
            Builtin::WeakFair => return self.fair(Fairness::Weak, arguments, id),
            Builtin::StrongFair => return self.fair(Fairness::Strong, arguments, id),
            Builtin::Always => Op::Always,
            Builtin::Eventually => Op::Eventually,
            Builtin::LeadsTo => Op::LeadsTo,
            Builtin::Compose => Op::Fault(Error::unsupported("action composition, `\\cdot`")),
            Builtin::WhilePlus => Op::Fault(Error::fault("`-+->` cannot be model-checked")),
        };
        (op, self.all(arguments))
    }

    fn enabled(&mut self) -> Op {
        Op::Enabled(Some(intern(&mut self.modules, self.module)).filter(|&module| module != 0))
    }

    fn fair(&mut self, fairness: Fairness, arguments: &[ExprId], id: ExprId) -> Parts {
        let at_level = |parts, level| Node {
            level,
            own_level: level,
            ..node(parts, self.spec[id].span, Facts::default())
        };
        let step = at_level((Op::AngleAction, Vec::new()), Level::Action);
        let enabled = at_level((Op::Lambda, Vec::new()), Level::State);
        let step = step.like(Op::AngleAction, self.all(&[arguments[1], arguments[0]]));
        let enabled = enabled.like(self.enabled(), [step.clone()]);
        (Op::Fair(fairness), vec![enabled, step])
    }
}

fn node((op, arguments): Parts, span: Span, facts: Facts) -> Node {
    Node {
        op,
        args: arguments.into(),
        span,
        level: facts.level,
        own_level: facts.own_level,
        shape: facts.shape,
        site: Site::default(),
    }
}

fn hoisted(node: Node) -> Node {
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

fn out_of_scope() -> Op {
    Op::Fault(Error::unsupported(
        "a reference into the middle of another definition",
    ))
}

fn unbounded(binder: &Op) -> Error {
    match binder {
        Op::Choose(_) => Error::fault("an unbounded CHOOSE cannot be evaluated").with_hint(
            "write `CHOOSE x \\in S : ...`; for a sentinel, declare a CONSTANT, \
             or set the definition to itself in the configuration, as in `Nil = Nil`",
        ),
        _ => Error::fault("an unbounded quantifier cannot be evaluated")
            .with_hint("give the bound name a finite set, as in `\\E x \\in S : ...`"),
    }
}

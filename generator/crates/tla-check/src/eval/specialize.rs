//! Rewrites a formula that a search will evaluate in every state, for the model's constants.
//! Quantifiers over small constant sets are spelled out, calls on plain arguments are replaced by
//! their bodies, and whatever has become constant is computed. The result needs no scope.

use std::rc::Rc;

use tla_syntax::Level;

use super::forms::{is_path, is_plain, junction, moved, subscript};
use super::{Env, Machine, Slot};
use crate::compile::{Call, Inputs, Node, Op, Place, Shape};
use crate::value::Value;

/// Nothing more is spelled out once this many nodes have been visited.
const MAX_NODES: usize = 60_000;
/// The most copies of one expression that the quantifiers around it may make.
const MAX_COPIES: usize = 128;
const MAX_NESTING: u32 = 200;
/// The steps for computing one constant, and for all of them.
const STEPS_EACH: u64 = 20_000;
const STEPS_IN_ALL: u64 = 2_000_000;

pub(crate) struct Specializer<'a> {
    machine: Machine<'a>,
    nodes: usize,
    steps: u64,
    nesting: u32,
    /// The definitions whose bodies are being rewritten.
    entered: Vec<u32>,
}

/// What has become of each frame around an expression, from the innermost outwards.
enum Scope<'s> {
    /// Frames that exist now, but will not when the result is evaluated.
    Actual(&'s Env<'s>),
    /// A frame that the result has too, and the number of frames up to and with it there.
    Kept(u32, &'s Scope<'s>),
    /// A frame that is gone: what stands for each name, as seen from inside so many frames.
    Replaced(&'s [Node], u32, &'s Scope<'s>),
}

#[derive(Clone, Copy)]
struct Context<'s> {
    scope: &'s Scope<'s>,
    /// The number of frames around the result.
    frames: u32,
    copies: usize,
}

impl<'s> Scope<'s> {
    /// The scope from this many frames up, and how many of those are actual ones.
    fn up(&'s self, frames: u32) -> (&'s Scope<'s>, u32) {
        match (self, frames) {
            (Scope::Kept(_, outer) | Scope::Replaced(_, _, outer), 1..) => outer.up(frames - 1),
            _ => (self, frames),
        }
    }
}

impl<'s> Context<'s> {
    fn within(self, scope: &'s Scope<'s>) -> Context<'s> {
        let frames = match scope {
            Scope::Kept(frames, _) => *frames,
            _ => self.frames,
        };
        Context {
            scope,
            frames,
            ..self
        }
    }
}

impl<'a> Specializer<'a> {
    pub(crate) fn new(machine: Machine<'a>) -> Specializer<'a> {
        Specializer {
            machine,
            nodes: 0,
            steps: STEPS_IN_ALL,
            nesting: 0,
            entered: Vec::new(),
        }
    }

    /// `None` if the formula cannot do without its scope, or is too large.
    pub(crate) fn specialize(&mut self, node: &Node, env: &Env) -> Option<Node> {
        let context = Context {
            scope: &Scope::Actual(env),
            frames: 0,
            copies: 1,
        };
        self.rewrite(node, context)
    }

    /// The same for a formula that is evaluated in one frame, which holds its arguments.
    pub(crate) fn specialize_with_arguments(&mut self, node: &Node) -> Option<Node> {
        let context = Context {
            scope: &Scope::Kept(1, &Scope::Actual(&Env::ROOT)),
            frames: 1,
            copies: 1,
        };
        self.rewrite(node, context)
    }

    fn rewrite(&mut self, node: &Node, context: Context) -> Option<Node> {
        self.nodes += 1;
        if self.nesting == MAX_NESTING || self.nodes > 2 * MAX_NODES {
            return None;
        }
        self.nesting += 1;
        let rewritten = self.by_kind(node, context);
        self.nesting -= 1;
        let rewritten = rewritten?;
        Some(match self.constant(&rewritten) {
            Some(value) => Node::constant(value, node.span),
            None => rewritten,
        })
    }

    fn by_kind(&mut self, node: &Node, context: Context) -> Option<Node> {
        let rest = |this: &mut Self, done| this.arguments(node, done, context);
        match &node.op {
            Op::Hoisted(_) => Some(node.clone()),
            Op::Bound(place) | Op::Slot(place) => self.name(node, *place, context),
            Op::CallSlot(place) => {
                let Op::Slot(place) = self
                    .name(&node.like(Op::Slot(*place), []), *place, context)?
                    .op
                else {
                    return None;
                };
                Some(node.like(Op::CallSlot(place), rest(self, Vec::new())?))
            }
            Op::Call(call) => {
                let arguments = rest(self, Vec::new())?;
                self.call(node, call, arguments, context)
            }
            Op::Let if let Some(body) = self.without_frame(node, context) => Some(body),
            Op::If => {
                let condition = self.rewrite(&node.args[0], context)?;
                match &condition.op {
                    Op::Value(value) if let Some(truth) = value.as_bool() => {
                        self.rewrite(&node.args[if truth { 1 } else { 2 }], context)
                    }
                    _ => Some(node.like(Op::If, rest(self, vec![condition])?)),
                }
            }
            Op::Forall(patterns) | Op::Exists(patterns) => {
                let domains = node.heads().iter().map(|it| self.rewrite(it, context));
                let domains = domains.collect::<Option<Vec<_>>>()?;
                match self.bindings(node, patterns, &domains, context) {
                    Some(bindings) => self.instances(node, bindings, context),
                    None => Some(node.like(node.op.clone(), rest(self, domains)?)),
                }
            }
            Op::And | Op::Or => Some(junction(node, node.op.clone(), rest(self, Vec::new())?)),
            Op::Unchanged => Some(node.like(
                Op::Unchanged,
                [subscript(self.rewrite(node.body(), context)?)],
            )),
            op => Some(node.like(op.clone(), rest(self, Vec::new())?)),
        }
    }

    /// The body of a `LET` whose definitions are all plain, with them in place of their names.
    fn without_frame(&mut self, node: &Node, context: Context) -> Option<Node> {
        let mut names = Vec::new();
        for definition in node.heads() {
            let frame = Scope::Replaced(&names, context.frames, context.scope);
            let name =
                is_path(definition).then(|| self.rewrite(definition, context.within(&frame)))?;
            names.push(name.filter(is_plain)?);
        }
        let frame = Scope::Replaced(&names, context.frames, context.scope);
        self.rewrite(node.body(), context.within(&frame))
    }

    /// All the arguments, of which the first are done already.
    fn arguments(
        &mut self,
        node: &Node,
        mut done: Vec<Node>,
        context: Context,
    ) -> Option<Vec<Node>> {
        let frame = Scope::Kept(context.frames + 1, context.scope);
        for (at, argument) in node.args.iter().enumerate().skip(done.len()) {
            done.push(match node.has_frame_at(at) {
                true => self.rewrite(argument, context.within(&frame))?,
                false => self.rewrite(argument, context)?,
            });
        }
        Some(done)
    }

    fn name(&mut self, node: &Node, place: Place, context: Context) -> Option<Node> {
        let value = |value: &Value| Some(Node::constant(value.clone(), node.span));
        match context.scope.up(place.up) {
            (Scope::Kept(frames, _), _) => Some(moved(node, &|_| context.frames - frames)),
            (Scope::Replaced(names, frames, _), _) => {
                let name = names.get(place.index as usize)?;
                let mut name = moved(name, &|up| up + context.frames - frames);
                if name.args.is_empty() {
                    name.span = node.span;
                }
                Some(name)
            }
            (Scope::Actual(env), up) => {
                let place = Place { up, ..place };
                if matches!(node.op, Op::Bound(_)) {
                    return value(env.value(place));
                }
                match env.slot(place) {
                    (Slot::Value(it), _) => value(it),
                    (Slot::Lazy(it, scope, _), frame) => {
                        self.rewrite(it, context.within(&Scope::Actual(scope.unwrap_or(frame))))
                    }
                    _ => None,
                }
            }
        }
    }

    fn call(
        &mut self,
        node: &Node,
        call: &Call,
        args: Vec<Node>,
        context: Context,
    ) -> Option<Node> {
        let program = self.machine.program;
        let body = program.body(call);
        if self.entered.contains(&call.definition) {
            // A `LET` operator's own body would look for frames that may be gone.
            return call.up.is_none().then(|| node.like(node.op.clone(), args));
        }
        let root = Scope::Actual(&Env::ROOT);
        let home = call.up.map_or(&root, |up| context.scope.up(up).0);
        let is_inlined = args.iter().all(is_plain)
            && node.shape != Shape::Recursive
            && !program.callee(call).is_library
            && self.nodes < MAX_NODES;
        self.entered.push(call.definition);
        let result = match (call.up, home) {
            (Some(_), &Scope::Kept(frames, _)) if !is_inlined => {
                let part = self.rewrite(body, context.within(&Scope::Kept(frames + 1, home)));
                part.map(|part| {
                    let (part, up) = (Some(Rc::new(part)), Some(context.frames - frames));
                    node.like(Op::Call(Call { part, up, ..*call }), args)
                })
            }
            (Some(_), Scope::Kept(..) | Scope::Replaced(..)) | (None, _) if is_inlined => {
                let frame = Scope::Replaced(&args, context.frames, home);
                // TLC assigns no variable that it finds behind an operator with parameters.
                let hides_nothing = |it: &Node| {
                    !program.callee(call).has_parameters
                        || call.up.is_some()
                        || !matches!(
                            it.op,
                            Op::Variable(_) | Op::Prime | Op::Tuple | Op::Mapped { .. }
                        )
                };
                let inlined = self
                    .rewrite(body, context.within(&frame))
                    .filter(hides_nothing);
                inlined.or_else(|| call.up.is_none().then(|| node.like(node.op.clone(), args)))
            }
            (None, _) => Some(node.like(node.op.clone(), args)),
            (Some(_), _) => None,
        };
        self.entered.pop();
        result
    }

    /// The ways to bind a quantifier's names, if they are known and few.
    fn bindings(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        domains: &[Node],
        context: Context,
    ) -> Option<Vec<Vec<Value>>> {
        let copies = domains
            .iter()
            .try_fold(context.copies, |copies, it| match &it.op {
                Op::Value(domain) => copies.checked_mul(domain.as_set()?.len()),
                _ => None,
            })?;
        if copies > MAX_COPIES || self.nodes > MAX_NODES {
            return None;
        }
        let args: Vec<Node> = domains.iter().chain([node.body()]).cloned().collect();
        self.machine.steps = STEPS_EACH;
        let binder = node.like(node.op.clone(), args);
        self.machine.bindings(&binder, patterns, &Env::ROOT).ok()
    }

    fn instances(
        &mut self,
        node: &Node,
        bindings: Vec<Vec<Value>>,
        mut context: Context,
    ) -> Option<Node> {
        context.copies *= bindings.len();
        let instance = |values: Vec<Value>| {
            let names = values.into_iter().map(|it| Node::constant(it, node.span));
            let names: Vec<Node> = names.collect();
            let frame = Scope::Replaced(&names, context.frames, context.scope);
            self.rewrite(node.body(), context.within(&frame))
        };
        let instances = bindings.into_iter().map(instance).collect::<Option<_>>()?;
        let op = match node.op {
            Op::Forall(_) => Op::And,
            _ => Op::Or,
        };
        Some(junction(node, op, instances))
    }

    /// The value of an expression that has no inputs. An error is left for the search to meet, and
    /// a set that may be huge stays an expression.
    fn constant(&mut self, node: &Node) -> Option<Value> {
        if matches!(node.op, Op::Value(_) | Op::Bound(_) | Op::Slot(_))
            || node.own_level != Level::Constant
            || node.shape >= Shape::Set
            || matches!(node.op, Op::Lambda | Op::Update)
            || Inputs::of(node, self.machine.program)?.count() > 0
        {
            return None;
        }
        let allowed = self.steps.min(STEPS_EACH);
        self.machine.steps = allowed;
        let value = self.machine.eval(node, &Env::ROOT).ok();
        // As a guard, a formula can have an error that its value does not show.
        let value = value
            .filter(|it| it.as_bool().is_none() || self.machine.guard(node, &Env::ROOT).is_ok());
        self.steps -= allowed - self.machine.steps;
        value
    }
}

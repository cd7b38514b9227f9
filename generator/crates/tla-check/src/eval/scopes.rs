//! Names and calls: reading variables and slots, and stepping into what an expression stands for.
//! Every way of using an expression (value, truth, membership, action) steps in through `open`.

use std::cell::OnceCell;

use smallvec::SmallVec;
use tla_syntax::Level;

use super::{Cache, Env, Goal, Machine, Slot};
use crate::compile::{Node, Op, Place, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::value::Value;

type Slots<'a> = SmallVec<[Slot<'a>; 4]>;

/// Whether the expression stands for another one, which `open` leads to.
#[inline]
pub(super) fn is_indirect(node: &Node, env: &Env) -> bool {
    match node.op {
        Op::Call(_) | Op::CallSlot(_) | Op::Let | Op::If | Op::Case => true,
        Op::Hoisted(_) | Op::Mapped { .. } => true,
        Op::Slot(place) => env.expression(place).is_some(),
        _ => false,
    }
}

impl<'a> Machine<'a> {
    /// Hands on the expression that an indirect one stands for, in its own scope.
    #[inline(always)]
    pub(super) fn open<T>(
        &mut self,
        node: &Node,
        env: &Env,
        inside: impl FnOnce(&mut Self, &Node, &Env) -> Result<T>,
    ) -> Result<T> {
        let mut slots = Slots::new();
        let mut in_library = false;
        let (body, scope) = match &node.op {
            Op::Call(call) => {
                in_library = self.program.callee(call).is_library;
                self.pass(&node.args, env, &mut slots);
                let outer = call.up.map_or(&Env::ROOT, |up| env.up(up));
                (self.program.body(call), outer.with_arguments(&slots))
            }
            Op::CallSlot(place) => {
                let (body, outer) = lambda_in(*place, env)?;
                self.pass(&node.args, env, &mut slots);
                (body, outer.with_arguments(&slots))
            }
            Op::Let => {
                slots.extend(
                    node.heads()
                        .iter()
                        .map(|it| Slot::Lazy(it, None, Cache::default())),
                );
                (node.body(), env.with_slots(&slots))
            }
            Op::If => (self.chosen(&node.args, env)?, *env),
            Op::Case => (self.arm(node, env)?, *env),
            Op::Slot(place) => {
                let (body, scope) = env.expression(*place).ok_or_else(not_an_operator)?;
                (body, *scope)
            }
            _ => (node.body(), *env),
        };
        inside(self, body, &scope).map_err(|error| {
            if in_library {
                error.moved_to(node.span)
            } else {
                error
            }
        })
    }

    /// An argument at hand is shared. It also stays an expression if it may come to be primed.
    #[inline]
    fn pass<'e>(&self, arguments: &'e [Node], env: &'e Env<'e>, slots: &mut Slots<'e>)
    where
        'a: 'e,
    {
        slots.extend(arguments.iter().map(|argument| {
            let value = match argument.op {
                Op::Slot(place) => return env.alias(place),
                _ if argument.shape == Shape::Set => None,
                _ => self.peek(argument, env),
            };
            let cache = match value {
                Some(value) if argument.level == Level::Constant => return Slot::Value(value),
                Some(value) => Cache::of(self.stamp(argument.level), value.clone()),
                None => Cache::default(),
            };
            Slot::Lazy(argument, Some(env), cache)
        }));
    }

    /// The branch that an `IF` takes.
    #[inline]
    pub(super) fn chosen<'n>(&mut self, parts: &'n [Node], env: &Env) -> Result<&'n Node> {
        Ok(&parts[if self.holds(&parts[0], env)? { 1 } else { 2 }])
    }

    fn arm<'n>(&mut self, case: &'n Node, env: &Env) -> Result<&'n Node> {
        let (arms, other) = case.args.as_chunks();
        for [guard, value] in arms {
            if self.holds(guard, env)? {
                return Ok(value);
            }
        }
        other.first().ok_or_else(|| {
            let error = Error::fault("no guard of this CASE is true").at(case.span);
            error.with_hint("add an arm `[] OTHER -> ...`")
        })
    }

    /// Applies an operator argument to values.
    pub(super) fn call<const N: usize>(
        &mut self,
        operator: &Node,
        env: &Env,
        arguments: [&Value; N],
    ) -> Result<Value> {
        let (body, outer) = match operator.op {
            Op::Slot(place) => lambda_in(place, env)?,
            Op::Lambda => (operator.body(), env),
            _ => return Err(not_an_operator()),
        };
        self.spend(1)?;
        self.eval(body, &outer.with_arguments(&arguments.map(Slot::Value)))
    }

    pub(super) fn force(&mut self, place: Place, env: &Env) -> Result<Value> {
        match env.slot(place) {
            (Slot::Value(value), _) => Ok((*value).clone()),
            (Slot::Recursion(function, _), frame) => self.eval(function, frame),
            (Slot::Alias(..), _) => Err(not_an_operator()),
            (Slot::Lazy(node, scope, cache), frame) => {
                let stamp = self.stamp(node.level);
                if let Some(value) = cache.later(stamp) {
                    return Ok(value);
                }
                let value = self.eval(node, scope.unwrap_or(frame))?;
                cache.put(stamp, value.clone());
                Ok(value)
            }
        }
    }

    pub(super) fn hoisted(
        &mut self,
        node: &Node,
        cache: &OnceCell<Result<Value>>,
        env: &Env,
    ) -> Result<Value> {
        if let Some(known) = cache.get() {
            return known.clone();
        }
        // A random constant must not depend on the state in which it happens to be needed first.
        let current = std::mem::take(&mut self.current);
        let draws = std::mem::replace(&mut self.draws, u64::from(node.span.start) << 32);
        let result = self.eval(node.body(), env);
        (self.current, self.draws) = (current, draws);
        match &result {
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::OutOfSteps | ErrorKind::RecursionTooDeep
                ) =>
            {
                result
            }
            Ok(value) if !self.runtime.constants.take(value.weight()) => result,
            _ => cache.get_or_init(|| result).clone(),
        }
    }

    pub(super) fn variable(&self, variable: u32) -> Result<Value> {
        self.read(variable)
            .cloned()
            .ok_or_else(|| self.unassigned(variable))
    }

    #[cold]
    fn unassigned(&self, variable: u32) -> Error {
        let name = self.program.variables.get(variable as usize);
        let name = name.map_or("a variable of the instance", String::as_str);
        match (self.goal, self.primed) {
            (Goal::Initial, _) => Error::fault(format!("`{name}` is read before it has a value"))
                .with_hint(format!("put the conjunct `{name} = ...` first")),
            (Goal::Successors | Goal::Enabled(_), true) => {
                Error::fault(format!("`{name}'` is read before it has a value"))
                    .with_hint(format!("put the conjunct `{name}' = ...` first"))
            }
            (_, true) => Error::fault(format!("`{name}'` is read where there is no next state")),
            (_, false) => Error::fault(format!("`{name}` is read where there is no state")),
        }
    }

    /// Whether the variables that an instance in this module replaces count as variables here.
    pub(super) fn sees_through_instance(&self, module: u32) -> bool {
        !matches!(self.goal, Goal::Enabled(Some(holder)) if holder != module)
    }

    pub(super) fn primed<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.primed {
            return Err(Error::fault("a prime is not allowed here"));
        }
        self.primed = true;
        let result = work(self);
        self.primed = false;
        result
    }
}

/// The body of the operator in a slot, and the scope in which it was written.
pub(super) fn lambda_in<'e>(place: Place, env: &'e Env<'e>) -> Result<(&'e Node, &'e Env<'e>)> {
    match env.expression(place) {
        Some((node, scope)) if matches!(node.op, Op::Lambda) => Ok((node.body(), scope)),
        _ => Err(not_an_operator()),
    }
}

#[cold]
pub(super) fn not_an_operator() -> Error {
    Error::fault("an operator and a value are mixed up here")
}

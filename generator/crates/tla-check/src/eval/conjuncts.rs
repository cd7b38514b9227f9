//! The conjuncts of an action that offer no choice: guards, `UNCHANGED`, and the left side of
//! an assignment.

use std::ops::ControlFlow::{Break, Continue};

use super::memory::Use;
use super::scopes::is_indirect;
use super::{Cache, Env, Goal, Machine, Slot};
use crate::compile::{Node, Op};
use crate::error::Result;
use crate::value::Value;

impl Machine<'_> {
    /// The truth of a guard. TLC treats its `\/` and `\E` as choices, and so reports an error in
    /// any alternative, even after a true one. So does this, but it goes on only once.
    #[inline(always)]
    pub(super) fn guard(&mut self, node: &Node, env: &Env) -> Result<bool> {
        let is_compound = matches!(
            node.op,
            Op::And | Op::Or | Op::Implies | Op::Exists(_) | Op::Forall(_)
        ) || is_indirect(node, env) && !is_computed_once(node);
        if is_compound && !matches!(self.goal, Goal::Enabled(_)) {
            let test = |this: &mut Self| this.compound_guard(node, env);
            return match node.cache.is_due() && !self.blame.is_wanted {
                true => self.recall_truth(node, env, Use::Guard, test),
                false => test(self),
            };
        }
        let holds = self.truth(node, env)?;
        self.blame.latest = node.span;
        Ok(holds)
    }

    #[inline(always)]
    fn guard_of_element(&mut self, body: &Node, env: &Env) -> Result<bool> {
        match self.peek_start(body, env) {
            Some(truth) => Ok(truth),
            None => self.guard(body, env),
        }
    }

    #[inline(never)]
    fn compound_guard(&mut self, node: &Node, env: &Env) -> Result<bool> {
        let (args, passed) = (&*node.args, self.blame.passed);
        let holds = self.step(node, |this| match &node.op {
            Op::And => {
                for conjunct in args {
                    if !this.guard(conjunct, env)? {
                        return Ok(false);
                    }
                    this.blame.passed += 1;
                }
                Ok(true)
            }
            Op::Or => args
                .iter()
                .try_fold(false, |any, it| Ok(this.guard(it, env)? || any)),
            Op::Implies => Ok(!this.truth(&args[0], env)? || this.guard(&args[1], env)?),
            Op::Exists(patterns) => {
                let mut any = false;
                let _ = this.each_binding(node, patterns, env, |this, values| {
                    any |= this.guard_of_element(node.body(), &env.bind(values))?;
                    Ok(Continue(()))
                })?;
                Ok(any)
            }
            Op::Forall(patterns) => {
                let flow = this.each_binding(node, patterns, env, |this, values| {
                    let holds = this.guard_of_element(node.body(), &env.bind(values))?;
                    Ok(if holds { Continue(()) } else { Break(()) })
                })?;
                Ok(flow.is_continue())
            }
            Op::Hoisted(_) => this.guard(node.body(), env),
            _ => match this.peek(node, env) {
                Some(_) => this
                    .truth(node, env)
                    .inspect(|_| this.blame.latest = node.span),
                None => this.open(node, env, Self::guard),
            },
        })?;
        let is_one_conjunct = match &node.op {
            Op::Or | Op::Exists(_) | Op::Forall(_) | Op::Hoisted(_) => true,
            Op::Call(call) => self.program.callee(call).is_library,
            _ => false,
        };
        if is_one_conjunct {
            (self.blame.latest, self.blame.passed) = (node.span, passed);
        }
        Ok(holds)
    }

    /// The variable that the left side of `=` or `\in` assigns, if it is one and has no value yet.
    #[inline]
    pub(super) fn target(&self, node: &Node, env: &Env) -> Option<u32> {
        let variable = match (&node.op, &*node.args) {
            (Op::Prime, [inner])
                if !self.primed
                    && let Op::Variable(variable) = inner.op =>
            {
                variable
            }
            _ => self.named_variable(node, env, self.primed, 0)?,
        };
        self.next.awaits(variable).then_some(variable)
    }

    fn named_variable(&self, node: &Node, env: &Env, primed: bool, hops: u32) -> Option<u32> {
        let slots: Vec<Slot>;
        let frame;
        let (inner, scope, primed) = match &node.op {
            Op::Variable(variable) => return primed.then_some(*variable),
            Op::Mapped { variable, module } if !self.sees_through_instance(*module) => {
                return primed.then_some(*variable);
            }
            Op::Mapped { .. } => (node.body(), env, primed),
            Op::Prime if !primed => (node.body(), env, true),
            Op::Slot(place) => env
                .expression(*place)
                .map(|(it, scope)| (it, scope, primed))?,
            Op::Call(call) if !self.program.callee(call).has_parameters => {
                let lazy = |it| Slot::Lazy(it, Some(env), Cache::default());
                slots = node.args.iter().map(lazy).collect();
                let outer = call.up.map_or(&Env::ROOT, |up| env.up(up));
                frame = outer.with_arguments(&slots);
                (self.program.body(call), &frame, primed)
            }
            Op::Let => {
                let lazy = |it| Slot::Lazy(it, None, Cache::default());
                slots = node.heads().iter().map(lazy).collect();
                frame = env.with_slots(&slots);
                (node.body(), &frame, primed)
            }
            _ => return None,
        };
        // A definition may be nothing but its own name.
        (hops < crate::limits::MAX_DEPTH)
            .then(|| self.named_variable(inner, scope, primed, hops + 1))?
    }

    /// `UNCHANGED` in an action, where it assigns the variables that have no value yet.
    pub(super) fn keep(&mut self, node: &Node, env: &Env) -> Result<bool> {
        let holds = match node.op {
            Op::Variables(all) if !self.primed && self.next.keep_all(all, self.current) => Ok(true),
            _ => self.compare_steps(node, env, true),
        };
        self.version = self.runtime.tick();
        holds
    }

    pub(super) fn is_unchanged(&mut self, node: &Node, env: &Env) -> Result<bool> {
        self.compare_steps(node, env, false)
    }

    #[inline(always)]
    fn compare_steps(&mut self, node: &Node, env: &Env, may_assign: bool) -> Result<bool> {
        if let Op::Variable(variable) = node.op
            && !self.primed
            && let Some(now) = self.current.get(variable as usize)
        {
            if let Some(next) = self.next.get(variable) {
                return now.equals(next);
            } else if may_assign && self.next.awaits(variable) {
                self.next.keep(variable, now);
                return Ok(true);
            }
        }
        self.compare_parts(node, env, may_assign)
    }

    #[inline(never)]
    fn compare_parts(&mut self, node: &Node, env: &Env, may_assign: bool) -> Result<bool> {
        self.step(node, |this| match node.op {
            Op::Variables(_) => this.compare_steps(node.body(), env, may_assign),
// Every part is read, since an unassigned one is an error even after a changed one.
            Op::Tuple => {
                let mut all = true;
                for part in node.args.iter() {
                    all &= this.compare_steps(part, env, may_assign)?;
                    if may_assign && !all {
                        break;
                    }
                }
                Ok(all)
            }
            Op::Mapped { variable, module } if !this.sees_through_instance(module) => {
                let now = this.eval(node, env)?;
                if may_assign && this.next.awaits(variable) {
                    this.assign(variable, now);
                    return Ok(true);
                }
                this.is_next_value(&now, node, env)
            }
            Op::If | Op::Case => this
                .eval(node, env)
                .and_then(|now| this.is_next_value(&now, node, env)),
            _ if is_indirect(node, env) && !matches!(node.op, Op::Hoisted(_)) => {
                // TLC finds no variables to assign behind an operator with parameters.
                let may_assign = may_assign
                    && !matches!(&node.op, Op::Call(call) if this.program.callee(call).has_parameters);
                this.open(node, env, |this, it, env| {
                    this.compare_steps(it, env, may_assign)
                })
            }
            _ => this
                .eval(node, env)
                .and_then(|now| this.is_next_value(&now, node, env)),
        })
    }

    fn is_next_value(&mut self, value: &Value, node: &Node, env: &Env) -> Result<bool> {
        // Variables may have been kept since the last stamp.
        self.version = self.runtime.tick();
        value.equals(&self.primed(|this| this.eval(node, env))?)
    }
}

/// Whether this is a constant that offers no choice, so that its value says all.
fn is_computed_once(node: &Node) -> bool {
    matches!(node.op, Op::Hoisted(_))
        && !matches!(
            node.body().op,
            Op::And | Op::Or | Op::Implies | Op::Exists(_) | Op::Forall(_) | Op::Call(_)
        )
}

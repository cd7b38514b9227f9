//! Finds the states that satisfy an initial predicate or an action, as TLC does: from left to
//! right, assigning a variable at its first `=` or `\in`, and backtracking at each choice.

use std::ops::ControlFlow::{self, Break, Continue};

use tla_syntax::{Level, Span};

use super::binders::Flow;
use super::elements::Elements;
use super::next::NextState;
use super::operands::boolean;
use super::points::not_a_key;
use super::question::Question;
use super::scopes::is_indirect;
use super::symbolic::storable;
use super::{Env, Goal, Machine};
use crate::compile::{Node, Op, Shape};
use crate::error::{Error, ErrorKind, Result};
use crate::value::Value;

pub(crate) type Sink<'a> = dyn FnMut(&[Value]) -> ControlFlow<()> + 'a;

/// What remains to be satisfied on this branch.
enum Todo<'a> {
    /// Nothing. The span is that of the last disjunct entered, where a variable may be missing.
    Done(Span),
    Conjuncts(&'a [Node], &'a Env<'a>, &'a Todo<'a>),
    /// The body of a `\A`, under each of these bindings.
    Instances(&'a Node, &'a [Vec<Value>], &'a Env<'a>, &'a Todo<'a>),
    /// The subscript of `<<A>>_v`.
    Change(&'a Node, &'a Env<'a>, &'a Todo<'a>),
}

/// Stands for a module that makes no instance, so that it sees through none.
const OUTSIDER: u32 = u32::MAX;

impl<'a> Machine<'a> {
    pub(crate) fn initial_states(&mut self, init: &Node, env: &Env, sink: &mut Sink) -> Result<()> {
        self.primed = true;
        self.search(Goal::Initial, init, env, sink).map(drop)
    }

    pub(crate) fn successors(&mut self, action: &Node, env: &Env, sink: &mut Sink) -> Result<()> {
        self.search(Goal::Successors, action, env, sink).map(drop)
    }

    /// Visits the next values that an action can give to the variables, and to those of instances
    /// as if they were variables too. Those that it does not assign are unset. `mapped` has the
    /// present values of the latter.
    pub(super) fn assignments(
        &mut self,
        action: &Node,
        env: &Env,
        mapped: &'a [Value],
        sink: &mut Sink,
    ) -> Flow {
        self.mapped = mapped;
        self.search(Goal::Enabled(Some(OUTSIDER)), action, env, sink)
    }

    /// `None` if there is a successor, or else the false conjunct on the branch that came furthest.
    pub(crate) fn why_disabled(&mut self, action: &Node, env: &Env) -> Result<Option<Span>> {
        self.blame.is_wanted = true;
        let flow = self.search(Goal::Successors, action, env, &mut |_| Break(()))?;
        let span = self.blame.furthest.map_or(action.span, |(_, span)| span);
        Ok(flow.is_continue().then_some(span))
    }

    #[inline(never)]
    pub(super) fn is_enabled(
        &mut self,
        action: &Node,
        holder: Option<u32>,
        env: &Env,
    ) -> Result<bool> {
        let current = if self.primed {
            self.next.values()
        } else {
            self.current
        };
        let mut inner = Machine {
            depth: self.depth,
            level: self.level,
            ..Machine::new(self.program, self.runtime, current, self.steps)
        };
        if !self.primed {
            inner.epoch = self.epoch;
        }
        let flow = inner.search(Goal::Enabled(holder), action, env, &mut |_| Break(()));
        self.steps = inner.steps;
        Ok(flow?.is_break())
    }

    fn search(&mut self, goal: Goal, node: &Node, env: &Env, sink: &mut Sink) -> Flow {
        let variables = match goal {
            Goal::Enabled(Some(_)) => self.program.assignable(),
            _ => self.program.variables.len(),
        };
        self.goal = goal;
        self.next = NextState::unassigned(variables);
        self.satisfy(node, env, &Todo::Done(node.span), sink)
    }

    #[inline]
    fn satisfy(&mut self, node: &Node, env: &Env, then: &Todo, sink: &mut Sink) -> Flow {
        self.conjuncts(std::slice::from_ref(node), env, then, sink)
    }

    fn conjuncts(&mut self, mut nodes: &[Node], env: &Env, then: &Todo, sink: &mut Sink) -> Flow {
        while let Some((node, rest)) = nodes.split_first() {
            match self.settle(node, env)? {
                Some(true) => self.blame.passed += 1,
                Some(false) => return Ok(self.dead_end()),
                None if rest.is_empty() => return self.branch(node, env, then, sink),
                None => return self.branch(node, env, &Todo::Conjuncts(rest, env, then), sink),
            }
            nodes = rest;
        }
        self.resume(then, sink)
    }

    fn resume(&mut self, todo: &Todo, sink: &mut Sink) -> Flow {
        match *todo {
            Todo::Done(span) => self.emit(span, sink),
            Todo::Conjuncts(nodes, env, then) => {
                self.step(&nodes[0], |this| this.conjuncts(nodes, env, then, sink))
            }
            Todo::Instances(body, bindings, env, then) => match bindings.split_first() {
                Some((values, rest)) => self.step(body, |this| {
                    let then = Todo::Instances(body, rest, env, then);
                    this.satisfy(body, &env.bind(values), &then, sink)
                }),
                None => self.resume(then, sink),
            },
            Todo::Change(subscript, env, then) => {
                if self.is_unchanged(subscript, env)? {
                    self.blame.latest = subscript.span;
                    return Ok(self.dead_end());
                }
                self.resume(then, sink)
            }
        }
    }

    fn emit(&mut self, span: Span, sink: &mut Sink) -> Flow {
        match self.goal {
            Goal::Enabled(Some(OUTSIDER)) => Ok(sink(self.next.with_gaps())),
            Goal::Enabled(_) => Ok(Break(())),
            _ if self.next.is_complete() => Ok(sink(self.next.values())),
            _ => Err(self.incomplete().at(span)),
        }
    }

    #[cold]
    fn incomplete(&self) -> Error {
        let variables = self.program.variables.iter().zip(0..);
        let missing = variables.filter(|(_, variable)| self.next.awaits(*variable));
        let missing: Vec<_> = missing.map(|(name, _)| name.clone()).collect();
        let hint = format!("add `/\\ UNCHANGED <<{}>>`", missing.join(", "));
        match self.goal {
            Goal::Initial => Error::new(ErrorKind::NoInitialValue(missing)),
            _ => Error::new(ErrorKind::NoNextValue(missing)).with_hint(hint),
        }
    }

    #[inline]
    fn dead_end(&mut self) -> ControlFlow<()> {
        let blame = &mut self.blame;
        if blame
            .furthest
            .is_none_or(|(passed, _)| blame.passed > passed)
        {
            blame.furthest = Some((blame.passed, blame.latest));
        }
        Continue(())
    }

    /// Tries one of several alternatives, and takes back its assignments.
    #[inline]
    fn attempt(&mut self, alternative: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (mark, version, passed) = (self.next.mark(), self.version, self.blame.passed);
        let flow = alternative(self);
        self.next.undo(mark);
        (self.version, self.blame.passed) = (version, passed);
        flow
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, variable: u32, value: Value) {
        self.next.assign(variable, value);
        self.version = self.runtime.tick();
    }

    /// Whether a formula can assign nothing, so that it need hold only once. A spec that can see
    /// the counts gets each successor as often as TLC generates it.
    #[inline]
    fn is_guard(&self, node: &Node) -> bool {
        let assigning = if self.primed {
            Level::State
        } else {
            Level::Action
        };
        node.level < assigning && !self.program.is_sequential
    }

    /// Decides a conjunct that offers no choice, making its assignment if it has one.
    #[inline]
    fn settle(&mut self, node: &Node, env: &Env) -> Result<Option<bool>> {
        let holds = match node.op {
            _ if node.level < Level::Action
                && let Some(holds) = self.peek_truth(node, env) =>
            {
                holds
            }
            _ if self.next.is_complete() => self.holds(node, env)?,
            _ if self.is_guard(node) => return self.guard(node, env).map(Some),
            Op::Equal => match self.target(&node.args[0], env) {
                Some(variable) => {
                    let value = self
                        .eval(&node.args[1], env)
                        .map_err(Error::enumerated_whole)?;
                    self.assign(variable, storable(value)?);
                    true
                }
                None => self.truth(node, env)?,
            },
            Op::Unchanged => self.keep(&node.args[0], env)?,
            _ => return Ok(None),
        };
        self.blame.latest = node.span;
        Ok(Some(holds))
    }

    #[inline(never)]
    fn branch(&mut self, node: &Node, env: &Env, then: &Todo, sink: &mut Sink) -> Flow {
        self.step(node, |this| this.alternatives(node, env, then, sink))
    }

    #[inline(always)]
    fn alternatives(&mut self, node: &Node, env: &Env, then: &Todo, sink: &mut Sink) -> Flow {
        let args = &*node.args;
        match &node.op {
            Op::And => self.conjuncts(args, env, then, sink),
            Op::Or => self.each_disjunct(args, env, then, sink),
            Op::Switch(labels) => self.each_case(args, labels, env, then, sink),
            Op::Exists(patterns) => self.each_witness(node, patterns, env, then, sink),
            Op::Forall(patterns) => {
                let bindings = self.bindings(node, patterns, env)?;
                self.resume(&Todo::Instances(node.body(), &bindings, env, then), sink)
            }
            Op::Implies => match self.truth(&args[0], env)? {
                true => self.satisfy(&args[1], env, then, sink),
                false => self.resume(then, sink),
            },
            Op::In | Op::Subseteq if let Some(variable) = self.target(&args[0], env) => {
                self.each_value(node, variable, env, then, sink)
            }
            Op::AngleAction => {
                self.satisfy(&args[0], env, &Todo::Change(&args[1], env, then), sink)
            }
            Op::BoxAction => match self.attempt(|this| this.satisfy(&args[0], env, then, sink))? {
                Continue(()) if self.keep(&args[1], env)? => self.resume(then, sink),
                flow => Ok(flow),
            },
            // An initial predicate builds a function that is not recursive, as in TLC.
            Op::Apply
                if !self.is_guard(&args[0])
                    && (!self.primed || args[0].shape == Shape::Recursive) =>
            {
                let key = self.part(&args[1], env)?;
                self.satisfy_at(&args[0], env, &key, then, sink)
            }
            _ if is_indirect(node, env) => self.satisfy_inside(node, env, then, sink),
            _ if self.truth(node, env)? => {
                self.blame.passed += 1;
                self.resume(then, sink)
            }
            _ => {
                self.blame.latest = node.span;
                Ok(self.dead_end())
            }
        }
    }

    /// The conjuncts of an alternative from the first whose truth is not at hand, unless one before
    /// that is false. Most alternatives end there.
    #[inline(always)]
    fn undecided<'n>(&self, alternative: &'n Node, env: &Env) -> Option<&'n [Node]> {
        let is_action = alternative.level == Level::Action;
        match alternative.op {
            Op::And if is_action && self.blame.is_wanted => Some(&alternative.args),
            Op::And if is_action => {
                Some(&alternative.args[self.peek_conjuncts(alternative, env)?..])
            }
            _ => Some(std::slice::from_ref(alternative)),
        }
    }

    /// The disjuncts of a switch, without those that want another value than the one at hand.
    #[inline(never)]
    fn each_case(
        &mut self,
        cases: &[Node],
        labels: &[Value],
        env: &Env,
        then: &Todo,
        sink: &mut Sink,
    ) -> Flow {
        let Some(subject) = self.peek(&cases[0].args[0].args[0], env) else {
            return self.each_disjunct(cases, env, then, sink);
        };
        for (case, label) in cases.iter().zip(labels) {
            let is_other = subject.equals_at_a_glance(label) == Some(false);
            if !is_other
                && (self.each_disjunct(std::slice::from_ref(case), env, then, sink)?).is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    #[inline(never)]
    fn each_disjunct(
        &mut self,
        disjuncts: &[Node],
        env: &Env,
        then: &Todo,
        sink: &mut Sink,
    ) -> Flow {
        self.spend(disjuncts.len())?;
        for disjunct in disjuncts {
            let Some(conjuncts) = self.undecided(disjunct, env) else {
                continue;
            };
            let done = Todo::Done(disjunct.span);
            let then = if matches!(then, Todo::Done(_)) {
                &done
            } else {
                then
            };
            if self
                .attempt(|this| this.conjuncts(conjuncts, env, then, sink))?
                .is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    #[inline(never)]
    fn satisfy_inside(&mut self, node: &Node, env: &Env, then: &Todo, sink: &mut Sink) -> Flow {
        self.open(node, env, |this, body, scope| {
            let done = Todo::Done(body.span);
            let then = if matches!(then, Todo::Done(_)) {
                &done
            } else {
                then
            };
            this.satisfy(body, scope, then, sink)
        })
    }

    /// `f[key]`, where the values of `f` are actions.
    #[inline(never)]
    fn satisfy_at(
        &mut self,
        function: &Node,
        env: &Env,
        key: &Value,
        then: &Todo,
        sink: &mut Sink,
    ) -> Flow {
        let mut inside =
            |this: &mut Self, it: &Node, env: &Env| this.satisfy_at(it, env, key, then, sink);
        match &function.op {
            Op::Recursive => self.in_recursion(function, env, inside),
            _ if is_indirect(function, env) => {
                self.step(function, |this| this.open(function, env, &mut inside))
            }
            Op::Function(_) if !self.is_key(function, env, key)? => Err(not_a_key(key)),
            Op::Function(patterns) => self.at_key(patterns, env, key, |this, env| {
                this.satisfy(function.body(), env, then, sink)
            }),
            _ if boolean(&self.ask(function, env, key, Question::Value)?)? => {
                self.blame.passed += 1;
                self.resume(then, sink)
            }
            _ => Ok(self.blame_if(true, function, Continue(()))),
        }
    }

    #[inline(never)]
    fn each_witness(
        &mut self,
        node: &Node,
        patterns: &[Option<u32>],
        env: &Env,
        then: &Todo,
        sink: &mut Sink,
    ) -> Flow {
        let mut is_empty = true;
        let flow = self.each_binding(node, patterns, env, |this, values| {
            is_empty = false;
            let env = &env.bind(values);
            match this.undecided(node.body(), env) {
                Some(rest) => this.attempt(|this| this.conjuncts(rest, env, then, sink)),
                None => Ok(Continue(())),
            }
        })?;
        Ok(self.blame_if(is_empty, node, flow))
    }

    /// `x' \in S` or `x' \subseteq S`.
    #[inline(never)]
    fn each_value(
        &mut self,
        node: &Node,
        variable: u32,
        env: &Env,
        then: &Todo,
        sink: &mut Sink,
    ) -> Flow {
        let elements = match node.op {
            Op::In => self.elements(&node.args[1], env),
            _ => {
                (self.eval(&node.args[1], env)).and_then(|it| Elements::subsets(&it, 0, usize::MAX))
            }
        };
        let elements = elements.map_err(Error::enumerated_whole)?;
        let is_empty = elements.total() == 0;
        let flow = self.each_element(elements, |this, value| {
            this.attempt(|this| {
                this.assign(variable, storable(value.clone())?);
                this.blame.passed += 1;
                this.resume(then, sink)
            })
        })?;
        Ok(self.blame_if(is_empty, node, flow))
    }

    fn blame_if(
        &mut self,
        is_at_fault: bool,
        node: &Node,
        flow: ControlFlow<()>,
    ) -> ControlFlow<()> {
        if is_at_fault {
            self.blame.latest = node.span;
            return self.dead_end();
        }
        flow
    }
}

//! A model made ready for a search: its step, its constraints and its claims, all specialised,
//! and the questions that a search or a simulation asks of them.

use tla_syntax::{Config, Level, Spec};

use super::claims::{Claims, refuse_constants};
use super::identity::Identity;
use super::outcome::{Claim, Verdict};
use super::possible::Possible;
use super::reads::{EVERYTHING, by_reads, is_due, reads};
use crate::compile::{Inputs, Node, Operator};
use crate::error::{Error, Result};
use crate::eval::{Closure, Env, Machine, Scopes, Sink, Specializer};
use crate::evaluator::Evaluator;
use crate::liveness::{Atom, FormulaId, Formulas, Translator};
use crate::model::{Model, Names};
use crate::value::Value;

pub(super) struct Plan<'a> {
    pub(super) model: &'a Model,
    pub(super) init: Operator,
    /// As it is written, which names the actions of a trace.
    pub(super) next: Operator,
    /// The same, specialised, as are all the formulas below.
    step: &'a Node,
    constraints: Vec<Closure<'a>>,
    action_constraints: Vec<Closure<'a>>,
    /// Whether a state that the constraints admit once they admit however it is reached.
    pub(super) admits_again: bool,
    /// Whether nothing is to be done about a successor that has come up before.
    pub(super) skips_repeats: bool,
    /// For each constraint and each invariant: the variables that it reads, as bits.
    constraint_reads: Vec<u64>,
    invariant_reads: Vec<u64>,
    pub(super) identity: Identity,
    pub(super) checks_deadlock: bool,
    pub(super) possible: Possible,
    pub(super) alias: Option<Operator>,
    claims: Claims<'a>,
    pub(super) formulas: Formulas,
    pub(super) atoms: Vec<Atom<'a>>,
    /// The budget of each evaluation.
    steps: u64,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        spec: &'a Spec,
        config: &Config,
        model: &'a Model,
        scopes: &'a Scopes<'a>,
        steps: u64,
    ) -> Result<Plan<'a>> {
        let names = Names {
            spec,
            program: &model.program,
        };
        let machine = || Machine::new(&model.program, &model.runtime, &[], steps);
        let mut translator = Translator::new(&model.program, scopes, machine());
        let mut claims = Claims::new(&names, config, model, &mut translator, steps)?;
        let roots = |operators: &'a Result<Vec<Operator>>| -> Result<Vec<_>> {
            let operators = operators.as_ref().map_err(Error::clone)?;
            Ok(operators.iter().map(|it| Closure::root(&it.node)).collect())
        };
        let mut constraints = roots(&model.constraints)?;
        let mut action_constraints = roots(&model.action_constraints)?;
        let possible = Possible::new(&names, config)?;
        let (init, next) = (model.init()?, model.next()?);
        refuse_constants(model, config, steps)?;

        let mut step = Closure::root(scopes.keep(Node::clone(&next.node)));
        let mut specializer = Specializer::new(machine());
        let claimed = claims.invariants.iter_mut().chain(&mut claims.steps);
        let formulas = [&mut step]
            .into_iter()
            .chain(constraints.iter_mut().chain(&mut action_constraints))
            .chain(claimed.map(|(_, formula)| formula))
            .chain(translator.atoms.iter_mut().map(|atom| &mut atom.formula));
        for formula in formulas.filter(|_| !model.program.is_sequential) {
            *formula = formula.specialized(&mut specializer, scopes);
        }
        // A step leaves most conjuncts of a constraint or an invariant as true as they were.
        let reads = |formula: &Closure| reads(formula, &model.program);
        let constraints: Vec<_> = constraints
            .into_iter()
            .flat_map(|it| by_reads(it, &model.program))
            .collect();
        let in_parts = |(claim, formula): (Claim, Closure<'a>)| {
            by_reads(formula, &model.program)
                .into_iter()
                .map(move |it| (claim.clone(), it))
        };
        claims.invariants = claims.invariants.into_iter().flat_map(in_parts).collect();
        let constraint_reads: Vec<_> = constraints.iter().map(reads).collect();
        let invariant_reads: Vec<_> = claims.invariants.iter().map(|it| reads(&it.1)).collect();
        let admits_again = action_constraints.is_empty()
            && possible.is_empty()
            && !constraint_reads.contains(&EVERYTHING);
        let view = names.optional(config.view.as_ref(), Level::State)?;
        // A state outside the constraints is checked each time that it comes up.
        let is_judged_alike = constraints.is_empty() || !invariant_reads.contains(&EVERYTHING);
        Ok(Plan {
            skips_repeats: admits_again
                && is_judged_alike
                && claims.steps.is_empty()
                && claims.temporal.is_empty()
                && view.is_none_or(|it| Inputs::of(&it.node, &model.program).is_some()),
            admits_again,
            constraint_reads,
            invariant_reads,
            init,
            next,
            step: step.node,
            alias: names.optional(config.alias.as_ref(), Level::Action)?,
            constraints,
            action_constraints,
            identity: Identity::new(&names, config, &mut Evaluator::new(model, steps))?,
            checks_deadlock: config.check_deadlock.unwrap_or(true),
            formulas: translator.formulas,
            atoms: translator.atoms,
            model,
            possible,
            claims,
            steps,
        })
    }

    pub(super) fn temporal_claims(&self) -> &[(Claim, FormulaId)] {
        &self.claims.temporal
    }

    pub(super) fn step_claims(&self) -> &[(Claim, Closure<'a>)] {
        &self.claims.steps
    }

    /// For a formula that does not depend on the level of the state.
    pub(super) fn machine<'s>(&self, state: &'s [Value], steps: u64) -> Machine<'s>
    where
        'a: 's,
    {
        Machine::new(
            &self.model.program,
            &self.model.runtime,
            state,
            steps.min(self.steps),
        )
    }

    /// The number of words that hold one bit for each atom.
    pub(super) fn letter_length(&self) -> usize {
        self.atoms.len().div_ceil(64).max(1)
    }

    /// An evaluator with a full budget, for a state at this position in its behaviour.
    pub(super) fn evaluator(&self, level: u32) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(self.model, self.steps);
        evaluator.set_level(level);
        evaluator
    }

    /// Whether the constraints let the search go on to a state, at `level`, from the one before,
    /// which they admit too, and from which it differs only in the variables of `changed`.
    #[inline]
    pub(super) fn admits(
        &self,
        before: Option<&[Value]>,
        state: &[Value],
        level: u32,
        changed: u64,
    ) -> Result<bool> {
        let due = self.constraints.iter().zip(&self.constraint_reads);
        let due = due
            .filter(|(_, reads)| is_due(**reads, changed))
            .map(|it| it.0);
        let count = |state, next, level| match self.possible.is_empty() {
            true => Ok(true),
            false => self
                .possible
                .count(self.evaluator(level), state, next)
                .map(|()| true),
        };
        Ok(self.all_hold(due, state, &[], level)?
            && count(state, None, level)?
            && match before {
                Some(before) => {
                    self.all_hold(self.action_constraints.iter(), before, state, level - 1)?
                        && count(before, Some(state), level - 1)?
                }
                None => true,
            })
    }

    #[inline]
    fn all_hold<'f>(
        &self,
        formulas: impl Iterator<Item = &'f Closure<'a>>,
        state: &[Value],
        next: &[Value],
        level: u32,
    ) -> Result<bool>
    where
        'a: 'f,
    {
        let mut formulas = formulas.peekable();
        if formulas.peek().is_none() {
            return Ok(true);
        }
        self.evaluator(level).run(state, |machine| {
            machine.set_next(next);
            formulas.try_fold(true, |all, it| Ok(all && it.truth(machine)?))
        })
    }

    /// Visits the successors of a state at `level`, some maybe more than once.
    pub(super) fn successors(&self, state: &[Value], level: u32, visit: &mut Sink) -> Result<()> {
        self.evaluator(level).run(state, |machine| {
            machine.successors(self.step, &Env::ROOT, visit)
        })
    }

    /// `before` is the state that leads to this one, if any does.
    pub(super) fn fingerprint(
        &self,
        before: Option<&[Value]>,
        state: &[Value],
        level: u32,
    ) -> Result<u64> {
        self.identity
            .fingerprint(state, before.unwrap_or(state), &mut self.evaluator(level))
    }

    /// Checks the invariants, and in an initial state the initial conjuncts of the properties.
    /// The state differs only in the variables of `changed` from one that satisfies them.
    pub(super) fn judge_state(
        &self,
        state: &[Value],
        level: u32,
        changed: u64,
    ) -> Result<(), Verdict> {
        let due = self.claims.invariants.iter().zip(&self.invariant_reads);
        let due = due
            .filter(|(_, reads)| is_due(**reads, changed))
            .map(|it| it.0);
        self.judge(due, state, &[], level, Verdict::Invariant)?;
        if level == 1 {
            self.judge(
                self.claims.initial.iter(),
                state,
                &[],
                level,
                Verdict::Liveness,
            )?;
        }
        Ok(())
    }

    /// Checks some of the claims about steps.
    #[inline]
    pub(super) fn judge_step<'f>(
        &self,
        claims: impl Iterator<Item = &'f (Claim, Closure<'a>)>,
        state: &[Value],
        next: &[Value],
        level: u32,
    ) -> Result<(), Verdict>
    where
        'a: 'f,
    {
        self.judge(claims, state, next, level, Verdict::Liveness)
    }

    #[inline]
    fn judge<'f>(
        &self,
        claims: impl Iterator<Item = &'f (Claim, Closure<'a>)>,
        state: &[Value],
        next: &[Value],
        level: u32,
        violation: fn(Claim) -> Verdict,
    ) -> Result<(), Verdict>
    where
        'a: 'f,
    {
        let mut claims = claims.peekable();
        if claims.peek().is_none() {
            return Ok(());
        }
        let violated = self.evaluator(level).run(state, |machine| {
            machine.set_next(next);
            for (claim, formula) in claims {
                if !formula.truth(machine)? {
                    return Ok(Some(claim.clone()));
                }
            }
            Ok(None)
        })?;
        violated.map_or(Ok(()), |claim| Err(violation(claim)))
    }
}

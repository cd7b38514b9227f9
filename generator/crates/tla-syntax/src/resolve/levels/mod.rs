//! Gives each expression its level, and checks the rules about levels.
//! This file drives the passes; `flow` follows levels through one expression.

mod flow;
mod operands;

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Resolver;
use super::level_state::{Input, Rule, Substitution};
use super::scope::{Interface, Meaning};
use crate::{DefId, Diagnostic, ExprId, ExprKind, Level, LocalId, Span, Symbol};
use operands::describe;

/// A recursive call sees the previous pass's level, so there is a pass for each of the four levels,
/// and one to see that nothing rose.
const MAX_PASSES: usize = 5;

impl Resolver {
    pub(super) fn require_constant_assumption(&mut self, body: ExprId, span: Span) {
        self.levels.rules.push(Rule::at_most(
            body,
            Level::Constant,
            span,
            "an `ASSUME` can be about constants only, and this one depends on a variable",
        ));
    }

    pub(super) fn check_substitution(
        &mut self,
        interface: &Interface,
        target: Symbol,
        value: ExprId,
    ) {
        let defs = interface
            .frame
            .names
            .values()
            .filter_map(|entry| match &entry.meaning {
                Meaning::Variable(_) => Some(None),
                Meaning::Def(target) => Some(Some(target.def)),
                _ => None,
            });
        self.levels.substitutions.insert(
            value,
            Substitution {
                target,
                constant_candidates: defs.collect(),
            },
        );
    }

    /// Levels everything that was added since the last call.
    pub(super) fn check_levels(&mut self) {
        let exprs = self.levels.inputs.len()..self.spec.exprs.len();
        let defs = self.levels.first_def..self.spec.defs.len();
        self.levels.inputs.resize(exprs.end, Vec::new());
        self.levels.is_exact = false;
        self.run_passes(exprs.clone(), defs.clone());
        self.check_recursive_parameters();
        for rule in std::mem::take(&mut self.levels.rules) {
            let applies = rule
                .goal
                .is_none_or(|goal| self.spec[goal].level == Level::Temporal);
            if applies && self.spec[rule.subject].level > rule.highest {
                self.error(rule.span, rule.message);
            }
        }
        if std::mem::take(&mut self.levels.has_understated) {
            let verdict = self.diagnostics.len();
            self.levels.is_exact = true;
            self.run_passes(exprs, defs.clone());
            self.diagnostics.truncate(verdict);
        }
        self.levels.first_def = defs.end;
        self.levels.sections.clear();
        self.levels.instances.clear();
        self.levels.substitutions.clear();
    }

    fn run_passes(&mut self, exprs: Range<usize>, defs: Range<usize>) {
        let params = self.parameters(exprs.clone(), defs.clone());
        let is_recursive = self.spec.defs[defs.clone()].iter().any(|def| def.recursive);
        let known_diagnostics = self.diagnostics.len();
        for pass in 0..MAX_PASSES {
            self.diagnostics.truncate(known_diagnostics);
            for id in exprs.clone().map(|index| ExprId(index as u32)) {
                self.level_expression(id, &params);
                self.check_substituted_level(id);
            }
            let has_risen = self.settle_definitions(defs.clone());
            if !is_recursive || pass > 0 && !has_risen {
                break;
            }
        }
    }

    fn parameters(&self, exprs: Range<usize>, defs: Range<usize>) -> FxHashSet<LocalId> {
        let of_lambdas = self.spec.exprs[exprs]
            .iter()
            .filter_map(|expr| match &expr.kind {
                ExprKind::Lambda(params, _) => Some(params),
                _ => None,
            });
        self.spec.defs[defs]
            .iter()
            .map(|def| &def.params)
            .chain(of_lambdas)
            .flatten()
            .copied()
            .collect()
    }

    /// Gives definitions the levels of their bodies, and says whether any rose.
    fn settle_definitions(&mut self, defs: Range<usize>) -> bool {
        let mut has_risen = false;
        let mut raise = |def: &mut crate::Def, level: Level| {
            has_risen |= level > def.level;
            def.level = def.level.max(level);
        };
        for def in &mut self.spec.defs[defs] {
            raise(def, self.spec.exprs[def.body.index()].level);
        }
        // SANY gives a whole recursive section the level of its highest recursive operator.
        for section in &self.levels.sections {
            let announced = self
                .levels
                .announced
                .iter()
                .filter(|def| section.contains(&def.index()));
            let level = announced
                .map(|def| self.spec.defs[def.index()].level)
                .max()
                .unwrap_or_default();
            self.spec.defs[section.clone()]
                .iter_mut()
                .for_each(|def| raise(def, level));
        }
        has_risen
    }

    fn check_recursive_parameters(&mut self) {
        for def in std::mem::take(&mut self.levels.announced) {
            let def = &self.spec[def];
            if let Some(&param) = def
                .params
                .iter()
                .find(|&&param| self.highest(Input::Local(param)) < Level::Action)
            {
                let message = format!(
                    "`{}` is `RECURSIVE`, so it cannot prime its parameter `{}`",
                    def.name, self.spec[param].name
                );
                self.diagnostics
                    .push(Diagnostic::error(def.name_span, message));
            }
        }
    }

    fn check_substituted_level(&mut self, value: ExprId) {
        let Some(Substitution {
            target,
            constant_candidates,
        }) = self.levels.substitutions.get(&value)
        else {
            return;
        };
        let is_constant = |&def: &DefId| self.spec[self.spec[def].body].level == Level::Constant;
        let is_constant_module = constant_candidates
            .as_ref()
            .is_some_and(|defs| defs.iter().all(is_constant));
        let (name, highest) = match *target {
            Symbol::Variable(variable) => (self.spec[variable].name.clone(), Level::State),
            Symbol::Constant(constant) if is_constant_module => (
                self.spec[constant].name.clone(),
                self.highest(Input::Constant(constant)),
            ),
            Symbol::Constant(constant) => (self.spec[constant].name.clone(), Level::Constant),
            Symbol::Def(_) => return,
        };
        let is_within_limit = self.constrain(value, highest, false);
        let expr = &self.spec[value];
        let is_opaque = |&param: &LocalId| {
            self.levels
                .limits
                .get(&Input::Local(param))
                .is_some_and(|limit| limit.is_opaque)
        };
        let message = if !is_within_limit {
            format!(
                "`{name}` can stand for {} at most, and this is {}",
                describe(highest),
                describe(expr.level)
            )
        } else if matches!(&expr.kind, ExprKind::Lambda(params, _) if params.iter().any(is_opaque))
        {
            format!(
                "an operator that primes its argument, or the like, cannot be substituted for `{name}`"
            )
        } else {
            return;
        };
        self.error(expr.span, message);
    }

    fn highest(&self, input: Input) -> Level {
        self.levels
            .limits
            .get(&input)
            .and_then(|limit| limit.highest)
            .unwrap_or(Level::Temporal)
    }
}

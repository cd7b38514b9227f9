//! Resolves theorems and their proofs: scopes, step names and levels. Nothing is proved.
//! A step that is not an expression is kept as a tuple of its parts, so that they get levels.

use super::level_state::Rule;
use super::path::Role;
use super::scope::{Frame, Meaning};
use super::{Resolver, Shape};
use crate::ast::{Node, NodeKind, Proof, Signature, Statement, Step, StepKind, Usage};
use crate::{Bound, Declaration, ExprId, ExprKind, Level, Name, Span};

/// Is in scope wherever the hypotheses of a plain `ASSUME ... PROVE` are; no identifier spells it.
const IN_PLAIN_SEQUENT: &str = "$sequent";

impl Resolver {
    pub(super) fn theorem(&mut self, statement: &Statement, proof: Option<&Proof>) {
        let (goal, hypotheses) = self.claim(statement.name.as_ref(), &statement.body);
        self.within(hypotheses, |this| this.proof(proof, &[goal]));
    }

    /// Resolves what a theorem or step asserts, and gives the names that it declares.
    fn claim(&mut self, name: Option<&Name>, claim: &Node) -> (ExprId, Frame) {
        let mut hypotheses = Frame::default();
        let goal = self.statement(name, |this| {
            let (goal, frame) = this.within(Frame::default(), |this| match &claim.kind {
                NodeKind::Sequent { boxed, clauses } => this.sequent(*boxed, clauses, claim.span),
                _ => this.expression(claim),
            });
            hypotheses = frame;
            goal
        });
        (goal, hypotheses)
    }

    pub(super) fn sequent(&mut self, boxed: bool, clauses: &[Node], span: Span) -> ExprId {
        if !boxed {
            self.declare(
                &Name {
                    text: IN_PLAIN_SEQUENT.to_owned(),
                    span,
                },
                Meaning::Step { defines: false },
                true,
            );
        } else if self.lookup(IN_PLAIN_SEQUENT).is_some() {
            self.error(
                span,
                "`[]ASSUME` cannot be within the scope of a plain `ASSUME`",
            );
        }
        self.sequents.push(false);
        let clauses = self.expressions(clauses);
        self.sequents.pop();
        self.push_shaped(Shape::Sequent, ExprKind::Tuple(clauses), span)
    }

    pub(super) fn new_symbol(
        &mut self,
        Signature { name, arity }: &Signature,
        level: Level,
        domain: Option<&Node>,
        span: Span,
    ) -> ExprId {
        let mut parts: Vec<_> = domain
            .map(|domain| self.expression(domain))
            .into_iter()
            .collect();
        for &domain in &parts {
            self.levels.rules.push(Rule::at_most(
                domain,
                Level::Action,
                span,
                "the set of a `NEW` cannot be a temporal formula",
            ));
        }
        let local = self.new_local(Declaration::new(name, *arity));
        self.levels.declare(local, level);
        self.declare(name, Meaning::Local(local), false);
        if let Some(has_declared) = self.sequents.last_mut() {
            *has_declared = true;
        }
        parts.push(self.push(ExprKind::Local(local, Vec::new()), name.span));
        self.push_shaped(Shape::Clause, ExprKind::Tuple(parts), span)
    }

    /// `goals` holds the goal itself, and those of the `CASE` and `QED` steps' parents.
    fn proof(&mut self, proof: Option<&Proof>, goals: &[ExprId]) {
        match proof {
            None | Some(Proof::Trivial) => {}
            Some(Proof::By(usage)) => self.usage(usage),
            Some(Proof::Steps(steps)) => self.scoped(|this| {
                this.module.depth += 1;
                let mut follows_relation = false;
                for step in steps {
                    this.step(step, goals, follows_relation);
                    follows_relation = relation(step).is_some();
                }
                this.module.depth -= 1;
            }),
        }
    }

    fn step(&mut self, step: &Step, goals: &[ExprId], follows_relation: bool) {
        if step.implicit_level && step.name.is_some() {
            self.error(
                step.span,
                "a step numbered `<*>` or `<+>` cannot have a name",
            );
        }
        match &step.kind {
            StepKind::Usage(usage) => self.usage(usage),
            StepKind::Instance(instance) => self.instance(instance, None, &[], false),
            StepKind::Define(definitions) => definitions
                .iter()
                .for_each(|definition| self.definition(definition)),
            StepKind::Assert { suffices, claim } => {
                return self.assertion(step, *suffices, claim, follows_relation);
            }
            _ => return self.clause_step(step, goals),
        }
        if let Some(name) = &step.name {
            self.declare(
                name,
                Meaning::Step {
                    defines: matches!(step.kind, StepKind::Define(_)),
                },
                false,
            );
        }
    }

    fn assertion(&mut self, step: &Step, suffices: bool, claim: &Node, follows_relation: bool) {
        // In `<1>2. @ = c`, the `@` is the right side of the step before.
        let continues = follows_relation
            && relation(step)
                .and_then(Node::as_name)
                .is_some_and(|left| left.text == "@");
        if continues {
            self.old_values.push(None);
        }
        let (goal, hypotheses) = match &claim.kind {
            NodeKind::Sequent { .. } => self.claim(step.name.as_ref(), claim),
            _ if suffices => (
                self.clause(step, |this| vec![this.expression(claim)]),
                Frame::default(),
            ),
            _ => self.claim(step.name.as_ref(), claim),
        };
        if continues {
            self.old_values.pop();
        }
        if suffices {
            self.proof(step.proof.as_ref(), &[goal]);
            self.frame().names.extend(hypotheses.names);
        } else {
            self.within(hypotheses, |this| this.proof(step.proof.as_ref(), &[goal]));
        }
    }

    fn clause(&mut self, step: &Step, parts: impl FnOnce(&mut Self) -> Vec<ExprId>) -> ExprId {
        self.statement(step.name.as_ref(), |this| {
            let parts = parts(this);
            this.push_shaped(Shape::Clause, ExprKind::Tuple(parts), step.span)
        })
    }

    fn clause_step(&mut self, step: &Step, goals: &[ExprId]) {
        let mut picked = Frame::default();
        let clause = self.clause(step, |this| match &step.kind {
            StepKind::Have(claims) => this.expressions(claims),
            StepKind::Case(condition) => vec![this.expression(condition)],
            StepKind::Take(binders) => domains(&this.bounds(binders)),
            StepKind::Pick(binders, condition) => {
                let (parts, frame) =
                    this.within(Frame::default(), |this| this.pick(binders, condition));
                picked = frame;
                parts
            }
            _ => Vec::new(),
        });
        let mut inner_goals = vec![clause];
        if !matches!(step.kind, StepKind::Pick(..)) {
            let message =
                "in the proof of a temporal formula, this step must be about constants only";
            self.levels.rules.extend(goals.iter().map(|&goal| {
                Rule::at_most(clause, Level::Constant, step.span, message).if_temporal(goal)
            }));
            inner_goals.extend(goals);
        }
        self.proof(step.proof.as_ref(), &inner_goals);
        self.frame().names.extend(picked.names);
    }

    fn pick(&mut self, binders: &[crate::ast::Binder], condition: &Node) -> Vec<ExprId> {
        let bounds = self.bounds(binders);
        let condition = self.under(&bounds, condition);
        let mut parts = domains(&bounds);
        for &domain in &parts {
            let message = "a `PICK` of a temporal formula must pick from a constant set";
            self.levels.rules.push(
                Rule::at_most(domain, Level::Constant, self.spec[domain].span, message)
                    .if_temporal(condition),
            );
        }
        parts.push(condition);
        parts
    }

    pub(super) fn usage(&mut self, usage: &Usage) {
        for module in &usage.modules {
            if module.text != self.module.name {
                self.require_module(module);
            }
        }
        for fact in &usage.facts {
            let id = match &fact.kind {
                NodeKind::Path(path) if path.last().is_some_and(|last| last.args.is_empty()) => {
                    self.path(path, Role::Fact, fact.span)
                }
                _ => self.expression(fact),
            };
            if usage.hide && !self.is_named_fact(id) {
                self.error(
                    fact.span,
                    "`HIDE` takes only the names of theorems, assumptions and steps",
                );
            }
        }
        for definition in &usage.definitions {
            match &definition.kind {
                NodeKind::Path(path) => _ = self.path(path, Role::Definition, definition.span),
                _ => self.error(
                    definition.span,
                    "only the name of a definition can follow `DEF`",
                ),
            }
        }
    }

    fn is_named_fact(&self, id: ExprId) -> bool {
        matches!(self.spec[id].kind, ExprKind::Call(def, _) if self.spec[def].kind == crate::DefKind::Fact)
    }
}

fn domains(bounds: &[Bound]) -> Vec<ExprId> {
    bounds.iter().filter_map(|bound| bound.domain).collect()
}

/// The left side of a step that asserts `left op right`.
fn relation(step: &Step) -> Option<&Node> {
    let StepKind::Assert {
        suffices: false,
        claim,
    } = &step.kind
    else {
        return None;
    };
    match &claim.kind {
        NodeKind::Operation(_, operands)
        | NodeKind::Junction {
            bulleted: false,
            items: operands,
            ..
        } if operands.len() > 1 => operands.first(),
        _ => None,
    }
}

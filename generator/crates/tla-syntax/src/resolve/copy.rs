//! Copies expressions and definitions, with fresh locals and with substitutions applied.
//! `INSTANCE` is expanded in this way, so that nothing is left to substitute at run time.

use rustc_hash::FxHashMap;

use super::selector::bound_body;
use super::{INVALID, Label, MAX_EXPRESSIONS, NO_BODY, Resolver};
use crate::{
    Bound, Def, DefId, Diagnostic, ExprId, ExprKind, Level, LocalId, Pattern, Severity, Span,
    Symbol,
};

/// What takes the place of a variable or constant.
#[derive(Clone)]
pub(super) enum Replacement {
    /// An expression that has no parts.
    Leaf(ExprKind),
    /// A call that takes the instance's parameters, then the constant's own arguments.
    Call(DefId),
}

#[derive(Default)]
pub(super) struct Copier {
    pub replacements: FxHashMap<Symbol, Replacement>,
    /// The top-level definitions being copied. Each copy takes the instance's parameters first.
    pub top_defs: FxHashMap<DefId, DefId>,
    /// The instance's parameters, as the copy now being made has them.
    leading: Vec<LocalId>,
    nested_defs: FxHashMap<DefId, DefId>,
    locals: FxHashMap<LocalId, LocalId>,
    exprs: FxHashMap<ExprId, ExprId>,
}

impl Resolver {
    /// A copy of an expression, in which `params` too are replaced by the locals returned.
    pub(super) fn copy_expression(
        &mut self,
        root: ExprId,
        params: &[LocalId],
    ) -> (Vec<LocalId>, ExprId) {
        let mut copier = Copier::default();
        let params = self.renew(&mut copier, params);
        (params, self.copy_tree(&mut copier, root))
    }

    /// Makes a definition that is yet to be filled in by [`Self::copy_definition`].
    pub(super) fn reserve_copy(&mut self, original: DefId) -> DefId {
        self.spec.defs.push(Def {
            body: NO_BODY,
            level: Level::Constant,
            ..self.spec[original].clone()
        });
        DefId(self.spec.defs.len() as u32 - 1)
    }

    pub(super) fn copy_definition(
        &mut self,
        copier: &mut Copier,
        original: DefId,
        instance_params: &[LocalId],
    ) {
        let copy = copier.top_defs[&original];
        copier.leading = self.renew(&mut Copier::default(), instance_params);
        self.renew(copier, &self.spec[original].params.clone());
        let body = self.copy_tree(copier, self.spec[original].body);
        self.fill(copier, original, copy, body);
        let def = &mut self.spec.defs[copy.index()];
        def.params.splice(..0, copier.leading.iter().copied());
        def.instance_params += instance_params.len();
    }

    /// Every expression under `root`, in the definitions of its `LET`s too, children first.
    pub(super) fn descendants(&self, root: ExprId) -> Vec<ExprId> {
        let mut found = Vec::new();
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            let Some(expr) = self.spec.exprs.get(id.index()) else {
                continue;
            };
            found.push(id);
            pending.extend(expr.kind.children());
            if let ExprKind::Let(defs, _) = &expr.kind {
                pending.extend(defs.iter().map(|&def| self.spec[def].body));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn copy_tree(&mut self, copier: &mut Copier, root: ExprId) -> ExprId {
        let span = self.spec[root].span;
        if self.is_too_large(span) {
            return self.push(INVALID, span);
        }
        let originals = self.descendants(root);
        let mut nested = Vec::new();
        for &id in &originals {
            self.renew_binders(copier, id, &mut nested);
        }
        for &id in &originals {
            let crate::Expr { kind, span, .. } = self.spec[id].clone();
            let kind = self.copy_kind(copier, kind, span);
            let copy = self.push(kind, span);
            copier.exprs.insert(id, copy);
            if let Some(&shape) = self.shapes.get(&id) {
                self.shapes.insert(copy, shape);
            }
        }
        for (original, copy) in nested {
            self.fill(
                copier,
                original,
                copy,
                copier.expr(self.spec[original].body),
            );
        }
        copier.expr(root)
    }

    /// Whether the cap is reached. It is reported once.
    pub(super) fn is_too_large(&mut self, span: Span) -> bool {
        let is_over = self.spec.exprs.len() + self.instantiated_names > MAX_EXPRESSIONS;
        if is_over
            && self
                .diagnostics
                .last()
                .is_none_or(|last| last.severity != Severity::Limit)
        {
            self.diagnostics.push(Diagnostic::limit(
                span,
                format!("the spec expands to more than {MAX_EXPRESSIONS} expressions"),
            ));
        }
        is_over
    }

    fn renew(&mut self, copier: &mut Copier, locals: &[LocalId]) -> Vec<LocalId> {
        let fresh: Vec<_> = locals
            .iter()
            .map(|&local| self.new_local(self.spec[local].clone()))
            .collect();
        copier
            .locals
            .extend(locals.iter().copied().zip(fresh.iter().copied()));
        fresh
    }

    fn renew_binders(&mut self, copier: &mut Copier, id: ExprId, nested: &mut Vec<(DefId, DefId)>) {
        let locals = match &self.spec[id].kind {
            ExprKind::Except(_, updates) => {
                updates.iter().filter_map(|update| update.old).collect()
            }
            ExprKind::Let(defs, _) => {
                let params = defs
                    .iter()
                    .flat_map(|&def| &self.spec[def].params)
                    .copied()
                    .collect();
                for def in defs.clone() {
                    let copy = self.reserve_copy(def);
                    copier.nested_defs.insert(def, copy);
                    nested.push((def, copy));
                }
                params
            }
            kind => bound_body(kind).map(|(names, _)| names).unwrap_or_default(),
        };
        self.renew(copier, &locals);
    }

    fn fill(&mut self, copier: &Copier, original: DefId, copy: DefId, body: ExprId) {
        let def = &mut self.spec.defs[copy.index()];
        def.body = body;
        copier.rename(&mut def.params);
        if let Some(mut labels) = self.labels.get(&original).cloned() {
            copier.relabel(&mut labels);
            self.labels.insert(copy, labels);
        }
    }

    fn copy_kind(&mut self, copier: &Copier, mut kind: ExprKind, span: Span) -> ExprKind {
        kind.for_each_child(|child| *child = copier.expr(*child));
        copier.rebind(&mut kind);
        let (replacement, args) = match &kind {
            ExprKind::Variable(variable) => (
                copier
                    .replacements
                    .get(&Symbol::Variable(*variable))
                    .cloned(),
                &[][..],
            ),
            ExprKind::Constant(constant, args) => (
                copier
                    .replacements
                    .get(&Symbol::Constant(*constant))
                    .cloned(),
                &args[..],
            ),
            ExprKind::Call(def, args) => (
                copier.top_defs.get(def).copied().map(Replacement::Call),
                &args[..],
            ),
            _ => return kind,
        };
        match replacement {
            None => kind,
            Some(Replacement::Leaf(leaf)) => leaf,
            Some(Replacement::Call(def)) => {
                let leading = copier
                    .leading
                    .iter()
                    .map(|&param| self.forward(param, span));
                ExprKind::Call(def, leading.chain(args.iter().copied()).collect())
            }
        }
    }
}

impl Copier {
    fn expr(&self, original: ExprId) -> ExprId {
        self.exprs.get(&original).copied().unwrap_or(original)
    }

    fn rename<'a>(&self, locals: impl IntoIterator<Item = &'a mut LocalId>) {
        for local in locals {
            *local = self.locals.get(local).copied().unwrap_or(*local);
        }
    }

    fn rename_bound(&self, bound: &mut Bound) {
        match &mut bound.pattern {
            Pattern::Name(local) => self.rename([local]),
            Pattern::Tuple(locals) => self.rename(locals),
        }
    }

    fn rebind(&self, kind: &mut ExprKind) {
        use ExprKind::*;
        let renew = |def: &mut DefId| *def = self.nested_defs.get(def).copied().unwrap_or(*def);
        match kind {
            Local(local, _) => self.rename([local]),
            Lambda(locals, _) | TemporalForall(locals, _) | TemporalExists(locals, _) => {
                self.rename(locals)
            }
            Forall(bounds, _) | Exists(bounds, _) | Map(bounds, _) | Function(bounds, _) => {
                bounds.iter_mut().for_each(|bound| self.rename_bound(bound))
            }
            Choose(bound, _) | Filter(bound, _) => self.rename_bound(bound),
            Except(_, updates) => {
                self.rename(updates.iter_mut().flat_map(|update| &mut update.old))
            }
            Call(def, _) => renew(def),
            Let(defs, _) => defs.iter_mut().for_each(renew),
            _ => {}
        }
    }

    fn relabel(&self, labels: &mut [Label]) {
        for label in labels {
            label.body = self.expr(label.body);
            self.rename(&mut label.params);
            self.relabel(&mut label.inner);
        }
    }
}

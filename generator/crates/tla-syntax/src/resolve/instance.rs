//! Expands `INSTANCE`: works out the substitutions, and copies the definitions that they affect.
//! A definition that mentions nothing substituted is shared, not copied.

use rustc_hash::{FxHashMap, FxHashSet};

use super::copy::{Copier, Replacement};
use super::scope::{Frame, InstanceParam, Interface, Meaning, Target};
use super::{NO_BODY, Resolver};
use crate::ast::{Instance, Node, Signature};
use crate::{DefId, DefKind, Diagnostic, ExprKind, Name, Symbol};

impl Resolver {
    pub(super) fn instance(
        &mut self,
        instance: &Instance,
        name: Option<&Name>,
        params: &[Signature],
        local: bool,
    ) {
        let Some(interface) = self.require_module(&instance.module) else {
            return;
        };
        self.instantiated_names += interface.frame.names.len();
        if self.is_too_large(instance.span) {
            return;
        }
        let mut copier = Copier::default();
        self.check_targets(instance, &interface);
        for (text, entry) in &interface.frame.names {
            if let Some(symbol) = entry.meaning.declared_symbol() {
                let replacement =
                    self.substitution(instance, &interface, &copier, (text, symbol), params);
                copier
                    .replacements
                    .extend(replacement.map(|replacement| (symbol, replacement)));
            }
        }
        self.copy_affected(&mut copier, &interface, params, instance);
        let prefix = name
            .map(|name| format!("{}!", name.text))
            .unwrap_or_default();
        for (text, entry) in interface.exported() {
            let meaning = match &entry.meaning {
                Meaning::Def(target) => Meaning::Def(instantiated(target, &copier, params)),
                Meaning::Instance if name.is_some() => Meaning::Instance,
                _ => continue,
            };
            if let Meaning::Def(target) = &meaning
                && local
                && name.is_none()
                && self.lookup(text).is_none()
            {
                (self.spec.local_imports).insert((instance.span.file, target.def));
            }
            self.declare(
                &Name {
                    text: format!("{prefix}{text}"),
                    span: instance.span,
                },
                meaning,
                local,
            );
        }
        if let Some(name) = name {
            self.declare(name, Meaning::Instance, local);
        }
    }

    fn check_targets(&mut self, instance: &Instance, interface: &Interface) {
        for (index, (target, _)) in instance.substitutions.iter().enumerate() {
            let entry = interface.frame.names.get(&target.text);
            if entry
                .and_then(|entry| entry.meaning.declared_symbol())
                .is_none()
            {
                self.error(
                    target.span,
                    format!(
                        "`{}` is not a constant or variable of {}",
                        target.text, instance.module.text
                    ),
                );
            } else if instance.substitutions[..index]
                .iter()
                .any(|(earlier, _)| earlier.text == target.text)
            {
                self.error(
                    target.span,
                    format!("`{}` is substituted twice", target.text),
                );
            }
        }
    }

    /// What replaces one constant or variable; nothing if it stands for itself.
    fn substitution(
        &mut self,
        instance: &Instance,
        interface: &Interface,
        earlier: &Copier,
        (text, symbol): (&str, Symbol),
        params: &[Signature],
    ) -> Option<Replacement> {
        let written = instance
            .substitutions
            .iter()
            .find(|(target, _)| target.text == text);
        let name = written.map_or_else(
            || Name {
                text: text.to_owned(),
                span: instance.span,
            },
            |(target, _)| target.clone(),
        );
        let (mut def_params, frame) =
            self.within(Frame::default(), |this| this.bind_params(params));
        if written.is_none() && self.lookup(text).is_none() && !frame.names.contains_key(text) {
            let error = Diagnostic::error(
                instance.span,
                format!(
                    "nothing is substituted for `{text}` of {}",
                    instance.module.text
                ),
            );
            self.diagnostics.push(error.with_hint(format!(
                "write `WITH {text} <- ...`, or declare or define `{text}` above"
            )));
            return None;
        }
        let arity = if let Symbol::Constant(constant) = symbol {
            self.spec[constant].arity
        } else {
            0
        };
        let implicit = Node::name(name.clone());
        let (value, _) = self.within(frame, |this| {
            this.argument(written.map_or(&implicit, |(_, value)| value), arity)
        });
        self.check_substitution(interface, symbol, value);
        let is_variable = matches!(symbol, Symbol::Variable(_));
        let is_taken = |kind: &ExprKind| {
            let mut replacements = earlier.replacements.values();
            replacements.any(|it| matches!(it, Replacement::Leaf(leaf) if leaf == kind))
        };
        let body = match &self.spec[value].kind {
            ExprKind::Variable(variable) if symbol == Symbol::Variable(*variable) => return None,
            ExprKind::Constant(constant, _) if symbol == Symbol::Constant(*constant) => {
                return None;
            }
            ExprKind::Lambda(own, body) => {
                def_params.extend(own);
                *body
            }
            ExprKind::Local(local, _) if def_params.contains(local) => value,
            // An `ENABLED` in the instance must be able to tell that this stands for a variable,
            // and for another one than the rest.
            kind if is_variable && (!matches!(kind, ExprKind::Variable(_)) || is_taken(kind)) => {
                value
            }
            kind if kind.children().is_empty() && arity == 0 => {
                return Some(Replacement::Leaf(kind.clone()));
            }
            _ => value,
        };
        // The definition now binds the parameters of a `Lambda`, which is left to the level check.
        let kind = match is_variable {
            true => DefKind::VariableSubstitution,
            false => DefKind::Substitution,
        };
        let def = self.new_def(&name, kind, def_params, body);
        self.spec.defs[def.index()].instance_params = params.len();
        Some(Replacement::Call(def))
    }

    fn copy_affected(
        &mut self,
        copier: &mut Copier,
        interface: &Interface,
        params: &[Signature],
        instance: &Instance,
    ) {
        let params = self.scoped(|this| this.bind_params(params));
        if copier.replacements.is_empty() {
            return;
        }
        let affected = self.affected(copier, interface);
        for &original in &affected {
            let copy = self.reserve_copy(original);
            self.spec.defs[copy.index()].nested = self.module.depth > 0;
            self.unowned.push(copy);
            copier.top_defs.insert(original, copy);
        }
        let first = self.spec.exprs.len();
        for &original in &affected {
            self.copy_definition(copier, original, &params);
        }
        self.levels
            .instances
            .push((first..self.spec.exprs.len(), instance.span));
    }

    /// The top-level definitions that depend on something substituted, callees first.
    fn affected(&self, copier: &Copier, interface: &Interface) -> Vec<DefId> {
        let mut pending: Vec<_> = interface
            .exported()
            .filter_map(|(_, entry)| match &entry.meaning {
                Meaning::Def(target) => Some(target.def),
                _ => None,
            })
            .collect();
        let is_replaced = |symbol| copier.replacements.contains_key(&symbol);
        let mut seen: FxHashSet<_> = pending.iter().copied().collect();
        let mut callers: FxHashMap<DefId, Vec<DefId>> = FxHashMap::default();
        let mut direct = Vec::new();
        while let Some(def) = pending.pop() {
            for id in self.descendants(self.spec[def].body) {
                match self.spec[id].kind {
                    ExprKind::Variable(variable) if is_replaced(Symbol::Variable(variable)) => {
                        direct.push(def)
                    }
                    ExprKind::Constant(constant, _) if is_replaced(Symbol::Constant(constant)) => {
                        direct.push(def)
                    }
                    ExprKind::Call(callee, _)
                        if !self.spec[callee].nested && self.spec[callee].body != NO_BODY =>
                    {
                        callers.entry(callee).or_default().push(def);
                        pending.extend(seen.insert(callee).then_some(callee));
                    }
                    _ => {}
                }
            }
        }
        let mut affected = FxHashSet::default();
        while let Some(def) = direct.pop() {
            affected.insert(def);
            direct.extend(callers.remove(&def).unwrap_or_default());
        }
        let mut affected: Vec<_> = affected.into_iter().collect();
        affected.sort_unstable_by_key(|&def| (self.spec[def].body, def));
        affected
    }
}

fn instantiated(target: &Target, copier: &Copier, params: &[Signature]) -> Target {
    let copy = copier.top_defs.get(&target.def).copied();
    let leading = params.iter().map(|param| InstanceParam {
        arity: param.arity,
        passed: copy.is_some(),
    });
    let instance_params = leading
        .chain(target.instance_params.iter().copied())
        .collect();
    Target {
        def: copy.unwrap_or(target.def),
        instance_params,
    }
}

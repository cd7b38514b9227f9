//! Makes the public [`Spec`] of what the resolver has gathered.
//! Only the root module's names, variables and constants are kept.

use rustc_hash::FxHashSet;

use super::scope::Meaning;
use super::{Resolver, Shape};
use crate::{ConstId, Declaration, ExprKind, Spec, Symbol, VarId};

impl Resolver {
    pub(crate) fn finish(mut self, root: &str) -> Spec {
        let interface = self.modules[root].clone();
        for (id, _) in self
            .shapes
            .iter()
            .filter(|(_, shape)| **shape != Shape::Chain)
        {
            self.spec.exprs[id.index()].kind = ExprKind::Unsupported("a part of a proof");
        }
        let symbols = interface.frame.names.iter().filter_map(|(name, entry)| {
            let symbol = match &entry.meaning {
                Meaning::Def(target) => Symbol::Def(target.def),
                other => other.declared_symbol()?,
            };
            Some((name.clone(), symbol))
        });
        let mut spec = Spec {
            name: root.to_owned(),
            scope: symbols.collect(),
            assumptions: interface.assumptions.clone(),
            warnings: self.diagnostics,
            ..self.spec
        };
        drop_foreign_declarations(&mut spec);
        spec
    }
}

/// Keeps the root module's variables and constants only, and numbers them from zero.
/// The others are left in just the originals of instantiated definitions, which nothing calls.
fn drop_foreign_declarations(spec: &mut Spec) {
    let own: FxHashSet<Symbol> = spec.scope.values().copied().collect();
    let variables = retain(&mut spec.variables, |index| {
        own.contains(&Symbol::Variable(VarId(index)))
    });
    let constants = retain(&mut spec.constants, |index| {
        own.contains(&Symbol::Constant(ConstId(index)))
    });
    for expr in &mut spec.exprs {
        let (index, new_indices) = match &mut expr.kind {
            ExprKind::Variable(VarId(index)) => (index, &variables),
            ExprKind::Constant(ConstId(index), _) => (index, &constants),
            _ => continue,
        };
        match new_indices[*index as usize] {
            Some(new_index) => *index = new_index,
            None => {
                expr.kind = ExprKind::Unsupported(
                    "a constant or variable that the root module does not have",
                )
            }
        }
    }
    for symbol in spec.scope.values_mut() {
        match symbol {
            Symbol::Variable(VarId(index)) => *index = variables[*index as usize].unwrap_or(*index),
            Symbol::Constant(ConstId(index)) => {
                *index = constants[*index as usize].unwrap_or(*index)
            }
            Symbol::Def(_) => {}
        }
    }
}

/// Removes declarations, and says where each one went.
fn retain(declarations: &mut Vec<Declaration>, keep: impl Fn(u32) -> bool) -> Vec<Option<u32>> {
    let mut new_indices = Vec::new();
    for (index, declaration) in (0..).zip(std::mem::take(declarations)) {
        new_indices.push(keep(index).then_some(declarations.len() as u32));
        declarations.extend(keep(index).then_some(declaration));
    }
    new_indices
}

//! Looks inside a formula for what it reads.

use rustc_hash::FxHashSet;
use tla_syntax::{Def, ExprId, ExprKind, Spec};

/// The parts of an expression, and those of the definitions that it calls and `enter` accepts.
pub(crate) fn parts(spec: &Spec, root: ExprId, enter: fn(&Def) -> bool) -> Vec<&ExprKind> {
    let (mut pending, mut entered, mut parts) = (vec![root], FxHashSet::default(), Vec::new());
    while let Some(id) = pending.pop() {
        let kind = &spec[id].kind;
        if let ExprKind::Call(def, _) = *kind
            && enter(&spec[def])
            && entered.insert(def)
        {
            pending.push(spec[def].body);
        }
        pending.extend(kind.children());
        parts.push(kind);
    }
    parts
}

/// The positions of the variables that an expression reads.
pub(crate) fn variables(spec: &Spec, root: ExprId) -> impl Iterator<Item = usize> {
    let parts = parts(spec, root, |_| true).into_iter();
    parts.filter_map(|kind| match kind {
        ExprKind::Variable(variable) => Some(variable.index()),
        _ => None,
    })
}

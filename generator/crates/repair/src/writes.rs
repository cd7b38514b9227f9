//! Which variables a formula primes and which it leaves unchanged, through all that it calls.

use std::collections::BTreeSet;

use tla_syntax::{Builtin, ExprId, ExprKind, Spec};

#[derive(Default)]
pub(crate) struct Writes<'a> {
    /// Those that are primed anywhere but in `x' = x`.
    pub(crate) changed: BTreeSet<&'a str>,
    kept: BTreeSet<&'a str>,
}

impl<'a> Writes<'a> {
    pub(crate) fn of(spec: &'a Spec, root: ExprId) -> Self {
        let mut writes = Self::default();
        walk(spec, root, |id| match &spec[id].kind {
            ExprKind::Builtin(Builtin::Equal, sides) if is_identity(spec, sides) => {
                writes.kept.extend(variables(spec, sides[1]));
                false
            }
            ExprKind::Builtin(Builtin::Unchanged, inner) => {
                writes.kept.extend(variables(spec, inner[0]));
                false
            }
            ExprKind::Builtin(Builtin::Prime, inner) => {
                writes.changed.extend(variables(spec, inner[0]));
                false
            }
            _ => true,
        });
        writes
    }

    /// Whether anything is said of the variable's next value.
    pub(crate) fn settles(&self, variable: &str) -> bool {
        self.changed.contains(variable) || self.kept.contains(variable)
    }
}

/// The variables that a formula mentions.
fn variables(spec: &Spec, root: ExprId) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    walk(spec, root, |id| {
        if let ExprKind::Variable(variable) = spec[id].kind {
            names.insert(spec[variable].name.as_str());
        }
        true
    });
    names
}

/// Visits each expression under `root` once, and what is under it if `visit` says so.
pub(crate) fn walk(spec: &Spec, root: ExprId, mut visit: impl FnMut(ExprId) -> bool) {
    let (mut pending, mut seen) = (vec![root], BTreeSet::new());
    while let Some(id) = pending.pop() {
        if seen.insert(id) && visit(id) {
            pending.extend(spec[id].kind.children());
            if let ExprKind::Call(def, _) = spec[id].kind {
                pending.push(spec[def].body);
            }
        }
    }
}

fn is_identity(spec: &Spec, sides: &[ExprId]) -> bool {
    let right = &spec[sides[1]].kind;
    matches!(right, ExprKind::Variable(_))
        && matches!(&spec[sides[0]].kind, ExprKind::Builtin(Builtin::Prime, inner) if spec[inner[0]].kind == *right)
}

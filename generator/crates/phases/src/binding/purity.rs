//! Looks inside a formula, for what it reads and for what would let it do more than read.

use rustc_hash::FxHashSet;
use task::InputError;
use tla_syntax::{Def, ExprId, ExprKind, Spec};

use super::file::refusal;

/// The library's operators whose value depends on more than their arguments.
const IMPURE: [&str; 3] = ["TLCSet", "TLCGet", "RandomElement"];

/// The parts of an expression, and those of the definitions that it calls and `enter` accepts.
pub(super) fn parts(spec: &Spec, root: ExprId, enter: fn(&Def) -> bool) -> Vec<&ExprKind> {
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
pub(super) fn variables(spec: &Spec, root: ExprId) -> impl Iterator<Item = usize> {
    let parts = parts(spec, root, |_| true).into_iter();
    parts.filter_map(|kind| match kind {
        ExprKind::Variable(variable) => Some(variable.index()),
        _ => None,
    })
}

/// Refuses a formula that could keep a state of its own.
pub(super) fn check(spec: &Spec, formula: &Def, line: u32) -> Result<(), InputError> {
    for kind in parts(spec, formula.body, |def| !def.library) {
        if let ExprKind::Call(def, _) = *kind
            && spec[def].library
            && IMPURE.contains(&spec[def].name.as_str())
        {
            let message = format!("a binding cannot use `{}`", spec[def].name);
            return Err(refusal(line, message));
        }
    }
    Ok(())
}

//! Looks inside a formula for what it reads and writes.

use rustc_hash::FxHashSet;
use tla_syntax::{Builtin, Def, ExprId, ExprKind, Spec};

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

/// The positions of the variables that an action assigns or keeps in any of its branches.
pub(crate) fn written(spec: &Spec, root: ExprId) -> Vec<usize> {
    let is_primed = |id: ExprId| matches!(spec[id].kind, ExprKind::Builtin(Builtin::Prime, _));
    let targets = parts(spec, root, |_| true)
        .into_iter()
        .filter_map(|kind| match kind {
            ExprKind::Builtin(Builtin::Unchanged, kept) => Some(kept[0]),
            ExprKind::Builtin(Builtin::Equal | Builtin::In | Builtin::Subseteq, sides) => {
                Some(sides[0]).filter(|&it| is_primed(it))
            }
            _ => None,
        });
    targets.flat_map(|target| variables(spec, target)).collect()
}

/// The names of the variables that these expressions read, in the order of their declaration.
pub(crate) fn names(spec: &Spec, roots: impl IntoIterator<Item = ExprId>) -> Vec<String> {
    let read = FxHashSet::from_iter(roots.into_iter().flat_map(|root| variables(spec, root)));
    let all = spec.variables.iter().enumerate();
    all.filter(|(at, _)| read.contains(at))
        .map(|(_, it)| it.name.clone())
        .collect()
}

/// The expressions whose text is this span.
pub(crate) fn at(spec: &Spec, span: tla_syntax::Span) -> impl Iterator<Item = ExprId> {
    (0..spec.exprs.len() as u32)
        .map(ExprId)
        .filter(move |&id| spec[id].span == span)
}

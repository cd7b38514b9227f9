//! Finds the initial predicate and the next-state action of a spec that was written to no contract,
//! and may call them anything.

use tla_syntax::{Builtin, DefId, ExprKind, Level, Name, Spec};

use crate::machine::Subject;

pub(super) struct Behaviours {
    pub(super) init: DefId,
    pub(super) next: DefId,
}

impl Behaviours {
    /// Those that the cfg names, alone or in its `SPECIFICATION`; else `Init` and `Next`.
    pub(super) fn of(subject: &Subject) -> Result<Self, String> {
        let (spec, config) = (&subject.spec, subject.own_config());
        let find = |name: &str| {
            spec.definition(name)
                .filter(|&it| spec[it].params.is_empty())
        };
        let named = |name: Option<&Name>| find(&name?.text);
        let formula = named(config.and_then(|it| it.specification.as_ref()));
        let (init, next) = formula.map_or((None, None), |formula| inside(spec, formula));
        let init = named(config.and_then(|it| it.init.as_ref())).or(init);
        let next = named(config.and_then(|it| it.next.as_ref())).or(next);
        let usual = |name: &str| {
            find(name).ok_or(format!(
                "the spec does not define `{name}`, and no cfg names a definition in its place"
            ))
        };
        Ok(Self {
            init: init.map_or_else(|| usual("Init"), Ok)?,
            next: next.map_or_else(|| usual("Next"), Ok)?,
        })
    }
}

/// The `I` and `N` of `I /\ [][N]_v`, where each is a bare name.
fn inside(spec: &Spec, formula: DefId) -> (Option<DefId>, Option<DefId>) {
    let (mut inits, mut next, mut pending) = (Vec::new(), None, vec![spec[formula].body]);
    let bare = |kind: &ExprKind| match kind {
        ExprKind::Call(def, args) if args.is_empty() && !spec[*def].recursive => {
            Some(*def).filter(|&def| spec.definition(&spec[def].name) == Some(def))
        }
        _ => None,
    };
    while let Some(id) = pending.pop() {
        match &spec[id].kind {
            ExprKind::And(items) | ExprKind::Builtin(Builtin::Always, items) => {
                pending.extend(items)
            }
            ExprKind::Builtin(Builtin::BoxAction, items) => next = bare(&spec[items[0]].kind),
            kind if spec[id].level <= Level::State => inits.push(bare(kind)),
            kind => pending.extend(bare(kind).map(|def| spec[def].body)),
        }
    }
    (inits.pop().flatten().filter(|_| inits.is_empty()), next)
}

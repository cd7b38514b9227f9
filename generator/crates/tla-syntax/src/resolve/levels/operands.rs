//! The level rules of the language's own constructs.
//! They say how high each operand may be, and which temporal formulas allow stuttering.

use crate::resolve::selector::bound_body;
use crate::{Builtin, Diagnostic, DiagnosticKind, ExprId, ExprKind, Level, Span, Spec};

pub(super) struct Operand {
    pub expr: ExprId,
    pub highest: Level,
    pub is_domain: bool,
}

/// The operands of a construct, and its level if that does not follow from theirs.
pub(super) fn of(kind: &ExprKind) -> (Option<Level>, Vec<Operand>) {
    use Level::{Action, State, Temporal};
    let children = kind.children();
    // The last operand is the body of a binder, and those before it are domains.
    let (own_level, highest, highest_last) = match kind {
        ExprKind::Builtin(builtin, _) => match builtin {
            Builtin::Prime | Builtin::Unchanged => (Some(Action), State, State),
            Builtin::Enabled => (Some(State), Action, Action),
            Builtin::Compose => (Some(Action), Action, Action),
            Builtin::BoxAction | Builtin::AngleAction => (Some(Action), Action, State),
            Builtin::WeakFair | Builtin::StrongFair => (Some(Temporal), State, Action),
            Builtin::Always | Builtin::Eventually | Builtin::LeadsTo | Builtin::WhilePlus => {
                (Some(Temporal), Temporal, Temporal)
            }
            Builtin::Not | Builtin::Implies | Builtin::Equivalent => (None, Temporal, Temporal),
            _ => (None, Action, Action),
        },
        ExprKind::TemporalForall(..) | ExprKind::TemporalExists(..) => {
            (Some(Temporal), Temporal, Temporal)
        }
        ExprKind::And(_)
        | ExprKind::Or(_)
        | ExprKind::If(..)
        | ExprKind::Case(..)
        | ExprKind::Let(..)
        | ExprKind::Record(_) => (None, Temporal, Temporal),
        ExprKind::Forall(..) | ExprKind::Exists(..) | ExprKind::Function(..) => {
            (None, Action, Temporal)
        }
        _ => (None, Action, Action),
    };
    let last = children.last().copied();
    let binds = bound_body(kind).is_some();
    let operand = |expr| Operand {
        expr,
        is_domain: binds && Some(expr) != last,
        highest: if Some(expr) == last {
            highest_last
        } else {
            highest
        },
    };
    (own_level, children.into_iter().map(operand).collect())
}

pub(super) fn too_high(kind: &ExprKind, found: Level, span: Span) -> Diagnostic {
    let place = match kind {
        ExprKind::Builtin(Builtin::Prime, _) => "primed",
        ExprKind::Builtin(Builtin::Enabled, _) => "the operand of `ENABLED`",
        _ if found == Level::Action => "a subscript",
        ExprKind::Builtin(
            Builtin::BoxAction | Builtin::AngleAction | Builtin::WeakFair | Builtin::StrongFair,
            _,
        ) => "used as an action or a subscript",
        _ => "used as a value",
    };
    let error = match kind {
        ExprKind::Builtin(Builtin::Unchanged, _) => {
            Diagnostic::new(span, DiagnosticKind::UnchangedOperand(describe(found)))
        }
        _ => Diagnostic::error(span, format!("{} cannot be {place}", describe(found))),
    };
    match found {
        Level::Action => error.with_hint("it already has a prime or an `UNCHANGED`, perhaps in a definition that it uses"),
        _ => error.with_hint("`[]`, `<>`, `~>`, `WF_` and `SF_` make a formula temporal, perhaps in a definition that it uses"),
    }
}

/// Why a temporal formula whose operands are within their limits is still not one of TLA+.
pub(super) fn temporal_fault(spec: &Spec, id: ExprId) -> Option<Diagnostic> {
    let has =
        |operands: &[ExprId], level| operands.iter().any(|&operand| spec[operand].level == level);
    let is_bare_action = |operand: ExprId, wrapper| {
        let is_exempt = matches!(spec[operand].kind, ExprKind::Let(..))
            || matches!(spec[operand].kind, ExprKind::Builtin(builtin, _) if builtin == wrapper);
        spec[operand].level == Level::Action && !is_exempt
    };
    let (message, hint) = match &spec[id].kind {
        ExprKind::Builtin(Builtin::Always, operands)
            if is_bare_action(operands[0], Builtin::BoxAction) =>
        {
            (
                "`[]` cannot be applied to a bare action",
                "write `[][A]_vars`, which allows steps that change nothing",
            )
        }
        ExprKind::Builtin(Builtin::Eventually, operands)
            if is_bare_action(operands[0], Builtin::AngleAction) =>
        {
            (
                "`<>` cannot be applied to a bare action",
                "write `<><<A>>_vars`",
            )
        }
        ExprKind::Builtin(Builtin::LeadsTo | Builtin::WhilePlus, operands)
            if has(operands, Level::Action) =>
        {
            (
                "neither side of `~>` or `-+->` can be an action",
                "say it of states, without primes",
            )
        }
        ExprKind::And(operands)
        | ExprKind::Or(operands)
        | ExprKind::Builtin(Builtin::Implies | Builtin::Equivalent, operands)
            if has(operands, Level::Action) && has(operands, Level::Temporal) =>
        {
            (
                "an action cannot be combined with a temporal formula",
                "an action enters a temporal formula as `[][A]_vars`, `<><<A>>_vars` or `WF_vars(A)`",
            )
        }
        ExprKind::Forall(bounds, body) | ExprKind::Exists(bounds, body)
            if spec[*body].level == Level::Temporal
                && bounds
                    .iter()
                    .any(|bound| has(bound.domain.as_slice(), Level::Action)) =>
        {
            (
                "a temporal formula cannot be quantified over a primed set",
                "use a constant set",
            )
        }
        _ => return None,
    };
    Some(Diagnostic::error(spec[id].span, message).with_hint(hint))
}

pub(super) fn describe(level: Level) -> &'static str {
    match level {
        Level::Constant => "a constant expression",
        Level::State => "a state expression",
        Level::Action => "an action",
        Level::Temporal => "a temporal formula",
    }
}

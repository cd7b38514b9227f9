//! The names and symbols that the language itself defines.
//! They are in every scope, and nothing can redefine them.

use crate::{Builtin, ExprId, ExprKind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Primitive {
    Bool(bool),
    And,
    Or,
    Product,
    Builtin(Builtin, usize),
}

impl Primitive {
    pub(super) fn named(name: &str) -> Option<Primitive> {
        let (builtin, arity) = match name {
            "TRUE" => return Some(Primitive::Bool(true)),
            "FALSE" => return Some(Primitive::Bool(false)),
            r"\land" => return Some(Primitive::And),
            r"\lor" => return Some(Primitive::Or),
            r"\times" => return Some(Primitive::Product),
            "BOOLEAN" => (Builtin::Booleans, 0),
            "STRING" => (Builtin::Strings, 0),
            r"\lnot" => (Builtin::Not, 1),
            "SUBSET" => (Builtin::PowerSet, 1),
            "UNION" => (Builtin::BigUnion, 1),
            "DOMAIN" => (Builtin::Domain, 1),
            "'" => (Builtin::Prime, 1),
            "UNCHANGED" => (Builtin::Unchanged, 1),
            "ENABLED" => (Builtin::Enabled, 1),
            "[]" => (Builtin::Always, 1),
            "<>" => (Builtin::Eventually, 1),
            "=>" => (Builtin::Implies, 2),
            r"\equiv" => (Builtin::Equivalent, 2),
            "=" => (Builtin::Equal, 2),
            "/=" => (Builtin::NotEqual, 2),
            r"\in" => (Builtin::In, 2),
            r"\notin" => (Builtin::NotIn, 2),
            r"\subseteq" => (Builtin::Subseteq, 2),
            r"\union" => (Builtin::Union, 2),
            r"\intersect" => (Builtin::Intersect, 2),
            r"\" => (Builtin::Difference, 2),
            r"\cdot" => (Builtin::Compose, 2),
            "~>" => (Builtin::LeadsTo, 2),
            "-+->" => (Builtin::WhilePlus, 2),
            _ => return None,
        };
        Some(Primitive::Builtin(builtin, arity))
    }

    pub(super) fn arity(self) -> usize {
        match self {
            Primitive::Bool(_) => 0,
            Primitive::And | Primitive::Or | Primitive::Product => 2,
            Primitive::Builtin(_, arity) => arity,
        }
    }

    pub(super) fn applied(self, args: Vec<ExprId>) -> ExprKind {
        match self {
            Primitive::Bool(value) => ExprKind::Bool(value),
            Primitive::And => ExprKind::And(args),
            Primitive::Or => ExprKind::Or(args),
            Primitive::Product => ExprKind::Product(args),
            Primitive::Builtin(builtin, _) => ExprKind::Builtin(builtin, args),
        }
    }
}

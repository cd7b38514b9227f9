//! Resolved expressions.
//! Parentheses and labels are gone, and every operator argument is a `Lambda`.

use crate::{ConstId, DefId, ExprId, Level, LocalId, Span, StrId, VarId};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The level when every parameter in scope is a constant.
    /// An expression that mentions a parameter can reach a higher one through the argument.
    pub level: Level,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Bool(bool),
    /// A number beyond 64 bits is the largest that fits.
    Int(i64),
    /// A number with a decimal point.
    Decimal,
    String(StrId),
    Variable(VarId),
    /// A constant, with arguments if it is declared as `Op(_, _)`.
    Constant(ConstId, Vec<ExprId>),
    /// A bound name or a parameter, with arguments if it is an operator parameter.
    Local(LocalId, Vec<ExprId>),
    /// A use of a definition. `a + b` is a call too: of `+` in the module `Naturals`.
    Call(DefId, Vec<ExprId>),
    Builtin(Builtin, Vec<ExprId>),
    /// An operator as an argument. A bare `Op` becomes `LAMBDA x : Op(x)`.
    Lambda(Vec<LocalId>, ExprId),
    /// A bulleted list, or a chain `a /\ b /\ c`.
    And(Vec<ExprId>),
    Or(Vec<ExprId>),
    If(ExprId, ExprId, ExprId),
    /// The guards with their values, and the value of `OTHER`.
    Case(Vec<(ExprId, ExprId)>, Option<ExprId>),
    Let(Vec<DefId>, ExprId),
    Forall(Vec<Bound>, ExprId),
    Exists(Vec<Bound>, ExprId),
    Choose(Bound, ExprId),
    /// `\AA x : e`
    TemporalForall(Vec<LocalId>, ExprId),
    /// `\EE x : e`
    TemporalExists(Vec<LocalId>, ExprId),
    /// `{a, b}`
    Set(Vec<ExprId>),
    /// `{x \in S : p}`
    Filter(Bound, ExprId),
    /// `{e : x \in S}`
    Map(Vec<Bound>, ExprId),
    /// `<<a, b>>`
    Tuple(Vec<ExprId>),
    /// `A \X B \X C`
    Product(Vec<ExprId>),
    /// `[x \in S |-> e]`
    Function(Vec<Bound>, ExprId),
    /// `[S -> T]`
    FunctionSet(ExprId, ExprId),
    /// `f[x]`. In `f[x, y]` the argument is a tuple.
    Apply(ExprId, ExprId),
    /// `[a |-> e]`, in source order.
    Record(Vec<(StrId, ExprId)>),
    /// `[a : S]`, in source order.
    RecordSet(Vec<(StrId, ExprId)>),
    /// `r.a`
    Field(ExprId, StrId),
    Except(ExprId, Vec<Update>),
    /// Valid TLA+ that has no value here, such as `ASSUME ... PROVE`.
    /// The text names the construct.
    Unsupported(&'static str),
}

/// One bound name or tuple of names. `x, y \in S` gives two bounds, each with a copy of `S`.
/// A domain never mentions a name bound by the same construct.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub pattern: Pattern,
    /// Absent in `\A x : p`, `\E x : p` and `CHOOSE x : p`.
    pub domain: Option<ExprId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Name(LocalId),
    Tuple(Vec<LocalId>),
}

impl Pattern {
    pub fn locals(&self) -> &[LocalId] {
        match self {
            Pattern::Name(local) => std::slice::from_ref(local),
            Pattern::Tuple(locals) => locals,
        }
    }
}

/// `![i].a = value` in an `EXCEPT`.
#[derive(Clone, Debug, PartialEq)]
pub struct Update {
    /// `.a` is the string `"a"`, and `[i, j]` a tuple.
    pub path: Vec<ExprId>,
    /// The local that `@` became, if the value mentions it.
    pub old: Option<LocalId>,
    pub value: ExprId,
}

/// The operators of the language itself. Arguments are in source order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// `BOOLEAN`
    Booleans,
    /// `STRING`
    Strings,
    Not,
    Implies,
    Equivalent,
    Equal,
    NotEqual,
    In,
    NotIn,
    /// `\subseteq`
    Subseteq,
    /// `\cup`
    Union,
    /// `\cap`
    Intersect,
    /// `\`
    Difference,
    /// `SUBSET`
    PowerSet,
    /// `UNION`
    BigUnion,
    Domain,
    Prime,
    Unchanged,
    Enabled,
    /// `\cdot`
    Compose,
    /// `[A]_v`
    BoxAction,
    /// `<<A>>_v`
    AngleAction,
    /// `WF_v(A)`: the subscript, then the action.
    WeakFair,
    /// `SF_v(A)`: the subscript, then the action.
    StrongFair,
    Always,
    Eventually,
    LeadsTo,
    /// `-+->`
    WhilePlus,
}

impl ExprKind {
    /// The direct subexpressions, domains before bodies. The bodies of definitions, even those of
    /// a `LET`, are not among them.
    pub fn children(&self) -> Vec<ExprId> {
        let mut children = Vec::new();
        self.clone().for_each_child(|child| children.push(*child));
        children
    }

    pub(crate) fn for_each_child(&mut self, mut visit: impl FnMut(&mut ExprId)) {
        use ExprKind::*;
        match self {
            Bool(_) | Int(_) | Decimal | String(_) | Variable(_) | Unsupported(_) => {}
            Constant(_, items)
            | Local(_, items)
            | Call(_, items)
            | Builtin(_, items)
            | And(items)
            | Or(items)
            | Set(items)
            | Tuple(items)
            | Product(items) => items.iter_mut().for_each(visit),
            Lambda(_, body)
            | Let(_, body)
            | TemporalForall(_, body)
            | TemporalExists(_, body)
            | Field(body, _) => visit(body),
            If(condition, yes, no) => [condition, yes, no].into_iter().for_each(visit),
            FunctionSet(left, right) | Apply(left, right) => {
                [left, right].into_iter().for_each(visit)
            }
            Case(arms, other) => {
                let arms = arms.iter_mut().flat_map(|(guard, value)| [guard, value]);
                arms.chain(other).for_each(visit);
            }
            Forall(bounds, body)
            | Exists(bounds, body)
            | Map(bounds, body)
            | Function(bounds, body) => {
                let domains = bounds.iter_mut().flat_map(|bound| &mut bound.domain);
                domains.chain([body]).for_each(visit);
            }
            Choose(bound, body) | Filter(bound, body) => {
                bound.domain.iter_mut().chain([body]).for_each(visit)
            }
            Record(fields) | RecordSet(fields) => {
                fields.iter_mut().for_each(|(_, value)| visit(value))
            }
            Except(base, updates) => {
                visit(base);
                for update in updates {
                    update
                        .path
                        .iter_mut()
                        .chain([&mut update.value])
                        .for_each(&mut visit);
                }
            }
        }
    }
}

//! The resolved tree: definitions and expressions in arenas, with every name an id.
//! `INSTANCE` is already expanded, so the only variables and constants are the root module's.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use crate::ids::{ConstId, DefId, ExprId, Level, LocalId, StrId, VarId};
use crate::{Diagnostic, Expr, FileId, Name, SourceMap, Span};

/// A module that passed every check, with all that it extends and instantiates.
/// Index it by any id: `spec[def].body`. The arenas also hold parts of proofs and the originals of
/// instantiated definitions, so start from [`Spec::scope`] and [`Spec::assumptions`].
#[derive(Clone, Debug, Default)]
pub struct Spec {
    /// The name of the root module.
    pub name: String,
    pub sources: SourceMap,
    pub warnings: Vec<Diagnostic>,
    /// In order of declaration, those of extended modules first.
    pub variables: Vec<Declaration>,
    pub constants: Vec<Declaration>,
    pub defs: Vec<Def>,
    pub locals: Vec<Declaration>,
    pub exprs: Vec<Expr>,
    /// The `ASSUME`s of the root module and of those that it extends.
    pub assumptions: Vec<Assumption>,
    /// Every identifier, then every other string, in the order in which SANY meets them. TLC sorts
    /// strings and record fields in this order, after those of [`crate::Config::strings`].
    pub strings: Vec<String>,
    /// What each name means in the root module. Instantiated names are spelled `I!Op`.
    pub scope: BTreeMap<String, Symbol>,
    /// The definitions that a file has only through a `LOCAL INSTANCE`.
    pub local_imports: BTreeSet<(FileId, DefId)>,
}

impl Spec {
    pub fn lookup(&self, name: &str) -> Option<Symbol> {
        self.scope.get(name).copied()
    }

    /// The definition that a name of the root module stands for.
    pub fn definition(&self, name: &str) -> Option<DefId> {
        match self.lookup(name)? {
            Symbol::Def(def) => Some(def),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Variable(VarId),
    Constant(ConstId),
    Def(DefId),
}

/// A variable, a constant, a parameter or a bound name.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub arity: usize,
    pub span: Span,
}

impl Declaration {
    pub(crate) fn new(name: &Name, arity: usize) -> Declaration {
        Declaration {
            name: name.text.clone(),
            arity,
            span: name.span,
        }
    }
}

/// An operator or function definition, at the top of a module or in a `LET`.
#[derive(Clone, Debug)]
pub struct Def {
    /// The name in its home module, without any `I!`. Symbols have one spelling each:
    /// `\leq`, `\geq`, `\o`, `\oplus`, `\ominus`, and `-.` for negation.
    pub name: String,
    /// The module whose text holds the definition.
    pub module: String,
    /// Whether that text came from the built-in library.
    pub library: bool,
    pub kind: DefKind,
    /// The parameters of enclosing instances, if the definition needs them, then its own.
    pub params: Vec<LocalId>,
    /// How many of the parameters are those of instances.
    pub instance_params: usize,
    pub body: ExprId,
    /// Declared `RECURSIVE`, or a function `f[x \in S] == ...` that mentions itself.
    pub recursive: bool,
    /// Made by `LET`, so the body may use the locals that are in scope there.
    pub nested: bool,
    /// The level of the body when every parameter is a constant.
    pub level: Level,
    /// From the name to the end of the body.
    pub span: Span,
    pub name_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefKind {
    Operator,
    /// `f[x \in S] == e`. The body is an [`crate::ExprKind::Function`].
    Function,
    /// The `e` of `INSTANCE M WITH C <- e`, named `C`. A bare name is substituted directly.
    Substitution,
    /// The same for a variable of `M`. Another variable is substituted directly, but only once.
    VariableSubstitution,
    /// A named theorem or assumption.
    Fact,
}

#[derive(Clone, Debug)]
pub struct Assumption {
    pub name: Option<String>,
    pub body: ExprId,
    pub span: Span,
}

macro_rules! arenas {
    ($($id:ident => $field:ident: $item:ty;)*) => {$(
        impl Index<$id> for Spec {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }
    )*};
}

arenas! {
    VarId => variables: Declaration;
    ConstId => constants: Declaration;
    DefId => defs: Def;
    LocalId => locals: Declaration;
    ExprId => exprs: Expr;
    StrId => strings: String;
}

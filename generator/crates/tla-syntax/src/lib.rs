//! Reads TLA+ modules and configurations, and checks their names, arities and levels.
//! It touches no file, clock or global state: modules come through a [`Loader`].

mod config;
mod diagnostic;
mod expr;
mod loader;
mod pending;
mod source;
mod spec;

pub use config::{Assignment, Config, ConfigValue, Meaning, Name};
pub use diagnostic::{Diagnostic, Rejection, Severity};
pub use expr::{Bound, Builtin, Expr, ExprKind, Pattern, Update};
pub use loader::{LibraryOnly, Loader};
pub use pending::{
    Highlight, LIBRARY, LibraryModule, OutlineItem, Unit, analyze, decompose, highlight,
    module_name, outline, parse_config,
};
pub use source::{FileId, Position, Source, SourceMap, Span};
pub use spec::{
    Assumption, ConstId, Declaration, Def, DefId, DefKind, ExprId, Level, LocalId, Spec, StrId,
    Symbol, VarId,
};

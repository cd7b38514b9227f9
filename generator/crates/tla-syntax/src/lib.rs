//! Reads TLA+ modules and configurations, and checks their names, arities and levels.
//! It touches no file, clock or global state: modules come through a [`Loader`].

mod analyze;
mod ast;
mod config;
mod decompose;
mod diagnostic;
mod expr;
mod highlight;
mod ids;
mod kind;
mod lexeme;
mod lexer;
mod library;
mod loader;
mod operator;
mod outline;
mod parser;
mod resolve;
mod source;
mod spec;
mod token;

pub use analyze::analyze;
pub use config::{Assignment, Config, ConfigValue, Meaning, parse_config};
pub use decompose::{Unit, decompose};
pub use diagnostic::{Diagnostic, Rejection, Severity};
pub use expr::{Bound, Builtin, Expr, ExprKind, Pattern, Update};
pub use highlight::{Highlight, highlight};
pub use ids::{ConstId, DefId, ExprId, Level, LocalId, StrId, VarId};
pub use kind::{DiagnosticKind, Origin, Suggestion, Wanted};
pub use lexeme::{Lexeme, lexemes};
pub use lexer::module_name;
pub use library::{LIBRARY, LibraryModule, ModuleKind, reaches_files};
pub use loader::{LibraryOnly, Loader};
pub use outline::{OutlineItem, outline};
pub use parser::{MAX_HEIGHT, MAX_NESTING};
pub use source::{FileId, Name, Position, Source, SourceMap, Span};
pub use spec::{Assumption, Declaration, Def, DefKind, Spec, Symbol};

//! What the resolver knows so far, and how it adds expressions and errors to that.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::level_state::Levels;
use super::scope::{Frame, Interface};
use crate::ast::Module;
use crate::kind::Origin;
use crate::{
    Assumption, Declaration, DefId, Diagnostic, Expr, ExprId, ExprKind, Level, LocalId, Name,
    Severity, SourceMap, Span, Spec, StrId,
};

/// How many expressions a spec may have once its instances are expanded.
pub(super) const MAX_EXPRESSIONS: usize = 1_000_000;

#[derive(Default)]
pub(crate) struct Resolver {
    pub(super) spec: Spec,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The names that were not found, each with the number of arguments that it was given.
    pub unknown: Vec<(String, usize)>,
    string_ids: FxHashMap<String, StrId>,
    /// The finished modules that have a file of their own.
    pub(super) modules: FxHashMap<String, Rc<Interface>>,
    /// Innermost last.
    pub(super) frames: Vec<Frame>,
    pub(super) module: ModuleState,
    /// What `@` stands for in each enclosing `EXCEPT`, once it has been used.
    pub(super) old_values: Vec<Option<LocalId>>,
    /// The definitions that no finished `LET` holds. A `LET` takes those made while it was open.
    pub(super) unowned: Vec<DefId>,
    pub(super) label_scopes: Vec<LabelScope>,
    /// For each open `ASSUME ... PROVE`, whether it has declared a name so far.
    pub(super) sequents: Vec<bool>,
    pub(super) labels: FxHashMap<DefId, Vec<Label>>,
    pub(super) shapes: FxHashMap<ExprId, Shape>,
    pub(super) levels: Levels,
    /// Counts towards [`MAX_EXPRESSIONS`], since nested instances multiply names too.
    pub(super) instantiated_names: usize,
}

/// The state of the module being read.
#[derive(Default)]
pub(super) struct ModuleState {
    pub name: String,
    pub library: bool,
    /// Every name that the module introduces at its top level, for hints.
    pub introduced: Vec<Name>,
    /// The definitions whose bodies are being read, innermost last.
    pub open_definitions: Vec<String>,
    /// How many `LET`s and proofs are open.
    pub depth: usize,
    /// The `RECURSIVE` operators that lack a definition, each with the depth of its declaration.
    pub undefined: Vec<(DefId, usize)>,
    /// The first definition since `undefined` was last empty.
    pub section_start: usize,
    pub assumptions: Vec<Assumption>,
}

#[derive(Clone)]
pub(super) struct Label {
    pub name: String,
    pub params: Vec<LocalId>,
    pub body: ExprId,
    pub inner: Vec<Label>,
}

#[derive(Default)]
pub(super) struct LabelScope {
    pub labels: Vec<Label>,
    pub bound: Vec<LocalId>,
}

/// What the public tree does not say about an expression, and the checks need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// An `And` or `Or` written with infix operators.
    Chain,
    /// A `Tuple` that holds the clauses of an `ASSUME ... PROVE`.
    Sequent,
    /// A `Tuple` that holds the parts of a `NEW`, or of a step that is not an expression.
    Clause,
}

impl Resolver {
    pub(crate) fn new(sources: SourceMap) -> Resolver {
        Resolver {
            spec: Spec {
                sources,
                ..Spec::default()
            },
            ..Resolver::default()
        }
    }

    pub(crate) fn intern_word(&mut self, span: Span) {
        if !self.string_ids.contains_key(self.spec.sources.text(span)) {
            let word = self.spec.sources.text(span).to_owned();
            self.intern(&word);
        }
    }

    /// Checks a module whose dependencies have all been added.
    pub(crate) fn add_file(&mut self, module: &Module, library: bool) {
        let interface = self.module(module, library);
        if !self.has_errors() {
            self.check_levels();
        }
        self.modules.insert(module.name.text.clone(), interface);
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity != Severity::Warning)
    }

    pub(crate) fn into_rejection(self) -> crate::Rejection {
        crate::Rejection::new(self.spec.sources, self.diagnostics)
    }

    pub(super) fn intern(&mut self, text: &str) -> StrId {
        if let Some(&id) = self.string_ids.get(text) {
            return id;
        }
        let id = StrId(self.spec.strings.len() as u32);
        self.spec.strings.push(text.to_owned());
        self.string_ids.insert(text.to_owned(), id);
        id
    }

    pub(super) fn push(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.spec.exprs.push(Expr {
            kind,
            span,
            level: Level::Constant,
        });
        ExprId(self.spec.exprs.len() as u32 - 1)
    }

    pub(super) fn push_shaped(&mut self, shape: Shape, kind: ExprKind, span: Span) -> ExprId {
        let id = self.push(kind, span);
        self.shapes.insert(id, shape);
        id
    }

    pub(super) fn new_local(&mut self, declaration: Declaration) -> LocalId {
        self.spec.locals.push(declaration);
        LocalId(self.spec.locals.len() as u32 - 1)
    }

    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message));
    }

    /// Reports an error, and gives an expression to carry on with.
    pub(super) fn invalid(&mut self, error: Diagnostic) -> ExprId {
        let span = error.span;
        self.diagnostics.push(error);
        self.push(INVALID, span)
    }

    /// How a message refers to a place, from a place that may be in another file.
    pub(super) fn place(&self, span: Span, from: Span) -> Origin {
        let line = self.spec.sources.start(span).line;
        match span.file == from.file {
            true => Origin::Line(line),
            false => Origin::OtherFile(self.spec.sources.file(span.file).name().to_owned(), line),
        }
    }
}

pub(super) const INVALID: ExprKind = ExprKind::Unsupported("an expression with an error");

/// The body of a definition that is declared but not yet read.
pub(super) const NO_BODY: ExprId = ExprId(u32::MAX);

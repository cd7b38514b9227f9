//! What is wrong with a text, as data: a place, a kind and hints.
//! Drawing an excerpt is left to the caller.

use std::fmt;

use crate::{DiagnosticKind, SourceMap, Span, Suggestion};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// A limit of this crate was reached, so there is no verdict on the text.
    Limit,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub kind: Box<DiagnosticKind>,
    /// The kind, in words.
    pub message: String,
    pub hints: Vec<String>,
    pub suggestion: Option<Suggestion>,
}

impl Diagnostic {
    pub(crate) fn new(span: Span, kind: DiagnosticKind) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            span,
            message: kind.to_string(),
            kind: Box::new(kind),
            hints: Vec::new(),
            suggestion: None,
        }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(span, DiagnosticKind::Other(message.into()))
    }

    pub(crate) fn suggesting(mut self, suggestion: Suggestion) -> Diagnostic {
        self.hints.push(suggestion.to_string());
        self.suggestion = Some(suggestion);
        self
    }

    pub(crate) fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            ..Diagnostic::error(span, message)
        }
    }

    pub(crate) fn limit(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Limit,
            ..Diagnostic::error(span, message)
        }
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.hints.push(hint.into());
        self
    }
}

/// Why a module or a configuration was refused.
#[derive(Clone, Debug)]
pub struct Rejection {
    pub sources: SourceMap,
    /// Errors first, in source order, then warnings. The first is never a warning.
    pub diagnostics: Vec<Diagnostic>,
}

impl Rejection {
    pub(crate) fn new(sources: SourceMap, mut diagnostics: Vec<Diagnostic>) -> Rejection {
        diagnostics.sort_by_key(|diagnostic| {
            (
                diagnostic.severity,
                diagnostic.span.file,
                diagnostic.span.start,
            )
        });
        diagnostics.dedup();
        if let Some(limit) = diagnostics
            .iter()
            .find(|diagnostic| diagnostic.severity == Severity::Limit)
        {
            // What was skipped at the limit would show as errors that the text does not have.
            diagnostics = vec![limit.clone()];
        }
        Rejection {
            sources,
            diagnostics,
        }
    }

    /// Whether a limit of this crate was reached, so that the refusal is no verdict on the text.
    pub fn is_limit(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity == Severity::Limit)
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            let file = self.sources.file(diagnostic.span.file).name();
            let at = self.sources.start(diagnostic.span);
            let separator = if index == 0 { "" } else { "\n" };
            let kind = if diagnostic.severity == Severity::Warning {
                "warning: "
            } else {
                ""
            };
            write!(
                f,
                "{separator}{file}:{}:{}: {kind}{}",
                at.line, at.column, diagnostic.message
            )?;
            for hint in &diagnostic.hints {
                write!(f, "\n  hint: {hint}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Rejection {}

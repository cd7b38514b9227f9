//! One error in a spec's text, as the rules see it.

use task::Submission;
use tla_syntax::{Diagnostic, DiagnosticKind, FileId, Rejection, Severity, Suggestion, Wanted};

use crate::code::{Code, Splice};
use crate::fix::Fix;

pub(crate) struct Mistake<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) code: &'a Code<'a>,
    pub(crate) error: &'a Diagnostic,
    /// The token at which it is reported.
    pub(crate) at: usize,
}

impl Mistake<'_> {
    pub(crate) fn kind(&self) -> &DiagnosticKind {
        &self.error.kind
    }

    pub(crate) fn suggestion(&self) -> Option<&Suggestion> {
        self.error.suggestion.as_ref()
    }

    /// What the grammar needs, if the error is that the text has something else.
    pub(crate) fn wanted(&self) -> Option<Wanted> {
        match self.kind() {
            DiagnosticKind::Expected { wanted, .. } => Some(*wanted),
            _ => None,
        }
    }

    /// The name, if the error is that it has no meaning.
    pub(crate) fn undefined(&self) -> Option<&str> {
        matches!(self.kind(), DiagnosticKind::Undefined(_)).then(|| self.code.word(self.at))
    }

    pub(crate) fn fix(
        &self,
        rule: &'static str,
        summary: String,
        splices: Vec<Splice>,
    ) -> Option<Fix> {
        self.rewrite(rule, summary, self.code.spliced(splices))
    }

    pub(crate) fn rewrite(&self, rule: &'static str, summary: String, spec: String) -> Option<Fix> {
        let offset = self.error.span.start as usize;
        Some(Fix::of_spec(self.submission, spec, offset, rule, summary))
    }
}

/// The errors that lie in the spec's own text.
pub(crate) fn errors(rejection: &Rejection) -> impl Iterator<Item = &Diagnostic> {
    let all = rejection.diagnostics.iter();
    all.filter(|it| it.severity == Severity::Error && it.span.file == FileId::default())
}

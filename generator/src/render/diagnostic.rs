//! Draws a diagnostic with its source excerpt and hints.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use tla_syntax::{Diagnostic, Severity, SourceMap};

/// A span longer than this is marked on its first line only.
const MAX_LINES: usize = 6;

/// `path` is what to call the file that the diagnostic points into.
pub(crate) fn diagnostic(diagnostic: &Diagnostic, sources: &SourceMap, path: &str) -> String {
    let (span, marked) = (diagnostic.span, sources.text(diagnostic.span));
    let text = sources.file(span.file).text();
    let length = match marked.lines().nth(MAX_LINES) {
        Some(_) => marked.lines().next().map_or(0, str::len),
        None => marked.len(),
    };
    let start = text.floor_char_boundary(span.start as usize);
    let mark = AnnotationKind::Primary.span(start..start + length);
    let level = match diagnostic.severity {
        Severity::Warning => Level::WARNING,
        Severity::Error | Severity::Limit => Level::ERROR,
    };
    let group = (level.primary_title(&diagnostic.message))
        .element(Snippet::source(text).path(path).annotation(mark))
        .elements(
            diagnostic
                .hints
                .iter()
                .map(|hint| Level::HELP.message(hint)),
        );
    Renderer::plain().render(&[group])
}

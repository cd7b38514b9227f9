//! Draws the lines of a file at which a diagnostic or a report points.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use board::Location;
use tla_syntax::{Diagnostic, Severity, SourceMap};

/// A diagnostic whose span is longer than this is marked on its first line only.
const MAX_LINES: usize = 6;

/// With its message and hints. `path` is what to call the file that it points into.
pub(super) fn diagnostic(diagnostic: &Diagnostic, sources: &SourceMap, path: &str) -> String {
    let (span, spanned) = (diagnostic.span, sources.text(diagnostic.span));
    let text = sources.file(span.file).text();
    let length = match spanned.lines().nth(MAX_LINES) {
        Some(_) => spanned.lines().next().map_or(0, str::len),
        None => spanned.len(),
    };
    let start = text.floor_char_boundary(span.start as usize);
    let level = match diagnostic.severity {
        Severity::Warning => Level::WARNING,
        Severity::Error | Severity::Limit => Level::ERROR,
    };
    let hints = diagnostic.hints.iter();
    let group = (level.primary_title(&diagnostic.message))
        .element(marked(path, text, start..start + length))
        .elements(hints.map(|hint| Level::HELP.message(hint)));
    Renderer::plain().render(&[group])
}

/// Only the place is given if there is no `text`, as for a library module.
pub(super) fn excerpt(path: &str, text: Option<&str>, at: &Location) -> String {
    let Some(text) = text else {
        return format!("  --> {path}:{}:{}", at.line, at.column);
    };
    let start = offset(text, at.line, at.column);
    let end = offset(text, at.end_line, at.end_column).max(start);
    let group = Group::with_level(Level::ERROR).element(marked(path, text, start..end));
    let drawn = Renderer::plain().render(&[group]);
    let indented = drawn.lines().map(|line| format!("  {line}"));
    Vec::from_iter(indented).join("\n")
}

fn marked<'a>(path: &'a str, text: &'a str, range: Range<usize>) -> Snippet<'a, Annotation<'a>> {
    let mark = AnnotationKind::Primary.span(range);
    Snippet::source(text).path(path).annotation(mark)
}

fn offset(text: &str, line: u32, column: u32) -> usize {
    let before = text
        .split_inclusive('\n')
        .take((line as usize).saturating_sub(1));
    let start: usize = before.map(str::len).sum();
    let within = text[start..]
        .chars()
        .take_while(|&c| c != '\n')
        .take((column as usize).saturating_sub(1));
    start + within.map(char::len_utf8).sum::<usize>()
}

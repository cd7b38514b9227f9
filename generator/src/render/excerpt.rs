//! Draws the lines of a file at which a report points.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use board::Location;

/// Only the place is given if there is no `text`, as for a library module.
pub(super) fn excerpt(label: &str, text: Option<&str>, at: &Location) -> String {
    let Some(text) = text else {
        return format!("  --> {label}:{}:{}", at.line, at.column);
    };
    let start = offset(text, at.line, at.column);
    let end = offset(text, at.end_line, at.end_column).max(start);
    let snippet = Snippet::source(text)
        .path(label)
        .annotation(AnnotationKind::Primary.span(start..end));
    let drawn = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
    drawn
        .lines()
        .map(|line| format!("  {line}"))
        .collect::<Vec<_>>()
        .join("\n")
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

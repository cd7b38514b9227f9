//! Edits the spec's own text for a run, so that it probes an action or switches one off.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use task::text::blank;
use tla_syntax::Span;

use crate::machine::Subject;

/// A span of the spec, and the text to put in its place.
pub(super) type Edit = (Span, String);

/// The spec's files after edits that do not overlap.
pub(super) fn edited(subject: &Subject, edits: &[Edit]) -> BTreeMap<String, String> {
    let mut files = subject.submission.files();
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|(span, _)| Reverse(*span));
    for (span, text) in edits {
        if let Some(file) = files.get_mut(subject.spec.sources.file(span.file).name()) {
            file.replace_range(span.range(), text);
        }
    }
    files
}

/// Edits that put `before` and `after` around an expression, and keep every column of the text, so
/// that its bullets still line up.
pub(super) fn surround(subject: &Subject, span: Span, before: &str, after: &str) -> [Edit; 2] {
    let spec = &subject.spec;
    // The span of a whole definition stands for its body.
    let definition = spec.defs.iter().find(|it| it.span == span);
    let span = definition.map_or(span, |it| spec[it.body].span);
    [(span.start, before), (span.end, after)].map(|(offset, text)| {
        let earlier = &spec.sources.file(span.file).text()[..offset as usize];
        let line = earlier.rsplit('\n').next().unwrap_or("");
        let place = Span {
            start: offset,
            end: offset,
            ..span
        };
        (place, format!("{text}\n{}", blank(line.chars())))
    })
}

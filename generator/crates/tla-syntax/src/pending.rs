//! Entry points whose signatures are settled.
//! Their bodies report that the reader is not built yet.

use std::ops::{Range, RangeInclusive};

use crate::{Config, Diagnostic, Loader, Rejection, Severity, Source, SourceMap, Span, Spec};

/// Reads a module and all that it needs. The stem of `file_name` must be the module's name.
pub fn analyze(file_name: &str, text: &str, _loader: &dyn Loader) -> Result<Spec, Rejection> {
    Err(not_built(file_name, text))
}

pub fn parse_config(file_name: &str, text: &str) -> Result<Config, Rejection> {
    Err(not_built(file_name, text))
}

/// The name in the first module header of a text, even a broken one.
pub fn module_name(_text: &str) -> Option<&str> {
    None
}

/// A built-in module that TLC's own jar may lack, or that stands in for one of its own.
#[derive(Clone, Copy, Debug)]
pub struct LibraryModule {
    pub name: &'static str,
    pub text: &'static str,
    /// Whether TLC ships the module. The others can be written beside a spec for TLC to load.
    pub standard: bool,
}

pub const LIBRARY: &[LibraryModule] = &[];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Comment,
    Keyword,
    Operator,
    Number,
    String,
    /// The name being defined.
    Definition,
}

/// The coloured stretches of a text, in order. The gaps between them are plain.
pub fn highlight(_text: &str) -> Vec<(Highlight, Range<usize>)> {
    Vec::new()
}

/// A top-level definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineItem {
    pub name: String,
    pub range: Range<usize>,
    /// Counted from 1.
    pub lines: RangeInclusive<u32>,
}

pub fn outline(_text: &str) -> Vec<OutlineItem> {
    Vec::new()
}

/// A definition, judged apart from the rest of its module.
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: String,
    pub lines: RangeInclusive<u32>,
    /// A module that holds the definition alone, with the names it needs declared.
    pub module: Source,
    /// Why it does not stand alone. The span is a range of the original text.
    pub error: Option<Diagnostic>,
}

pub fn decompose(_text: &str) -> Vec<Unit> {
    Vec::new()
}

fn not_built(file_name: &str, text: &str) -> Rejection {
    let mut sources = SourceMap::default();
    let span = Span::new(sources.add(Source::new(file_name, text)), 0, 0);
    let error = Diagnostic::error(span, "the reader is not built yet");
    Rejection {
        sources,
        diagnostics: vec![Diagnostic {
            severity: Severity::Limit,
            ..error
        }],
    }
}

//! Turns the engine's spans, diagnostics and values into the plain data of a report.

use board::{Location, Named, Problem};
use tla_check::Value;
use tla_syntax::{Rejection, Severity, SourceMap, Span};

pub(crate) fn location(sources: &SourceMap, span: Span) -> Location {
    let (start, end) = (sources.start(span), sources.end(span));
    Location {
        file: sources.file(span.file).name().to_owned(),
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
    }
}

pub fn problem(message: impl Into<String>, location: Option<Location>) -> Problem {
    Problem {
        message: message.into(),
        location,
        hints: Vec::new(),
    }
}

/// The errors of a refused text, without its warnings.
pub(crate) fn problems(rejection: &Rejection) -> Vec<Problem> {
    let errors = rejection
        .diagnostics
        .iter()
        .filter(|it| it.severity != Severity::Warning);
    errors
        .map(|diagnostic| Problem {
            message: diagnostic.message.clone(),
            location: Some(location(&rejection.sources, diagnostic.span)),
            hints: diagnostic.hints.clone(),
        })
        .collect()
}

/// A problem on one line, after its file and line.
pub fn described(problem: &Problem) -> String {
    match &problem.location {
        Some(at) => format!("{}:{}: {}", at.file, at.line, problem.message),
        None => problem.message.clone(),
    }
}

pub(crate) fn named<'a>(names: impl IntoIterator<Item = &'a String>, values: &[Value]) -> Named {
    names
        .into_iter()
        .cloned()
        .zip(values.iter().map(Value::to_itf))
        .collect()
}

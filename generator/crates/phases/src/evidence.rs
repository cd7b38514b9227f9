//! Turns the engine's spans, diagnostics and values into the plain data of a report, and keeps
//! that small whatever the spec.

use board::{Behaviour, Location, Named, Problem, Report, Step};
use tla_check::Value;
use tla_syntax::{Rejection, Severity, SourceMap, Span};

/// A value with more parts than this is shown by its beginning, as a string.
const VALUE_PARTS: u32 = 3_000;
/// The parts of all the states of a counterexample.
pub(crate) const BEHAVIOUR_PARTS: u64 = 30_000;
const TEXT_CHARS: usize = 1_000;
/// The most errors of a phase, findings of an action, and hints of an error.
const LISTED: usize = 20;
/// The most definitions in P1, and actions in P2. Those that fail come first.
const ITEMS: usize = 200;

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
        ..Problem::default()
    }
}

/// The errors of a refused text, without its warnings.
pub(crate) fn problems(rejection: &Rejection) -> Vec<Problem> {
    let all = rejection.diagnostics.iter();
    let errors = all.filter(|it| it.severity != Severity::Warning);
    Vec::from_iter(errors.map(|it| Problem {
        hints: it.hints.clone(),
        ..problem(&it.message, Some(location(&rejection.sources, it.span)))
    }))
}

/// A problem on one line, after its file and line.
pub fn described(problem: &Problem) -> String {
    match &problem.location {
        Some(at) => format!("{}:{}: {}", at.file, at.line, problem.message),
        None => problem.message.clone(),
    }
}

pub(crate) fn named<'a>(names: impl IntoIterator<Item = &'a String>, values: &[Value]) -> Named {
    let names = names.into_iter().cloned();
    names.zip(values.iter().map(shown)).collect()
}

fn shown(value: &Value) -> serde_json::Value {
    match value.weight() > VALUE_PARTS || value.as_str().is_some_and(|it| it.len() > TEXT_CHARS) {
        true => value.abridged().into(),
        false => value.to_itf(),
    }
}

/// A behaviour of `length` states, with as many of the last as have `parts` parts between them.
/// `step` gives the one at a position, with the values of its state.
pub(crate) fn behaviour<S: AsRef<[Value]>>(
    length: usize,
    parts: u64,
    step: impl Fn(usize) -> (Step, S),
) -> Behaviour {
    let (mut steps, mut spent) = (Vec::new(), 0);
    while steps.len() < length && (spent < parts || steps.len() < 2) {
        let (step, state) = step(length - 1 - steps.len());
        let weights = state.as_ref().iter().map(|it| it.weight().min(VALUE_PARTS));
        spent += weights.map(u64::from).sum::<u64>();
        steps.push(step);
    }
    steps.reverse();
    if let Some(first) = steps.first_mut() {
        (first.action, first.args) = (None, Named::new());
    }
    Behaviour {
        omitted: length - steps.len(),
        steps,
        ..Behaviour::default()
    }
}

/// Cuts the lists and texts of a report whose scores have been added up.
pub(crate) fn cap(report: &mut Report) {
    cap_errors(&mut report.syntax.errors);
    keep_failures(&mut report.syntax.definitions, |it| it.stands_alone);
    for definition in &mut report.syntax.definitions {
        clip(&mut definition.name);
    }
    cap_errors(&mut report.runtime.errors);
    keep_failures(&mut report.runtime.actions, |it| {
        it.outcome.verdict.scores()
    });
    for action in &mut report.runtime.actions {
        clip(&mut action.name);
        action.error.iter_mut().for_each(cap_problem);
    }
    cap_errors(&mut report.conformance.errors);
    for action in &mut report.conformance.actions {
        action.findings.truncate(LISTED);
        for finding in &mut action.findings {
            clip(&mut finding.summary);
        }
    }
    for property in &mut report.invariants.properties {
        property.error.iter_mut().for_each(cap_problem);
    }
}

fn cap_errors(errors: &mut Vec<Problem>) {
    errors.truncate(LISTED);
    errors.iter_mut().for_each(cap_problem);
}

fn keep_failures<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    if items.len() > ITEMS {
        items.sort_by_key(passes);
        items.truncate(ITEMS);
    }
}

fn cap_problem(problem: &mut Problem) {
    problem.hints.truncate(LISTED);
    problem.hints.iter_mut().for_each(clip);
    clip(&mut problem.message);
}

fn clip(text: &mut String) {
    if let Some((end, _)) = text.char_indices().nth(TEXT_CHARS) {
        text.replace_range(end.., "...");
    }
}

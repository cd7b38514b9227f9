//! Groups an action's faults by their cause, and says each in one sentence.

use board::{Cause, Finding, Location, Transition};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use task::error::quoted;
use task::text::one_line;
use tla_syntax::{Builtin, ExprId, ExprKind, Span, Spec};

use super::answers::Fault;
use super::questions::{Demand, Question};
use crate::machine::Subject;

/// The longest conjunct that a sentence quotes in full.
const QUOTED_CHARS: usize = 80;
/// Once an action's transitions are this long as JSON, each finding keeps only a few. A transition
/// holds three whole states, so a poor spec of a large system would get a page of ten megabytes.
const KEPT_BYTES: usize = 40_000;
const ALWAYS_KEPT: usize = 2;

pub(super) fn group<'a>(faults: impl Iterator<Item = (&'a Question<'a>, Fault)>) -> Vec<Finding> {
    let mut findings: IndexMap<_, Finding> = IndexMap::new();
    let (mut kept, mut kept_bytes) = (FxHashSet::default(), 0);
    for (question, fault) in faults {
        let cause = match question.machine.missing(question.action) {
            Some(_) => Cause::Missing,
            None => fault.cause(&question.demand),
        };
        let (summary, location) = describe(question, &fault);
        // An error's message holds values, which would split one cause into many.
        let wording = (cause != Cause::EvaluationError).then(|| summary.clone());
        let finding = findings
            .entry((cause, location.clone(), wording))
            .or_insert(Finding {
                cause,
                summary,
                location,
                count: 0,
                transitions: Vec::new(),
            });
        finding.count += 1;
        let is_new = || kept.insert((&question.pre, &question.args, &question.demand));
        let most = if kept_bytes < KEPT_BYTES {
            Finding::KEPT
        } else {
            ALWAYS_KEPT
        };
        if (finding.transitions.len() < most).then(is_new) == Some(true) {
            let transition = transition(question, &fault);
            kept_bytes += serde_json::to_vec(&transition).map_or(0, |json| json.len());
            finding.transitions.push(transition);
        }
    }
    let mut findings: Vec<_> = findings.into_values().collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.count));
    findings
}

fn transition(question: &Question, fault: &Fault) -> Transition {
    let machine = question.machine;
    Transition {
        trace: question.trace.to_owned(),
        line: question.line,
        args: machine.name_arguments(question.action, &question.args),
        pre: machine.name_observation(&question.pre),
        expected: question.post().map(|post| machine.name_observation(post)),
        got: fault.got().map(|got| machine.name_observation(got)),
    }
}

fn describe(question: &Question, fault: &Fault) -> (String, Option<Location>) {
    const MISSES: &str = "The spec misses a real step";
    const ALLOWS: &str = "The spec allows an impossible step";
    let subject = question.machine.subject;
    let (name, action) = subject.task.contract().action(question.action);
    let wrong = wrong_variables(question, fault);
    let at_update = wrong
        .first()
        .filter(|_| !question.machine.is_mapped())
        .and_then(|variable| only_update(subject, name, variable));
    let wrong = quoted(wrong);

    let (summary, span) = match (
        question.machine.missing(question.action),
        fault,
        &question.demand,
    ) {
        (Some(why), ..) => (format!("{MISSES}: {why}."), None),
        (_, Fault::Error(problem), demand) => {
            let lead = match demand {
                Demand::Reaches(_) => format!("{MISSES}: `{name}` cannot be evaluated"),
                _ => format!(
                    "The spec does not rule out an impossible step: `{name}` cannot be evaluated"
                ),
            };
            let summary = format!("{lead} ({}).", problem.message.trim_end_matches('.'));
            return (
                summary,
                problem.location.clone().or(subject.action(question.action)),
            );
        }
        (_, Fault::Disabled(Some(span)), _) if subject.locate(*span).file.ends_with(".yaml") => (
            format!("{MISSES}: `Next` takes no disjunct of `{name}` with these arguments."),
            Some(*span),
        ),
        (_, Fault::Disabled(Some(span)), _) => {
            let conjunct = abridged(subject.spec.sources.text(*span));
            (
                format!("{MISSES}: `{name}` is disabled, because `{conjunct}` is false."),
                Some(*span),
            )
        }
        (_, Fault::Unexplained, _) => {
            let lead = if question.is_window() { MISSES } else { ALLOWS };
            (
                format!("{lead} of `{name}`, as TLC finds and the built-in engine does not."),
                None,
            )
        }
        (_, Fault::Disabled(None), _) => (format!("{MISSES}: `{name}` is disabled."), None),
        (_, Fault::WrongPostState(_), _) => {
            (format!("{MISSES}: `{name}` gets {wrong} wrong."), at_update)
        }
        (_, Fault::Impossible(_), Demand::Obeys(rule)) => {
            let citation = action.forbidden[*rule].citation();
            (
                format!("{ALLOWS}: the real code rules out this `{name}`. {citation}."),
                None,
            )
        }
        (_, Fault::Impossible(_), Demand::Refuses) => (
            format!("{ALLOWS}: `{name}` is enabled where the real code refused it."),
            None,
        ),
        (_, Fault::Impossible(_), _) => (
            format!("{ALLOWS}: `{name}` has a second outcome, which differs in {wrong}."),
            at_update,
        ),
    };
    (
        summary,
        span.map(|span| subject.locate(span))
            .or(subject.action(question.action)),
    )
}

/// The observed variables in which the spec's post-state differs from the recorded one.
fn wrong_variables<'a>(question: &'a Question, fault: &Fault) -> Vec<&'a str> {
    let Some((post, got)) = question.post().zip(fault.got()) else {
        return Vec::new();
    };
    let names = question.machine.subject.task.contract().variables.keys();
    let differing = names.enumerate().filter(|&(at, _)| post[at] != got[at]);
    differing.map(|(_, name)| name.as_str()).collect()
}

/// The place where an action's own text sets a variable, if there is just one.
fn only_update(subject: &Subject, action: &str, variable: &str) -> Option<Span> {
    let spec = &subject.spec;
    let mut pending = vec![spec[spec.definition(action)?].body];
    let mut updates = Vec::new();
    while let Some(id) = pending.pop() {
        if sets(spec, &spec[id].kind, variable) {
            updates.push(spec[id].span);
        }
        pending.extend(spec[id].kind.children());
    }
    (updates.len() == 1).then(|| updates[0])
}

fn sets(spec: &Spec, expression: &ExprKind, variable: &str) -> bool {
    let is_variable =
        |id: ExprId| matches!(spec[id].kind, ExprKind::Variable(it) if spec[it].name == variable);
    match expression {
        ExprKind::Builtin(Builtin::Equal | Builtin::In, sides) => {
            matches!(&spec[sides[0]].kind, ExprKind::Builtin(Builtin::Prime, inner) if is_variable(inner[0]))
        }
        ExprKind::Builtin(Builtin::Unchanged, inner) => {
            is_variable(inner[0]) || spec[inner[0]].kind.children().into_iter().any(is_variable)
        }
        _ => false,
    }
}

fn abridged(text: &str) -> String {
    let line = one_line(text);
    match line.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

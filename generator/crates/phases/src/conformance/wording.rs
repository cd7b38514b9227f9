//! Says in one sentence what is wrong with a call, and finds what the evidence points at.

use board::Location;
use task::error::quoted;
use task::formulas::Formula;
use task::text::one_line;

use super::answers::Fault;
use super::questions::{Demand, Question};
use crate::reads;

/// The longest conjunct that a sentence quotes in full.
const QUOTED_CHARS: usize = 80;

/// What a fault shows by itself.
#[derive(Default)]
pub(super) struct Description {
    pub(super) summary: String,
    pub(super) location: Option<Location>,
    /// The task's rule that the step breaks.
    pub(super) rule: Option<usize>,
}

pub(super) fn describe(question: &Question, fault: &Fault) -> Description {
    let (machine, subject) = (question.machine, question.machine.subject);
    let (name, action) = subject.task.contract().action(question.action);
    let (misses, allows, authority) = match question.is_recorded() {
        true => (
            "The spec misses a real step",
            "The spec allows an impossible step",
            "the real code refused it",
        ),
        false => (
            "By the reference, and not by a recording, the spec misses a step",
            "By the reference, and not by a recording, the spec allows an impossible step",
            "the reference's is not",
        ),
    };
    let wrong = quoted(wrong_variables(question, fault));
    let first_caller = machine.actions.callers[question.action].first();
    let in_next = || first_caller.map(|it| subject.locate(it.site()));
    let rule = broken_rule(question, fault);
    let is_step_due =
        question.post().is_some() && !matches!(question.demand, Demand::ReachesOnly(_));
    let mut location = None;
    let summary = match (machine.missing(question.action), fault, &question.demand) {
        (Some(why), ..) => format!("{misses}: {why}."),
        (_, Fault::Error(problem), demand) => {
            location.clone_from(&problem.location);
            let cause = problem.message.trim_end_matches('.');
            match demand {
                Demand::NextTakes(_) => {
                    format!("`Next` cannot be evaluated where it takes `{name}` ({cause}).")
                }
                _ if is_step_due => format!("{misses}: `{name}` cannot be evaluated ({cause})."),
                _ => format!(
                    "The spec does not rule out an impossible step: `{name}` cannot be evaluated ({cause})."
                ),
            }
        }
        (_, Fault::Disabled(Some(span)), _) => match location.insert(subject.locate(*span)) {
            at if at.file.ends_with(".yaml") => {
                format!("{misses}: `Next` takes no disjunct of `{name}` with these arguments.")
            }
            _ => {
                let conjunct = abridged(subject.spec.sources.text(*span));
                format!("{misses}: `{name}` is disabled, because `{conjunct}` is false.")
            }
        },
        (_, Fault::Disabled(None), _) if machine.is_completed_by_next[question.action] => {
            location = in_next();
            format!("{misses}: no step of `Next` is this `{name}`.")
        }
        (_, Fault::Disabled(None), _) => format!("{misses}: `{name}` is disabled."),
        (_, Fault::Unexplained, _) => {
            let lead = if is_step_due { misses } else { allows };
            format!("{lead} of `{name}`, as TLC finds and the built-in engine does not.")
        }
        (_, Fault::WrongPostState(_), _) => format!("{misses}: `{name}` gets {wrong} wrong."),
        (_, Fault::Withheld(_), _) => {
            location = in_next();
            format!("{misses}: `{name}` is enabled, but `Next` does not take it.")
        }
        (_, Fault::OutsideContract(_), _) => {
            location = in_next();
            format!("{allows}: `Next` takes `{name}` with arguments outside its domains.")
        }
        _ if let Some(rule) = rule => {
            let citation = action.forbidden[rule].citation();
            format!("{allows}: the real code rules out this `{name}`. {citation}.")
        }
        _ if question.post().is_none() => {
            format!("{allows}: `{name}` is enabled where {authority}.")
        }
        _ => format!("{allows}: `{name}` has a second outcome, which differs in {wrong}."),
    };
    // A place in a binding's own formulas says less than the disjunct does.
    let is_in_next = matches!(question.demand, Demand::NextTakes(_));
    let location = location.filter(|it| !is_in_next || !it.file.ends_with(".yaml"));
    Description {
        summary,
        location: location.or(subject.action(question.action)),
        rule,
    }
}

/// The variables that the false guard or the broken rule reads.
pub(super) fn variables_read(
    question: &Question,
    fault: &Fault,
    rule: Option<usize>,
) -> Vec<String> {
    let subject = question.machine.subject;
    let (spec, formulas) = (&subject.spec, &subject.task.formulas);
    if let Fault::Disabled(Some(span)) = fault {
        return reads::names(spec, reads::at(spec, *span));
    }
    let condition = rule.map(|rule| formulas.root(Formula::Forbidden(question.action, rule)));
    reads::names(&formulas.spec, condition)
}

fn broken_rule(question: &Question, fault: &Fault) -> Option<usize> {
    let (machine, action) = (question.machine, question.action);
    match (&question.demand, fault) {
        (Demand::Obeys(rule), _) => Some(*rule),
        (Demand::Exactly(_), Fault::Impossible(got)) if !question.is_recorded() => {
            (0..machine.contract().actions[action].forbidden.len()).find(|&rule| {
                let formula = Formula::Forbidden(action, rule);
                machine.subject.lacks_for(&[formula]).is_empty()
                    && question.breaks(rule, got) == Ok(true)
            })
        }
        _ => None,
    }
}

/// The observed variables in which the spec's post-state differs from the right one.
fn wrong_variables<'a>(question: &'a Question, fault: &Fault) -> Vec<&'a str> {
    let Some((post, got)) = question.post().zip(fault.got()) else {
        return Vec::new();
    };
    let names = question.machine.contract().variables.keys();
    let differing = names.enumerate().filter(|&(at, _)| post[at] != got[at]);
    differing.map(|(_, name)| name.as_str()).collect()
}

fn abridged(text: &str) -> String {
    let line = one_line(text);
    match line.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

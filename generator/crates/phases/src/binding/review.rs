//! Checks a binding without scoring through it. Nothing here looks at a recorded step or at a
//! property's verdict, so whoever writes a binding is never told how to flatter the spec.

use std::fmt;

use task::{InputError, Submission, Task};

use super::file::{FILE, refusal};
use super::{Binding, translated};
use crate::Builtin;
use crate::evidence::described;
use crate::machine::{Halt, Machines};
use crate::score::{Extent, score_to};
use crate::subject::Subject;

/// What a binding that is not refused gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Why the spec does not start in the contract's initial state, so that P3 and P4 cannot run.
    pub bad_start: Option<String>,
    /// What is allowed, and is still likely to be a mistake.
    pub doubts: Vec<InputError>,
    /// The observed variables that it does not map.
    pub unmapped: Vec<String>,
    /// The contract's actions for which it lists no disjunct.
    pub unbound: Vec<String>,
    /// The unlisted disjuncts that change an observed variable.
    pub left_out: Vec<String>,
}

/// How a binding's properties stand to the task's templates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translations {
    pub count: usize,
    /// The templates for which it has no property.
    pub lacking: Vec<String>,
    /// The properties that the reference breaks, or keeps only vacuously. Such a one says something
    /// other than its template.
    pub faults: Vec<InputError>,
}

/// Why a spec cannot be judged through a binding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unbindable {
    /// The spec is at fault, whatever its binding says.
    Spec(String),
    Refused(InputError),
}

impl fmt::Display for Unbindable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec(cause) => f.write_str(cause),
            Self::Refused(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Unbindable {}

impl From<InputError> for Unbindable {
    fn from(error: InputError) -> Self {
        Self::Refused(error)
    }
}

/// Whether P3 and P4 could score nothing for the spec as it is, and could through a binding.
pub fn needs_binding(task: &Task, submission: &Submission) -> bool {
    subject(task, submission).is_ok_and(|subject| {
        let mut actions = task.contract().action_names();
        subject.observed().is_err() || actions.all(|it| subject.spec.definition(it).is_none())
    })
}

/// Checks the submission's binding.
pub fn review_binding(task: &Task, submission: &Submission) -> Result<Review, Unbindable> {
    let translated = translated(task, submission)?;
    let task = translated.as_ref().unwrap_or(task);
    let subject = subject(task, submission)?;
    let mut review = Review::default();
    if let Some(binding) = Binding::of(&subject)? {
        binding.describe(&subject, &mut review);
    }
    Ok(review)
}

/// Checks the properties in the submission's binding against the task's reference.
pub fn review_translations(
    task: &Task,
    submission: &Submission,
) -> Result<Translations, InputError> {
    let translated = translated(task, submission)?;
    let task = translated.as_ref().unwrap_or(task);
    let added = &task.properties.list[task.properties.list.len()..];
    let line = |name: &str| Some(added.iter().find(|it| it.name.text == name)?.name.line);
    let extent = Extent {
        runtime: false,
        machine: !added.is_empty(),
        conformance: false,
        properties: &|name| line(name).is_some(),
        ..Extent::FULL
    };
    let report = score_to(extent, task, task.reference(), &Builtin, &mut |_| {});
    let lost = report.invariants.properties.into_iter();
    let faults = lost.filter(|it| !it.outcome.verdict.scores()).map(|it| {
        let cause = it.error.map(|it| it.message).or(it.outcome.reason);
        let (name, cause) = (&it.name, cause.unwrap_or_default());
        let message = format!("`{name}` fails for a spec that is known to be right: {cause}");
        refusal(line(name).unwrap_or(1), message)
    });
    let templates = task.properties.templates.iter();
    Ok(Translations {
        count: added.len(),
        lacking: templates.map(|it| it.name.text.clone()).collect(),
        faults: faults.collect(),
    })
}

/// The spec, if any binding could serve it.
pub(super) fn subject<'t>(
    task: &'t Task,
    submission: &'t Submission,
) -> Result<Subject<'t>, Unbindable> {
    let subject = Subject::new(task, submission).map_err(|problems| {
        Unbindable::Spec(format!(
            "the spec does not pass P1: {}",
            located(&problems[0])
        ))
    })?;
    super::behaviours::Behaviours::of(&subject).map_err(Unbindable::Spec)?;
    Ok(subject)
}

impl Binding {
    fn describe(&self, subject: &Subject, review: &mut Review) {
        let task = subject.task;
        let cause = |halt: Halt| {
            halt.problem()
                .as_ref()
                .map(located)
                .or(halt.outcome().reason)
        };
        review.bad_start = Machines::new(&self.subject(subject)).err().and_then(cause);
        review.doubts.clone_from(&self.doubts);
        review.unmapped = Vec::from_iter(self.map.unmapped(task).into_iter().map(str::to_owned));
        let actions = task.contract().action_names().zip(&self.places);
        let unbound = actions.filter(|(_, place)| place.is_none());
        review.unbound = unbound.map(|(name, _)| name.to_owned()).collect();
        let left_out = self.unlisted.iter().filter(|it| it.is_left_out);
        review.left_out = left_out.map(|it| it.name.clone()).collect();
        review.left_out.dedup();
    }
}

fn located(problem: &board::Problem) -> String {
    match &problem.location {
        Some(at) if at.file == FILE => {
            format!("line {} of the binding: {}", at.line, problem.message)
        }
        _ => described(problem),
    }
}

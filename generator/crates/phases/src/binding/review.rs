//! Checks a binding without scoring through it. Nothing here looks at a recorded step or at a
//! property's verdict, so whoever writes a binding is never told how to flatter the spec.

use task::{InputError, Submission, Task};

use super::file::FILE;
use super::{Binding, translated};

use crate::evidence::described;
use crate::machine::{Halt, Machines, Subject};
use crate::syntax;

/// What a binding that is not refused gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

/// Why a spec cannot be judged through a binding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unbindable {
    /// The spec is at fault, whatever its binding says.
    #[error("{0}")]
    Spec(String),
    #[error(transparent)]
    Refused(#[from] InputError),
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

/// The spec, if any binding could serve it.
pub(super) fn subject<'t>(
    task: &'t Task,
    submission: &'t Submission,
) -> Result<Subject<'t>, Unbindable> {
    if let Some(refusal) = syntax::too_large(submission) {
        return Err(Unbindable::Spec(refusal.outcome.reason.unwrap_or_default()));
    }
    let subject = Subject::new(task, submission).map_err(|problems| {
        let cause = located(&problems[0]);
        Unbindable::Spec(format!("the spec does not pass P1: {cause}"))
    })?;
    super::behaviours::Behaviours::of(&subject).map_err(Unbindable::Spec)?;
    Ok(subject)
}

impl Binding {
    fn describe(&self, subject: &Subject, review: &mut Review) {
        let task = subject.task;
        let cause = |halt: Halt| halt.problem().map_or(halt.cause(), |it| located(&it));
        let bound = self.subject(subject);
        review.bad_start = Machines::new(&bound).err().map(cause);
        review.doubts.clone_from(&self.doubts);
        review.unmapped = bound.unshown().map(|(_, name)| name.to_owned()).collect();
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

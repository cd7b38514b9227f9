//! Reads a submission's binding and its translated properties, and says what was refused.

use task::{InputError, Submission, Task, properties};

use super::checked::Binding;
use super::file::{self, BindingFile};
use super::{assemble, probe};
use crate::machine::Subject;

impl Binding {
    /// The subject's binding, unless it has none or that only translates properties.
    pub(crate) fn of(subject: &Subject) -> Result<Option<Self>, InputError> {
        let Some(text) = &subject.submission.binding else {
            return Ok(None);
        };
        let file = BindingFile::read(text)?;
        if file.only_translates() {
            return Ok(None);
        }
        let assembled = assemble::binding(&file, subject);
        let (mut binding, narrowed) = assembled.map_err(|it| file::explain_quotes(it, text))?;
        let seen = probe::run(&binding, &narrowed, subject)?;
        binding.doubts.extend(seen.doubts);
        for (unlisted, is_visible) in binding.unlisted.iter_mut().zip(seen.is_visible) {
            unlisted.is_left_out = is_visible;
        }
        Ok(Some(binding))
    }
}

/// The task with the properties that the submission's binding translates, if it translates any.
pub(crate) fn translated(task: &Task, submission: &Submission) -> Result<Option<Task>, InputError> {
    let file = submission.binding.as_deref().map(BindingFile::read);
    let translations = file.transpose()?.and_then(|file| file.properties);
    let Some(translations) = translations.filter(|it| !it.is_empty()) else {
        return Ok(None);
    };
    // The task's own files have loaded once, so any fault is the translation's.
    let task = task.with_translations(translations).map_err(|error| {
        let line = error.line.filter(|_| error.file == properties::FILE);
        file::refusal(line.unwrap_or(1), error.message).with_hints(error.hints)
    })?;
    Ok(Some(task))
}

/// The line and the cause, if a report says that its binding is refused.
pub fn binding_refusal(report: &board::Report) -> Option<(u32, &str)> {
    let is_refused = report.conformance.skipped == Some(board::Skipped::BindingRefused);
    let problem = report.conformance.errors.first().filter(|_| is_refused)?;
    Some((problem.location.as_ref()?.line, &problem.message))
}

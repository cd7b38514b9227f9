//! Has a model or an agent write a binding, or translate a task's templates into one. It is told
//! what the checks of a binding find, and never a result of P3 or P4.

use std::path::Path;

use anyhow::Result;
use phases::Unbindable;
use task::{Submission, Task};

use super::attempt::{Attempt, YamlRequest};
use crate::models::providers::Model;

const PROPERTIES: &str = "properties";

/// A new binding for the spec. The replies are kept under `folder`.
pub(super) fn bind(
    task: &Task,
    submission: &Submission,
    model: &Model,
    folder: &Path,
) -> Result<Attempt> {
    let request = YamlRequest {
        prompt: phases::binding_prompt(task, submission)?,
        key: "actions",
        check: &|answer| {
            // Who wrote it is for the tool to say, and properties are the translator's.
            let own = sections(answer, |key| {
                !["written_by", "translated_by", PROPERTIES].contains(&key)
            });
            review(task, submission, own + &credit("written_by", model))
        },
        attempts: Vec::new(),
    };
    request.send(model, &folder.join("binder"))
}

/// The spec's binding with the task's templates added as properties. None if there are no templates,
/// or if it has properties already.
pub(super) fn translate(
    task: &Task,
    submission: &Submission,
    model: &Model,
    folder: &Path,
) -> Result<Option<Attempt>> {
    let binding = submission.binding.as_deref().unwrap_or("format: 1\n");
    let is_done = !sections(binding, |key| key == PROPERTIES).is_empty();
    let Some(prompt) = phases::translation_prompt(task).filter(|_| !is_done) else {
        return Ok(None);
    };
    let request = YamlRequest {
        prompt,
        key: PROPERTIES,
        check: &|answer| {
            let text = sections(binding, |key| key != "translated_by")
                + &credit("translated_by", model)
                + &sections(answer, |key| key == PROPERTIES);
            review_translation(task, submission, text)
        },
        attempts: Vec::new(),
    };
    request.send(model, &folder.join("translator")).map(Some)
}

fn review(task: &Task, submission: &Submission, text: String) -> Attempt {
    let (submission, mut attempt) = begin(submission, text);
    match phases::review_binding(task, &submission) {
        Ok(review) => {
            attempt.is_usable = review.bad_start.is_none();
            attempt.faults.extend(review.bad_start);
            review.doubts.iter().for_each(|doubt| attempt.blame(doubt));
        }
        Err(Unbindable::Refused(error)) => attempt.blame(&error),
        Err(Unbindable::Spec(cause)) => attempt.faults.push(cause),
    }
    attempt
}

/// A translation of only some of the templates is still of use. A wrong one is not.
fn review_translation(task: &Task, submission: &Submission, text: String) -> Attempt {
    let (submission, mut attempt) = begin(submission, text);
    match phases::review_translations(task, &submission) {
        Ok(translations) => {
            attempt.is_usable = translations.faults.is_empty() && translations.count > 0;
            (translations.faults.iter()).for_each(|fault| attempt.blame(fault));
            let lacking = translations.lacking.iter();
            (attempt.faults)
                .extend(lacking.map(|name| format!("there is no property for `{name}`")));
        }
        Err(error) => attempt.blame(&error),
    }
    attempt
}

fn begin(submission: &Submission, text: String) -> (Submission, Attempt) {
    let mut submission = submission.clone();
    submission.binding = Some(text.clone());
    let attempt = Attempt {
        text,
        ..Attempt::default()
    };
    (submission, attempt)
}

fn credit(key: &str, model: &Model) -> String {
    // A JSON string is a YAML one too.
    format!(
        "{key}: {}\n",
        serde_json::Value::from(model.profile.identity())
    )
}

/// The lines of a YAML text under the top-level keys that are `wanted`, with their comments.
fn sections(text: &str, wanted: impl Fn(&str) -> bool) -> String {
    let mut key = "";
    let kept = text.lines().filter(|line| {
        if line.starts_with(char::is_alphabetic) {
            key = line.split(':').next().unwrap_or_default().trim_end();
        }
        wanted(key)
    });
    kept.flat_map(|line| [line, "\n"]).collect()
}

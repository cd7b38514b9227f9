//! Checks a binding's translations of a task's templates against the task's reference.

use task::{InputError, Submission, Task};

use crate::binding::{refusal, translated};
use crate::engines::Builtin;
use crate::score::Extent;

/// How a binding's properties stand to the task's templates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Translations {
    pub count: usize,
    /// The templates for which it has no property.
    pub lacking: Vec<String>,
    /// The properties that the reference breaks, or keeps only vacuously. Such a one says something
    /// other than its template.
    pub faults: Vec<InputError>,
}

/// Checks the properties in the submission's binding against the task's reference.
pub fn review_translations(
    task: &Task,
    submission: &Submission,
) -> Result<Translations, InputError> {
    let translated = translated(task, submission)?;
    let own = task.properties.list.len();
    let task = translated.as_ref().unwrap_or(task);
    let added = &task.properties.list[own..];
    let line = |name: &str| Some(added.iter().find(|it| it.name.text == name)?.name.line);
    let extent = Extent {
        machine: !added.is_empty(),
        properties: &|name| line(name).is_some(),
        ..Extent::PROPERTIES
    };
    let report = extent.score(task, task.reference(), &Builtin);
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

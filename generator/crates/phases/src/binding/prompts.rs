//! What a model is asked in order to write a binding or to translate a task's templates. Neither
//! prompt shows a trace, a forbidden step or one of the task's own properties.

use std::fmt::Write;

use task::prompt::contract_section;
use task::{Submission, Task};

use super::Unbindable;

pub fn binding_prompt(task: &Task, submission: &Submission) -> Result<String, Unbindable> {
    let skeleton = super::binding_skeleton(task, submission)?;
    let mut spec = String::new();
    for text in submission.files().values() {
        let _ = writeln!(spec, "{}", task::fenced("tla", text.trim_end()));
    }
    if let Some(config) = &submission.config {
        let _ = writeln!(spec, "{}", task::fenced("cfg", config.trim_end()));
    }
    Ok(format!(
        "# Bind a spec of {} to its contract\n\nThe spec below was written without the contract. Say how its states and steps correspond to the contract's.\n\n{}## Spec\n\n{spec}{}\n```yaml\n{skeleton}```\n",
        task.manifest.name,
        contract_section(task.contract()),
        include_str!("binding_rules.md"),
    ))
}

/// None if the task has no templates.
pub fn translation_prompt(task: &Task) -> Option<String> {
    let mut templates = String::new();
    for template in &task.properties.templates {
        templates += &template.section();
    }
    let bounds = task::error::quoted(task.properties.bounds.keys());
    let rules = include_str!("translation_rules.md").replace("{bounds}", &bounds);
    (!templates.is_empty()).then(|| {
        format!(
            "# Write properties of {} over its contract\n\n{}## Templates\n\n{templates}{rules}",
            task.manifest.name,
            contract_section(task.contract()),
        )
    })
}

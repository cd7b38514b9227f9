//! What a model is asked in order to write a binding or to translate a task's templates. Neither
//! prompt shows a trace, a forbidden step or one of the task's own properties.

use std::fmt::Write;

use super::Unbindable;
use crate::prompt::contract_section;
use crate::{Submission, Task};

impl Task {
    pub fn binding_prompt(&self, submission: &Submission) -> Result<String, Unbindable> {
        let skeleton = self.binding_skeleton(submission)?;
        let mut spec = String::new();
        for text in submission.files().values() {
            let _ = writeln!(spec, "```tla\n{}\n```\n", text.trim_end());
        }
        if let Some(config) = &submission.config {
            let _ = writeln!(spec, "```cfg\n{}\n```\n", config.trim_end());
        }
        Ok(format!(
            "# Bind a spec of {} to its contract\n\nThe spec below was written without the contract. Say how its states and steps correspond to the contract's.\n\n{}## Spec\n\n{spec}{}\n```yaml\n{skeleton}```\n",
            self.manifest.name,
            contract_section(self.contract()),
            include_str!("binding_rules.md"),
        ))
    }

    /// None if the task has no templates.
    pub fn translation_prompt(&self) -> Option<String> {
        let mut templates = String::new();
        for template in &self.properties.templates {
            templates += &template.section();
        }
        let bounds = crate::error::quoted(self.properties.bounds.keys());
        let rules = include_str!("translation_rules.md").replace("{bounds}", &bounds);
        (!templates.is_empty()).then(|| {
            format!(
                "# Write properties of {} over its contract\n\n{}## Templates\n\n{templates}{rules}",
                self.manifest.name,
                contract_section(self.contract()),
            )
        })
    }
}
